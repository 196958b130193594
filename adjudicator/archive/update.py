"""Brings the archive's folder up to date with the database."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from adjudicator.archive import club, source
from adjudicator.archive.folder import locked, recall, remember, write
from adjudicator.archive.front import (
    IN_A_LIST,
    OF_EACH_GAME,
    ClubState,
    Front,
    FrontState,
    Recent,
    club_state,
)
from adjudicator.archive.pages import GamePages
from adjudicator.reports.render import Renderer
from adjudicator.store import changes, upkeep
from adjudicator.store.database import Database
from adjudicator.store.tables import GameRow

LAYOUT = 3
"""Raise it when a release changes the pages, so that a worker makes them all again."""
STATE, CLUB = ".state.json", ".club.json"
OURS = ("index.html", "replay.html", "record.json", "feed.xml", "turn-*.*", "superseded-*.*", STATE)


@dataclass
class GameState:
    """What each turn's pages were last made from, so that the next run can skip them."""

    reports: dict[str, str]


class Outcome(NamedTuple):
    """`games` were made, and `changed` counts files. `failures` says why, for each game."""

    games: int
    changed: int
    failures: dict[str, str]
    is_whole: bool
    """No game was left for the next update."""


def _stamp(*basis: object) -> str:
    return sha256(repr((LAYOUT, basis)).encode()).hexdigest()[:12]


class Archive:
    """`url` is where the folder is published."""

    def __init__(
        self, folder: Path, database: Database, renderer: Renderer, url: str | None = None
    ) -> None:
        self.folder, self.database, self.renderer, self.url = folder, database, renderer, url
        self.front_page = folder / "index.html"
        self._club: tuple[ClubState, club.Club | None] | None = None
        self._is_new = True

    def update(
        self,
        afresh: bool = False,
        most: int | None = None,
        advance: Callable[[int], None] | None = None,
    ) -> Outcome:
        """With `afresh`, make every page again. Either way, only what differs is written.

        A disk or database error is raised. A game that fails otherwise is left until it moves, or
        the worker starts again. At `most` so many games are looked at. Each calls `advance`.
        """
        with locked(self.folder):
            front, changed = self._open_front(afresh)
            with self.database.reading() as session:
                waiting = changes.waiting(session, "to_archive")
            waiting, is_whole, made = waiting[:most], most is None or len(waiting) <= most, 0
            if not (waiting or front.state.recent):
                changed += front.write()
            for number, own in groupby(waiting, lambda one: one.game_id // IN_A_LIST):
                batch, games = list(own), dict[int, Recent | None]()
                for id_, _ in batch:
                    changed += self._look_at(id_, games, front, afresh)
                    if advance:
                        advance(1)
                changed += front.take_in(number, games) + front.write()
                made += sum(map(bool, games.values()))
                remember(self.folder / STATE, front.state)
                with self.database.transaction() as session:
                    for one in batch:
                        changes.note_seen(session, "to_archive", one)
            return Outcome(made, changed, front.state.failures, is_whole)

    def _open_front(self, afresh: bool) -> tuple[Front, int]:
        """Also bring the club's pages up to date, and return how many files that has changed."""
        with self.database.reading() as session:
            stamp, mark = _stamp(self.url, upkeep.restore_mark(session)), upkeep.club_mark(session)
        state = recall(self.folder / STATE, FrontState) if self.front_page.exists() else None
        if is_anew := afresh or state is None or state.stamp != stamp:
            state, self._club = FrontState(stamp), None
        elif self._club is None and (stored := recall(self.folder / CLUB, ClubState)):
            self._club = stored, None
        assert state
        if is_anew or (self._is_new and state.failures):
            with self.database.transaction() as session:
                changes.archive_again(session, None if is_anew else list(state.failures))
        self._is_new = False
        if self._club and self._club[0].mark == mark:
            return Front(self.folder, self.renderer, self.url, state, self._club[0]), 0
        with self.database.reading() as session:
            now = club.read(session)
        before = self._club[1] if self._club else None
        changed = club.write_pages(self.folder, self.renderer, now, before)
        front = Front(
            self.folder, self.renderer, self.url, state, club_state(self.renderer, now, mark)
        )
        if not self._club or (self._club[0].names, self._club[0].linked) != (
            now.names,
            front.club.linked,
        ):
            changed += front.write_lists()
        if self._club and (people := {*self._club[0].linked} ^ {*front.club.linked}):
            with self.database.transaction() as session:  # their names become links, or cease to be
                changes.archive_again(session, club.games_of(session, people))
        if not is_anew:  # else it would be empty until the games are made
            changed += front.write()
        remember(self.folder / CLUB, front.club)
        remember(self.folder / STATE, state)
        self._club = front.club, now
        return front, changed

    def _look_at(
        self, game_id: int, games: dict[int, Recent | None], front: Front, afresh: bool
    ) -> int:
        """Note the game in `games` or as a failure, and return how many files have changed."""
        failures = front.state.failures
        with self.database.reading() as session:
            row = session.get_one(GameRow, game_id)
            failures.pop(name := row.name, None)
            read = source.read(session, row) if source.is_public(row) else None
        if read is None:
            games[game_id] = None
            return self._prune(name, set())
        try:
            pages = GamePages(self.renderer, read, self.url, front.club.linked)
            changed = self._write_game(pages, afresh)
        except (OSError, OperationalError):
            raise
        except Exception as error:
            failures[name] = f"{type(error).__name__}: {error}"
            return 0
        news = [one._replace(content=()) for one in pages.news[-OF_EACH_GAME:]]
        games[game_id] = Recent(pages.summary, news)
        return changed

    def _write_game(self, pages: GamePages, afresh: bool) -> int:
        """Write a game's pages, each before those that link to it, and the state last of all."""
        folder, stamps, files = self.folder / "games" / pages.source.name, {}, {}
        before = None if afresh else recall(folder / STATE, GameState)
        for stem, basis, make in reversed(list(pages.reports())):
            stamps[stem] = _stamp(pages.summary.players, basis)
            if before is None or before.reports.get(stem) != stamps[stem]:
                files[f"{stem}.html"], files[f"{stem}.txt"] = make()
        files |= pages.others()
        changed = sum(write(folder / name, text) for name, text in files.items())
        reports = {f"{stem}.{kind}" for stem in stamps for kind in ("html", "txt")}
        changed += self._prune(pages.source.name, {*files, *reports, STATE})
        remember(folder / STATE, GameState(stamps))
        return changed

    def _prune(self, name: str, wanted: set[str]) -> int:
        """Remove the pages that a game no longer has, and nothing that someone else put there."""
        found = (file for pattern in OURS for file in (self.folder / "games" / name).glob(pattern))
        stale = [file for file in found if file.name not in wanted]
        for file in stale:
            file.unlink()
        return len(stale)
