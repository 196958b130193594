"""A position of Acquire, secrets included.

`rules.apply` copies a state and works on the copy, so a state that has been handed out never
changes. Fields are replaced, never changed in place, which is what makes a shallow copy enough.
Copies share their players, so a player is changed only through `State.to_change`.
"""

from dataclasses import dataclass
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
class State:
    options: Options
    players: list[Player]
    board: Board
    bank: Shares
    bag: tuple[Tile, ...]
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
    idle_turns: int = 0
    """Turns in a row without a tile."""
    imagined: bool = False
    """Built from a view, to rehearse orders on. It stops where the turn would draw."""

    @property
    def asked(self) -> int:
        """The seat that has to decide."""
        return self.merger.holders[0] if self.merger and self.merger.holders else self.mover

    @property
    def buy_limit(self) -> int:
        return self.options.buy_limit(self.power)

    def powers_left(self, seat: int) -> list[str]:
        return [name for name in self.options.uses if name not in self.players[seat].spent]

    def copy(self) -> "State":
        return State(
            self.options,
            self.players.copy(),
            self.board,
            self.bank,
            self.bag,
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
