"""Queues the public reports and sends them, on connections of its own, so that no mail waits."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime, timedelta

from sqlalchemy.exc import OperationalError

from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.service import PASSING, Judge, describe_error
from adjudicator.mail.parse.decode import clean
from adjudicator.mail.transport.base import Rejected, TransportError
from adjudicator.store import changes, counts, posts
from adjudicator.store.tables import Json, PostRow, Progress

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=30), timedelta(hours=1)
TELL_AFTER = timedelta(hours=6)

Send = Callable[[str, bytes], Awaitable[None]]
"""Takes a Message-ID and the post."""


class Publisher:
    """A post is never given up: whatever stops it is a matter of settings or servers.

    `targets` names each channel's list or group. `work_out` gives the rows for a game's news and
    `write` a post's bytes, both in the background.
    """

    def __init__(
        self,
        judge: Judge,
        channels: Mapping[str, Send],
        targets: Mapping[str, str],
        work_out: Callable[[int, datetime], Awaitable[list[Json]]],
        write: Callable[[int, datetime], Awaitable[bytes | None]],
    ) -> None:
        self.judge, self.database = judge, judge.database
        self.channels, self.targets = channels, targets
        self._work_out, self._write = work_out, write
        self._failing: dict[int, int] = {}
        """The games whose reports could not be worked out, with their changes by then."""

    async def queue_all(self) -> None:
        with self.database.reading() as session:
            waiting = changes.waiting(session, "to_post")
        for one in waiting:
            if self._failing.get(one.game_id) != one.changes:
                await self._queue(one)

    async def _queue(self, game: changes.Changed) -> None:
        try:
            rows = await self._work_out(game.game_id, self.judge.clock())
        except PASSING:
            raise
        except Exception:
            self._failing[game.game_id] = game.changes
            log.error("A game's public report cannot be worked out:\n%s", describe_error())
            text = "A game's public report met an error, which is in the log. It waits."
            return self.judge.report(Trouble("unqueued post", text))
        with self.database.transaction() as session:
            session.add_all(PostRow(**row) for row in rows)
            changes.note_seen(session, "to_post", game)
        return None

    async def send_all(self, channel: str, is_impatient: bool = False) -> None:
        """Send the posts that are due.

        With `is_impatient`, one that has failed is tried at once.
        """
        ahead, failed = LONGEST_PAUSE if is_impatient else timedelta(), set[int]()
        while True:
            with self.database.reading() as session:
                due = posts.due(session, channel, self.judge.clock() + ahead)
            if not (due := [post for post in due if post.id not in failed]):
                return
            for post in due:
                if self._is_over_budget(channel):
                    return
                try:
                    await self._send(post)
                except TransportError as error:  # the server is down for the others too
                    for one in due[due.index(post) :]:
                        self._note_failure(one, str(error))
                    return
                except OperationalError:
                    raise
                except Exception as error:
                    failed.add(post.id)
                    kind = "" if isinstance(error, Rejected) else f"{type(error).__name__}: "
                    self._note_failure(post, f"{kind}{error}")

    def _is_over_budget(self, channel: str) -> bool:
        """Like reports that ask nothing, posts to the list wait once half the budget is spent."""
        if channel != posts.LIST or not (budget := self.judge.config.daily_budget):
            return False
        with self.database.reading() as session:
            return 2 * counts.sent(session, self.judge.clock()) >= budget

    async def _send(self, post: PostRow) -> None:
        if raw := await self._write(post.id, self.judge.clock()):
            await self.channels[post.channel](post.message_id, raw)
            log.info("Posted %s to %s.", post.message_id, self.targets[post.channel])
        with self.database.transaction() as session:
            row = session.get_one(PostRow, post.id)
            row.state, row.error = Progress.DONE, None
            row.sent_at = self.judge.clock() if raw else None

    def _note_failure(self, post: PostRow, why: str) -> None:
        now, target = self.judge.clock(), self.targets[post.channel]
        why = " ".join(clean(why).split())[:300].rstrip(".")
        with self.database.transaction() as session:
            row = session.get_one(PostRow, post.id)
            row.retry_at = now + min(FIRST_PAUSE * 2 ** min(row.attempts, 10), LONGEST_PAUSE)
            row.attempts, row.error = row.attempts + 1, why
        if why != post.error:
            log.warning("A public report to %s waits: %s.", target, why)
        if now - post.queued_at >= TELL_AFTER:
            text = (
                f"Public reports do not reach {target}: {why}. They wait, and no game is held up."
            )
            self.judge.report(Trouble(f"posts {post.channel}", text))
