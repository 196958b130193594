"""What must hold in every position, and a way to test that views hide what they should."""

from collections import Counter

from adjudicator.engine.chance import Chance
from adjudicator.games.acquire.rules.board import LOOSE, SHARES_PER_CHAIN, TILES, in_order
from adjudicator.games.acquire.rules.state import State


def audit(state: State) -> list[str]:
    """Return the broken invariants of a game that began with all its tiles."""
    faults = []
    hands = [tile for player in state.players for tile in player.hand]
    if in_order([*state.board.cells, *hands, *state.bag, *state.discarded]) != TILES:
        faults.append("a tile is missing or doubled")
    for chain in state.options.box:
        counts = [state.bank[chain], *(player.shares[chain] for player in state.players)]
        if sum(counts) != SHARES_PER_CHAIN or min(counts) < 0:
            faults.append(f"the shares of {chain} do not add up")
    if Counter(c for c in state.board.cells.values() if c != LOOSE) != state.board.sizes:
        faults.append("the chains' sizes are not those on the board")
    faults += [f"{player.name} is in debt" for player in state.players if player.cash < 0]
    return faults


def disguise(state: State, seat: int | None, seed: str) -> State:
    state = state.copy()
    others = [state.to_change(at) for at in range(len(state.players)) if at != seat]
    unseen = [*state.bag, *(tile for other in others for tile in other.hand)]
    pile = Chance(seed).shuffled(sorted(unseen))
    for other in others:
        other.hand = in_order([pile.pop() for _ in other.hand])
    state.bag = tuple(pile)
    return state
