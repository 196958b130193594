"""The loose forms in which players say the parts of a turn, once their words are keywords."""

from functools import lru_cache

from adjudicator.engine import OneOf, number
from adjudicator.engine.language.loose_forms import LooseForms, same
from adjudicator.engine.language.patterns import Piece
from adjudicator.games.acquire.rules.board import TILES
from adjudicator.games.acquire.rules.boxes import REMEMBERED_BOXES, Box

_FORMS = {
    "tiles": ["[play] [<count> tiles] [in] [,] <choice+[,] [and] [play]> [play]"],
    "power": [
        "[power] [buy] [<count>] <free> [power]",
        "[power] [buy] [<count>] <draw> [<count>] [draw] [tiles] [power]",
        "[power] [play] <multi> [tiles] [power]",
        "<multi> tiles",
        "power <declined>",
        "<declined> power",
    ],
    "several": ["[power] play <count> tiles [power]"],
    "draw": ["[power] [buy] [<count>] tiles [power]"],
    "found": ["found [found] [in] [,] <chain>", "<chain> [in] found"],
    "merger": ["[merge|defunct] <chain> into <chain>"],
    "takeover": ["<chain> swallows <chain>"],
    "survivor": ["survivor [,] <chain>", "<chain> swallows", "[keep] <chain> [in] survivor"],
    "defunct": ["defunct [,] <chain>", "<chain> defunct"],
    "touches": ["(merge|grow) [<chain> [[and|with] <chain>]]", "(in|into) <chain>", "<chain> grow"],
    "exchange": ["[power] [trade] [power] [,] <counted+[,] [and]> (for|into) <counted+[,] [and]>"],
    "exchanged_after": ["[buy] [rest] <count> <chain> for [<count>] [<chain>]"],
    "exchanged": ["<amount> (for|into) [<count>] <chain>"],
    "disposal": [
        "[power] <verb> [power] [,] [in] [<amount>] [in] [<chain>] [can]"
        " [[,] (for|into|buy) [rest] [<count>] [<chain>] [can]]"
    ],
    "disposals": ["<verb> [<amount>] <chain> [,] and [<amount>] <chain>"],
    "disposal_after": ["<amount> [<chain>] <verb>"],
    "unsold": ["no sell"],
    "untraded": ["no trade"],
    "exception": ["except [keep] <count>"],
    "nothing": ["[buy] [,] (none|0|pass [in] [buy]|no buy [none]|no none) [buy]", "buy [,] no"],
    "denial": ["no"],
    "most": ["[buy] [,] (max|all|rest) [buy] [in] <chain> [can]", "[buy] <chain> max"],
    "each": ["[buy] [,] <count> each [in] [,] <chain+[,] [and]>"],
    "every": ["[buy] [,] <count> each", "[buy] [,] <count> all"],
    "each_after": ["[buy] [,] <chain+[,] [and]> [,] <count> each"],
    "free_shares": ["[buy] <count> free <chain>"],
    "shares": ["[<buy>] [in] [,] <lot>"],
    "newest": ["[buy] [,] <count> newest"],
    "count": ["[buy] [,] <count> [in] [found]"],
    "all_of_it": ["buy (max|all) [can]"],
    "chain": ["[<buy>] [in] [,] <chain>"],
    "founders": ["[buy] [1] founders [in] [<chain>]"],
    "stop": ["stop [stop]"],
    "end": ["end [end]"],
    "idle": ["no end", "<hint>"],
}
_PIECES: dict[str, Piece] = {
    "tile": OneOf({tile: tile for tile in TILES}),
    "count": number(2),
    "word": OneOf({"all": "all", "max": "all", "rest": "rest", "half": "half", "none": 0}),
    "amount": {"[all|rest] <count> [rest]": same, "[all] <word>": same},
    "verb": OneOf({verb: verb for verb in ("sell", "trade", "keep")}),
    "hint": OneOf({verb: verb for verb in ("found", "power", "play", "buy")}),
    "buy": OneOf({"buy": True}),
    "free": OneOf({"free": "free"}),
    "draw": OneOf({"draw": "tiles"}),
    "multi": OneOf({"multi": "play"}),
    "declined": OneOf({"no": "none", "none": "none"}),
    "choice": {"<tile+[,] or>": same},
    "counted": {"[all|rest] <count> [rest] [in] <chain>": lambda count, chain: (chain, count)},
    "counted_after": {"<chain> [,] <count>": lambda chain, count: (chain, count)},
    "lot": {"(<counted+[,] [and]>|<counted_after+[,] [and]>)": same},
}


@lru_cache(REMEMBERED_BOXES)
def loose_forms_for(box: Box) -> LooseForms:
    return LooseForms(_FORMS, _PIECES | {"chain": OneOf({chain: chain for chain in box})})
