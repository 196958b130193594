"""What is amiss with a judge. `adjudicator health` lists it, and the masters hear what lasts."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlmodel import Session

from adjudicator.engine.words import counted
from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.service import Judge
from adjudicator.mail.parse.robots import is_mail_system
from adjudicator.mail.transport.base import TransportError
from adjudicator.outbox.sender import in_a_line
from adjudicator.store import counts, upkeep
from adjudicator.store.tables import InboundRow, OutboundRow

LONGEST_UNJUDGED = timedelta(minutes=10)
LONGEST_UNSENT = timedelta(hours=6)  # greylisting and sending budgets hold mail for a while
LONGEST_OUTAGE = timedelta(minutes=15)  # before the masters hear of it
MOST_IGNORED, IGNORED_WITHIN = 5, timedelta(days=7)

_OUTAGES = {
    upkeep.FETCHING: ("the mailbox cannot be read", "No deadline passes until it can."),
    upkeep.READING: (
        "mail lies unread in the mailbox",
        "No deadline passes until it has been read, or taken out of the mailbox.",
    ),
    upkeep.SENDING: (
        "mail cannot leave",
        "It waits, and no deadline runs on a prompt that has not gone out. 'adjudicator mail list "
        "--failed' shows whose it is, and 'adjudicator mail drop' gives one up.",
    ),
}


class Problem(NamedTuple):
    """If it has a `sequel`, which says what follows from it, it is time to tell the masters."""

    topic: str
    text: str
    sequel: str = ""


def problems(session: Session, now: datetime) -> Iterator[Problem]:
    for job, (what, sequel) in _OUTAGES.items():
        if outage := upkeep.outage(session, job):
            is_lasting = now - outage.since >= LONGEST_OUTAGE
            yield Problem(job, f"{what} ({outage.cause})", sequel if is_lasting else "")
    senders = upkeep.ignored_in_a_row(session, now - IGNORED_WITHIN)
    if (ignored := sum(not is_mail_system(one or "") for one in senders)) >= MOST_IGNORED:
        yield Problem(
            "ignored in a row",
            f"{ignored} mails in a row were ignored as automatic (see 'mail list'; any mail that "
            "gets an answer clears this)",
            "If people wrote them, something on their way marks them so. 'mail retry ID --force' "
            "lets one through.",
        )
    inbound, outbound = (upkeep.queue(session, one) for one in (InboundRow, OutboundRow))
    if now - (inbound.oldest or now) > LONGEST_UNJUDGED:
        yield Problem("unjudged", "mail is waiting to be judged")
    if now - (outbound.oldest or now) > LONGEST_UNSENT:
        is_refused = upkeep.is_deferred_since(session, now - LONGEST_UNSENT)
        sequel = _OUTAGES[upkeep.SENDING][1] if is_refused else ""
        yield Problem(upkeep.SENDING, "mail is waiting to be sent (see 'mail list')", sequel)
    if inbound.failed:
        yield Problem("set aside", f"{counted(inbound.failed, 'mail')} set aside (see 'mail list')")
    if outbound.unwritten:
        yield Problem("unwritten", "mail cannot be written (see 'mail list')")
    if archive := upkeep.archive_trouble(session):
        yield Problem("archive", f"the archive is not up to date ({archive})")


def note_outcome(judge: Judge, job: str, error: TransportError | None) -> None:
    """Keep whether one of the worker's jobs fails, and since when."""
    cause = in_a_line(error).rstrip(".") if error else ""
    with judge.database.reading() as session:
        known = upkeep.outage(session, job)
    if cause != (known.cause if known else ""):
        with judge.database.transaction() as session:
            since = known.since if known else judge.clock()
            upkeep.note_outage(session, job, since if error else None, cause)


def tell_masters(judge: Judge) -> None:
    """Tell the masters of each lasting problem once a day, or as soon as mail can leave again."""
    with judge.database.reading() as session:
        lasting = [one for one in problems(session, judge.clock()) if one.sequel]
        told = counts.notices(session, judge.clock()) if lasting else set()
    for topic, text, sequel in lasting:
        if topic not in told:
            ending = "At the judge's console, 'adjudicator health' tells whether that is still so."
            judge.report(Trouble(topic, f"The judge needs a hand: {text}. {sequel} {ending}"))
