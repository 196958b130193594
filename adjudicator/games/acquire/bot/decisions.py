"""A player that weighs each order by what it should be worth at the end. It sees a view alone."""

from adjudicator.games.acquire.bot import shares, tiles
from adjudicator.games.acquire.bot.values import Outlook, Temper
from adjudicator.games.acquire.rules import choices, flow, market
from adjudicator.games.acquire.rules.orders import (
    AnyOrder,
    Buy,
    Choose,
    EndGame,
    Play,
    Power,
)
from adjudicator.games.acquire.rules.state import State

USUAL = Temper()
DULL_TILE = 300  # with no tile worth more, new tiles are worth twice as much
HOPE = 0.05  # the part of the leader's worth that a last round can still make up


def decide(state: State, temper: Temper = USUAL) -> AnyOrder:
    """Return an order for the asked seat of an imagined state, always the same for one state."""
    outlook = Outlook(state, state.asked, temper)
    match state.decision:
        case "play" | "power":
            return _begin(outlook)
        case "buy":
            return EndGame() if _should_end(state) else Buy((shares.purchase(outlook).lot,))
        case "dispose":
            assert state.merger
            return shares.disposal(outlook, state.merger.settling, state.merger.survivor)
        case "found":
            chains = flow.candidates(state)
            return Choose("found", max(chains, key=lambda c: tiles.founding(outlook, c)))
        case "survivor":
            assert state.last
            chains, merged = flow.candidates(state), state.last.effect.chains
            best = max(chains, key=lambda chain: tiles.merging(outlook, merged, chain))
            return Choose("survivor", best)
        case "defunct":  # the largest holding first, while the bank has shares to trade for
            return Choose("defunct", max(flow.candidates(state), key=outlook.me.shares.__getitem__))
    return choices.default(state)


def _begin(outlook: Outlook) -> AnyOrder:
    """Return a power if one is worth using, and else the best tile."""
    state = outlook.state
    worths = tiles.worths(outlook)
    if state.may_use_power:
        offers = _powers(outlook, sorted(worths.values(), reverse=True))
        if offers and offers[best := max(offers, key=offers.__getitem__)] > 0:
            return best
    if not worths:
        return Power("none")
    tile = max(worths, key=worths.__getitem__)
    return Play(() if state.placed and worths[tile] <= 0 else (tile,))


def _powers(outlook: Outlook, worths: list[float]) -> dict[Power, float]:
    """Return what each power would gain. `worths` are those of the playable tiles, best first."""
    state, temper, left = outlook.state, outlook.temper, outlook.state.powers_left(outlook.seat)
    paid = shares.purchase(outlook).gain
    deals = (*shares.sales(outlook, paid), *shares.trades(outlook))
    offers = {power: gain - temper.reluctance for power, gain in deals if power.name in left}
    if "free" in left:
        offers[Power("free")] = shares.purchase(outlook, "free").gain - paid
    if "buy" in left:
        offers[Power("buy")] = shares.purchase(outlook, "buy").gain - paid - temper.reluctance
    if "play" in left and worths:
        further = worths[1 : state.options.power_play_tiles]
        gain = sum(max(worth, 0) for worth in further)
        if state.board.inactive and any(tiles.paired(outlook, t) for t in outlook.me.hand):
            gain += temper.founding
        offers[Power("play")] = gain - temper.several_tiles
    if "tiles" in left and state.bag and len(outlook.me.hand) <= outlook.me.hand_limit:
        is_dull = max(worths, default=0) < DULL_TILE
        offers[Power("tiles")] = 2 * temper.more_tiles if is_dull else temper.more_tiles
    return offers


def _should_end(state: State) -> bool:
    """End a game that is won, or lost beyond hope. Only a close pursuer plays on."""
    if not state.may_declare:
        return False
    worth = market.worth(state)
    return not 0 < max(worth) - worth[state.mover] <= HOPE * max(worth)
