"""How the bot buys, sells and trades shares."""

from collections.abc import Iterator
from typing import NamedTuple

from adjudicator.games.acquire.bot.values import Outlook
from adjudicator.games.acquire.rules import market, mergers
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.orders import Dispose, Lot, Power, gather

REFOUNDED_SIZE = 4  # the size at which a chain that is founded again is likely to pay out
MOST_KEPT = 6


class Deal(NamedTuple):
    lot: Lot
    gain: float


def purchase(outlook: Outlook, power: str = "", extra: int = 0, but: Lot = ()) -> Deal:
    """Return the best shares to buy under a power, with `extra` cash, and of no chain in `but`.

    Runs of one chain are weighed together, since it may take three shares to gain a place.
    """
    state, cash, barred = outlook.state, outlook.me.cash + extra, dict(but)
    power = power or state.power
    room, offers = state.options.buy_limit(power), {}
    for chain, price in state.board.prices.items():
        if chain not in barred and (
            most := market.most_affordable(state, chain, cash, room, power)
        ):
            offers[chain] = 0 if power == "free" else price, outlook.holdings(chain, most)
    bought, total = dict.fromkeys(offers, 0), 0.0
    while room:
        best, best_gain = None, 0.0
        for chain, (cost, worth) in offers.items():
            had = bought[chain]
            for count, with_more in enumerate(worth[had + 1 : had + 1 + room], 1):
                if count * cost > cash:
                    break
                gain = (with_more - worth[had] + outlook.income(cash, -count * cost)) / count
                if gain > best_gain:
                    best, best_gain = (chain, count, cost), gain
        if best is None:
            break
        chain, count, cost = best
        bought[chain] += count
        cash, room, total = cash - count * cost, room - count, total + count * best_gain
    return Deal(gather(list(bought.items())), total)


def disposal(outlook: Outlook, chain: Chain, survivor: Chain) -> Dispose:
    """Return the best split of the seat's holding in a defunct chain."""
    state, me = outlook.state, outlook.me
    held, share_price = me.shares[chain], state.board.prices[chain]
    kept = [_kept(outlook, chain, count) for count in range(min(held, MOST_KEPT) + 1)]
    worths = {}
    for trade in range(0, mergers.most_tradable(held, state.bank[survivor]) + 1, 2):
        traded = outlook.holding(survivor, trade // 2) - outlook.holding(survivor)
        for keep, later in enumerate(kept[: held - trade + 1]):
            sell = held - trade - keep
            sold = outlook.income(me.cash, sell * share_price)
            worths[sell, trade, keep] = sold + traded + later
    return Dispose(chain, *max(worths, key=worths.__getitem__))


def _kept(outlook: Outlook, chain: Chain, count: int) -> float:
    """Value shares of a defunct chain, which are a head start if it is founded again."""
    chance = min(2 * outlook.remaining - 0.3, 1.0)
    price = outlook.board.price_at(chain, REFOUNDED_SIZE)
    return outlook.temper.keeping * max(chance, 0) * count * price


def _spare(outlook: Outlook, most: int, but: Chain = "") -> Iterator[Deal]:
    """Yield the share that the seat would miss least, then two, and so on. Gains are negative."""
    given, gain = {c: 0 for c in outlook.board.prices if c != but and outlook.me.shares[c]}, 0.0
    for _ in range(most):
        changes = {
            chain: outlook.holding(chain, -count - 1) - outlook.holding(chain, -count)
            for chain, count in given.items()
            if count < outlook.me.shares[chain]
        }
        if not changes:
            return
        chain = max(changes, key=changes.__getitem__)
        given[chain] += 1
        gain += changes[chain]
        yield Deal(gather(list(given.items())), gain)


def sales(outlook: Outlook, usual_gain: float) -> Iterator[tuple[Power, float]]:
    """Yield sales by power E, with what each gains over a purchase that gains `usual_gain`."""
    for lot, loss in _spare(outlook, outlook.state.options.sell_shares):
        amount = sum(count * outlook.board.prices[chain] for chain, count in lot)
        spending = purchase(outlook, extra=amount, but=lot).gain - usual_gain
        yield Power("sell", lot), loss + outlook.income(outlook.me.cash, amount) + spending


def trades(outlook: Outlook) -> Iterator[tuple[Power, float]]:
    """Yield trades by power D into the chain that the seat wants most, with what each gains."""
    for chain, _ in purchase(outlook, "free").lot[:2]:
        offers = list(_spare(outlook, outlook.state.options.trade_shares, but=chain))[1::2]
        for count, (lot, loss) in enumerate(offers[: outlook.state.bank[chain]], 1):
            gain = outlook.holding(chain, count) - outlook.holding(chain)
            yield Power("trade", lot, ((chain, count),)), gain + loss
