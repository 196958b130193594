"""The worker: it fetches mail into the database, has it judged, and sends the outbox."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy.exc import OperationalError

from adjudicator.archive.keeper import Archive
from adjudicator.games.protocol import Refusal
from adjudicator.judge import budget, clocks
from adjudicator.judge.caller import has_our_key
from adjudicator.judge.door import Judge, describe_error
from adjudicator.mail.decode import clean
from adjudicator.mail.imap import ImapInbox
from adjudicator.mail.keys import without_keys
from adjudicator.mail.maildir import MaildirInbox, MaildirOutbox
from adjudicator.mail.oauth import OAuthTokens
from adjudicator.mail.smtp import SmtpOutbox
from adjudicator.mail.transport import (
    Arrival,
    Cursor,
    Inbox,
    Interrupted,
    Outbox,
    Rejected,
    Tokens,
    TransportError,
)
from adjudicator.settings import Settings
from adjudicator.store import mails
from adjudicator.store.database import Database
from adjudicator.store.tables import InboundRow, OutboundRow, Progress

log = logging.getLogger(__name__)
logging.getLogger("apscheduler").setLevel(logging.WARNING)

SWEEP_SECONDS = 2  # how soon the work of `deliver` and other shell commands is noticed
ARCHIVE_SECONDS = 5  # how far the archive may lag behind the mail
LONGEST_PAUSE = 60  # seconds between attempts to reach a server
LONGEST_DEFERRAL = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=5)
MOST_INTERRUPTIONS = 3  # of one mail, before the mails behind it go first


def _tokens(settings: Settings, database: Database) -> Tokens | None:
    """The newest refresh token is stored under the hash of the one in the settings."""
    if settings.oauth is None:
        return None
    first = settings.oauth.refresh_token.get_secret_value()
    name = f"oauth:{sha256(first.encode()).hexdigest()}"

    def save(token: str) -> None:
        with database.transaction() as session:
            mails.move_cursor(session, name, {"refresh_token": token})

    with database.transaction() as session:
        stored = mails.cursor(session, name) or {}
    return OAuthTokens(settings.oauth.client, stored.get("refresh_token", first), save)


def _inbox(settings: Settings, tokens: Tokens | None) -> Inbox | None:
    if server := settings.server("imap", tokens):
        return ImapInbox(server)
    return MaildirInbox(settings.maildir.inbox) if settings.maildir.inbox else None


def _outbox(settings: Settings, tokens: Tokens | None) -> Outbox:
    if server := settings.server("smtp", tokens):
        return SmtpOutbox(server)
    if settings.maildir.outbox:
        return MaildirOutbox(settings.maildir.outbox)
    raise Refusal("The settings give no way to send mail. Add [smtp], or a [maildir] outbox.")


class Worker:
    def __init__(self, judge: Judge, settings: Settings) -> None:
        self.judge, self.database = judge, judge.database
        tokens = _tokens(settings, self.database)
        self.inbox, self.outbox = _inbox(settings, tokens), _outbox(settings, tokens)
        self._unrecorded: list[int] = []  # sent, but the database could not yet be told
        self._over_budget = False
        self.archive = Archive(settings.archive, judge.database, judge.house.renderer)
        self._archive_due, self._archive_trouble = asyncio.Event(), ""
        self.poll_seconds = settings.poll_seconds
        self._poll_due, self._to_judge, self._to_send = (asyncio.Event() for _ in range(3))
        self._fetched: datetime | None = None
        """When the last complete fetch began. No later deadline may fire."""

    # The jobs

    async def fetch(self) -> None:
        if (inbox := self.inbox) is None:
            return

        def keep(arrival: Arrival | None, cursor: Cursor) -> bool:
            with self.database.transaction() as session:
                if arrival and arrival.is_spam and not has_our_key(session, arrival.raw):
                    arrival = None
                if arrival:
                    received = arrival.received or self.judge.clock()
                    session.add(InboundRow(raw=arrival.raw, received_at=received))
                mails.move_cursor(session, inbox.name, cursor)
            self._to_judge.set()
            return arrival is not None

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
        self._record_sent()
        while row := self._next_to_send():
            try:
                await self.outbox.send(self.judge.house.address, row.recipient, row.raw)
            except (Rejected, Interrupted) as error:
                self._record_failure(row.id, error)
                if isinstance(error, Interrupted) and row.attempts < MOST_INTERRUPTIONS:
                    raise
            else:
                log.info("Sent o%d to %s: %s", row.id, row.recipient, row.subject)
                self._unrecorded.append(row.id)
                self._record_sent()
            _heed_cancellation()

    def _record_sent(self) -> None:
        """Nothing more is sent until this succeeds, so a full disk repeats no mail."""
        while self._unrecorded:
            with self.database.transaction() as session:
                row = session.get_one(OutboundRow, self._unrecorded[0])
                row.sent_at = self.judge.clock()
                if row.state != Progress.FAILED:  # its bounce may have been quicker
                    row.state, row.error = Progress.DONE, None
            del self._unrecorded[0]

    def _next_to_send(self) -> OutboundRow | None:
        with self.database.transaction() as session:
            # Until the mailbox has been seen once, a reply would be taken for old mail in it.
            if self.inbox and mails.cursor(session, self.inbox.name) is None:
                return None
            now, most = self.judge.clock(), self.judge.house.policy.daily_budget
            if row := budget.next_to_send(session, now, most):
                clocks.dispatch(session, row, now)
            is_stuck = row is None and mails.next_outbound(session, now, reports=False) is not None
            if is_stuck and not self._over_budget:
                log.warning("The daily_budget of %s mails is spent, so mail waits.", most)
            self._over_budget = is_stuck
            return row

    def _record_failure(self, mail: int, error: Rejected | Interrupted) -> None:
        now = self.judge.clock()
        with self.database.transaction() as session:
            row = session.get_one(OutboundRow, mail)
            row.attempts += 1
            row.error = without_keys(" ".join(clean(str(error)).split()))
            if isinstance(error, Interrupted) and row.attempts <= MOST_INTERRUPTIONS:
                return
            for_good = isinstance(error, Rejected) and error.for_good
            if for_good or (row.attempts > 1 and now - row.queued_at > GIVE_UP_AFTER):
                row.state = Progress.FAILED
                log.error("Mail o%d to %s cannot be delivered: %s", mail, row.recipient, row.error)
            else:
                seconds = min(self.poll_seconds, LONGEST_PAUSE) * 2 ** min(row.attempts - 1, 20)
                row.retry_at = now + min(timedelta(seconds=seconds), LONGEST_DEFERRAL)
                log.warning(
                    "Mail o%d to %s will be tried again: %s", mail, row.recipient, row.error
                )

    async def update_archive(self) -> None:
        """In a thread, and with every failure caught: mail never waits for the archive."""
        try:
            failures = (await asyncio.to_thread(self.archive.update)).failures
            trouble = "; ".join(f"{name}: {why}" for name, why in failures.items())
        except Exception as error:
            trouble = str(error)
        if trouble and trouble != self._archive_trouble:
            log.warning("The archive is not up to date: %s", trouble)
        self._archive_trouble = trouble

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
                await self.update_archive()

    async def serve(self) -> None:
        """Work until cancelled. No job waits for another, so one dead server stops only its own."""
        scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        # Jobs only ring bells: a job that hung on a server would make the scheduler skip the rest.
        scheduler.add_job(_ring, "interval", [self._poll_due], seconds=self.poll_seconds)
        scheduler.add_job(_ring, "interval", [self._to_judge, self._to_send], seconds=SWEEP_SECONDS)
        scheduler.add_job(_ring, "interval", [self._archive_due], seconds=ARCHIVE_SECONDS)
        with self.database.sole_worker():
            scheduler.start()
            try:
                async with asyncio.TaskGroup() as jobs:
                    jobs.create_task(self._repeat(self.judge_all, self._to_judge))
                    jobs.create_task(self._repeat(self.send_all, self._to_send))
                    jobs.create_task(self._repeat(self.update_archive, self._archive_due))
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
            except Exception:
                log.error("A job failed, and will be tried again:\n%s", describe_error())
                await asyncio.sleep(min(LONGEST_PAUSE, self.poll_seconds))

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
