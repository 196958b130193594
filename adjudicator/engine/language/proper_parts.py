"""Finds properly spelt orders and words of a plan inside a line of free text.

So whatever is read on a line of its own, such as 'if Tower is safe', is also read in a sentence.
"""

import re
from collections.abc import Sequence

from adjudicator.engine.game import Order
from adjudicator.engine.language import english
from adjudicator.engine.language.dictionary import UNKNOWN, Language, is_word
from adjudicator.engine.plans.orders import PlanWord

LONGEST = 400  # characters in a line that is searched
MOST_STARTS = 12

_TURNS_ROUND = re.compile(rf"(?i){english.NEGATION.pattern}|in which case|instead")
_JOINT = re.compile(r"(?i)[,;:.!](?= |$)|(?= (?:and|then|but|if|unless|else|otherwise|or)\b)|$")
_STOPS = r"[\s,;:.!-]*"
_LOOSE_ENDS = re.compile(
    rf"(?i)^{_STOPS}(?:(?:oh|also|then|and|btw|p\.?s)\b{_STOPS})*|\b(?:and|but){_STOPS}$"
)


def split(text: str, language: Language) -> list[Order | str]:
    """Return the orders that only the grammar can read, and the free text between them."""
    if len(text) > LONGEST or "?" in text:
        return [text]
    firsts = language.grammar.first_words
    starts = [one.start() for one in re.finditer(r"\w+", text) if one[0].lower() in firsts]
    joints = {one.start() for one in _JOINT.finditer(text)}
    joints |= {one.end() for one in re.finditer(r"(?i)\b(?:otherwise|else|failing that)\b", text)}
    ends = sorted(joints | set(starts), reverse=True)
    parts, done = list[Order | str](), 0
    for start in starts[:MOST_STARTS]:
        for end in (end for end in ends if end > start >= done):
            if orders := _beyond_dictionary(text[start:end].strip(" ,;"), language):
                parts += [_LOOSE_ENDS.sub("", text[done:start]), *orders]
                done = end
    parts.append(_LOOSE_ENDS.sub("", text[done:]))
    free = [part for part in parts if isinstance(part, str)]
    if not done or any(map(_TURNS_ROUND.search, free)):
        return [text]
    return [part for part in parts if not isinstance(part, str) or _has_word(part)]


def _has_word(text: str) -> bool:
    return any(map(is_word, re.findall(r"[^\W_]+|\S", text)))


def _beyond_dictionary(text: str, language: Language) -> Sequence[Order]:
    orders = language.proper(text)
    if orders and not any(isinstance(order, PlanWord) for order in orders):
        has_unknown = any(token.kind == UNKNOWN for token in language.tokens(text))
        return orders if has_unknown else ()
    return orders
