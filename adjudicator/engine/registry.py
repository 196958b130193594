"""Finds the installed games, by the entry point group `adjudicator.games`."""

import re
from functools import cache
from importlib.metadata import entry_points
from typing import NamedTuple

from adjudicator.engine.game import AnyGame, Game, Refusal

GROUP = "adjudicator.games"


class Installed(NamedTuple):
    """The games by name, and for each entry point that gave no game, the reason."""

    games: dict[str, AnyGame]
    broken: dict[str, str]


@cache
def installed() -> Installed:
    """Load every game, the built-in ones first. One that fails to load stops no other."""
    found = Installed({}, {})
    points = entry_points(group=GROUP)
    for point in sorted(points, key=lambda one: (not one.module.startswith(GROUP), one.value)):
        try:
            game = point.load()()
            if not isinstance(game, Game):
                raise TypeError(f"{point.value} is not a subclass of Game")
            if game.info.name != point.name or not re.fullmatch("[a-z0-9]+", point.name):
                raise ValueError("its name must be that of its Info, in small letters and digits")
            if point.name in found.games:
                raise ValueError("another game has that name")
        except Exception as error:
            found.broken[point.name] = f"{type(error).__name__}: {error}"
        else:
            found.games[point.name] = game
    return found


def all_games() -> dict[str, AnyGame]:
    return installed().games


def find_game(name: str) -> AnyGame:
    """Return the game of that name, in any letter case. Raise `Refusal` if there is none."""
    if (game := all_games().get(name.lower())) is None:
        if name.lower() in installed().broken:
            raise Refusal(f"The game {name} cannot be loaded. 'adjudicator check' says why.")
        hosted = ", ".join(all_games())
        raise Refusal(f"There is no game called '{name}'. This judge hosts: {hosted}.")
    return game


def title_of(name: str) -> str:
    """Return a game's title, or its name if it is no longer installed."""
    return all_games()[name].info.title if name in all_games() else name
