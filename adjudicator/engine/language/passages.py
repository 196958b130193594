"""Finds a mail's own free text among its lines, and cuts that into sentences."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from adjudicator.engine.game import Order
from adjudicator.engine.language import courtesy, frame, signs
from adjudicator.engine.language.clause import Clause, Kind, Sentence, pieces_of
from adjudicator.engine.language.frame import Sort
from adjudicator.engine.language.interpreter import LINK, PLAYER, UNKNOWN
from adjudicator.engine.language.sentence import LineReader

MOST_CHARACTERS = 6000  # of free text; what is past this is not read, and so may bear on the move

_UNREAD = Sentence("", [Clause(Kind.REMARK, "")], "below")


class Line(NamedTuple):
    """A typed line. It may be properly spelt `orders`, or a command, or else it is free text."""

    text: str
    orders: Sequence[Order] = ()
    is_command: bool = False


class Passage(NamedTuple):
    """A line of free text, or the lines at several `places` if a sentence runs through them."""

    text: str
    places: list[int]
    sentences: list[Sentence]
    is_below_order: bool


def passages(lines: Sequence[Line], clauses: LineReader) -> tuple[list[Passage], dict[int, bool]]:
    """Return them, and the lines of the signature, each with whether that is sure."""
    texts = [line.text for line in lines]

    has_orders = any(line.orders for line in lines)
    initials = [word[0] for word in clauses.own if has_orders]

    @cache
    def sort(at: int) -> Sort:
        if lines[at].orders or lines[at].is_command:
            return Sort.ORDER if lines[at].orders else Sort.COMMAND
        text = courtesy.without(texts[at][:200]).lower()
        if set(re.findall(r"\w+", text)) <= {*clauses.own, *initials}:
            return Sort.OTHER
        tokens = [t for t in clauses.tokens(text, with_typos=True) if t.kind not in (LINK, PLAYER)]
        is_known = tokens and all(token.kind != UNKNOWN for token in tokens)
        if is_known and (pieces_of(tokens) or not any(token.is_guess for token in tokens)):
            return Sort.OTHER if len(text) > 6 and not re.search("[a-z]", text) else Sort.ORDER
        return Sort.OF_GAME if pieces_of(tokens) else Sort.OTHER

    def is_order(at: int) -> bool:
        return sort(at) is Sort.ORDER

    def leads_in(at: int) -> bool:
        below = next((one for one in range(at + 1, min(at + 3, len(lines))) if texts[one]), None)
        is_set_off = (
            below != at + 1
            and not signs.DANGLING.search(texts[at].lower())
            and ":" not in texts[at][-1:]
        )
        return below is not None and not is_set_off and (lines[below].is_command or is_order(below))

    notices = frame.notice_lines(texts)
    commands = {at for at, line in enumerate(lines) if line.is_command}
    plain = {at for at in commands if not frame.is_card_line(texts[at]) or " " not in texts[at]}
    first = next((at for at in range(len(lines)) if at in plain or is_order(at)), -1)
    start = first + 1 if first >= 0 else next((at + 1 for at, text in enumerate(texts) if text), 0)
    signature = frame.signature_lines(texts, start, clauses.own, sort)
    signature |= dict.fromkeys(
        frame.opening_signature(texts[: max(first, 0)], clauses.own, sort), True
    )
    around = notices | set(signature)
    free = {
        at
        for at, line in enumerate(lines)
        if line.text and not (line.orders or line.is_command or at in around)
    }
    found, wrapped, room = list[Passage](), list[int](), MOST_CHARACTERS
    for at, line in enumerate(lines):
        clauses.is_below_order |= bool(line.orders) or (line.is_command and at not in around)
        if at not in free:
            continue
        wrapped.append(at)
        if at + 1 in free and frame.goes_on(line.text, texts[at + 1]):
            continue
        room -= len(text := " ".join(texts[one] for one in wrapped))
        sentences = [*clauses.of_line(text, leads_in(at))] if room >= 0 else [_UNREAD]
        found.append(Passage(text, wrapped, sentences, clauses.is_below_order))
        wrapped = []
    return found, signature
