"""The pages that span games: the front page, its feed, and the lists of all games.

A game's move must not cost more in a large club. So the front page has only the games with the
latest news, each list has a fixed range of games, and hidden files keep what they were made from.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from adjudicator.archive import feeds
from adjudicator.archive.club import Club
from adjudicator.archive.folder import recall, remember, write
from adjudicator.archive.pages import Summary
from adjudicator.club.ratings import METHOD
from adjudicator.reports.render import Renderer

ON_FRONT = IN_A_LIST = 100  # games
IN_FEED, OF_EACH_GAME = 50, 3  # entries


@dataclass
class Recent:
    summary: Summary
    news: list[feeds.FeedEntry]


@dataclass
class FrontState:
    """`stamp` names all that would make every page out of date. `failures` are by game."""

    stamp: str
    recent: list[Recent] = field(default_factory=list)
    lists: list[int] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)


@dataclass
class ClubState:
    """What the front page shows of the club, as of the database's `mark`."""

    mark: str
    html: str
    names: dict[int, str]
    linked: list[int]


@dataclass
class ListState:
    games: list[Summary]


def club_state(renderer: Renderer, club: Club, mark: str) -> ClubState:
    html = renderer.templates.get_template("archive/club.html.j2").render(
        results=club.results, seasons=club.seasons, ratings=club.ratings, method=METHOD
    )
    return ClubState(mark, html, club.names, sorted(club.members))


@dataclass
class Front:
    """Each method that writes returns how many files it has changed."""

    folder: Path
    renderer: Renderer
    url: str | None
    state: FrontState
    club: ClubState

    def take_in(self, number: int, games: Mapping[int, Recent | None]) -> int:
        """Note the changed games of one list, by id. None is a game that has no pages."""
        kept = [one for one in self.state.recent if one.summary.id not in games]
        kept += filter(None, games.values())
        kept.sort(key=lambda one: (one.news[-1].updated, one.summary.id))
        self.state.recent = kept[-ON_FRONT:]
        before = self._listed(number) if number in self.state.lists else []
        # A list does not show the turn, so that a move leaves it as it is.
        rows = [one for one in before if one.id not in games]
        rows += (_without_turn(one.summary) for one in games.values() if one)
        if (rows := sorted(rows, key=lambda one: -one.id)) == before:
            return 0
        self.state.lists = sorted({*self.state.lists, number}, reverse=True)
        changed = self._write_list(number, rows)
        remember(self.folder / f"list/.{number}.json", ListState(rows))
        return changed

    def _listed(self, number: int) -> list[Summary]:
        state = recall(self.folder / f"list/.{number}.json", ListState)
        return state.games if state else []

    def write_lists(self) -> int:
        return sum(self._write_list(number, self._listed(number)) for number in self.state.lists)

    def _write_list(self, number: int, games: Sequence[Summary]) -> int:
        page = self._render("list.html.j2", games=games, rows=self._rows(games, "../"))
        script = f"addGames({json.dumps(self._rows(games, ''))});\n"
        path = self.folder / f"list/{number}"
        return write(path.with_suffix(".html"), page) + write(path.with_suffix(".js"), script)

    def write(self) -> int:
        recent = self.state.recent
        games = sorted((one.summary for one in recent), key=lambda g: (bool(g.outcome), -g.id))
        page = self._render(
            "index.html.j2",
            games=games,
            rows=self._rows(games, ""),
            club=self.club.html,
            lists=self.state.lists if len(games) >= ON_FRONT else [],
        )
        news = sorted((entry for one in recent for entry in one.news), key=lambda e: e.updated)
        name = feeds.name_for(self.url or "archive")
        feed = feeds.write(self.renderer, name, "Games by mail", "", self.url, news[-IN_FEED:])
        files = {
            "style.css": self._render("style.css") + "\n",
            "feed.xml": feed,
            "index.html": page,
        }
        return sum(write(self.folder / name, text) for name, text in files.items())

    def _rows(self, games: Sequence[Summary], root: str) -> str:
        club = self.club
        return self._render(
            "rows.html.j2", games=games, root=root, names=club.names, linked={*club.linked}
        )

    def _render(self, template: str, **facts: object) -> str:
        return self.renderer.templates.get_template(f"archive/{template}").render(facts)


def _without_turn(summary: Summary) -> Summary:
    return summary._replace(state=summary.outcome or "Running")
