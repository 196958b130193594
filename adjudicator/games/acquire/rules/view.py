"""What a seat may know, and what reports work out from it."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import NamedTuple

from adjudicator.engine.game import Json, Prompt
from adjudicator.games.acquire.rules import choices, flow, market, mergers
from adjudicator.games.acquire.rules.board import COLUMNS, ROWS, Board, Chain, Tile, in_order
from adjudicator.games.acquire.rules.orders import AnyOrder, Choose, Play, Power
from adjudicator.games.acquire.rules.state import Player, Public, Shares, State, public_facts

UNKNOWN: Tile = "?"
GRID = {row: [f"{column}{row}" for column in COLUMNS] for row in ROWS}


class Seat(NamedTuple):
    """What the whole table knows of a player."""

    name: str
    cash: int
    shares: Shares
    hand_size: int
    hand_limit: int
    streak: int
    spent: tuple[str, ...]


class Prospect(NamedTuple):
    """What a tile in hand would do. `size` and `price` are of the chain that would result."""

    tile: Tile
    kind: str
    chains: tuple[Chain, ...]
    size: int
    survivors: list[Chain]
    price: int
    allows_end: bool
    """The end could be declared after it, and cannot be now."""


@dataclass
class View(Public):
    """`hand` is the reader's own, and empty for a watcher."""

    _: KW_ONLY
    seat: int | None
    hand: tuple[Tile, ...]
    players: tuple[Seat, ...]
    bag_size: int

    @classmethod
    def of(cls, state: State, seat: int | None) -> "View":
        hand = () if seat is None else state.players[seat].hand
        seats = tuple(
            Seat(p.name, p.cash, p.shares, len(p.hand), p.hand_limit, p.streak, p.spent)
            for p in state.players
        )
        bag_size = len(state.bag)
        return cls(*public_facts(state), seat=seat, hand=hand, players=seats, bag_size=bag_size)

    @cached_property
    def imagined(self) -> State:
        """A state that holds this view and nothing more, for trying out orders."""
        players = [
            Player(p.name, p.cash, p.shares, (), p.hand_limit, p.streak, p.spent)
            for p in self.players
        ]
        if self.seat is not None:
            players[self.seat].hand = self.hand
        state = State(*public_facts(self))
        state.players, state.bag, state.imagined = players, (UNKNOWN,) * self.bag_size, True
        return state

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def me(self) -> Seat:
        assert self.seat is not None
        return self.players[self.seat]

    @property
    def is_untouched(self) -> bool:
        """Whether the mover has yet to do anything in this turn."""
        return not (self.placed or self.power or self.declared or self.decision is None)

    @property
    def next_turn(self) -> int:
        """The number of the reader's next turn, or of this one if it is theirs."""
        assert self.seat is not None
        return self.turn + (self.seat - self.mover) % len(self.players)

    @property
    def round(self) -> range:
        """At the postal pace, the turns that begin here: one each, and the mover's second."""
        is_start = self.options.pace == "postal" and self.is_untouched
        return range(self.turn, self.turn + len(self.players) + 1) if is_start else range(0)

    @property
    def worth(self) -> list[int]:
        """Each seat's score if the game ended now, with any merger over and its shares sold."""
        return self._worth_on(self.settled, self.board)

    def worth_after(self, tile: Tile) -> list[int]:
        """Return the scores if the tile is played, defunct shares are sold, and the game ends."""
        totals = self._worth_on(board := self.settled.after(tile), self.settled)
        for chain in self.settled.sizes.keys() - board.sizes.keys():
            for seat, bonus in self.bonuses(chain).items():
                totals[seat] += bonus
        return totals

    def _worth_on(self, board: Board, earlier: Board) -> list[int]:
        """Return the scores on a board, with shares of the chains that have gone since sold."""
        totals = market.worth(replace(self.imagined, board=board, merger=None))
        for chain in earlier.sizes.keys() - board.sizes.keys():
            for seat, player in enumerate(self.players):
                totals[seat] += player.shares[chain] * earlier.prices[chain]
        return totals

    @property
    def cash_test(self) -> int | None:
        return market.cheapest(self, self.options.short_shares)

    @property
    def founding_prices(self) -> dict[Chain, int]:
        return {chain: self.board.price_at(chain, 2) for chain in self.board.inactive}

    @property
    def candidates(self) -> list[Chain]:
        return flow.candidates(self)

    @property
    def to_dispose(self) -> list[Chain]:
        """The defunct chains that the reader has yet to answer for."""
        return [chain for seat, chain in mergers.disposals(self.imagined) if seat == self.seat]

    @property
    def may_use_any_power(self) -> bool:
        return self.may_use_power and self.mover == self.seat

    @cached_property
    def settled(self) -> Board:
        """The board as it will be once the merger in progress is over."""
        if not (self.merger and self.last):
            return self.board
        return self.board.with_chain(self.last.tile, self.merger.survivor, self.last.effect.chains)

    @cached_property
    def prospects(self) -> list[Prospect]:
        return [self.prospect(tile) for tile in self.hand]

    @property
    def unplayable(self) -> list[Tile]:
        return [tile for tile in self.hand if not self.settled.effect(tile).playable]

    def prospect(self, tile: Tile) -> Prospect:
        board, effect = self.settled, self.settled.effect(tile)
        chains = effect.chains
        size = len(board.connected(tile)) + sum(board.sizes[chain] for chain in chains)
        survivors = board.largest(chains) if chains else []
        price = board.price_at(chains[0], size) if chains else 0
        allows_end = not board.can_end and board.after(tile).can_end
        return Prospect(tile, effect.kind, chains, size, survivors, price, allows_end)

    def lead(self, chain: Chain) -> tuple[list[int], int]:
        """Return the seats that hold most of a chain, and by how many shares they lead the next."""
        counts = [player.shares[chain] for player in self.players]
        most, second = sorted(counts, reverse=True)[:2]
        return [seat for seat, count in enumerate(counts) if count == most > 0], most - second

    def holders_around(self, chain: Chain) -> tuple[list[int], list[int]]:
        """Return who has yet to decide on a defunct chain before the reader, and who after."""
        seats = [seat for seat, one in mergers.disposals(self.imagined) if one == chain]
        at = seats.index(self.seat) if self.seat is not None else 0
        return seats[:at], seats[at + 1 :]

    @property
    def can_buy(self) -> bool:
        """Whether the mover can afford a share that is on sale, or one of a new chain."""
        founds = self.decision == "found" or any(one.kind == "found" for one in self.prospects)
        cheapest = min(self.founding_prices.values(), default=0)
        return market.can_buy(self.imagined) or (founds and self.me.cash >= cheapest)

    def most_affordable(self, seat: int, chain: Chain) -> int:
        """Return how many shares of a chain the seat could buy in a turn, at today's price."""
        cash, power = self.players[seat].cash, self.power if seat == self.mover else ""
        return market.most_affordable(self, chain, cash, self.options.buy_limit(power), power)

    def bonuses(self, chain: Chain) -> dict[int, int]:
        holdings = [player.shares[chain] for player in self.players]
        return market.bonuses(holdings, self.settled.prices.get(chain) or self.board.prices[chain])

    @property
    def usable_powers(self) -> list[Power]:
        """One example of each power that the reader can use now."""
        if not self.may_use_any_power:
            return []
        usable = choices.usable_powers(self.imagined) + choices.mixed_trades(self.imagined)
        return list({power.name: power for power in reversed(usable)}.values())[::-1]

    @property
    def example(self) -> list[str]:
        return [str(order) for order in choices.example(self.imagined)]

    def turn_after(self, choice: Tile | Chain | Power) -> list[str]:
        """Return a whole turn that begins with that tile, chain or power."""
        first: AnyOrder
        if isinstance(choice, Power):
            first = choice
        elif self.decision in ("found", "survivor", "defunct"):
            first = Choose(self.decision, choice)
        else:
            first = Play((choice,))
        return [str(order) for order in choices.example(self.imagined, first)]

    @property
    def grid(self) -> dict[str, list[Tile]]:
        return GRID

    @property
    def tiles_by_chain(self) -> dict[Chain, list[Tile]]:
        """Row by row, with the loose tiles first and the chains in alphabetical order."""
        cells = self.board.cells
        found: dict[Chain, list[Tile]] = {chain: [] for chain in sorted({*cells.values()})}
        for row in GRID.values():
            for tile in filter(cells.__contains__, row):
                found[cells[tile]].append(tile)
        return found

    def powers_left(self, seat: int) -> list[str]:
        """Return the once-a-game powers that a seat still has."""
        return [one for one in self.imagined.powers_left(seat) if self.options.uses[one] == "once"]

    def may_use(self, power: str) -> bool:
        """Return whether the reader may use that power now."""
        return self.may_use_any_power and power in self.imagined.powers_left(self.mover)

    @property
    def why_no_power(self) -> str | None:
        return flow.why_no_power(self.imagined)

    @property
    def is_too_late_for_powers(self) -> bool:
        return market.is_too_late(self)

    def to_json(self) -> Json:
        players = self.players
        position: Json = {
            "turn": self.turn,
            "mover": players[self.mover].name,
            "decision": self.decision,
            "cash": {p.name: p.cash for p in players},
            "shares": {p.name: {c: n for c, n in p.shares.items() if n} for p in players},
            "chains": dict(self.board.sizes),
            "prices": dict(self.board.prices),
            "bank": dict(self.bank),
            "board": {tile: self.board.cells[tile] or None for tile in in_order(self.board.cells)},
            "hand_sizes": {p.name: p.hand_size for p in players},
            "hand_limits": {p.name: p.hand_limit for p in players},
            "bag_size": self.bag_size,
            "discarded": list(self.discarded),
        }
        if merger := self.merger:
            settling = merger.settling if merger.holders else None
            position["merger"] = {
                "survivor": merger.survivor,
                "settling": settling,
                "unsettled": list(merger.unsettled),
            }
        if self.options.powers:
            position["streaks"] = {p.name: p.streak for p in players}
            position["powers_used"] = {p.name: list(p.spent) for p in players}
            position["may_use_power"] = self.may_use_power
        if self.seat is not None:
            position["hand"] = list(self.hand)
        return position


def prompts(state: State) -> list[Prompt]:
    """Return the turn, which stays open through its mergers, and each disposal of the merger."""
    if state.decision is None:
        return []
    disposing = state.decision == "dispose"
    owed = [
        Prompt(seat, f"{state.turn}.{state.placed}.{chain}", "dispose", disposing and not at)
        for at, (seat, chain) in enumerate(mergers.disposals(state))
    ]
    decision = "buy" if disposing else state.decision
    return [*owed, Prompt(state.mover, str(state.turn), decision, not disposing)]
