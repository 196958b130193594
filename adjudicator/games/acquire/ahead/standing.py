"""Standing orders for mergers. They last until their owner changes or cancels them."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine import Order, Refusal, Scene, Tried
from adjudicator.games.acquire.language import grammar
from adjudicator.games.acquire.rules import mergers
from adjudicator.games.acquire.rules.options import Options
from adjudicator.games.acquire.rules.orders import Dispose, Standing
from adjudicator.games.acquire.rules.state import State
from adjudicator.games.acquire.rules.view import View

MOST_KEPT = 80


def _read(options: Options, kept: Sequence[str]) -> list[Standing]:
    orders = (grammar.parse(options, text) for text in kept)
    return [order for order in orders if isinstance(order, Standing)]


def updated(view: View, kept: Sequence[str], orders: Sequence[Order]) -> Tried:
    """Take a mail's standing orders, which replace all earlier ones for the same chains."""
    given = {at: order for at, order in enumerate(orders) if isinstance(order, Standing)}
    if not given:
        return Tried(standing=tuple(kept))
    chains, notes = {(one.chain, one.by) for one in given.values()}, []
    kept = [str(old) for old in _read(view.options, kept) if (old.chain, old.by) not in chains]
    for at, order in given.items():
        try:
            kept = _add(view, kept, order)
        except Refusal as refusal:
            raise refusal.about((at,), []) from None
        if (how := order.how) and not (isinstance(how.sell, str) or isinstance(how.keep, str)):
            then = "keep your shares" if view.options.pace == "postal" else "be asked"
            notes.append(
                f"'{how.split}' may not settle all that you then hold, and you would "
                f"{then}. Add 'sell rest' or 'keep rest' to prevent that."
            )
    return Tried(standing=tuple(kept), notes=tuple(notes))


def _add(view: View, kept: Sequence[str], new: Standing) -> tuple[str, ...]:
    """Return the list with `new` in place of any order for the same chains and conditions."""
    if new.chain and new.chain == new.by:
        raise Refusal(f"{new.chain} cannot take itself over.")
    if new.how:
        mergers.check_words(new.how)
    if new.test:
        if any(one.measure.is_news for one in new.test.conditions):
            raise Refusal("A standing order can depend only on how things stand at the merger.")
        new = replace(new, test=new.test.changed(lambda one: one.named(view.names)))
    same = (new.chain, new.by, new.test)
    orders = [old for old in _read(view.options, kept) if (old.chain, old.by, old.test) != same]
    if len(orders) >= MOST_KEPT:
        raise Refusal(f"You may keep {MOST_KEPT} standing orders. 'cancel standing' clears them.")
    is_exception = any(old.chain in (None, new.chain) for old in orders if old.how)
    return tuple(map(str, [*orders, new] if new.how or new.test or is_exception else orders))


def disposal(kept: Sequence[str], state: State) -> Dispose | None:
    """Return what the asked holder's standing orders say. Raise `Refusal` if it cannot be done.

    The order that fits most closely counts. Among equals, those with conditions come first.
    """
    assert state.merger
    chain, by = state.merger.settling, state.merger.survivor
    keys = [(chain, by), (chain, None), (None, by), (None, None)]
    scene = Scene(View.of(state, state.asked))
    orders = [order for order in _read(state.options, kept) if (order.chain, order.by) in keys]
    orders.sort(key=lambda order: (keys.index((order.chain, order.by)), not order.test))
    order = next((one for one in orders if not one.test or one.test.judge(scene).holds), None)
    if order is None or order.how is None:
        return None
    try:
        return Dispose(chain, *mergers.exact_disposal(state, order.how))
    except Refusal as refusal:
        raise Refusal(f"Your standing order '{order}' does not fit. {refusal.why}") from None
