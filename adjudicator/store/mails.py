"""Queries about the two queues of mail."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam, case, insert, update
from sqlalchemy import select as select_columns
from sqlalchemy.orm import aliased, defer
from sqlmodel import Session, and_, col, func, or_, select

from adjudicator.store.database import add_row
from adjudicator.store.tables import (
    CursorRow,
    InboundRow,
    Json,
    Kind,
    OutboundRow,
    PendingRow,
    Progress,
    SeatRow,
    Verdict,
)


class Queued(NamedTuple):
    """What sending needs of an `OutboundRow`."""

    id: int
    recipient: str
    subject: str
    raw: bytes
    letter: Json | None
    inbound_id: int | None
    game_id: int | None
    seat_id: int | None
    deadline: str | None
    attempts: int
    key: str
    kind: str | None
    explains: tuple[str, ...] = ()
    """The rules that it is the first to explain, once it is written."""

    @classmethod
    def of(cls, row: OutboundRow) -> "Queued":
        return cls(*(getattr(row, name) for name in _STORED))


_STORED = Queued._fields[:-1]
_MAILBOX = col(CursorRow.name) == bindparam("mailbox")
_CURSOR = select(CursorRow.cursor).where(_MAILBOX)
_MOVE_CURSOR = update(CursorRow).where(_MAILBOX)
_JUDGED = select(InboundRow.id).where(InboundRow.fingerprint == bindparam("fingerprint")).limit(1)
_HAS_KEY = col(OutboundRow.key).in_(bindparam("keys"))
_IS_ONE_GAME = func.count(func.coalesce(OutboundRow.game_id, 0).distinct()) == 1
_GAME_OF_KEYS = select(case((_IS_ONE_GAME, func.min(OutboundRow.game_id)))).where(_HAS_KEY)
_ARRIVE = insert(InboundRow).values(game_id=_GAME_OF_KEYS.scalar_subquery())
_QUEUE = insert(OutboundRow)
_WITH_KEYS = select(OutboundRow).where(_HAS_KEY)
_WAITING = select_columns(*(getattr(OutboundRow, name) for name in _STORED)).where(
    col(OutboundRow.state) == Progress.WAITING
)
_SLOW = aliased(OutboundRow)
# A slow mail holds up only the later ones to the same reader about the same table.
_BEHIND_SLOW = select(_SLOW.id).where(
    _SLOW.state == Progress.WAITING,
    _SLOW.id <= OutboundRow.id,
    col(_SLOW.is_slow),
    _SLOW.recipient == OutboundRow.recipient,
    col(_SLOW.game_id).is_not_distinct_from(OutboundRow.game_id),
)
_NEXT_SLOW = _WAITING.where(col(OutboundRow.is_slow)).order_by(col(OutboundRow.id)).limit(1)
_NEXT = (
    _WAITING.where(~_BEHIND_SLOW.exists())
    .where(or_(col(OutboundRow.retry_at).is_(None), col(OutboundRow.retry_at) <= bindparam("now")))
    .where(col(OutboundRow.id).not_in(bindparam("taken")))
    .where(col(OutboundRow.recipient).not_in(bindparam("blocked")))
    .order_by(col(OutboundRow.id))
    .limit(bindparam("most"))
)
_FAR_BACK = (
    select(OutboundRow.id)
    .where(OutboundRow.state == Progress.WAITING, OutboundRow.id > bindparam("after"))
    .where(OutboundRow.subject == "", ~col(OutboundRow.is_slow))
    .order_by(col(OutboundRow.id))
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)
_STILL_WAITING = select(OutboundRow.id).where(
    col(OutboundRow.id).in_(bindparam("mails")), OutboundRow.state == Progress.WAITING
)
_NEXT_BUT_REPORTS = _NEXT.where(col(OutboundRow.kind).is_distinct_from(Kind.REPORT))
_BOUNCED = col(OutboundRow.state) == Progress.FAILED
_CHANGE = update(OutboundRow).where(col(OutboundRow.id) == bindparam("mail"))
_WRITTEN = _CHANGE.values(is_slow=False)
_SENT = _CHANGE.values(
    state=case((_BOUNCED, Progress.FAILED), else_=Progress.DONE),
    error=case((_BOUNCED, col(OutboundRow.error))),
    raw=case((col(OutboundRow.has_export), b""), else_=col(OutboundRow.raw)),
)


def cursor(session: Session, mailbox: str) -> Json | None:
    found: Json | None = session.connection().scalar(_CURSOR, {"mailbox": mailbox})
    return found


def move_cursor(session: Session, mailbox: str, to: Json) -> None:
    execute = session.connection().execute
    if not execute(_MOVE_CURSOR, {"mailbox": mailbox, "cursor": to}).rowcount:
        execute(insert(CursorRow), {"name": mailbox, "cursor": to})


def arrive(session: Session, raw: bytes, received: datetime, keys: Sequence[str]) -> int:
    """Queue a mail to be judged, and return its id. It is filed under a game if all keys agree."""
    return add_row(session, _ARRIVE, {"raw": raw, "received_at": received, "keys": keys})


def newest_arrivals(session: Session, count: int) -> Sequence[bytes]:
    return session.exec(
        select(InboundRow.raw).order_by(col(InboundRow.id).desc()).limit(count)
    ).all()


def judged_before(session: Session, fingerprint: str) -> int | None:
    """Return the id of a mail with that fingerprint, if one has been judged."""
    return session.connection().scalar(_JUDGED, {"fingerprint": fingerprint})


def queue(session: Session, rows: Sequence[Json]) -> None:
    """Queue mails to be sent, each given as the fields of its `OutboundRow`."""
    if rows:
        session.connection().execute(_QUEUE, rows)


def id_of(key: str) -> Any:
    """Return the id of the mail with that key, as a value for the database to fill in."""
    return select(OutboundRow.id).where(OutboundRow.key == key).scalar_subquery()


def next_outbound(
    session: Session,
    now: datetime,
    most: int = 1,
    reports: bool = True,
    taken: Sequence[int] = (),
    blocked: Sequence[str] = (),
) -> list[Queued]:
    """Return the mails that are next to be sent, but for those `taken` and those to `blocked`."""
    query = _NEXT if reports else _NEXT_BUT_REPORTS
    values = {"now": now, "most": most, "taken": taken, "blocked": blocked}
    return [Queued(*row) for row in session.connection().execute(query, values)]


def far_back(session: Session, after: int, skip: int, most: int) -> Sequence[int]:
    """Return the ids of unwritten mails that wait behind mail `after`, and `skip` more."""
    values = {"after": after, "skip": skip, "most": most}
    return session.connection().scalars(_FAR_BACK, values).all()


def waiting(session: Session, mail_ids: Sequence[int]) -> list[Queued]:
    query = _WAITING.where(col(OutboundRow.id).in_(mail_ids)).order_by(col(OutboundRow.id))
    return [Queued(*row) for row in session.connection().execute(query)]


def still_waiting(session: Session, mail_ids: Sequence[int]) -> set[int]:
    return set(session.connection().scalars(_STILL_WAITING, {"mails": mail_ids}))


def recipients_waiting(session: Session) -> set[str]:
    query = select(OutboundRow.recipient).where(OutboundRow.state == Progress.WAITING)
    return set(session.exec(query.distinct()))


def next_slow(session: Session) -> Queued | None:
    row = session.connection().execute(_NEXT_SLOW).first()
    return Queued(*row) if row else None


def note_written(session: Session, written: Sequence[Queued]) -> None:
    values = [
        {"mail": one.id, "subject": one.subject, "raw": one.raw, "deadline": one.deadline}
        for one in written
    ]
    if values:
        session.connection().execute(_WRITTEN, values)


def note_sent(session: Session, sent: Mapping[int, datetime]) -> None:
    """Mark the mails as sent. One whose bounce has come already stays failed."""
    if values := [{"mail": mail_id, "sent_at": at} for mail_id, at in sent.items()]:
        session.connection().execute(_SENT, values)


def unsent_reports(session: Session, game_id: int, address: str) -> Sequence[OutboundRow]:
    query = select(OutboundRow).where(
        OutboundRow.state == Progress.WAITING,
        OutboundRow.kind == Kind.REPORT,
        OutboundRow.recipient == address,
        OutboundRow.game_id == game_id,
    )
    return session.exec(query).all()


def put_off(session: Session, game_id: int, now: datetime) -> Sequence[OutboundRow]:
    """Return a game's mails that were queued for a later time, which has not come."""
    query = select(OutboundRow).where(
        OutboundRow.state == Progress.WAITING,
        OutboundRow.game_id == game_id,
        OutboundRow.attempts == 0,
        col(OutboundRow.retry_at) > now,
    )
    return session.exec(query).all()


def with_keys(session: Session, keys: Sequence[str]) -> list[OutboundRow]:
    """Return our mails that have these keys, in the order of the keys."""
    rows = session.exec(_WITH_KEYS, params={"keys": keys})
    return sorted(rows, key=lambda row: keys.index(row.key))


def latest_to(session: Session, address: str, count: int) -> Sequence[OutboundRow]:
    """Return the last mails to that address that have been written, newest first."""
    query = select(OutboundRow).where(OutboundRow.recipient == address, OutboundRow.subject != "")
    return session.exec(query.order_by(col(OutboundRow.id).desc()).limit(count)).all()


def answers(session: Session, inbound_id: int) -> Sequence[OutboundRow]:
    return session.exec(select(OutboundRow).where(OutboundRow.inbound_id == inbound_id)).all()


def latest(session: Session, count: int, address: str | None) -> list[InboundRow | OutboundRow]:
    """Return the last `count` mails of each queue and all that are stuck, without their content."""
    found: list[InboundRow | OutboundRow] = []
    queues: list[tuple[Any, Any]] = [
        (InboundRow, InboundRow.sender),
        (OutboundRow, OutboundRow.recipient),
    ]
    for queue, party in queues:
        query = select(queue).options(defer(queue.raw)).order_by(queue.id.desc())
        query = query.where(party == address) if address else query
        stuck = queue.state.in_((Progress.FAILED, Progress.UNWRITTEN))
        if queue is OutboundRow:
            stuck |= (queue.state == Progress.WAITING) & (queue.attempts > 0)
        found += session.exec(query.where(stuck))
        found += session.exec(query.where(~stuck).limit(count))
    return found


def report_of_turn(session: Session, game_id: int, address: str, turn: int) -> OutboundRow | None:
    """Return the first report sent to an address in a turn, as that turn was last played."""
    query = select(OutboundRow).where(
        OutboundRow.game_id == game_id, OutboundRow.recipient == address, OutboundRow.turn == turn
    )
    query = query.where(col(OutboundRow.sent_at).is_not(None))
    query = query.order_by(col(OutboundRow.era).desc(), col(OutboundRow.id))
    return session.exec(query.limit(1)).first()


def first_to_ask(session: Session, pending: PendingRow) -> OutboundRow:
    query = select(OutboundRow).where(OutboundRow.pending_id == pending.id)
    return session.exec(query.order_by(col(OutboundRow.id)).limit(1)).one()


def of_seat(
    session: Session, seat: SeatRow, most: int
) -> tuple[Sequence[InboundRow], Sequence[OutboundRow]]:
    """Return the latest mails from a seat's player about its game, and the latest to them."""
    to_them = (OutboundRow.game_id == seat.game_id, OutboundRow.recipient == seat.address)
    answered = select(OutboundRow.inbound_id).where(*to_them)
    is_unanswered = or_(
        col(InboundRow.verdict).is_(None), col(InboundRow.verdict) != Verdict.ANSWERED
    )
    is_about_it = func.coalesce(InboundRow.game_id, seat.game_id) == seat.game_id
    unanswered = and_(is_unanswered, is_about_it, InboundRow.sender == seat.address)
    theirs = select(InboundRow).where(or_(col(InboundRow.id).in_(answered), unanswered))
    ours = select(OutboundRow).where(*to_them).order_by(col(OutboundRow.id).desc())
    theirs = theirs.order_by(col(InboundRow.id).desc())
    return session.exec(theirs.limit(most)).all(), session.exec(ours.limit(most)).all()
