"""Notes the result of a game that has ended or been corrected."""

from datetime import datetime

from adjudicator.club import leagues, results
from adjudicator.judge.jobs import seasons
from adjudicator.judge.tables import announce, seats
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.store import games, upkeep
from adjudicator.store.tables import GameRow, LeagueRow, Stage


def tally(tx: Transaction, row: GameRow, moment: datetime) -> None:
    """Store the result. Its league goes on in a later transaction, whose failure cannot lose it."""
    table = tx.table(row.id)
    row.needs_tally, was_counted, has_changed = False, row.ended_at is not None, False
    league = leagues.held(tx.session, row.league_id) if row.league_id else None
    if is_over := row.stage == Stage.OVER:
        has_changed = results.tally(tx.session, row.id, table.position)
        row.ended_at = row.ended_at or games.live_line(tx.session, row)[-1].at
        if not was_counted:
            _tell_hosts(tx, table, league)
    elif was_counted:
        has_changed = results.withdraw(tx.session, row.id)
    if row.stage == Stage.RUNNING:
        _free_seats_of_the_gone(tx, table)
    upkeep.note_club_change(tx.session)
    if league is None:
        return
    league.last_game_id, news = row.id, ""
    if was_counted and has_changed:
        how = "corrected" if is_over else "withdrawn, since the game has been reopened"
        news = f"The result of {row.name} has been {how}."
        if league.round > league.rounds >= (row.round or 0):
            news += " The final keeps its players."
    elif league.stage == Stage.OVER and not leagues.waits_for(tx.session, league):
        news = f"{row.name} has ended." if has_changed or row.stage == Stage.ABORTED else ""
    seasons.wake(tx, league, news)


def _tell_hosts(tx: Transaction, table: Table, league: LeagueRow | None) -> None:
    """Give the result to those who look after the table, and do not get its reports."""
    hosts = tx.masters_of(table) if league else [table.row.creator]
    stints = (one for one in results.stints(tx.session, table.row.id) if one.is_credited)
    places = ", ".join(
        f"{one.place}. {one.name} ({'resigned' if one.has_resigned else f'{one.points:,}'})"
        for one in sorted(stints, key=lambda one: one.place or 0)
    )
    for address in hosts:
        if address and not table.reader_of(address):
            tx.note(address, f"The result of {table.name}: {places}.")


def _free_seats_of_the_gone(tx: Transaction, table: Table) -> None:
    """Give a bot each seat of a reopened game whose player has since been erased or banned."""
    for seat in table.seats:
        person = tx.person(seat.address) if seat.address else None
        if person and (person.is_erased or person.is_banned or person.erase_at):
            seats.vacate(tx, table, seat)
            told = f"{seat.nick} has left the club, so a bot has that seat for now."
            announce.to_masters(tx, table, told)
