"""Sets the worker's events at intervals, whatever happens to the machine's clock."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.interval import IntervalTrigger

logging.getLogger("apscheduler").setLevel(logging.WARNING)

LOOK_SECONDS = 1  # between looks at the clock


class _FromNow(IntervalTrigger):  # type: ignore[misc]
    """The library's own trigger would count through every interval that a clock has jumped."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + self.interval  # type: ignore[no-any-return]


async def keep_setting(timers: Sequence[tuple[float, Sequence[asyncio.Event]]]) -> None:
    """Set each group of events every so many seconds, until cancelled.

    The jobs only set events, and the work runs in its own tasks. APScheduler skips a job while its
    last run is unfinished, so a hung IMAP call would stop all polling.
    """
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    for seconds, events in timers:
        scheduler.add_job(_set, _FromNow(seconds=seconds, timezone=UTC), events)
    scheduler.start()
    try:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            # The scheduler goes by the clock, so one that is put back would leave it waiting.
            jobs, now = scheduler.get_jobs(), datetime.now(UTC)
            if any(job.next_run_time > now + job.trigger.interval for job in jobs):
                for job in jobs:
                    job.modify(next_run_time=now)
    finally:
        scheduler.shutdown(wait=False)


async def _set(*events: asyncio.Event) -> None:
    for event in events:
        event.set()
