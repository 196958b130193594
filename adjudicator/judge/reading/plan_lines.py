"""Finds the words of a plan in free text, so that the turns between them can be read as usual."""

import re
from collections.abc import Sequence
from contextlib import suppress

from adjudicator.engine.game import AnyGame, Order, Refusal
from adjudicator.engine.language import english
from adjudicator.engine.plans.orders import If, PlanWord, Tripwire
from adjudicator.engine.plans.planner import Plans
from adjudicator.judge.reading import lines
from adjudicator.judge.reading.typed import Typed
from adjudicator.judge.request import GameOrder

LONGEST = 400  # characters in a line that is searched
MOST_TRIES = 6  # places in one clause

_ELSE = re.compile(r"(?i)[,;]? ?\b((?:or )?else|otherwise|failing that|if not(?=,))\b[,:]? ?")
_BEGINS = re.compile(
    r"(?i)\b(?:if|unless|provided|as long as|only if|but|even"
    r"|(?:ask|tell|warn) me|let me know|stop)\b"
)
_ENDS = re.compile(r"(?i)[,:;]| then\b| (?=i'(?:ll|d)\b|i will\b)")
_TURNS_ROUND = re.compile(r"(?i)n't\b|\b(?:not|never|dont|no need|in which case|instead)\b")
_FILLER = re.compile(r"(?i)^(?:(?:oh|also|then|and|btw|p\.?s)\b\W*)+|\b(?:and|but|please)$")
SIGN = re.compile(r"(?i)[$%]|\b(?:if|unless|lead|safe)\b|\b\d{3,}\b")


def joined(given: Sequence[Typed], game: AnyGame) -> list[Typed]:
    """Make one line of a condition, a limit or a standing order that runs over two."""
    result = list[Typed]()
    for one in given:
        last = result[-1] if result else Typed("")
        text = f"{last.text} {one.text}"
        is_open = last.is_typed and (last.is_free or last.line.orders)
        is_if = any(isinstance(order, If) for order in last.line.orders) and one.line.orders
        orders = (
            _parsed(text, game) if is_open and (one.is_free or is_if) and SIGN.search(text) else ()
        )
        if orders and (one.is_free or all(order.is_standing for order in orders)):
            result[-1] = _proper(text, orders)
        else:
            result.append(one)
    return result


def split(given: Sequence[Typed], game: AnyGame) -> list[Typed]:
    """Give each word of a plan a line of its own. Beside free text that is a guess."""
    result = list[Typed]()
    for one in given:
        parts = _parts(one.text, game) if one.is_free and len(one.text) <= LONGEST else []
        has_word = any(isinstance(o, PlanWord) for part in parts for o in part.line.orders)
        free = [part.text for part in parts if part.is_free]
        is_clear = has_word and not any(map(_TURNS_ROUND.search, free))
        result += [part._replace(is_guess=bool(free)) for part in parts] if is_clear else [one]
    return result


def is_plan(orders: Sequence[Order], game: AnyGame) -> bool:
    """Without a turn or a condition, an 'otherwise' more likely joins the entries of one list."""
    planner = game.planner
    return isinstance(planner, Plans) and any(
        isinstance(one, If | Tripwire) or planner.turns.opens_turn(one) for one in orders
    )


def _parts(text: str, game: AnyGame) -> list[Typed]:
    sentences = english.SENTENCE_END.split(lines.unlisted(text))
    clauses = (clause for one in sentences for clause in _ELSE.split(one))
    return [part for clause in clauses for part in _cut(clause, game)]


def _cut(clause: str, game: AnyGame) -> list[Typed]:
    """Return what stands before its first plan word, that word, and the rest."""
    clause = _FILLER.sub("", clause.strip(" ,;:")).strip()
    if orders := _parsed(clause, game):
        return [_proper(clause, orders)]
    for start in [one.start() for one in _BEGINS.finditer(clause)][:MOST_TRIES]:
        ends = [one.start() for one in _ENDS.finditer(clause, start)][:MOST_TRIES]
        for end in (len(clause), *reversed(ends)):
            orders = _parsed(clause[start:end], game)
            if orders and isinstance(orders[0], PlanWord):
                word = _proper(clause[start:end], orders)
                return [*_cut(clause[:start], game), word, *_cut(clause[end:], game)]
    return [Typed(clause)] if any(map(str.isalnum, clause)) else []


def _parsed(text: str, game: AnyGame) -> Sequence[Order]:
    with suppress(Refusal):
        return game.grammar.parse(lines.bare(text)) if len(text) <= LONGEST else ()
    return ()


def _proper(text: str, orders: Sequence[Order]) -> Typed:
    return Typed(text, [GameOrder(str(order), text, order) for order in orders])
