"""The bot's orders as a mail: a whole turn, with the answers to its own merger."""

from dataclasses import replace

from adjudicator.engine import Order
from adjudicator.engine.plans.orders import NEXT_TURN
from adjudicator.games.acquire.bot import decisions
from adjudicator.games.acquire.rules import choices, steps
from adjudicator.games.acquire.rules.flow import next_turn_of
from adjudicator.games.acquire.rules.orders import Aim, AnyOrder, Buy, Power, Wanted
from adjudicator.games.acquire.rules.state import State
from adjudicator.games.acquire.rules.view import View, disposals


def draft(state: State, seat: int) -> list[AnyOrder]:
    """All that `seat` can foresee being asked in the turn in progress, on an imagined state."""
    orders: list[AnyOrder] = []
    while state.decision and (state.mover == seat or any(s == seat for s, _ in disposals(state))):
        if state.asked == seat:
            orders.append(order := decisions.decide(state))
            if order == Power("tiles"):
                break
        else:
            order = choices.default(state)
        state = steps.apply(state, state.asked, order).state
    return orders


def draft_round(view: View) -> list[Order]:
    """Return the answer to a round at the postal pace, with each purchase as far as it goes."""
    assert view.seat is not None
    state, orders = view.imagined, list[Order]()
    for is_second in (False, True)[: 1 + (view.seat == view.mover)]:
        state = next_turn_of(state, view.seat) if is_second or view.seat != view.mover else state
        state = replace(
            state, may_use_power=state.may_use_power and view.seat == view.mover and not is_second
        )
        turn = draft(state, view.seat) if state.decision != "power" else []
        if turn == [Power("tiles")]:
            turn += draft(replace(state, may_use_power=False), view.seat)
        orders += [NEXT_TURN] * is_second
        orders += [one for one in turn if not isinstance(one, Buy)]
        lots = [one.lots[0] for one in turn if isinstance(one, Buy) and one.lots[0]]
        wanted = tuple(Wanted(chain, count, "up to") for lot in lots for chain, count in lot)
        orders.append(Buy((), (Aim(wanted),)) if wanted else Buy(((),)))
        state = _after(state, turn)
    return orders


def _after(state: State, turn: list[AnyOrder]) -> State:
    for order in turn:
        state = steps.apply(state, state.mover, order).state
        while state.asked != state.mover:
            state = steps.apply(state, state.asked, choices.default(state)).state
    return state
