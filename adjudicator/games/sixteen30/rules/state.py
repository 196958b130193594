"""A game in progress, secrets and all. Only `view` shows any of it."""

from dataclasses import KW_ONLY, dataclass, field, fields, replace
from operator import attrgetter
from typing import Literal, NamedTuple

from adjudicator.engine.chance import Chance
from adjudicator.games.sixteen30.rules.board import Board, Placing
from adjudicator.games.sixteen30.rules.cards import Cards, in_order
from adjudicator.games.sixteen30.rules.orders import Motion, Special, Swap, Take
from adjudicator.games.sixteen30.rules.rulebook import Rulebook

# `market` asks everyone for both lists; a strict game has `swap` and `take` in its place.
Phase = Literal["start", "shed", "turn", "vote", "discard", "market", "swap", "take", "over"]


@dataclass(frozen=True)
class Answer:
    """A checked order, with `best` and `lowest` worked out. A phase uses only its own fields.

    `cards` are those to start with, shed or discard. A market list is None until it is given.
    """

    cards: Cards = ()
    specials: tuple[Special, ...] = ()
    motion: Motion | None = None
    side: str | None = None
    by_stance: bool = False
    placings: tuple[Placing, ...] = ()
    swaps: tuple[Swap, ...] | None = None
    take: Take | None = None


class Setback(NamedTuple):
    """A motion that was voted down, or a war that its attacker lost."""

    mover: int
    motion: Motion
    round: int


@dataclass
class Player:
    """The market has `shown` cards, which everyone has seen, and `hidden` ones."""

    name: str
    counters: tuple[str, ...] = ()
    hand: Cards = ()
    shown: Cards = ()
    hidden: Cards = ()
    points: int = 0
    last_score: int = 0

    def gain(self, cards: Cards) -> None:
        self.hand = in_order(self.hand + cards)

    def show(self, cards: Cards) -> None:
        self.shown = in_order(self.shown + cards)


@dataclass
class Public:
    """What lies open to everyone, and so is the same in a state and in each view of it.

    `turn` counts the set-up, each player's turn and each round's end. `asked` are the seats with an
    open request. `due` counts the cards still to shed or discard.
    """

    board: Board
    pile: Cards = ()
    round: int = 1
    turn: int = 1
    first: int | None = None
    mover: int | None = None
    phase: Phase = "start"
    asked: tuple[int, ...] = ()
    due: int = 0
    motion: Motion | None = None
    setbacks: tuple[Setback, ...] = ()

    @property
    def rules(self) -> Rulebook:
        return self.board.rules

    @property
    def order_of_play(self) -> list[int]:
        return self.clockwise(self.first or 0)

    def clockwise(self, start: int) -> list[int]:
        return [*range(start, len(self.board.stacks)), *range(start)]


public_facts = attrgetter(*(one.name for one in fields(Public)))


@dataclass
class State(Public):
    _: KW_ONLY
    players: list[Player]
    seed: str
    draws: int = 0
    deck: Cards = ()
    sealed: dict[int, Answer] = field(default_factory=dict)

    @property
    def awaited(self) -> tuple[int, ...]:
        return tuple([seat for seat in self.asked if not self._has_answered(seat)])

    def _has_answered(self, seat: int) -> bool:
        answer = self.sealed.get(seat)
        if answer and self.phase == "market":
            return answer.swaps is not None and answer.take is not None
        return answer is not None

    def ask(self, phase: Phase, *seats: int) -> None:
        self.phase, self.asked = phase, seats

    def below(self, limit: int) -> int:
        self.draws += 1
        return Chance(self.seed, self.draws - 1).below(limit)

    def shuffled(self, cards: Cards) -> Cards:
        chance = Chance(self.seed, self.draws)
        pile = chance.shuffled(sorted(cards))
        self.draws = chance.counter
        return tuple(pile)

    def copy(self) -> "State":
        players = [Player(**vars(player)) for player in self.players]
        return replace(self, players=players, sealed=dict(self.sealed))
