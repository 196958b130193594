"""Reads the files of examples, which docs/examples.md describes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable

from adjudicator.engine.language.english import listing
from adjudicator.engine.registry import all_games

DO, ASK, EXPLAIN, CHAT, SETTING = "do", "ask", "explain", "chat", "setting"

PLACEHOLDER = re.compile(r"\b[A-Z]{4,}\b")

_HEADING = re.compile(r"^(do|ask|explain|chat|setting|same|skip): *(.*)\n?", re.MULTILINE)
_COMMENT = re.compile(r"^#.*", re.MULTILINE)


@dataclass(eq=False)
class Intent:
    """One thing that a sentence can be after. `games` are those whose own files have it.

    It `is_general` if the files for all games have it too.
    """

    kind: str
    name: str
    text: str = ""
    games: list[str] = field(default_factory=list)
    is_general: bool = False

    @property
    def examples(self) -> list[str]:
        return [one.strip() for one in re.split(r"[|\n]", self.text) if one.strip()]

    @property
    def file(self) -> str:
        """The template that has a question's answer."""
        return "answers" if self.kind == ASK else "glossary"

    @property
    def is_question(self) -> bool:
        return self.kind in (ASK, EXPLAIN)


@dataclass
class Book:
    """The words of each list in `same` count as its first, and those to `skip` as nothing."""

    intents: dict[tuple[str, str], Intent] = field(default_factory=dict)
    same: list[list[str]] = field(default_factory=list)
    skip: list[str] = field(default_factory=list)

    def add(self, text: str, game: str | None) -> None:
        _, *parts = _HEADING.split(_COMMENT.sub("", text))
        for kind, name, examples in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if kind == "same":
                self.same.append(listing(name))
            elif kind == "skip":
                self.skip += listing(name)
            else:
                intent = self.intents.setdefault((kind, name.strip()), Intent(kind, name.strip()))
                intent.text += f"{examples.strip()}\n"
                intent.is_general |= game is None
                if game and game not in intent.games:
                    intent.games.append(game)


def read_book(folders: Sequence[Traversable], games: Sequence[str]) -> Book:
    """Return the examples for those games, from each folder of templates."""
    book = Book()
    for game in (*games, None):
        for file in _files(folders, game):
            book.add(file.read_bytes().decode("utf-8-sig", "replace"), game)
    return book


def _files(folders: Sequence[Traversable], game: str | None) -> Iterator[Traversable]:
    places = [folder / (game or "examples") for folder in folders]
    if game and game in all_games() and (own := all_games()[game].info.templates):
        places.insert(0, own)
    for place in places:
        yield from files_in(place, game)


def files_in(place: Traversable, game: str | None) -> list[Traversable]:
    """Return the files of examples in a game's folder, or in that for all games."""
    found = (one for one in place.iterdir() if one.name.endswith(".txt")) if place.is_dir() else ()
    own = (one for one in found if game is None or one.name.startswith("examples"))
    return sorted(own, key=lambda one: one.name)
