"""A member who goes: by a ban, or by having their data erased."""

from datetime import datetime

from adjudicator.club import leagues, privacy
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games
from adjudicator.judge.jobs import seasons
from adjudicator.judge.tables import announce, lobby, seats
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import News
from adjudicator.store import erasures, games, people
from adjudicator.store.database import Database
from adjudicator.store.tables import PersonRow


def check_no_master(tx: Transaction, person: PersonRow) -> None:
    if person.address in tx.config.in_settings:
        raise Refusal(
            "That is a master's address in the settings. The operator must remove it first."
        )
    if tx.config.is_master(person.address):
        raise Refusal("That is a master's address. Send 'masters remove' with it first.")


def withdraw(tx: Transaction, person: PersonRow) -> list[str]:
    """Take them out of every league, table and list. Return the games in which a bot now plays."""
    session, left = tx.session, list[str]()
    for league in leagues.played_by(session, person):
        left += seasons.drop(tx, leagues.held(session, league.id), person)
    for address in privacy.addresses_of(session, person):
        for watcher in people.watching(session, address):
            tx.table(watcher.game_id).stop_watching(address)
        for invitation in people.invitations(session, address):
            invitation.answered = True
        for row in games.played_by(session, address, *leagues.OPEN):
            table = tx.table(row.id)
            if not table.is_installed or not (seat := table.seat_of(address)):
                continue
            announce.to_table(tx, table, News(f"{seat.nick} has left the club."), but=address)
            if table.started:
                seats.resign(tx, table, seat)
                left.append(table.name)
            else:
                lobby.unseat(tx, table, seat)
    person.waiting_for, person.waiting_since, person.digest_at = [], None, None
    return left


def erase(tx: Transaction, person: PersonRow, moment: datetime) -> None:
    """Erase someone who is marked for it. One who is erased waits only for the compaction."""
    if person.is_erased:
        person.erase_at = tx.now + privacy.RETRY
        return
    rows = games.played_by(tx.session, person.address, *leagues.OPEN)
    is_seated = any(row.kind in all_games() for row in rows)
    if is_seated or leagues.played_by(tx.session, person):
        withdraw(tx, person)  # the mail about that is queued first, and then this runs again
    else:
        privacy.erase(tx.session, person, tx.now)


def compact(database: Database) -> None:
    """Finish the erasures by rewriting the database's files, or raise `StoreError`."""
    with database.reading() as session:
        ids = [person.id for person in erasures.unfinished(session)]
    if ids:
        database.compact()
        with database.transaction() as session:
            for id_ in ids:
                session.get_one(PersonRow, id_).erase_at = None
