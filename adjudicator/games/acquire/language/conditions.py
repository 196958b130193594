"""What a plan in Acquire can depend on, and the ways to say it."""

from collections.abc import Callable
from functools import partial

from adjudicator.engine import Refusal
from adjudicator.engine.plans.conditions import ANYONE, ME, Bound, Condition, Measure, Scene
from adjudicator.engine.words import money
from adjudicator.games.acquire.rules.board import Chain, Tile
from adjudicator.games.acquire.rules.orders import Buy, Choose, Play
from adjudicator.games.acquire.rules.view import View

ANY_CHAIN, IT, SURVIVOR = "a chain", "it", "the survivor"
"""`IT` is the chain being taken over, or else the one chain that the turn buys."""


def _chain(view: View, what: str) -> Chain:
    if what not in (IT, SURVIVOR):
        return what
    if view.merger is None:
        raise Refusal("no merger is under way")
    return view.merger.survivor if what == SURVIVOR else (view.to_dispose or [""])[0]


def _price(scene: Scene, seat: int, what: str) -> int:
    """Return a chain's price; if the turn buys it, the price after the turn's own tile.

    In a merger the survivor counts as it will be, and a defunct chain as it was.
    """
    view: View = scene.view
    prices, chain = view.board.prices | view.settled.prices, _chain(view, what)
    buys = (order for order in scene.orders if isinstance(order, Buy))
    if any(one.chain == chain for buy in buys for aim in buy.aims for one in aim.wanted):
        tiles = [tile for order in scene.orders if isinstance(order, Play) for tile in order.tiles]
        founds = Choose("found", chain) in scene.orders and chain not in prices
        if sizes := [
            one.size
            for one in view.prospects
            if one.tile in tiles and (chain in one.survivors or (founds and one.kind == "found"))
        ]:
            return view.board.price_at(chain, max(sizes))
    if chain not in prices:
        raise Refusal(f"{what} is not on the board")
    return prices[chain]


def _size(scene: Scene, seat: int, what: str) -> int:
    view: View = scene.view
    return (view.board.sizes | view.settled.sizes).get(_chain(view, what), 0)


def _leads(scene: Scene, seat: int, what: str) -> bool:
    view: View = scene.view
    return view.lead(_chain(view, what))[0] == [seat]


def _is_ahead(scene: Scene, seat: int, what: str) -> bool:
    worth: list[int] = scene.view.worth
    return worth[seat] > max(one for at, one in enumerate(worth) if at != seat)


def _buys(scene: Scene, seat: int, what: str) -> bool:
    """Return whether the seat has got shares of the chain, by a purchase or a trade."""
    lots = [one["lot"] for one in scene.happened("buy") if one["seat"] == seat]
    lots += [one["take"] for one in scene.happened("power") if one["seat"] == seat]
    trades = [one for one in scene.happened("dispose") if one["seat"] == seat and one["trade"]]
    return any(what in dict(lot) for lot in lots) or any(t["survivor"] == what for t in trades)


def _is_taken_over(scene: Scene, seat: int, what: str) -> bool:
    return any(what in (ANY_CHAIN, *one["defunct"]) for one in scene.happened("merger"))


def _is_founded(scene: Scene, seat: int, what: str) -> bool:
    return any(what in (ANY_CHAIN, one["chain"]) for one in scene.happened("found"))


def _grows(scene: Scene, seat: int, what: str) -> bool:
    placed = (one["chains"][0] for one in scene.happened("place") if one["effect"] == "grow")
    return what in (*placed, *(one["chain"] for one in scene.happened("merged")))


def _would(kind: str, scene: Scene, seat: int, tile: Tile) -> bool:
    view: View = scene.view
    return tile in view.hand and view.settled.effect(tile).kind == kind


def chances(view: View) -> list[str]:
    """Return what each tile in hand could found or merge."""
    effects = ((tile, view.settled.effect(tile)) for tile in view.hand)
    big = ((tile, effect) for tile, effect in effects if effect.kind in ("found", "merge"))
    return [" ".join((tile, *effect.chains)) for tile, effect in big]


def _has_new_chance(scene: Scene, seat: int, what: str) -> bool:
    return bool(scene.then) and not {*chances(scene.view)} <= {*(scene.then or {})["chances"]}


PRICE = Measure("{what}", "cost", "{amount}", _price, money)
SIZE = Measure("{what}", "have", "{amount} tiles", _size)
LEFT = Measure(
    "{what}", "have", "{amount} shares left", lambda s, _, what: s.view.bank[_chain(s.view, what)]
)
SAFE = Measure(
    "{what}", "be", "safe", lambda s, _, what: _chain(s.view, what) in s.view.settled.safe
)
ON_BOARD = Measure("{what}", "be", "on the board", lambda s, _, what: what in s.view.settled.sizes)
HOLDING = Measure(
    "{who}",
    "have",
    "{amount} {what}",
    lambda s, seat, what: s.view.players[seat].shares[_chain(s.view, what)],
)
CASH = Measure("{who}", "have", "{amount}", lambda s, seat, _: s.view.players[seat].cash, money)
LEADS = Measure("{who}", "lead", "{what}", _leads)
AHEAD = Measure("{who}", "be", "ahead", _is_ahead)
POWER = Measure(
    "{who}", "may", "use a power", lambda s, seat, _: s.view.may_use_power and s.view.mover == seat
)
ENDING = Measure("the game", "can", "end", lambda s, *_: s.view.settled.can_end)
FOUNDS = Measure("{what}", "found", "a chain", partial(_would, "found"))
MERGES = Measure("{what}", "merge", "chains", partial(_would, "merge"))
JOINS = Measure("{what}", "join", "a chain", partial(_would, "grow"))
OF_TILE = (FOUNDS, MERGES, JOINS)
BUYS = Measure("{who}", "buy", "{what}", _buys, is_news=True)
TAKEN_OVER = Measure("{what}", "be", "taken over", _is_taken_over, is_news=True)
FOUNDED = Measure("{what}", "be", "founded", _is_founded, is_news=True)
GROWS = Measure("{what}", "grow", "", _grows, is_news=True)
NEW_CHANCE = Measure(
    "{who}",
    "get",
    "a new chance to found or merge",
    _has_new_chance,
    is_news=True,
    note=lambda view: {"chances": chances(view)},
)


def _of_chain(measure: Measure) -> Callable[..., Condition]:
    def make(what: str, is_denied: bool = False, bound: Bound | None = None) -> Condition:
        return measure(what=what, bound=bound).denied(is_denied)

    return make


def _of_player(measure: Measure) -> Callable[..., Condition]:
    def make(who: str, is_denied: bool, what: str = "", bound: Bound | None = None) -> Condition:
        return measure(who, what, bound).denied(is_denied)

    return make


def _left(bound: Bound, what: str) -> Condition:
    return LEFT(what=what, bound=bound)


_SHARES, _HAS = "[share|shares|stock]", "(has|have|holds|hold|owns|own) [got]"
_OF_CHAIN = {
    "<subject> <does> (costs|cost|sells for) <how_much> [each|a share]": PRICE,
    "<subject> <is> [at|priced at] <how_much> [each|a share]": PRICE,
    "<price_of> <is> <how_much>": PRICE,
    "<subject> <does> (has|have) <how_many> (tile|tiles)": SIZE,
    "<subject> <is> <how_many> (tile|tiles) [big|long]": SIZE,
    "<size_of> <is> <how_many>": SIZE,
    f"<subject> <does> (has|have) <how_many> {_SHARES} (left|on sale|in the bank)": LEFT,
    "<subject> <is> safe": SAFE,
    "<spelt_chain> <is> (on the board|active|in play|there)": ON_BOARD,
    "<some_chain> <is> (taken over|merged|defunct|acquired)": TAKEN_OVER,
    "<some_chain> <is> (founded|started|formed)": FOUNDED,
    "<spelt_chain> <does> (grows|grow|gets bigger)": GROWS,
    "<own_tile> <does> [would] (founds|found|starts|start) [a [new] chain]": FOUNDS,
    "<own_tile> <does> [would] (merges|merge|makes a merger) [chains|anything]": MERGES,
    "<own_tile> <does> [would] (joins|join|grows|grow) a chain": JOINS,
}
_OF_PLAYER = {
    f"<who> <does> (buys|buy|bought|has bought) [into|any|more|any more] <chain> {_SHARES}": BUYS,
    "<who> <does> (leads|lead) [in] <subject>": LEADS,
    "<who> <is> (ahead|first|largest|the largest holder) (in|of) <subject>": LEADS,
    "<who> <is> (ahead|winning|in the lead)": AHEAD,
    "<who> <does> (gets|get) a new chance to (found|merge) or (found|merge)": NEW_CHANCE,
}
CONDITIONS: dict[str, Callable[..., object]] = {
    **{pattern: _of_chain(measure) for pattern, measure in _OF_CHAIN.items()},
    **{pattern: _of_player(measure) for pattern, measure in _OF_PLAYER.items()},
    f"<who> <does> {_HAS} <how_many> [shares of|shares in] <held> {_SHARES}": (
        lambda who, is_denied, bound, what: HOLDING(who, what, bound).denied(is_denied)
    ),
    f"<who> <does> {_HAS} <how_much> [cash|in cash|left]": (
        lambda who, is_denied, bound: CASH(who, bound=bound).denied(is_denied)
    ),
    "my (cash|money) <is> <how_much>": lambda no, bound: CASH(ME, bound=bound).denied(no),
    f"there (are|is) [still] <how_many> [shares of] <subject> {_SHARES} left": _left,
    f"<how_many> <subject> {_SHARES} [are|is] [still] left": _left,
    f"the bank [still] has <how_many> <subject> {_SHARES} [left]": _left,
    "<subject> <is> sold out": lambda what, no: _left(Bound("exactly", 0), what).denied(no),
    "<subject> <does> (reaches|reach) <count> [tiles]": (
        lambda what, no, count: SIZE(what=what, bound=Bound("at least", count)).denied(no)
    ),
    "there <is> (a|any) merger": lambda no: TAKEN_OVER(what=ANY_CHAIN).denied(no),
    "<subject> <how_much>": lambda what, bound: PRICE(what=what, bound=bound),
    "no chain is (taken over|merged)": lambda: TAKEN_OVER(what=ANY_CHAIN).denied(),
    "no [new] chain is founded": lambda: FOUNDED(what=ANY_CHAIN).denied(),
    "there is no merger": lambda: TAKEN_OVER(what=ANY_CHAIN).denied(),
    "(a merger happens|anything merges|<pronoun> merges)": lambda who: (
        TAKEN_OVER(what=ANY_CHAIN) if who != ME else None
    ),
    "<pronoun> (founds|starts) <some_chain>": lambda who, what: (
        FOUNDED(what=what) if who == ANYONE else None
    ),
    "i <can> use a power": lambda no: POWER().denied(no),
    "the game <can> (end|be ended)": lambda no: ENDING().denied(no),
}
CONDITION_PIECES: dict[str, dict[str, Callable[..., object]]] = {
    "condition": CONDITIONS,
    "subject": {
        "<spelt_chain>": str,
        "it|they": lambda: IT,
        "the (survivor|surviving chain)": lambda: SURVIVOR,
    },
    "own_tile": {"<tile>": str, "(it|my tile|the tile)": lambda: IT},
    "thing": {"<spelt_chain>": str},
    "held": {"<subject>": str, "<chain>": str},
    "some_chain": {"<spelt_chain>": str, "(anything|(any|a) [new] chain)": lambda: ANY_CHAIN},
    "price_of": {
        "<subject> ['''s] price": str,
        "the price of <subject>": str,
        "[the|its] price": lambda: IT,
    },
    "size_of": {"<subject> ['''s] size": str, "the size of <subject>": str},
    "can": {"can|may": lambda: False, "(cannot|can't|can not|may not)": lambda: True},
}
