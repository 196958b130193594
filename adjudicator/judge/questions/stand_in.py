"""An exact move that only chat has held is not wasted.

Its writer is reminded within a day. If they miss the deadline all the same, it is played in place
of the default orders.
"""

from contextlib import suppress
from datetime import datetime

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import in_quotes
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Alert, Note, Question, Report
from adjudicator.record import rewrite
from adjudicator.store import clocks, mails
from adjudicator.store.tables import PendingRow, SeatRow


def of_seat(tx: Transaction, table: Table, seat: SeatRow) -> PendingRow | None:
    """Return the seat's stand-in, if what it answers is still open."""
    for pending in clocks.stand_ins(tx.session, table.row, seat.address or ""):
        if not table.is_stale(mails.first_to_ask(tx.session, pending), seat):
            return pending
    return None


def warning(tx: Transaction, table: Table, seat: SeatRow) -> list[Note]:
    """Return what an overdue notice adds for a seat that has a stand-in."""
    if not (pending := of_seat(tx, table, seat)):
        return []
    return [Note(f"In place of the default orders, I would play your {in_quotes(pending.lines)}.")]


def remind(tx: Transaction, pending: PendingRow, moment: datetime) -> None:
    """Ask once more for the yes."""
    pending.remind_at = None
    assert pending.game_id
    table = tx.table(pending.game_id)
    seat = table.seat_of(pending.address)
    if seat and not table.ended and of_seat(tx, table, seat) is pending:
        word = "confirm" if table.game.grammar.parse("yes") else "yes"
        again = Question(pending.id, pending.lines, is_reading=True, word=word, stands_in=True)
        tx.tell(pending.address, table, Alert("reminder"), again)


def play(tx: Transaction, table: Table, seat: SeatRow) -> bool:
    """Follow the seat's stand-in if it has one that is still legal, and return whether it has."""
    if not (pending := of_seat(tx, table, seat)):
        return False
    pending.answered, pending.remind_at = True, None
    orders = [order for line in pending.lines for order in table.game.grammar.parse(line)]
    ahead = table.match.seats[seat.number].ahead
    with suppress(Refusal):
        # Orders that were written early keep the terms of the position that they were written in.
        plan = rewrite.after_steps(table.position, pending.steps or 0).plan(
            seat.number, orders, ahead
        )
        table.match.follow(seat.number, table.match.plan(seat.number, orders) if plan.now else plan)
        quoted = in_quotes(pending.lines)
        told = f"I had no yes from you, so I took your {quoted} in place of the default."
        tx.tell(pending.address, table, Note(told), Report())
        return True
    return False
