"""Has the second process write the mails that wait far down a long queue.

Nothing is stored, and the worker never waits for it: a mail that is not ready when its turn comes
is written by the worker, as in a short queue.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from adjudicator.judge.service import Judge
from adjudicator.store import mails
from adjudicator.store.mails import Queued

log = logging.getLogger(__name__)

HEAD_START = 32  # mails that are left to the worker, lest both processes write the same
MOST_AHEAD, AT_A_TIME = 240, 12

WriteAhead = Callable[[Sequence[int], datetime], Awaitable[list[Queued]]]


class Ahead:
    def __init__(self, judge: Judge, write: WriteAhead) -> None:
        self.judge, self.write = judge, write
        self._written: dict[int, Queued] = {}
        self._task: asyncio.Task[None] | None = None
        self._reached = self._asked_for = 0

    def take(self, mail: Queued) -> Queued:
        """Return the mail whose turn has come, with its words if they were written for it."""
        self._reached = mail.id
        early = self._written.pop(mail.id, None)
        is_good = early and (early.letter, early.recipient) == (mail.letter, mail.recipient)
        return early if early and is_good else mail

    def go_on(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write_all())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self._written, self._asked_for = None, {}, 0

    async def _write_all(self) -> None:
        try:
            while mail_ids := self._next():
                self._asked_for = mail_ids[-1]
                written = await self.write(mail_ids, self.judge.clock())
                both = (*self._written.values(), *written)
                self._written = {mail.id: mail for mail in both if mail.id > self._reached}
        except Exception as error:
            log.warning("The second process could not help with the mail: %s", error)

    def _next(self) -> list[int]:
        with self.judge.database.reading() as session:
            far_back = mails.far_back(session, self._reached, HEAD_START, MOST_AHEAD)
        return [one for one in far_back if one > self._asked_for][:AT_A_TIME]
