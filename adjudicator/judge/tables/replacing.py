"""Takes back what a seat has sent ahead, where a later mail that is not yet final replaces it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from adjudicator.engine.game import Order, Refusal
from adjudicator.engine.words import in_quotes
from adjudicator.judge.tables.autoplay import Match


def take_back(match: Match, seat: int, orders: Sequence[Order]) -> str:
    """Drop what the orders would replace, and return it in quotes."""
    said = match.seats[seat]
    try:
        old, new = said.ahead, match.plan(seat, orders)
    except Refusal:  # they fit only the position of the mail that they answer
        return _take_back_turn(match, seat) if any(not one.is_standing for one in orders) else ""
    staying = () if new.now else new.ahead.held
    left = old.with_plans(plan.without(lambda one: one not in staying) for plan in old.plans)
    standing = tuple(one for one in old.standing if one in new.ahead.standing)
    gone = [one.order for one in old.held if one not in left.held]
    gone += [one for one in old.standing if one not in standing]
    said.ahead = replace(left, standing=standing)
    return in_quotes(gone)


def give_way(match: Match, seat: int, proposed: Sequence[str]) -> None:
    """Let the seat be asked, rather than answered by orders that an open proposal replaces."""
    orders = list[Order]()
    for line in proposed:
        with suppress(Refusal):
            orders += match.position.game.grammar.parse(line)
    if "cancel" in proposed:
        gone = _take_back_turn(match, seat)
    elif "cancel standing" in proposed:
        said = match.seats[seat]
        gone, said.ahead = in_quotes(said.ahead.standing), replace(said.ahead, standing=())
    else:
        gone = take_back(match, seat, orders) if orders else ""
    if gone:
        why = "since a later mail of yours, which has had no yes or no, seems to replace that"
        match.seats[seat].note([f"I have dropped {gone}, {why}."])


def _take_back_turn(match: Match, seat: int) -> str:
    said = match.seats[seat]
    gone, said.ahead = said.ahead.held, replace(said.ahead, plans=())
    return in_quotes(one.order for one in gone)
