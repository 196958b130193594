"""The English that is the same for every game: small words, numbers, stop words, yes and no."""

import re
from functools import cache


def any_of(words: str) -> str:
    """Join alternatives that are written with `|` or on lines of their own.

    A line that ends in a backslash goes on in the next.
    """
    words = re.sub(r"\\\n *", "", words)
    return "(?:" + "|".join(line.strip() for line in words.strip().splitlines()) + ")"


@cache
def phrases(words: str) -> re.Pattern[str]:
    """Return the pattern that finds any of the alternatives, as whole words."""
    return re.compile(rf"(?<![\w']){any_of(words)}(?![\w'])", re.IGNORECASE)


def listing(text: str) -> list[str]:
    """Split a list of words and phrases that is written with commas."""
    return [phrase.strip() for phrase in " ".join(text.split()).split(",")]


SENTENCE_END = re.compile(r"(?<=[.!?\u2026])\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z])")

# Stop words. Chat that has one always needs a yes, and is never taken for a signature.

NEGATION = phrases(r"no|not|never|nope|nah|\w+n't|dont|cant|wont|cannot")
STOP_WORDS = listing("""
    wait, hold, stop, cancel, ignore, disregard, forget, scratch, scrap, undo, if, unless, only,
    but, or, instead, rather, actually, oops, change, wrong, mistake, accident, maybe, perhaps,
    might, later, yet, until, before, tonight, tomorrow, confirm, draft, test, preview, an example,
    other game, for example, joke, kidding, think, decide, deciding, once, next, none
""")
_STOP_WORD = phrases(rf"(?:{'|'.join(STOP_WORDS)})(?:s|d|ed|ing|al|ally)?")
CONDITION = phrases("if|unless|provided|providing|assuming|(?:as|so) long as")


def has_stop_word(text: str) -> bool:
    return bool(NEGATION.search(text) or _STOP_WORD.search(text))


# Afterthoughts. These words only help to choose what to propose.

RETRACTION = phrases(r"""
    no[ ,]+wait|wait[ ,]+no|never ?mind|nvm|(?:i )?take (?:that|it) back|retract\w*|withdraw\w*
    (?:scratch|scrap|strike|scrub|ignore|disregard|forget|belay|delete|cancel|undo)\
        (?: all(?: of)?)? (?:that|this|it|those|the above|everything|my (?:last|orders?|move))
    (?:just |only )?(?:kidding|joking)|cancel|disregard|ignore|no(?:[ ,]+no)+
    (?:i(?: have|'ve)? )?changed? (?:of |my )?(?:mind|plan|heart)|on reflection
    (?:on )?second thoughts?|wrong (?:game|table)
""")
CORRECTION = phrases(r"""
    actually(?: no$)?|(?:i )?meant?(?! to)|meant to say|correction|(?:better )?make (?:that|it)
    oh no|oops|whoops|argh|typo|edit|instead(?! of)|(?:i'd |i would )?rather(?! than| not)|after all
    (?:change|switch|amend) (?:that|it)(?: to| for)?|(?:that )?should (?:be|read|say|have been)
    wait|(?:hang|hold) on(?! to)|hm+|erm?|um+|my (?:bad|mistake)|in fact
""")
_HESITATION = any_of(r"""
    (?:^|(?<=[,.!;:] ))(?:(?:no|oh|please|sorry),? )*(?:\
        (?:wait|stop|(?:hang|hold) on|hold (?:it|that))(?=[,.!]|$| i\b| a\b| let)\
        |hold off|ask me when\
        |(?:don't|dont|do not) (?!tell|worry|mind|forget)\w+ (?:that|it|this|them|my|anything|\d\w)\
        |(?:ignore|disregard|scrap|scratch|withdraw|forget(?! it)) (?:that|it|this|my \w+)\
        |wrong (?:tile|card|move|game)|sent too soon|second thoughts?|not so fast)
    (?:hold|stop|cancel|withdraw|correct|change|amend) my (?:move|orders?|turn|vote)
    changed my mind|need to (?:re)?think|take (?:that|it) back|want to change (?:that|it)
    (?:i made a|my) mistake(?=[,.!]|$)|for my other game
""")
_LATER = any_of(r"""
    tonight|tomorrow|later|in the morning|this (?:evening|afternoon)|at the weekend|after|when|once
    (?:on |by )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|then|properly
""")
_NOT_YET = any_of(rf"""
    (?:not|\w+n't) (?:my|an?) (?:real |actual |final )?(?:move|orders?|turn|vote)
    not (?:orders|final)|(?:till|until) i (?:hear|confirm)|holding (?:off|my (?:turn|order))
    (?:just|only) (?:asking|wondering|curious)|sleep on it|still (?:thinking|deciding)|undecided
    (?:i'll|will) (?:confirm|decide|vote|answer|reply|move|choose|tell you|(?:have a \w+ )?look\
        |send (?:it|mine|my \w+|the real \w+)) {_LATER}
    (?:i'll|will) (?:get back to you|let you know what i decide|send my (?:move|turn|choices|list))
    my (?:move|turn|vote|orders) (?:to follow|comes? {_LATER})|no decision|(?:need|have) a think
    (?:haven't|have not) (?:decided|voted|chosen|made up my mind)(?! (?:on|about))|leaning towards?
    before i (?:decide|choose|commit|move|vote|answer|take my turn)
    (?:don't|do not) (?:do|run|play|process) (?:it|this|that|anything) yet
""")
REASON = re.compile(r"(?i) (?=(?:so|because|since|while|before|which) )")
REPLACED = phrases("(?:but |and )?not|instead of|rather than")
ADDITION = re.compile(r"(?i)\W*(?:(?:oh )?and|also|plus|add|[&+])\s|.*\b(?:too|as well)\W*$")


def hesitates(text: str) -> bool:
    """Return whether the text asks to stop what its writer has sent ahead."""
    return bool(phrases(_HESITATION).search(text))


def puts_off(text: str) -> bool:
    """Return whether the text says that its writer's whole move is still to come."""
    return bool(phrases(_NOT_YET).search(text[:1000]))


# Answers to a question of the judge's

YES = any_of(r"""
    yes|yep|yeah|yup|yea|aye|(?:i )?confirm(?:ed)?|count me in|i'm in|gladly|with pleasure
    (?:i'd |i would )?(?:love|(?:be )?(?:happy|glad|delighted)) to(?: join| play)?
    y|ok|okay|sure|correct|right|exactly|perfect|indeed|spot on|agreed|fine|absolutely
    that(?:'s| is) (?:right|correct|it|fine|the one|what i meant?)
    (?:go ahead|do it|do that|run it|send it|send that)(?: now)?|go for it
    looks (?:good|right)|you got it
    i(?:'m| am) (?:quite )?(?:sure|certain)|i (?:really )?do|that(?:'s| is) what i want|pass it on
    sounds (?:good|right|fine)|of course|certainly|definitely|by all means|go on(?: then)?
""")
PLAIN_YES = phrases(r"""
    y|ye[sap]h?|yup|aye|confirm\w*|go (?:ahead|for it|on)|(?:do|run|send) (?:it|that)
""")
"""A yes that cannot just mean that something has been understood."""
NO_YES = phrases(r"yeah,? right|please correct|correct (?:my|the|it|this|that)")
"""These only begin like a yes."""
RESERVATION = phrases(r"""
    after|when|without|except|apart from|pending|the other (?:one|table)|too busy|swap|ask|end of
    come back|on \w+day
""")
"""Like a stop word, these make a yes less than whole."""
ACCEPTANCE = any_of(r"""
    (?:(?:that|this|it) )?(?:sounds?|looks?|would be|will be|should be|'d be) (?:like )?(?:a )?\
    (?:fun|good|great|lovely|brilliant|wonderful|interesting|(?:good |great )?(?:plan|idea|fun))
    (?:sign me up|put me down|deal me in|count on me|count me in)(?: for (?:it|that))?(?: too)?
    i(?:'m| am) (?:in|game|up for (?:it|that))|i accept|accepted|why not|let's (?:play|do it|go)
    i(?:'ll| will|'d like to| would like to| want to) (?:play|join(?: in)?|take part)|ooh|great
    i(?:'d| would) (?:like|love) that|can't wait|bring it on
""")
"""A yes to an invitation, and to nothing else."""
EXCUSE = any_of(r"""
    not (?:this time|now|for me|interested|today)|(?:maybe |perhaps )?(?:another|next) time
    count me out|i(?:'ll| will) (?:pass|sit this one out)|i (?:must |have to )?decline
    i(?:'d| would) rather not|i (?:can't|cannot)(?: make it| play)?(?: this time)?
    i(?:'m| am) too busy
""")
"""A no to an invitation."""
NO = any_of(r"""
    no|nope|nah|nay|wrong|cancel(?: that| it)?|stop(?: that| it)?|wait|don't|take (?:it|that) back
    (?:scrap|scratch|ignore|forget|disregard) (?:that|it)|never ?mind|not quite|almost|nearly
    (?:that(?:'s| is) )?(?:not (?:right|it|that|what i meant)|wrong)
""")

# The small words of an order. They count only inside a clause that gives one.

NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        listing("zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve")
    )
} | dict.fromkeys(listing("a couple, couple, a pair, pair, a brace"), "2")
FILLERS = listing("""
    i, i'll, ill, i'd, id, i'm, im, i am, me, my, myself, we, we'll, us, our, will, shall,
    would like, i'd like, id like, i would like, like to, want, wanna, wish, going, gonna, let's,
    lets, let, let me, i think, think i'll, i guess, i reckon, i suppose, i choose, choose,
    pick, select, opt, go for, go with, going for, going with, go, goes, i have decided,
    i've decided, decided, the, a, an, some, of, to, it, it's, its, it is, that, this, those,
    these, them, em, 'em, just, simply, also, too, as well, again, now, for now,
    for me, from me, by me, today, this turn, this time, this round, this go, for this turn,
    for this round, this time round, this one, on this one, turn, move, order, orders, first,
    firstly, finally, lastly, after that, afterwards, ok, okay, k, right, righto, alright,
    all right, well, so, oh, ah, obviously, obvs, of course, naturally,
    definitely, certainly, clearly, course, here, there, as usual, as always, do, use, using, make,
    making, happy to, have to, must, need to, time to, at last, anyway, in that case, as ever, then,
    straight, away, please, more, yet another, gotta, hereby, can have, should like, got to,
    only, all right then, in this round, in this turn, round, for the moment,
    for a change, as planned, in that order, in this order, in order, in the end, i think i'll,
    i'll go, going to go, prefer, fancy, i fancy, intend, elect, plump for, plumping for,
    last but not least, second, secondly, step, thing, things, way, go on,
    go on then, it'll be, make mine, quick, quickly, here's, heres, sadly, reluctantly,
    unfortunately, alas, duly, boldly, gladly, happily, exactly, ones, might as well,
    may as well, little, old, ooh, anyhow, still, on this occasion, should also like,
    would also like, at all, settle for, record, enter, ps, it'll, it will, next i, and next
""")
BESIDE_A_VERB = listing("is, are, be, have, been, being, own, mine, that's, good, lovely, nice")
"""Fillers only where the clause has a verb of the game, since 'I have 2 Tower' buys nothing."""
LINKS = {"and": "and", "&": "and", "+": "and", "plus": "and", "n": "and", "or": "or", "/": ","}


def with_digits(text: str) -> str:
    text = re.sub(r"\b(?:a|another)(?= (?:day|week)\b)", "1", text)
    return re.sub(r"\b[a-z]+\b", lambda word: NUMBERS.get(word[0], word[0]), text)
