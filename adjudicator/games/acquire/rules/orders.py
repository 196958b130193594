"""Acquire's orders as values. `str` gives the proper spelling, which `grammar` reads back."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from adjudicator.engine import Order
from adjudicator.engine.plans.conditions import Test
from adjudicator.engine.words import money
from adjudicator.games.acquire.rules.board import Chain, Tile

Lot = tuple[tuple[Chain, int], ...]
"""Some shares: each chain at most once, with a count above 0."""

Amount = int | Literal["all", "rest"]

# The lines that lift a check on a turn sent ahead.
AFTER_MERGER = "even if there is a merger"
ANY_EFFECT = "even if my tile does something else"
ANY_PRICE = "even if prices rise"


def spell(lot: Lot) -> str:
    return ", ".join([f"{count} {chain}" for chain, count in lot]) or "none"


def total(lot: Lot) -> int:
    return sum([count for _, count in lot])


def gather(pairs: "list[tuple[Chain, int]] | Lot") -> Lot:
    counts: dict[Chain, int] = {}
    for chain, count in pairs:
        if count:
            counts[chain] = counts.get(chain, 0) + count
    return tuple(counts.items())


@dataclass(frozen=True, slots=True)
class Play(Order):
    """The first of `tiles` that fits. None at all stops early under the power to play several."""

    tiles: tuple[Tile, ...]

    @property
    def is_pass(self) -> bool:
        return not self.tiles

    def __str__(self) -> str:
        return f"play {' or '.join(self.tiles) or 'none'}"


@dataclass(frozen=True, slots=True)
class Choose(Order):
    decision: Literal["found", "survivor", "defunct"]
    chain: Chain
    is_secret = False

    @property
    def answers(self) -> str:
        return self.decision

    def __str__(self) -> str:
        return f"{self.decision} {self.chain}"


@dataclass(frozen=True, slots=True)
class Dispose(Order):
    """None is a part that was not mentioned. `trade all` trades as many as can be traded."""

    chain: Chain | None
    sell: Amount | None = None
    trade: Amount | None = None
    keep: Amount | None = None
    is_secret = False

    @property
    def parts(self) -> dict[str, Amount]:
        named = {"sell": self.sell, "trade": self.trade, "keep": self.keep}
        return {verb: amount for verb, amount in named.items() if amount is not None}

    @property
    def split(self) -> str:
        parts = sorted(self.parts.items(), key=lambda part: part[1] == "rest")
        return ", ".join(f"{verb} {amount}" for verb, amount in parts)

    def __str__(self) -> str:
        return f"dispose {self.chain}: {self.split}" if self.chain else self.split


@dataclass(frozen=True, slots=True)
class Wanted:
    """One chain of a purchase by aim. `most` is the highest price for a share."""

    chain: Chain
    count: int = 0
    how: Literal["exactly", "up to", "to lead"] = "exactly"
    most: int | None = None

    def __str__(self) -> str:
        shares = {
            "exactly": f"{self.count} {self.chain}",
            "up to": f"up to {self.count} {self.chain}",
            "to lead": f"enough {self.chain} to lead",
        }[self.how]
        return shares + (f" at most {money(self.most)} each" if self.most else "")


class Aim(NamedTuple):
    """A purchase that spends at most `budget`, and leaves at least `reserve`."""

    wanted: tuple[Wanted, ...]
    budget: int | None = None
    reserve: int = 0

    @classmethod
    def of(cls, lot: Lot) -> "Aim":
        return cls(tuple(Wanted(chain, count) for chain, count in lot))

    @property
    def lot(self) -> Lot | None:
        """The shares, if nothing has to be worked out."""
        lot = tuple((one.chain, one.count) for one in self.wanted)
        return lot if self == Aim.of(lot) else None

    def __str__(self) -> str:
        budget = [] if self.budget is None else [f"spending at most {money(self.budget)}"]
        reserve = [f"keeping {money(self.reserve)}"] if self.reserve else []
        return ", ".join([*map(str, self.wanted), *budget, *reserve]) or "none"


@dataclass(frozen=True, slots=True)
class Buy(Order):
    """The first of `lots` that fits. If any alternative has an aim, all are in `by_aim` instead."""

    lots: tuple[Lot, ...]
    by_aim: tuple[Aim, ...] = ()
    is_secret = False

    @property
    def aims(self) -> tuple[Aim, ...]:
        return self.by_aim or tuple(map(Aim.of, self.lots))

    @property
    def is_pass(self) -> bool:
        return not (any(self.lots) or self.by_aim)

    def __str__(self) -> str:
        return f"buy {' or '.join([*map(spell, self.lots), *map(str, self.by_aim)])}"


@dataclass(frozen=True, slots=True)
class EndGame(Order):
    is_secret = False

    def __str__(self) -> str:
        return "end game"


@dataclass(frozen=True, slots=True)
class Power(Order):
    name: str
    give: Lot = ()
    take: Lot = ()

    @property
    def is_pass(self) -> bool:
        return self.name == "none"

    def __str__(self) -> str:
        give = f" {spell(self.give)}" if self.give else ""
        take = f" for {spell(self.take)}" if self.take else ""
        return f"power {self.name}{give}{take}"


@dataclass(frozen=True, slots=True)
class Standing(Order):
    """How to dispose of `chain` when `by` takes it over; None is any. No `how` means: ask."""

    chain: Chain | None
    by: Chain | None
    how: Dispose | None
    test: Test | None = None
    is_standing, is_secret = True, False

    def __str__(self) -> str:
        by = f" by {self.by}" if self.by else ""
        test = f" and {self.test}" if self.test else ""
        how = self.how.split if self.how else "ask"
        return f"if {self.chain or 'any chain'} is taken over{by}{test}: {how}"


AnyOrder = Play | Choose | Dispose | Buy | EndGame | Power | Standing
