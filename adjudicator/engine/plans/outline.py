"""Sorts the lines of a mail's plan into its alternatives. Nothing nests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.engine.game import Order, Refusal
from adjudicator.engine.plans.conditions import Test
from adjudicator.engine.plans.orders import (
    ASK,
    ELSE,
    FIRST,
    IF_LATE,
    NEXT_TURN,
    Divider,
    EvenIf,
    If,
    PlanWord,
    Tripwire,
)
from adjudicator.engine.plans.planner import AnyPlanner, TurnView

MOST_ALTERNATIVES = 10
MOST_CONDITIONS = 40


class PlanLine(NamedTuple):
    """An order and its place in the mail."""

    order: Order
    at: int = 0

    @property
    def test(self) -> Test:
        assert isinstance(self.order, If | Tripwire)
        return self.order.test

    def refuse(self, why: str) -> Refusal:
        return Refusal(why, lines=(self.at,))


@dataclass
class Branch:
    """One alternative: `tests` are its `If` lines, and `lines` the game's own orders."""

    tests: list[PlanLine] = field(default_factory=list)
    lines: list[PlanLine] = field(default_factory=list)

    @property
    def orders(self) -> list[Order]:
        return [line.order for line in self.lines]


@dataclass
class Outline:
    """The plan for one turn. If it `is_late`, it is for a missed deadline."""

    is_late: bool = False
    is_second: bool = False
    branches: list[Branch] = field(default_factory=list)
    tripwires: list[PlanLine] = field(default_factory=list)
    waivers: list[PlanLine] = field(default_factory=list)

    @property
    def orders(self) -> list[Order]:
        return [order for branch in self.branches for order in branch.orders]

    def __iter__(self) -> Iterator[PlanLine]:
        if self.is_late:
            yield PlanLine(IF_LATE)
        for at, branch in enumerate(self.branches):
            if at:
                yield PlanLine(ELSE)
            yield from (*branch.tests, *branch.lines)
        yield from (*self.tripwires, *self.waivers)


def tidied(planner: AnyPlanner, view: TurnView, given: Sequence[PlanLine]) -> list[PlanLine]:
    """Return the lines with each standing order made whole. Raise `Refusal` where it is unclear."""
    given = [line for line in given if line.order != FIRST]
    dividers = [line for line in given if isinstance(line.order, Divider)]
    if dividers == given[-1:] and dividers and dividers[0].order == IF_LATE:
        given = [dividers[0], *given[:-1]]  # as in: play 5C if I miss the deadline
    has_turn = any(planner.opens_turn(line.order) for line in given)
    is_plain = not any(isinstance(line.order, If) or line.order == IF_LATE for line in given)
    lines = list[PlanLine]()
    for line in given:
        order, last = line.order, lines[-1].order if lines else None
        before = lines[-2].order if last == ELSE and len(lines) > 1 else None
        if before and before.is_standing and (other := planner.wording.as_standing(before, order)):
            lines[-1] = line._replace(order=other)
        elif (
            last
            and isinstance(order, If)
            and (whole := planner.wording.conditional(last, order.test))
        ):
            if has_turn:
                raise line.refuse(
                    f"I cannot tell whether that condition is for '{last}' or for what follows. "
                    "Put it on the line of that order, or put that order last."
                )
            lines[-1] = lines[-1]._replace(order=whole)
        elif isinstance(last, If) and order.is_standing and not has_turn:
            whole = planner.wording.conditional(order, last.test)
            lines[-1:] = [line._replace(order=whole)] if whole else [lines[-1], line]
        else:
            lines.append(line)
    tiles = [line.order for line in lines if planner.opens_turn(line.order)]
    if is_plain and planner.round(view):
        lines = [x._replace(order=planner.wording.in_round(view, x.order, tiles)) for x in lines]
    return lines


def outlines(lines: Sequence[PlanLine], planner: AnyPlanner) -> list[Outline]:
    """Return the first turn's plan, which may be empty, and then any others.

    Raise `Refusal` wherever it is unclear what a word belongs to.
    """
    check_size(lines)
    found, stretch = [Outline()], list[PlanLine]()
    divider: PlanLine | None = None
    for line in (*lines, None):
        order = line.order if line else None
        if line and isinstance(order, Tripwire | EvenIf):
            plan = next(one for one in reversed(found) if not one.is_late)
            (plan.tripwires if isinstance(order, Tripwire) else plan.waivers).append(line)
        elif line and not isinstance(order, Divider):
            stretch.append(line)
        else:
            if stretch and not (divider and divider.order == ASK):
                _add(found[-1], stretch, planner)
            elif stretch:
                raise stretch[0].refuse("Nothing can follow 'else ask me'.")
            elif order == ELSE and not found[-1].branches:
                raise lines[0].refuse("'else' stands between two turns, and none comes before it.")
            elif divider and divider.order != ASK and (divider.order, order) != (ELSE, IF_LATE):
                raise divider.refuse(f"I found no orders after '{divider.order}'.")
            if line and order in (IF_LATE, NEXT_TURN):
                found.append(_next(found, line))
            divider, stretch = line, []
    return found


def check_size(lines: Sequence[PlanLine]) -> None:
    tests = [line for line in lines if isinstance(line.order, If | Tripwire)]
    if sum(len(line.test.conditions) for line in tests) > MOST_CONDITIONS:
        raise tests[-1].refuse(f"A plan may have at most {MOST_CONDITIONS} conditions.")


def _next(before: Sequence[Outline], line: PlanLine) -> Outline:
    new = Outline(is_late=line.order == IF_LATE, is_second=line.order == NEXT_TURN)
    if any((old.is_late, old.is_second) == (new.is_late, new.is_second) for old in before):
        raise line.refuse(f"'{line.order}' can stand only once. Put 'else' between alternatives.")
    return new


def _add(outline: Outline, stretch: Sequence[PlanLine], planner: AnyPlanner) -> None:
    tests = [line for line in stretch if isinstance(line.order, PlanWord)]
    lines = [line for line in stretch if not isinstance(line.order, PlanWord)]
    if len(outline.branches) == MOST_ALTERNATIVES:
        raise stretch[0].refuse(f"A plan may have at most {MOST_ALTERNATIVES} alternatives.")
    if not lines:
        raise tests[0].refuse(f"I found no orders to go with '{tests[0].order}'.")
    for test in tests:
        before = {line.order.answers for line in lines if line.at < test.at}
        after = {line.order.answers for line in lines if line.at > test.at}
        if before & after or any(tests[0].at < line.at < test.at for line in lines):
            raise test.refuse(
                "I cannot tell which orders that condition is for. A condition counts for a whole "
                "turn: put 'else' between the turns, best first, and 'and' between conditions."
            )
    for line in (one for one in lines if planner.wording.is_list(one.order)):
        if after_list := [test for test in tests if test.at == line.at + 1]:
            raise after_list[0].refuse(
                f"I cannot tell which part of '{line.order}' that condition is for. Write each "
                "choice as a turn with its condition first, and put 'else' between them."
            )
    last = outline.branches[-1].lines if outline.branches else []
    has_turn = [any(planner.opens_turn(line.order) for line in some) for some in (last, lines)]
    if has_turn == [True, False]:
        # 'else buy none' changes one part of the turn before it, and keeps the others.
        changed = {line.order.answers for line in lines}
        kept = [line for line in last if line.order.answers not in changed]
        if unclear := [line for line in kept if planner.wording.carries_over(line.order) is None]:
            why = f"I cannot tell whether that goes with '{unclear[0].order}'."
            raise lines[0].refuse(f"{why} Write the whole turn after 'else'.")
        lines[:0] = [line for line in kept if planner.wording.carries_over(line.order)]
    outline.branches.append(Branch(tests, lines))
