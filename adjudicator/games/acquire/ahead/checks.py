"""The checks that Acquire adds to a held order, so that a surprise stops it."""

from adjudicator.engine import Attempt, Check, Order, Safeguard, Scene
from adjudicator.engine.words import listed, money
from adjudicator.games.acquire.language.conditions import ENDING, OF_TILE, POWER, PRICE, TAKEN_OVER
from adjudicator.games.acquire.rules import mergers
from adjudicator.games.acquire.rules.board import Board, Tile
from adjudicator.games.acquire.rules.orders import AFTER_MERGER, ANY_EFFECT, ANY_PRICE, Buy, Play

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


def _other_effect(scene: Scene, check: Check) -> str | None:
    if check.then in (now := _promises(scene.view.board, check.what)):
        return None
    return f"{check.what} would now {now[0]}; when you sent it, it would {check.then}."


def _merger(scene: Scene, check: Check) -> str | None:
    seen = scene.happened("merger")
    taken = listed(f"{one['survivor']} has taken over {listed(one['defunct'])}" for one in seen)
    return f"{taken} since you wrote." if seen else None


def _power(scene: Scene, check: Check) -> str | None:
    """Report a power, unless everyone has one in each turn, when it is no surprise."""
    is_new = scene.view.may_use_power and scene.view.options.tests_cash
    return "You may now use a power." if is_new else None


def _higher_price(scene: Scene, check: Check) -> str | None:
    then, now = int(check.then), scene.view.board.prices[check.what]
    return f"{check.what} has risen from {money(then)} to {money(now)}." if now > then else None


def _ending(scene: Scene, check: Check) -> str | None:
    return "You may now end the game." if scene.view.may_declare else None


SAME_EFFECT = Safeguard(
    "effect",
    _other_effect,
    ANY_EFFECT,
    lambda own, tile: own.measure in OF_TILE and own.what == tile,
    binds_unattended=True,
)
NO_MERGER = Safeguard(
    "merger", _merger, AFTER_MERGER, lambda own, _: own.measure == TAKEN_OVER and not own.is_denied
)
NO_POWER = Safeguard("power", _power, gives_way_to=lambda own, _: own.measure == POWER)
SAME_PRICE = Safeguard(
    "price", _higher_price, ANY_PRICE, lambda own, chain: own.measure == PRICE and own.what == chain
)
NO_ENDING = Safeguard("ending", _ending, gives_way_to=lambda own, _: own.measure == ENDING)


def usual(board: Board, order: Order, attempt: Attempt) -> tuple[Check, ...]:
    """Return the checks on an order that is held on this board."""
    checks = list[Check]()
    if isinstance(order, Play):
        for tile in order.tiles:
            # Where nobody can be asked, only a merger that was not foreseen stops the tile.
            promise = _promises(board, tile)[-1 if attempt.is_unattended else 0]
            checks += attempt.check(SAME_EFFECT, tile, promise)
        checks += (*attempt.check(NO_MERGER), *attempt.check(NO_POWER))
    elif isinstance(order, Buy):
        # A purchase by aim has its own limits, and no `lots`.
        for chain in (chain for lot in order.lots for chain, _ in lot if chain in board.prices):
            checks += attempt.check(SAME_PRICE, chain, board.prices[chain])
        if not board.can_end:
            checks += attempt.check(NO_ENDING)
    return tuple(dict.fromkeys(checks))
