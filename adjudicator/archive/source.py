"""What the archive reads from the database. It reads no address, and no master's reason."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sqlmodel import Session

from adjudicator.club import results
from adjudicator.engine.search.review import Review
from adjudicator.record.format import LogEntry, Record
from adjudicator.record.position import every_position
from adjudicator.record.seal import publishable
from adjudicator.reports.course import Course
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games, records, reviews
from adjudicator.store.tables import GameRow, LeagueRow, Stage, StintRow

STARTED = (Stage.RUNNING, Stage.OVER, Stage.ABORTED)


@dataclass(frozen=True, repr=False)
class Line:
    """A line of play. `record` has its log, and `ids` name its entries for good."""

    record: Record
    ids: list[tuple[int, datetime]]

    @cached_property
    def course(self) -> Course:
        return Course(list(every_position(self.record)))

    def mark(self, step: int) -> object:
        """Return what tells the line up to that step from any other, without a secret."""
        return self.ids[step - 1 : step], self.course.positions[step].view(None).to_json()

    def __repr__(self) -> str:
        return f"Line({self.ids[-1:]})"


class Press(NamedTuple):
    author: str
    lines: list[str]
    turn: int
    date: str
    id: int


class Incident(NamedTuple):
    kind: str
    text: str
    step: int
    at: datetime


class Correction(NamedTuple):
    """`line` is what it set aside, if anything; the first `kept` steps of that lived on."""

    number: int
    what: str
    turn: int
    date: str
    undone: bool
    line: Line | None
    kept: int
    at: datetime


class Source(NamedTuple):
    name: str
    began: str
    aborted: bool
    record: Record
    live: Line
    press: list[Press]
    corrections: list[Correction]
    stints: list[StintRow]
    league: str | None
    id: int
    created: datetime
    incidents: list[Incident]
    rules: TableOptions
    imported: bool
    review: Review | None

    def time_of(self, step: int) -> datetime:
        return self.live.ids[step - 1][1] if step else self.created


def is_public(row: GameRow) -> bool:
    return row.stage in STARTED and TableOptions.stored(row.table_rules).listed


def _date(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y}"


def line_to(session: Session, row: GameRow, record: Record, head: int | None) -> Line:
    entries = games.line_to(session, row, head)
    log = [LogEntry(player=record.players[e.seat], order=e.order, by=e.by) for e in entries]
    return Line(record.model_copy(update={"log": log}), [(entry.id, entry.at) for entry in entries])


def read(session: Session, row: GameRow) -> Source:
    record = Record(**records.content(session, row))

    press = [
        Press(one.nick, publishable(one.text).split("\n"), max(one.turn, 1), _date(one.at), one.id)
        for one in games.press(session, row)
        if one.text
    ]
    pairs = zip(games.corrections(session, row), record.corrections, strict=True)
    corrections = [
        Correction(
            number,
            f"The game master{f' ({made.nick})' if made.nick else ''} {publishable(made.summary)}",
            made.turn,
            _date(made.at),
            made.undone,
            line_to(session, row, record, made.old_head_id) if recorded.superseded else None,
            recorded.after_step,
            made.at,
        )
        for number, (made, recorded) in enumerate(pairs, 1)
    ]
    league = session.get_one(LeagueRow, row.league_id).name if row.league_id else None
    incidents = [
        Incident(one.kind, one.text, one.steps, one.at) for one in games.incidents(session, row)
    ]
    return Source(
        name=row.name,
        began=_date(row.created_at),
        aborted=row.stage == Stage.ABORTED,
        record=record,
        live=line_to(session, row, record, row.head_id),
        press=press,
        corrections=corrections,
        stints=results.stints(session, row.id),
        league=league,
        id=row.id,
        created=row.created_at,
        incidents=incidents,
        rules=TableOptions.stored(row.table_rules),
        imported=row.imported,
        review=reviews.of_game(session, row),
    )
