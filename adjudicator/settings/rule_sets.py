"""The sets of options that a club has named in its settings, for `rules=NAME`."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from adjudicator.engine.game import AnyGame, Refusal
from adjudicator.engine.options import read_pairs
from adjudicator.engine.registry import find_game
from adjudicator.engine.words import listed
from adjudicator.settings.table_options import split_options


class RuleSet(NamedTuple):
    """`options` are as they would be typed. They may be the game's or the table's."""

    game: str
    options: dict[str, str]


RuleSets = Mapping[str, RuleSet]


def read(name: str, section: Mapping[str, Any]) -> RuleSet:
    """Check one section of the settings, and raise `Refusal` for a fault."""
    if not re.fullmatch(r"[a-z0-9_-]{1,30}", name):
        raise Refusal("The name of a set has up to 30 letters, digits and hyphens.")
    given = read_pairs(
        f"{key}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in section.items()
    )
    if "game" not in given:
        raise Refusal('It needs a line such as game = "acquire".')
    game = find_game(given.pop("game"))
    if is_built_in(game, name):
        raise Refusal(f"{game.info.title} has rules of that name already. Choose another.")
    options = game.info.options
    game.with_options(options.typed(split_options(given, options)[1]))
    return RuleSet(game.info.name, given)


def is_built_in(game: AnyGame, name: str) -> bool:
    try:
        game.info.options.typed({"rules": name})
    except Refusal:
        return False
    return True


def spelt_out(sets: RuleSets, game: AnyGame, given: Mapping[str, str]) -> dict[str, str]:
    """Return typed options with the club's set in place of its name. Those beside it win."""
    options = dict(given)
    name = options.get("rules", "").lower()
    if name in sets and sets[name].game == game.info.name:
        del options["rules"]
        return sets[name].options | options
    if name and sets and not is_built_in(game, name):
        own = [f"'{one}'" for one in sets if sets[one].game == game.info.name]
        raise Refusal(
            f"{game.info.title} has no rules named '{name}'. This club's own are "
            f"{listed(own) or 'for other games'}; 'help house rules' tells more."
        )
    return options
