"""Replies that a mail offers for editing. They follow the reader's tile, and advise nothing."""

from adjudicator.engine import Order
from adjudicator.engine.plans.conditions import ANYONE, Condition, Test
from adjudicator.engine.plans.orders import NEXT_TURN, Tripwire
from adjudicator.games.acquire.language.conditions import ANY_CHAIN, BUYS, FOUNDED, NEW_CHANCE
from adjudicator.games.acquire.rules import choices
from adjudicator.games.acquire.rules.board import Chain, Tile
from adjudicator.games.acquire.rules.flow import next_turn_of
from adjudicator.games.acquire.rules.options import BUY_LIMIT
from adjudicator.games.acquire.rules.orders import Aim, Buy, Play, Wanted
from adjudicator.games.acquire.rules.view import View

MOST_WATCHED = 2


def ready_plan(view: View, tile: Tile | None = None) -> list[str]:
    """Return a plan for the reader's next turn, or nothing if the board is not at rest."""
    if view.seat in (None, view.mover) or view.decision not in ("play", "power", "buy"):
        return []
    turn = _turn(view, tile)
    return [*map(str, (*turn, Buy(((),)), *tripwires(view)))] if turn else []


def ready_round(view: View, tile: Tile | None = None) -> list[str]:
    """Return an answer to a round at the postal pace."""
    on_sale = [chain for chain in view.board.prices if view.bank[chain]]
    cheapest = sorted(on_sale, key=view.board.prices.__getitem__)[:1]
    buy = Buy((), (Aim((Wanted(cheapest[0], 2, "up to"),)),)) if cheapest else Buy(((),))
    orders = [*(first := _turn(view, tile)), buy]
    others = [one for one in _quiet_first(view) if Play((one,)) not in first]
    if view.seat == view.mover:
        orders += [NEXT_TURN, *(_turn(view, others[0]) if others else ()), Buy(((),))]
    return [*map(str, orders)]


def tripwires(view: View) -> list[Tripwire]:
    """Return the surprises after which most players would want to look again."""
    can_buy = view.me.cash >= min(view.founding_prices.values(), default=view.me.cash + 1)
    conditions: list[Condition] = [NEW_CHANCE()]
    if can_buy:
        conditions.append(FOUNDED(what=ANY_CHAIN))
    conditions += [BUYS(ANYONE, chain) for chain in _contested(view)[:MOST_WATCHED]]
    return [Tripwire(Test((one,))) for one in conditions]


def _contested(view: View) -> list[Chain]:
    """Return the chains in which one rival's purchase could cost the reader the lead."""
    leads = {}
    for chain, price in view.board.prices.items():
        seats, margin = view.lead(chain)
        is_close = margin <= min(BUY_LIMIT, view.bank[chain] - 1)
        if view.seat in seats and is_close and price <= view.me.cash:
            leads[chain] = margin
    return sorted(leads, key=leads.__getitem__)


def _quiet_first(view: View) -> list[Tile]:
    playable = [one for one in view.prospects if one.tile not in view.unplayable]
    return [one.tile for one in sorted(playable, key=lambda one: one.kind in ("found", "merge"))]


def _turn(view: View, tile: Tile | None) -> list[Order]:
    """Return the tile with the lines that it calls for, but no purchase."""
    assert view.seat is not None
    if (tile := tile or next(iter(_quiet_first(view)), None)) is None:
        return []
    if view.board.effect(tile).kind in ("loose", "grow"):
        return [Play((tile,))]
    state = view.imagined if view.seat == view.mover else next_turn_of(view.imagined, view.seat)
    return [one for one in choices.example(state, Play((tile,))) if not isinstance(one, Buy)]
