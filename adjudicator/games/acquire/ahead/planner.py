"""What a turn of Acquire is, and how its orders are tried, held and run."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from adjudicator.engine import Attempt, Held, Move, Order, Planner, Refusal, Tried
from adjudicator.games.acquire.ahead import checks, standing
from adjudicator.games.acquire.ahead.rehearsal import Rehearsal
from adjudicator.games.acquire.ahead.script import Wish, collect
from adjudicator.games.acquire.ahead.wording import AcquireWording
from adjudicator.games.acquire.rules import aims, mergers, steps
from adjudicator.games.acquire.rules.flow import next_turn_of
from adjudicator.games.acquire.rules.orders import Buy, Dispose, EndGame, Play, Power
from adjudicator.games.acquire.rules.view import View


def _wishes(orders: Sequence[Order]) -> list[Wish[Any]]:
    return [Wish(order, (at,)) for at, order in enumerate(orders) if not order.is_standing]


class AcquirePlanner(Planner[View]):
    wording = AcquireWording()

    def try_turn(self, view: View, orders: Sequence[Order], attempt: Attempt) -> Tried:
        if view.decision is None:
            raise Refusal("The game is over.")
        if attempt.held:
            return _released(view, orders, attempt)
        kept = standing.updated(view, attempt.standing, orders)
        beside = enumerate(attempt.beside, 1)
        first = [Wish(one, (-at,)) for at, one in beside if isinstance(one, Dispose)]
        if not (wishes := [*first, *_wishes(orders)]):
            return kept
        walk = Rehearsal(view, replace(attempt, standing=kept.standing or ()))
        tried = walk.run(collect(view, wishes))
        return replace(tried, standing=kept.standing, notes=(*kept.notes, *tried.notes))

    def standing_answer(self, view: View, kept: Sequence[str]) -> Move | None:
        order = standing.disposal(kept, view.imagined) if view.decision == "dispose" else None
        return (order,) if order else None

    def replaces(self, new: Order, old: Order) -> bool:
        if isinstance(new, Dispose) and isinstance(old, Dispose):
            return new.chain == old.chain or None in (new.chain, old.chain)
        return new.answers == old.answers or (isinstance(new, Buy) and isinstance(old, EndGame))

    def opens_turn(self, order: Order) -> bool:
        return isinstance(order, Play | Power)

    def aside(self, view: View, orders: Sequence[Order]) -> Collection[int]:
        """Set aside the disposals that answer the merger under way, and not the plan's own."""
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
        if view.seat != view.asked:
            return ()
        is_open = view.decision in ("play", "power") or view.is_untouched
        wanted = ("endgame", "buy") if view.decision == "buy" else (view.decision,)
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

    def untried(self, view: View, orders: Sequence[Order], attempt: Attempt) -> Sequence[Held]:
        assert attempt.turn is not None
        return [
            Held(str(one), attempt.turn, checks=checks.usual(view.settled, one, attempt))
            for one in orders
        ]

    def foreseen(self, view: View) -> View | None:
        assert view.seat is not None
        if view.seat == view.mover or view.decision not in ("play", "power", "buy"):
            return None
        then = View.of(next_turn_of(view.imagined, view.seat), view.seat)
        return then if then.decision else None

    def round(self, view: View) -> range:
        return view.round


def _released(view: View, orders: Sequence[Order], attempt: Attempt) -> Tried:
    """Run held orders, with the first of their tiles with which the whole turn still fits."""
    if view.is_untouched:
        attempt.verify(view, checks.NO_MERGER)
    tiles = next((order.tiles for order in orders if isinstance(order, Play)), ())
    faults = []
    for tile in tiles or (None,):
        try:
            return Rehearsal(view, attempt, tile).run(collect(view, _wishes(orders)))
        except Refusal as refusal:
            faults.append(refusal)
    spoilt = faults[0].lines
    if view.is_untouched:  # a turn sent ahead runs whole or not at all
        spoilt = ()
    elif spoilt and isinstance(orders[spoilt[0]], Play | Power | EndGame):
        spoilt = range(spoilt[0], len(orders))
    raise Refusal(" ".join(dict.fromkeys(fault.why for fault in faults)), lines=spoilt)
