"""The ways to write orders. They know no table, so `naming` checks the powers and players later."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from adjudicator.engine import Form, Grammar, OneOf, Order, Refusal, Text, Word, number
from adjudicator.engine.language.patterns import Piece, same
from adjudicator.engine.plans.conditions import Bound, Condition, Test
from adjudicator.engine.plans.orders import PLAN_PIECES, plan_forms
from adjudicator.games.sixteen30.language.conditions import CONDITIONS, ODDS, PROPOSES
from adjudicator.games.sixteen30.language.vocabulary import (
    SIDES,
    known_powers,
    power_coded,
    power_named,
)
from adjudicator.games.sixteen30.rules.board import Placing
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Cards
from adjudicator.games.sixteen30.rules.orders import (
    ANY_INFLUENCE,
    ANY_ODDS,
    Ally,
    Discard,
    Part,
    Play,
    Shed,
    Special,
    Stance,
    Start,
    Swap,
    Take,
    Vote,
    Want,
    War,
)

_KINDS = {"war": "war", "wars": "war", "ally": "ally", "alliance": "ally", "alliances": "ally"}
# A player's name stops where the next order begins.
_VERBS = "play|discard|war|ally|swap|take|vote"
_IN_NAME = rf"(?!(?:,|\band|\bthen) (?:{_VERBS})\b|\b(?:on|in|the|attacks) )[^;]"
# In a list of cards, its later words are neither cards nor words of the list.
_CARD = rf"(?:[a-z]{{3}}|german states|{'|'.join(known_powers())})[ -]?[0-9]|{'|'.join(SPECIALS)}"
_LATER_WORD = rf"(?!(?:,| and| then) (?:{_VERBS})\b),? (?!(?:{_CARD}|none|highest|or|else|for)\b)"
_OWNER = rf"[^\s,;]+(?:{_LATER_WORD}[^\s,;]+){{0,9}}"


def _name(text: str) -> str:
    return " ".join(text.replace(",", " ").split())


def _stance(
    kind: str | None,
    first: str | None,
    second: str | None,
    side: str,
    best: bool | None,
    cards: Cards | None,
    limits: Sequence[int | Condition | Test] | None,
) -> Part | None:
    if not kind and first and first.lower() in _KINDS:
        return None
    floors = [one for one in limits or () if isinstance(one, int)]
    tests = [
        one if isinstance(one, Test) else Test((one,))
        for one in limits or ()
        if not isinstance(one, int)
    ]
    if len(tests) > 1 and not any(one.is_any for one in tests):
        tests = [Test(tuple(one for test in tests for one in test.conditions))]
    is_wrong = len(tests) > 1 or len(floors) > (side == "yes") or (best and cards)
    if is_wrong or ((best or cards) and side not in ("yes", "no")):
        return None
    floor, test = next(iter(floors), None), next(iter(tests), None)
    kind = kind or ("war" if first or second else None)
    return Stance(kind, first, second, side, bool(best), cards or (), floor, test)


def _odds(bound: Bound) -> Condition | None:
    return None if bound.how == "exactly" else ODDS(bound=bound)


_LONG_NAMES = {"german states": lambda: "GER", "habsburg empire": lambda: "AUS"}
PIECES: dict[str, Piece] = {
    **PLAN_PIECES,
    "condition": CONDITIONS,
    "count": number(2),
    "thing": {"<card>": same, "<code>": same},
    "limit": {
        "at any odds": lambda: 0,
        "down to [odds of] <percent>": same,
        "[at|on|with] [odds [of]] <how_likely> [odds]": _odds,
        "(from|by) <who>": PROPOSES,
        "([but] [only] (if|when)) <test>": same,
        "unless <test>": Test.denied,
    },
    "any_power": Word(power_named),
    "coded_power": Word(power_coded),
    "power": {**_LONG_NAMES, "<any_power>": same},
    "code": {**_LONG_NAMES, "<coded_power>": same},
    "digit": OneOf({str(digit): str(digit) for digit in range(10)}),
    "special": OneOf({card: card for card in SPECIALS}),
    "card": {"<special>": same, "<code> [-] <digit>": lambda code, digit: code + digit},
    "cards": {"<card+[and]> [and]": same},
    "placing": {"<card> [for <card>] [and]": Placing},
    "owner": Text(_OWNER),
    "victim": Text(f"(?:{_IN_NAME}){{1,100}}"),
    "want": {"<card> [from <owner>]": lambda card, owner: Want(card, owner and _name(owner))},
    "otherwise": OneOf({"none": "none", "highest": "highest"}),
    "side": OneOf({side: side for side in (*SIDES, "ask")}),
    "kind": OneOf(_KINDS),
    "best": OneOf({"best": True}),
    "lowest": OneOf({"lowest": True}),
    "by_stance": OneOf({"by stance": True}),
    "shed": {"<card>": same, "<code>": lambda code: None if code == "WAR" else code},
}

_TARGETS = {"ARMY": "FRA", "DRILL": "FRA", "LEADER": "FRA", "UNREST": "SPA"}
GRAMMAR = Grammar[Order](
    Form("start [:] [with] <cards>", Start, "The set-up", ["start FRA3 SPA2 SPA1"]),
    Form("start [:] none", lambda: Start(()), "The set-up", ["start none"]),
    *(
        Form(
            f"[play] {card.lower()} [:] [in|on|to|for] <power>",
            partial(Special, card),
            "Your specials",
            [f"{card.lower()} {power}"],
        )
        for card, power in _TARGETS.items()
    ),
    Form(
        "[play] assassin [:] <victim> [in] <code>",
        lambda victim, power: Special("ASSASSIN", power, _name(victim)),
        "Your specials",
        ["assassin Bob SPA"],
    ),
    Form(
        "war [:] <power> [against|attacks|on|v|vs [.]|- '>'] <power>",
        War,
        "Your motion",
        ["war FRA SPA"],
    ),
    Form("ally [:] <power> [with|to|joins|- '>'] <power>", Ally, "Your motion", ["ally DEN SWE"]),
    *(
        Form(
            f"[[i] vote [:]{'|i' if side == 'abstain' else ''}] {side} [:] [<by_stance>]",
            partial(lambda side, by_stance: Vote(side, bool(by_stance)), side),
            "A ballot",
            [side],
        )
        for side in SIDES
    ),
    Form("play [:] <placing+>", Play, "Cards in a vote", ["play FRA3 FRA1", "play FRA3 for FRA1"]),
    Form("play [:] best", lambda: Play(best=True), "Cards in a vote", ["play best"]),
    Form("play [:] none", Play),
    Form(
        "discard [:] <cards> [<lowest>]",
        lambda cards, lowest: Discard(cards, bool(lowest)),
        "Your discards",
        ["discard POL1 ARMY", "discard POL1 lowest"],
    ),
    Form("discard [:] lowest", lambda: Discard(lowest=True), "Your discards", ["discard lowest"]),
    Form("swap [:] <card> for <want>", Swap, "An exchange", ["swap POL1 for FRA3"]),
    Form("swap [:] none", Swap, "An exchange", ["swap none"]),
    Form(
        "take [:] <want+[or] [else]> [or] [else] [<otherwise>]",
        Take,
        "A pickup",
        ["take FRA3 LEADER SPA2"],
    ),
    Form(
        "take [:] <otherwise>",
        partial(Take, ()),
        "A pickup",
        ["take highest", "take none"],
    ),
    Form(
        "stance [:] [<kind>] (all|<power>) [<power>] <side> [<best>] [(with|playing) <cards>]"
        " [<limit+>]",
        _stance,
    ),
    Form("stance [:] clear", lambda: Stance(None, None, None, "clear")),
    Form("shed [:] (lowest|<shed+> [lowest])", lambda entries: Shed(entries or ())),
    *plan_forms(
        {
            ANY_ODDS: "even if the odds (get|are) worse",
            ANY_INFLUENCE: "even if [the] influence changes",
        }
    ),
    pieces=PIECES,
    ignored=",",
)


def numbered(orders: Sequence[Order]) -> list[Part]:
    """Give each order its place in the mail, for a refusal to point at."""
    return [replace(order, at=at) for at, order in enumerate(orders) if isinstance(order, Part)]


def parse(*lines: str) -> list[Part]:
    """Read back orders that were stored as text. Raise `Refusal` for a line that is none."""
    parts = list[Part]()
    for line in lines:
        if not (found := GRAMMAR.parse(line)):
            raise Refusal(f"'{line}' is not an order of 1630 Something.")
        parts += [one for one in found if isinstance(one, Part)]
    return parts
