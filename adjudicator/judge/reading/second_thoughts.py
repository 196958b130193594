"""Reads a mail that may change or take back what its writer has sent, and what has yet to run."""

import re
from collections.abc import Sequence

from adjudicator.engine.language import english
from adjudicator.judge.reading import free_text, lines
from adjudicator.judge.reading.values import Asked, Context, Seat
from adjudicator.judge.request import GameOrder, Item, Leftover

SEALED = "Your earlier answer stands until you send another in its place, as the examples spell it."


def read(typed: Sequence[str], context: Context) -> Asked:
    """Read a mail. Words of doubt in it propose to change or cancel what would run unasked."""
    alone, seat = free_text.read(typed, context), context.seat
    if not seat or not (seat.ahead.held or seat.ahead.standing or seat.has_sealed_answer):
        return alone
    free = [line for line in typed if line and not lines.read_line(line, context.games)]
    doubts = [line for line in free if _has_doubt(line[: lines.LONGEST_LINE], alone)]
    if seat.is_legal(alone.orders) or len(free) < sum(map(bool, typed)):
        return alone
    if all(one.is_plain for one in seat.ahead.plans) and (doubts or is_addition(typed)):
        held = lines.read_stored([one.order for one in seat.ahead.held], context.games)
        if changed := corrected(typed, held, context):
            return changed
    if not doubts or (seat.ahead.held and any(one.word == "cancel" for one in alone.commands)):
        return alone
    return _stopped(seat, Leftover(skipped=tuple(doubts), unread=tuple(doubts))) or alone


def _has_doubt(line: str, alone: Asked) -> bool:
    """Return whether the line hesitates. A mere 'actually' may as well lead up to a request."""
    if "?" in line:
        return False
    if english.HESITATION.search(line) or english.puts_off(line):
        return True
    corrects = english.CORRECTION.search(re.sub(r"(?i)(?:can'?t|cannot) wait", "", line))
    return bool(corrects) and not alone.has_particulars


def _stopped(seat: Seat, left: Leftover) -> Asked | None:
    """Propose to cancel what is held, or say how to change a sealed answer."""
    if seat.has_sealed_answer and not seat.ahead.held:
        return Asked(leftover=left, refusal=SEALED)
    if seat.is_awaited and not seat.ahead.held:
        return None  # the doubt is about the move that is asked for
    line = "cancel" if seat.ahead.held else "cancel standing"
    return Asked(tuple(lines.read_stored([line], ())), left).doubted()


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
