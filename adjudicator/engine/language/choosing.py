"""Chooses the likeliest orders in a mail's clauses, by what the position allows.

It may leave clauses out and apply afterthoughts, since `reader` then makes only a proposal of them.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, groupby, islice

from adjudicator.engine.game import Order
from adjudicator.engine.language import afterthoughts, english
from adjudicator.engine.language.clauses import (
    RETRACTION,
    Clause,
    Mark,
    Said,
    parts_of,
    without_chat,
)
from adjudicator.engine.language.dictionary import NUMBER, PLAYER, UNKNOWN, Language, Part, Token
from adjudicator.engine.plans.orders import Divider, If, PlanWord

MOST_TOKENS = 80  # of free text that are read as orders
MOST_TRIES = 24  # ways to leave clauses out
MOST_CORRECTIONS = 6
MOST_UNKNOWN = 2  # words in a clause that still looks like an order

_WHAT_IF = english.phrases("(?:if|suppose|supposing|whether) (?:i|we)|should i|do i")

Given = Order | Clause


class Fit(Enum):
    """How orders fit the position."""

    ILLEGAL = auto()
    PART = auto()
    WHOLE = auto()


Fits = Callable[[Sequence[Order]], Fit]


@dataclass(frozen=True)
class Choice:
    """The `orders` are None if words of the game make none. They come from the `used` clauses."""

    orders: Sequence[Order] | None = None
    fit: Fit = Fit.ILLEGAL
    used: Sequence[Clause] = ()
    unused_words: frozenset[str] = frozenset()

    @property
    def is_legal(self) -> bool:
        return self.fit is not Fit.ILLEGAL


@dataclass
class Chooser:
    language: Language
    fit: Fits

    def best(self, mail: Sequence[Said]) -> Choice:
        """Return the best choice. Proper orders that are illegal are left to be refused."""
        said = without_chat(mail, self.language)
        proper = [one for one in said if isinstance(one, Order)]
        if len(proper) == len(said):
            return Choice(proper, self.fit(proper) if proper else Fit.WHOLE)
        if sum(len(one.known) for one in said if isinstance(one, Clause)) > MOST_TOKENS:
            return Choice()
        is_plan = any(isinstance(one, PlanWord) for one in proper)
        choice = self._plan(said) if is_plan else self._turn(said)
        return Choice() if choice.orders and not proper and _only_muses(mail, choice) else choice

    def _meaning(self, given: Sequence[Given]) -> Choice:
        """Return the first legal meaning of all that is given, or else the first."""
        used, first = [one for one in given if isinstance(one, Clause)], Choice()
        for meaning in self.language.meanings(parts_of(given)) if given else ():
            if not meaning.orders:
                continue
            choice = Choice(meaning.orders, self.fit(meaning.orders), used, meaning.unused)
            if choice.is_legal:
                return choice
            first = choice if first.orders is None else first
        return first

    def _plan(self, said: Sequence[Said]) -> Choice:
        """Read each alternative by itself."""
        orders, used = list[Order](), list[Clause]()
        for _, group in groupby(said, key=lambda one: isinstance(one, Divider)):
            stretch = list(group)
            proper = [one for one in stretch if isinstance(one, Order)]
            if len(proper) == len(stretch):
                orders += proper
                continue
            words = [one for one in proper if isinstance(one, PlanWord)]
            tests = [one for one in words if isinstance(one, If)]
            found = self._turn([one for one in stretch if not isinstance(one, PlanWord)])
            if found.orders is None or len(tests) > 1:
                return Choice()
            if not found.used:
                orders += proper
            elif set(proper) <= {*words, *found.orders}:
                orders += [*tests, *found.orders, *(one for one in words if one not in tests)]
                used += found.used
            else:
                return Choice()
        return Choice(orders, self.fit(orders), used)

    def _turn(self, said: Sequence[Said]) -> Choice:
        """Read what stands before the first afterthought, and then apply each of those."""
        stretches: list[tuple[Mark | None, list[Given]]] = [(None, [])]
        for one in said:
            if not isinstance(one, Mark):
                stretches[-1][1].append(one)
            elif stretches[-1][1] or stretches[-1][0] is None:
                stretches.append((one, []))
            elif one is RETRACTION:
                stretches[-1] = (one, [])
        if len(stretches) > MOST_CORRECTIONS:
            return Choice()
        choice = self._without_fewest(stretches[0][1])
        for mark, given in stretches[1:]:
            if not choice.orders:
                choice = self._without_fewest(given)
            elif (choice := self._revised(choice, given, mark is RETRACTION)).orders is None:
                break
        return choice

    def _revised(self, choice: Choice, given: Sequence[Given], is_retracted: bool) -> Choice:
        """Apply one afterthought. A retraction that changes nothing leaves no move."""
        before = orders = list(choice.orders or ())
        clear = [one for one in given if isinstance(one, Order) or self._looks_like_order(one)]
        parts = parts_of(clear)
        if len(parts) == 1 and (found := self._revise(orders, parts[0])):
            orders = found
        else:
            for one in clear[:MOST_CORRECTIONS]:
                if found := self._revise(orders, parts_of([one])[0]):
                    orders = found
                elif isinstance(one, Order) or self._has_new_piece(one, orders):
                    return Choice()
        rest = [one for one in given if isinstance(one, Clause) and one not in clear]
        if orders == before and (
            is_retracted or any(self._has_new_piece(one, orders) for one in rest)
        ):
            return Choice()
        if any(self._denies(one, orders) for one in given if isinstance(one, Clause)):
            return Choice()
        used = [*choice.used, *(one for one in clear if isinstance(one, Clause))]
        return Choice(orders, self.fit(orders), used)

    def _revise(self, orders: Sequence[Order], part: Part) -> list[Order] | None:
        return afterthoughts.revise(
            self.language, orders, part, lambda some: self.fit(some) is not Fit.ILLEGAL
        )

    def _without_fewest(self, given: Sequence[Given]) -> Choice:
        """Use the clauses that look like orders, and others only to complete the move."""
        free = [one for one in given if isinstance(one, Clause)]
        remarks = [one for one in free if not self._looks_like_order(one)]
        likely = [one for one in given if one not in remarks]
        if all(isinstance(one, Order) for one in likely):
            proper = [one for one in likely if isinstance(one, Order)]
            choice = Choice(proper, self.fit(proper)) if proper else Choice([])
        else:
            choice = self._meaning(likely)
        if choice.fit is not Fit.WHOLE:
            choice = self._completed(choice, given, remarks)
        if choice.orders is None or (choice.orders and not choice.is_legal):
            choice = self._shortened(likely) or choice
        is_lost = any(self._is_lost(one, choice) for one in free if one not in choice.used)
        return Choice() if is_lost else choice

    def _completed(self, choice: Choice, given: Sequence[Given], remarks: list[Clause]) -> Choice:
        usable = [one for one in remarks if not english.NEGATION.search(one.text)]
        for added in islice([usable, *combinations(usable, 1)], MOST_TRIES if usable else 0):
            found = self._meaning([one for one in given if one not in remarks or one in added])
            if found.fit.value > choice.fit.value:
                choice = found
        return choice

    def _shortened(self, given: Sequence[Given]) -> Choice | None:
        """Return a legal choice without a clause or two, or with the last as an afterthought."""
        free = [one for one in reversed(given) if isinstance(one, Clause)]
        free.sort(key=lambda one: (bool(one.pieces), not one.unknown, self._gives_order(one)))
        for left in islice([*combinations(free, 1), free, *combinations(free, 2)], MOST_TRIES):
            rest = self._meaning([one for one in given if one not in left])
            if not rest.is_legal:
                continue
            lost = [one for one in left if self._is_lost(one, rest)]
            if not lost:
                return rest
            if lost == [given[-1]] and rest.fit is Fit.WHOLE:
                return self._revised(rest, lost, is_retracted=True)
        return None

    def _looks_like_order(self, clause: Clause) -> bool:
        """Return whether the clause is more like an order with odd words than like a remark."""
        tokens, gives_order = clause.tokens, self.language.gives_order
        is_denial = tokens[0].word in ("no", "not") and any(one.is_piece for one in tokens[1:3])
        if not clause.unknown:
            return not is_denial
        if _is_conditional(clause) and not gives_order(tokens[:1]):
            return False
        values = sum(token.is_value for token in tokens)
        if gives_order(tokens[:1]) and tokens[0].word != "no":
            return values > 0
        if english.NEGATION.search(clause.text):
            return False
        if tokens[0].kind == NUMBER and tokens[1].is_piece:
            return True
        if clause.names_other and not any(one.kind == PLAYER for one in tokens):
            return False
        hints = values + gives_order(tokens) + bool(english.ADDITION.match(clause.text))
        return clause.unknown <= MOST_UNKNOWN and hints > 1 and bool(clause.pieces)

    def _is_lost(self, clause: Clause, choice: Choice) -> bool:
        """Return whether a move that leaves the clause out would be another than was meant."""
        orders = choice.orders or ()
        if self._denies(clause, orders):
            return True
        if self._gives_order(clause) and clause.pieces and _is_conditional(clause):
            return True
        if not orders:
            return bool(clause.pieces) or not clause.unknown
        if self._has_new_piece(clause, orders):
            is_lone = len(clause.tokens) == 1 and not re.search(r"\d", clause.text)
            return self._looks_like_order(clause) and not (is_lone and choice.fit is Fit.WHOLE)
        alone = self._meaning([clause]).orders if not clause.unknown else None
        has_count = self._gives_order(clause) and any(t.kind == NUMBER for t in clause.tokens)
        if alone:
            return not set(alone) <= set(orders)
        return has_count and self._looks_like_order(clause) and choice.fit is not Fit.WHOLE

    def _denies(self, clause: Clause, orders: Sequence[Order]) -> bool:
        """Return whether the clause is the like of "don't end the game", beside that order."""
        if not (denial := english.NEGATION.search(clause.text)):
            return False
        first, *rest = self.language.tokens(clause.text[denial.end() :])[:2] or [Token("", UNKNOWN)]
        denied = [first, *(one for one in rest if one.is_piece and not first.is_piece)]
        words = {token.word for token in self._tokens_of(orders)}
        is_part = self.language.gives_order([first]) or first.is_piece
        return is_part and all(one.word in words for one in denied) and not clause.names_other

    def _gives_order(self, clause: Clause) -> bool:
        return self.language.gives_order(clause.tokens)

    def _has_new_piece(self, clause: Clause, orders: Sequence[Order]) -> bool:
        used = " ".join(token.word for token in self._tokens_of(orders) if token.is_piece)
        return any(word not in used for word in clause.pieces)

    def _tokens_of(self, orders: Sequence[Order]) -> list[Token]:
        return self.language.tokens(" / ".join(map(str, orders)))


def _only_muses(mail: Sequence[Said], choice: Choice) -> bool:
    """Return whether the mail puts its move off, or has it only in a question of 'what if'."""
    if any(english.puts_off(one.text) for one in mail if isinstance(one, Clause) and one.unknown):
        return True
    return all(one.is_doubtful and _WHAT_IF.search(one.text) for one in choice.used)


def _is_conditional(clause: Clause) -> bool:
    return bool(english.CONDITION.match(clause.passage.text))
