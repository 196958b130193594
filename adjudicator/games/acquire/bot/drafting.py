"""The bot's orders as a mail: a whole turn, with the answers to its own merger."""

from dataclasses import replace

from adjudicator.engine import Order
from adjudicator.engine.plans.orders import NEXT_TURN
from adjudicator.games.acquire.bot import decisions
from adjudicator.games.acquire.rules import choices
from adjudicator.games.acquire.rules.flow import next_turn_of
from adjudicator.games.acquire.rules.orders import Aim, AnyOrder, Buy, Power, Wanted
from adjudicator.games.acquire.rules.state import State
from adjudicator.games.acquire.rules.view import View


def draft(state: State, seat: int) -> list[AnyOrder]:
    """Return all that `seat` can foresee being asked in this turn, on an imagined state."""
    return choices.walk(state, seat, decisions.decide)[0]


def draft_round(view: View) -> list[Order]:
    """Return the answer to a round at the postal pace, with each purchase as far as it goes."""
    assert view.seat is not None
    state = view.imagined
    if view.seat != view.mover:
        state = next_turn_of(state, view.seat)
    orders, state = _unattended(state, view.seat == view.mover)
    if view.seat == view.mover:
        orders += [NEXT_TURN, *_unattended(next_turn_of(state, view.seat), False)[0]]
    return orders


def _unattended(state: State, is_now: bool) -> tuple[list[Order], State]:
    """Return one turn of a round and the state after it. Only one that `is_now` uses a power."""
    state, turn = replace(state, may_use_power=state.may_use_power and is_now), list[AnyOrder]()
    if state.decision != "power":
        turn, state = choices.walk(state, state.mover, decisions.decide)
    if turn == [Power("tiles")]:
        rest, state = choices.walk(state, state.mover, decisions.decide)
        turn += rest
    lots = [one.lots[0] for one in turn if isinstance(one, Buy)]
    wanted = tuple(Wanted(chain, count, "up to") for lot in lots for chain, count in lot)
    buy = Buy((), (Aim(wanted),)) if wanted else Buy(((),))
    return [*(one for one in turn if not isinstance(one, Buy)), buy], state
