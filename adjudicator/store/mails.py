"""Queries about the two queues of mail."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy.orm import defer
from sqlmodel import Session, col, or_, select

from adjudicator.store.tables import (
    CursorRow,
    GameRow,
    InboundRow,
    Json,
    Kind,
    OutboundRow,
    Progress,
)


def cursor(session: Session, mailbox: str) -> Json | None:
    row = session.exec(select(CursorRow).where(CursorRow.name == mailbox)).first()
    return row.cursor if row else None


def move_cursor(session: Session, mailbox: str, to: Json) -> None:
    row = session.exec(select(CursorRow).where(CursorRow.name == mailbox)).first()
    row = row or CursorRow(name=mailbox)
    row.cursor = to
    session.add(row)


def judged_before(session: Session, fingerprint: str) -> int | None:
    """The id of a mail with that fingerprint, if one has been judged."""
    query = select(InboundRow.id).where(InboundRow.fingerprint == fingerprint).limit(1)
    return session.exec(query).first()


def next_outbound(session: Session, now: datetime, reports: bool = True) -> OutboundRow | None:
    due = or_(col(OutboundRow.retry_at).is_(None), col(OutboundRow.retry_at) <= now)
    query = select(OutboundRow).where(OutboundRow.state == Progress.WAITING, due)
    if not reports:
        query = query.where(col(OutboundRow.kind).is_distinct_from(Kind.REPORT))
    return session.exec(query.order_by(col(OutboundRow.id)).limit(1)).first()


def unsent_reports(session: Session, game: GameRow, address: str) -> Sequence[OutboundRow]:
    query = select(OutboundRow).where(
        OutboundRow.state == Progress.WAITING,
        OutboundRow.kind == Kind.REPORT,
        OutboundRow.recipient == address,
        OutboundRow.game_id == game.id,
        OutboundRow.era == game.era,
    )
    return session.exec(query).all()


def last_sent(session: Session, seat_id: int, address: str, by: datetime) -> OutboundRow | None:
    """The newest mail to a seat that had gone out by then."""
    query = select(OutboundRow).where(
        OutboundRow.recipient == address,
        OutboundRow.seat_id == seat_id,
        col(OutboundRow.sent_at) <= by,
    )
    return session.exec(query.order_by(col(OutboundRow.id).desc()).limit(1)).first()


def with_keys(session: Session, keys: Sequence[str]) -> list[OutboundRow]:
    """Our mails that have these keys, in the order of the keys."""
    rows = session.exec(select(OutboundRow).where(col(OutboundRow.key).in_(keys)))
    return sorted(rows, key=lambda row: keys.index(row.key))


def latest_to(session: Session, address: str, count: int) -> Sequence[OutboundRow]:
    query = select(OutboundRow).where(OutboundRow.recipient == address)
    return session.exec(query.order_by(col(OutboundRow.id).desc()).limit(count)).all()


def answers(session: Session, inbound_id: int) -> Sequence[OutboundRow]:
    return session.exec(select(OutboundRow).where(OutboundRow.inbound_id == inbound_id)).all()


def latest(session: Session, count: int, address: str | None) -> list[InboundRow | OutboundRow]:
    """Of each queue, the last `count` mails and all that failed, without their content."""
    found: list[InboundRow | OutboundRow] = []
    queues: list[tuple[Any, Any]] = [
        (InboundRow, InboundRow.sender),
        (OutboundRow, OutboundRow.recipient),
    ]
    for queue, party in queues:
        query = select(queue).options(defer(queue.raw)).order_by(queue.id.desc())
        query = query.where(party == address) if address else query
        found += session.exec(query.where(queue.state == Progress.FAILED))
        found += session.exec(query.where(queue.state != Progress.FAILED).limit(count))
    return found


def report_of_turn(session: Session, game_id: int, address: str, turn: int) -> OutboundRow | None:
    """The first report sent to an address in a turn; if that was played twice, in the later one."""
    query = select(OutboundRow).where(
        OutboundRow.game_id == game_id, OutboundRow.recipient == address, OutboundRow.turn == turn
    )
    query = query.where(col(OutboundRow.sent_at).is_not(None))
    query = query.order_by(col(OutboundRow.era).desc(), col(OutboundRow.id))
    return session.exec(query.limit(1)).first()
