"""The one door into the judge, for a mail and for a shell command alike."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from jinja2 import TemplateError
from sqlalchemy.exc import OperationalError

from adjudicator.judge import sweep
from adjudicator.judge.conversation import Conversation
from adjudicator.judge.desk import Desk, House
from adjudicator.judge.post import post
from adjudicator.mail.addresses import without_tag
from adjudicator.mail.incoming import read_mail
from adjudicator.mail.keys import without_keys
from adjudicator.store import clocks, mails
from adjudicator.store.database import Database
from adjudicator.store.tables import ClockStage, InboundRow, Progress

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Judge:
    database: Database
    house: House
    clock: Clock = wall_clock

    @contextmanager
    def desk(self) -> Iterator[Desk]:
        """One transaction. Whatever mail the work at the desk calls for is queued with it."""
        with self.database.transaction() as session:
            yield (desk := Desk(session, self.house, self.clock()))
            post(desk)

    def receive(self, raw: bytes) -> None:
        """Store a mail, to be judged in its turn."""
        with self.database.transaction() as session:
            session.add(InboundRow(raw=raw, received_at=self.clock()))

    def judge_next(self) -> bool:
        """Judge the oldest waiting mail; False if there is none.

        A database or disk error is raised, and leaves the mail waiting. A mail that causes any
        other error is set aside, so that the queue goes on.
        """
        with self.database.transaction() as session:
            if (row := mails.next_inbound(session)) is None:
                return False
            try:
                with session.begin_nested():
                    row.outcome = self._judge(Desk(session, self.house, self.clock()), row)
                    row.state = Progress.DONE
            except Exception as error:
                passing = isinstance(error, OperationalError | OSError | MemoryError)
                if passing and not isinstance(error, TemplateError):
                    raise
                row.state = Progress.FAILED
                row.outcome = without_keys(traceback.format_exc()).encode(errors="replace").decode()
                log.error("Mail %d is set aside:\n%s", row.id, row.outcome)
            else:
                log.info("Mail %d from %s: %s", row.id, row.sender or "nobody", row.outcome)
        return True

    def sweep(self, moment: datetime) -> bool:
        """See to one clock; False if none needs it. A complete fetch began at `moment`.

        While any mail waits to be judged, no clock is looked at: that mail may be the order.
        """
        with self.database.transaction() as session:
            failed = clocks.next_undelivered(session)
            clock = failed or clocks.next_due(session, moment)
            if clock is None or mails.next_inbound(session):
                return False
            desk = Desk(session, self.house, self.clock())
            try:
                with session.begin_nested():
                    sweep.undelivered(desk, clock) if failed else sweep.wake(desk, clock, moment)
                    post(desk)
            except (OperationalError, MemoryError):
                raise
            except Exception:
                clock.stage, clock.wake_at = ClockStage.STOPPED, None
                error = without_keys(traceback.format_exc())
                log.error("A clock of game %d is stopped:\n%s", clock.game_id, error)
        return True

    def _judge(self, desk: Desk, row: InboundRow) -> str:
        mail = read_mail(row.raw)
        row.sender, row.subject = mail.sender, mail.subject[:200]
        if earlier := mails.judged_before(desk.session, mail.fingerprint):
            return f"ignored: it repeats mail {earlier}"
        row.fingerprint = mail.fingerprint
        if mail.robot:
            return f"ignored: {mail.robot}"
        if mail.sender is None:
            return "ignored: it has no one sender to answer"
        if self.house.address in (mail.sender, without_tag(mail.sender)):
            return "ignored: it is from the judge's own address"
        return Conversation(desk, mail, row.id).answer().result
