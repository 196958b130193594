"""Reads a mail that may change or take back what its writer has sent, and what has yet to run."""

import re
from collections.abc import Sequence

from adjudicator.engine.language import english
from adjudicator.judge.reading import free_text, lines
from adjudicator.judge.reading.values import Asked, Context, Seat
from adjudicator.judge.request import GameOrder, Item, Leftover

SEALED = "Your earlier answer stands until you send another in its place."
SHORT = 3  # words in a line that is all second thought, such as 'oops, my bad'


def read(typed: Sequence[str], context: Context) -> Asked:
    """Read a mail. Words of doubt in it propose to change or cancel what would run unasked."""
    alone, seat = free_text.read(typed, context), context.seat
    if not seat or not (seat.ahead.held or seat.ahead.standing or seat.has_sealed_answer):
        return alone
    if seat.is_legal(alone.orders) or any(lines.read_line(one, context.games) for one in typed):
        return alone
    own = (line[: lines.LONGEST_LINE] for line in free_text.own_lines(typed, context))
    said = [line for line in own if "?" not in line]
    doubts = [line for line in said if english.HESITATION.search(line) or english.puts_off(line)]
    if seat.ahead.held or seat.has_sealed_answer:
        doubts += [line for line in said if _corrects(line, seat) and not alone.has_particulars]
    if all(one.is_plain for one in seat.ahead.plans) and (doubts or is_addition(typed)):
        held = lines.read_stored([one.order for one in seat.ahead.held], context.games)
        if changed := corrected(typed, held, context):
            return changed
    if not doubts or (seat.ahead.held and any(one.word == "cancel" for one in alone.commands)):
        return alone
    return _stopped(seat, tuple(dict.fromkeys(doubts))) or alone


def _corrects(line: str, seat: Seat) -> bool:
    """Return whether a word such as 'actually' is about a move, and leads up to no mere remark."""
    if not english.CORRECTION.search(re.sub(r"(?i)(?:can'?t|cannot) wait", "", line)):
        return False
    tokens = seat.language.tokens(line)
    is_of_game = seat.language.gives_order(tokens) or any(one.is_piece for one in tokens)
    return is_of_game or len(line.split()) <= SHORT


def _stopped(seat: Seat, doubts: tuple[str, ...]) -> Asked | None:
    """Propose to cancel what is held, or say how to change a sealed answer."""
    left = Leftover(skipped=doubts, unread=doubts)
    if seat.ahead.held:
        return Asked(tuple(lines.read_stored(["cancel"], ())), left).doubted()
    if seat.has_sealed_answer:
        return Asked(leftover=left, refusal=SEALED)
    if seat.is_awaited:
        return None  # the doubt is about the move that is asked for
    return Asked(tuple(lines.read_stored(["cancel standing"], ())), left).doubted()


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
