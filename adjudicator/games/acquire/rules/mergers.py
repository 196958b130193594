"""Who survives a merger, who has to answer for it, and what makes a disposal complete."""

from typing import NamedTuple

from adjudicator.engine import Refusal
from adjudicator.engine.words import counted
from adjudicator.games.acquire.rules import flow
from adjudicator.games.acquire.rules.board import Board, Chain, Tile
from adjudicator.games.acquire.rules.orders import Dispose
from adjudicator.games.acquire.rules.state import State


class Takeover(NamedTuple):
    """The chains of a merger, largest first. It has several `survivors` while they are tied."""

    chains: tuple[Chain, ...] = ()
    survivors: tuple[Chain, ...] = ()

    @property
    def at_risk(self) -> list[Chain]:
        """The chains that go, or that may go once a tie is broken."""
        return [chain for chain in self.chains if (chain,) != self.survivors]


def merger_of(board: Board, tile: Tile) -> Takeover:
    """Return the merger that the tile would make, which has no chains if it makes none."""
    effect = board.effect(tile)
    if effect.kind != "merge":
        return Takeover()
    return Takeover(effect.chains, tuple(board.largest(effect.chains)))


def under_way(state: State) -> Takeover:
    """Return the merger that is being settled, which has no chains if there is none."""
    if state.last and state.merger:
        return Takeover(state.last.effect.chains, (state.merger.survivor,))
    if state.last and state.decision == "survivor":
        return Takeover(state.last.effect.chains, tuple(flow.candidates(state)))
    return Takeover()


def disposals(state: State) -> list[tuple[int, Chain]]:
    """Return every disposal that the merger in progress still needs."""
    merger = state.merger
    if merger is None:
        return []
    later = [(seat, chain) for chain in merger.unsettled for seat in flow.holders(state, chain)]
    return [(seat, merger.settling) for seat in merger.holders] + later


def most_tradable(held: int, survivors_left: int) -> int:
    return min(held - held % 2, 2 * survivors_left)


def split(order: Dispose, held: int, survivors_left: int) -> tuple[int, int, int]:
    """Work out `all` and `rest`, and return the numbers to sell, trade and keep, unchecked."""
    parts = order.parts
    counts = {verb: amount for verb, amount in parts.items() if isinstance(amount, int)}
    for verb in ("trade", "sell", "keep"):
        if isinstance(parts.get(verb), str):
            left = max(held - sum(counts.values()), 0)
            counts[verb] = most_tradable(left, survivors_left) if verb == "trade" else left
    return counts.get("sell", 0), counts.get("trade", 0), counts.get("keep", 0)


def check_words(order: Dispose) -> None:
    """Refuse a disposal that is wrong whatever the holding."""
    vague = isinstance(order.sell, str) + isinstance(order.keep, str)
    if vague + (order.trade == "rest") > 1:
        raise Refusal(f"'{order.split}' has more than one meaning. Give numbers.")
    if isinstance(order.trade, int) and order.trade % 2:
        raise Refusal(f"Shares are traded two for one, so {order.trade} cannot be traded.")


def exact_disposal(state: State, order: Dispose) -> tuple[int, int, int]:
    """Return what the asked holder sells, trades and keeps, or raise `Refusal`."""
    assert state.merger
    chain, survivor = state.merger.settling, state.merger.survivor
    if order.chain not in (None, chain):
        raise Refusal(f"It is {chain} that is being settled, not {order.chain}.")
    check_words(order)
    held, left = state.players[state.asked].shares[chain], state.bank[survivor]
    sell, trade, keep = split(order, held, left)
    if (named := sell + trade + keep) > held:
        raise Refusal(f"That makes {counted(named, 'share')}; you hold {held} {chain}.")
    if trade > 2 * left:
        bank = f"only {left}" if left else "no"
        raise Refusal(
            f"Trading {trade} {chain} takes {trade // 2} {survivor}, and the bank has "
            f"{bank} {survivor} left. You may sell or keep what you cannot trade."
        )
    if named < held:
        raise Refusal(
            f"You hold {held} {chain}, and that settles only {named}. "
            f"Say whether to sell or keep the other {held - named}."
        )
    return sell, trade, keep


def left_over(order: Dispose, held: int) -> int:
    """Return how many of the shares a disposal in plain numbers says nothing about."""
    counts = [amount for amount in order.parts.values() if isinstance(amount, int)]
    return max(held - sum(counts), 0) if len(counts) == len(order.parts) else 0


def nearest_disposal(state: State, order: Dispose) -> Dispose:
    """Return the legal disposal closest to a faulty one: what cannot be done is kept."""
    assert state.merger
    held = state.players[state.asked].shares[state.merger.settling]
    left = state.bank[state.merger.survivor]
    sell, trade, _ = split(order, held, left)
    trade = most_tradable(min(trade, held), left)
    sell = held - trade if isinstance(order.sell, str) else min(sell, held - trade)
    return Dispose(state.merger.settling, sell, trade, held - trade - sell)
