"""When a worker updates the archive, which must never hold up the mail."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from adjudicator.archive.update import Archive, Outcome
from adjudicator.store import changes, upkeep

log = logging.getLogger(__name__)

REST = 10  # times the CPU time of an update, before the next
LONGEST_REST = (
    300  # seconds, and at most as long between two tries at an archive that is in trouble
)


class Archivist:
    """`update_some` does a part of the work in the background, and also returns its CPU time."""

    def __init__(
        self, archive: Archive, update_some: Callable[[], Awaitable[tuple[Outcome, float]]]
    ) -> None:
        self.archive, self._update_some = archive, update_some
        self._trouble: str | None = None
        self._activity: object = None
        self._updated = self._cost = 0.0
        self._retry_after = 1

    async def update(self) -> None:
        """Bring the archive up to date. A failure is logged once, and noted for `health`."""
        try:
            while True:
                outcome, self._cost = await self._update_some()
                if outcome.is_whole:
                    break
            trouble = "; ".join(f"{name}: {why}" for name, why in outcome.failures.items())
        except Exception as error:
            trouble = str(error)
        if trouble != self._trouble:
            if trouble:
                log.warning("The archive is not up to date: %s", trouble)
            with suppress(OperationalError):  # then it is noted after the next update
                with self.archive.database.transaction() as session:
                    upkeep.note_archive(session, trouble)
                self._trouble = trouble

    async def keep_up(self) -> None:
        """Update the archive only when it needs it, and for a bounded share of the time."""
        with self.archive.database.reading() as session:
            activity = upkeep.activity(session)
            has_news = activity != self._activity or bool(changes.waiting(session, "to_archive"))
        if self._trouble or not self.archive.front_page.exists():
            is_time = time.monotonic() > self._updated + self._retry_after
            has_news = activity != self._activity or is_time
        if has_news:
            self._activity, self._updated = activity, time.monotonic()
            await self.update()
            # The first tries come soon, since the second process may only have been killed.
            self._retry_after = min(2 * self._retry_after, LONGEST_REST) if self._trouble else 1
            await asyncio.sleep(min(self._cost * REST, LONGEST_REST))
