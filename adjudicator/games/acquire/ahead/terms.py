"""What a held order was promised to do, and whether it still does it."""

from collections.abc import Sequence

from adjudicator.engine.game import Event, Json, Order, Refusal
from adjudicator.engine.plans.conditions import Measure
from adjudicator.engine.plans.orders import EVERYTHING
from adjudicator.engine.plans.turns import Holding
from adjudicator.engine.words import listed, money
from adjudicator.games.acquire.language.conditions import ENDING, OF_TILE, POWER, PRICE, TAKEN_OVER
from adjudicator.games.acquire.rules import mergers
from adjudicator.games.acquire.rules.board import Board, Tile
from adjudicator.games.acquire.rules.orders import (
    AFTER_MERGER,
    ANY_EFFECT,
    ANY_PRICE,
    Buy,
    Lot,
    Play,
)

# Promises are stored with held orders and compared later, so their wording is fixed.
_QUIET, _NO_MERGER = "neither found nor merge", "make no merger"


def _promises(board: Board, tile: Tile) -> list[str]:
    """Return what is true of the tile, the most exact first."""
    effect = board.effect(tile)
    if (merger := mergers.merger_of(board, tile)).chains:
        going = listed(sorted(merger.at_risk))
        if len(merger.survivors) > 1:
            return [f"merge {going}, with {listed(merger.survivors)} tied"]
        return [f"merge {going} into {merger.survivors[0]}"]
    if effect.kind in ("loose", "grow"):
        return [f"join {effect.chains[0]}" if effect.chains else "lie loose", _QUIET, _NO_MERGER]
    return ["found a chain", _NO_MERGER]


def _is_lifted(how: Holding, waiver: str) -> bool:
    return waiver in how.waived or EVERYTHING in how.waived


def _named(how: Holding, *measures: Measure) -> set[str]:
    """An alternative's own condition on a tile or a price replaces the check on it."""
    return {one.what for one in how.conditions if one.measure in measures}


def of(board: Board, order: Order, how: Holding) -> Json:
    if isinstance(order, Play):
        return _for_play(board, order, how)
    return _for_buy(board, order, how) if isinstance(order, Buy) else {}


def _for_play(board: Board, order: Play, how: Holding) -> Json:
    """Where nobody can be asked, only a merger that was not foreseen stops the tile."""
    checked = (
        []
        if _is_lifted(how, ANY_EFFECT)
        else [t for t in order.tiles if t not in _named(how, *OF_TILE)]
    )
    promises = {tile: _promises(board, tile)[-1 if how.is_unattended else 0] for tile in checked}
    measures = {one.measure for one in how.conditions if not one.is_denied}
    return {
        "tiles": promises,
        "stops_at_merger": not (
            how.is_unchecked or AFTER_MERGER in how.waived or TAKEN_OVER in measures
        ),
        "stops_at_power": not (how.is_unchecked or POWER in measures),
    }


def _for_buy(board: Board, order: Buy, how: Holding) -> Json:
    """A purchase by aim has its own limits, and so no others."""
    lots = [] if how.is_unchecked or ANY_PRICE in how.waived else order.lots
    named = [chain for lot in lots for chain, _ in lot if chain not in _named(how, PRICE)]
    prices = {chain: board.prices[chain] for chain in named if chain in board.prices}
    foresees_end = how.is_unchecked or any(one.measure == ENDING for one in how.conditions)
    return {"prices": prices, "ending": board.can_end or foresees_end}


def check_news(news: Sequence[Event], terms: Json) -> None:
    seen = [event.facts for event in news if event.kind == "merger"]
    if seen and terms.get("stops_at_merger"):
        taken = listed(f"{one['survivor']} has taken over {listed(one['defunct'])}" for one in seen)
        raise Refusal(f"{taken} since you wrote.")


def check_play(board: Board, tile: Tile, terms: Json) -> None:
    promised = terms.get("tiles", {}).get(tile)
    if promised and promised not in (now := _promises(board, tile)):
        raise Refusal(f"{tile} would now {now[0]}; when you sent it, it would {promised}.")


def check_buy(board: Board, lot: Lot, terms: Json) -> None:
    for chain, _ in lot:
        then = terms.get("prices", {}).get(chain)
        if then and (now := board.prices[chain]) > then:
            raise Refusal(f"{chain} has risen from {money(then)} to {money(now)}.")
