"""How the bot judges a tile: by what it gains on the average of the other players.

A tile lost from a shrinking hand counts for nothing: in self-play, minding it did not pay.
"""

from adjudicator.games.acquire.bot.values import Outlook
from adjudicator.games.acquire.rules import market
from adjudicator.games.acquire.rules.board import CHAIN_COUNT, NEIGHBOURS, Chain, Effect, Tile

KEPT_SHARE = 400  # what a share of a chain that returns to the board is worth


def worths(outlook: Outlook) -> dict[Tile, float]:
    """Return the worth of each tile in the hand that can be played."""
    return {
        tile: _worth(outlook, tile, effect)
        for tile in outlook.me.hand
        if (effect := outlook.board.effect(tile)).playable
    }


def _worth(outlook: Outlook, tile: Tile, effect: Effect) -> float:
    board, temper = outlook.board, outlook.temper
    if effect.kind == "grow":
        chain = effect.chains[0]
        gain = temper.growing * _growth(outlook, chain, len(board.connected(tile)))
        if chain not in board.safe:
            gain += temper.nursing * outlook.edge(chain) * outlook.race(chain).soon
        return gain
    if effect.kind == "found":
        return temper.founding + max(founding(outlook, chain) for chain in board.inactive)
    if effect.kind == "merge":
        return max(merging(outlook, effect.chains, one) for one in board.largest(effect.chains))
    if len(board.sizes) == CHAIN_COUNT:
        return 0.0
    state = outlook.state
    if not paired(outlook, tile):
        return -temper.opening
    if state.power == "play" and state.placed + 2 <= state.options.power_play_tiles:
        return temper.founding / 2
    return temper.pairing - temper.opening


def paired(outlook: Outlook, tile: Tile) -> bool:
    """Return whether the tile and another in the hand would found a chain between them."""
    board, hand = outlook.board, outlook.me.hand
    for other in NEIGHBOURS[tile]:
        if other in hand and board.effect(tile).kind == board.effect(other).kind == "loose":
            return True
    return False


def founding(outlook: Outlook, chain: Chain) -> float:
    """Return what speaks for founding this chain: shares kept from before, and its price."""
    lead = outlook.me.shares[chain] - max([other.shares[chain] for other in outlook.others])
    return KEPT_SHARE * lead / 2 - outlook.temper.cheap_chain * outlook.board.premiums[chain]


def merging(outlook: Outlook, chains: tuple[Chain, ...], survivor: Chain) -> float:
    """Return the gain of a merger now: bonuses made sure of, and cash when it is needed."""
    state, temper, rivals = outlook.state, outlook.temper, len(outlook.others)
    defunct = [chain for chain in chains if chain != survivor]
    proceeds, gain = [0] * len(state.players), 0.0
    for chain in defunct:
        share_price, bonuses = state.board.prices[chain], market.chain_bonuses(state, chain)
        paid = [
            bonuses.get(seat, 0) + share_price * player.shares[chain]
            for seat, player in enumerate(state.players)
        ]
        proceeds = [before + now for before, now in zip(proceeds, paid, strict=True)]
        edge_now = paid[outlook.seat] - (sum(paid) - paid[outlook.seat]) / rivals
        gain += edge_now - (1 - temper.bonus_now) * share_price * outlook.edge(chain)
    for seat, (player, amount) in enumerate(zip(state.players, proceeds, strict=True)):
        relief = outlook.relief(player.cash, amount)
        if seat == outlook.seat:
            gain += temper.relief * relief
            gain += outlook.lure(player.cash + amount) - outlook.lure(player.cash)
        else:
            gain -= temper.rivals_relief * relief / rivals
    taken = 1 + sum(state.board.sizes[chain] for chain in defunct)
    return gain + temper.growing * _growth(outlook, survivor, taken)


def _growth(outlook: Outlook, chain: Chain, tiles: int) -> float:
    """Return the gain if a chain grows: half by its rise in price, and half by later rises."""
    size = outlook.board.sizes[chain]
    rise = outlook.board.price_at(chain, size + tiles) - outlook.board.prices[chain]
    return outlook.edge(chain) * (rise + 10 * tiles) / 2
