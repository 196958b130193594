"""The lines that make a plan of a game's orders, and the ways to write them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from adjudicator.engine.game import Order
from adjudicator.engine.language.grammar import Form
from adjudicator.engine.language.patterns import OneOf, Piece, Text, Word, number
from adjudicator.engine.plans.conditions import ANYONE, ME, Bound, Condition, Test
from adjudicator.engine.plans.held import ELSE_LINE, LATE_LINE

EVERYTHING = "whatever happens"


class PlanWord(Order):
    """A line that shapes a plan. It is never a step of a game."""

    @property
    def is_secret(self) -> bool:
        return False


@dataclass(frozen=True)
class Divider(PlanWord):
    words: str

    def __str__(self) -> str:
        return self.words


ELSE, NEXT_TURN = Divider(ELSE_LINE), Divider("next turn")
FIRST = Divider("plan A")
IF_LATE, ASK = Divider(LATE_LINE), Divider("else ask me")


@dataclass(frozen=True)
class If(PlanWord):
    test: Test

    def __str__(self) -> str:
        return f"if {self.test}"


@dataclass(frozen=True)
class Tripwire(PlanWord):
    test: Test

    def __str__(self) -> str:
        return f"ask me if {self.test}"


@dataclass(frozen=True)
class EvenIf(PlanWord):
    """Lifts one of the checks that a game makes unasked, or with `EVERYTHING` all of them."""

    words: str

    def __str__(self) -> str:
        return self.words


def _same(value: object) -> object:
    return value


def _bounds(amount: str) -> dict[str, Callable[..., object]]:
    ways = {
        "at least": f"(at least|no less than|no fewer than|'>' =|\u2265) {amount}"
        f"|{amount} (or more|or over|or above|or higher|or better|+)",
        "at most": f"(at most|no more than|not more than|up to|'<' =|\u2264) {amount}"
        f"|{amount} (or less|or fewer|or under|or below|or lower|or worse)",
        "more than": f"(more than|better than|over|above|'>') {amount}",
        "less than": f"(less than|fewer than|worse than|under|below|'<') {amount}",
        "exactly": f"[exactly|=] {amount}",
    }
    return {f"({pattern})": partial(Bound, how) for how, pattern in ways.items()}


def _test(conditions: tuple[Condition, ...], is_any: bool = False) -> Test:
    return Test(conditions, is_any and len(conditions) > 1)


def _either(first: Condition, second: Condition, varied: str) -> Test | None:
    """Read the like of 'Ann or Bob buys Tower', and 'anyone buys Tower or Luxor'."""
    place = first.measure.subject if varied == "{who}" else first.measure.rest
    return Test((first, second), is_any=True) if varied in place and not first.is_denied else None


NOT = "(does not|doesn't|do not|don't|has not|hasn't|have not|haven't|did not|didn't)"
_NO_NAME = r"(?!(?:and|or|if|not|the|any|no|my|it|you|he|she|they|has|have|is|does)\b)"
_NAME_WORD = rf"{_NO_NAME}[^\s,;:]+"

PLAN_PIECES: dict[str, Piece] = {
    "whole": number(3),
    "thousands": Word(lambda word: int(word) if len(word) == 3 and word.isdecimal() else None),
    "digits": number(),
    "kilo": OneOf({"k": True}),
    "sum": {"<whole> , <thousands>": lambda high, low: 1000 * high + low, "<digits>": _same},
    "money": {
        "$ <sum> [dollars]": _same,
        "<sum> ($|dollars)": _same,
        "[$] <whole> <kilo>": lambda thousands, _: 1000 * thousands,
        "<sum>": lambda amount: amount if amount >= 100 else None,
    },
    "percent": {"<whole> [%|percent|per cent]": lambda part: part if part <= 100 else None},
    "how_many": _bounds("<count>"),
    "how_much": _bounds("<money>"),
    "how_likely": _bounds("<percent>"),
    "player": Text(rf"{_NAME_WORD}(?: {_NAME_WORD}){{0,2}}"),
    "pronoun": OneOf(
        {"i": ME} | dict.fromkeys(("anyone", "anybody", "someone", "somebody"), ANYONE)
    ),
    "who": {
        "<pronoun> [else]": _same,
        "(any|an|a|another) [other] (player|rival|opponent)": lambda: ANYONE,
        "(nobody|no [-] one|noone) [else]": lambda: "nobody",
        "<player>": _same,
    },
    "not": {"not": lambda: True, "no longer": lambda: True},
    "is": {
        "(is|are|am|'''s|'''re|gets|becomes|has been) [still|now] [<not>]": bool,
        "isn't": lambda: True,
    },
    "does": {f"{NOT} [still]": lambda: True, "[still|now]": lambda: False},
    "said": {
        # 'nobody buys' is 'anyone buys', denied.
        "<condition>": lambda one: (
            Condition(one.measure, ANYONE, one.what, one.bound, not one.is_denied)
            if one.who == "nobody"
            else one
        )
    },
    "test": {
        "<said+[,] and [if]>": _test,
        "<said+[,] or [if]>": partial(_test, is_any=True),
        "<who> or <said>": lambda who, one: _either(replace(one, who=who), one, "{who}"),
        "<said> or <thing>": lambda one, what: _either(one, replace(one, what=what), "{what}"),
    },
}
"""A game adds <count>, <thing> and <condition>, whose patterns can use these."""

_THEN = "[:|,] [then] [:]"
_ASK = "(ask|tell|warn|check with|come back to|prompt|consult) [me] [again|first]"


def plan_forms(
    waivers: Mapping[str, str], is_own: Callable[[Test], bool] = lambda test: False
) -> list[Form[PlanWord]]:
    """Return the forms of `else`, `if` and the like. `waivers` has a pattern for each `even if`.

    'if ...: ask me' is no tripwire where the test `is_own`, which means the game reads that itself.
    """
    otherwise = "(else|otherwise|or else|failing that|if not|alternatively)"
    late = f"(miss (the|my|a) deadline|am late|'''m late|time out|{NOT} (reply|answer) in time)"
    everything = "(whatever happens|no matter what [happens]|regardless|in any case|come what may)"
    forms: dict[str, Callable[..., PlanWord | None]] = {
        f"{otherwise} [:|,]": lambda: ELSE,
        f"{otherwise} [:|,] {_ASK}": lambda: ASK,
        "plan (a|1) [:]": lambda: FIRST,
        "plan (b|c|d|2|3|4) [:]": lambda: ELSE,
        "[then] (next|second) turn [:]": lambda: NEXT_TURN,
        f"if i {late} {_THEN}": lambda: IF_LATE,
        f"([but] [only] if|provided [that]|as long as|so long as) <test> {_THEN}": If,
        f"unless <test> {_THEN}": lambda test: If(test.denied()),
        f"[but] ({_ASK}|stop [and ask me]|let me know) (if|when) [:] <test>": Tripwire,
        f"[but] ({_ASK}|stop) unless <test>": lambda test: Tripwire(test.denied()),
        f"if <test> {_THEN} ({_ASK}|stop)": lambda test: None if is_own(test) else Tripwire(test),
        everything: partial(EvenIf, EVERYTHING),
    }
    forms |= {pattern: partial(EvenIf, words) for words, pattern in waivers.items()}
    return [Form(pattern, make, is_link=True) for pattern, make in forms.items()]
