"""The worker: it fetches mail into the database, has it judged, and sends the outbox."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy.exc import OperationalError

from adjudicator.archive.pacing import Archivist
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted
from adjudicator.judge.inbox.identify import has_our_key
from adjudicator.judge.service import Judge, describe_error, file_mail
from adjudicator.mail.parse.limits import MB
from adjudicator.mail.parse.signatures import Unchecked
from adjudicator.mail.transport.base import (
    Arrival,
    Cursor,
    Inbox,
    Outbox,
    Tokens,
    TransportError,
)
from adjudicator.mail.transport.imap import ImapInbox
from adjudicator.mail.transport.maildir import MaildirInbox, MaildirOutbox
from adjudicator.mail.transport.oauth import OAuthTokens
from adjudicator.mail.transport.smtp import SmtpOutbox
from adjudicator.outbox.ahead import Ahead
from adjudicator.outbox.dispatcher import Dispatcher
from adjudicator.outbox.sender import MailSender
from adjudicator.outbox.writer import Writer
from adjudicator.publish.publisher import Publisher, Send
from adjudicator.settings.settings_file import Settings
from adjudicator.store import mails, posts, upkeep, workers
from adjudicator.store.database import Database
from adjudicator.store.maildir_files import StoredNames
from adjudicator.worker import health
from adjudicator.worker.background import Background
from adjudicator.worker.searches import Searches
from adjudicator.worker.workshop import Workshop

log = logging.getLogger(__name__)

SWEEP_SECONDS = 2  # how soon the work of `deliver` and other shell commands is noticed
ARCHIVE_SECONDS = 5  # between looks for news that the archive should have
LONGEST_PAUSE = 60  # seconds between attempts to reach a server
HEARTBEAT = timedelta(seconds=30)
MOST_UNJUDGED = 10 * MB  # fetched at one go, so that the cap on strangers' mail holds in a flood

Job = Callable[[], Awaitable[object]]


def _tokens(settings: Settings, database: Database) -> Tokens | None:
    if (oauth := settings.oauth) is None:
        return None
    return OAuthTokens(oauth.client, oauth.stored_token(database, settings.address))


def _inbox(settings: Settings, database: Database, tokens: Tokens | None) -> Inbox | None:
    if server := settings.server("imap", tokens):
        return ImapInbox(server)
    folder = settings.maildir.inbox
    return MaildirInbox(folder, StoredNames(database)) if folder else None


def _outbox(settings: Settings, tokens: Tokens | None) -> Outbox:
    if server := settings.server("smtp", tokens):
        return SmtpOutbox(server)
    if settings.maildir.outbox:
        return MaildirOutbox(settings.maildir.outbox)
    raise Refusal("The settings give no way to send mail. Add [smtp], or a [maildir] outbox.")


def _publisher(
    judge: Judge, settings: Settings, outbox: Outbox, background: Background[Workshop]
) -> Publisher:
    channels = dict[str, Send]()
    if address := settings.publish.list:
        channels[posts.LIST] = lambda _, raw: outbox.send(settings.address, address, raw)
    if group := settings.news_group:
        channels[posts.NEWS] = group.post
    return Publisher(
        judge,
        channels,
        background.workshop.post_writer.targets,
        partial(background.run, Workshop.work_out_posts),
        partial(background.run, Workshop.write_post),
    )


class Worker:
    def __init__(self, judge: Judge, settings: Settings) -> None:
        self.judge, self.database = judge, judge.database
        tokens = _tokens(settings, self.database)
        self.inbox = _inbox(settings, self.database, tokens)
        self.outbox = _outbox(settings, tokens)
        workshop = Workshop(judge, settings)
        self.background = Background(workshop, Workshop.opener(settings))
        self.archivist = Archivist(
            workshop.archive, partial(self.background.run_last, Workshop.update_archive)
        )
        self._archive_due = asyncio.Event()
        self.searches = Searches(judge, self.background)
        self._to_think, self._to_review = asyncio.Event(), asyncio.Event()
        pause = min(settings.poll_seconds, LONGEST_PAUSE)
        self.dispatcher = Dispatcher(
            judge,
            Writer(judge.config, settings.renderer, positions=judge.positions),
            partial(self.background.run, Workshop.write_mail),
            MailSender(judge, self.outbox, pause),
            self.inbox.name if self.inbox else None,
        )
        self._to_write = asyncio.Event()
        self.list_outbox = _outbox(settings, tokens)
        self.publisher = _publisher(judge, settings, self.list_outbox, self.background)
        self._to_queue = asyncio.Event()
        self._to_post = {channel: asyncio.Event() for channel in self.publisher.channels}
        self.keep_mail_days, self._upkeep_due = settings.keep_mail_days, asyncio.Event()
        self._leads = False
        self._poll_noted: datetime | None = None
        self.poll_seconds = settings.poll_seconds
        self._poll_due, self._to_judge, self._to_send = (asyncio.Event() for _ in range(3))
        self._fetched: datetime | None = None
        """When the last complete fetch began. No later deadline may fire."""
        self._is_all_read, self._is_fetching = True, False
        self._watch_due, self._sweep_due = asyncio.Event(), asyncio.Event()
        self._known_to_work = set[str]()

    # The jobs

    async def fetch(self) -> None:
        if (inbox := self.inbox) is None:
            return

        unjudged = 0

        def keep(arrival: Arrival | None, cursor: Cursor) -> bool:
            nonlocal unjudged
            with self.database.transaction() as session:
                needs_key = arrival and (arrival.is_spam or arrival.is_older)
                if arrival and needs_key and not has_our_key(session, arrival.raw):
                    arrival = None
                if arrival:
                    file_mail(session, arrival.raw, arrival.received or self.judge.clock())
                mails.move_cursor(session, inbox.name, cursor)
            unjudged += len(arrival.raw) if arrival else 0
            if unjudged > MOST_UNJUDGED:
                unjudged = 0
                with suppress(Unchecked):
                    while self.judge.judge_next():
                        self._to_send.set()
            self._is_fetching = True
            self._to_judge.set()
            return arrival is not None

        with self.database.reading() as session:
            cursor = mails.cursor(session, inbox.name)
        began = self.judge.clock()
        try:
            unread = await inbox.fetch(cursor, keep)
        except TransportError as error:
            self._note(upkeep.FETCHING, error)
            raise
        finally:
            self._is_fetching = False
        self._fetched, self._is_all_read = began, not unread
        self._to_judge.set()
        withheld = TransportError(f"the server does not give out {counted(unread, 'mail')}")
        self._note(upkeep.FETCHING, None)
        self._note(upkeep.READING, withheld if unread else None)

    def _note(self, job: str, error: TransportError | None) -> None:
        if error or job not in self._known_to_work:
            self._known_to_work.discard(job)
            health.note_outcome(self.judge, job, error)
        if not error:
            self._known_to_work.add(job)

    async def judge_all(self) -> None:
        while await self._judge_next() or (self._sweep_due.is_set() and self._sweep()):
            self._to_send.set()
            self._to_write.set()
            self._to_think.set()
            await self.dispatcher.let_sending_go_on()

    async def _judge_next(self) -> bool:
        try:
            return self.judge.judge_next()
        except Unchecked as unchecked:
            await asyncio.to_thread(self.judge.config.signatures.check, unchecked)
            return True

    async def think(self) -> None:
        while await self.searches.think():
            for event in (self._to_judge, self._to_send, self._to_write):
                event.set()

    async def review(self) -> None:
        while await self.searches.review():
            self._to_send.set()

    async def write_slow_mail(self) -> None:
        while await self.dispatcher.write_slow_mail():
            self._to_send.set()

    async def send_quick_mail(self) -> None:
        try:
            await self.dispatcher.send_all()
        except TransportError as error:
            self._note(upkeep.SENDING, error)
            raise
        self._note(upkeep.SENDING, self.dispatcher.sender.refusal())

    async def send_all(self) -> None:
        """Send the quick mail, and then the slow."""
        await self.send_quick_mail()
        while await self.dispatcher.write_slow_mail():
            await self.send_quick_mail()

    async def watch(self) -> None:
        self._known_to_work.clear()  # since a restore may have brought an old outage back
        for job in () if self.inbox else (upkeep.FETCHING, upkeep.READING):
            health.note_outcome(self.judge, job, None)
        health.tell_masters(self.judge)

    def _sweep(self) -> bool:
        moment = self._fetched if self.inbox else self.judge.clock()
        if moment is None or not self._leads or self._is_fetching:
            return False
        if moment > self.judge.clock():
            return False  # a fetch that began by a clock that was ahead proves nothing about now
        if self._poll_noted is None or abs(moment - self._poll_noted) >= HEARTBEAT:
            self.judge.note_poll(moment)
            self._poll_noted = moment
        if not (has_run := self.judge.run_due(moment, self._is_all_read)):
            self._sweep_due.clear()
        return has_run

    async def queue_posts(self) -> None:
        if self._to_post:
            await self.publisher.queue_all()
            for event in self._to_post.values():
                event.set()

    async def post(self, channel: str) -> None:
        """Send the public reports. A fetch comes first, in case the list has sent one back."""
        if self._fetched or not self.inbox:
            await self.publisher.send_all(channel)

    async def publish_all(self) -> None:
        await self.queue_posts()
        await asyncio.gather(*(self.publisher.send_all(one, True) for one in self._to_post))

    async def forget_old_mail(self) -> None:
        if self.keep_mail_days:
            with self.database.transaction() as session:
                upkeep.forget_mail(session, self.judge.clock() - timedelta(self.keep_mail_days))

    # Running them

    async def once(self) -> None:
        """Work until nothing is left. A failure of the inbox is raised after the rest.

        If another worker leads, this one only judges.
        """
        self._fetched, self._leads = None, False
        self.dispatcher.sender.blocks.clear()
        self._sweep_due.set()
        async with workers.join(self.database) as others:
            if not await others.take_lead():
                return await self.judge_all()
            self._leads = True
            try:
                try:
                    await self.fetch()
                finally:
                    await self._answer_all()
                while await self.searches.review():
                    await self.fetch()
                    await self._answer_all()
                await self.forget_old_mail()
                if refusal := self.dispatcher.sender.refusal():
                    raise refusal
            finally:
                await self.close()
                await self.archivist.update()
        return None

    async def _answer_all(self) -> None:
        await self.judge_all()
        await self.watch()
        await self.send_all()
        # A refused prompt, or a grace of no length, gives the sweep more to do.
        while self._sweep() or await self.searches.think():
            await self.send_all()
        await self.publish_all()
        await self.send_quick_mail()  # what the masters must hear of that

    async def serve(self) -> None:
        """Work until cancelled."""
        from adjudicator.worker import timers  # which would slow down each `run --once`

        write_ahead = partial(self.background.run_first, Workshop.write_ahead)
        self.dispatcher.ahead = Ahead(self.judge, write_ahead)
        queues = [self._to_judge, self._to_send, self._to_write, self._to_think]
        self._sweep_due.set()
        intervals = [
            (self.poll_seconds, [self._poll_due]),
            (SWEEP_SECONDS, [self._sweep_due, *queues]),
            (ARCHIVE_SECONDS, [self._archive_due, self._to_queue, self._to_review]),
            (60, [self._watch_due]),
            (24 * 3600, [self._upkeep_due]),
        ]
        timing = asyncio.create_task(timers.keep_setting(intervals))
        try:
            while True:
                try:
                    async with workers.join(self.database) as others:
                        with self.background.apart():
                            await self._work_with(others)
                except workers.Lost as error:
                    log.warning("%s", error)
                    await asyncio.sleep(SWEEP_SECONDS)
        finally:
            timing.cancel()

    async def _work_with(self, others: workers.Workers) -> None:
        """Run the jobs side by side, so that one dead server stops only its own."""

        def on_news() -> None:
            self._to_judge.set()
            self._to_send.set()
            self._to_write.set()
            self._to_think.set()

        self._fetched, self._leads = None, False
        log.info("Judging mail to %s.", self.judge.config.address)
        jobs = [asyncio.create_task(self._repeat(self.judge_all, self._to_judge))]
        try:
            while not await others.take_lead():
                await others.listen(on_news, SWEEP_SECONDS)
            self._leads = True
            log.info("This worker fetches and sends the mail.")
            duties = [
                self._repeat(self.send_quick_mail, self._to_send),
                self._repeat(self.watch, self._watch_due),
                self._repeat(self.write_slow_mail, self._to_write),
                self._repeat(self.think, self._to_think),
                self._repeat(self.review, self._to_review),
                self._repeat(self.archivist.keep_up, self._archive_due),
                self._repeat(self.forget_old_mail, self._upkeep_due),
                self._repeat(self.queue_posts, self._to_queue),
                *(self._repeat(partial(self.post, one), due) for one, due in self._to_post.items()),
            ]
            if inbox := self.inbox:
                duties.append(self._repeat(self.fetch, self._poll_due, inbox.wait))
            jobs += map(asyncio.create_task, duties)
            while True:
                await others.listen(on_news, LONGEST_PAUSE)
                await others.take_lead()  # which shows that the connection, and so the lead, holds
        finally:
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)
            await self.close()

    async def _repeat(
        self,
        job: Job,
        event: asyncio.Event,
        wait: Callable[[asyncio.Event], Awaitable[object]] = asyncio.Event.wait,
    ) -> None:
        failures, cause = 0, ""
        while True:
            _heed_cancellation()
            event.clear()
            try:
                await job()
                if failures:
                    log.info("Over now: %s.", cause)
                _heed_cancellation()
                await wait(event)
                failures = 0  # only now, since waiting can fail too
            except (TransportError, OperationalError, OSError) as error:
                pause = min(2**failures, LONGEST_PAUSE, self.poll_seconds)
                failures = min(failures + 1, 10)
                cause = str(error.orig if isinstance(error, OperationalError) else error)
                log.warning("%s. Trying again in %g s.", cause, pause)
                await asyncio.sleep(pause)
            except Exception:
                log.error("A job failed, and will be tried again:\n%s", describe_error())
                await asyncio.sleep(min(LONGEST_PAUSE, self.poll_seconds))

    async def close(self) -> None:
        if self.inbox:
            await self.inbox.close()
        await self.outbox.close()
        await self.list_outbox.close()


def _heed_cancellation() -> None:
    """Python 3.11's `wait_for`, which the mail libraries use, can swallow a cancellation."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
