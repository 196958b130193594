"""The one door into the judge, for a mail and for a shell command alike."""

import logging
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from jinja2 import TemplateError
from sqlalchemy.exc import OperationalError

from adjudicator.judge import sweep
from adjudicator.judge.bounces import note_bounce
from adjudicator.judge.caller import identify
from adjudicator.judge.conversation import Conversation
from adjudicator.judge.desk import Desk, House, Receipt
from adjudicator.judge.post import post
from adjudicator.mail.addresses import without_tag
from adjudicator.mail.decode import clean
from adjudicator.mail.incoming import Incoming, envelope, read_mail
from adjudicator.mail.keys import without_keys
from adjudicator.mail.limits import Unreadable
from adjudicator.store import clocks, mails
from adjudicator.store.database import Database
from adjudicator.store.tables import ClockStage, GameRow, InboundRow, Progress

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


def describe_error() -> str:
    """The traceback of the error in hand, without anything that may be a key or a seed."""
    return re.sub(r"[0-9a-f]{32,}", "...", without_keys(clean(traceback.format_exc())))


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
                passing = isinstance(error, OperationalError | OSError)
                if passing and not isinstance(error, TemplateError):
                    raise
                row.state = Progress.FAILED
                row.sender, row.subject = envelope(row.raw)
                row.outcome = describe_error()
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
            return note_bounce(desk.session, mail) or f"ignored: {mail.robot}"
        if mail.sender is None:
            return "ignored: it has no one sender to answer"
        if self.house.address in (mail.sender, without_tag(mail.sender)):
            return "ignored: it is from the judge's own address"
        try:
            conversation = Conversation(desk, mail, row.id)
        except Unreadable as why:
            return _refuse_unread(desk, mail, row.id, str(why)).result
        return conversation.answer().result


def _refuse_unread(desk: Desk, mail: Incoming, inbound_id: int, why: str) -> Receipt:
    caller = identify(desk.session, mail)
    game = caller.key and caller.key.game_id and desk.session.get(GameRow, caller.key.game_id)
    letter = desk.letter(caller.address, desk.table(game) if game else None)
    letter.receipt = Receipt("refused", why=why, inbound_id=inbound_id, in_reply_to=mail.message_id)
    letter.report = True
    post(desk)
    return letter.receipt
