"""Reads a mail that may change or take back what its writer has sent, and what has yet to run."""

import re
from collections.abc import Sequence
from itertools import takewhile

from adjudicator.engine.language import english
from adjudicator.judge.asking import speech
from adjudicator.judge.reading import free_text, lines, yes_or_no
from adjudicator.judge.reading.values import Asked, Context, Seat
from adjudicator.judge.request import GameOrder, Item, Leftover

SEALED = "Your earlier answer stands until you send another in its place."
SUSPENDED = "Until you answer, I do not play what you sent ahead. To keep it as it is, reply no."
SHORT = 5  # words in a line that only corrects a move, such as 'make it 2 Luxor'


def read(typed: Sequence[str], context: Context) -> Asked:
    """Read a mail. If it opens with doubt, propose to change or cancel what would run unasked."""
    alone, seat = free_text.read(typed, context), context.seat
    if not seat or not (seat.ahead.held or seat.ahead.standing or seat.has_sealed_answer):
        return alone
    if seat.is_legal(alone.orders) or any(lines.read_line(one, context.games) for one in typed):
        return alone
    unsigned = takewhile(lambda line: line.lower() not in context.writer.own, typed)
    own = (one for one in unsigned if free_text.says_something(one, context))
    first = next(own, "")[: lines.LONGEST_LINE]
    has_doubt = _has_doubt(first, seat) and not (alone.has_particulars or speech.split(first)[0])
    if all(one.is_plain for one in seat.ahead.plans) and (has_doubt or is_addition(typed)):
        held = lines.read_stored([one.order for one in seat.ahead.held], context.games)
        if changed := corrected(typed, held, context):
            return changed
    if not has_doubt or (seat.ahead.held and any(one.word == "cancel" for one in alone.commands)):
        return alone
    return _stopped(seat, first) or alone


def _has_doubt(line: str, seat: Seat) -> bool:
    """Return whether it hesitates, or is a short correction that speaks of the game."""
    sentences = english.SENTENCE_END.split(line)
    if any(english.hesitates(one) and not _asks(one) for one in sentences):
        return True
    if "?" in line or not (seat.ahead.held or seat.has_sealed_answer):
        return False
    if english.puts_off(line) or yes_or_no.side_of(line) == "no":
        return True
    tokens = seat.language.tokens(line)
    is_of_game = seat.language.gives_order(tokens) or any(one.is_value for one in tokens)
    return is_of_game and len(line.split()) <= SHORT and bool(english.CORRECTION.search(line))


def _asks(sentence: str) -> bool:
    """Return whether a 'wait' only leads up to a question. 'Can you hold my move?' is none."""
    return "?" in sentence and not re.match(r"(?i)(?:can|could|would|will) you\b", sentence)


def _stopped(seat: Seat, doubt: str) -> Asked | None:
    """Propose to cancel what is held, or say how to change a sealed answer."""
    left = Leftover(skipped=(doubt,), unread=(doubt,))
    if seat.has_sealed_answer and not seat.ahead.held:
        return Asked(leftover=left, refusal=SEALED)
    if seat.is_awaited and not seat.ahead.held:
        return None  # the doubt is about the move that is asked for
    line = "cancel" if seat.ahead.held else "cancel standing"
    return Asked(tuple(lines.read_stored([line], ())), left).doubted(SUSPENDED)


def is_addition(typed: Sequence[str]) -> bool:
    return bool(english.ADDITION.match(next(filter(None, typed), "")[: lines.LONGEST_LINE]))


def corrected(typed: Sequence[str], waiting: Sequence[Item], context: Context) -> Asked | None:
    """Return a proposal of the waiting orders as the reply changes them, if that is legal."""
    orders = [item.order for item in waiting if isinstance(item, GameOrder)]
    if not (orders and context.seat):
        return None
    if is_addition(typed):
        found = free_text.read([*waiting, *typed], context)
    else:
        others = [item for item in waiting if not isinstance(item, GameOrder)]
        rest = [re.sub(r"(?i)^but ", "", line) for line in typed]
        found = free_text.read([*others, *rest], context, corrected=orders)
    is_new = found.orders != orders
    return found.doubted() if is_new and context.seat.is_legal(found.orders) else None
