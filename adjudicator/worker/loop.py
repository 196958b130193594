"""The worker: it fetches mail into the database, has it judged, and sends the outbox."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from adjudicator.archive.pacing import Archivist
from adjudicator.engine.words import counted
from adjudicator.judge.inbox.identify import has_our_key
from adjudicator.judge.service import Judge, file_mail
from adjudicator.mail.parse.limits import MB
from adjudicator.mail.parse.signatures import Unchecked
from adjudicator.mail.transport.base import (
    Arrival,
    Cursor,
    Outbox,
    TransportError,
)
from adjudicator.outbox.ahead import Ahead
from adjudicator.outbox.dispatcher import Dispatcher
from adjudicator.outbox.sender import MailSender
from adjudicator.outbox.writer import Writer
from adjudicator.publish.publisher import Publisher, Send
from adjudicator.settings.settings_file import Settings
from adjudicator.store import mails, posts, upkeep, workers
from adjudicator.worker import health, transports
from adjudicator.worker.background import Background
from adjudicator.worker.repeating import heed_cancellation, repeat
from adjudicator.worker.searches import Searches
from adjudicator.worker.workshop import Workshop

log = logging.getLogger(__name__)

SWEEP_SECONDS = 2  # how soon the work of `deliver` and other shell commands is noticed
ARCHIVE_SECONDS = 5  # between looks for news that the archive should have
LONGEST_PAUSE = 60  # seconds between attempts to reach a server
QUEUES = ("judge", "send", "write", "think")  # the jobs to which any change may give work
HEARTBEAT = timedelta(seconds=30)
MOST_UNJUDGED = 10 * MB  # fetched at one go, so that the cap on strangers' mail holds in a flood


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
        tokens = transports.tokens(settings, self.database)
        self.inbox = transports.inbox(settings, self.database, tokens)
        self.outbox = transports.outbox(settings, tokens)
        workshop = Workshop(judge, settings)
        self.background = Background(workshop, Workshop.opener(settings))
        self.archivist = Archivist(
            workshop.archive, partial(self.background.run_last, Workshop.update_archive)
        )
        self.searches = Searches(judge, self.background)
        self._pause = min(settings.poll_seconds, LONGEST_PAUSE)
        self.dispatcher = Dispatcher(
            judge,
            Writer(judge.config, settings.renderer, positions=judge.positions),
            partial(self.background.run_first, Workshop.write_mail),
            MailSender(judge, self.outbox, self._pause),
            self.inbox.name if self.inbox else None,
        )
        self.list_outbox = transports.outbox(settings, tokens)
        self.publisher = _publisher(judge, settings, self.list_outbox, self.background)
        self.keep_mail_days, self.poll_seconds = settings.keep_mail_days, settings.poll_seconds
        self._due = defaultdict[str, asyncio.Event](asyncio.Event)
        """By the name of a job, or of a channel for posts. It is set when there may be work."""
        self._leads = False
        self._poll_noted: datetime | None = None
        self._fetched: datetime | None = None
        """When the last complete fetch began. No later deadline may fire."""
        self._is_all_read, self._is_fetching = True, False
        self._known_to_work = set[str]()

    def wake(self, *jobs: str) -> None:
        for job in jobs:
            self._due[job].set()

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
                        self.wake("send")
            self._is_fetching = True
            self.wake("judge")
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
        self.wake("judge")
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
        while await self._judge_next() or (self._due["sweep"].is_set() and self._sweep()):
            self.wake("send")
            await self.dispatcher.let_sending_go_on()
        self.wake("write", "think")

    async def _judge_next(self) -> bool:
        try:
            return self.judge.judge_next()
        except Unchecked as unchecked:
            await asyncio.to_thread(self.judge.config.signatures.check, unchecked)
            return True

    async def think(self) -> None:
        while await self.searches.think():
            self.wake("judge", "send", "write")

    async def review(self) -> None:
        while await self.searches.review():
            self.wake("send")

    async def write_slow_mail(self) -> None:
        while await self.dispatcher.write_slow_mail():
            self.wake("send")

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
            self._due["sweep"].clear()
        return has_run

    async def queue_posts(self) -> None:
        if self.publisher.channels:
            await self.publisher.queue_all()
            self.wake(*self.publisher.channels)

    async def post(self, channel: str) -> None:
        """Send the public reports. A fetch comes first, in case the list has sent one back."""
        if self._fetched or not self.inbox:
            await self.publisher.send_all(channel)

    async def publish_all(self) -> None:
        await self.queue_posts()
        await asyncio.gather(
            *(self.publisher.send_all(one, True) for one in self.publisher.channels)
        )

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
        self.wake("sweep")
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
                heed_cancellation()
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
        self.wake("sweep")
        intervals = [
            (self.poll_seconds, ["fetch"]),
            (SWEEP_SECONDS, ["sweep", *QUEUES]),
            (ARCHIVE_SECONDS, ["archive", "queue posts", "review"]),
            (60, ["watch"]),
            (24 * 3600, ["forget"]),
        ]
        events = [(seconds, [self._due[job] for job in jobs]) for seconds, jobs in intervals]
        timing = asyncio.create_task(timers.keep_setting(events))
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
        again = partial(repeat, longest_pause=self._pause)
        on_news, due = partial(self.wake, *QUEUES), self._due
        self._fetched, self._leads = None, False
        log.info("Judging mail to %s.", self.judge.config.address)
        jobs = [asyncio.create_task(again(self.judge_all, due["judge"]))]
        try:
            while not await others.take_lead():
                await others.listen(on_news, SWEEP_SECONDS)
            self._leads = True
            log.info("This worker fetches and sends the mail.")
            duties = [
                again(self.send_quick_mail, due["send"]),
                again(self.watch, due["watch"]),
                again(self.write_slow_mail, due["write"]),
                again(self.think, due["think"]),
                again(self.review, due["review"]),
                again(self.archivist.keep_up, due["archive"]),
                again(self.forget_old_mail, due["forget"]),
                again(self.queue_posts, due["queue posts"]),
                *(again(partial(self.post, one), due[one]) for one in self.publisher.channels),
            ]
            if inbox := self.inbox:
                duties.append(again(self.fetch, due["fetch"], inbox.wait))
            jobs += map(asyncio.create_task, duties)
            while True:
                await others.listen(on_news, LONGEST_PAUSE)
                await others.take_lead()  # which shows that the connection, and so the lead, holds
        finally:
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)
            await self.close()

    async def close(self) -> None:
        if self.inbox:
            await self.inbox.close()
        await self.outbox.close()
        await self.list_outbox.close()
