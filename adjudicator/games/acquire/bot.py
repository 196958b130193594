"""A player that weighs each order by the bonuses that it can expect. It sees a view alone."""

from math import exp

from adjudicator.games.acquire import choices, flow, market, rules
from adjudicator.games.acquire.board import NEIGHBOURS, SAFE_SIZE, Chain, Tile
from adjudicator.games.acquire.orders import (
    Buy,
    Choose,
    Dispose,
    EndGame,
    Order,
    Play,
    Power,
    gather,
)
from adjudicator.games.acquire.state import State

FOUNDING_WORTH = 900
LATE_GAME = 60  # tiles on the board, from when cash is better spent than saved


def decide(state: State) -> Order:
    """An order for the asked seat of an imagined state."""
    match state.decision:
        case "play" | "power":
            return _power(state) or _tile(state)
        case "found":
            return Choose("found", max(flow.candidates(state), key=lambda c: _to_found(state, c)))
        case "survivor":
            return Choose("survivor", min(flow.candidates(state), key=lambda c: _edge(state, c)))
        case "dispose":
            assert state.merger
            return disposal(state, state.asked, state.merger.settling, state.merger.survivor)
        case "buy":
            return EndGame() if _should_end(state) else _buy(state)
    return choices.default(state)


def _edge(state: State, chain: Chain) -> float:
    """By how much the mover's bonus in a chain exceeds the average of the others'."""
    paid = market.chain_bonuses(state, chain)
    mine = paid.pop(state.mover, 0)
    return mine - sum(paid.values()) / (len(state.players) - 1)


def _to_found(state: State, chain: Chain) -> tuple[int, int]:
    holdings = [player.shares[chain] for player in state.players]
    return 2 * holdings[state.mover] - sum(holdings), state.bank[chain]


def _tile(state: State) -> Order:
    playable = [t for t in state.players[state.mover].hand if state.board.effect(t).playable]
    if not playable:
        return Power("none")
    best = max(playable, key=lambda tile: tile_worth(state, tile))
    return Play(() if state.placed and tile_worth(state, best) <= 0 else (best,))


def tile_worth(state: State, tile: Tile) -> float:
    effect, player = state.board.effect(tile), state.players[state.mover]
    if effect.kind == "found":
        return FOUNDING_WORTH
    if effect.kind == "merge":
        urgency = 1.0 if player.cash < 1500 else 0.4
        return urgency * sum(_edge(state, chain) for chain in effect.chains[1:])
    if effect.kind == "grow":
        return _edge(state, effect.chains[0]) / 40
    return 10.0 * sum(other in player.hand for other in NEIGHBOURS[tile])


def _power(state: State) -> Power | None:
    usable = choices.usable_powers(state)
    if Power("free") in usable:
        return Power("free")
    hand = state.players[state.mover].hand
    good = [t for t in hand if state.board.effect(t).playable and tile_worth(state, t) > 300]
    for name, wanted in (("play", len(good) > 1), ("tiles", not good)):
        if wanted and Power(name) in usable:
            return Power(name)
    for power in usable:
        if power.name == "sell" and state.mover not in market.chain_bonuses(
            state, power.give[0][0]
        ):
            return power
    return None


def disposal(state: State, seat: int, chain: Chain, survivor: Chain) -> Dispose:
    prices, held = state.board.prices, state.players[seat].shares[chain]
    trade = 0
    if 2 * prices[chain] <= prices[survivor] + 200:
        trade = rules.most_tradable(held, state.bank[survivor])
    return Dispose(chain, held - trade, trade, 0)


def _should_end(state: State) -> bool:
    if state.declared or not state.board.can_end:
        return False
    worth = market.worth(state)
    return worth[state.mover] == max(worth)


def _expected_bonus(mine: int, rivals: list[int], left: int) -> float:
    """In share prices. A lead counts for more as the bank runs out."""
    if not mine:
        return 0.0
    doubt = 0.3 + left / 8
    return sum(5 / (1 + exp((rival - mine) / doubt)) for rival in rivals[:2])


def _buy(state: State) -> Buy:
    player, board = state.players[state.mover], state.board
    cash, picked = player.cash, list[tuple[Chain, int]]()
    free, late = state.power == "free", len(board.cells) > LATE_GAME

    def gain(chain: Chain) -> float:
        bought = picked.count((chain, 1))
        mine, left = player.shares[chain] + bought, state.bank[chain] - bought
        rivals = sorted((p.shares[chain] for p in state.players if p is not player), reverse=True)
        more = _expected_bonus(mine + 1, rivals, left - 1) - _expected_bonus(mine, rivals, left)
        pays_soon = 0.5 if board.sizes[chain] >= SAFE_SIZE and not late else 1.0
        return (more * pays_soon + 0.1) * (board.prices[chain] if free else 1)

    for _ in range(market.BUY_LIMIT):
        possible = [
            chain
            for chain, price in board.prices.items()
            if state.bank[chain] > picked.count((chain, 1)) and (free or price <= cash)
        ]
        if not possible or gain(best := max(possible, key=gain)) < (0 if late or free else 0.2):
            break
        picked.append((best, 1))
        cash -= 0 if free else board.prices[best]
    return Buy((gather(picked),))
