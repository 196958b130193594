"""Hands written mails to the server, and notes what becomes of those that it does not take."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from adjudicator.judge.service import Judge
from adjudicator.mail.keys import without_keys
from adjudicator.mail.parse.decode import clean
from adjudicator.mail.transport.base import Blocked, Interrupted, Outbox, Rejected, Unconfirmed
from adjudicator.store import mails
from adjudicator.store.tables import OutboundRow, Progress

log = logging.getLogger(__name__)

LONGEST_DEFERRAL, LONGEST_BLOCK = timedelta(hours=1), timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=5)
MOST_INTERRUPTIONS = 3  # of one mail, before the mails behind it go first
MOST_COPIES = 3  # of a mail that the server never confirms
MOST_BLOCKED = 3  # whole mails in a row, after which the server is given a rest
SECONDS_TO_FINISH = 5  # for the mail that is on its way when the worker is told to stop


class Block(NamedTuple):
    """The server's refusal of mail to one recipient, which is tried again from `until` on.

    It `is_alone` if the reason was vague, and the server has taken another mail since.
    """

    error: Blocked
    until: datetime
    times: int
    is_alone: bool = False


class MailSender:
    """A deferred mail first waits `pause` seconds.

    `blocks` are not stored, so a restart with mended settings sends everything at once.
    """

    def __init__(self, judge: Judge, outbox: Outbox, pause: float) -> None:
        self.judge, self.outbox, self.pause = judge, outbox, pause
        self.unrecorded: dict[int, datetime] = {}
        """The mails that are sent, of which the database has yet to be told."""
        self.blocks: dict[str, Block] = {}
        self._blocked_in_a_row = 0

    def record_sent(self) -> None:
        if self.unrecorded:
            with suppress(OperationalError):
                with self.judge.database.transaction() as session:
                    mails.note_sent(session, self.unrecorded)
                self.unrecorded = {}

    async def send(self, batch: Sequence[mails.Queued], lanes: int) -> None:
        """Send up to `lanes` mails at a time. After an error, only those on their way go on.

        Broken off by a stop, a mail might arrive and still be sent again, so it may finish.
        """
        left = list(reversed(batch))

        async def lane() -> None:
            try:
                while left:
                    if (mail := left.pop()).recipient not in self.blocked():
                        await self._send(mail)
            finally:
                left.clear()

        tasks = [asyncio.create_task(lane()) for _ in range(lanes)]
        try:
            await asyncio.wait(tasks)
        except asyncio.CancelledError:
            left.clear()
            await asyncio.wait(tasks, timeout=SECONDS_TO_FINISH)
            raise
        finally:
            for task in tasks:
                task.cancel()
            errors = [one.exception() for one in tasks if one.done() and not one.cancelled()]
        if error := next(filter(None, errors), None):
            raise error

    def blocked(self) -> list[str]:
        """Return the recipients who are not to be tried just now, even if the clock went back."""
        now = self.judge.clock()
        return [to for to, one in self.blocks.items() if now < one.until <= now + LONGEST_BLOCK]

    def refusal(self) -> Blocked | None:
        """Return why mail is blocked, if any still waits."""
        if self.blocks:
            with self.judge.database.reading() as session:
                waiting = mails.recipients_waiting(session)
            self.blocks = {to: block for to, block in self.blocks.items() if to in waiting}
        return next((block.error for block in self.blocks.values()), None)

    async def _send(self, mail: mails.Queued) -> None:
        try:
            await self.outbox.send(self.judge.config.address, mail.recipient, mail.raw)
        except Blocked as error:
            block = self.blocks.get(mail.recipient)
            if block and block.is_alone and error.is_vague:
                del self.blocks[mail.recipient]
                self._note_failure(mail.id, Rejected(str(error), for_good=True))
                return
            self._note_block(mail, error)
            self._blocked_in_a_row += error.is_after_data
            if error.is_after_data and self._blocked_in_a_row % MOST_BLOCKED == 0:
                raise
        except (Rejected, Interrupted) as error:
            self.blocks.pop(mail.recipient, None)
            if self._note_failure(mail.id, error):
                raise
        else:
            answers = f", the answer to mail {mail.inbound_id}," if mail.inbound_id else ""
            log.info("Sent o%d%s to %s: %s", mail.id, answers, mail.recipient, mail.subject)
            self.unrecorded[mail.id] = now = self.judge.clock()
            self.blocks.pop(mail.recipient, None)
            self._blocked_in_a_row = 0
            for address, block in self.blocks.items():
                if block.error.is_vague:
                    self.blocks[address] = block._replace(until=now, is_alone=True)

    def _note_block(self, mail: mails.Queued, error: Blocked) -> None:
        """Note a refusal and let the mail wait.

        Others are tried, in case the refusal is its alone.
        """
        times = self.blocks[mail.recipient].times + 1 if mail.recipient in self.blocks else 1
        until = self.judge.clock() + min(self._wait(times), LONGEST_BLOCK)
        self.blocks[mail.recipient] = Block(error, until, times)
        with self.judge.database.transaction() as session:
            row = session.get_one(OutboundRow, mail.id)
            row.attempts, row.error = row.attempts + 1, in_a_line(error)
        log.warning("Mail o%d to %s waits: %s", mail.id, mail.recipient, row.error)

    def _note_failure(self, mail: int, error: Rejected | Interrupted) -> bool:
        """Return whether the mail is to be tried again ahead of all others."""
        now = self.judge.clock()
        with self.judge.database.transaction() as session:
            row = session.get_one(OutboundRow, mail)
            row.attempts, row.error = row.attempts + 1, in_a_line(error)
            row.unconfirmed = (row.unconfirmed or 0) + isinstance(error, Unconfirmed)
            if is_last := row.unconfirmed >= MOST_COPIES:
                row.error += f". It may have arrived, but none of {MOST_COPIES} tries was confirmed"
            elif isinstance(error, Interrupted) and row.attempts <= MOST_INTERRUPTIONS:
                return True
            for_good = is_last or (isinstance(error, Rejected) and error.for_good)
            if for_good or (row.attempts > 1 and now - row.queued_at > GIVE_UP_AFTER):
                row.state = Progress.FAILED
                log.error("Mail o%d to %s cannot be delivered: %s", mail, row.recipient, row.error)
            else:
                row.retry_at = now + min(self._wait(row.attempts), LONGEST_DEFERRAL)
                log.warning(
                    "Mail o%d to %s will be tried again: %s", mail, row.recipient, row.error
                )
        return False

    def _wait(self, times: int) -> timedelta:
        return timedelta(seconds=self.pause * 2 ** min(times - 1, 20))


def in_a_line(error: Exception) -> str:
    """Return a server's words, fit to be stored and shown."""
    return without_keys(" ".join(clean(str(error)).split()))
