"""Which rules a table plays by. orders/acquire.md explains each option."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import model_validator

from adjudicator import engine
from adjudicator.engine import Refusal
from adjudicator.engine.game import Json
from adjudicator.engine.words import listed
from adjudicator.games.acquire.rules.boxes import Box, read_box

CLASSIC_CASH = 6000
CLASSIC_HAND = 6
BUY_LIMIT = 3
REDUCED_CASH = {2: 6000, 3: 5000, 4: 4000, 5: 3500, 6: 3000}
CHAMPIONSHIP_HAND = {2: 12, 3: 10, 4: 9, 5: 8, 6: 7}

VARIANT_PARTS = ("powers", "reduced_cash", "championship_tiles")
POWERS = ("tiles", "free", "play", "trade", "sell", "buy")
RULE_SETS: dict[str, Json] = {
    "variant": dict.fromkeys(VARIANT_PARTS, True),
    "classic": dict.fromkeys(VARIANT_PARTS, False),
    "large": dict.fromkeys(VARIANT_PARTS, True) | {"cash_extra": 1000, "hand_extra": 1},
}
_OF_SETS = {key for options in RULE_SETS.values() for key in options}

_RANGES = {
    "extra_tiles": range(1, 13),
    "free_shares": range(1, 7),
    "trade_shares": range(2, 13, 2),
    "sell_shares": range(1, 13),
    "buy_shares": range(4, 7),
    "short_turns": range(1, 10),
    "short_shares": range(1, 10),
    "others_turns": range(1, 10),
    "powers_stop_below": range(100),
    "smallest_hand": range(1, 13),
    "hand_extra": range(13),
}
_NUMBER_OF = {
    "extra_tiles": "tiles",
    **{f"{name}_shares": name for name in ("free", "trade", "sell", "buy")},
}
_OF_CASH_TEST = ("short_turns", "short_shares", "others_turns")
_OF_POWERS = {
    *("powers_for", "powers_stop_below", *_NUMBER_OF, *_OF_CASH_TEST),
    *(f"power_{name}" for name in POWERS),
}
_ADDED = {"hand_size": "hand_extra", "starting_cash": "cash_extra"}
_USES = {"false": "off", "no": "off", "none": "off", "never": "off", "repeatable": "repeat"}

Use = Literal["off", "once", "repeat"]


class Options(engine.Options):
    powers: bool = False
    reduced_cash: bool = False
    championship_tiles: bool = False
    power_play_tiles: int = 4
    powers_at_end: bool = False
    starting_cash: int | None = None
    hand_size: int | None = None
    pace: Literal["turns", "postal"] = "turns"

    powers_for: Literal["short", "everyone"] = "short"
    power_tiles: Use = "once"
    power_free: Use = "once"
    power_play: Use = "once"
    power_trade: Use = "repeat"
    power_sell: Use = "repeat"
    power_buy: Use = "off"
    extra_tiles: int = 5
    free_shares: int = 3
    trade_shares: int = 6
    sell_shares: int = 3
    buy_shares: int = 5
    short_turns: int = 2
    short_shares: int = 3
    others_turns: int = 1
    powers_stop_below: int = 0
    smallest_hand: int = 2
    hand_extra: int = 0
    cash_extra: int = 0
    chains: str = "classic"
    bank_competes: bool = False

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.power_play_tiles not in (3, 4):
            raise Refusal("The option power_play_tiles is 3 or 4.")
        for key in ("starting_cash", "cash_extra"):
            if (cash := getattr(self, key)) is not None and (cash < 0 or cash % 100):
                raise Refusal(f"The option {key} is 0 or more dollars, in hundreds.")
        if self.hand_size is not None and self.hand_size < 2:
            raise Refusal("The option hand_size is 2 or more.")
        for key in self.model_fields_set.intersection(_RANGES):
            if getattr(self, key) not in (allowed := _RANGES[key]):
                kind = "an even" if allowed.step == 2 else "a whole"
                why = f"The option {key} is {kind} number from {allowed[0]} to {allowed[-1]}."
                raise Refusal(why)
        read_box(self.chains)
        return self

    @classmethod
    def names(cls) -> list[str]:
        return ["rules", *super().names()]

    @classmethod
    def typed(cls, given: Mapping[str, str], base: Mapping[str, Any] | None = None) -> Json:
        """Read typed options. A new table plays the whole variant unless it says otherwise.

        A house rule about the powers switches them on.
        """
        added = {_ADDED[key] for key, value in given.items() if key in _ADDED and "+" in value}
        given = dict(_spelt_out(key, value) for key, value in given.items())
        if rules := given.pop("rules", "variant" if base is None else None):
            if rules.lower() not in RULE_SETS:
                raise Refusal(f"The option rules is {listed(RULE_SETS, 'or')}, not '{rules}'.")
            kept = {key: value for key, value in (base or {}).items() if key not in _OF_SETS}
            base = kept | RULE_SETS[rules.lower()]
        changes = [key for key, value in given.items() if value != "off"]
        stored = super().typed(
            {"powers": "true"} | given if _OF_POWERS & {*changes} else given, base
        )
        stored |= {key: stored[key] + (base or {}).get(key, 0) for key in added}
        cls.of(stored)._check_in_use(changes)
        return {key: value for key, value in stored.items() if value is not False}

    def _check_in_use(self, keys: Sequence[str]) -> None:
        """Refuse an option that the others leave without effect."""
        needs = dict.fromkeys(_OF_POWERS, (self.powers, "the powers"))
        needs |= {key: (name in self.uses, f"power_{name}") for key, name in _NUMBER_OF.items()}
        needs |= dict.fromkeys(
            _OF_CASH_TEST, (self.tests_cash, "the powers for those short of cash")
        )
        needs["smallest_hand"] = self.championship_tiles, "championship_tiles"
        for key in keys:
            is_met, what = needs.get(key, (True, ""))
            if not is_met:
                raise Refusal(f"The option {key} needs {what}, which this table does not have.")

    def cash(self, players: int) -> int:
        usual = REDUCED_CASH[players] if self.reduced_cash else CLASSIC_CASH
        return (usual if self.starting_cash is None else self.starting_cash) + self.cash_extra

    def hand(self, players: int) -> int:
        usual = CHAMPIONSHIP_HAND[players] if self.championship_tiles else CLASSIC_HAND
        return (self.hand_size or usual) + self.hand_extra

    @property
    def box(self) -> Box:
        return read_box(self.chains)

    @cached_property
    def uses(self) -> dict[str, str]:
        """The powers that the table has, each with `once` or `repeat`."""
        every = {name: getattr(self, f"power_{name}") for name in POWERS if self.powers}
        return {name: use for name, use in every.items() if use != "off"}

    @property
    def tests_cash(self) -> bool:
        return self.powers and self.powers_for == "short"

    def buy_limit(self, power: str) -> int:
        """Return how many shares can be bought in a turn in which that power is used."""
        if power == "free":
            return self.free_shares
        return self.buy_shares if power == "buy" else BUY_LIMIT

    @property
    def most_bought(self) -> int:
        return max(map(self.buy_limit, ("", *self.uses)))

    @property
    def rule_set(self) -> str | None:
        """The set whose rules these are, or None for house rules. Names and pace are no rules."""
        own = self.model_dump(exclude={"pace", "chains"}, exclude_defaults=True)
        sets = RULE_SETS.items()
        return next((n for n, rules in sets if own == {k: v for k, v in rules.items() if v}), None)


def _spelt_out(key: str, value: str) -> tuple[str, str]:
    """Read `hand_size=+1` as one more than the rules give, and `power_sell=false` as off."""
    if key in _ADDED and value.startswith("+"):
        return _ADDED[key], value[1:]
    return key, _USES.get(value.lower(), value) if key.removeprefix("power_") in POWERS else value
