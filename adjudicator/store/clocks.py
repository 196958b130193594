"""Queries about deadlines."""

from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from adjudicator.store.tables import ClockRow, ClockStage, GameRow, OutboundRow, Progress, SeatRow

_OF_GAME = select(ClockRow).where(ClockRow.game_id == bindparam("game"))
_OF_SEAT = select(ClockRow, SeatRow).join(SeatRow).where(SeatRow.id == bindparam("seat"))
_SENT = select(OutboundRow.state).where(OutboundRow.id == ClockRow.mail_id).scalar_subquery()
_DUE = (
    select(ClockRow)
    .where(col(ClockRow.wake_at) <= bindparam("moment"), _SENT == Progress.DONE)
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
    """By seat id."""
    return {row.seat_id: row for row in session.exec(_OF_GAME, params={"game": game.id})}


def of_seat(session: Session, seat_id: int) -> tuple[ClockRow, SeatRow] | None:
    return session.exec(_OF_SEAT, params={"seat": seat_id}).first()


def next_due(session: Session, moment: datetime) -> ClockRow | None:
    """A clock that has something to do by then. One whose mail is unsent does not run."""
    return session.exec(_DUE, params={"moment": moment}).first()


def next_undelivered(session: Session) -> ClockRow | None:
    """A clock whose mail was refused or has bounced."""
    return session.exec(_UNDELIVERED).first()
