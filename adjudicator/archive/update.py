"""Brings the archive's folder up to date with the database."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from inspect import getfile
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from adjudicator.archive import club, source
from adjudicator.archive.folder import Shelf, locked, recall, remember, stamp, stamp_of_files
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
from adjudicator.engine.registry import find_game
from adjudicator.reports.render import Renderer
from adjudicator.store import changes, upkeep
from adjudicator.store.database import Database
from adjudicator.store.tables import GameRow

LAYOUT = 3
"""Raise it when a release changes the pages, so that a worker makes them all again."""
STATE, CLUB, CLUB_PAGES = ".state.json", ".club.json", ".pages.json"
OF_A_GAME = ("index.html", "replay.html", "record.json", "feed.xml", "turn-*.*", "superseded-*.*")
OF_THE_CLUB = ("players/*/index.html", "leagues/*/index.html")


class Outcome(NamedTuple):
    """`games` were made, and `changed` counts files. `failures` says why, for each game."""

    games: int
    changed: int
    failures: dict[str, str]
    is_whole: bool
    """No game was left for the next update."""


class Look(NamedTuple):
    """What came of looking at a game. One that has no pages has no `recent`."""

    name: str
    changed: int = 0
    recent: Recent | None = None
    failure: str = ""


LookAtAll = Callable[[Sequence[int], Sequence[int]], Iterable[Look]]
"""Does what `Archive.look_at_all` does."""


class Archive:
    """`url` is where the folder is published."""

    def __init__(
        self, folder: Path, database: Database, renderer: Renderer, url: str | None = None
    ) -> None:
        self.folder, self.database, self.renderer, self.url = folder, database, renderer, url
        self.front_page = folder / "index.html"
        self._is_new = True

    def update(
        self, afresh: bool = False, most: int | None = None, look_at_all: LookAtAll | None = None
    ) -> Outcome:
        """Look at the games that have changed, or `afresh` at all, but at `most` at so many.

        A disk or database error is raised. A game that fails otherwise is left until it moves, or
        the worker starts again.
        """
        with locked(self.folder):
            front, changed = self._open_front(afresh)
            with self.database.reading() as session:
                waiting = changes.waiting(session, "to_archive")
            waiting, is_whole, made = waiting[:most], most is None or len(waiting) <= most, 0
            if not (waiting or front.state.recent):
                changed += front.write()
            ids = [one.game_id for one in waiting]
            looks = (look_at_all or self.look_at_all)(front.club.linked, ids)
            seen = zip(waiting, looks, strict=True)
            for number, own in groupby(seen, lambda one: one[0].game_id // IN_A_LIST):
                batch = dict(own)
                changed += self._take_in(front, number, batch)
                made += sum(look.recent is not None for look in batch.values())
            return Outcome(made, changed, front.state.failures, is_whole)

    def _take_in(self, front: Front, number: int, batch: dict[changes.Changed, Look]) -> int:
        """Put the games of one list on the front. Return how many files they have changed."""
        games = dict[int, Recent | None]()
        for game, look in batch.items():
            front.state.failures.pop(look.name, None)
            if look.failure:
                front.state.failures[look.name] = look.failure
            else:
                games[game.game_id] = look.recent
        changed = front.take_in(number, games) + front.write()
        remember(self.folder / STATE, front.state)
        with self.database.transaction() as session:
            for game in batch:
                changes.note_seen(session, "to_archive", game)
        return changed + sum(look.changed for look in batch.values())

    def _open_front(self, afresh: bool) -> tuple[Front, int]:
        """Return the front, and how many files have changed with the club's pages."""
        with self.database.reading() as session:
            wanted = stamp(LAYOUT, (self.url, upkeep.restore_mark(session)))
            mark = upkeep.club_mark(session)
        state = recall(self.folder / STATE, FrontState) if self.front_page.exists() else None
        if afresh or state is None or state.stamp != wanted:
            self._look_again(None)
            return self._with_club(FrontState(wanted), mark, None)
        if self._is_new and state.failures:
            self._look_again(list(state.failures))
        self._is_new = False
        before = recall(self.folder / CLUB, ClubState)
        if before and before.mark == mark:
            return Front(self.folder, self.renderer, self.url, state, before), 0
        return self._with_club(state, mark, before)

    def _with_club(
        self, state: FrontState, mark: str, before: ClubState | None
    ) -> tuple[Front, int]:
        """Bring the club's pages up to date, and all else that shows members' names."""
        with self.database.reading() as session:
            whole = club.read(session)
            now = club_state(self.renderer, whole, mark)
            # Their names become links, or cease to be.
            relinked = club.games_of(session, {*before.linked} ^ {*now.linked}) if before else []
        shelf = Shelf(self.folder / CLUB_PAGES, OF_THE_CLUB, self._edition)
        changed = shelf.hold(club.files(self.renderer, whole))
        front = Front(self.folder, self.renderer, self.url, state, now)
        if not before or (before.names, before.linked) != (now.names, now.linked):
            changed += front.write_lists()
        if state.recent:  # else it would be empty until the games are made
            changed += front.write()
        self._look_again(relinked)
        remember(self.folder / CLUB, now)
        remember(self.folder / STATE, state)
        return front, changed

    def _look_again(self, names: Sequence[str] | None) -> None:
        with self.database.transaction() as session:
            changes.archive_again(session, names)

    @cached_property
    def _edition(self) -> object:
        """What every page is made with."""
        return LAYOUT, stamp_of_files(*self.renderer.folders)

    def look_at_all(self, linked: Sequence[int], game_ids: Sequence[int]) -> Iterable[Look]:
        return (self.look_at(linked, id_) for id_ in game_ids)

    def look_at(self, linked: Sequence[int], game_id: int) -> Look:
        """Bring a game's own pages up to date. `linked` are the members who have a page."""
        with self.database.reading() as session:
            row = session.get_one(GameRow, game_id)
            name, read = row.name, source.read(session, row) if source.is_public(row) else None
        note = self.folder / "games" / name / STATE
        if read is None:
            return Look(name, Shelf(note, OF_A_GAME, None).hold([]))
        try:
            game = find_game(read.record.game)
            plug_in = stamp_of_files(game.info.templates, getfile(type(game)))
            edition = (self._edition, plug_in, read.created, read.record.players)
            shelf = Shelf(note, OF_A_GAME, edition)
            pages = GamePages(self.renderer, read, self.url, linked)
            recent = Recent(pages.summary, pages.headlines[-OF_EACH_GAME:])
            return Look(name, shelf.hold(pages.files(shelf)), recent)
        except (OSError, OperationalError):
            raise
        except Exception as error:
            return Look(name, failure=f"{type(error).__name__}: {error}")
