"""Brings the archive's folder up to date with the database."""

import json
from collections import defaultdict
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from adjudicator.archive import source
from adjudicator.archive.folder import locked, write
from adjudicator.archive.pages import GamePages, Summary
from adjudicator.archive.source import Listing
from adjudicator.reports.render import Renderer
from adjudicator.store.database import Database

STATE = ".state.json"
OURS = ("index.html", "replay.html", "record.json", "turn-*.*", "superseded-*.*", STATE)

Pause = Callable[[], object]


class State(NamedTuple):
    """What a game's folder was last made from, so that the next run can skip what is current."""

    stamp: str
    reports: dict[str, str]
    summary: Summary


class Outcome(NamedTuple):
    """`changed` counts files. `failures` says why, for each game whose pages could not be made."""

    games: int
    changed: int
    failures: dict[str, str]


def _stamp(*basis: object) -> str:
    return sha256(repr(basis).encode()).hexdigest()[:12]


class Archive:
    def __init__(self, folder: Path, database: Database, renderer: Renderer) -> None:
        self.folder, self.database, self.renderer = folder, database, renderer
        self.front_page = folder / "index.html"
        self._seen: list[Listing] | None = None

    def update(self, afresh: bool = False, pause: Pause = lambda: None) -> Outcome:
        """With `afresh`, make every page again. Either way, only what differs is written.

        A disk error is raised. A game whose pages fail otherwise is passed over until it moves.
        `pause` is called between pages, and may keep the work waiting.
        """
        with locked(self.folder):
            with self.database.reading() as session:
                listings = source.listings(session)
            shown = [listing for listing in listings if listing.listed]
            if not afresh and listings == self._seen and self.front_page.exists():
                return Outcome(len(shown), 0, {})
            changed, failures, entries = 0, {}, []
            for listing in shown:
                state = self._state(listing)
                try:
                    if afresh or state is None or state.stamp != _stamp(listing.basis):
                        state, count = self._write_game(listing, None if afresh else state, pause)
                        changed += count
                except OSError:
                    raise
                except Exception as error:
                    failures[listing.name] = f"{type(error).__name__}: {error}"
                if state:
                    entries.append((listing, state.summary))
            changed += self._write_front(entries)
            changed += sum(self._prune(one, set()) for one in listings if not one.listed)
            self._seen = listings
            return Outcome(len(shown), changed, failures)

    def _folder_of(self, listing: Listing) -> Path:
        return self.folder / "games" / listing.name

    def _state(self, listing: Listing) -> State | None:
        try:
            stamp, reports, summary = json.loads((self._folder_of(listing) / STATE).read_bytes())
            return State(stamp, dict(reports), Summary(*summary))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def _write_game(
        self, listing: Listing, before: State | None, pause: Pause
    ) -> tuple[State, int]:
        """Pages are written before those that link to them, and the state last of all."""
        pause()
        with self.database.reading() as session:
            pages = GamePages(self.renderer, source.read(session, listing.name))
        folder, stamps, files = self._folder_of(listing), {}, {}
        for stem, basis, make in reversed(list(pages.reports())):
            stamps[stem] = _stamp(pages.summary.players, basis)
            if before is None or before.reports.get(stem) != stamps[stem]:
                pause()
                files[f"{stem}.html"], files[f"{stem}.txt"] = make()
        pause()
        files |= pages.others()
        changed = sum(write(folder / name, text) for name, text in files.items())
        reports = {f"{stem}.{kind}" for stem in stamps for kind in ("html", "txt")}
        changed += self._prune(listing, {*files, *reports, STATE})
        state = State(_stamp(listing.basis), stamps, pages.summary)
        write(folder / STATE, json.dumps(state))
        return state, changed

    def _prune(self, listing: Listing, wanted: set[str]) -> int:
        """Remove the pages that a game no longer has, and nothing that someone else put there."""
        found = (file for pattern in OURS for file in self._folder_of(listing).glob(pattern))
        stale = [file for file in found if file.name not in wanted]
        for file in stale:
            file.unlink()
        return len(stale)

    def _write_front(self, entries: list[tuple[Listing, Summary]]) -> int:
        # Two people with one nickname get a row each, and one person's nicknames are not linked.
        places: dict[tuple[str, str | None], list[int]] = defaultdict(list)
        for listing, summary in entries:
            for player, place in zip(listing.players, summary.places, strict=False):
                places[player].append(place)
        results = [(nick if who else f"{nick} (bot)", got) for (nick, who), got in places.items()]
        results.sort(key=lambda row: (-row[1].count(1), sum(row[1]) / len(row[1]), row[0]))
        template = self.renderer.templates.get_template
        games = [summary for _, summary in reversed(entries)]
        front = template("archive/index.html.j2").render(games=games, results=results)
        style = template("archive/style.css").render() + "\n"
        return write(self.folder / "style.css", style) + write(self.front_page, front)
