"""The loose forms in which players say their orders, once their words are keywords."""

from functools import cache
from typing import NamedTuple

from adjudicator.engine import OneOf, Word, number
from adjudicator.engine.language.loose_forms import LooseForms
from adjudicator.engine.language.patterns import Piece, same
from adjudicator.games.sixteen30.language import stances
from adjudicator.games.sixteen30.rules.cards import SPECIALS
from adjudicator.games.sixteen30.rules.orders import Discard, Play, Start, Swap, Take, Want, War

# Every keyword of three letters. Any other such word is a power's code.
_KEYWORDS = frozenset(("war", "yes", "not", "for", "and", "all", "ask"))


class Some(NamedTuple):
    """That many of the player's cards whose names begin so, or with None all of them."""

    start: str
    count_: int | None


OWN = "own"  # as the owner of a card
MARKET_DECISIONS = ("market", "swap", "take")
_LIST = "[,] [and]"
_ANY_TIME = {
    "nothing": ["<verb> [,] (none|pass)", "not <verb> [none]", "pass on <verb>"],
    "idle": ["idle", "<heading>"],
    "kept": ["keep <cards>"],
    "pass_": ["(pass|none)"],
    "vote": ["<side> [[on|for] <kind>]", "<side> all"],
    "vote_on_alliance": ["<side> [on|for] ally <power> (and|with) <power>"],
    "vote_on": ["<side> [on|for] [war|attack] on <power>"],
    "stance": ["<stance>"],
}
_DISCARDS = {
    "discard": [
        f"discard [,] <cards> {_LIST} [rest] [discard] <lowest> [for] [rest]",
        "discard [,] <cards>",
        "<cards> discard",
    ],
    "discard_lowest": [
        "[discard] [,] [rest] [<count>] lowest [lowest] [<count>] [discard] [for] [rest]"
    ],
}
_TURN = {
    "assassin": ["[play] [<count>] assassin [on|against|for] <player> [on] (<card>|<power>)"],
    "assassin_after": ["[play] assassin [on] (<card>|<power>) [on|against|from] <player>"],
    "specials": ["[play|give|with] <specials> [2] [on|for|give|against|attack] [,] <power>"],
    "spread": ["[play] <special> [on|for] <power> and [on|for] <power>"],
    "specials_after": ["[play|give] <power> [give|play|with] <specials>"],
    "another": ["another [on|for] <power>"],
    "with_specials": ["(with|play|and) <specials>"],
    "reinforce": ["army <power> army"],
    "war": [
        "[war|attack] [,] [with] <power> (war [on|against|with]|attack [on]|against) <power>",
        "war [,] <power> [on|and] <power>",
        "[war] [,] <power> , (attack|against) [,] <power>",
    ],
    "war_by": [
        "(attack [on|against]|war (on|against)) <power> (with|from) <power>",
        "<power> attacked <power>",
    ],
    "war_on": ["(attack [on|against]|war (on|against|with)) <power>"],
    "war_unclear": ["[attack] <power> <power>", "war <power> with <power>"],
    "ally": [
        "[ally] [,] <power> (join|ally) [with] [camp] <power> [camp]",
        "(ally|join) [,] [for] <power> with <power>",
        "[play] <power> (attack|on) <power> camp",
    ],
    "ally_unclear": [
        "ally [,] [for] <power> [and] <power>",
        "<power> [and] <power> (ally|join)",
    ],
    "ally_with": ["(join|ally) [with] [camp] <power> [camp]"],
    "defend": ["defend <power>"],
    "for_": ["for [<kind>]"],
    "against": ["against [<kind>]"],
    "best": ["[play|with] [play] best [<power>]"],
    "everything": ["(play|with) all"],
    "replace": ["(replace|swap) [1] <card> (with|for) [rest] <card>"],
    "placing": ["[play|with] <card> (for|instead|replace) [rest] <card>"],
    "play": ["(with [play]|play [with]) [,] <cards> [on <power>]", "<cards> (play|on)"],
    "more_cards": [f"<influences+{_LIST}> [on <power>]"],
}
_MARKET = {
    "swap_after": [
        "take <want> for <own>",
        "<want> instead <own>",
        "[take] <want> [from] [,] [and] give [1] <own>",
    ],
    "swap_with": [
        "(swap|give|replace) [,] [give] [<player>] [1] <own> [,] [and]"
        " (for|with|take|attack|against) [,] <want+[,] or [for]> [or]",
    ],
    "swap": ["[or] <own> (for|attack) <want+[,] or [for]> [or]"],
    "take": [
        "take [,] [<want+[,] [and] [or] [take] [attack]>]"
        " [,] [and] [or] [,] [take] [not] [<otherwise>]"
    ],
    "wanted": ["<want+[,] [and] [or]>"],
    "otherwise": ["[or] <otherwise>"],
}
_OPENING = {"opening": ["[start|take] [with|play] [with] [,] <cards>"]}
_OWED = {"discard": [*_DISCARDS["discard"], "<cards>"]}
_PIECES: dict[str, Piece] = {
    **stances.PIECES,
    "power": Word(
        lambda w: w.upper() if len(w) == 3 and w.isalpha() and w not in _KEYWORDS else None
    ),
    "count": number(1),
    "special": OneOf({card: card for card in SPECIALS}),
    "influence": {"<power> <count>": lambda power, value: f"{power}{value}"},
    "influences": {"[<count> [x]] <influence>": lambda count, card: (card,) * (count or 1)},
    "card": {"<special>": same, "<influence>": same},
    "copies": {
        "[all] <count> [x] <card>": lambda count, card: (card,) * count,
        "<card> x <count>": lambda card, count: (card,) * count,
        "<card>": lambda card: (card,),
        "[all] <count> <power>": lambda count, power: (Some(power, count),),
        "all <power>": lambda power: (Some(power, None),),
        "all <card>": lambda card: (Some(card, None),),
        "<power>": lambda power: (Some(power, 1),),
    },
    "cards": {f"<copies+{_LIST}>": lambda lots: tuple(card for lot in lots for card in lot)},
    "own": {"<card>": same, "<power>": lambda power: Some(power, 1)},
    "specials": {f"<repeated+{_LIST}>": lambda lots: tuple(one for lot in lots for one in lot)},
    "repeated": {"[<count>] [x] <special>": lambda count, card: (card,) * (count or 1)},
    "player": {"# <count>": lambda seat: f"#{seat}"},
    "want": {
        "<player> <card>": lambda owner, card: Want(card, owner),
        "[rest|another] <card>": Want,
        "[1] own <card>": lambda card: Want(card, OWN),
        "<card> (from|on) <player>": Want,
    },
    "side": OneOf({side: side for side in ("yes", "no", "abstain")}),
    "kind": OneOf({"war": "war", "attack": "war", "ally": "ally"}),
    "verb": OneOf({verb: verb for verb in ("start", "play", "swap", "take")}),
    "heading": OneOf(
        {"swap": Swap, "take": Take, "play": Play, "discard": Discard, "war": War, "start": Start}
    ),
    "lowest": OneOf({"lowest": True}),
    "otherwise": OneOf({"none": "none", "highest": "highest", "best": "highest"}),
}


@cache
def loose_forms_for(decision: str | None) -> LooseForms:
    """Return the forms for what is asked. Someone who is asked nothing may send a turn ahead."""
    if decision == "start":
        return LooseForms(_OPENING | _ANY_TIME, _PIECES)
    if decision in MARKET_DECISIONS:
        return LooseForms(_ANY_TIME | _MARKET, _PIECES)
    if decision in ("shed", "discard"):
        return LooseForms(_DISCARDS | _OWED | _ANY_TIME, _PIECES)
    return LooseForms(_TURN | _DISCARDS | _ANY_TIME, _PIECES, needed=("take", "swap"))
