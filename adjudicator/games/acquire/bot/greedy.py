"""A simple opponent to measure the bot against: it takes what pays most if the game ends now.

It founds chains, merges when the bonuses favour it, buys its way to bonuses, trades when that is
worth more than selling, and takes free shares. It never saves, and it never looks ahead.
"""

from dataclasses import replace

from adjudicator.games.acquire.rules import choices, flow, market, mergers
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.orders import (
    AnyOrder,
    Buy,
    Choose,
    Dispose,
    EndGame,
    Play,
    Power,
    gather,
)
from adjudicator.games.acquire.rules.state import State


def decide(state: State) -> AnyOrder:
    """Return an order for the asked seat of an imagined state."""
    me, board = state.players[state.asked], state.board
    match state.decision:
        case "play" | "power" if state.may_use_power and "free" in state.powers_left(state.mover):
            return Power("free")
        case "play":
            playable = [tile for tile in me.hand if board.effect(tile).playable]
            return Play((max(playable, key=lambda tile: _tile_gain(state, tile)),))
        case "found":
            chains = flow.candidates(state)
            return Choose("found", max(chains, key=lambda c: (me.shares[c], board.premiums[c])))
        case "survivor":
            return Choose("survivor", min(flow.candidates(state), key=lambda c: _lead(state, c)))
        case "dispose":
            assert state.merger
            chain, survivor = state.merger.settling, state.merger.survivor
            held, pays = me.shares[chain], board.prices[survivor] >= 2 * board.prices[chain]
            trade = mergers.most_tradable(held, state.bank[survivor]) if pays else 0
            return Dispose(chain, held - trade, trade, 0)
        case "buy":
            if state.may_declare:
                worth = market.worth(state)
                if worth[state.mover] == max(worth):
                    return EndGame()
            return _buy(state)
    return choices.default(state)


def as_a_beginner(state: State) -> AnyOrder:
    """Return the order of one who plays like that, and has not learnt to use the powers."""
    return decide(replace(state, may_use_power=False))


def _lead(state: State, chain: Chain) -> float:
    """Return by how much the mover's bonus in a chain exceeds the average of the others'."""
    paid = market.chain_bonuses(state, chain)
    return paid.pop(state.mover, 0) - sum(paid.values()) / (len(state.players) - 1)


def _tile_gain(state: State, tile: str) -> float:
    board, effect = state.board, state.board.effect(tile)
    if effect.kind == "found":  # the free share, and both bonuses as the only holder
        return 16 * max(board.price_at(chain, 2) for chain in board.inactive)
    if effect.kind == "merge":
        return sum(_lead(state, chain) for chain in effect.chains[1:])
    if effect.kind == "grow":
        chain = effect.chains[0]
        rise = board.price_at(chain, board.sizes[chain] + 1) / board.prices[chain] - 1
        return (rise + 0.01) * _lead(state, chain)
    return 0


def _buy(state: State) -> Buy:
    """Buy all that it can: the run that raises a bonus most, or else in the closest contest."""
    seat, prices = state.mover, state.board.prices
    holdings = {chain: [player.shares[chain] for player in state.players] for chain in prices}
    cash, picked = state.players[seat].cash, list[tuple[Chain, int]]()

    def merit(run: tuple[Chain, int]) -> tuple[float, int, int]:
        chain, count = run
        before = holdings[chain]
        after = [held + count if at == seat else held for at, held in enumerate(before)]
        had, has = (market.bonuses(held, prices[chain]).get(seat, 0) for held in (before, after))
        gap = before[seat] - max(held for at, held in enumerate(before) if at != seat)
        return (has - had) / count, -abs(gap), -count

    costs = dict.fromkeys(prices, 0) if state.power == "free" else prices
    while runs := [
        (chain, count)
        for chain in prices
        for count in range(1, state.buy_limit - len(picked) + 1)
        if count <= state.bank[chain] - picked.count((chain, 1)) and count * costs[chain] <= cash
    ]:
        chain, count = max(runs, key=merit)
        picked += [(chain, 1)] * count
        holdings[chain][seat] += count
        cash -= count * costs[chain]
    return Buy((gather(picked),))
