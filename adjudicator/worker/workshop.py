"""The jobs that take too long to run between two mails. `background.py` runs them.

Whatever they take and return must be fit for pickling.
"""

import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Self

from adjudicator.archive.update import Archive, Outcome
from adjudicator.judge.service import Judge
from adjudicator.judge.tables import deadlines
from adjudicator.outbox.writer import Writer
from adjudicator.publish import bulletins
from adjudicator.publish.writer import PostWriter
from adjudicator.settings.settings_file import Settings
from adjudicator.store import posts
from adjudicator.store.mails import Queued
from adjudicator.store.tables import Json, PostRow

GAMES_AT_A_TIME = 5  # of the archive's, so that other jobs get their turn while it is made anew


class Workshop:
    def __init__(self, judge: Judge, settings: Settings) -> None:
        self.database, renderer, url = judge.database, settings.renderer, settings.archive_url
        self.writer = Writer(judge.config, renderer)
        self.archive = Archive(settings.archive, self.database, renderer, url)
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
            due = partial(deadlines.due_if_sent, session, mail, now)
            return self.writer.write(session, mail, now, due)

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
