"""The Special Powers."""

from adjudicator.engine.game import Event, Refusal
from adjudicator.engine.words import counted, in_quotes, listed
from adjudicator.games.acquire.rules import flow, market
from adjudicator.games.acquire.rules.orders import Lot, Power, total
from adjudicator.games.acquire.rules.state import Player, State


def use(state: State, order: Power, events: list[Event]) -> None:
    player, options = state.to_change(state.mover), state.options
    if options.uses and not (order.is_pass or order.name in options.uses):
        others = in_quotes(options.uses)
        raise Refusal(f"This table has no 'power {order.name}'. It has {others}.")
    if not state.may_use_power:
        raise Refusal(flow.why_no_power(state) or "You have no power to use in this turn.")
    if order.name in player.spent:
        raise Refusal(f"'power {order.name}' works once a game, and you have used it.")
    facts = {"seat": state.mover, "power": order.name, "give": order.give, "take": order.take}
    events.append(Event("power", facts))
    if order.name == "tiles":
        if not state.bag:
            raise Refusal("The bag is empty, so there are no tiles to take.")
        facts["count"] = min(options.extra_tiles, len(state.bag))
        if not state.imagined:
            flow.draw(state, player, options.extra_tiles, events)
    elif order.name == "play" and not flow.can_place(state):
        raise Refusal("You have no tile that can be played.")
    elif order.name == "trade":
        _trade(state, player, order)
    elif order.name == "sell":
        facts["amount"] = _sell(state, player, order.give)
    if options.uses.get(order.name) == "once":
        player.spent += (order.name,)
    state.power, state.may_use_power = order.name, False
    if state.imagined and order.name == "tiles":
        state.decision = "play"
    else:
        flow.offer_tile(state, events)


def _hand_in(state: State, player: Player, lot: Lot) -> None:
    for chain, count in lot:
        if chain not in state.board.sizes:
            raise Refusal(f"{chain} is not on the board, so the bank does not take its shares.")
        if count > player.shares[chain]:
            raise Refusal(f"You hold {player.shares[chain]} {chain}, not {count}.")
        state.transfer(player, chain, -count)


def _trade(state: State, player: Player, order: Power) -> None:
    given, taken = total(order.give), total(order.take)
    if given > (most := state.options.trade_shares) or given != 2 * taken:
        rates = ["2 shares for 1", *(f"{2 * n} for {n}" for n in range(2, most // 2 + 1))]
        raise Refusal(f"The trade is {listed(rates, 'or')}, not {given} for {taken}.")
    for chain, count in order.take:
        if chain in dict(order.give):
            raise Refusal(f"{chain} cannot be on both sides of the trade.")
        market.check_on_sale(state, chain, count)
        state.transfer(player, chain, count)
    _hand_in(state, player, order.give)


def _sell(state: State, player: Player, lot: Lot) -> int:
    if total(lot) > (most := state.options.sell_shares):
        raise Refusal(f"The power sells at most {counted(most, 'share')}, not {total(lot)}.")
    _hand_in(state, player, lot)
    amount = sum(state.board.prices[chain] * count for chain, count in lot)
    player.cash += amount
    return amount
