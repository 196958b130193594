"""Signs that text may bear on a move, and signs that it does not.

They only choose between a proposal, a question and a cooling period. No move is final at once for
the lack of such a sign. A short remark that has no sign of either kind counts as doubt.
"""

import re

from adjudicator.engine.language.english import phrases

# Of a sentence

QUESTION = re.compile(
    r"\?|^\W*(?:(?:and|but|so|also|btw) )?(?:(?:can|could|should|shall|may|am|do|did|must) i\b"
    r"|(?:is|was|does|would|will|can|are|isn't|doesn't) (?:it|that|this|there|anyone)\b"
    r"|(?:what|how|why|which|who|when|where)(?:'s| is| are| do| does| would| happens| if| much)\b)"
)
ASKING = phrases(r"""
    (?:can|could|may) i(?: still| just)?|(?:can|could|would|will) you|how about|let's say
    (?:is it|would it be) (?:ok|okay|possible|alright) (?:to|if i)|am i (?:allowed|able) to
""")
REQUEST = re.compile(
    r"\W*(?:please )?((?:can|could|would|will) you"
    r"|(?:can|could|may) i(?= (?:have|get) .*\bplease\b))"
)
TRIAL = phrases(r"""
    pr[ev]{2}[ie]{1,2}w|dry run|(?:just|only) (?:a )?(?:test|testing|checking)
    (?:this is|it's) a test|what (?:happens |would happen )?if
    what (?:would|does|will) (?:this|that|it) (?:do|cost)|hypothetical\w*|draft
    (?:show|tell) me what (?:this|that|it|would)
""")
NOT_FOR_HERE = phrases(r"""
    (?:meant|intended|was|that's|is) for (?:the|my|another|a different) (?:other )?(?:\w+ )?\
        (?:game|table)
    automatic reply|auto-?reply|wrong (?:game|table|address|thread|person|window)
    notes? to (?:my)?self|reminder to (?:my)?self
    (?:my|the) (?:cat|kid|son|daughter|toddler|dog) (?:typed|sent|pressed|wrote|hit)
""")
IF_LEGAL = phrases(r"""
    (?:if|assuming|provided|as long as) (?:i (?:still )?can(?: afford(?: \w+)?)?|i(?:'ve| have)\
        (?: got)? (?:enough|the (?:cash|money))(?: for \w+)?|i'm allowed)
    (?:if|assuming) (?:that's |that is |it's |it is |they're )?(?:still )?(?:allowed|legal|ok|okay\
        |alright|all right|available|there)
""")
ONLY_IF = phrases(r"""
    only (?:if|when|once|provided|so long|as long)|but (?:not )?if|unless|on condition|only in case
    otherwise
""")
OPEN_END = re.compile(r"(?:[\w:,-]|\.\.\.)\s*$")
DANGLING = re.compile(
    r"(?:\b(?:to|is|was|be|said|says|sent|wrote|like|went|should|could|would|you|me|i'd|do|did|turn|time))$"
)
CUT_SHORT = phrases(r"or|or else|i'?d|i would|and then|but")
TO_THE_TABLE = phrases(r"anyone|anybody|everyone|who|who's|we|how (?:was|is|are)")
OF_THE_MOVE = phrases(r"""
    i|my|ok|okay|right|allowed|legal|correct|think|thoughts|help|explain|agree|back|support|deal
    idea|rules?|cost|mean|work|good|wise|sensible|better|best
""")
LIMIT = phrases(r"only|just|again|same|more|too|as well|next|back|bank")
GOES_ON = phrases(r"""
    is|was|would|will be|said|says|and|plus|also|or|but|as a|for(?! the \w+ of)|in my|at the
""")
OF_THE_GAME = phrases(r"""
    purchases?|shares?|stock|tiles?|cards?|board|cash|money|cost|price|result|outcome|turn|deadline
    vote
""")
PLAN = re.compile(r"(?i)\b(?:plans?|later|next|ideas?|options?|if|maybe|could|should)\b|:\s*$")
BARE_ANSWER = phrases(r"yes|yeah|yep|no|nope|nah|none|nothing|pass")

# Of a clause

CONDITION = phrases(r"""
    (?<!idea )(?<!even )(?<!see )(?<!know )(?<!knows )(?<!shout )if|iff|unless|provided|providing
    assuming|(?:as|so) long as|otherwise|or else|depend\w*|subject to|conditional\w*|on condition
    only (?:when|once|after)|supposing|contingent|pending|in the event|should (?:he|she|they)
    in (?:return|exchange) for (?:your|his|her)|only in case|falls|wenn
""")
DELAY = phrases(r"""
    wait|waiting (?:for|on) (?!me)\w+|hold (?:on|off|fire|it|that|this|these|those|back|my|the)
    on hold|hang (?:on|fire)|overnight|sleep on|mull\w*|ponder\w*
    think(?:ing)? (?:about|of|it|this|that|again|more)|(?:still|i'm|am|just) thinking|confirm\w*
    (?:get|come) back to|(?:more|some) time|stand ?by|bear with|brb|to follow|postpone\w*|defer\w*
    (?:a|one) (?:sec|second|minute|moment|mo)(?! [a-z]{4})|park (?:it|this|that)|sit on|not before
    pencil\w*|let (?:you|me) know|(?:give|gimme) me|go-?ahead|green light
    once (?:i|he|she|they|we|you)\S*
    (?:i'll|will|to|me|must) (?:send|decide|reply|answer|look|check|write|tell|ask|say|vote|think)
""")
TIME = phrases(r"later|tonight|tomorrow|tmrw|yet|until|till|after|before|once|when|soon")
DECISION = phrases(r"""
    decide\w*|decision|choice|answer|reply|vote|real|proper\w*|final\w*|more|details|numbers|maths?
    think|look|check|read|know|say|hear\w*|ask\w*|seen?
""")
MAYBE = phrases(r"""
    (?:still|could|may|might) (?:change|decid\w+)|deciding|set in stone
    (?:thinking|think) (?:aloud|out loud)|by accident|too soon|misread|blunder
    (?:bad|silly|stupid) (?:idea|move)|redo|re-?think|backup|fallback|tb[cd]
    (?:ask|remind|ring|tell) me|standing by|(?:thoughts|comments|feedback) welcome|check\w*|maybe
    perhaps|might(?! as well)|probably|possibly|prob|tempt\w+|consider\w*|lean\w*|inclined|toying
    test\w*|provisional\w*|tentativ\w+|theor\w+|unsure
    (?:not|n't) (?:\w+ )?(?:sure|certain|final|decided)|undecided|dither\w*|wonder\w*|curious
    rough\w*|plan [ab]|official\w*|for real|binding|pretend\w*|imagin\w+|practi[cs]ing
    (?:for|just) practice|for (?:my|the) records?|fyi|(?:can't|cannot) decide|gut feeling
    (?:first|initial|current) thoughts?|(?:just|only) an? (?:idea|thought|example)|for example
""")
NOT_MINE = phrases(r"""
    (?:you|he|she|they|u) (?:should|could|ought|must|might)|were you|advi[cs]e[sd]?|suggest(?:s|ed)
    recommend\w*|(?:last|previous|next) (?:turn|time|go|move)|next round|last week|for the \w+ game
    says|reckons|tell(?:s|ing) me|(?:i|he|she|they|you) (?:sent|wrote|said|told|typed)|would have
    would've|should have|could have|was (?:going|about|planning) to|wish i|(?:i'd|would) love to
    wants? me to|(?:nearly|almost) \w+ed
""")
RETRACTION = phrases(r"""
    no[ ,]+wait|wait[ ,]+no|never ?mind|nvm|(?:i )?take (?:that|it) back|jk|psych|retract\w*
    withdraw\w*
    (?:scratch|scrap|strike|scrub|ignore|disregard|forget|belay|delete|cancel|undo|nix|void\
        |stop) (?:all (?:of )?)?(?:that|this|it|those|the above|everything|the (?:last|first\
        |lot)\w*|my (?:last|orders?|move))(?: line| bit| part)?
    (?:just |only )?(?:kidding|joking)|cancel|disregard|ignore|abort|undo|^stop$|no(?:[ ,]+no)+
    (?:i(?: have|'ve)? )?changed? (?:of |my )?(?:mind|plan|heart)|on reflection
    (?:on )?second thoughts?|(?:the )?other way a?round|(?:the )?(?:opposite|reverse)
""")
CORRECTION = phrases(r"""
    actually(?: no(?=,))?|no(?=,| \d+,?$)
    (?:i )?meant?(?! to (?:write|reply|answer|send|ask|get))(?: to say)?|correction
    (?:better )?make (?:that|it)(?! on| to)|oops|whoops|argh|d'?oh|typo(?: above)?|edit
    instead(?! of)|(?:i'd |i would )?rather(?! than| not)|(?:i )?prefer|after all
    (?:one|small|slight) change|(?:change|switch|amend) (?:that|it)(?: to| for)?
    (?:that )?should (?:be|read|say|have been)|wait|hang on(?! to)|hold on(?! to)|hm+|erm?|um+
    my (?:bad|mistake)|better (?:still|yet)|in fact|(?:the )?wrong way a?round|in its place
    autocorrect
""")
OF_LAST_MAIL = phrases(r"""
    meant(?! to (?:write|reply|answer|send))|make (?:that|it)|instead|correction|oops|actually
    rather|should have been|change (?:that|it|my)|typo|by mistake|wrong
""")
REPLACED = phrases(r"(?:but |and )?not|instead of|rather than")
NEGATION = phrases(r"""
    no|not|never|nope|nah|\w+n't|dont|cant|wont|cannot|without|nicht|nein|non|avoid
""")
RESTRICTION = phrases(r"except\w*|only|apart from|but not|not for|excluding|other than|bar")
CONTRAST = phrases(r"but|or|except|however|wrong|mistake\w*|error|leave out|minus|apart from")
REFERENCE = phrases(r"""
    above|below|that|that's|this(?! (?:turn|round|time|week|year|morning|evening|game))|these|those
    it|them|orders?|moves?|lines?|same|others?|rest|both|first|second|third|former|latter|him
""")
ACTION = phrases(r"""
    send|sending|submit\w*|process\w*|run|act|count|enter|apply|execute|do (?:it|this|that|anything)
    lock|commit|carry|go ahead|ready|final\w?|real|serious\w*|yet|fast
""")
THE_MOVE = phrases(r"above|orders?|(?:my|the|this|that) (?:move|lines?|mail|one)")
OF_OTHERS = phrases(r"everyone|everybody|school|dinner|lunch|bed|train|bus|kids")
AMOUNT = phrases(r"""
    double|twice|fewer|less|extra|another|max\w*|none|cheapest|cheaper|remainder|too$
    example|future (?:votes?|turns?|mergers?|rounds?)|from now on|every (?:vote|turn|merger)
""")
# No rule uses this list, but `remarks` scores it, as it does every list here.
JUDGEMENT = phrases(r"""
    too|bad|worse|better|silly|stupid|daft|risky|off|out|away|without|alone|else
""")
NO_COUNT = re.compile(
    r"\b(?:no|good|nice|this|that|which|tough|hard|easy|quick|quiet|close|tricky|short|big|little"
    r"|boring|dull|cheap|simple|next) one\b|\bone (?:day|of (?:these|those|us|you))\b"
    r"|\b(?:\d+|two|three|four|five|six|ten)(?:st|nd|rd|th|[:.]\d\d)? ?"
    r"(?:[ap]m|o'clock|minutes?|mins?"
    r"|hours?|hrs?|days?|weeks?|months?|years?|degrees|kids|children|grand\w+|jan|feb|mar|apr|may|jun"
    r"|jul|aug|sep|oct|nov|dec)\w*|\b\d{3,}\b|\b\d+[:.]\d\d\b"
)
COUNTS_NOTHING = phrases(r"""
    of|more|only|just|less|fewer|instead|please|then|will|is|are|would|not|too|extra
""")
THIRD_PARTY = phrases(r"""
    you|your|you're|he|he's|his|she|she's|her|they|their|was|were|had|did|has|been|played|bought
    sold|traded|kept|voted|took|i've|i own|needs?|looks?|looking|seems?|hope|hoping|wish|poor
    somebody|everybody
""")
OFFER = phrases(r"(?:can|may) (?:have|take)|for it|in (?:return|exchange)")
COMMENT = phrases(r"""
    that(?:'ll| will| should| ought to)(?! be| read| say| have been)|that was \w+less
""")
PUTS_OFF = phrases(r"""
    decide|choose|sort|think about|ask me|tell you|send|to follow|later|after|afterwards|once|when
""")
ADDS = phrases(r"with|using|plus|also|and (?:then|also)|then|including")
EXCLAIMS = re.compile(r"\W*(?:oh|ah|argh|ugh|well) (?:yes|no)\W*$")
STATEMENT = phrases(r"is|are|it's|that's|mine|be|go|goes|good|great|fine|well|again|so|too|oh")
REASON = re.compile(
    r" (?=(?:because|cos|coz|since|as|while|whilst|before|so|and|to|which|for|in case|on top) )"
)
SMALL_TALK = phrases(r"""
    hope\w*|luck\w*|fun|enjoy\w*|lov\w+|nice\w*|great|good|fine|brilliant|exciting|interesting|tense
    happy|glad|welcome|weather|rain\w*|snow\w*|sun\w*|cold|hot|freezing|wind\w*|garden\w*|holidays?
    vacation|weekend|christmas|xmas|birthday|week|kids?|children|grand\w+|family|wife|husband|baby
    dog|cat|mum|mom|dad|school|exams?|homework|work\w*|office|meetings?|shift|clinic|dinner|lunch
    supper|breakfast|tea|coffee|cake|biscuits|beer|wine|pub|club|train|bus|airport|flight|travel\w*
    trip|home|bed|tired|busy|flu|ill|late|slow|dash|rush\w*|hurry|phone|football|match|everyone
    everybody|folks|guys|friends?|mate|boring|dull|quiet|steady|simple|easy|short|sweet|quick|dice
    broke|skint|rich|revenge|glory|victory|onwards?|boom|yay|wow|ouch|ugh|sigh|phew|hooray|huzzah
    alas|fortune|brave|see (?:how|what|where)|goes|regret|hurts?|sting|deserve\w*|teach|beat|win\w*
    fault|blame|sorry|take that|how it|called|about time|worth|why not|love|hang of|learn\w*|new to
    yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day
""")
