"""The Special Powers."""

from adjudicator.engine.game import Event, Refusal
from adjudicator.engine.words import counted, listed
from adjudicator.games.acquire.rules import flow, market
from adjudicator.games.acquire.rules.orders import Lot, Power, total
from adjudicator.games.acquire.rules.state import Player, State

_NUMBERS = {2: "two", 3: "three", 4: "four"}


def why_no_power(state: State) -> str:
    """Why the mover may not use a power just now."""
    options, streak = state.options, state.players[state.mover].streak
    if not options.uses:
        return "This game is played without the Special Powers."
    if state.power:
        return "You have had your one choice of a power in this turn."
    if state.placed:
        return "A power comes before the tile, and you have placed yours."
    if not state.powers_left(state.mover):
        return "You have used all your powers."
    if options.tests_cash and streak < (turns := options.short_turns):
        so_far = "this is your first" if streak == 1 else f"you have had {streak}"
        takes = f"{_NUMBERS.get(turns, turns)} turns in a row that begin"
        return (
            f"A power takes {takes if turns > 1 else 'a turn that begins'} out of cash, and "
            f"{so_far if streak else 'you are not out of cash'}."
        )
    if options.tests_cash and not flow.has_rival_with_cash(state):
        return "Nobody may use a power while every player is out of cash."
    if state.board.can_end and not options.powers_at_end:
        return "Powers are off while the end of the game can be declared."
    return f"Powers are off while fewer than {options.powers_stop_below} shares are on sale."


def use(state: State, order: Power, events: list[Event]) -> None:
    player, options = state.to_change(state.mover), state.options
    if options.uses and not (order.is_pass or order.name in options.uses):
        others = listed(f"'{name}'" for name in options.uses)
        raise Refusal(f"This table has no 'power {order.name}'. It has {others}.")
    if not state.may_use_power:
        raise Refusal(why_no_power(state))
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
