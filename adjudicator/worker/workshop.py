"""The jobs that take too long to run between two mails. `background.py` runs them.

Whatever they take and return must be fit for pickling.
"""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Self

from adjudicator.archive.update import Archive, Outcome
from adjudicator.engine.search.review import Review
from adjudicator.judge.jobs import thinking
from adjudicator.judge.service import Judge
from adjudicator.judge.tables.table import Table
from adjudicator.outbox.writer import Writer
from adjudicator.publish import bulletins
from adjudicator.publish.writer import PostWriter
from adjudicator.record.cache import Positions
from adjudicator.record.format import Record
from adjudicator.record.review import reviewing
from adjudicator.settings.settings_file import Settings
from adjudicator.store import mails, posts, records
from adjudicator.store.mails import Queued
from adjudicator.store.tables import GameRow, Json, PostRow

GAMES_AT_A_TIME = 5  # of the archive's, so that other jobs get their turn while it is made anew
REVIEW_SECONDS = 0.5  # at a time, for the same reason


class Workshop:
    def __init__(self, judge: Judge, settings: Settings) -> None:
        self.database, renderer, url = judge.database, settings.renderer, settings.archive_url
        self.writer = Writer(judge.config, renderer)
        self.archive = Archive(settings.archive, self.database, renderer, url)
        self._positions, self._clock = Positions(), judge.clock
        self._review: tuple[object, Generator[float, None, Review]] | None = None
        targets = {}
        if settings.publish.list:
            targets[posts.LIST] = settings.publish.list
        if settings.publish.news:
            targets[posts.NEWS] = settings.publish.news.group
        self.post_writer = PostWriter(renderer, settings.address, targets, url)

    @classmethod
    def opener(cls, settings: Settings) -> Callable[[], Self]:
        """Return what opens a workshop with the same settings in another process."""
        values = {name: getattr(settings, name) for name in Settings.model_fields}
        return partial(cls._open, values)

    @classmethod
    def _open(cls, values: Json) -> Self:
        settings = Settings.model_construct(**values)
        return cls(settings.judge(), settings)

    def write_mail(self, mail: Queued, now: datetime) -> Queued:
        with self.database.reading() as session:
            return self.writer.write(session, mail, now)

    def write_ahead(self, mail_ids: Sequence[int], now: datetime) -> list[Queued]:
        """Write mails from far down the queue. One that fails is left to the worker."""
        written = []
        with self.database.reading() as session:
            for mail in mails.waiting(session, mail_ids):
                with suppress(Exception):
                    written.append(self.writer.write(session, mail, now))
        return written

    def think(self, game_id: int) -> thinking.Thought:
        with self.database.reading() as session:
            row = session.get_one(GameRow, game_id)
            return thinking.think(Table(session, row, self._clock(), self._positions))

    def go_on_reviewing(self, game_id: int, head: int | None) -> Review | None:
        """Do a little more of a game's review, and return it once it is whole."""
        if self._review is None or self._review[0] != (game_id, head):
            with self.database.reading() as session:
                content = records.content_at(session, session.get_one(GameRow, game_id), head, 0)
            self._review = (game_id, head), reviewing(Record(**content))
        under_way, self._review = self._review, None
        until = time.process_time() + REVIEW_SECONDS
        try:
            while time.process_time() < until:
                next(under_way[1])
        except StopIteration as finished:
            whole: Review = finished.value
            return whole
        self._review = under_way
        return None

    def update_archive(self) -> tuple[Outcome, float]:
        """Bring a few games' pages up to date. Also return the CPU seconds that this took."""
        start = time.process_time()
        return self.archive.update(most=GAMES_AT_A_TIME), time.process_time() - start

    def work_out_posts(self, game_id: int, now: datetime) -> list[Json]:
        """Return the fields of the `PostRow`s that a game's news calls for."""
        sender, channels = self.post_writer.sender, list(self.post_writer.targets)
        with self.database.reading() as session:
            rows = bulletins.posts_for(session, game_id, sender, channels, now)
        return [row.model_dump() for row in rows]

    def write_post(self, post_id: int, now: datetime) -> bytes | None:
        with self.database.reading() as session:
            return self.post_writer.write(session, session.get_one(PostRow, post_id), now)
