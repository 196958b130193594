"""Checks an order and carries it out."""

from adjudicator.engine.game import Event, Order, Refusal, Result
from adjudicator.engine.words import counted, listed, money
from adjudicator.games.acquire.rules import flow, market, mergers, powers
from adjudicator.games.acquire.rules.board import Board, Chain, Effect, Tile
from adjudicator.games.acquire.rules.options import BUY_LIMIT
from adjudicator.games.acquire.rules.orders import (
    Buy,
    Choose,
    Dispose,
    EndGame,
    Lot,
    Play,
    Power,
    spell,
    total,
)
from adjudicator.games.acquire.rules.state import Merger, State

WANTED = {
    "play": "place a tile",
    "found": "name the chain that you found",
    "survivor": "name the chain that survives",
    "defunct": "name the defunct chain to settle next",
    "dispose": "sell, trade or keep your shares of the defunct chain",
    "buy": "buy shares",
    "power": "use or decline a power",
}


def apply(state: State, seat: int, order: Order) -> Result[State]:
    """Return the state after an order, or raise `Refusal`. Either way `state` stays as it is."""
    decision = state.decision
    if decision is None:
        raise Refusal("The game is over.")
    if seat != state.asked:
        raise Refusal(f"The game is waiting for {state.players[state.asked].name}.")
    state = state.copy()
    events: list[Event] = []
    match order:
        case Play() if decision == "play" and len(order.tiles) == 1:
            flow.place(state, tile := order.tiles[0], check_tile(state, tile), events)
        case Buy() if decision == "buy" and len(order.lots) == 1:
            _buy(state, order.lots[0], events)
        case Dispose() if decision == "dispose":
            _dispose(state, order, events)
        case Choose(chosen, chain) if decision == chosen:
            _check_choice(state, chain)
            flow.choose(state, chain, events)
        case Play(()) if decision == "play":
            if not state.placed:
                raise Refusal("You have a tile that can be played, so you must place one.")
            flow.offer_buy(state, events)
        case EndGame() if decision == "buy":
            check_end(state)
            state.declared = True
            events.append(Event("declare", {"seat": seat}))
            flow.offer_buy(state, events)
        case Power() if seat == state.mover:
            powers.use(state, order, events)
        case _:
            raise Refusal(f"'{order}' does not fit here: you are asked to {WANTED[decision]}.")
    return Result(state, events)


def check_held(hand: tuple[Tile, ...], board: Board, tile: Tile) -> None:
    if tile not in hand:
        where = "is already on the board" if tile in board.cells else "is not in your hand"
        raise Refusal(f"{tile} {where}.", detail=f"You hold {listed(hand) or 'no tiles'}.")


def check_tile(state: State, tile: Tile) -> Effect:
    """Return what the tile would do. Raise `Refusal` if the mover cannot place it."""
    check_held(state.players[state.mover].hand, state.board, tile)
    effect = state.board.effect(tile)
    if effect.kind == "dead":
        safe = listed(chain for chain in effect.chains if chain in state.board.safe)
        raise Refusal(f"{tile} is dead: it would merge {safe}, which are safe.")
    if effect.kind == "blocked":
        raise Refusal(f"{tile} is blocked: it would found a chain, and all seven are on the board.")
    return effect


def _check_choice(state: State, chain: Chain) -> None:
    if chain in (chains := flow.candidates(state)):
        return
    why = {
        "found": f"{chain} is already on the board. You can found",
        "survivor": f"{chain} is not one of the largest chains in this merger. The survivor is",
        "defunct": f"{chain} is not one of the largest chains left to settle. Next is",
    }[str(state.decision)]
    raise Refusal(f"{why} {listed(chains, 'or')}.")


def check_end(state: State) -> None:
    if state.declared:
        raise Refusal("You have already declared the end.")
    if not state.board.can_end:
        raise Refusal(
            "The game cannot be ended yet: that takes a chain of 41 tiles, "
            "or 11 tiles in every chain on the board."
        )


def check_count(lot: Lot, most: int) -> None:
    if total(lot) > most:
        when = "a turn" if most == BUY_LIMIT else "with that power"
        raise Refusal(f"You may buy at most {counted(most, 'share')} {when}, not {total(lot)}.")


def cost_of(state: State, lot: Lot) -> int:
    """Return what the mover would pay, or raise `Refusal` if he cannot buy that."""
    if not lot:
        return 0
    check_count(lot, state.buy_limit)
    cost = 0
    for chain, count in lot:
        market.check_on_sale(state, chain, count)
        cost += count * state.board.prices[chain]
    if state.power == "free":
        return 0
    if cost > (cash := state.players[state.mover].cash):
        verb = "costs" if total(lot) == 1 else "cost"
        raise Refusal(f"{spell(lot)} {verb} {money(cost)}; you have {money(cash)}.")
    return cost


def _buy(state: State, lot: Lot, events: list[Event]) -> None:
    player, cost = state.to_change(state.mover), cost_of(state, lot)
    player.cash -= cost
    for chain, count in lot:
        state.transfer(player, chain, count)
    events.append(Event("buy", {"seat": state.mover, "lot": lot, "cost": cost}))
    flow.end_turn(state, events)


def _dispose(state: State, order: Dispose, events: list[Event]) -> None:
    sell, trade, keep = mergers.exact_disposal(state, order)
    merger, seat = state.merger, state.asked
    assert merger
    player, amount = state.to_change(seat), sell * state.board.prices[merger.settling]
    player.cash += amount
    state.transfer(player, merger.settling, -sell - trade)
    state.transfer(player, merger.survivor, trade // 2)
    facts = {"seat": seat, "chain": merger.settling, "survivor": merger.survivor, "amount": amount}
    events.append(Event("dispose", facts | {"sell": sell, "trade": trade, "keep": keep}))
    state.merger = Merger(merger.survivor, merger.unsettled, merger.settling, merger.holders[1:])
    flow.go_on_merging(state, events)
