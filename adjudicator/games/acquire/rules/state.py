"""A position of Acquire, secrets included.

`steps.apply` copies a state and works on the copy, so a state that has been handed out never
changes. Fields are replaced, never changed in place, which is what makes a shallow copy enough.
Copies share their players, so a player is changed only through `State.to_change`.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from adjudicator.games.acquire.rules.board import Board, Chain, Effect, Tile
from adjudicator.games.acquire.rules.options import Options

Decision = Literal["play", "found", "survivor", "defunct", "dispose", "buy", "power"]
Shares = dict[Chain, int]


@dataclass(slots=True)
class Player:
    """`shares` has every chain. `streak` counts his turns in a row that began out of cash."""

    name: str
    cash: int
    shares: Shares
    hand: tuple[Tile, ...]
    hand_limit: int
    streak: int = 0
    spent: tuple[str, ...] = ()

    def copy(self) -> "Player":
        return Player(
            self.name, self.cash, self.shares, self.hand, self.hand_limit, self.streak, self.spent
        )


class Placed(NamedTuple):
    tile: Tile
    effect: Effect


class Merger(NamedTuple):
    """A merger in progress. The board keeps its old chains and prices until it is settled."""

    survivor: Chain
    unsettled: tuple[Chain, ...]
    settling: Chain = ""
    holders: tuple[int, ...] = ()


@dataclass(slots=True)
class Public:
    """What lies open to everyone, and so is the same in a state and in each view of it."""

    options: Options
    board: Board
    bank: Shares
    discarded: tuple[Tile, ...] = ()
    turn: int = 0
    mover: int = -1
    decision: Decision | None = None
    """None once the game is over."""
    last: Placed | None = None
    merger: Merger | None = None
    placed: int = 0
    """Tiles placed in this turn."""
    may_use_power: bool = False
    power: str = ""
    """The power used in this turn."""
    declared: bool = False

    @property
    def asked(self) -> int:
        """The seat that has to decide."""
        return self.merger.holders[0] if self.merger and self.merger.holders else self.mover

    @property
    def buy_limit(self) -> int:
        return self.options.buy_limit(self.power)

    @property
    def may_declare(self) -> bool:
        """Whether the end of the game can be declared, and has not been."""
        return self.board.can_end and not self.declared


public_facts = attrgetter(*(one.name for one in fields(Public)))


@dataclass(slots=True)
class State(Public):
    players: list[Player] = field(default_factory=list)
    bag: tuple[Tile, ...] = ()
    idle_turns: int = 0
    """Turns in a row without a tile."""
    imagined: bool = False
    """Built from a view, to rehearse orders on. It stops where the turn would draw."""

    def powers_left(self, seat: int) -> list[str]:
        return [name for name in self.options.uses if name not in self.players[seat].spent]

    def copy(self) -> "State":
        """Return a copy. The fields are spelt out, since every step of a replay makes one."""
        return State(
            self.options,
            self.board,
            self.bank,
            self.discarded,
            self.turn,
            self.mover,
            self.decision,
            self.last,
            self.merger,
            self.placed,
            self.may_use_power,
            self.power,
            self.declared,
            self.players.copy(),
            self.bag,
            self.idle_turns,
            self.imagined,
        )

    def to_change(self, seat: int) -> Player:
        """Return the seat's player as a copy of this state's own. An earlier one is then stale."""
        self.players[seat] = player = self.players[seat].copy()
        return player

    def transfer(self, player: Player, chain: Chain, count: int) -> None:
        """Move shares from the bank to a player, or back if `count` is negative."""
        if count:
            player.shares, self.bank = player.shares.copy(), self.bank.copy()
            player.shares[chain] += count
            self.bank[chain] -= count
