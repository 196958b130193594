"""Fetches mail from an IMAP mailbox. It marks mail as read, and never moves or deletes any."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from adjudicator.mail.imap_link import Link
from adjudicator.mail.transport import Arrival, Cursor, Keep, Server

log = logging.getLogger(__name__)

CLOCK_SKEW = timedelta(minutes=5)


class ImapInbox:
    """The cursor holds the last UID read, its UIDVALIDITY, and when the judge first started."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.name = f"imap:{server.username}"
        self._link: Link | None = None
        self._validity = 0

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Link]:
        try:
            if self._link is None or not self._link.alive:
                self._link = link = Link(self.server)
                await link.log_in()
                lines = await link.call(link.client.select("INBOX"), "to open INBOX")
                validity = re.search(rb"UIDVALIDITY (\d+)", b" ".join(lines))
                self._validity = int(validity[1]) if validity else 0
            yield self._link
        except BaseException:
            if self._link:
                self._link.abort()
            raise

    async def fetch(self, cursor: Cursor | None, keep: Keep) -> None:
        async with self._connected() as link:
            if cursor is None:
                keep(None, cursor := await self._first_cursor(link))
            if cursor["validity"] != self._validity:
                # The server has renumbered its mail. What was judged before is seen as a repeat.
                log.warning("The mailbox was renumbered, so it is read again.")
                top = max(await self._uids_after(link, 0), default=0)
                cursor = cursor | {"validity": self._validity, "uid": 0, "renumbered": top}
                keep(None, cursor)
            # New mail is announced only once, perhaps in the answer to a FETCH, so look again.
            while uids := await self._uids_after(link, cursor["uid"]):
                for uid in uids:
                    arrival, cursor = await self._fetch_one(link, uid), cursor | {"uid": uid}
                    if arrival and arrival.received and uid <= cursor.get("renumbered", 0):
                        is_old = arrival.received <= datetime.fromisoformat(cursor["since"])
                        arrival = None if is_old else arrival
                    keep(arrival, cursor)
                    if arrival:
                        seen = link.client.uid("store", str(uid), "+FLAGS.SILENT", r"(\Seen)")
                        await link.guard(seen)

    async def _first_cursor(self, link: Link) -> Cursor:
        """Whatever is in the mailbox now is someone's own mail, and is left alone."""
        uids, since = await self._uids_after(link, 0), datetime.now(UTC) - CLOCK_SKEW
        if uids:
            log.info("Leaving alone the %d mails that were in the mailbox already.", len(uids))
            lines = await link.call(
                link.client.uid("fetch", str(uids[-1]), "(INTERNALDATE)"), "FETCH"
            )
            since = max(since, _internal_date(lines) or since)
        return {"validity": self._validity, "uid": max(uids, default=0), "since": since.isoformat()}

    async def _uids_after(self, link: Link, last: int) -> list[int]:
        # Without the NOOP, a search misses mail that has only just come.
        await link.call(link.client.noop(), "NOOP")
        lines = await link.call(link.client.uid_search(f"UID {last + 1}:*", charset=None), "SEARCH")
        found = (line.removeprefix(b"SEARCH").split() for line in lines[:-1])
        uids = {int(uid) for line in found if all(map(bytes.isdigit, line)) for uid in line}
        return sorted(uid for uid in uids if uid > last)  # "9:*" matches the last mail, always

    async def _fetch_one(self, link: Link, uid: int) -> Arrival | None:
        """None if it has been deleted. One at a time, as the library recurses on long answers."""
        command = link.client.uid("fetch", str(uid), "(INTERNALDATE BODY.PEEK[])")
        lines = await link.call(command, "FETCH")
        raw = next((line for line in lines if isinstance(line, bytearray)), None)
        return None if raw is None else Arrival(bytes(raw), _internal_date(lines))

    async def wait(self, poll_due: asyncio.Event) -> None:
        async with self._connected() as link:
            if link.client.has_capability("IDLE"):
                await link.idle(poll_due)
            else:
                await poll_due.wait()

    async def close(self) -> None:
        if self._link:
            await self._link.close()


def _internal_date(lines: list[bytes]) -> datetime | None:
    said = b" ".join(line for line in lines if not isinstance(line, bytearray))
    found = re.search(rb'INTERNALDATE " ?(\d+)-(\w+)-(\d+ [^"]+)"', said)
    try:
        date = parsedate_to_datetime(b" ".join(found.groups()).decode()) if found else None
    except ValueError:
        return None
    return date.replace(tzinfo=date.tzinfo or UTC) if date else None
