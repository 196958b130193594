"""The numbers that one table plays by: the data, for its options and its number of players."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from adjudicator import engine
from adjudicator.engine.game import Json, Refusal, Setup
from adjudicator.games.sixteen30.rules.cards import Card, Cards, without
from adjudicator.games.sixteen30.rules.data import (
    NEWEST,
    SEATS,
    Column,
    Country,
    Data,
    as_stored,
    built_in,
    checked,
)

_SWITCHES = ("italy", "germany", "strict")


class Options(engine.Options):
    """A switch that is left out has the default of the data file."""

    italy: bool = False
    germany: bool = False
    strict: bool = False
    voting: Literal["holders", "open"] = "holders"
    version: Annotated[int, Field(ge=1, le=NEWEST)] | None = None


def edition(setup: Setup) -> Setup:
    """Return the setup with the rules version that it asks for, and numbers of that version."""
    own = None if setup.data is None else checked(setup.data)
    version = Options.of(setup.options).version or (own.version if own else setup.rules_version)
    data = own if own and own.version == version else built_in(version)
    return replace(setup, rules_version=version, data=as_stored(data))


@dataclass(frozen=True)
class Rulebook:
    """`battleground` is the power for which all hold a counter, under the option `germany`."""

    data: Data
    column: Column
    italy: bool
    battleground: str | None
    strict: bool
    open_voting: bool
    countries: dict[str, Country]
    neighbours: dict[str, tuple[str, ...]]
    deck: Cards
    bag: tuple[str, ...]
    spares: int
    open_counters: tuple[str, ...]
    free_votes: int
    side_most: int

    @classmethod
    def of(
        cls, stored: Json | None, options: Json, players: int, version: int = NEWEST
    ) -> "Rulebook":
        """Return the rules. Without `stored` numbers, those of the version are taken."""
        chosen = Options.of(options)
        data = built_in(chosen.version or version) if stored is None else checked(stored)
        if chosen.version not in (None, data.version):
            raise Refusal(f"This game began under rules version {data.version}, and keeps it.")
        on = {key: options.get(key, getattr(data.options, key).default) for key in _SWITCHES}
        countries, germany = data.countries(on["italy"]), data.options.germany
        borders = data.borders(on["italy"])
        if on["germany"]:
            changes = {"status": germany.status or countries[germany.power].status, "counters": 0}
            countries[germany.power] = countries[germany.power].model_copy(update=changes)
            borders += [[germany.power, code] for code in countries if germany.borders_all]
        column = data.table1.columns[players]
        bag = tuple(code for code, one in countries.items() for _ in range(one.counters))
        return cls(
            data=data,
            column=column,
            italy=on["italy"],
            battleground=germany.power if on["germany"] else None,
            strict=on["strict"],
            open_voting=chosen.voting == "open",
            countries=countries,
            neighbours={
                code: tuple(sorted({c for pair in borders if code in pair for c in pair} - {code}))
                for code in countries
            },
            deck=tuple(sorted(data.cards(on["italy"]).elements())),
            bag=bag,
            spares=max(0, players * column.counters - len(bag)),
            open_counters=(germany.power,) * germany.open_counters if on["germany"] else (),
            free_votes=data.vote.free_votes[SEATS.index(players)] if data.vote else 0,
            side_most=data.side_most(on["italy"]),
        )

    @property
    def options(self) -> Json:
        switches: Json = dict(
            zip(_SWITCHES, (self.italy, bool(self.battleground), self.strict), strict=True)
        )
        return switches | ({"voting": "open"} if self.open_voting else {})

    def hand_limit(self, round_: int) -> int:
        return self.column.hand[bisect_right(self.data.table1.period_starts, round_) - 1]

    def discards_due(self, round_: int, hand_size: int) -> int:
        """Count the discards: every card above the limit and one more, as far as the hand goes."""
        excess = max(0, hand_size - self.hand_limit(round_))
        return min(hand_size, excess + self.data.game.extra_discard)

    def debt(self, round_: int, hand: Cards, played: Iterable[Card]) -> tuple[Cards, int]:
        """Return what a mover holds once those cards are played, and how many discards are due."""
        left = without(hand, played)
        return left, self.discards_due(round_, len(left))

    @cached_property
    def codes(self) -> dict[str, str]:
        """Map each power's code, and its name in capitals, to that code."""
        named = {country.name.upper(): code for code, country in self.countries.items()}
        return named | {code: code for code in self.countries}

    def odds(self, margin: int) -> float:
        """Return the chance that an attacker wins, if it is stronger by `margin`."""
        return _odds(self.data.war.dice, self.data.war.die_sides, margin)


@cache
def _odds(dice: int, sides: int, margin: int) -> float:
    leads = Counter({margin: 1})
    for sign in (1, -1) * dice:
        rolled: Counter[int] = Counter()
        for (lead, ways), pips in product(leads.items(), range(1, sides + 1)):
            rolled[lead + sign * pips] += ways
        leads = rolled
    return sum(ways for lead, ways in leads.items() if lead > 0) / leads.total()
