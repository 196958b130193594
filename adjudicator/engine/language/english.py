"""The English that is the same for every game: small words, numbers, and yes and no."""

import re


def _any(words: str) -> str:
    """Join alternatives that are written with `|` or on lines of their own.

    A line that ends in a backslash goes on in the next.
    """
    words = re.sub(r"\\\n *", "", words)
    return "(?:" + "|".join(line.strip() for line in words.strip().splitlines()) + ")"


def phrases(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){_any(words)}(?![\w'])", re.IGNORECASE)


def listing(text: str) -> list[str]:
    """Split a list of words and phrases that is written with commas."""
    return [phrase.strip() for phrase in " ".join(text.split()).split(",")]


SENTENCE_END = re.compile(r"(?<=[.!?\u2026])\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z])")

# Answers to a question of the judge's

_AGREES = _any(r"""
    yes|yep|yeah|yup|yea|aye|y|ok|okay|sure|(?:i )?confirm(?:ed)?|correct|right|exactly|perfect
    indeed|spot on|agreed|fine|absolutely
    that(?:'s| is) (?:right|correct|it|fine|the one|what i meant?)
    (?:go ahead|do it|do that|run it)(?: now)?|go for it|looks (?:good|right)|you got it
""")
AGREEMENT = re.compile(rf"{_AGREES}(?: {_AGREES}){{0,3}}")
_DISAGREES = _any(r"""
    no|nope|nah|nay|wrong|cancel(?: that| it)?|stop(?: that| it)?|wait|don't|take (?:it|that) back
    (?:scrap|scratch|ignore|forget|disregard) (?:that|it)|never ?mind
    (?:that(?:'s| is) )?(?:not (?:right|it|that|what i meant)|wrong)
""")
DISAGREEMENT = re.compile(rf"(?:(?:oops|whoops|sorry|argh) )?{_DISAGREES}(?: {_DISAGREES}){{0,3}}")

# The small words of an order

NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        listing("zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve")
    )
} | dict.fromkeys(listing("a couple, couple, a pair, pair, a brace"), "2")
FILLERS = listing("""
    i, i'll, ill, i'd, id, i'm, im, i am, me, my, mine, myself, we, we'll, us, our, will, shall,
    would like, i'd like, id like, i would like, like to, want, wanna, wish, going, gonna, let's,
    lets, let, let me, i think, think i'll, i guess, i reckon, i suppose, i choose, choose, chose,
    pick, select, opt, go for, go with, going for, going with, go, goes, i have decided,
    i've decided, decided, the, a, an, some, of, to, it, it's, its, that, that's, this, those,
    these, them, em, 'em, is, are, be, just, simply, also, too, as well, again, now, for now,
    for me, from me, by me, today, this turn, this time, this round, this go, for this turn,
    for this round, this time round, this one, on this one, turn, move, order, orders, first,
    firstly, finally, lastly, next, after that, afterwards, ok, okay, k, right, righto, alright,
    all right, well, so, oh, ah, fine, good, great, obviously, obvs, of course, naturally,
    definitely, certainly, clearly, course, here, there, as usual, as always, do, use, using, make,
    making, happy to, have to, must, need to, time to, at last, anyway, in that case, as ever, then,
    straight, away, please, more, yet another, gotta, hereby, can have, should like, have, got to,
    only, all right then, this evening, in this round, in this turn, round, for the moment,
    for a change, as planned, in that order, in this order, in order, in the end, i think i'll,
    i'll go, going to go, prefer, fancy, i fancy, intend, elect, plump for, plumping for, been,
    being, sorted, last but not least, second, secondly, step, thing, things, way, go on,
    go on then, it'll be, make mine, quick, quickly, here's, heres, sadly, reluctantly,
    unfortunately, alas, duly, boldly, gladly, happily, exactly, ones, lovely, nice, might as well,
    may as well, little, old, own, ooh, anyhow, still, on this occasion, should also like,
    would also like, at all, settle for, record, enter, ps, it'll, it will
""")
LINKS = {"and": "and", "&": "and", "+": "and", "plus": "and", "n": "and", "or": "or", "/": ","}


def with_digits(text: str) -> str:
    text = re.sub(r"\b(?:a|another)(?= (?:day|week)\b)", "1", text)
    return re.sub(r"\b[a-z]+\b", lambda word: NUMBERS.get(word[0], word[0]), text)
