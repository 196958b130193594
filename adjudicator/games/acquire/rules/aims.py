"""Works out which shares a purchase by aim comes to, for the mover as things stand."""

from adjudicator.engine import Refusal
from adjudicator.engine.words import money
from adjudicator.games.acquire.rules import market, steps
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.orders import Aim, Lot, Wanted, gather, spell, total
from adjudicator.games.acquire.rules.state import State


def check(aim: Aim, most: int) -> None:
    """Raise `Refusal` for an aim that is wrong on any board, if `most` shares can be bought."""
    chains = [one.chain for one in aim.wanted]
    if len(set(chains)) < len(chains):
        raise Refusal(f"'{aim}' names a chain twice.")
    exact = tuple((one.chain, one.count) for one in aim.wanted if one.how == "exactly")
    steps.check_count(exact, most)
    for one in aim.wanted:
        steps.check_count(((one.chain, one.count),), most)


def lot_for(state: State, aim: Aim) -> Lot:
    """Raise `Refusal` if it cannot be met. `up to` takes what the other parts leave."""
    cash, is_free = state.players[state.mover].cash, state.power == "free"
    prices = dict.fromkeys(state.board.prices, 0) if is_free else state.board.prices
    firm = [one for one in aim.wanted if one.how != "up to"]
    counts = {one.chain: _count(state, one, prices) for one in firm}
    cost = steps.cost_of(state, lot := gather([*counts.items()]))
    if aim.budget is not None and cost > aim.budget:
        raise Refusal(f"{spell(lot)} would cost {money(cost)}, above your {money(aim.budget)}.")
    if cost and cash - cost < aim.reserve:
        raise Refusal(f"{spell(lot)} would leave you only {money(cash - cost)}.")
    left = min(cash - aim.reserve, cash if aim.budget is None else aim.budget) - cost
    open_ended = tuple(
        (one.chain, one.count)
        for one in aim.wanted
        if one.how == "up to" and one.chain in prices and not _is_too_dear(one, prices)
    )
    counts.update(market.affordable(state, open_ended, left, state.buy_limit - total(lot)))
    return gather([(one.chain, counts.get(one.chain, 0)) for one in aim.wanted])


def _is_too_dear(wanted: Wanted, prices: dict[Chain, int]) -> bool:
    return wanted.most is not None and prices[wanted.chain] > wanted.most


def _count(state: State, wanted: Wanted, prices: dict[Chain, int]) -> int:
    chain, count = wanted.chain, wanted.count
    market.check_on_sale(state, chain, 0)
    if wanted.how == "to lead":
        held = [player.shares[chain] for player in state.players]
        count = max(0, 1 - held.pop(state.mover) + max(held))
        if count > state.buy_limit:
            raise Refusal(f"To lead {chain} would take {count} shares.")
    if count and wanted.most and _is_too_dear(wanted, prices):
        raise Refusal(f"{chain} costs {money(prices[chain])}, above your {money(wanted.most)}.")
    return count
