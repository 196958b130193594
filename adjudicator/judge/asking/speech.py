"""Finds the words to pass on, as in 'Tell Bob that I agree', and those to pass over."""

import re

from adjudicator.engine.language.english import phrases

PRIVATE = phrases(r"""
    privat\w*|secret\w*|confiden\w*|between (?:us|ourselves|you and \w+)
    (?:don't|do not) (?:tell|let)
    quiet(?:ly)?|psst|whisper|off the record|eyes only|only (?:for|to)|just (?:for|to)|deal|truce
    (?:nobody|no one) else|to yourself|the others (?:must|should)(?:n't| not)|team up|gang up
""")
"""Words that keep a text from being offered to the whole table."""
EXCLUDING = phrases(r"(?:every\w+|all|others|table),? (?:except|but not|apart from|other than)")
"""Words by which a text is for some of the table, and so is no public press."""

_VERB = (
    r"tell(?! (?:me|us)\b)|let(?=(?: [\w-]+){1,5} know)|say|announce|announcement|inform|warn|ask"
    r"|whisper|message|msg|dm|write|mail|pass|forward|post|broadcast|circulate|note|memo|jot|word"
    r"|remind me|remember|comment|feedback|review|report|verdict|notice|ruling|wish|press|reply"
    r"|for(?= \w+(?:'s eyes)? only)|to(?= the whole)|warning"
)
_TELLING = (
    r"tell|let(?=(?: [\w-]+){1,5} know)|inform|warn|ask|whisper|message|msg|dm|write|pass|wish"
)
_GROUP = (
    r"(?:(?:all|the|this|my|our|whole|other|game|league) )*(?:everyone|everybody|all|others|table"
    r"|players|group|club|members|league|them|master|gm|organi[sz]er|referee|self|me|notes)"
)
_MANNER = (
    r"know|privately|quietly|in private|on the quiet|only|alone|next turn|please|(?:from|for) me"
    r"|(?:at|in) (?:the |this )?[\w-]+(?: league)?(?=:| that)|(?:as|from) (?:the )?\w+(?=:| that)"
)
_BEFORE_COLON = re.compile(rf"(?i)^[^:]{{0,100}}?\b(?:{_VERB})\b[^:.?!]{{0,70}}[:\"\u201c] *(?=\D)")
_BEFORE_TEXT = re.compile(
    rf"(?i)(?:^\W*|[,.!?] |\b(?:please|pls|kindly|you|u|can i|like to|want to|just|do|and) )"
    rf"(?:(?:{_TELLING})(?: on)?(?: to)? (?!me\b|us\b)(?:{_GROUP}\b"
    rf"|(?!that\b|me\b|for\b|if\b)[\w-]+\b(?!'))"
    rf"|(?:send|give) [\w-]+ an? (?:\w+ )?(?:message|note|word)(?: saying)?"
    rf"|(?:say|announce|broadcast|circulate|remind me|note|jot down|make a note|add a comment)"
    rf"(?: to {_GROUP})?)(?: (?:{_MANNER}))*,?(?: that| to)? "
    r"(?!(?:what|which|who|how|when|where|why|of|about|again|something|an? \w*\s?message)\b)"
)
_ONLY_A_WISH = re.compile(
    rf"(?i)\b(?:like|want|need|can i|send|leave|keep|make)\b.*\b(?:{_VERB})\b"
)
_TURNED_DOWN = re.compile(
    r"(?i)(?<=\w)(?:,? (?:and )?not (?:just|only)|,? instead of|,? rather than|, not) [^,.;:?!]+"
    r"|^[^,.;:?!]{,40}\b(?:is|are|was) (?:\w+ )?(?:too|not enough)\b[^,.;:?!]{,40}[,.;:] (?=\w)"
    r"|\bfrom \w+ (?:days?|hours?|rounds?) (?=to )"
)


def as_wanted(text: str) -> str:
    """Return a request without what it turns down, such as 'rather than three days'."""
    return _TURNED_DOWN.sub("", text)


def split(text: str) -> tuple[str, str]:
    """Return what leads up to the words, and the words. Both are empty if there are none."""
    found = _BEFORE_COLON.search(text) or _BEFORE_TEXT.search(text[:200])
    words = text[found.end() :].strip(' "\u201d') if found else ""
    return (text[: found.end()], words) if found and words else ("", "")


def may_be_private(text: str) -> bool:
    """Return whether a remark could be meant for somebody other than the whole table."""
    return bool(PRIVATE.search(text) or split(text)[0])


def text_of(mail: str) -> str | None:
    """Return the words to pass on: all of the mail, if it is neither a request nor only a wish."""
    return split(mail)[1] or (None if _ONLY_A_WISH.search(mail[:200]) else mail)
