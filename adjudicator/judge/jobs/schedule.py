"""All the work that time sets off, in the order in which it is looked for."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from sqlalchemy import bindparam
from sqlmodel import Session, select

from adjudicator.judge.inbox import failures
from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.inbox.pipeline import run_cooled
from adjudicator.judge.jobs import digests, erasure, overdue, restore, seasons, tally, waiting_list
from adjudicator.judge.questions import cooling, stand_in
from adjudicator.judge.tables import pauses
from adjudicator.judge.transaction import Transaction
from adjudicator.store import games, people
from adjudicator.store.tables import GameRow, LeagueRow, PendingRow, PersonRow, Row, SeatRow

R = TypeVar("R", bound=Row)
Stop = Callable[[Session, int], Trouble | None]


@dataclass(frozen=True)
class Job(Generic[R]):
    """`claim` finds a row that is due, and `stop` ends the work on one that has met an error."""

    claim: Callable[[Session, datetime], R | None]
    run: Callable[[Transaction, R, datetime], None]
    stop: Stop
    needs_mail: bool = False
    """Whether it waits until every mail has been read."""


def _due_by(time: Any) -> Callable[[Session, datetime], Any]:
    """Return a `claim` for a row whose time in that column has come."""
    query = select(time.class_).where(time <= bindparam("moment")).limit(1)
    return lambda session, moment: session.exec(query, params={"moment": moment}).first()


def _clearing(time: Any, what: str = "", sequel: str = "") -> Stop:
    """Return a `stop` that clears a row's time. The masters hear `what` failed, if it is given."""

    def stop(session: Session, row_id: int) -> Trouble | None:
        row = session.get_one(time.class_, row_id)
        setattr(row, time.key, None)
        text = f"{what} met an error, which is in the log. {sequel}".format(row=row).strip()
        table_id = row.id if isinstance(row, GameRow) else getattr(row, "game_id", None)
        return Trouble(f"{time} {row_id}", text, table_id) if what else None

    return stop


def _timer(time: Any, run: Callable[..., None], what: str, sequel: str = "") -> Job[Any]:
    return Job(_due_by(time), run, _clearing(time, what, sequel))


TALLY = Job(games.next_to_tally, tally.tally, failures.stop_tally)
LEAGUE = _timer(
    LeagueRow.wake_at,
    seasons.go_on,
    "The league {row.name}",
    "Its results stand, and 'league start {row.name}' tries again.",
)
ERASURE = Job(
    people.next_to_erase,
    erasure.erase,
    _clearing(
        PersonRow.erase_at,
        "Erasing the data of {row.address}",
        "At the judge's console, 'adjudicator person erase' tries again.",
    ),
)
JOBS: list[Job[Any]] = [
    ERASURE,
    Job(restore.claim_restored, restore.tell_restored, restore.stop_telling),
    Job(cooling.claim_next, run_cooled, failures.stop_cooling, needs_mail=True),
    Job(overdue.claim_next, overdue.see_to, failures.stop_clock, needs_mail=True),
    Job(
        _due_by(PendingRow.remind_at),
        stand_in.remind,
        _clearing(PendingRow.remind_at),
        needs_mail=True,
    ),
    _timer(GameRow.resume_at, pauses.end, "Ending the pause of {row.name}", "It stays paused."),
    TALLY,
    LEAGUE,
    _timer(
        SeatRow.offer_at, waiting_list.offer, "Offering the seat of {row.nick} to the waiting list"
    ),
    _timer(
        GameRow.offer_ends,
        waiting_list.end_offer,
        "Starting {row.name}",
        "'start' or 'abort' settles it.",
    ),
    Job(_due_by(PersonRow.digest_at), digests.send, digests.skip_today),
]
