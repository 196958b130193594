"""Empties the outbound queue in batches: one is written while the one before it is being sent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from jinja2 import TemplateError
from sqlmodel import Session

from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.service import PASSING, Judge, describe_error
from adjudicator.judge.tables import deadlines
from adjudicator.outbox.ahead import Ahead
from adjudicator.outbox.sender import MailSender
from adjudicator.outbox.writer import Writer
from adjudicator.store import counts, mails, people
from adjudicator.store.tables import OutboundRow, Progress

log = logging.getLogger(__name__)

BATCH = 8  # mails that are recorded as sent together, and so the most that a crash can repeat
FIRST_BATCH = 2  # most likely a receipt and the next prompt, which then wait for no other mail
LANES = 3  # connections for a full batch, which is as many as Microsoft allows
FOR_THE_SERVER = 0.001  # seconds between two pieces of work, in which the sending gets a step on


class Draft(NamedTuple):
    """A mail as it was written `at` that time. It `is_new` if that differs from what is stored."""

    mail: mails.Queued
    at: datetime
    is_new: bool


class Dispatcher:
    """`inbox` names the mailbox that replies go to.

    `write_slowly` works in the background, on the mails that take a whole game to write.
    """

    def __init__(
        self,
        judge: Judge,
        writer: Writer,
        write_slowly: Callable[[mails.Queued, datetime], Awaitable[mails.Queued]],
        sender: MailSender,
        inbox: str | None,
    ) -> None:
        self.judge, self.database, self.sender = judge, judge.database, sender
        self.writer, self.write_slowly, self.inbox = writer, write_slowly, inbox
        self.ahead: Ahead | None = None
        """It is there while the worker may use a second process."""
        self._sending: asyncio.Task[None] | None = None
        self._over_budget, self._has_seen_inbox = False, inbox is None

    async def send_all(self) -> None:
        """Write and send all that waits."""
        if not self._can_be_answered():
            return
        ready = list[mails.Queued]()
        try:
            while (drafts := await self._write_next(ready)) or ready:
                if self._sending:
                    await self._sending
                ready = self._store(drafts)
                if not (drafts or self.sender.blocks):
                    break
                lanes = LANES if len(ready) == BATCH else 1
                self._sending = (
                    asyncio.create_task(self.sender.send(ready, lanes)) if ready else None
                )
        finally:
            if self.ahead:
                self.ahead.stop()
            if task := self._sending:
                self._sending = None
                task.cancel()
                await asyncio.gather(task, return_exceptions=True)
            self.sender.record_sent()

    async def let_sending_go_on(self) -> None:
        """Call this between pieces of work. A mail takes several exchanges with the server."""
        await asyncio.sleep(FOR_THE_SERVER if self._sending and not self._sending.done() else 0)

    async def _write_next(self, on_their_way: Sequence[mails.Queued]) -> list[Draft]:
        """Write the next batch. It has one mail a reader, since a later one omits explanations."""
        drafts, faults = list[Draft](), list[tuple[mails.Queued, str]]()
        begun = dict[str, tuple[mails.Queued, Callable[[], Draft]]]()

        @contextmanager
        def failing_alone(mail: mails.Queued) -> Iterator[None]:
            try:
                yield
            except Exception as error:
                faults.append((mail, _unless_passing(error)))

        taken = sorted({*self.sender.unrecorded, *(mail.id for mail in on_their_way)})
        with self.database.reading() as session:
            found = self._next(session, BATCH if on_their_way else FIRST_BATCH, taken)
            if len(found) == BATCH and self.ahead:
                self.ahead.go_on()
            for mail in found:
                if mail.recipient in begun:
                    break
                await self.let_sending_go_on()
                with failing_alone(mail):
                    begun[mail.recipient] = mail, self._begin(session, mail)
        for mail, finish in begun.values():
            await self.let_sending_go_on()
            with failing_alone(mail):
                drafts.append(finish())
        for mail, fault in faults:
            self._give_up_writing(mail, fault)
        return drafts if drafts or not faults else await self._write_next(on_their_way)

    def _next(self, session: Session, most: int, taken: Sequence[int]) -> list[mails.Queued]:
        """Return the mails to send next.

        Past half the daily budget, reports that ask nothing wait.
        """
        now, budget, blocked = (
            self.judge.clock(),
            self.judge.config.daily_budget,
            self.sender.blocked(),
        )
        if budget is None:
            return mails.next_outbound(session, now, most, True, taken, blocked)
        spent = counts.sent(session, now) + len(taken)
        has_reports = 2 * spent < budget
        room = ((budget + 1) // 2 if has_reports else budget) - spent
        found = mails.next_outbound(session, now, most, has_reports, taken, blocked)
        is_stuck = bool(found) and room <= 0
        if is_stuck and not self._over_budget:
            log.warning("The daily_budget of %s mails is spent, so mail waits.", budget)
        self._over_budget = is_stuck
        return found[: max(room, 0)]

    def _store(self, drafts: Sequence[Draft]) -> list[mails.Queued]:
        """Store mails before they are sent, since a reply will quote them, and start their clocks.

        The batch before them is recorded as sent in the same step, so a full disk repeats none.
        """
        with self.database.transaction() as session:
            ids = [one.mail.id for one in drafts]
            waiting = mails.still_waiting(session, ids) if ids else set()
            drafts = [one for one in drafts if one.mail.id in waiting]
            # Games are locked in one order, and before any mail, as in judging.
            for mail, at, _ in sorted(drafts, key=lambda one: one.mail.game_id or 0):
                if mail.deadline:
                    deadlines.note_sending(session, mail, at)
                if mail.explains and mail.game_id:
                    people.note_explained(
                        session, mail.game_id, mail.recipient, mail.id, mail.explains
                    )
            mails.note_written(session, [one.mail for one in drafts if one.is_new])
            mails.note_sent(session, self.sender.unrecorded)
        self.sender.unrecorded = {}
        return [one.mail for one in drafts]

    async def write_slow_mail(self) -> bool:
        """Write the next slow mail, so that it can be sent. Return False if there is none."""
        with self.database.reading() as session:
            if (mail := mails.next_slow(session)) is None:
                return False
        try:
            written = await self.write_slowly(mail, self.judge.clock())
        except Exception as error:
            self._give_up_writing(mail, _unless_passing(error))
        else:
            with self.database.transaction() as session:
                mails.note_written(session, [written])
        return True

    def _begin(self, session: Session, mail: mails.Queued) -> Callable[[], Draft]:
        now = self.judge.clock()
        finish = self.writer.begin(session, self.ahead.take(mail) if self.ahead else mail, now)
        return lambda: Draft(written := finish(), now, written != mail)

    def _give_up_writing(self, mail: mails.Queued, described: str) -> None:
        """Fail a mail that cannot be written, and tell the masters.

        Its reader's clock does not start.
        """
        log.error("Mail o%d cannot be written:\n%s", mail.id, described)
        with self.database.transaction() as session:
            row = session.get_one(OutboundRow, mail.id)
            row.state, row.error = Progress.UNWRITTEN, described
        text = (
            f"I could not write mail o{mail.id} to {mail.recipient}, most likely because of a "
            "faulty template. No move is lost, and no deadline runs on a mail that has not gone "
            f"out. At the judge's console, 'adjudicator mail show o{mail.id}' has the error, "
            "'adjudicator mail list --failed' shows all such mails, and 'adjudicator mail retry' "
            "sends one once the fault is mended."
        )
        self.judge.report(Trouble(f"unwritten {mail.game_id}", text))

    def _can_be_answered(self) -> bool:
        """Return whether the mailbox has been seen.

        Before that, a reply would be taken for old mail.
        """
        if self.inbox and not self._has_seen_inbox:
            with self.database.reading() as session:
                self._has_seen_inbox = mails.cursor(session, self.inbox) is not None
        return self._has_seen_inbox


def is_passing(error: Exception) -> bool:
    """Return whether the error is `PASSING`. A missing template is an `OSError`, but stays."""
    return isinstance(error, PASSING) and not isinstance(error, TemplateError)


def _unless_passing(error: Exception) -> str:
    """Describe the error in hand, or raise it again if it is the database's or the disk's."""
    if is_passing(error):
        raise error
    return describe_error()
