"""A position is what comes of playing a log from a setup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from adjudicator.engine.chance import seed_hash
from adjudicator.engine.game import (
    Ahead,
    AnyGame,
    Event,
    Json,
    Move,
    Order,
    Plan,
    Prompt,
    Refusal,
    Result,
    Score,
    Setup,
    View,
    seen_by,
    spell,
)
from adjudicator.engine.game_facts import GameFacts
from adjudicator.engine.plans import taking
from adjudicator.engine.registry import find_game
from adjudicator.engine.words import listed
from adjudicator.record.format import Record

# The entries of a log that are no move of the game. A reshuffle holds its seed, so it is secret.
ADJUST = "master: adjust "
RESHUFFLE = "master: reshuffle "
AGREED_END = "all: end as it stands"
NO_MOVES = (ADJUST, RESHUFFLE, AGREED_END)


class IllegalStep(Refusal):
    """A log entry that the rules refuse. `step` counts from 1."""

    def __init__(self, step: int, why: str) -> None:
        super().__init__(why)
        self.step = step


class Step(NamedTuple):
    """An entry of the log, the turn in which it was given, and all that came of it."""

    seat: int
    order: str
    turn: int
    events: list[Event]


def _has_agreed_end(steps: Sequence[Step]) -> bool:
    orders = (step.order for step in reversed(steps) if not step.order.startswith(ADJUST))
    return next(orders, None) == AGREED_END


def _enter(game: AnyGame, state: Any, steps: Sequence[Step], seat: int, order: str) -> Result[Any]:
    """Carry out the entry of a log that follows those steps."""
    if _has_agreed_end(steps) and not order.startswith(ADJUST):
        raise Refusal("The players have agreed to end the game.")
    if order == AGREED_END:
        return Result(state, [])
    if not order.startswith((RESHUFFLE, ADJUST)):
        move = game.read_step(order)
        if not move or (len(move) > 1 and not game.planner):
            raise Refusal(f"'{order}' is not an order of {game.info.title}.")
        return game.apply(state, seat, move)
    if game.corrections is None:
        raise Refusal(f"{game.info.title} has nothing that a master can adjust or reshuffle.")
    if order.startswith(ADJUST):
        return game.corrections.adjust(state, seat, order.removeprefix(ADJUST))
    seed = order.removeprefix(RESHUFFLE)
    told = Event("reshuffle", {"seed_hash": seed_hash(seed)})
    return Result(game.corrections.reshuffle(state, seed), [told])


@dataclass(frozen=True)
class Position:
    """A game after some steps. It never changes: `after` gives a new one."""

    game: AnyGame
    setup: Setup
    state: Any
    opening: list[Event]
    steps: tuple[Step, ...] = ()

    @classmethod
    def start(cls, game: AnyGame, setup: Setup) -> Self:
        info = game.info
        if len(setup.players) not in info.seats:
            seats = f"{info.seats[0]} to {info.seats[-1]}"
            raise Refusal(f"{info.title} is for {seats} players, not {len(setup.players)}.")
        if not 1 <= setup.rules_version <= info.rules_version:
            raise Refusal(
                f"This game has rules version {setup.rules_version} of {info.title}, "
                f"and this judge knows up to {info.rules_version}."
            )
        return cls(game.with_options(setup.options), setup, *game.start(setup))

    def after(self, seat: int, order: Move | str) -> Self:
        """Return the position after an order.

        Even a move is read back from its text, so that no log holds what cannot be replayed.
        """
        order = order if isinstance(order, str) else spell(order)
        state, events = _enter(self.game, self.state, self.steps, seat, order)
        step = Step(seat, order, self.turn, events)
        return type(self)(self.game, self.setup, state, self.opening, (*self.steps, step))

    def plan(self, seat: int, orders: Sequence[Order], ahead: Ahead, at_once: bool = False) -> Plan:
        """Return what a mail's orders would do, or raise `Refusal`. Neither depends on a secret.

        With `at_once`, they do not wait for the others' orders at the postal pace.
        """
        game = self.game
        if game.planner:
            view = game.view(self.state, seat)
            if at_once and self.round:
                return taking.at_once(game.planner, view, orders)
            return taking.plan(game.planner, view, orders, ahead, len(self.steps))
        if len(orders) > 1:
            raise Refusal("Send one order in a mail.", lines=range(len(orders)))
        if all(prompt.seat != seat for prompt in self.prompts):
            waited = listed(self.setup.players[awaited] for awaited in self.awaited)
            raise Refusal(f"Nothing is asked of you now: the game is waiting for {waited}.")
        try:
            game.apply(game.disguise(self.state, seat, "a trial"), seat, tuple(orders))
        except Refusal as refusal:
            raise refusal.about([0]) from None
        return Plan((tuple(orders),))

    def asks_again(self, seat: int, moves: Sequence[Move]) -> bool:
        """Return whether the seat is still awaited in this turn after them. It uses no secret."""
        game, state = self.game, self.game.disguise(self.state, seat, "a trial")
        for move in moves:
            state = game.apply(state, seat, move).state
        is_awaited = any(one.seat == seat and one.awaited for one in game.prompts(state))
        return is_awaited and game.turn(state) == self.turn

    def has_sealed_answer(self, seat: int) -> bool:
        """Return whether the seat has answered a prompt that is still open, such as a ballot."""
        own = [prompt for prompt in self.prompts if prompt.seat == seat]
        if not own or any(prompt.awaited for prompt in own) or self.round:
            return False
        given = [step.order for step in self.steps if (step.seat, step.turn) == (seat, self.turn)]
        try:  # it could be given again, unlike an answer that is final
            return bool(given and self.plan(seat, self.game.read_step(given[-1]), Ahead()).now)
        except Refusal:
            return False

    @property
    def turn(self) -> int:
        return self.game.turn(self.state)

    @cached_property
    def round(self) -> range:
        """The turns for which everyone is now asked at once; at the usual pace, none."""
        planner = self.game.planner
        if planner is None or _has_agreed_end(self.steps):
            return range(0)
        return planner.round(self.view(None))

    def news(self, seat: int, step: int | None) -> list[Event]:
        """Return what the seat may know of all that happened after so many steps."""
        later = self.steps[len(self.steps) if step is None else step :]
        return [event for one in later for event in seen_by(one.events, seat)]

    @property
    def prompts(self) -> list[Prompt]:
        return [] if _has_agreed_end(self.steps) else list(self.game.prompts(self.state))

    @property
    def awaited(self) -> list[int]:
        return sorted({prompt.seat for prompt in self.prompts if prompt.awaited})

    @property
    def over(self) -> bool:
        return not self.prompts

    @property
    def scores(self) -> Sequence[Score]:
        """A game that has ended by consent scores what each seat is worth."""
        scores = self.game.scores(self.state)
        if _has_agreed_end(self.steps):
            return [Score(one.charted, one.place) for one in scores]
        return scores

    def view(self, seat: int | None) -> View:
        view: View = self.game.view(self.state, seat)
        return view

    def seat_of(self, name: str) -> int:
        for seat, player in enumerate(self.setup.players):
            if player.casefold() == name.casefold():
                return seat
        raise Refusal(f"There is no player '{name}'. The players are {listed(self.setup.players)}.")

    def facts(self, seat: int | None, awaited: Sequence[int] | None = None) -> Json:
        """Return what a template may know of the position, as that seat sees it.

        `awaited` is for a table that waits for others than the rules do.
        """
        game, names = self.game, self.setup.players
        scores = zip(self.scores, names, strict=True) if self.over else ()
        return {
            "game": GameFacts(game),
            "view": self.view(seat),
            "turn": self.turn,
            "history": lambda: [one for step in self.steps for one in seen_by(step.events, seat)],
            "over": self.over,
            "waiting_for": [names[one] for one in awaited or self.awaited],
            "standings": sorted((score.place, name, score.points) for score, name in scores),
        }

    def summary(self, seat: int | None = None, awaited: Sequence[int] | None = None) -> Json:
        """Return what `replay --json` and `game show --json` print."""
        names = self.setup.players
        return {
            "over": self.over,
            "steps": len(self.steps),
            "waiting_for": [names[one] for one in awaited or self.awaited],
            "scores": {name: score.points for name, score in zip(names, self.scores, strict=True)},
            "state": self.view(seat).to_json(),
        }


def at_a_new_table(name: str, options: Json | None = None) -> Position:
    """Return a game's opening with the fewest players, from which to tell its words and rules."""
    game = find_game(name)
    info, players = game.info, tuple(f"#{seat + 1}" for seat in range(game.info.seats[0]))
    options = info.options.typed({}) if options is None else options
    return Position.start(game, info.edition(Setup(players, options, "", None, info.rules_version)))


def replay(record: Record, steps: int | None = None) -> Position:
    """Return the position after the record's first `steps` entries. Raise `IllegalStep`."""
    start = Position.start(find_game(record.game), record.setup)
    game, state, done = start.game, start.state, list[Step]()
    seats = {name: seat for seat, name in enumerate(record.players)}
    for entry in record.log[:steps]:
        player, order, turn = entry.player, entry.order, game.turn(state)
        try:
            seat = seats[player] if player in seats else start.seat_of(player)
            state, events = _enter(game, state, done, seat, order)
        except Refusal as refusal:
            raise IllegalStep(len(done) + 1, refusal.why) from None
        done.append(Step(seat, order, turn, events))
    return replace(start, state=state, steps=tuple(done))


def every_position(record: Record) -> Iterator[Position]:
    """Yield the opening, and the position after each entry of a log that is known to be legal."""
    yield (position := Position.start(find_game(record.game), record.setup))
    for entry in record.log:
        yield (position := position.after(position.seat_of(entry.player), entry.order))
