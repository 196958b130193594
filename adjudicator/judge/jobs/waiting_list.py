"""Offers an empty seat to the waiting list, to one person at a time."""

from datetime import datetime, timedelta

from adjudicator.club import results
from adjudicator.engine.words import counted
from adjudicator.judge.tables import announce, lobby
from adjudicator.judge.transaction import Transaction
from adjudicator.store import people
from adjudicator.store.tables import SeatRow

OFFER_DAYS = 2


def offer(tx: Transaction, seat: SeatRow, moment: datetime) -> None:
    """Ask whoever has waited longest. Someone who has seen a hand at this table is passed over."""
    table, seat.offer_at = tx.table(seat.game_id), None
    if not seat.is_vacant or table.ended:
        return
    barred = {*seat.passed, *(one.person_id for one in results.stints(tx.session, table.row.id))}
    asked = {other.offered_to for other in table.seats}
    willing = (one for one in people.waiting(tx.session) if table.row.kind in one.waiting_for)
    free = (one for one in willing if not (one.id in barred or one.address in asked))
    person, had_offer = next(free, None), bool(seat.passed)
    seat.offered_to = person.address if person else None
    if person is None:
        if had_offer:
            text = f"Nobody on the waiting list has taken the seat of {seat.nick}. A bot plays on."
            announce.to_masters(tx, table, text)
        return
    seat.passed, seat.offer_at = [*seat.passed, person.id], tx.now + timedelta(days=OFFER_DAYS)
    news = (
        f"You are on the waiting list, and the seat of {seat.nick} is free. I keep it for you for "
        f"{counted(OFFER_DAYS, 'day')}."
    )
    lobby.invite(tx, table, person.address, None, news)
