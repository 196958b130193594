"""Finds the installed games, by the entry point group `adjudicator.games`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from adjudicator.engine.game import AnyGame, Game, Refusal

GROUP = "adjudicator.games"


class Installed(Mapping[str, AnyGame]):
    """The games by name, the built-in ones first. Each is loaded when it is first asked for.

    One that fails to load stops no other, and `broken` then has the reason.
    """

    def __init__(self) -> None:
        points = entry_points(group=GROUP)
        self._unloaded = sorted(
            points, key=lambda one: (not one.module.startswith(GROUP), one.value)
        )
        self.games: dict[str, AnyGame | None] = {point.name: None for point in self._unloaded}
        self.broken = dict[str, str]()

    def __getitem__(self, name: str) -> AnyGame:
        for point in [one for one in self._unloaded if one.name == name]:
            self._unloaded.remove(point)
            self._load(point)
        if (game := self.games.get(name)) is None:
            raise KeyError(name)
        return game

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.games if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _load(self, point: EntryPoint) -> None:
        try:
            game = point.load()()
            if not isinstance(game, Game):
                raise TypeError(f"{point.value} is not a subclass of Game")
            if game.info.name != point.name or not re.fullmatch("[a-z0-9]+", point.name):
                raise ValueError("its name must be that of its Info, in small letters and digits")
            if self.games[point.name]:
                raise ValueError("another game has that name")
        except Exception as error:
            self.broken[point.name] = f"{type(error).__name__}: {error}"
        else:
            self.games[point.name] = game


@cache
def all_games() -> Installed:
    return Installed()


def find_game(name: str) -> AnyGame:
    """Return the game of that name, in any letter case. Raise `Refusal` if there is none."""
    if (game := all_games().get(name.lower())) is None:
        if name.lower() in all_games().broken:
            raise Refusal(f"The game {name} cannot be loaded. 'adjudicator check' says why.")
        hosted = ", ".join(all_games())
        raise Refusal(f"There is no game called '{name}'. This judge hosts: {hosted}.")
    return game


def title_of(name: str) -> str:
    """Return a game's title, or its name if it is no longer installed."""
    return all_games()[name].info.title if name in all_games() else name
