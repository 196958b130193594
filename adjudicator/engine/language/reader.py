"""Chooses the best reading of all that a mail says, by what the position allows."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, islice

from adjudicator.engine.game import Order
from adjudicator.engine.language import signs
from adjudicator.engine.language.clause import ORDERS, Clause, Kind, pieces_of
from adjudicator.engine.language.interpreter import (
    LINK,
    NUMBER,
    PLAYER,
    Interpreter,
    Meaning,
    Part,
    Token,
)
from adjudicator.engine.language.revise import revise

MOST_CORRECTIONS = 6
MOST_TRIES = 24  # ways to leave clauses out

Said = Order | Clause


class Fit(Enum):
    """How orders fit the position."""

    ILLEGAL = auto()
    PART = auto()
    WHOLE = auto()


@dataclass
class Reader:
    interpreter: Interpreter
    fit: Callable[[Sequence[Order]], Fit]

    def best(self, said: Sequence[Said]) -> Meaning | None:
        """Return None if there is no good reading. One that is illegal is left to be refused."""
        marks = (at for at, one in enumerate(said) if _is(one, Kind.CORRECTION, Kind.RETRACTION))
        mark = next(marks, len(said))
        found = self._reading(said[:mark])
        if found and self._is_doubtful(found, said):
            return None
        if mark == len(said):
            return found
        if found is None:
            found = self._reading(said[mark:])
            return found and Meaning(found.orders, is_sure=False)
        orders = self._corrected(found.orders, said[mark:])
        return Meaning(tuple(orders), is_sure=False) if orders else None

    def _is_doubtful(self, found: Meaning, said: Sequence[Said]) -> bool:
        """A guess is not proposed to someone who hesitates, nor a move that leaves an order out."""
        clauses = [one for one in said if isinstance(one, Clause)]
        is_proper = len(clauses) < len(said)
        is_exact = is_proper or any(one.kind is Kind.ORDER for one in clauses)
        if any(one.kind is Kind.HESITATION for one in clauses) and not is_exact:
            return True
        if any(
            c.kind is Kind.ASIDE and c.seems == "a change" and self._gives_order(c) for c in clauses
        ):
            return not any(_is(one, Kind.CORRECTION, Kind.RETRACTION) for one in said)
        remarks = [one for one in clauses if one.kind in (Kind.REMARK, Kind.HESITATION)]
        asides = [one for one in clauses if one.kind is Kind.ASIDE and not is_proper]
        offers = [one for one in asides if signs.OFFER.search(one.text)]
        return self._has_new_piece([*filter(self._gives_order, remarks), *offers], found.orders)

    def _reading(self, said: Sequence[Said]) -> Meaning | None:
        """Use all the clauses if that is legal, or else leave out those that are like remarks."""
        given = [one for one in said if isinstance(one, Order) or one.kind in ORDERS]
        free = [one for one in given if isinstance(one, Clause)]
        guesses = [one for one in free if one.kind is Kind.GUESS]
        weak = [one for one in guesses if not (self._gives_order(one) or _is_addition(one))]
        whole, fit = self._meaning(given)
        if weak and len(weak) < len(given):
            rest, its_fit = self._meaning([one for one in given if one not in weak])
            if rest and its_fit is Fit.WHOLE:
                return Meaning(rest.orders, is_sure=False)
        if whole and fit is not Fit.ILLEGAL and self._may_replace(given, whole):
            return None
        if fit is not Fit.ILLEGAL:
            return whole
        for left_out in islice(self._omissions(free), MOST_TRIES):
            rest, its_fit = self._meaning([one for one in given if one not in left_out])
            if rest and its_fit is not Fit.ILLEGAL:
                lost = [one for one in left_out if self._is_lost(one, rest.orders, its_fit)]
                if not lost:
                    return Meaning(rest.orders, is_sure=False)
                is_afterthought = lost == given[-1:] and its_fit is Fit.WHOLE
                if is_afterthought and (orders := self._corrected(rest.orders, lost)):
                    return (
                        Meaning(tuple(orders), is_sure=False) if orders != [*rest.orders] else None
                    )
        return whole

    def _may_replace(self, given: Sequence[Said], whole: Meaning) -> bool:
        """An unclear clause that repeats a kind of order may add to it, or may change it."""
        if not any(isinstance(one, Clause) and one.unknown for one in given):
            return False
        kinds = [order.answers for order in whole.orders]
        proper = [one.answers for one in given if isinstance(one, Order)]
        return any(kinds.count(kind) > proper.count(kind) for kind in proper)

    def _is_lost(self, clause: Clause, orders: Sequence[Order], fit: Fit) -> bool:
        """Return whether orders that leave the clause out would be another move than was meant."""
        is_new, has_piece = self._has_new_piece([clause], orders), pieces_of(clause.tokens)
        if clause.kind is Kind.ORDER and (alone := self._meaning([clause])[0]):
            return is_new or not set(alone.orders) <= set(orders)
        if clause.is_among_orders and clause.kind is Kind.ORDER and not has_piece:
            return any(token.kind == NUMBER for token in clause.tokens)
        if clause.is_among_orders and clause.unknown <= 1 and has_piece:
            return is_new or bool(clause.unknown)
        if is_new:
            is_remark = clause.kind is Kind.GUESS and not _is_addition(clause)
            return not is_remark or self._gives_order(clause) or fit is Fit.PART
        has_object = any(token.kind == NUMBER for token in clause.tokens) or not clause.unknown
        is_wanted = has_object or (
            fit is Fit.PART and clause.tokens[0].word in self.interpreter.verbs
        )
        return self._gives_order(clause) and is_wanted and clause.unknown <= 2

    def _omissions(self, free: Sequence[Clause]) -> Iterator[Sequence[Clause]]:
        ranks = {
            at: (bool(pieces_of(c.tokens)), self._gives_order(c), -at) for at, c in enumerate(free)
        }
        ranked = [free[at] for at in sorted(ranks, key=ranks.__getitem__)]
        yield from combinations(ranked, 1)
        yield [one for one in free if one.kind is Kind.GUESS]
        yield free
        yield from combinations(ranked, 2)

    def _meaning(self, said: Sequence[Said]) -> tuple[Meaning | None, Fit]:
        """Return the first legal meaning, or else the first."""
        first = None
        for meaning in self.interpreter.meanings(_parts(said)) if said else ():
            if not meaning.orders:
                continue
            if (fit := self.fit(meaning.orders)) is not Fit.ILLEGAL:
                return meaning._replace(is_sure=meaning.is_sure and first is None), fit
            first = first or meaning
        return first, Fit.ILLEGAL

    def _corrected(self, orders: Sequence[Order], said: Sequence[Said]) -> Sequence[Order] | None:
        """Apply what follows a correction. A retraction with nothing after it leaves no move."""
        before, is_open, stretch = list(orders), False, list[Said]()
        marks = 0
        for one in (*said, None):
            if one is not None and not _is(one, Kind.CORRECTION, Kind.RETRACTION):
                stretch += [one] * (isinstance(one, Order) or one.kind in ORDERS)
                continue
            if (marks := marks + bool(stretch)) > MOST_CORRECTIONS:
                return None
            if (revised := self._revised(orders, stretch)) is None:
                return None
            is_open = (is_open and revised == list(orders)) or _is(one, Kind.RETRACTION)
            orders, stretch = revised, []
        remarks = [one for one in said if _is(one, Kind.REMARK, Kind.ASIDE, Kind.HESITATION)]
        is_unchanged = list(orders) == before
        may_change = self._has_new_piece(remarks, orders) or any(
            token.is_piece for one in remarks if isinstance(one, Clause) for token in one.tokens
        )
        return None if is_open or (is_unchanged and may_change) else orders

    def _revised(self, orders: Sequence[Order], said: Sequence[Said]) -> list[Order] | None:
        """Try the correction as a whole, and then clause by clause."""
        is_legal = self.is_legal
        parts = _parts(said)
        is_clear = all(isinstance(one, Order) or one.unknown <= 1 for one in said)
        if (
            is_clear
            and len(parts) == 1
            and (found := revise(self.interpreter, orders, parts[0], is_legal))
        ):
            return found
        for one in said[:MOST_CORRECTIONS]:
            part = one if isinstance(one, Order) else one.tokens
            is_clear = isinstance(one, Order) or one.unknown <= 1
            if is_clear and (found := revise(self.interpreter, orders, part, is_legal)):
                orders = found
            elif (
                isinstance(one, Order)
                or self._has_new_piece([one], orders)
                or self._gives_order(one)
            ):
                return None
        return list(orders)

    def is_legal(self, orders: Sequence[Order]) -> bool:
        return self.fit(orders) is not Fit.ILLEGAL

    def _gives_order(self, clause: Clause) -> bool:
        return self.interpreter.gives_order(clause.tokens)

    def _has_new_piece(self, clauses: Sequence[Said], orders: Sequence[Order]) -> bool:
        used = " ".join(pieces_of(self.interpreter.tokens(" , ".join(map(str, orders)))))
        named = (pieces_of(one.tokens) for one in clauses if isinstance(one, Clause))
        return any(word not in used for words in named for word in words)


def _is(said: Said | None, *kinds: Kind) -> bool:
    return isinstance(said, Clause) and said.kind in kinds


def _is_addition(clause: Clause) -> bool:
    """Return whether a guess with no verb is yet more like an order than a remark."""
    pieces = [token for token in clause.tokens if token.is_piece and token.kind != PLAYER]
    is_joined = clause.is_among_orders or re.match(r"(?i)(?:oh )?and\b|plus\b|[&+]", clause.text)
    if re.match(r"(?i)that'?s\b", clause.text) or clause.text.endswith("?"):
        return False
    is_named = len(pieces) > 1 or any(token.is_guess for token in clause.tokens)
    is_short = len(clause.text.split()) <= 2 and not clause.text.lower().startswith("sorry")
    return (
        bool(pieces)
        and clause.unknown <= 1 + is_named
        and bool(is_joined or is_named or (is_short and not clause.unknown))
    )


def _parts(said: Sequence[Said]) -> list[Part]:
    """Return the orders, and between them the words of the clauses, joined by commas."""
    parts: list[Order | list[Token]] = []
    for one in said:
        if isinstance(one, Order):
            parts.append(one)
        elif parts and isinstance(last := parts[-1], list):
            last += [Token(",", LINK), *one.tokens]
        else:
            parts.append(list(one.tokens))
    return list(parts)
