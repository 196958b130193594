"""Plays for a seat: by held and standing orders, a bot, or defaults. It is pure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from math import inf

from adjudicator.engine.game import Ahead, Move, Order, Plan, Prompt, bot_move, spell
from adjudicator.engine.plans import running
from adjudicator.engine.search.levels import easy_move
from adjudicator.engine.words import listed
from adjudicator.record.position import Position

ROUND = "round"
"""The decision that is asked of everyone at the postal pace."""


class By(StrEnum):
    """Who gave an order."""

    PLAYER = "player"
    HELD = "held"
    STANDING = "standing"
    BOT = "bot"
    DEFAULT = "default"
    MASTER = "master"


@dataclass
class SeatAhead:
    """How a seat answers without being asked, and what it has yet to be told about that."""

    ahead: Ahead = field(default_factory=Ahead)
    notes: list[str] = field(default_factory=list)
    is_bot: bool = False
    absent_turn: int | None = None
    """A turn in which the seat has missed a deadline, so that defaults answer for it.

    At the postal pace, it is the first turn of the round.
    """
    has_word: bool = False
    """A turn that it sent ahead has just run, or now would not. This is not stored."""

    def note(self, notes: Sequence[str]) -> None:
        self.notes += [note for note in notes if note not in self.notes]


def usual_move(position: Position, seat: int) -> Move:
    return bot_move(position.game, position.view(seat))


def beginners_move(position: Position, seat: int) -> Move:
    return easy_move(position.game, position.view(seat))


@dataclass
class Match:
    """A position with what each seat has said ahead.

    `on_step` is told of each step, with the position before it.
    """

    position: Position
    seats: list[SeatAhead]
    on_step: Callable[[Position, int, str, str], None] = lambda *_: None
    bot: Callable[[Position, int], Move | str] = usual_move
    bot_moves: float = inf
    """How many more the bots may make. A postal round that has begun is played to its end."""

    def plan(self, seat: int, orders: Sequence[Order]) -> Plan:
        """Return what a mail's orders would do. It changes nothing, and shows no secret."""
        return self.position.plan(seat, orders, self.seats[seat].ahead)

    def follow(self, seat: int, plan: Plan, by: str = By.PLAYER) -> None:
        self.seats[seat].ahead = plan.ahead
        for move in plan.now:
            self.step(seat, move, by)

    def step(self, seat: int, order: Move | str, by: str) -> None:
        before, self.position = self.position, self.position.after(seat, order)
        self.on_step(before, seat, self.position.steps[-1].order, by)

    @property
    def prompts(self) -> list[Prompt]:
        """The game's own; or at the postal pace, one for each seat, until the round is played."""
        if not (turns := self.position.round):
            return self.position.prompts
        return [
            Prompt(seat, f"{ROUND} {turns[0]}", ROUND, not self._has_answered(said, turns))
            for seat, said in enumerate(self.seats)
        ]

    @property
    def awaited(self) -> list[int]:
        return sorted({prompt.seat for prompt in self.prompts if prompt.awaited})

    def prompts_for(self, seat: int) -> list[Prompt]:
        """Return those open to the seat, the awaited one first."""
        own = [prompt for prompt in self.prompts if prompt.seat == seat]
        return sorted(own, key=lambda prompt: not prompt.awaited)

    @property
    def waits_for_a_bot(self) -> bool:
        if self.position.round:
            return not self.awaited and any(said.is_bot for said in self.seats)
        return any(self.seats[seat].is_bot for seat in self.position.awaited)

    def _has_answered(self, said: SeatAhead, turns: range) -> bool:
        firsts = turns[: len(self.seats)]
        has_plan = any(one.turn in firsts and not one.is_late for one in said.ahead.plans)
        return has_plan or said.is_bot or said.absent_turn == turns[0]

    def play_on(self) -> None:
        """Go on until the game needs a mail."""
        while True:
            if turns := self.position.round:
                if self.awaited or (self.bot_moves <= 0 and self.waits_for_a_bot):
                    break
                self._play_round(turns)
            elif not any(
                self._answer_for(seat, self.position.turn)
                for seat in self.position.awaited
                if self.bot_moves > 0 or not self.seats[seat].is_bot
            ):
                break
        for seat, said in enumerate(self.seats):
            if said.ahead.plans:
                self._look_ahead(seat)

    def _look_ahead(self, seat: int) -> None:
        """Drop the seat's plans whose moment never came, and warn of one that would not run."""
        position, said = self.position, self.seats[seat]
        if position.over or not (planner := position.game.planner):
            said.ahead = said.ahead.with_plans(())
            return
        lapsed = running.lapse(said.ahead, position.turn)
        view, news = position.game.view(position.state, seat), partial(position.news, seat)
        warning = running.warning(planner, view, lapsed.ahead, news)
        said.ahead, said.has_word = warning.ahead, said.has_word or bool(warning.notes)
        said.note([*lapsed.notes, *warning.notes])

    def _play_round(self, turns: range) -> None:
        """Play a round without asking anyone. The default answers where no order does."""
        defaults = dict[tuple[int, int], list[str]]()
        while self.position.turn in turns and not self.position.over:
            seat, turn = self.position.awaited[0], self.position.turn
            if not self._answer_for(seat, turns[0]):
                move = self.position.game.default(self.position.view(seat))
                defaults.setdefault((seat, turn), []).append(f"'{spell(move)}'")
                self.step(seat, move, By.DEFAULT)
        for (seat, turn), moves in defaults.items():
            self.seats[seat].note([f"In turn {turn} I gave the default for you: {listed(moves)}."])

    def _answer_for(self, seat: int, turn: int) -> bool:
        """Move for the seat if anything can. Something always does if it is absent in `turn`."""
        game, said = self.position.game, self.seats[seat]
        view, is_absent = game.view(self.position.state, seat), said.absent_turn == turn
        if said.is_bot:
            self.bot_moves -= 1
            self.step(seat, self.bot(self.position, seat), By.BOT)
            return True
        if planner := game.planner:
            news = partial(self.position.news, seat)
            ways = (running.resume, running.at_deadline) if is_absent else (running.resume,)
            if any(self._follow_own(seat, way(planner, view, said.ahead, news)) for way in ways):
                return True
        if is_absent:
            self.step(seat, game.default(view), By.DEFAULT)
        return is_absent

    def _follow_own(self, seat: int, plan: Plan) -> bool:
        self.seats[seat].note(plan.notes)
        self.seats[seat].has_word |= bool(plan.now and plan.notes)
        self.follow(seat, plan, By.STANDING if plan.by_standing else By.HELD)
        return bool(plan.now)
