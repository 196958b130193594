"""Applies an afterthought, such as 'make that Luxor', to the orders above it."""

import re
from collections.abc import Callable, Sequence

from adjudicator.engine.game import Order
from adjudicator.engine.language.dictionary import Language, Part, Token

IsLegal = Callable[[Sequence[Order]], bool]


def revise(
    language: Language, orders: Sequence[Order], part: Part, is_legal: IsLegal
) -> list[Order] | None:
    """Return the orders as corrected, or None unless the correction has just one meaning.

    Bare pieces take the place of others of their kind, and orders that of orders of their kind.
    """
    if not isinstance(part, Order):
        words = [token.word for token in part]
        cut = words.index("not") if "not" in words else len(part)
        part, old = part[:cut], [token for token in part[cut:] if token.is_value]
        if old or not language.gives_order(part):
            new = [token for token in part if token.is_value]
            if found := _substituted(language, orders, new, old, is_legal):
                return found
    readings = (_merged(orders, one.orders) for one in language.meanings([part], orders))
    return next((revised for revised in readings if revised and is_legal(revised)), None)


def _merged(orders: Sequence[Order], new: Sequence[Order]) -> list[Order]:
    kinds, revised = {order.answers for order in new}, list[Order]()
    for order in orders if new else ():
        if order.answers not in kinds:
            revised.append(order)
        elif not any(one.answers == order.answers for one in revised):
            revised += [one for one in new if one.answers == order.answers]
    return revised + [order for order in new if order not in revised]


def _substituted(
    language: Language,
    orders: Sequence[Order],
    new: Sequence[Token],
    old: Sequence[Token],
    is_legal: IsLegal,
) -> list[Order] | None:
    lines = [str(order) for order in orders]
    used = [token for line in lines for token in language.tokens(line) if token.is_value]
    if not new or len({token.kind for token in new}) < len(new):
        return None
    versions = [lines]
    for token in new:
        named = [one.word for one in old if one.kind == token.kind]
        words = named or sorted({one.word for one in used if one.kind == token.kind})
        versions = [
            [re.sub(rf"\b{re.escape(word)}\b", token.word, line, flags=re.I) for line in version]
            for version in versions
            for word in words[:6]
        ]
    readings = {}
    for version in versions:
        parsed = [language.proper(line) for line in version]
        revised = [order for found in parsed for order in found]
        if all(parsed) and revised != list(orders) and (len(versions) == 1 or is_legal(revised)):
            readings[tuple(map(str, revised))] = revised
    return next(iter(readings.values())) if len(readings) == 1 else None
