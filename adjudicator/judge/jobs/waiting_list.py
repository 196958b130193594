"""Offers the waiting list an empty seat, one person at a time, or a new table together."""

from datetime import datetime, timedelta

from adjudicator.club import leagues, results
from adjudicator.engine.game import AnyGame
from adjudicator.engine.words import counted
from adjudicator.judge.tables import announce, lobby
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.store import games, people
from adjudicator.store.tables import GameRow, LeagueRow, PersonRow, SeatRow, Stage

OFFER_DAYS = 2
ENOUGH = 3  # people for a new table
REST = timedelta(days=14)  # before someone is offered another new table


def _waiting(tx: Transaction, kind: str) -> list[PersonRow]:
    return [one for one in people.waiting(tx.session) if kind in one.waiting_for]


def _next_in_standings(tx: Transaction, row: GameRow) -> list[PersonRow]:
    """Return a final's reserves, the best first. Any other table has none."""
    league = tx.session.get(LeagueRow, row.league_id) if row.league_id else None
    if league is None or (row.round or 0) <= league.rounds:
        return []
    players = {one.id: one for one in leagues.players(tx.session, league)}
    ranked = leagues.ranking(tx.session, league).standings
    return [players[one.person_id] for one in ranked if one.person_id in players]


def offer(tx: Transaction, seat: SeatRow, moment: datetime) -> None:
    """Ask a final's next reserve, or whoever has waited longest, unless they have sat here."""
    table, seat.offer_at = tx.table(seat.game_id), None
    if not seat.is_vacant or table.ended:
        return
    barred = {*seat.passed, *(one.person_id for one in results.stints(tx.session, table.row.id))}
    asked = {other.offered_to for other in table.seats}
    reserves = _next_in_standings(tx, table.row)
    willing = [*reserves, *_waiting(tx, table.row.kind)]
    free = (one for one in willing if not (one.id in barred or one.address in asked))
    person, had_offer = next(free, None), bool(seat.passed)
    seat.offered_to = person.address if person else None
    if person is None:
        if had_offer:
            text = f"Nobody on the waiting list has taken the seat of {seat.nick}. A bot plays on."
            announce.to_masters(tx, table, text)
        return
    seat.passed, seat.offer_at = [*seat.passed, person.id], tx.now + timedelta(days=OFFER_DAYS)
    why = "next in the standings" if person in reserves else "on the waiting list"
    news = (
        f"You are {why}, and the seat of {seat.nick} is free. I keep it for you for "
        f"{counted(OFFER_DAYS, 'day')}."
    )
    lobby.invite(tx, table, person.address, None, news)


def gather(tx: Transaction, game: AnyGame) -> None:
    """Offer a new table if enough people wait for a game. Latecomers are offered that one too."""
    info, forming = game.info, games.in_stage(tx.session, Stage.FORMING)
    rested = [
        one
        for one in _waiting(tx, info.name)
        if not one.offered_at or one.offered_at < tx.now - REST
    ]
    with_room = (one for one in forming if one.offer_ends and one.size < info.seats[-1])
    row = next((one for one in with_room if one.kind == info.name), None)
    if row and rested:
        table, taken = tx.table(row.id), row.size
    elif len(rested) >= max(ENOUGH, info.seats[0]):
        name = lobby.free_name(tx, f"{info.name}-{games.last_id(tx.session) + 1}")
        table, taken = lobby.open_table(tx, name, game, info.seats[0], {}), 0
    else:
        return
    asked = rested[: info.seats[-1] - taken]
    table.row.size, table.row.offer_ends = taken + len(asked), tx.now + timedelta(days=OFFER_DAYS)
    for person in asked:
        person.offered_at = tx.now
        news = (
            f"Enough people on the waiting list want to play {info.title}. The table starts when "
            f"all have answered, or in {counted(OFFER_DAYS, 'day')} with those who have said yes."
        )
        lobby.invite(tx, table, person.address, None, news)


def decline(tx: Transaction, table: Table, address: str) -> None:
    """Take a no to an invitation. The seat goes to the next on the list, or is not waited for."""
    for seat in (one for one in table.seats if one.offered_to == address):
        if not seat.offer_at:
            announce.to_masters(tx, table, f"{address} declines to play {seat.nick}.")
        seat.offered_to, seat.offer_at = None, tx.now if seat.is_vacant else None
    if table.row.offer_ends and table.row.stage == Stage.FORMING:
        table.row.size = max(table.row.size - 1, table.game.info.seats[0])
        if not people.invited_to(tx.session, table.name):
            end_offer(tx, table.row, tx.now)


def end_offer(tx: Transaction, row: GameRow, moment: datetime) -> None:
    """Start an offered table with those who have said yes, or put them back on the list."""
    table, row.offer_ends = tx.table(row.id), None
    if row.stage != Stage.FORMING:
        return
    lobby.withdraw_invitations(tx, table)
    if len(table.seats) in table.game.info.seats:
        lobby.start(tx, table)
        return
    for seat in table.seats:
        person = tx.person(str(seat.address))
        person.waiting_for, person.offered_at = sorted({*person.waiting_for, row.kind}), None
        person.waiting_since = person.waiting_since or tx.now
        tx.note(
            person.address,
            f"Too few have said yes to {row.name}, so you are back on the waiting list.",
        )
    row.stage = Stage.ABANDONED
