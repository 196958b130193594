"""One mail a day for all of a person's games, for those who have asked for that."""

from datetime import datetime, timedelta

from sqlmodel import Session

from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.tables.table import Reader, Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Digest, DigestPart, News
from adjudicator.store import games, people
from adjudicator.store.tables import PersonRow, SeatRow, Stage
from adjudicator.times import next_morning


def send(tx: Transaction, person: PersonRow, moment: datetime) -> None:
    """Send a person's daily report, unless nothing has happened."""
    person.digest_at = next_morning(tx.now, person.timezone)
    played = (row.id for row in games.played_by(tx.session, person.address, Stage.RUNNING))
    watched = (watcher.game_id for watcher in people.watching(tx.session, person.address))
    tables = (tx.table(table_id) for table_id in sorted({*played, *watched}))
    parts = [
        _part(table, reader)
        for table in tables
        if table.is_installed and table.row.stage == Stage.RUNNING
        if (reader := table.reader_of(person.address))
    ]
    if any(part.news or part.has_moved for part in parts):
        tx.tell(person.address, None, Digest(parts))


def _part(table: Table, reader: Reader) -> DigestPart:
    seat, told = reader if isinstance(reader, SeatRow) else None, reader.reported or 0
    news, steps = [News(**one) for one in reader.news], len(table.position.steps)
    reader.reported, reader.news = steps, []
    is_awaited = bool(seat and table.awaited(seat))
    return DigestPart(
        table.summary(), seat.number if seat else None, told, told < steps, is_awaited, news
    )


def skip_today(session: Session, person_id: int) -> Trouble:
    """Put off a digest that has met an error, so that the others go on."""
    person = session.get_one(PersonRow, person_id)
    person.digest_at = person.digest_at and person.digest_at + timedelta(days=1)
    text = f"The daily report for {person.address} met an error, which is in the log."
    return Trouble(f"digest {person.id}", text)
