"""Reads a plan in a player's own words, one alternative at a time."""

from collections.abc import Sequence
from itertools import groupby

from adjudicator.engine.game import Order
from adjudicator.engine.language.clause import ORDERS, Clause, Kind
from adjudicator.engine.language.interpreter import Meaning
from adjudicator.engine.language.reader import Reader, Said
from adjudicator.engine.plans.orders import Divider, If, PlanWord

_CHANGES = ORDERS | {Kind.CORRECTION, Kind.RETRACTION}


def best(reader: Reader, said: Sequence[Said]) -> Meaning | None:
    """Return None if any alternative has no good reading."""
    if not any(isinstance(one, PlanWord) for one in said):
        return reader.best(said)
    orders, is_sure = list[Order](), True
    for _, group in groupby(said, key=lambda one: isinstance(one, Divider)):
        stretch = list(group)
        if not any(isinstance(one, Clause) and one.kind in _CHANGES for one in stretch):
            orders += [one for one in stretch if isinstance(one, Order)]
            continue
        words = [one for one in stretch if isinstance(one, PlanWord)]
        tests = [one for one in words if isinstance(one, If)]
        found = reader.best([one for one in stretch if not isinstance(one, PlanWord)])
        proper = {one for one in stretch if isinstance(one, Order) and one not in words}
        if found is None or len(tests) > 1 or not proper <= set(found.orders):
            return None
        orders += [*tests, *found.orders, *(one for one in words if one not in tests)]
        is_sure = False
    return Meaning(tuple(orders), is_sure)
