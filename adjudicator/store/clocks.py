"""Queries about deadlines."""

from datetime import datetime

from sqlmodel import Session, col, select

from adjudicator.store.tables import ClockRow, ClockStage, GameRow, OutboundRow, Progress


def of_game(session: Session, game: GameRow) -> dict[int, ClockRow]:
    """By seat id."""
    rows = session.exec(select(ClockRow).where(ClockRow.game_id == game.id))
    return {row.seat_id: row for row in rows}


def of_seat(session: Session, seat_id: int) -> ClockRow | None:
    return session.exec(select(ClockRow).where(ClockRow.seat_id == seat_id)).first()


def next_due(session: Session, moment: datetime) -> ClockRow | None:
    """A clock that has something to do by then. One whose mail is unsent does not run."""
    sent = select(OutboundRow.state).where(OutboundRow.id == ClockRow.mail_id).scalar_subquery()
    query = select(ClockRow).where(col(ClockRow.wake_at) <= moment, sent == Progress.DONE)
    return session.exec(query.order_by(col(ClockRow.wake_at), col(ClockRow.id)).limit(1)).first()


def next_undelivered(session: Session) -> ClockRow | None:
    """A clock whose mail was refused or has bounced."""
    failed = select(OutboundRow.id).where(OutboundRow.state == Progress.FAILED)
    live = col(ClockRow.stage) != ClockStage.STOPPED
    return session.exec(
        select(ClockRow).where(col(ClockRow.mail_id).in_(failed), live).limit(1)
    ).first()
