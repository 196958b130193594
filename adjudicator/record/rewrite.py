"""Works out a corrected line of play. It is pure, and the judge writes the result down."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from adjudicator.engine.game import (
    Ahead,
    AnyGame,
    Event,
    Json,
    Move,
    Order,
    Plan,
    Refusal,
    seen_by,
)
from adjudicator.engine.plans.held import HeldPlan
from adjudicator.engine.plans.orders import PlanWord
from adjudicator.record.position import Position, Step

T = TypeVar("T")
MOST_DIFFERENCES = 8  # in one part of a position, before they are only counted
NONE = "none"


@dataclass(frozen=True)
class Replayed:
    """The position after the first `count` of some steps, and why the next one was not taken."""

    position: Position
    count: int
    stopped: str = ""
    skipped: Collection[int] = ()

    def taken(self, entries: Sequence[T]) -> list[T]:
        """Return those of the entries, one for each step, that were carried out."""
        return [one for at, one in enumerate(entries[: self.count]) if at not in self.skipped]


def with_log(position: Position, log: Sequence[tuple[int, str]]) -> Position:
    """Return the same game with another log."""
    result = Position.start(position.game, position.setup)
    for seat, order in log:
        result = result.after(seat, order)
    return result


def after_steps(position: Position, count: int) -> Position:
    return with_log(position, [(step.seat, step.order) for step in position.steps[:count]])


def dealt(steps: Sequence[Step]) -> list[Event]:
    return [event for step in steps for event in step.events if event.chance]


def replay_onto(
    position: Position, steps: Sequence[Step], expected: list[Event], unasked: Collection[int] = ()
) -> Replayed:
    """Go on with `steps` while they are legal, and deal what is `expected` in that order.

    A step that nobody was asked for, or that did nothing, is `skipped` where its question no
    longer comes up.
    """
    skipped: list[int] = []
    for count, step in enumerate(steps):
        try:
            after = position.after(step.seat, step.order)
        except Refusal:
            asked = [r.decision for r in position.prompts if r.seat == step.seat and r.awaited]
            move = position.game.read_step(step.order)
            is_idle = count in unasked or all(order.is_pass for order in move)
            if move and is_idle and move[0].answers not in asked:
                skipped.append(count)
                continue
            return Replayed(position, count, "would no longer be legal", skipped)
        drawn = dealt(after.steps[-1:])
        if drawn != expected[: len(drawn)]:
            return Replayed(position, count, "would deal differently", skipped)
        position, expected = after, expected[len(drawn) :]
    return Replayed(position, len(steps), "", skipped)


def end_of_replaced(position: Position, at: int, moves: Sequence[Move]) -> int:
    """Return the first step that `moves` leave alone, when they are put in the place of step `at`.

    Each further move replaces one of its kind that the same seat made next in the same turn.
    """
    old, kinds = position.steps[at], [move[0].answers for move in moves[1:]]
    for end, step in enumerate(position.steps[at + 1 :], at + 1):
        move = position.game.read_step(step.order)
        if (
            (step.seat, step.turn) != (old.seat, old.turn)
            or not move
            or move[0].answers not in kinds
        ):
            return end
    return len(position.steps)


def opens_secrets(live: Position, position: Position, seat: int, moves: Sequence[Move]) -> bool:
    """Return whether the moves would show a die not yet rolled, or what another seat has sealed."""

    def public(start: Position) -> list[Event]:
        for move in moves:
            start = start.after(seat, move)
        return seen_by(
            [e for step in start.steps[len(position.steps) :] for e in step.events], None
        )

    events, rolled = public(position), dealt(live.steps[len(position.steps) :])
    if any(event.chance and event not in rolled for event in events):
        return True
    hidden = position.game.disguise(position.state, seat, "another deal")
    return position is live and events != public(replace(position, state=hidden))


def orders_in(game: AnyGame, text: str) -> list[Order]:
    """Read what a master wrote for a seat, with `;` between its lines."""
    orders: list[Order] = []
    for line in filter(None, map(str.strip, text.split(";"))):
        if not (read := game.grammar.read(line)) or any(order.is_standing for order in read):
            raise Refusal(f"'{line}' is not an order that can be given for a player.")
        orders += read
    if not orders:
        raise Refusal(f"'{text}' holds no order.")
    return orders


def plan_for(
    position: Position,
    seat: int,
    text: str,
    held: tuple[HeldPlan, ...] = (),
    in_round: bool = False,
) -> Plan:
    """Plan a master's order for a seat, as the seat's own mail would be.

    `in_round`, it is the seat's answer to a round at the postal pace, and the default is no plan.
    """
    game, name = position.game, position.setup.players[seat]
    prompts = [prompt for prompt in position.prompts if prompt.seat == seat]
    wants_default = text.lower() == "default"
    if in_round and wants_default:
        return Plan()
    if not in_round and (not prompts or (wants_default and seat not in position.awaited)):
        raise Refusal(f"The game is not waiting for {name}.")
    if wants_default:
        return Plan((game.default(position.view(seat)),), Ahead(held))
    orders = orders_in(game, text)
    if not in_round and any(isinstance(order, PlanWord) for order in orders):
        raise Refusal(f"Give the orders for {name} without conditions or alternatives.")
    try:
        plan = position.plan(seat, orders, Ahead(held), at_once=not in_round)
    except Refusal as refusal:
        raise Refusal(f"{name} would be told: {refusal.reason}", detail=refusal.detail) from None
    if not (plan.now or in_round):
        raise Refusal(f"That is not what the game is waiting for from {name}.")
    return plan


def in_public(position: Position) -> Json:
    """Return what a watcher sees of a position."""
    return position.summary() | {"turn": position.turn}


def differences(before: Json, after: Json) -> list[tuple[str, str, str]]:
    """Return each thing that differs between two results of `in_public`, and its two values.

    The scores come first, and then the parts of the view in the game's own order.
    """
    old, new, players = before["state"], after["state"], before["scores"]
    if not all(one["scores"] in one["state"].values() for one in (before, after)):
        old, new = {"score": before["scores"], **old}, {"score": after["scores"], **new}
    rows = []
    for part in (part for part in {**old, **new} if part != "turn"):
        one, other = _leaves(old.get(part), (part,)), _leaves(new.get(part), (part,))
        values = ((path, one.get(path, NONE), other.get(path, NONE)) for path in {**one, **other})
        changed = [(_name(path, players), was, now) for path, was, now in values if was != now]
        if len(changed) > MOST_DIFFERENCES:
            changed = [(_name((part,), players), "", f"{len(changed)} changes")]
        rows += changed
    return rows


def _name(path: Sequence[str], players: Collection[str]) -> str:
    """Name a value in words, as `Ann's spare coins` for the keys `spare_coins` and `Ann`."""
    owners = [f"{key}'s" for key in path[1:] if key in players]
    words = [key.replace("_", " ") for key in (path[0], *(k for k in path[1:] if k not in players))]
    return " ".join(owners + words)


def _leaves(value: Any, path: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    if isinstance(value, dict):
        inner = (_leaves(item, (*path, str(key))) for key, item in value.items())
        return {leaf: text for leaves in inner for leaf, text in leaves.items()}
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return _leaves(dict(enumerate(value, 1)), path)
    if isinstance(value, bool):
        return {path: "yes" if value else "no"}
    if isinstance(value, list) and len(value) > MOST_DIFFERENCES:
        return {path: f"{len(value)} in all"}
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return {path: NONE if value is None else text or NONE}
