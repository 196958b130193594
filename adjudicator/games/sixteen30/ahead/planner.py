"""What a turn of 1630 Something is, and how its orders are tried, held and run."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from adjudicator.engine import Attempt, Held, Move, Order, Planner, Tried, Wording
from adjudicator.engine.plans.conditions import Condition, Test
from adjudicator.engine.plans.orders import ELSE
from adjudicator.games.sixteen30.ahead import holding, planning, standing
from adjudicator.games.sixteen30.language import grammar
from adjudicator.games.sixteen30.language.conditions import OF_A_MOTION
from adjudicator.games.sixteen30.rules import checking, naming
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.orders import (
    Motion,
    Part,
    Shed,
    Special,
    Stance,
    Swap,
    Take,
    Vote,
)
from adjudicator.games.sixteen30.rules.view import View


def _parts(view: View, orders: Sequence[Order]) -> list[Part]:
    return naming.resolve(view, grammar.numbered(orders))


class _Wording(Wording):
    def carries_over(self, order: Order) -> bool | None:
        return None if isinstance(order, Special) else True

    def as_standing(self, before: Order, order: Order) -> Order | None:
        if not (isinstance(before, Stance) and before.test and isinstance(order, Vote)):
            return None
        return Stance(*before.scope, order.side)

    def conditional(self, standing: Order, test: Test) -> Order | None:
        if not isinstance(standing, Stance) or standing.test or standing.side == "clear":
            return None
        is_its = any(one.measure in OF_A_MOTION for one in test.conditions)
        return replace(standing, test=test) if is_its else None

    def resolved(self, view: View, condition: Condition, orders: Sequence[Order]) -> Condition:
        naming.check_condition(view, condition)
        return condition


class Sixteen30Planner(Planner[View]):
    wording = _Wording()

    def try_turn(self, view: View, orders: Sequence[Order], attempt: Attempt) -> Tried:
        if attempt.held:
            return planning.released(view, _parts(view, orders), attempt)
        if attempt.turn is not None:
            return holding.hold(view, _parts(view, orders), attempt)
        return planning.plan(view, _parts(view, orders), attempt)

    def standing_answer(self, view: View, kept: Sequence[str]) -> Move | None:
        if view.decision == "vote":
            return standing.ballot(view, standing.stance_for(view, kept))
        card = standing.card_to_shed(view, kept) if view.decision == "shed" else None
        return (Shed((card,)),) if card else None

    def opens_turn(self, order: Order) -> bool:
        return isinstance(order, Motion)

    def aside(self, view: View, orders: Sequence[Order]) -> Collection[int]:
        """Set aside the market lists. They are alternatives already, with or without 'else'."""
        if all(isinstance(one, Swap | Take) or one == ELSE for one in orders):
            return range(len(orders)) if set(orders) - {ELSE} else ()
        is_turn = self.has_turn(orders)
        return [at for at, one in enumerate(orders) if is_turn and isinstance(one, Swap | Take)]

    def turn_for(self, view: View, orders: Sequence[Order]) -> int:
        if not self.has_turn(orders):
            return view.turn
        if view.turns_to_go is None:
            raise holding.not_now(view, _parts(view, orders))
        return view.turn + view.turns_to_go

    def due(self, view: View, orders: Sequence[Order]) -> Sequence[Order]:
        if not view.decision or self.has_turn(orders) != (view.phase == "turn"):
            return ()
        return [one for one in orders if isinstance(one, checking.WANTED[view.phase][0])]

    def check(self, view: View, orders: Sequence[Order]) -> None:
        if proposed := of_kind(Motion, parts := _parts(view, orders)):
            checking.check_kinds("turn", parts)
            checking.check_neighbours(view, proposed)

    def untried(self, view: View, orders: Sequence[Order], attempt: Attempt) -> Sequence[Held]:
        assert attempt.turn is not None
        if not (proposed := of_kind(Motion, parts := _parts(view, orders))):
            raise holding.not_now(view, parts)
        return [holding.as_turn(view, parts, proposed[0], attempt.turn, attempt)]

    def foreseen(self, view: View) -> View | None:
        if view.phase != "turn" or not view.turns_to_go:
            return None
        turn = view.turn + view.turns_to_go
        return replace(view, turn=turn, mover=view.seat, decision="turn", awaited=(view.me,))
