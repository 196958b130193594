"""What one seat, or a watcher, may know. It is built from public fields and the seat's own."""

import re
from collections import Counter
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from adjudicator.engine.game import Json, Prompt
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.board import Board
from adjudicator.games.sixteen30.rules.cards import Cards, Placing, in_order
from adjudicator.games.sixteen30.rules.orders import Motion, seat_in
from adjudicator.games.sixteen30.rules.state import Answer, Public, State, public_facts
from adjudicator.games.sixteen30.rules.titles import Title


def _decision(state: State, seat: int) -> str:
    """Return the phase, or in a market the one list that the seat has yet to send."""
    if state.phase == "market" and seat in state.awaited:
        answer = state.sealed.get(seat, Answer())
        if answer.swaps is not None or not can_swap(state, seat):
            return "take"
        if answer.take is not None:
            return "swap"
    return state.phase


def can_swap(state: State, seat: int) -> bool:
    """Return whether the seat can exchange, judged only by the sizes of hands and markets.

    Those are public, and no exchange alters them.
    """
    others = (player for at, player in enumerate(state.players) if at != seat)
    return bool(state.players[seat].hand) and any(p.shown or p.hidden for p in others)


def round_of(turn: int, players: int) -> int:
    """Return a turn's round, or 0 for the set-up. A round's end has a turn of its own."""
    return max(0, (turn - 2) // (players + 1) + 1)


def prompts(state: State) -> list[Prompt]:
    name, awaited = f"{state.turn}-{state.phase}", state.awaited
    return [Prompt(seat, name, _decision(state, seat), seat in awaited) for seat in state.asked]


class Seat(NamedTuple):
    """A player as the reader sees them: `market` and `counters` hold only what the reader knows."""

    name: str
    points: int
    last_score: int
    hand_size: int
    market_size: int
    market: Cards
    counters: tuple[str, ...]


class Effect(NamedTuple):
    """One way that a motion can end.

    `points` is the change in what the reader scores a round. Unrest can make the change in the
    next scoring a different one, which is `next_points`.
    """

    chance: float
    is_won: bool
    board: Board
    points: int
    next_points: int


@dataclass
class View(Public):
    """`decision` is what the reader's open prompt wants, and `sealed` their answer so far."""

    _: KW_ONLY
    seat: int | None
    players: tuple[Seat, ...]
    awaited: tuple[int, ...]
    deck_size: int
    hand: Cards
    decision: str | None
    sealed: Answer | None
    can_swap: bool

    @classmethod
    def of(cls, state: State, seat: int | None) -> "View":
        players = []
        for at, player in enumerate(state.players):
            market, counters = player.shown, state.rules.open_counters
            if at == seat:
                market = in_order(market + player.hidden)
            if at == seat or state.phase == "over":
                counters += player.counters
            sizes = len(player.hand), len(player.shown) + len(player.hidden)
            players.append(
                Seat(player.name, player.points, player.last_score, *sizes, market, counters)
            )
        return cls(
            *public_facts(state),
            seat=seat,
            players=tuple(players),
            awaited=state.awaited,
            deck_size=len(state.deck),
            hand=() if seat is None else state.players[seat].hand,
            decision=_decision(state, seat) if seat is not None and seat in state.asked else None,
            sealed=None if seat is None else state.sealed.get(seat),
            can_swap=seat is not None and can_swap(state, seat),
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def me(self) -> int:
        """Return the seat of a reader who is known to have one."""
        assert self.seat is not None
        return self.seat

    @property
    def interests(self) -> Counter[str]:
        return Counter(sorted(self.players[self.me].counters))

    @property
    def hand_limit(self) -> int:
        return self.rules.hand_limit(self.round)

    @property
    def turns_to_go(self) -> int | None:
        """Count the turns until the reader's, or return None if none is to come in this round."""
        if self.mover is None or self.seat is None:
            return None
        ahead = self.order_of_play.index(self.seat) - self.order_of_play.index(self.mover)
        return ahead if ahead > 0 or (ahead == 0 and self.phase in ("shed", "turn")) else None

    def income(self, board: Board) -> int:
        """Return what the reader scores in a round. Unrest counts only in the last."""
        if self.round < self.rules.data.game.rounds:
            board = board.cleared()
        return self._earned(board)

    def _next_score(self, board: Board) -> int:
        """Return what the reader would score next. Once a round is scored, its unrest is spent."""
        return self.income(board) if self.mover is None else self._earned(board)

    def _earned(self, board: Board) -> int:
        return sum(board.earns(self.me, counter) for counter in self.players[self.me].counters)

    def effects(self, motion: Motion, board: Board | None = None) -> list[Effect]:
        """Return what a motion would do if it passed: on that board, or as things stand."""
        board, effects = board or self.board, []
        for outcome in motions.outcomes(board, motion):
            after = motions.after(board, motion, outcome)
            points = next_points = 0
            if self.seat is not None:
                points = self.income(after) - self.income(board)
                next_points = self._next_score(after) - self._next_score(board)
            effects.append(Effect(outcome.chance, outcome.is_won, after, points, next_points))
        return effects

    def votes(self, seat: int, side: str) -> int:
        """Return what a seat's ballot would count in the open vote, without new cards."""
        assert self.motion
        return motions.votes(self.board, self.motion, seat, side)

    def playable(self, side: str) -> tuple[str, ...]:
        """Return the powers whose cards the reader can play with that ballot in the open vote."""
        assert self.motion
        return motions.playable(self.board, self.motion, self.me, side)

    def best_cards(self, side: str) -> tuple[Placing, ...]:
        """Return what `play best` does with that ballot in the open vote."""
        return self.board.best_placings(self.me, self.playable(side), self.hand)

    def round_of(self, turn: int) -> int:
        return round_of(turn, len(self.players))

    def title(self, code: str) -> Title:
        return Title(self.rules.countries[code].name)

    def with_names(self, order: str) -> str:
        """Return an order of the log with each player's name in place of the seat's number."""
        seats = f"#[1-{len(self.names)}]"
        return re.sub(seats, lambda found: self.names[seat_in(found[0])], order)

    def on_offer(self, own_too: bool) -> Cards:
        """Return the names of the cards in the markets, lowest first."""
        markets = (p.market for at, p in enumerate(self.players) if own_too or at != self.seat)
        return in_order({card for market in markets for card in market})

    def to_json(self) -> Json:
        names, board = self.names, self.board

        def by_player(field: str) -> Json:
            values = {player.name: getattr(player, field) for player in self.players}
            return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}

        powers = {code: power._asdict() for code, power in board.powers.items()}
        if not self.rules.side_most:
            for power in powers.values():
                del power["side"], power["truce"]
        position = {
            "options": self.rules.options,
            "round": self.round,
            "turn": self.turn,
            "phase": self.phase,
            "first": None if self.first is None else names[self.first],
            "mover": None if self.mover is None else names[self.mover],
            "motion": self.motion and self.motion.facts,
            "powers": powers,
            "stacks": {
                name: {
                    code: {"cards": list(stack.cards), "descendant": stack.descendant}
                    for code, stack in stacks.items()
                }
                for name, stacks in zip(names, board.stacks, strict=True)
            },
            "points": by_player("points"),
            "counters": by_player("counters"),
            "hand_limit": self.hand_limit,
            "hand_sizes": by_player("hand_size"),
            "market_sizes": by_player("market_size"),
            "markets": by_player("market"),
            "deck_size": self.deck_size,
            "discard_pile": list(self.pile),
        }
        return position if self.seat is None else position | {"hand": list(self.hand)}
