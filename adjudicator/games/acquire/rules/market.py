"""Money: what is on sale, bonuses, and what a player is worth."""

from collections.abc import Sequence

from adjudicator.engine.game import Refusal
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.orders import Lot
from adjudicator.games.acquire.rules.state import Public, State


def bonuses(holdings: Sequence[int], share_price: int) -> dict[int, int]:
    """Return the bonuses of one chain by seat, from each seat's number of shares."""
    first, second = 10 * share_price, 5 * share_price
    most, next_most = sorted(holdings, reverse=True)[:2]
    if not most:
        return {}
    leaders = [seat for seat, held in enumerate(holdings) if held == most]
    if next_most in (0, most):
        return _split(first + second, leaders)
    runners_up = [seat for seat, held in enumerate(holdings) if held == next_most]
    return _split(first, leaders) | _split(second, runners_up)


def _split(amount: int, seats: list[int]) -> dict[int, int]:
    """Return equal parts by seat, each rounded up to $100."""
    return dict.fromkeys(seats, -(-amount // (100 * len(seats))) * 100)


def chain_bonuses(state: State, chain: Chain, of_bank: int = 0) -> dict[int, int]:
    """Return a chain's bonuses by seat. One that the bank's `of_bank` shares win goes to nobody."""
    holdings = [player.shares[chain] for player in state.players]
    paid = bonuses([*holdings, of_bank], state.board.prices[chain])
    paid.pop(len(holdings), None)
    return paid


def worth(state: State) -> list[int]:
    """Return each player's score if the game ended now."""
    totals = [player.cash for player in state.players]
    merger = state.merger
    for chain, share_price in state.board.prices.items():
        for seat, player in enumerate(state.players):
            totals[seat] += player.shares[chain] * share_price
        already_paid = merger and state.last and chain in state.last.effect.chains
        if not already_paid or (merger and chain == merger.survivor):
            for seat, bonus in chain_bonuses(state, chain).items():
                totals[seat] += bonus
    return totals


def cheapest(state: Public, count: int) -> int | None:
    """Return what so many of the cheapest shares cost, or None if fewer are on sale."""
    prices = list[int]()
    for chain, share_price in state.board.prices.items():
        prices += [share_price] * min(state.bank[chain], count)
    return sum(sorted(prices)[:count]) if len(prices) >= count else None


def on_sale(state: Public) -> int:
    return sum(state.bank[chain] for chain in state.board.sizes)


def is_too_late(state: Public) -> bool:
    """Return whether the powers are off because the end is near."""
    if state.board.can_end and not state.options.powers_at_end:
        return True
    return bool(state.board.sizes) and on_sale(state) < state.options.powers_stop_below


def most_affordable(state: Public, chain: Chain, cash: int, room: int, power: str) -> int:
    """Return how many shares of a chain can be had for `cash` under a power, up to `room`."""
    if chain not in state.board.prices:
        return 0
    most = min(room, state.bank[chain])
    return most if power == "free" else min(most, max(cash, 0) // state.board.prices[chain])


def affordable(state: State, wanted: Lot, cash: int | None = None, room: int | None = None) -> Lot:
    """Return as much of a purchase as the mover can make, taken from the left."""
    cash = state.players[state.mover].cash if cash is None else cash
    room = state.buy_limit if room is None else room
    picked = []
    for chain, count in wanted:
        if count := most_affordable(state, chain, cash, min(count, room), state.power):
            picked.append((chain, count))
            cash, room = cash - count * state.board.prices[chain], room - count
    return tuple(picked)


def can_buy(state: State) -> bool:
    """Return whether the mover can afford any share on sale."""
    cash, free = state.players[state.mover].cash, state.power == "free"
    for chain, share_price in state.board.prices.items():
        if state.bank[chain] and (free or share_price <= cash):
            return True
    return False


def check_on_sale(state: State, chain: Chain, count: int) -> None:
    if chain not in state.board.sizes:
        raise Refusal(f"{chain} is not on the board, so its shares are not on sale.")
    if count > (left := state.bank[chain]):
        raise Refusal(
            f"The bank has only {left} {chain} left." if left else f"{chain} is sold out."
        )
