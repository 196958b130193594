"""When a worker updates the archive, which must never hold up the mail."""

import asyncio
import logging
import time

from adjudicator.archive.keeper import Archive
from adjudicator.store import upkeep
from adjudicator.store.tables import InboundRow

log = logging.getLogger(__name__)

REST = 10  # times as long as an update took, before the next
ANYWAY = 300  # seconds after which it is updated, with or without news, and however busy the judge


class Archivist:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._trouble = ""
        self._activity: object = None
        self._updated = time.monotonic()

    async def update(self) -> None:
        """In a thread. A failure is logged, once."""
        try:
            failures = (await asyncio.to_thread(self.archive.update)).failures
            trouble = "; ".join(f"{name}: {why}" for name, why in failures.items())
        except Exception as error:
            trouble = str(error)
        if trouble and trouble != self._trouble:
            log.warning("The archive is not up to date: %s", trouble)
        self._trouble = trouble

    async def keep_up(self) -> None:
        """After news, once all mail is judged, and for a bounded share of the time."""
        with self.archive.database.reading() as session:
            activity, is_busy = upkeep.activity(session), upkeep.queue(session, InboundRow).waiting
        started = time.monotonic()
        if (activity != self._activity and not is_busy) or started > self._updated + ANYWAY:
            self._activity, self._updated = activity, started
            await self.update()
            await asyncio.sleep(min((time.monotonic() - started) * REST, ANYWAY))
