"""Acquire's side of plans: what a turn is, and how one alternative is held and run."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from adjudicator.engine.game import Ahead, Held, Json, Order, Plan, Refusal
from adjudicator.engine.language.grammar import Grammar
from adjudicator.engine.plans.conditions import Condition, Test
from adjudicator.engine.plans.turns import Holding, News, Turns
from adjudicator.engine.words import listed
from adjudicator.games.acquire.ahead import planning, terms
from adjudicator.games.acquire.ahead.rehearsal import Rehearsal
from adjudicator.games.acquire.ahead.script import Wish, collect
from adjudicator.games.acquire.language import conditions
from adjudicator.games.acquire.language.conditions import IT, SURVIVOR
from adjudicator.games.acquire.rules import aims, mergers, steps
from adjudicator.games.acquire.rules.flow import next_turn_of
from adjudicator.games.acquire.rules.orders import Buy, Dispose, EndGame, Play, Power, Standing
from adjudicator.games.acquire.rules.view import View


def _wishes(orders: Sequence[Order]) -> list[Wish[Any]]:
    return [Wish(order, (at,)) for at, order in enumerate(orders)]


class AcquireTurns(Turns[View]):
    plan = staticmethod(planning.plan)
    resume = staticmethod(planning.resume)

    def __init__(self, grammar: Grammar[Order]) -> None:
        self.grammar = grammar

    def opens_turn(self, order: Order) -> bool:
        return isinstance(order, Play | Power)

    def carries_over(self, order: Order) -> bool | None:
        return (
            None
            if isinstance(order, Power) and not order.is_pass
            else not isinstance(order, EndGame)
        )

    def is_list(self, order: Order) -> bool:
        return len(order.aims if isinstance(order, Buy) else getattr(order, "tiles", ())) > 1

    def as_standing(self, view: View, before: Order, order: Order) -> Order | None:
        if not (isinstance(before, Standing) and before.test and isinstance(order, Dispose)):
            return None
        return Standing(before.chain, before.by, replace(order, chain=None))

    def conditional(self, standing: Order, test: Test) -> Order | None:
        if not isinstance(standing, Standing) or standing.test or test.is_any:
            return None
        named = {one.what for one in test.conditions if not one.measure.is_news}
        is_its = named & {IT, SURVIVOR, standing.chain, standing.by}
        return replace(standing, test=test) if is_its else None

    def in_round(self, view: View, order: Order, openers: Sequence[Order]) -> Order:
        """A disposal that goes with no merger of one's own is for anyone's."""
        tiles = (tile for one in openers if isinstance(one, Play) for tile in one.tiles)
        if not isinstance(order, Dispose) or any(
            view.board.effect(t).kind == "merge" for t in tiles
        ):
            return order
        return Standing(order.chain, None, replace(order, chain=None))

    def aside(self, view: View, orders: Sequence[Order]) -> Collection[int]:
        """Beside a plan for the next turn, a disposal answers the merger that is under way."""
        first = next((at for at, order in enumerate(orders) if self.opens_turn(order)), None)
        if first is None or not view.to_dispose:
            return ()
        disposals = ((at, one) for at, one in enumerate(orders) if isinstance(one, Dispose))
        return [
            at
            for at, one in disposals
            if one.chain in view.to_dispose or (not one.chain and at < first)
        ]

    def turn_for(self, view: View, orders: Sequence[Order]) -> int:
        if view.decision is None:
            raise Refusal("The game is over.")
        is_disposal = view.to_dispose and all(isinstance(order, Dispose) for order in orders)
        return view.turn if is_disposal else view.next_turn

    def due(self, view: View, orders: Sequence[Order]) -> Sequence[Order]:
        if view.seat != view.imagined.asked:
            return ()
        is_open = view.decision in ("play", "power") or view.is_untouched
        wanted = (view.decision, "endgame" * (view.decision == "buy"))
        return [
            one for one in orders if one.answers in wanted or (is_open and self.opens_turn(one))
        ]

    def check(self, view: View, orders: Sequence[Order]) -> None:
        script = collect(view, wishes := _wishes(orders))
        may_draw = script.power and script.power.order.name == "tiles"
        for wish in wishes:
            try:
                if isinstance(order := wish.order, Dispose):
                    mergers.check_words(order)
                for aim in order.aims if isinstance(order, Buy) else ():
                    aims.check(aim, view.options.most_bought)
                for tile in order.tiles if isinstance(order, Play) and not may_draw else ():
                    steps.check_held(view.hand, view.board, tile)
            except Refusal as refusal:
                raise refusal.about(wish.lines) from None

    def hold(self, view: View, orders: Sequence[Order], ahead: Ahead, how: Holding) -> Plan:
        walk = Rehearsal(view, ahead.standing, holding=how)
        first = [
            Wish(one, (-at,)) for at, one in enumerate(how.beside, 1) if isinstance(one, Dispose)
        ]
        walk.run(collect(view, [*first, *_wishes(orders)]))
        held = tuple(one for one in walk.held if one.turn == how.turn)
        return Plan((), Ahead(held), tuple(walk.forecast), tuple(walk.notes))

    def hold_untried(self, view: View, orders: Sequence[Order], how: Holding) -> Sequence[Held]:
        return [Held(str(one), how.turn, terms.of(view.settled, one, how)) for one in orders]

    def release(self, view: View, held: Sequence[Held], ahead: Ahead, news: News) -> Plan:
        walk = planning.rehearse_held(view, held, ahead.standing, news)
        return walk.as_plan(replace(ahead, held=(*ahead.held, *walk.held)))

    def foreseen(self, view: View) -> View | None:
        assert view.seat is not None
        if view.seat == view.mover or view.decision not in ("play", "power", "buy"):
            return None
        then = View.of(next_turn_of(view.imagined, view.seat), view.seat)
        return then if then.decision else None

    def resolved(self, view: View, condition: Condition, orders: Sequence[Order]) -> Condition:
        if condition.what == IT and condition.measure in conditions.OF_TILE:
            tiles = {tile for one in orders if isinstance(one, Play) for tile in one.tiles}
            if len(tiles) != 1:
                raise Refusal("Name the tile that 'it' stands for.")
            return replace(condition, what=tiles.pop())
        if condition.what not in (IT, SURVIVOR) or (view.to_dispose and _are_disposals(orders)):
            return condition
        buys = (order for order in orders if isinstance(order, Buy))
        chains = {one.chain for buy in buys for aim in buy.aims for one in aim.wanted}
        if condition.what == SURVIVOR or len(chains) != 1:
            which = f": {listed(sorted(chains), 'or')}" if len(chains) > 1 else ""
            raise Refusal(f"Name the chain that '{condition.what}' stands for{which}.")
        return replace(condition, what=chains.pop())

    def noted(self, view: View, condition: Condition) -> Json:
        is_needed = condition.measure == conditions.NEW_CHANCE
        return {"chances": conditions.chances(view)} if is_needed else {}

    def round(self, view: View) -> range:
        return view.round


def _are_disposals(orders: Sequence[Order]) -> bool:
    return any(isinstance(one, Dispose) for one in orders) and not any(
        isinstance(one, Play) for one in orders
    )
