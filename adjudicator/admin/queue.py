"""The operator's view of the two queues: what became of each mail, and a second try."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import String, cast, func
from sqlmodel import Session, col, select

from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games
from adjudicator.judge.inbox.identify import identify
from adjudicator.judge.reading import lines
from adjudicator.mail.keys import without_keys
from adjudicator.mail.parse.bounces import read_bounce
from adjudicator.mail.parse.incoming import read_mail
from adjudicator.mail.parse.limits import Unreadable
from adjudicator.notices import Letter
from adjudicator.outbox.writer import Writer
from adjudicator.store import mails
from adjudicator.store.tables import InboundRow, OutboundRow, Progress, Verdict

MailRow = InboundRow | OutboundRow
FORGOTTEN = "The text of that mail has been dropped, under keep_mail_days or caps.megabytes."


class ListedMail(NamedTuple):
    id: str
    direction: str
    at: str
    address: str | None
    subject: str
    state: str
    outcome: str


def entry(session: Session, writer: Writer, row: MailRow) -> ListedMail:
    subject = without_keys(row.subject or _unwritten_subject(session, writer, row))
    if isinstance(row, OutboundRow):
        at = (row.sent_at or row.queued_at).isoformat()
        state = Progress.FAILED if row.state == Progress.UNWRITTEN else row.state
        return ListedMail(f"o{row.id}", "out", at, row.recipient, subject, state, _fate(row))
    outcome = row.outcome or "waiting to be judged"
    if row.state == Progress.FAILED:
        outcome = f"set aside: {outcome.strip().splitlines()[-1]}"
    at = row.received_at.isoformat()
    return ListedMail(str(row.id), "in", at, row.sender, subject, row.state, outcome)


def _unwritten_subject(session: Session, writer: Writer, row: MailRow) -> str:
    if not (isinstance(row, OutboundRow) and row.letter):
        return ""
    try:
        return writer.subject(session, Letter.from_json(row.letter))
    except Exception:  # it may be the very fault that the operator is looking for
        return ""


def _fate(row: OutboundRow) -> str:
    if row.state == Progress.UNWRITTEN:
        return f"failed: it could not be written: {str(row.error).strip().splitlines()[-1]}"
    if row.state == Progress.WAITING:
        return f"deferred: {row.error}" if row.error else "waiting to be sent"
    if row.state == Progress.FAILED:
        return f"failed: {row.error}"
    return "sent" if row.sent_at else "merged into a later mail"


def latest(session: Session, writer: Writer, count: int, address: str | None) -> list[ListedMail]:
    """Return the last `count` mails each way, and all that are stuck, oldest first."""
    found = (entry(session, writer, row) for row in mails.latest(session, count, address))
    return sorted(found, key=lambda one: (one.at, one.direction, int(one.id.lstrip("o"))))


def find(session: Session, name: str) -> MailRow:
    row: MailRow | None = None
    if found := re.fullmatch(r"(o?)([0-9]{1,9})", name.strip().lower()):
        number = int(found[2])
        row = session.get(OutboundRow, number) if found[1] else session.get(InboundRow, number)
    if row is None:
        raise Refusal(f"There is no mail {name!r}. 'adjudicator mail list' shows the ids.")
    return row


def details(session: Session, row: MailRow, line: Callable[[MailRow], str]) -> dict[str, list[str]]:
    """Return lines under titles. The text of our own mails is left out, since it shows a hand."""
    if isinstance(row, OutboundRow):
        cause = session.get(InboundRow, row.inbound_id) if row.inbound_id else None
        tries = f"{row.attempts}" + (f"; next at {row.retry_at}" if row.retry_at else "")
        return {
            "In answer to": [line(cause)] if cause else [],
            "Failed attempts": [tries] if row.attempts else [],
            "Error": str(row.error).splitlines() if row.state == Progress.UNWRITTEN else [],
        }
    return {
        "What the sender typed": _typed(session, row),
        "Answer": [line(answer) for answer in mails.answers(session, row.id)],
        "Error": (row.outcome or "").splitlines() if row.state == Progress.FAILED else [],
    }


def _typed(session: Session, row: InboundRow) -> list[str]:
    if not row.raw:
        return [FORGOTTEN]
    try:
        mail = read_mail(row.raw)
        if not mail.sender or (mail.robot and read_bounce(mail)):
            return []
        typed = mail.typed(identify(session, mail).quoted, lines.syntax([*all_games().values()]))
    except Unreadable as why:
        return [f"(not read) {why}"]
    except Exception:  # the very fault that set it aside
        return ["(not read)"]
    return [without_keys(line[:200]) for line in "\n".join(typed).split("\n") if line][:100]


def content(session: Session, writer: Writer, row: MailRow, now: datetime) -> bytes:
    """Return the mail itself. One of ours that waits is written as it would be sent now."""
    if isinstance(row, OutboundRow) and row.letter and not row.raw:
        try:
            return writer.write(session, mails.Queued.of(row), now).raw
        except Exception as error:
            raise Refusal(f"Mail o{row.id} cannot be written: {error}") from None
    if not row.raw:
        raise Refusal(FORGOTTEN)
    return row.raw


def retry(row: MailRow, force: bool) -> None:
    """Queue a mail again if it has had no effect, so that nothing ever happens twice."""
    if not (row.raw or (isinstance(row, OutboundRow) and row.letter)):
        raise Refusal(FORGOTTEN)
    if isinstance(row, OutboundRow):
        if row.state == Progress.DONE:
            raise Refusal(
                f"Mail o{row.id} has been {_fate(row)}. The master's 'resend' writes anew."
            )
        row.attempts, row.retry_at, row.sent_at, row.error = 0, None, None, None
        row.unconfirmed = None
    else:
        if row.state == Progress.DONE and row.verdict not in (Verdict.IGNORED, Verdict.ROBOT):
            raise Refusal(
                f"Mail {row.id} has been judged ({row.outcome}), and is never judged twice."
            )
        if row.verdict == Verdict.ROBOT and not force:
            raise Refusal(
                f"Mail {row.id} was taken for a robot's ({row.outcome}), and would be again. If a "
                f"person wrote it, add --force; 'adjudicator mail show {row.id}' has its lines."
            )
        row.fingerprint, row.outcome, row.verdict = None, None, Verdict.FORCED if force else None
    row.state = Progress.WAITING


def drop(row: MailRow) -> None:
    """Give up on a mail that is stuck. `retry` can still bring it back."""
    if isinstance(row, OutboundRow) and row.state in (Progress.WAITING, Progress.UNWRITTEN):
        row.state, row.error = Progress.FAILED, "the operator gave up on it"
    elif isinstance(row, InboundRow) and row.state == Progress.FAILED:
        row.state, row.verdict = Progress.DONE, Verdict.IGNORED
        row.outcome = "ignored: the operator gave up on it"
    else:
        name = f"o{row.id}" if isinstance(row, OutboundRow) else str(row.id)
        raise Refusal(f"Mail {name} is neither set aside nor waiting to be sent.")


class Unread(NamedTuple):
    """A line that was not understood, how often it came, and the `latest` mail that had it."""

    line: str
    times: int
    latest: int


def unread(session: Session) -> list[Unread]:
    """Count the lines that were not read, whatever their case, spaces and closing sign."""
    has_some = func.length(cast(InboundRow.unread, String)) > len("[]")
    query = select(InboundRow.id, InboundRow.unread).where(has_some).order_by(col(InboundRow.id))
    found: dict[str, Unread] = {}
    for mail_id, typed in session.exec(query):
        for line in typed:
            key = " ".join(line.casefold().split()).rstrip(".!")
            found[key] = Unread(line, 1 + (found[key].times if key in found else 0), mail_id)
    return sorted(found.values(), key=lambda one: (-one.times, -one.latest))
