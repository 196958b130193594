"""Queries about deadlines, and about moves that are cooling."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, or_, select

from adjudicator.store.tables import (
    IN_TIME,
    ClockRow,
    ClockStage,
    GameRow,
    OutboundRow,
    PendingRow,
    Progress,
    SeatRow,
    Stage,
)

_OF_GAME = select(ClockRow).where(ClockRow.game_id == bindparam("game"))
_OF_SEAT = select(ClockRow, SeatRow).join(SeatRow).where(SeatRow.id == bindparam("seat"))
_SENT = select(OutboundRow.state).where(OutboundRow.id == ClockRow.mail_id).scalar_subquery()
_NEVER_SENT = col(ClockRow.mail_id).is_(None) | (_SENT == Progress.UNWRITTEN)
# Unlike NOT NULL, this uses the index.
_COOLS = col(PendingRow.runs_at) > datetime(1970, 1, 1, tzinfo=UTC)
_COOLING = select(PendingRow).where(_COOLS, PendingRow.game_id == bindparam("game"))
_COOLING_SEATS = select(PendingRow.seat_id).where(_COOLS, col(PendingRow.seat_id).is_not(None))
_UNSENT = select(OutboundRow.id).where(
    OutboundRow.pending_id == PendingRow.id, OutboundRow.state == Progress.WAITING
)
_COOLED = (
    select(PendingRow)
    .where(col(PendingRow.runs_at) <= bindparam("moment"), ~_UNSENT.exists())
    .order_by(col(PendingRow.runs_at), col(PendingRow.id))
    .limit(1)
)
_DUE = (
    select(ClockRow)
    .where(col(ClockRow.wake_at) <= bindparam("moment"), _SENT == Progress.DONE)
    .where(col(ClockRow.seat_id).not_in(_COOLING_SEATS))
    .order_by(col(ClockRow.wake_at), col(ClockRow.id))
    .limit(1)
)
_FAILED = select(OutboundRow.id).where(OutboundRow.state == Progress.FAILED)
_UNDELIVERED = (
    select(ClockRow)
    .where(col(ClockRow.mail_id).in_(_FAILED), col(ClockRow.stage) != ClockStage.STOPPED)
    .limit(1)
)


def of_game(session: Session, game: GameRow) -> dict[int, ClockRow]:
    """Return a game's clocks by the ids of their seats."""
    return {row.seat_id: row for row in session.exec(_OF_GAME, params={"game": game.id})}


def of_seat(session: Session, seat_id: int) -> tuple[ClockRow, SeatRow] | None:
    return session.exec(_OF_SEAT, params={"seat": seat_id}).first()


def next_due(session: Session, moment: datetime) -> ClockRow | None:
    """Return a clock that is due by then. Unsent mail or a cooling move holds a clock back."""
    return session.exec(_DUE, params={"moment": moment}).first()


def next_undelivered(session: Session) -> ClockRow | None:
    """Return a clock whose mail was refused or has bounced."""
    return session.exec(_UNDELIVERED).first()


def cooling(session: Session, game: GameRow, address: str | None = None) -> list[PendingRow]:
    """Return the moves that are cooling at a table: all, or one person's."""
    rows = session.exec(_COOLING, params={"game": game.id})
    return [row for row in rows if address in (None, row.address)]


def next_cooled(session: Session, moment: datetime) -> PendingRow | None:
    """Return a cooling move whose time has come by then, and whose receipt has been sent."""
    return session.exec(_COOLED, params={"moment": moment}).first()


def stand_ins(session: Session, game: GameRow, address: str) -> Sequence[PendingRow]:
    """Return a person's exact moves that wait for a yes."""
    query = select(PendingRow).filter_by(address=address, game_id=game.id)
    return session.exec(query.filter_by(stands_in=True, answered=False)).all()


def is_unsent(session: Session, clock: ClockRow) -> bool:
    """Return whether the clock waits for a mail that will not go out by itself."""
    return bool(
        session.exec(select(ClockRow.id).where(ClockRow.id == clock.id, _NEVER_SENT)).first()
    )


def in_trouble(session: Session, misses: int) -> set[int]:
    """Return the running games with a late player, an empty seat, or so many misses in a row."""
    late = select(ClockRow.game_id).where(col(ClockRow.stage).not_in(IN_TIME) | _NEVER_SENT)
    is_troubled = or_(
        SeatRow.misses >= misses, col(SeatRow.offered_to).is_not(None), col(SeatRow.is_vacant)
    )
    seats = select(SeatRow.game_id).join(GameRow).where(GameRow.stage == Stage.RUNNING, is_troubled)
    return {*session.exec(late), *session.exec(seats)}


def next_by_game(session: Session) -> dict[int, datetime]:
    """Return each game's next deadline."""
    return dict(
        session.exec(
            select(ClockRow.game_id, ClockRow.due).order_by(col(ClockRow.due).desc())
        ).all()
    )
