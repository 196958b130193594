"""Covers a stretch of known words with the loose forms in which a game's players say things."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from adjudicator.engine.game import Order
from adjudicator.engine.language.dictionary import (
    KEYWORD,
    LINK,
    NUMBER,
    PLAYER,
    Meaning,
    Part,
    Token,
)
from adjudicator.engine.language.patterns import Compiler, Piece, ScannedLine

KEPT = 12  # covers at each place in the words
REMEMBERED = 256  # stretches of words, since a mail is read in several ways
_COST_OF_SKIPPING = {LINK: 1, KEYWORD: 100, NUMBER: 300, PLAYER: 300}
_NEVER_SKIPPED = ("no", "not", "or", "except")
_COST_OF_FORM = 10


class Use(NamedTuple):
    """One use of a form. `what` is its name, and `values` are those of its pieces."""

    what: str
    values: tuple[Any, ...]


class Cover(NamedTuple):
    """`unused` are the words that it leaves out, other than links."""

    cost: int
    uses: tuple[Use, ...]
    unused: tuple[str, ...] = ()


class Unclear(Exception):
    """The words make no one move."""


class Gatherer:
    """Gathers one reading of a mail. It has a method for each form, which may raise `Unclear`."""

    is_sure = True

    def order(self, order: Order) -> None:
        """Take an order that was spelt properly."""
        raise NotImplementedError

    def orders(self) -> tuple[Order, ...]:
        raise NotImplementedError


class LooseForms:
    """Patterns, as in `patterns`, by the gatherer's method for them. An earlier one wins a tie.

    The forms named `idle` ask for nothing, so none begins with a verb that has a piece after it.
    The `needed` keywords are never left out.
    """

    def __init__(
        self,
        forms: Mapping[str, Sequence[str]],
        pieces: Mapping[str, Piece],
        needed: Sequence[str] = (),
    ) -> None:
        compiler, self._needed = Compiler(pieces), (*_NEVER_SKIPPED, *needed)
        self._forms = [
            (what, compiler.compile(form)) for what, some in forms.items() for form in some
        ]
        self._covers = lru_cache(REMEMBERED)(self._cover)

    def meanings(
        self, parts: Sequence[Part], gatherer: Callable[[], Gatherer]
    ) -> Iterator[Meaning]:
        """Yield what the parts can mean together, the best first."""
        ways: list[tuple[int, list[Order | Cover]]] = [(0, [])]
        for part in parts:
            steps: Sequence[Order | Cover] = (
                [part] if isinstance(part, Order) else self._covers(tuple(part))
            )
            longer = (
                (cost + (step.cost if isinstance(step, Cover) else 0), [*way, step])
                for cost, way in ways
                for step in steps
            )
            ways = sorted(longer, key=lambda way: way[0])[:KEPT]
        limit = None
        for cost, way in ways:
            if limit is not None and cost > limit:
                return  # a far worse reading is another move, however legal it may be
            with suppress(Unclear):
                yield _gathered(
                    way, gatherer(), is_near_best=cost - ways[0][0] <= 2 * _COST_OF_FORM
                )
                limit = cost + _COST_OF_FORM if limit is None else limit

    def _cover(self, tokens: tuple[Token, ...]) -> list[Cover]:
        """Return the best ways to read the words. A piece is never left out."""
        line = ScannedLine(" ".join(token.word for token in tokens))
        starts = {start: at for at, (start, _) in enumerate(line.spans)}
        places, offset = [], 0
        for token in tokens:
            places.append(starts[offset])
            offset += len(token.word) + 1
        token_at = {place: at for at, place in enumerate([*places, line.size])}
        best: list[list[Cover]] = [[Cover(0, ())], *([] for _ in tokens)]
        for at, token in enumerate(tokens):
            if not (so_far := _best_of(best[at])):
                continue
            has_object = token.kind in (KEYWORD, NUMBER) and any(
                t.is_value for t in tokens[at + 1 : at + 2]
            )
            for what, form in self._forms:
                for end, values in form.match(line, places[at]).items():
                    if token_at.get(end, at) > at and not (has_object and what == "idle"):
                        best[token_at[end]] += map(partial(_with, Use(what, values)), so_far)
            is_needed = has_object or token.word in self._needed
            if (cost := _COST_OF_SKIPPING.get(token.kind)) and not is_needed:
                word = () if token.kind == LINK else (token.word,)
                best[at + 1] += (Cover(c + cost, uses, (*old, *word)) for c, uses, old in so_far)
        return _best_of(best[-1])


def _with(use: Use, cover: Cover) -> Cover:
    return Cover(cover.cost + _COST_OF_FORM, (*cover.uses, use), cover.unused)


def _best_of(covers: Sequence[Cover]) -> list[Cover]:
    distinct: dict[tuple[Use, ...], Cover] = {}
    for cover in sorted(covers, key=lambda cover: cover.cost):
        distinct.setdefault(cover.uses, cover)
    return list(distinct.values())[:KEPT]


def _gathered(way: Sequence[Order | Cover], gatherer: Gatherer, is_near_best: bool) -> Meaning:
    unused = set[str]()
    for step in way:
        if isinstance(step, Order):
            gatherer.order(step)
        else:
            unused.update(step.unused)
            for what, values in step.uses:
                attrgetter(what)(gatherer)(*values)
    return Meaning(gatherer.orders(), gatherer.is_sure and is_near_best, frozenset(unused))
