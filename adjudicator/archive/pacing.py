"""When a worker updates the archive, which must never hold up the mail."""

import asyncio
import logging
import time
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from adjudicator.archive.update import Archive, Outcome
from adjudicator.store import upkeep
from adjudicator.worker.background import Background

log = logging.getLogger(__name__)

REST = 10  # times the CPU time of an update, before the next
ANYWAY = 300  # seconds after which it is looked at even without news


class Archivist:
    def __init__(self, archive: Archive, background: Background) -> None:
        self.archive, self._background = archive, background
        self._trouble: str | None = None
        self._activity: object = None
        self._updated = self._cost = 0.0

    async def update(self) -> None:
        """In a thread. A failure is logged once, and noted for `health`."""
        try:
            failures = (await asyncio.to_thread(self._update)).failures
            trouble = "; ".join(f"{name}: {why}" for name, why in failures.items())
        except Exception as error:
            trouble = str(error)
        if trouble != self._trouble:
            if trouble:
                log.warning("The archive is not up to date: %s", trouble)
            with suppress(OperationalError):  # then it is noted after the next update
                with self.archive.database.transaction() as session:
                    upkeep.note_archive(session, trouble)
                self._trouble = trouble

    def _update(self) -> Outcome:
        start = time.thread_time()
        try:
            return self.archive.update(pause=self._background.pause)
        finally:
            self._cost = time.thread_time() - start

    async def keep_up(self) -> None:
        """Only after news, and for a bounded share of the time."""
        with self.archive.database.reading() as session:
            activity = upkeep.activity(session)
        if activity != self._activity or time.monotonic() > self._updated + ANYWAY:
            self._activity, self._updated = activity, time.monotonic()
            await self.update()
            await asyncio.sleep(min(self._cost * REST, ANYWAY))
