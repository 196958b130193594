"""The ways to write a purchase by aim."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from adjudicator.engine import Refusal
from adjudicator.engine.language.patterns import Piece, same
from adjudicator.engine.words import money
from adjudicator.games.acquire.rules.board import END_SIZE, PREMIUMS, Chain, price
from adjudicator.games.acquire.rules.options import BUY_LIMIT
from adjudicator.games.acquire.rules.orders import Aim, Buy, Wanted

CHEAPEST, DEAREST = price(PREMIUMS[0], 2), price(PREMIUMS[-1], END_SIZE)
Limit = tuple[str, int]
"""An amount, and whether it is for `each` share, for `all`, for `either` or to `keep`."""


def _limit(kind: str, less: int = 0) -> Callable[[int], Limit]:
    return lambda amount: (kind, (amount - less) // 100 * 100 if kind == "each" else amount - less)


def _aim(parts: Sequence[Wanted | Limit]) -> Aim | Refusal | None:
    """Make an aim of its parts. A price counts for the chains named since the last price."""
    if not isinstance(parts[0], Wanted):
        return None
    priced, open_, totals = list[Wanted](), list[Wanted](), dict[str, int]()
    for part in parts:
        if isinstance(part, Wanted):
            open_.append(part)
            continue
        kind, amount = part
        if kind in ("each", "either") and amount > DEAREST:
            kind = "all"
        elif kind == "either" and amount < CHEAPEST * sum(one.count for one in open_):
            kind = "each"
        elif kind == "either" and sum(one.count or BUY_LIMIT for one in open_) > 1:
            return Refusal(f"Is {money(amount)} for each share, or in all? Add 'each' or 'in all'.")
        if kind in totals or (kind in ("each", "either") and not (open_ and amount)):
            return None
        if kind in ("each", "either"):
            priced, open_ = priced + [replace(one, most=amount) for one in open_], []
        else:
            totals[kind] = amount
    return Aim((*priced, *open_), totals.get("all"), totals.get("keep", 0))


def by_aim(aims: Sequence[Aim | Refusal]) -> Buy | None:
    """Return None for a plain purchase, which has a form of its own."""
    if unclear := [one for one in aims if isinstance(one, Refusal)]:
        raise unclear[0]
    given = tuple(one for one in aims if isinstance(one, Aim))
    return Buy((), given) if any(one.lot is None for one in given) else None


def _up_to(count: int, chain: Chain) -> Wanted:
    return Wanted(chain, count, "up to")


def _to_lead(chain: Chain) -> Wanted:
    return Wanted(chain, how="to lead")


_SHARES, _OF = "[share|shares|stock]", "[shares] [of|in]"
_LEAD = "to (lead|take the lead|keep the lead|be first|stay ahead|get the majority)"
_AT_MOST, _EACH = "(at most|up to|no more than|max|maximum)", "(each|apiece|a share|per share)"
_IN_ALL = "(in all|in total|total|altogether)"


def pieces(most: int) -> dict[str, Piece]:
    """Return the pieces of a purchase at a table where `most` shares can be bought in a turn."""
    return {
        "wanted": {
            f"(up to|upto|at most) <count> {_OF} <chain> {_SHARES}": _up_to,
            f"(as many|as much) {_OF} <spelt_chain> {_SHARES} [as (i can [afford|get]|possible)]": (
                lambda chain: _up_to(most, chain)
            ),
            f"[just] enough {_OF} <spelt_chain> {_SHARES} {_LEAD}": _to_lead,
            f"[just] enough [shares] {_LEAD} [in] <spelt_chain>": _to_lead,
            f"<spelt_chain> [,|:] [just] enough {_LEAD}": _to_lead,
            f"[the] rest {_OF} <spelt_chain>": lambda chain: _up_to(most, chain),
            "<spelt_chain> up to <count>": lambda chain, count: _up_to(count, chain),
            f"<count> {_OF} <chain> {_SHARES}": lambda count, chain: Wanted(chain, count),
        },
        "limit": {
            f"[at|for|paying] {_AT_MOST} <money> {_IN_ALL}": _limit("all"),
            f"(spending|spend) {_AT_MOST} <money> [{_IN_ALL}]": _limit("all"),
            f"[at|for|paying] {_AT_MOST} <money> {_EACH}": _limit("each"),
            f"(at most|at {_AT_MOST}) <money>": _limit("each"),
            f"[for|paying] {_AT_MOST} <money>": _limit("either"),
            f"at <money> or (less|under|below) [{_EACH}]": _limit("each"),
            f"[at] (under|below) <money> [{_EACH}]": _limit("each", less=1),
            "[but] (keeping|keep|leaving|leave) [me] [at least|a reserve of] <money> "
            "[in reserve|in hand|cash|in cash|back]": _limit("keep"),
            "[with a] reserve [of] <money>": _limit("keep"),
        },
        "part_of_aim": {"<wanted>": same, "<limit>": same},
        "aim": {
            "[buy] <part_of_aim+[,] [and] [then]>": _aim,
            "[buy] <lot>": Aim.of,
        },
    }
