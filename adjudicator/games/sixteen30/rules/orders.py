"""The lines of an order. `str` of each is its proper spelling; an order joins them with `;`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from adjudicator.engine.game import Json, Order, Refusal
from adjudicator.engine.plans.conditions import Test
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, Cards, Placing

# The lines that lift a check on a turn sent ahead.
ANY_ODDS = "even if the odds get worse"
ANY_INFLUENCE = "even if influence changes"


def _words(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


def seat_word(seat: int) -> str:
    """Return the log's word for a seat, so that a log still replays if players are renamed."""
    return f"#{seat + 1}"


def seat_in(word: str) -> int:
    return int(word[1:]) - 1


@dataclass(frozen=True)
class Part(Order):
    """`at` is the line's place in its mail, for a refusal to point at."""

    at: int = field(default=0, compare=False, kw_only=True)

    def fault(self, why: str, fix: Sequence[object] | None = None, detail: str = "") -> Refusal:
        return Refusal(why, fix, (self.at,), detail)


@dataclass(frozen=True)
class Start(Part):
    cards: Cards

    @property
    def is_pass(self) -> bool:
        return not self.cards

    @property
    def is_secret(self) -> bool:
        return not self.is_pass

    def __str__(self) -> str:
        return _words("start", *self.cards or ["none"])


@dataclass(frozen=True)
class Special(Part):
    card: Card
    power: str
    victim: str | None = None

    @property
    def victim_seat(self) -> int | None:
        return seat_in(self.victim) if self.victim else None

    def __str__(self) -> str:
        return _words(self.card.lower(), self.victim, self.power)


@dataclass(frozen=True)
class Motion(Part):
    """What a mover proposes for two powers. `kind` is the word that its line begins with."""

    first: str
    second: str
    kind: ClassVar[str]
    is_secret = False

    @property
    def powers(self) -> tuple[str, str]:
        return self.first, self.second

    @property
    def facts(self) -> Json:
        """Return its powers, as events and positions name them."""
        return {"first": self.first, "second": self.second}

    def aids(self, cards: Iterable[Card]) -> list[Special]:
        """Return those of the cards that change a strength, each played for the first power."""
        return [
            Special(card, self.second if card == "UNREST" else self.first)
            for card in cards
            if card in SPECIALS and card != "ASSASSIN"
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.first} {self.second}"


class War(Motion):
    """The first power attacks the second."""

    kind = "war"

    @property
    def facts(self) -> Json:
        return {"attacker": self.first, "defender": self.second}


class Ally(Motion):
    """The first power joins the second's side."""

    kind = "ally"


@dataclass(frozen=True)
class Vote(Part):
    """One given `by_stance` yields to a later stance; one that the player sent does not."""

    side: str
    by_stance: bool = False
    is_secret = False

    def __str__(self) -> str:
        return _words(self.side, self.by_stance and "by stance")


@dataclass(frozen=True)
class Play(Part):
    placings: tuple[Placing, ...] = ()
    best: bool = False

    @property
    def is_secret(self) -> bool:
        return bool(self.placings or self.best)

    def __str__(self) -> str:
        between = ", " if any(placing.old for placing in self.placings) else " "
        return "play " + ("best" if self.best else between.join(map(str, self.placings)) or "none")


@dataclass(frozen=True)
class Discard(Part):
    cards: Cards = ()
    lowest: bool = False

    def __str__(self) -> str:
        return _words("discard", *self.cards, self.lowest and "lowest")


class Want(NamedTuple):
    card: Card
    owner: str | None = None

    def __str__(self) -> str:
        return f"{self.card} from {self.owner}" if self.owner else self.card


@dataclass(frozen=True)
class Swap(Part):
    """With neither card, `swap none`."""

    give: Card | None = None
    want: Want | None = None

    @property
    def is_pass(self) -> bool:
        return self.give is None

    @property
    def is_secret(self) -> bool:
        return not self.is_pass

    def __str__(self) -> str:
        return f"swap {self.give} for {self.want}" if self.give else "swap none"


@dataclass(frozen=True)
class Take(Part):
    """`otherwise` is `none` or `highest`, where the list ends in one of them."""

    wants: tuple[Want, ...] = ()
    otherwise: str | None = None
    is_secret = False

    @property
    def is_pass(self) -> bool:
        return not self.wants and self.otherwise == "none"

    def __str__(self) -> str:
        between = ", " if any(want.owner for want in self.wants) else " "
        return "take " + between.join(str(word) for word in (*self.wants, self.otherwise) if word)


@dataclass(frozen=True)
class Stance(Part):
    """A `kind` or a power that is None stands for all. The `side` can also be `ask` or `clear`.

    It plays its `cards`, or the `best`. A yes is not given on odds below its `floor`, in percent.
    """

    kind: str | None
    first: str | None
    second: str | None
    side: str
    best: bool = False
    cards: Cards = ()
    floor: int | None = None
    test: Test | None = None
    is_standing, is_secret = True, False

    @property
    def scope(self) -> tuple[str | None, str | None, str | None]:
        return self.kind, self.first, self.second

    def distance(self, motion: Motion) -> int | None:
        """Return how far it is from naming the motion, or None if it does not cover it."""
        kind, first, second = motion.kind, motion.first, motion.second
        named = [(kind, one, other) for other in (second, None) for one in (first, None)]
        scopes = [*named, (None, None, None)]
        return scopes.index(self.scope) if self.scope in scopes else None

    def __str__(self) -> str:
        if self.side == "clear":
            return "stance clear"
        floor = (
            f"down to odds of {self.floor}%" if self.floor else self.floor == 0 and "at any odds"
        )
        is_plain = self.kind == "war" and (self.first or self.second)
        return _words(
            *("stance", not is_plain and self.kind, self.first or "all", self.second),
            *(self.side, self.best and "best"),
            *(self.cards and ("with", *self.cards)),
            *(floor, self.test and f"if {self.test}"),
        )


@dataclass(frozen=True)
class Shed(Part):
    """Each entry is a card or a power. With none, `shed lowest`."""

    entries: tuple[str, ...] = ()
    is_standing, is_secret = True, False

    def __str__(self) -> str:
        return _words("shed", *self.entries or ["lowest"])
