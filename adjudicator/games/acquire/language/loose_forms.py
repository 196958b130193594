"""The loose forms in which players say the parts of a turn, once their words are keywords."""

from functools import lru_cache

from adjudicator.engine import OneOf, number
from adjudicator.engine.language.loose_forms import LooseForms
from adjudicator.engine.language.patterns import Piece, same
from adjudicator.games.acquire.rules.board import TILES
from adjudicator.games.acquire.rules.boxes import REMEMBERED_BOXES, Box

_FORMS = {
    "steps.tiles": ["[play] [<count> tiles] [in] [,] <choice+[,] [and] [play]> [play]"],
    "steps.power": [
        "[power] [buy] [<count>] <free> [power]",
        "[power] [buy] [<count>] <draw> [<count>] [draw] [tiles] [power]",
        "[power] [play] <multi> [tiles] [power]",
        "<multi> tiles",
        "power <declined>",
        "<declined> power",
    ],
    "steps.several": ["[power] play <count> tiles [power]"],
    "steps.draw": ["[power] [buy] [<count>] tiles [power]"],
    "steps.found": ["found [found] [in] [,] <chain>", "<chain> [in] found"],
    "steps.merger": ["[merge|defunct] <chain> into <chain>"],
    "steps.swallows": ["<chain> swallows <chain>"],
    "steps.survivor": ["survivor [,] <chain>", "<chain> swallows", "[keep] <chain> [in] survivor"],
    "steps.defunct": ["defunct [,] <chain>", "<chain> defunct"],
    "steps.touches": [
        "(merge|grow) [<chain> [[and|with] <chain>]]",
        "(in|into) <chain>",
        "<chain> grow",
    ],
    "selling.exchange": [
        "[power] [trade] [power] [,] <counted+[,] [and]> (for|into) <counted+[,] [and]>"
    ],
    "selling.exchanged_after": ["[buy] [rest] <count> <chain> for [<count>] [<chain>]"],
    "selling.exchanged": ["<amount> (for|into) [<count>] <chain>"],
    "selling.disposal": [
        "[power] <verb> [power] [,] [in] [<amount>] [in] [<chain>] [can]"
        " [[,] (for|into|buy) [rest] [<count>] [<chain>] [can]]"
    ],
    "selling.disposals": ["<verb> [<amount>] <chain> [,] and [<amount>] <chain>"],
    "selling.disposal_after": ["<amount> [<chain>] <verb>"],
    "selling.unsold": ["no sell"],
    "selling.untraded": ["no trade"],
    "selling.exception": ["except [keep] <count>"],
    "buying.nothing": [
        "[buy] [,] (none|0|pass [in] [buy]|no buy [none]|no none) [buy]",
        "buy [,] no",
    ],
    "buying.denial": ["no"],
    "buying.most": ["[buy] [,] (max|all|rest) [buy] [in] <chain> [can]", "[buy] <chain> max"],
    "buying.each": ["[buy] [,] <count> each [in] [,] <chain+[,] [and]>"],
    "buying.every": ["[buy] [,] <count> each", "[buy] [,] <count> all"],
    "buying.each_after": ["[buy] [,] <chain+[,] [and]> [,] <count> each"],
    "buying.free_shares": ["[buy] <count> free <chain>"],
    "buying.shares": ["[<buy>] [in] [,] <lot>"],
    "buying.newest": ["[buy] [,] <count> newest"],
    "buying.count": ["[buy] [,] <count> [in] [found]"],
    "buying.all_of_it": ["buy (max|all) [can]"],
    "buying.chain": ["[<buy>] [in] [,] <chain>"],
    "steps.founders": ["[buy] [1] founders [in] [<chain>]"],
    "steps.stop": ["stop [stop]"],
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
