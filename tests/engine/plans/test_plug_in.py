"""A game that uses only the public names gets turns sent ahead, checks and plans."""

from dataclasses import dataclass, replace

import pytest

from adjudicator import engine
from adjudicator.engine import Event, Held, Prompt, Refusal, Result, Score, Setup, Tried
from adjudicator.judge.tables.autoplay import Match, SeatAhead
from adjudicator.record.position import Position


@dataclass(frozen=True)
class Take(engine.Order):
    count: int

    def __str__(self):
        return f"take {self.count}"


@dataclass(frozen=True)
class Heap:
    """The state, and also a seat's view of it."""

    names: tuple[str, ...]
    left: int = 20
    turn: int = 1
    seat: int | None = None

    @property
    def mover(self):
        return (self.turn - 1) % len(self.names)


def _has_shrunk(scene, check):
    return "The heap has shrunk fast." if scene.view.left < check.then - 2 else None


LEFT = engine.Measure("the heap", "have", "{amount}", lambda scene, seat, what: scene.view.left)
STEADY = engine.Safeguard("steady", _has_shrunk, "even if it shrinks", lambda own, what: True)


class Turns(engine.Planner):
    def try_turn(self, view, orders, attempt):
        attempt.verify(view, STEADY)
        if view.mover == view.seat and attempt.turn is None:
            return Tried(now=(tuple(orders),))
        turn, checks = self.turn_for(view, orders), attempt.check(STEADY, then=view.left)
        return Tried(later=(Held(str(orders[0]), turn, checks=checks),))

    def opens_turn(self, order):
        return isinstance(order, Take)

    def turn_for(self, view, orders):
        return view.turn + (view.seat - view.mover) % len(view.names)

    def due(self, view, orders):
        return orders if view.mover == view.seat else ()


class Nim(engine.Game):
    info = engine.Info("nim", "Nim", range(2, 3))
    grammar = engine.Grammar(
        engine.Form("take <count>", Take),
        *engine.plan_forms({STEADY.waiver: STEADY.waiver}),
        pieces={
            **engine.PLAN_PIECES,
            "count": engine.number(),
            "thing": engine.OneOf({"heap": "heap"}),
            "condition": {"the heap has <how_many>": lambda bound: LEFT(bound=bound)},
        },
    )
    planner = Turns(grammar)

    def start(self, setup):
        return Result(Heap(setup.players), [])

    def apply(self, state, seat, move):
        state = replace(state, left=state.left - move[0].count, turn=state.turn + 1)
        return Result(state, [Event("turn", {"turn": state.turn})])

    def turn(self, state):
        return state.turn

    def prompts(self, state):
        return [Prompt(state.mover, str(state.turn), "take")] if state.left > 0 else []

    def scores(self, state):
        return [Score(0, 1) for _ in state.names]

    def view(self, state, seat):
        return replace(state, seat=seat)

    def choices(self, view):
        return [(Take(count),) for count in (1, 2, 3)]

    def default(self, view):
        return (Take(1),)

    def disguise(self, state, seat, seed):
        return state


def played(*mails):
    match = Match(Position.start(Nim(), Setup(("Ann", "Bob"))), [SeatAhead(), SeatAhead()])
    for seat, mail in mails:
        match.follow(seat, match.plan(seat, Nim.grammar.parse(mail)))
        match.play_on()
    return [step.order for step in match.position.steps[1:]], " ".join(match.seats[1].notes)


@pytest.mark.parametrize(
    ("bob", "ann", "steps", "note"),
    [
        ("take 2", "take 1", ["take 2"], "I carried out the turn"),
        ("take 2", "take 3", [], "I did not carry out 'take 2'. The heap has shrunk fast."),
        ("take 2; even if it shrinks", "take 3", ["take 2"], "I carried out your plan"),
        ("if the heap has 17; take 1; else; take 3", "take 3", ["take 1"], "the first"),
        ("if the heap has 17; take 1; else; take 3", "take 1", ["take 3"], "The heap has 19."),
        ("take 2; ask me if the heap has under 20", "take 1", [], "as you asked"),
    ],
)
def test_a_turn_sent_ahead_runs_or_says_why_not(bob, ann, steps, note):
    made, notes = played((1, bob), (0, ann))
    assert made == steps and note in notes


def test_a_later_turn_replaces_a_plan():
    assert played((1, "take 1; else; take 2"), (1, "take 3"), (0, "take 1"))[0] == ["take 3"]


def test_a_plan_that_cannot_be_meant_is_refused():
    with pytest.raises(Refusal, match="no orders after 'else'"):
        played((1, "take 1; else"))


@pytest.mark.parametrize("base", [engine.Game, engine.Planner, engine.Bot, engine.Corrections])
def test_a_missing_method_fails_at_loading(base):
    with pytest.raises(TypeError, match="abstract"):
        type("Half", (base,), {})()
