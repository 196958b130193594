"""The numbers that one table plays by: the data, for its options and its number of players."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Literal

from adjudicator import engine
from adjudicator.engine.game import Json
from adjudicator.games.sixteen30.rules.cards import Cards
from adjudicator.games.sixteen30.rules.data import Column, Country, Data, built_in, checked

_SWITCHES = ("italy", "germany", "strict")


class Options(engine.Options):
    """A switch that is left out has the default of the data file."""

    italy: bool = False
    germany: bool = False
    strict: bool = False
    voting: Literal["holders", "open"] = "holders"


@dataclass(frozen=True)
class Rulebook:
    """`battleground` is the power that can be plundered, under the option `germany`."""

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
    open_counters: tuple[str, ...]

    @classmethod
    def of(cls, stored: Json | None, options: Json, players: int) -> "Rulebook":
        data = built_in() if stored is None else checked(stored)
        open_voting = Options.of(options).voting == "open"
        on = {key: options.get(key, getattr(data.options, key).default) for key in _SWITCHES}
        countries, germany = data.countries(on["italy"]), data.options.germany
        borders = data.map.borders + (data.options.italy.borders if on["italy"] else [])
        if on["germany"]:
            changes = {"status": germany.status, "counters": 0}
            countries[germany.power] = countries[germany.power].model_copy(update=changes)
            borders += [[germany.power, code] for code in countries if germany.borders_all]
        return cls(
            data=data,
            column=data.table1.columns[players],
            italy=on["italy"],
            battleground=germany.power if on["germany"] else None,
            strict=on["strict"],
            open_voting=open_voting,
            countries=countries,
            neighbours={
                code: tuple(sorted({c for pair in borders if code in pair for c in pair} - {code}))
                for code in countries
            },
            deck=tuple(sorted(data.cards(on["italy"]).elements())),
            bag=tuple(code for code, one in countries.items() for _ in range(one.counters)),
            open_counters=(germany.power,) * germany.open_counters * on["germany"],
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
        """Every card above the limit and then one more, as far as the hand goes."""
        excess = max(0, hand_size - self.hand_limit(round_))
        return min(hand_size, excess + self.data.game.extra_discard)

    @cached_property
    def codes(self) -> dict[str, str]:
        """Each power's code, by that code and by its name in capitals."""
        named = {country.name.upper(): code for code, country in self.countries.items()}
        return named | {code: code for code in self.countries}

    def odds(self, margin: int) -> float:
        """The chance that an attacker wins, if it is stronger by `margin`."""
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
