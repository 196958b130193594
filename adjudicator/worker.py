"""The worker: it fetches mail into the database, has it judged, and sends the outbox."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy.exc import OperationalError

from adjudicator.games.protocol import Refusal
from adjudicator.judge import clocks
from adjudicator.judge.door import Judge
from adjudicator.mail.imap import ImapInbox
from adjudicator.mail.keys import without_keys
from adjudicator.mail.maildir import MaildirInbox, MaildirOutbox
from adjudicator.mail.smtp import SmtpOutbox
from adjudicator.mail.transport import Arrival, Cursor, Inbox, Outbox, Rejected, TransportError
from adjudicator.settings import Settings
from adjudicator.store import mails
from adjudicator.store.tables import InboundRow, OutboundRow, Progress

log = logging.getLogger(__name__)
logging.getLogger("apscheduler").setLevel(logging.WARNING)

SWEEP_SECONDS = 2  # how soon the work of `deliver` and other shell commands is noticed
LONGEST_PAUSE = 60  # seconds between attempts to reach a server
LONGEST_DEFERRAL = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=5)


def _inbox(settings: Settings) -> Inbox | None:
    if server := settings.server("imap"):
        return ImapInbox(server)
    return MaildirInbox(settings.maildir.inbox) if settings.maildir.inbox else None


def _outbox(settings: Settings) -> Outbox:
    if server := settings.server("smtp"):
        return SmtpOutbox(server)
    if settings.maildir.outbox:
        return MaildirOutbox(settings.maildir.outbox)
    raise Refusal("The settings give no way to send mail. Add [smtp], or a [maildir] outbox.")


class Worker:
    def __init__(self, judge: Judge, settings: Settings) -> None:
        self.judge, self.database = judge, judge.database
        self.inbox, self.outbox = _inbox(settings), _outbox(settings)
        self.poll_seconds = settings.poll_seconds
        self._poll_due, self._to_judge, self._to_send = (asyncio.Event() for _ in range(3))
        self._fetched: datetime | None = None
        """When the last complete fetch began. No later deadline may fire."""

    # The three jobs

    async def fetch(self) -> None:
        if (inbox := self.inbox) is None:
            return

        def keep(arrival: Arrival | None, cursor: Cursor) -> None:
            with self.database.transaction() as session:
                if arrival:
                    received = arrival.received or self.judge.clock()
                    session.add(InboundRow(raw=arrival.raw, received_at=received))
                mails.move_cursor(session, inbox.name, cursor)
            self._to_judge.set()

        with self.database.transaction() as session:
            cursor = mails.cursor(session, inbox.name)
        began = self.judge.clock()
        await inbox.fetch(cursor, keep)
        self._fetched = began
        self._to_judge.set()

    async def judge_all(self) -> None:
        while self.judge.judge_next() or self._sweep():
            self._to_send.set()
            await asyncio.sleep(0)

    def _sweep(self) -> bool:
        moment = self._fetched if self.inbox else self.judge.clock()
        return moment is not None and self.judge.sweep(moment)

    async def send_all(self) -> None:
        while row := self._next_to_send():
            try:
                await self.outbox.send(self.judge.house.address, row.recipient, row.raw)
            except Rejected as rejection:
                self._note_rejection(row, rejection)
            else:
                row.state, row.sent_at, row.error = Progress.DONE, self.judge.clock(), None
                log.info("Sent %d to %s: %s", row.id, row.recipient, row.subject)
            with self.database.transaction() as session:
                session.add(row)
            _heed_cancellation()

    def _next_to_send(self) -> OutboundRow | None:
        with self.database.transaction() as session:
            # Until the mailbox has been seen once, a reply would be taken for old mail in it.
            if self.inbox and mails.cursor(session, self.inbox.name) is None:
                return None
            if row := mails.next_outbound(session, now := self.judge.clock()):
                clocks.dispatch(session, row, now)
            return row

    def _note_rejection(self, row: OutboundRow, rejection: Rejected) -> None:
        now = self.judge.clock()
        row.attempts, row.error = row.attempts + 1, without_keys(str(rejection))
        if rejection.for_good or (row.attempts > 1 and now - row.queued_at > GIVE_UP_AFTER):
            row.state = Progress.FAILED
            log.error("Mail %d to %s cannot be delivered: %s", row.id, row.recipient, row.error)
        else:
            pause = timedelta(seconds=30 * 2 ** min(row.attempts, 10))
            row.retry_at = now + min(pause, LONGEST_DEFERRAL)
            log.warning("Mail %d to %s will be tried again: %s", row.id, row.recipient, row.error)

    # Running them

    async def once(self) -> None:
        """Work until nothing is left. A failure of the inbox is raised after the rest."""
        with self.database.sole_worker():
            try:
                try:
                    await self.fetch()
                finally:
                    await self.judge_all()
                    await self.send_all()
                    while self._sweep():  # a refused prompt, or a grace of no length
                        await self.send_all()
            finally:
                await self._close()

    async def serve(self) -> None:
        """Work until cancelled. No job waits for another, so one dead server stops only its own."""
        scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        # Jobs only ring bells: a job that hung on a server would make the scheduler skip the rest.
        scheduler.add_job(_ring, "interval", [self._poll_due], seconds=self.poll_seconds)
        scheduler.add_job(_ring, "interval", [self._to_judge, self._to_send], seconds=SWEEP_SECONDS)
        with self.database.sole_worker():
            scheduler.start()
            try:
                async with asyncio.TaskGroup() as jobs:
                    jobs.create_task(self._repeat(self.judge_all, self._to_judge))
                    jobs.create_task(self._repeat(self.send_all, self._to_send))
                    if inbox := self.inbox:
                        jobs.create_task(self._repeat(self.fetch, self._poll_due, inbox.wait))
            finally:
                scheduler.shutdown(wait=False)
                await self._close()

    async def _repeat(
        self,
        job: Callable[[], Awaitable[object]],
        bell: asyncio.Event,
        wait: Callable[[asyncio.Event], Awaitable[object]] = asyncio.Event.wait,
    ) -> None:
        failures = 0
        while True:
            _heed_cancellation()
            bell.clear()
            try:
                await job()
                failures = 0
                _heed_cancellation()
                await wait(bell)
            except (TransportError, OperationalError, OSError) as error:
                pause = min(2**failures, LONGEST_PAUSE, self.poll_seconds)
                failures = min(failures + 1, 10)
                cause = error.orig if isinstance(error, OperationalError) else error
                log.warning("%s. Trying again in %g s.", cause, pause)
                await asyncio.sleep(pause)

    async def _close(self) -> None:
        if self.inbox:
            await self.inbox.close()
        await self.outbox.close()


def _heed_cancellation() -> None:
    """Python 3.11's `wait_for`, which the mail libraries use, can swallow a cancellation."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError


async def _ring(*bells: asyncio.Event) -> None:
    for bell in bells:
        bell.set()
