"""The ways to write Acquire's orders. Any spelling with only one meaning is read."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from adjudicator.engine import Form, Grammar, OneOf, Order, Refusal
from adjudicator.engine.language import english
from adjudicator.engine.language.patterns import Piece, same
from adjudicator.engine.plans.conditions import Bound, Condition, Test
from adjudicator.engine.plans.orders import PLAN_PIECES, Tripwire, plan_forms
from adjudicator.games.acquire.language import conditions, phrases, purchases
from adjudicator.games.acquire.language.vocabulary import AMOUNTS, NUMBERS, TILE_WORDS, chain_words
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.boxes import FIRST_BOX, REMEMBERED_BOXES, Box
from adjudicator.games.acquire.rules.options import BUY_LIMIT, Options
from adjudicator.games.acquire.rules.orders import (
    AFTER_MERGER,
    ANY_EFFECT,
    ANY_PRICE,
    Amount,
    Buy,
    Choose,
    Dispose,
    EndGame,
    Lot,
    Play,
    Power,
    Standing,
    gather,
)

Clause = tuple[str, Amount, Chain | None]

_WORDS = "share|shares|stock|stocks|of|in|x|\u00d7|*|the|my"
FILLER, JOIN, DASH = f"[{_WORDS}]*", f"[{_WORDS}|,|;|&|and|then]*", f"[{_WORDS}|:|,|-]*"
OR = "[,] or [else]"


def _disposal(chain: Chain | None, clauses: Sequence[Clause]) -> Dispose | None:
    """Make a disposal of the clauses, if each verb comes once and only one chain is named."""
    parts = {verb: amount for verb, amount, _ in clauses}
    chains = {chain, *(named for *_, named in clauses)} - {None}
    if len(parts) < len(clauses) or len(chains) > 1:
        return None
    return Dispose(next(iter(chains), None), **parts)


def _standing(
    chain: Chain | None,
    by: Chain | Condition | None,
    price: Bound | None,
    more: Sequence[Condition] | None,
    how: Dispose | None,
    last: Sequence[Condition] | None,
) -> Standing | None:
    if how and how.chain not in (None, chain):
        return None
    priced = conditions.PRICE(what=conditions.IT, bound=price) if price else None
    every = tuple(
        one for one in (by, priced, *(more or ()), *(last or ())) if isinstance(one, Condition)
    )
    return Standing(
        chain,
        by if isinstance(by, str) else None,
        how and Dispose(None, how.sell, how.trade, how.keep),
        Test(every) if every else None,
    )


def _lot(lots: Sequence[Lot]) -> Lot:
    return gather([pair for lot in lots for pair in lot])


_SHARES: dict[str, Callable[..., object]] = {
    f"a|an {FILLER} <spelt_chain> {FILLER}": lambda chain: ((chain, 1),),
    # 'a t' may be one Tower, or an American and a Tower; 'a share' names no chain.
    f"a {FILLER} <chain> {FILLER}": lambda chain: None,
    "a share|stock": lambda: None,
    "(<counted+>|<counted_after+>)": same,
}
_PIECES: dict[str, Piece] = {
    **PLAN_PIECES,
    **conditions.CONDITION_PIECES,
    "taker": {
        "<chain>": same,
        "a safe (chain|survivor|one)": lambda: conditions.SAFE(what=conditions.SURVIVOR),
        "(an unsafe chain|a chain that is not safe)": (
            lambda: conditions.SAFE(what=conditions.SURVIVOR).denied()
        ),
    },
    "tile": OneOf(TILE_WORDS),
    "count": OneOf(NUMBERS),
    "amount": OneOf(AMOUNTS),
    "named_tile": {"[play] [tile] <tile>": same},
    "counted": {f"<count> {FILLER} <chain> {FILLER}": lambda count, chain: (chain, count)},
    "counted_after": {f"<chain> {FILLER} <count> {FILLER}": lambda chain, count: (chain, count)},
    "shares": _SHARES,
    "some_shares": {f"{FILLER} <shares>": same},
    "lot": {
        "(none|nothing|zero|0 [shares]|no (shares|stock|more))": tuple,
        "<some_shares+(, [and]|and|plus|&|+)>": _lot,
    },
    "purchase": {"[buy] <lot>": same},
    "clause": {
        f"{verbs} {JOIN} <amount> {JOIN} [<chain> {JOIN}]": partial(lambda *parts: parts, verb)
        for verb, verbs in {"sell": "sell", "trade": "trade", "keep": "keep|hold"}.items()
    },
    # A short name needs its colon, since 'I keep 2' is not about Imperial.
    "disposal": {f"{DASH} [<spelt_chain>|<chain> {FILLER} :] {DASH} <clause+>": _disposal},
}

_POWER = "A power"


def _forms(box: Box, has_power_buy: bool) -> list[Form[Order]]:
    one, other = box[:2]
    return [
        Form(
            f"play|place [:] <named_tile+{OR}>",
            lambda tiles: Play(tuple(dict.fromkeys(tiles))),
            "Your tile",
            ["play 5C"],
        ),
        Form("play|place [:] (none|nothing|no more)", lambda: Play(())),
        Form("found [:] [is] <chain>", partial(Choose, "found"), "Founding", [f"found {one}"]),
        Form(
            "survivor [:] [is] <chain>",
            partial(Choose, "survivor"),
            "A tied merger",
            [f"survivor {one}"],
        ),
        Form(
            "defunct [:] [is] <chain>",
            partial(Choose, "defunct"),
            "Settling first",
            [f"defunct {other}"],
        ),
        Form(
            "[dispose] <disposal>",
            lambda disposal: disposal,
            "A merger",
            [f"dispose {other}: sell 1, trade 2, keep 1", "trade all, sell rest"],
        ),
        Form(f"buy [:] <purchase+{OR}>", Buy, "Buying", [f"buy 2 {one}, 1 {other}", "buy none"]),
        Form("buy [:] <aim+[,] or [else]>", purchases.by_aim),
        Form("end [:] [the] game", EndGame, "Ending", ["end game"]),
        Form("power [:] tiles|a [:]", lambda: Power("tiles"), _POWER, ["power tiles"]),
        Form("power [:] free|b [:]", lambda: Power("free"), _POWER, ["power free"]),
        Form("power [:] play|c [:]", lambda: Power("play"), _POWER, ["power play"]),
        Form(
            "power [:] sell|e [:] <lot>",
            lambda give: Power("sell", give) if give else None,
            _POWER,
            [f"power sell 3 {one}"],
        ),
        Form(
            "power [:] trade|d [:] <lot> for <lot>",
            lambda give, take: Power("trade", give, take) if give and take else None,
            _POWER,
            [f"power trade 4 {one} for 2 {other}"],
        ),
        Form(
            "power [:] buy [<count>] [shares]",
            lambda count: Power("buy") if (count or BUY_LIMIT + 1) > BUY_LIMIT else None,
            _POWER,
            ["power buy"] if has_power_buy else [],
        ),
        Form("power [:] none [:]", lambda: Power("none"), _POWER, ["power none"]),
        Form(
            "if|when [:] (any [chain]|anything|<chain>) is|gets"
            " (taken over|merged|defunct|acquired)"
            " [(by|into) <taker>] [[at|for] <how_much> [each|a share]] [[,] and <said+[,] and>]"
            " [:|,] [then] (ask [me]|<disposal>) [[,] [only] if <said+[,] and>]",
            _standing,
            ends_line=True,
        ),
        Form(
            "if (there is a merger|a merger happens|anyone merges) [:|,] [then] (ask [me]|stop)",
            lambda: Tripwire(Test((conditions.TAKEN_OVER(what=conditions.ANY_CHAIN),))),
            is_link=True,
        ),
        *plan_forms(
            {
                AFTER_MERGER: "even (if there (is|'''s) a|after a|after any) merger",
                ANY_EFFECT: "even if (my|the) tile (does something else|joins (a|another) chain)",
                ANY_PRICE: "(even if (prices rise|the price rises)|at any price)",
            },
            is_own=lambda test: test.conditions[0].measure == conditions.TAKEN_OVER,
        ),
    ]


@cache
def _taken() -> frozenset[str]:
    """Return the words that mean something else at every table, and so can name no chain."""
    phrased = {*phrases.PHRASES, *phrases.GUESSES, *english.FILLERS, *english.LINKS}
    words = {*_of_logs(FIRST_BOX).words, *AMOUNTS, *english.NUMBERS, *phrased}
    return frozenset(word for word in words if len(word) > 1 or word == "x")


@lru_cache(REMEMBERED_BOXES)
def words_for(box: Box) -> dict[str, Chain]:
    """Return the chains by the words for them. Raise `Refusal` for a name that is taken."""
    words = chain_words(box, _taken())
    for chain in box:
        if chain.lower() not in words:
            raise Refusal(f"A chain cannot be named {chain}, since orders use that word.")
    return words


def _pieces(words: dict[str, Chain], most_bought: int) -> dict[str, Piece]:
    spelt = {word: chain for word, chain in words.items() if len(word) > 2}
    names: dict[str, Piece] = {"chain": OneOf(words), "spelt_chain": OneOf(spelt)}
    return _PIECES | purchases.pieces(most_bought) | names


@lru_cache(REMEMBERED_BOXES)
def _grammar(box: Box, most_bought: int, has_power_buy: bool) -> Grammar[Order]:
    return Grammar(*_forms(box, has_power_buy), pieces=_pieces(words_for(box), most_bought))


@lru_cache(REMEMBERED_BOXES)
def _of_logs(box: Box) -> Grammar[Order]:
    """Return the grammar of stored logs, which may omit a count or cut a chain's name short."""
    pieces = _pieces(chain_words(box), BUY_LIMIT)
    pieces["uncounted"] = {f"<chain> {FILLER}": lambda chain: (chain, 1)}
    pieces["shares"] = _SHARES | {"<uncounted+>": same}
    return Grammar(*_forms(box, has_power_buy=False), pieces=pieces)


def read_step(options: Options, text: str) -> tuple[Order, ...]:
    """Return the order in a step of a log, which an imported record may have spelt loosely."""
    return of(options).parse(text) or _of_logs(options.box).parse(text)


def of(options: Options) -> Grammar[Order]:
    """Return the grammar of a table, which has that table's names for the chains."""
    return _grammar(options.box, options.most_bought, "buy" in options.uses)


def parse(options: Options, text: str) -> Order:
    """Read back an order that was stored in its proper spelling."""
    (order,) = of(options).parse(text)
    return order
