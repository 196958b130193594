"""What has happened in the last 24 hours, for the caps and the sending budget."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy.orm import aliased
from sqlmodel import Session, col, func, or_, select

from adjudicator.store.posts import LIST
from adjudicator.store.tables import (
    GameRow,
    Kind,
    OutboundRow,
    PendingRow,
    PostRow,
    Progress,
    SeatRow,
    Stage,
)

DAY = timedelta(hours=24)


def _count(session: Session, table: Any, *conditions: Any) -> int:
    return session.exec(select(func.count()).select_from(table).where(*conditions)).one()


def is_seated(session: Session, address: str) -> bool:
    """Return whether the address has a seat in any game, past or present."""
    return _count(session, SeatRow, SeatRow.address == address) > 0


def was_invited(session: Session, address: str) -> bool:
    asked = col(PendingRow.asked_by).is_not(None)
    return _count(session, PendingRow, PendingRow.address == address, asked) > 0


def answers_to(session: Session, address: str, now: datetime) -> Sequence[tuple[Any, Any]]:
    """Return the kind and gist of each answer to the address in the last day, newest first."""
    query = select(OutboundRow.kind, OutboundRow.gist).where(
        OutboundRow.recipient == address,
        OutboundRow.queued_at > now - DAY,
        col(OutboundRow.kind).in_((Kind.PROVED, Kind.CLAIMED, Kind.CLAIMED_ORDER)),
    )
    return session.exec(query.order_by(col(OutboundRow.id).desc()).limit(500)).all()


def open_claims(session: Session, now: datetime) -> int:
    """Count the day's answers to mail without proof, at addresses that have given none since."""
    later = aliased(OutboundRow)
    proof = select(later.id).where(
        later.recipient == OutboundRow.recipient,
        later.id > OutboundRow.id,
        later.kind == Kind.PROVED,
    )
    recent = OutboundRow.queued_at > now - DAY
    return _count(session, OutboundRow, OutboundRow.kind == Kind.CLAIMED, recent, ~proof.exists())


def notices(session: Session, now: datetime) -> set[str | None]:
    """Return what the masters have been told of lately, or will be once mail can leave."""
    recent = or_(OutboundRow.queued_at > now - DAY, OutboundRow.state == Progress.WAITING)
    return set(
        session.exec(select(OutboundRow.gist).where(OutboundRow.kind == Kind.NOTICE, recent))
    )


def open_invitations(session: Session, now: datetime) -> Sequence[tuple[str | None, str, bool]]:
    """Return who has invited whom in the last day, and whether the guest has ever had a seat."""
    is_seated = select(SeatRow.id).where(SeatRow.address == PendingRow.address).exists()
    query = select(PendingRow.asked_by, PendingRow.address, is_seated)
    asked, is_open = col(PendingRow.asked_by).is_not(None), col(PendingRow.answered).is_(False)
    return session.exec(query.where(asked, is_open, PendingRow.created_at > now - DAY)).all()


def lonely_tables(session: Session, now: datetime) -> Sequence[str | None]:
    """Return the creator of each new table that was opened by mail and has no second person."""
    people = select(func.count()).where(
        SeatRow.game_id == GameRow.id, col(SeatRow.address).is_not(None)
    )
    by_mail = or_(col(GameRow.creator).is_not(None), col(GameRow.stage) == Stage.ABANDONED)
    recent, is_lonely = GameRow.created_at > now - DAY, people.scalar_subquery() < 2
    return session.exec(select(GameRow.creator).where(by_mail, recent, is_lonely)).all()


def sent(session: Session, now: datetime) -> int:
    """Count the mails of the last day, with the posts to the list, which use the same account."""
    posts = _count(session, PostRow, col(PostRow.sent_at) > now - DAY, PostRow.channel == LIST)
    return _count(session, OutboundRow, col(OutboundRow.sent_at) > now - DAY) + posts


def unsent(session: Session) -> int:
    return _count(session, OutboundRow, OutboundRow.state == Progress.WAITING)
