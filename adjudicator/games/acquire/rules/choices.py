"""The legal orders at a decision, and the default among them."""

from collections.abc import Callable, Iterator
from itertools import combinations, combinations_with_replacement
from math import inf

from adjudicator.games.acquire.rules import flow, market, mergers, steps
from adjudicator.games.acquire.rules.options import BUY_LIMIT
from adjudicator.games.acquire.rules.orders import (
    AnyOrder,
    Buy,
    Choose,
    Dispose,
    EndGame,
    Lot,
    Play,
    Power,
    gather,
)
from adjudicator.games.acquire.rules.state import Shares, State


def lots(available: Shares, size: int) -> Iterator[Lot]:
    """Yield every way to pick `size` shares."""
    chains = [chain for chain, count in available.items() if count]
    for picked in combinations_with_replacement(chains, size):
        lot = gather([(chain, 1) for chain in picked])
        if all(count <= available[chain] for chain, count in lot):
            yield lot


def usable_powers(state: State) -> list[Power]:
    """Return each power that the mover can use. Trades and sales are those of one chain a side."""
    if not state.may_use_power:
        return []
    player, options = state.players[state.mover], state.options
    can_buy_more = (market.cheapest(state, BUY_LIMIT + 1) or inf) <= player.cash
    possible = {
        "tiles": state.bag,
        "free": True,
        "play": flow.can_place(state),
        "buy": can_buy_more,
    }
    found = [Power(name) for name in possible if possible[name]]
    for chain in state.board.sizes:
        held = player.shares[chain]
        for count in range(min(held, options.sell_shares), 0, -1):
            found.append(Power("sell", ((chain, count),)))
        for other in state.board.sizes:
            most = min(held, options.trade_shares, 2 * state.bank[other]) // 2
            for count in range(most if other != chain else 0, 0, -1):
                found.append(Power("trade", ((chain, 2 * count),), ((other, count),)))
    return [power for power in found if power.name in state.powers_left(state.mover)]


def mixed_trades(state: State) -> list[Power]:
    """Return trades of one share each of two chains, for a mover who may hold no pair."""
    if "trade" not in state.powers_left(state.mover):
        return []
    held = [chain for chain in state.board.sizes if state.players[state.mover].shares[chain]]
    return [
        Power("trade", ((one, 1), (other, 1)), ((wanted, 1),))
        for one, other in combinations(held, 2)
        for wanted in state.board.sizes
        if state.bank[wanted] and wanted not in (one, other)
    ]


def legal(state: State) -> list[AnyOrder]:
    player, board = state.players[state.asked], state.board
    match state.decision:
        case "play" | "power":
            tiles = [Play((tile,)) for tile in player.hand if board.effect(tile).playable]
            stop = [Play(())] if state.placed else []
            decline = [Power("none")] if state.may_use_power else []
            return [*tiles, *stop, *usable_powers(state), *decline]
        case "found" | "survivor" | "defunct" as decision:
            return [Choose(decision, chain) for chain in flow.candidates(state)]
        case "dispose":
            assert state.merger
            chain = state.merger.settling
            held = player.shares[chain]
            most = mergers.most_tradable(held, state.bank[state.merger.survivor])
            return [
                Dispose(chain, sell, trade, held - trade - sell)
                for trade in range(0, most + 1, 2)
                for sell in range(held - trade + 1)
            ]
        case "buy":
            on_sale = {chain: state.bank[chain] for chain in board.sizes}
            every = (lot for size in range(state.buy_limit + 1) for lot in lots(on_sale, size))
            end = [EndGame()] if state.may_declare else []
            return [*(Buy((lot,)) for lot in every if market.affordable(state, lot) == lot), *end]
    return []


def default(state: State) -> AnyOrder:
    """Return the order for a missed deadline: the one that changes least."""
    player, board = state.players[state.asked], state.board
    match state.decision:
        case "play" if state.placed:
            return Play(())
        case "play":
            playable = [tile for tile in player.hand if board.effect(tile).playable]
            quiet = [tile for tile in playable if board.effect(tile).kind in ("loose", "grow")]
            return Play(((quiet or playable)[0],))
        case "power":
            return Power("none")
        case "found" | "survivor" | "defunct" as decision:
            return Choose(decision, min(flow.candidates(state)))
        case "dispose":
            assert state.merger
            return Dispose(state.merger.settling, 0, 0, player.shares[state.merger.settling])
    return Buy(((),))


def walk(
    state: State, seat: int, choose: Callable[[State], AnyOrder]
) -> tuple[list[AnyOrder], State]:
    """Play the turn on for as long as it asks anything of `seat`, with defaults for the others.

    Return the seat's orders and the state after them. The state is an imagined one, so the walk
    stops where new tiles are drawn.
    """
    orders: list[AnyOrder] = []
    while state.decision and (state.mover == seat or seat in dict(mergers.disposals(state))):
        is_asked = state.asked == seat
        order = choose(state) if is_asked else default(state)
        state = steps.apply(state, state.asked, order).state
        if is_asked:
            orders.append(order)
        if order == Power("tiles"):
            break
    return orders, state


def example(state: State, first: AnyOrder | None = None) -> list[AnyOrder]:
    """Return a legal way to finish the mover's turn, which shows how orders are written.

    A purchase passes up the end of the game. So where the end can be declared, it is left out after
    a `first` order, which one tap sends, and where it is the example's tile that allows the end.
    """
    passes_up_end = False

    def choose(now: State) -> AnyOrder:
        nonlocal passes_up_end
        if now.decision != "buy":
            return first if first and now is state else default(now)
        passes_up_end = now.may_declare
        cheapest = sorted(now.board.prices, key=now.board.prices.__getitem__)
        each = 3 if now.power == "buy" else 2
        return Buy((market.affordable(now, tuple((chain, each) for chain in cheapest)),))

    orders = walk(state, state.mover, choose)[0]
    return orders[:-1] if passes_up_end and (first or not state.board.can_end) else orders
