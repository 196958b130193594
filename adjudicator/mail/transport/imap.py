"""Fetches mail from an IMAP mailbox. It marks mail as read, and never moves or deletes any."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from itertools import chain

from aioimaplib import quoted

from adjudicator.mail.parse import limits
from adjudicator.mail.transport.base import (
    SPAM_FOLDER,
    Arrival,
    Cursor,
    Keep,
    Server,
    TransportError,
)
from adjudicator.mail.transport.imap_link import Link

log = logging.getLogger(__name__)

CLOCK_SKEW = timedelta(minutes=5)
MARKED_AT_ONCE = 100
MOST_UNREAD = 200  # the newest unread mails, among which one that was passed over is looked for
BROKEN_IDLES, IDLE_REST = 3, 1800  # after so many in a row, IDLE is not used for so many seconds

_FOLDER = re.compile(rb'(?:LIST )?\(([^)]*)\) (?:"[^"]+"|NIL) "?([ -~]+?)"?')


class ImapInbox:
    """The cursor holds when the judge first started, and a place in the inbox.

    A place is the last UID read, its UIDVALIDITY, the UIDs that the server would not give out, and
    those that were `passed` on but are still unread. Any other unread mail is fetched, whatever its
    UID, since some servers number mail from 1 again. The place in the spam folder is under `spam`.
    """

    def __init__(self, server: Server) -> None:
        self.server = server
        self.name = f"imap:{server.username}"
        self._link: Link | None = None
        self._validity = 0  # of the selected folder
        self._spam_folder: str | None = None
        self._spam_status: object = None
        self._broken_idles, self._idle_from = 0, 0.0

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Link]:
        try:
            if self._link is None or not self._link.alive:
                self._link = link = Link(self.server)
                await link.log_in()
                await self._select(link, "INBOX")
                self._spam_folder = self._spam_status = None
            yield self._link
        except BaseException:
            if self._link:
                self._link.abort()
            raise

    async def _select(self, link: Link, folder: str) -> None:
        lines = await link.call(link.client.select(quoted(folder)), f"to open {folder}")
        self._validity = _number(b"UIDVALIDITY", lines)

    async def fetch(self, cursor: Cursor | None, keep: Keep) -> int:
        async with self._connected() as link:
            if cursor is None:
                keep(None, cursor := await self._first_cursor(link))
            # The inbox comes last, so that nothing can slip into it unannounced before IDLE.
            cursor = await self._read_spam(link, cursor, keep)
            cursor = await self._read(link, cursor, datetime.fromisoformat(cursor["since"]), keep)
            return len(cursor.get("stuck", [])) + len(cursor.get("spam", {}).get("stuck", []))

    async def _read_spam(self, link: Link, cursor: Cursor, keep: Keep) -> Cursor:
        if (folder := self._spam_folder or await self._find_spam_folder(link)) is None:
            return cursor
        status = await link.guard(link.client.status(quoted(folder), "(UIDNEXT UIDVALIDITY)"))
        state = [_number(name, status.lines) for name in (b"UIDNEXT", b"UIDVALIDITY")]
        self._spam_folder = folder if status.result == "OK" else None
        if status.result != "OK" or state == self._spam_status:
            return cursor

        def keep_spam(arrival: Arrival | None, place: Cursor) -> bool:
            return keep(arrival and replace(arrival, is_spam=True), cursor | {"spam": place})

        place, since = cursor.get("spam", {}), datetime.fromisoformat(cursor["since"])
        try:
            await self._select(link, folder)
        except TransportError as error:
            log.warning("%s", error)
        else:
            place = await self._read(link, place, since, keep_spam)
        await self._select(link, "INBOX")
        self._spam_status = None if place.get("stuck") else state
        return cursor | {"spam": place}

    async def _find_spam_folder(self, link: Link) -> str | None:
        """Find the spam folder by its mark (RFC 6154), or else by its name."""
        answer = await link.guard(link.client.list('""', "*"))
        folders = [found for line in answer.lines if (found := _FOLDER.fullmatch(line))]
        marked = (found for found in folders if b"\\junk" in found[1].lower().split())
        named = (found for found in folders if re.fullmatch(SPAM_FOLDER, found[2].decode()))
        return next((found[2].decode() for found in chain(marked, named)), None)

    async def _read(self, link: Link, place: Cursor, since: datetime, keep: Keep) -> Cursor:
        """Read everything new in the selected folder, and return the place after it."""
        before = place
        if place.get("validity") != self._validity:
            # What was judged before is seen as a repeat.
            if "validity" in place:
                log.warning("The server has renumbered a folder, so it is read again.")
            top = max(await self._uids_after(link, 0), default=0)
            fresh: Cursor = {"uid": 0, "renumbered": top, "stuck": [], "passed": []}
            place = place | {"validity": self._validity} | fresh
        new = await self._uids_after(link, place["uid"])
        unread = (await self._search(link, "UNSEEN"))[-MOST_UNREAD:]
        stuck, passed = place.get("stuck", []), set(place.get("passed", []))
        stuck = stuck and await self._search(link, f"UID {','.join(map(str, stuck))}")
        place = place | {"stuck": stuck, "passed": [uid for uid in unread if uid in passed]}
        if place != before:
            keep(None, place)
        uids = sorted({*stuck, *(set(unread) - passed), *new})
        while uids:
            for start in range(0, len(uids), MARKED_AT_ONCE):
                batch = uids[start : start + MARKED_AT_ONCE]
                place = await self._read_batch(link, place, batch, since, keep)
            # New mail is announced only once, perhaps in the answer to a FETCH, so look again.
            uids = await self._uids_after(link, place["uid"])
        return place

    async def _read_batch(
        self, link: Link, place: Cursor, uids: list[int], since: datetime, keep: Keep
    ) -> Cursor:
        kept = []
        for uid in uids:
            is_new = uid > max(place["uid"], place.get("renumbered", 0))
            may_be_old = place["uid"] < uid and not is_new
            stuck, passed = [other for other in place["stuck"] if other != uid], place["passed"]
            try:
                arrival = await self._fetch_one(link, uid, since if may_be_old else None)
            except _Withheld:
                log.warning("The server withholds mail %d. It will be asked again.", uid)
                arrival, stuck = None, [*stuck, uid]
            if arrival:
                passed = [*passed[-MOST_UNREAD:], uid]
                is_older = not is_new and arrival.received is not None and arrival.received <= since
                arrival = replace(arrival, is_older=is_older and uid not in place["stuck"])
            place = place | {"uid": max(uid, place["uid"]), "stuck": stuck, "passed": passed}
            if keep(arrival, place):
                kept.append(uid)
        if kept:
            marking = link.client.uid(
                "store", ",".join(map(str, kept)), "+FLAGS.SILENT", r"(\Seen)"
            )
            if (await link.guard(marking)).result == "OK":
                place = place | {"passed": [uid for uid in place["passed"] if uid not in kept]}
                keep(None, place)
        return place

    async def _first_cursor(self, link: Link) -> Cursor:
        """Start after the mailbox's present mail, but for any that is unread and has a key."""
        uids, since = await self._uids_after(link, 0), datetime.now(UTC) - CLOCK_SKEW
        if uids:
            log.info("Of the %d mails in the mailbox, only replies to ours count.", len(uids))
            lines = await link.call(
                link.client.uid("fetch", str(uids[-1]), "(INTERNALDATE)"), "FETCH"
            )
            since = max(since, _internal_date(lines) or since)
        return {"validity": self._validity, "uid": max(uids, default=0), "since": since.isoformat()}

    async def _uids_after(self, link: Link, last: int) -> list[int]:
        # Without the NOOP, a search misses mail that has only just come.
        await link.call(link.client.noop(), "NOOP")
        uids = await self._search(link, f"UID {last + 1}:*")
        return [uid for uid in uids if uid > last]  # "9:*" matches the last mail, always

    async def _search(self, link: Link, criterion: str) -> list[int]:
        lines = await link.call(link.client.uid_search(criterion, charset=None), "SEARCH")
        found = (line.removeprefix(b"SEARCH").split() for line in lines[:-1])
        return sorted({int(uid) for line in found if all(map(bytes.isdigit, line)) for uid in line})

    async def _fetch_one(self, link: Link, uid: int, since: datetime | None) -> Arrival | None:
        """Return the mail, or None if it is too old."""

        async def ask(items: str, seconds: float | None = None) -> list[bytes]:
            answer = await link.guard(link.client.uid("fetch", str(uid), f"({items})"), seconds)
            if answer.result != "OK":
                raise _Withheld
            return list(answer.lines)

        if since and (received := _internal_date(await ask("INTERNALDATE"))) and received <= since:
            return None
        # The start of a mail is mostly all of it, and tells of the rest how large it is.
        lines = await ask(f"INTERNALDATE RFC822.SIZE BODY.PEEK[]<0.{limits.MOST_HEADER_BYTES}>")
        raw, size = _literal(lines), _number(b"RFC822.SIZE", lines)
        if raw and size > limits.MOST_BYTES:
            raw = limits.cut(raw)
        elif raw and (len(raw) >= limits.MOST_HEADER_BYTES or len(raw) < size):
            raw = _literal(await ask("BODY.PEEK[]", self.server.timeout * (1 + size // limits.MB)))
        if raw is None:
            raise _Withheld
        return Arrival(raw, _internal_date(lines))

    async def wait(self, poll_due: asyncio.Event) -> None:
        async with self._connected() as link:
            if not link.client.has_capability("IDLE") or time.monotonic() < self._idle_from:
                await poll_due.wait()
                return
            self._broken_idles += 1
            if self._broken_idles > BROKEN_IDLES:
                log.warning("The server keeps ending IDLE, so for a while mail is only polled.")
                self._broken_idles, self._idle_from = 0, time.monotonic() + IDLE_REST
                return
            await link.idle(poll_due)
            self._broken_idles = 0

    async def close(self) -> None:
        if self._link:
            await self._link.close()


class _Withheld(Exception):
    """The server answers NO or nothing for one mail, which may be damaged or just deleted."""


def _literal(lines: list[bytes]) -> bytes | None:
    return next((bytes(line) for line in lines if isinstance(line, bytearray)), None)


def _said(lines: list[bytes]) -> bytes:
    """Return the server's own words, without the mail that it sends among them."""
    return b" ".join(line for line in lines if not isinstance(line, bytearray))


def _number(name: bytes, lines: list[bytes]) -> int:
    found = re.search(re.escape(name) + rb" (\d+)", _said(lines))
    return int(found[1]) if found else 0


def _internal_date(lines: list[bytes]) -> datetime | None:
    found = re.search(rb'INTERNALDATE " ?(\d+)-(\w+)-(\d+ [^"]+)"', _said(lines))
    try:
        date = parsedate_to_datetime(b" ".join(found.groups()).decode()) if found else None
    except ValueError:
        return None
    return date.replace(tzinfo=date.tzinfo or UTC) if date else None
