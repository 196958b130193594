"""How the judge is doing, and forgetting old mail."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, delete, func, select, update

from adjudicator.store import mails
from adjudicator.store.tables import (
    CursorRow,
    EntryRow,
    GameRow,
    InboundRow,
    Json,
    OutboundRow,
    Progress,
    Stage,
    Verdict,
)

FETCHING, READING, SENDING = "fetching", "reading", "sending"
OAUTH = "oauth:"  # begins the name of a stored refresh token

_HEARTBEAT = "last poll"
_ARCHIVE, _CLUB, _RESTORE = "archive", "club changes", "restore"


@dataclass(frozen=True)
class Queue:
    waiting: int
    oldest: datetime | None
    failed: int
    unwritten: int


@dataclass(frozen=True)
class Outage:
    since: datetime
    cause: str


def note_poll(session: Session, moment: datetime) -> None:
    mails.move_cursor(session, _HEARTBEAT, {"at": moment.isoformat()})


def last_poll(session: Session) -> datetime | None:
    noted = mails.cursor(session, _HEARTBEAT)
    return datetime.fromisoformat(noted["at"]) if noted else None


def note_archive(session: Session, trouble: str) -> None:
    mails.move_cursor(session, _ARCHIVE, {"trouble": trouble})


def archive_trouble(session: Session) -> str:
    """Return why the worker's last update of the archive failed, if it did."""
    return str((mails.cursor(session, _ARCHIVE) or {}).get("trouble", ""))


def note_outage(session: Session, job: str, since: datetime | None, cause: str = "") -> None:
    """Note why one of the worker's jobs fails. With no `since`, it works again."""
    noted = {"since": since.isoformat(), "cause": cause} if since else {}
    mails.move_cursor(session, f"outage of {job}", noted)


def outage(session: Session, job: str) -> Outage | None:
    noted = mails.cursor(session, f"outage of {job}")
    return Outage(datetime.fromisoformat(noted["since"]), noted["cause"]) if noted else None


def ignored_in_a_row(session: Session, since: datetime) -> Sequence[str | None]:
    """Return the senders of the mails since the last answer that seemed to be from no person."""
    answered = select(InboundRow.id).where(InboundRow.verdict == Verdict.ANSWERED)
    last = session.exec(answered.order_by(col(InboundRow.id).desc()).limit(1)).first() or 0
    from_nobody = (col(InboundRow.verdict) == Verdict.IGNORED) & col(InboundRow.sender).is_(None)
    query = select(InboundRow.sender).where(
        col(InboundRow.id) > last, InboundRow.received_at > since
    )
    return session.exec(query.where((col(InboundRow.verdict) == Verdict.ROBOT) | from_nobody)).all()


def activity(session: Session) -> list[object]:
    """Return a cheap mark that changes whenever a game moves or a mail is queued."""
    latest = (session.exec(select(func.max(table.id))).one() for table in (EntryRow, OutboundRow))
    return [*latest, club_mark(session)]


def note_club_change(session: Session) -> None:
    """Call this when names, results or leagues have changed, so that the archive follows."""
    mails.move_cursor(session, _CLUB, {"mark": secrets.token_hex(8)})


def club_mark(session: Session) -> str:
    """Return a word that is new after each such change."""
    return str((mails.cursor(session, _CLUB) or {}).get("mark", ""))


def note_restore(session: Session) -> None:
    mails.move_cursor(session, _RESTORE, {"mark": secrets.token_hex(8)})


def restore_mark(session: Session) -> str:
    """Return a word that is new after each restore of a backup."""
    return str((mails.cursor(session, _RESTORE) or {}).get("mark", ""))


def refresh_tokens(session: Session) -> dict[str, Json]:
    query = select(CursorRow.name, CursorRow.cursor).where(col(CursorRow.name).startswith(OAUTH))
    return {name: dict(token) for name, token in session.exec(query)}


def queue(session: Session, table: type[InboundRow] | type[OutboundRow]) -> Queue:
    def count(state: Progress) -> int:
        return session.exec(select(func.count()).where(col(table.state) == state)).one()

    since = InboundRow.received_at if table is InboundRow else OutboundRow.queued_at
    first = select(since).where(col(table.state) == Progress.WAITING).order_by(col(table.id))
    oldest = session.exec(first.limit(1)).first()
    return Queue(count(Progress.WAITING), oldest, count(Progress.FAILED), count(Progress.UNWRITTEN))


def is_deferred_since(session: Session, moment: datetime) -> bool:
    """Return whether the server has put off a mail that was queued before then."""
    waiting = select(OutboundRow.id).where(OutboundRow.state == Progress.WAITING)
    query = waiting.where(OutboundRow.attempts > 0, OutboundRow.queued_at < moment)
    return session.exec(query.limit(1)).first() is not None


def forget_mail(session: Session, before: datetime) -> None:
    """Drop the text of mail that is done with. Its row stays, so repeats and keys are still known.

    Our mails of a game that is not over are kept: replies quote them, and `history` sends them.
    """
    session.exec(
        update(InboundRow)
        .where(col(InboundRow.state) == Progress.DONE, col(InboundRow.received_at) < before)
        .where(func.length(InboundRow.raw) > 0)
        .values(raw=b"", unread=[], stranger_bytes=None)
    )
    live = select(GameRow.id).where(col(GameRow.stage).in_((Stage.FORMING, Stage.RUNNING)))
    session.exec(
        update(OutboundRow)
        .where(col(OutboundRow.state) == Progress.DONE, col(OutboundRow.queued_at) < before)
        .where((func.length(OutboundRow.raw) > 0) | col(OutboundRow.letter).is_not(None))
        .where(func.coalesce(OutboundRow.game_id, 0).not_in(live))
        .values(raw=b"", letter=None)
    )


def cap_strangers(session: Session, latest: InboundRow, most: int) -> None:
    """Past `most` bytes, drop the oldest tenth of the mail that came without its sender's key.

    Of a mail that was answered the row stays, so that the answer can still be traced.
    """
    size = col(InboundRow.stranger_bytes)
    total = session.exec(select(func.sum(size)).where(size > 0)).one() or 0
    if total <= most:
        return
    counted = (size > 0, col(InboundRow.state) == Progress.DONE)
    last = 0
    for mail_id, its_size in sorted(session.exec(select(InboundRow.id, size).where(*counted))):
        last, total = mail_id, total - (its_size or 0)
        if total <= most * 9 // 10:
            break
    old = (*counted, col(InboundRow.id) <= last)
    answer = select(OutboundRow.id).where(OutboundRow.inbound_id == InboundRow.id)
    unanswered = (col(InboundRow.verdict) != Verdict.ANSWERED, ~answer.exists())
    for change in (
        delete(InboundRow).where(*old, *unanswered, col(InboundRow.id) < latest.id),
        update(InboundRow).where(*old).values(raw=b"", unread=[], stranger_bytes=None),
    ):
        session.connection().execute(change)
