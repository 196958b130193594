"""Runs a plan whose moment has come: chooses the alternative, and says why, or why it stopped."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from adjudicator.engine.game import Order, Plan, Refusal
from adjudicator.engine.plans.conditions import Finding, Scene
from adjudicator.engine.plans.held import Ahead, Held, HeldPlan
from adjudicator.engine.plans.orders import If, Tripwire
from adjudicator.engine.plans.outline import Branch, PlanLine, outlines
from adjudicator.engine.plans.planner import AnyPlanner, Attempt, News, Tried, TurnView
from adjudicator.engine.words import capital, in_quotes, ordinal

FOR_DEADLINE = "your plan for a missed deadline"


class Choice(NamedTuple):
    """The alternative that is taken, what it does, and what to tell its owner of the choice."""

    at: int
    tried: Tried
    told: list[str]


class _Tripped(Refusal):
    def __init__(self, words: str) -> None:
        super().__init__(f"{capital(words)}.")
        self.words = words


def resume(planner: AnyPlanner, view: TurnView, ahead: Ahead, news: News) -> Plan:
    """Answer for an awaited seat by its plans, or else by its standing orders."""
    result, why = _run(planner, view, ahead, news, is_late=False)
    if result.now or why:
        return result
    try:
        move = planner.standing_answer(view, ahead.for_the_game)
    except Refusal as refusal:
        return _noting(result, refusal.why)
    return replace(result, now=(move,), by_standing=True) if move else result


def at_deadline(planner: AnyPlanner, view: TurnView, ahead: Ahead, news: News) -> Plan:
    """Answer for a seat that has missed its deadline, if it has said how."""
    result, _ = _run(planner, view, ahead, news, is_late=True)
    lines = [PlanLine(one, at) for at, one in enumerate(planner.read(*ahead.for_any_deadline))]
    due = [one for one in outlines(lines, planner)[-1].branches if planner.due(view, one.orders)]
    if result.now or not due:
        return result

    def try_one(at: int) -> Tried:
        require(view, due[at])
        return planner.try_turn(view, planner.due(view, due[at].orders), Attempt())

    try:
        now = first_that_fits(len(due), try_one).tried.now
    except Refusal as refusal:
        return _noting(result, _why_stopped(FOR_DEADLINE, refusal))
    return _noting(replace(result, now=now), f"I carried out {FOR_DEADLINE}.")


def warning(planner: AnyPlanner, view: TurnView, ahead: Ahead, news: News) -> Plan:
    """Say once that a turn sent ahead would not run, so that a new one can still save the wait."""
    coming = [one for one in ahead.plans if one.turn > view.turn and not one.is_late]
    is_told = any(one.is_warned for one in coming)
    if not coming or is_told or planner.round(view) or not (then := planner.foreseen(view)):
        return Plan(ahead=ahead)
    result, why = _run(planner, then, ahead, news, is_late=False)
    if result.now or not why:
        return Plan(ahead=ahead)
    note = (
        f"As things stand, your orders for turn {then.turn} would not run, and I would ask you. "
        f"{why} To save that wait, send new ones now."
    )
    return Plan(ahead=ahead.changing(coming[0], replace(coming[0], is_warned=True)), notes=(note,))


def lapse(ahead: Ahead, turn: int) -> Plan:
    """Drop the plans for turns before this one, since nothing is kept for a later turn."""
    plain = (plan for plan in ahead.plans if plan.turn < turn and plan.is_plain)
    quoted = _quoted([held for plan in plain for held in plan.orders])
    notes = (f"I did not carry out {quoted}: the rules never came to that step.",) if quoted else ()
    return Plan(ahead=ahead.with_plans(one for one in ahead.plans if one.turn >= turn), notes=notes)


def replaced(
    planner: AnyPlanner,
    view: TurnView,
    ahead: Ahead,
    orders: Sequence[Order],
    turn: int,
    is_late: bool,
) -> Ahead:
    """Return `ahead` without what new orders replace. A new turn replaces all of the old one."""

    def left_of(plan: HeldPlan) -> HeldPlan | None:
        return plan.without(lambda line: line in plan.orders and is_gone(planner.read(line.order)))

    def is_gone(old: Sequence[Order]) -> bool:
        if planner.has_turn(orders) and 0 not in planner.aside(view, [*old, *orders]):
            return True
        return any(planner.replaces(new, one) for new in orders for one in old)

    return ahead.with_plans(
        left_of(plan) if (plan.turn, plan.is_late) == (turn, is_late) else plan
        for plan in ahead.plans
    )


def require(view: TurnView, branch: Branch) -> None:
    """Raise `Refusal` unless the conditions of an alternative hold as things stand."""
    for line in branch.tests:
        if not (found := line.test.judge(Scene(view, orders=branch.orders))).holds:
            raise line.refuse(f"{capital(found.words)}.")


def first_that_fits(count: int, try_one: Callable[[int], Tried]) -> Choice:
    """Try so many alternatives, best first. Raise `Refusal` if none fits."""
    reasons, chosen = dict[int, Refusal](), None
    for at in range(count):
        try:
            tried = try_one(at)
        except Refusal as refusal:
            reasons[at] = refusal
            continue
        if not tried.drawback:
            chosen = Choice(at, tried, [])
            break
        reasons[at] = Refusal(tried.drawback)
        chosen = chosen or Choice(at, tried, [tried.drawback])
    if count == 1:
        if chosen is None:
            raise reasons[0]
        return chosen
    passed = dict[str, list[str]]()
    for at in range(chosen.at if chosen else count):
        passed.setdefault(reasons[at].why, []).append(ordinal(at + 1))
    told = [f"Not the {' or '.join(which)}: {reason}" for reason, which in passed.items()]
    if chosen is None:
        raise Refusal(" ".join(["No alternative fits.", *told]))
    taken = f"I took the {ordinal(chosen.at + 1)} alternative."
    return chosen._replace(told=[taken, *told, *chosen.told])


def _run(
    planner: AnyPlanner, view: TurnView, ahead: Ahead, news: News, is_late: bool
) -> tuple[Plan, str]:
    """Return what this turn's plans do, and why one of them stopped, if one did."""
    own = (one for one in ahead.plans if (one.turn, one.is_late) == (view.turn, is_late))
    waiting, notes, why = sorted(own, key=lambda plan: plan.is_plain), list[str](), ""
    while waiting:
        plan = waiting.pop(0)
        if not (plan.is_plain or planner.due(view, _orders(planner, plan.orders))):
            continue
        try:
            _, tried, told = _choose(planner, view, plan, ahead, news)
        except Refusal as refusal:
            gone, why = _spoilt(planner, plan, refusal), refusal.why
            notes.append(_why_stopped(_quoted(gone) if plan.is_plain else _name(plan), refusal))
            ahead = ahead.changing(plan, left := plan.without(gone.__contains__))
            waiting += [left] if left else []
            continue
        if tried.now:
            moved = [order for move in tried.now for order in move]
            ahead = replaced(planner, view, ahead.changing(plan, None), moved, view.turn, True)
            if not plan.is_plain:
                notes.append(" ".join([f"I carried out {_name(plan)}.", *told]))
            elif planner.has_turn(moved) and _is_from_earlier_turn(plan, news):
                notes.append("I carried out the turn that you sent ahead.")
            ahead = ahead.adding(replace(held, step=None) for held in tried.later)
            return Plan(tried.now, ahead, notes=(*notes, *tried.notes)), why
    return Plan(ahead=ahead, notes=tuple(notes)), why


def _choose(
    planner: AnyPlanner, view: TurnView, plan: HeldPlan, ahead: Ahead, news: News
) -> Choice:
    def judge(line: Held, beside: Sequence[Held]) -> Finding:
        (word,) = planner.read(line.order)
        assert isinstance(word, If | Tripwire)
        return word.test.judge(Scene(view, news(line.step), line.terms, _orders(planner, beside)))

    def try_one(at: int) -> Tried:
        held = plan.alternatives[at].orders
        for line in plan.alternatives[at].tests:
            if not (found := judge(line, held)).holds:
                raise Refusal(f"{capital(found.words)}.")
        attempt = Attempt(ahead.for_the_game, held=held, news=news)
        return planner.try_turn(view, _orders(planner, held), attempt)

    for line in plan.tripwires:
        if (found := judge(line, plan.alternatives[0].orders)).holds:
            raise _Tripped(found.words)
    return first_that_fits(len(plan.alternatives), try_one)


def _spoilt(planner: AnyPlanner, plan: HeldPlan, refusal: Refusal) -> list[Held]:
    """Return the lines that fall with a refusal. A line may hold several orders."""
    owners = [held for held in plan.orders for _ in planner.read(held.order)]
    blamed = [owners[at] for at in refusal.lines]
    return [held for held in plan.orders if held in blamed or not blamed]


def _why_stopped(what: str, refusal: Refusal) -> str:
    if isinstance(refusal, _Tripped):
        return f"I stopped {what}, as you asked: {refusal.words}."
    return f"I did not carry out {what}. {refusal.why}"


def _is_from_earlier_turn(plan: HeldPlan, news: News) -> bool:
    return any(event.kind == "turn" for event in news(plan.orders[0].step))


def _name(plan: HeldPlan) -> str:
    return FOR_DEADLINE if plan.is_late else f"your plan for turn {plan.turn}"


def _orders(planner: AnyPlanner, lines: Sequence[Held]) -> list[Order]:
    return planner.read(*(held.order for held in lines))


def _quoted(lines: Sequence[Held]) -> str:
    return in_quotes(held.order for held in lines)


def _noting(plan: Plan, note: str) -> Plan:
    return replace(plan, notes=(*plan.notes, note))
