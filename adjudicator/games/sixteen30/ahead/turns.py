"""1630 Something's side of plans: what a turn is, and how one alternative is held and run."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from adjudicator.engine.game import Ahead, Held, Order, Plan
from adjudicator.engine.plans.conditions import Condition, Test
from adjudicator.engine.plans.orders import ELSE
from adjudicator.engine.plans.turns import Holding, News, Turns
from adjudicator.games.sixteen30.ahead import holding, planning
from adjudicator.games.sixteen30.language import grammar
from adjudicator.games.sixteen30.language.conditions import ODDS, PROPOSES
from adjudicator.games.sixteen30.rules import checking, naming
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.orders import Part, Special, Stance, Swap, Take, Vote, War
from adjudicator.games.sixteen30.rules.view import View


def _parts(view: View, orders: Sequence[Order]) -> list[Part]:
    return naming.resolve(view, grammar.numbered(orders))


class Sixteen30Turns(Turns[View]):
    grammar = grammar.GRAMMAR
    plan = staticmethod(planning.plan)

    def resume(self, view: View, ahead: Ahead, news: News) -> Plan:
        return planning.resume(view, ahead)

    def opens_turn(self, order: Order) -> bool:
        return isinstance(order, War)

    def carries_over(self, order: Order) -> bool | None:
        return None if isinstance(order, Special) else True

    def as_standing(self, view: View, before: Order, order: Order) -> Order | None:
        if not (isinstance(before, Stance) and before.test and isinstance(order, Vote)):
            return None
        return Stance(before.attacker, before.defender, order.side)

    def conditional(self, standing: Order, test: Test) -> Order | None:
        if not isinstance(standing, Stance) or standing.test or standing.side == "clear":
            return None
        is_its = any(one.measure in (ODDS, PROPOSES) for one in test.conditions)
        return replace(standing, test=test) if is_its else None

    def aside(self, view: View, orders: Sequence[Order]) -> Collection[int]:
        """Market lists are alternatives already, so an 'else' among them says nothing more."""
        if all(isinstance(one, Swap | Take) or one == ELSE for one in orders):
            return range(len(orders)) if set(orders) - {ELSE} else ()
        is_turn = any(map(self.opens_turn, orders))
        return [at for at, one in enumerate(orders) if is_turn and isinstance(one, Swap | Take)]

    def turn_for(self, view: View, orders: Sequence[Order]) -> int:
        if not any(map(self.opens_turn, orders)):
            return view.turn
        if view.turns_to_go is None:
            raise holding.not_now(view, _parts(view, orders))
        return view.turn + view.turns_to_go

    def due(self, view: View, orders: Sequence[Order]) -> Sequence[Order]:
        if not view.decision or any(map(self.opens_turn, orders)) != (view.phase == "turn"):
            return ()
        return [one for one in orders if isinstance(one, checking.WANTED[view.phase][0])]

    def check(self, view: View, orders: Sequence[Order]) -> None:
        if wars := of_kind(War, parts := _parts(view, orders)):
            checking.check_kinds("turn", parts)
            checking.check_war(view, wars)

    def hold(self, view: View, orders: Sequence[Order], ahead: Ahead, how: Holding) -> Plan:
        return holding.hold(view, _parts(view, orders), Ahead(), how)

    def hold_untried(self, view: View, orders: Sequence[Order], how: Holding) -> Sequence[Held]:
        if not (wars := of_kind(War, parts := _parts(view, orders))):
            raise holding.not_now(view, parts)
        return [
            holding.as_held(view, parts, how.turn, "turn", **holding.terms_of(view, wars[0], how))
        ]

    def release(self, view: View, held: Sequence[Held], ahead: Ahead, news: News) -> Plan:
        parts = [part for one in held for part in holding.released(view, one)]
        return replace(planning.answer(view, parts, ahead), forecast=())

    def foreseen(self, view: View) -> View | None:
        if view.phase != "turn" or not view.turns_to_go:
            return None
        turn = view.turn + view.turns_to_go
        return replace(view, turn=turn, mover=view.seat, decision="turn", awaited=(view.me,))

    def resolved(self, view: View, condition: Condition, orders: Sequence[Order]) -> Condition:
        naming.check_condition(view, condition)
        return condition
