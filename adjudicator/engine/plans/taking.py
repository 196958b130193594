"""Checks the orders of a mail, and sorts them into moves to make now and plans to hold."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from adjudicator.engine.game import Json, Order, Plan, Refusal
from adjudicator.engine.plans import running
from adjudicator.engine.plans.conditions import Condition, Scene
from adjudicator.engine.plans.held import Ahead, Alternative, Held, HeldPlan
from adjudicator.engine.plans.orders import If, PlanWord, Tripwire
from adjudicator.engine.plans.outline import Branch, Outline, PlanLine, check_size, outlines, tidied
from adjudicator.engine.plans.planner import AnyPlanner, Attempt, Tried, TurnView
from adjudicator.engine.words import capital, ordinal


def plan(
    planner: AnyPlanner,
    view: TurnView,
    orders: Sequence[Order],
    ahead: Ahead,
    step: int | None = None,
) -> Plan:
    """Return what a mail's orders would do after so many steps, or raise `Refusal`."""
    lines, together = [PlanLine(order, at) for at, order in enumerate(orders)], planner.round(view)
    own = list[PlanLine]()
    if together or any(isinstance(order, PlanWord) for order in orders):
        lines = tidied(planner, view, lines)
        aside = [lines[at].at for at in planner.aside(view, [line.order for line in lines])]
        own = [line for line in lines if not (line.order.is_standing or line.at in aside)]
    found = outlines(own, planner)
    if together and found[0].branches:
        ahead = ahead.with_plans(one for one in ahead.plans if one.is_late)
    taking = _Taking(planner, view, step, Plan(ahead=ahead))
    if others := [line for line in lines if line not in own]:
        taking.add_plain(others)
        taking.beside = [line.order for line in others]
    for outline in found:
        taking.add(outline)
    if together and found[0].branches:
        taking.check_round(found)
    return taking.result


def at_once(planner: AnyPlanner, view: TurnView, orders: Sequence[Order]) -> Plan:
    """Return what plain orders would do if they did not wait for a round at the postal pace."""
    taking = _Taking(planner, view, None, Plan())
    taking.add_plain([PlanLine(order, at) for at, order in enumerate(orders)])
    return taking.result


@contextmanager
def _blaming(lines: Sequence[PlanLine]) -> Iterator[None]:
    """Turn the places of a refusal among these lines into places in the mail."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.about([lines[at].at for at in refusal.lines]) from None


@dataclass
class _Taking:
    planner: AnyPlanner
    view: TurnView
    step: int | None
    result: Plan
    beside: Sequence[Order] = ()

    def add_plain(self, lines: Sequence[PlanLine]) -> None:
        """Take orders that are no plan. They replace whatever is held for the same thing."""
        planner, view, result, tried = self.planner, self.view, self.result, self._try(lines)
        ahead, moved = result.ahead, [order for move in tried.now for order in move]
        for is_late in (False, True):
            ahead = running.replaced(planner, view, ahead, moved, view.turn, is_late)
        for turn in {held.turn for held in tried.later}:
            orders = planner.read(*(held.order for held in tried.later if held.turn == turn))
            ahead = running.replaced(planner, view, ahead, orders, turn, False)
        if tried.standing is not None:
            ahead = replace(ahead, standing=(*tried.standing, *ahead.for_any_deadline))
        self.result = Plan(
            (*result.now, *tried.now),
            ahead.adding(replace(held, step=self.step) for held in tried.later),
            (*result.forecast, *tried.forecast),
            (*result.notes, *tried.notes),
        )

    def _try(self, lines: Sequence[PlanLine], attempt: Attempt | None = None) -> Tried:
        attempt = attempt or Attempt(self.result.ahead.for_the_game)
        with _blaming(lines):
            return self.planner.try_turn(self.view, [line.order for line in lines], attempt)

    def add(self, outline: Outline) -> None:
        planner, view, outline = self.planner, self.view, self._resolved(outline)
        if not outline.branches:
            return self._add_tripwires(outline)
        for branch in outline.branches:
            with _blaming(branch.lines):
                planner.check(view, branch.orders)
        first, together = outline.branches[0], planner.round(view)
        if outline.is_late and not planner.has_turn(outline.orders):
            return self._keep_lasting(outline)
        with _blaming(first.lines):
            turn = planner.turn_for(view, first.orders)
        if outline.is_second and (turn := turn + len(view.names)) not in together:
            why = "Only the player who begins a round has two turns in it"
            raise first.lines[0].refuse(
                f"{why if together else 'I take one turn at a time'}. Send this one later."
            )
        if turn == view.turn and not together and planner.due(view, first.orders):
            if not outline.is_late:
                return self._choose_now(outline)
            if self.result.now:
                return self.note("You have moved, so you need no plan for this deadline.")
        return self._hold(outline, turn)

    def check_round(self, found: Sequence[Outline]) -> None:
        """Warn of what would get the default at the postal pace."""
        planner, view, first = self.planner, self.view, found[0]
        second = next((outline for outline in found if outline.is_second), None)
        if not any(_holds(view, branch) for branch in first.branches):
            self.note(
                "As things stand none of your conditions holds, so you would get the default."
            )
        if second and len(second.branches) == len(first.branches) == 1:
            for line in second.branches[0].lines:
                if (
                    planner.wording.carries_over(line.order)
                    and planner.opens_turn(line.order)
                    and line.order in first.orders
                    and not (planner.wording.is_list(line.order) or line.order.is_pass)
                ):
                    raise line.refuse(f"'{line.order}' is in your first turn already.")
        if not second and planner.turn_for(view, first.orders) == view.turn:
            self.note(
                "You have two turns in this round. Without orders after a line 'next turn', the "
                "second gets the default. To add them, send both turns again."
            )

    def note(self, *notes: str) -> None:
        self.result = replace(self.result, notes=(*self.result.notes, *notes))

    def _set(self, ahead: Ahead) -> None:
        self.result = replace(self.result, ahead=ahead)

    def _resolved(self, outline: Outline) -> Outline:
        def checked(line: PlanLine, orders: Sequence[Order]) -> PlanLine:
            def resolved(one: Condition) -> Condition:
                return self.planner.wording.resolved(self.view, one.named(self.view.names), orders)

            assert isinstance(line.order, If | Tripwire)
            try:
                return line._replace(order=replace(line.order, test=line.test.changed(resolved)))
            except Refusal as refusal:
                raise line.refuse(refusal.why) from None

        branches = [
            Branch([checked(line, one.orders) for line in one.tests], one.lines)
            for one in outline.branches
        ]
        tripwires = [checked(line, outline.orders) for line in outline.tripwires]
        return replace(outline, branches=branches, tripwires=tripwires)

    def _keep_lasting(self, outline: Outline) -> None:
        """Keep a plan for the deadline as a standing order, since it names no tile or war."""
        _refuse_news(outline, "A plan for any missed deadline can depend only on how things stand.")
        ahead, text = self.result.ahead, "; ".join(str(line.order) for line in outline)
        self._set(replace(ahead, standing=(*ahead.for_the_game, text)))

    def _add_tripwires(self, outline: Outline) -> None:
        """Add tripwires that come by themselves to the turn that is held already."""
        if outline.waivers:
            raise outline.waivers[0].refuse("Send that line together with the turn that it is for.")
        if not outline.tripwires:
            return
        planner, ahead = self.planner, self.result.ahead
        for old in (one for one in ahead.plans if not one.is_late):
            if planner.has_turn(orders := planner.read(*(held.order for held in old.lines))):
                check_size([*map(PlanLine, orders), *outline.tripwires])
                tripwires = (*old.tripwires, *self._words(outline.tripwires, old.turn))
                self._set(ahead.changing(old, replace(old, tripwires=tripwires, is_plain=False)))
                return
        why = "That stops a turn that you send ahead, and I hold none. Send the two together."
        raise outline.tripwires[0].refuse(why)

    def _choose_now(self, outline: Outline) -> None:
        """Take the alternative that fits as plain orders, since its moment has come already."""
        _refuse_news(
            outline,
            "It is your move, so nothing will happen before it that I could wait for. "
            "Send just the orders that you mean.",
        )
        for line in outline.tripwires:
            if (found := line.test.judge(Scene(self.view, orders=outline.orders))).holds:
                raise line.refuse(f"You told me to ask, and as things stand {found.words}.")

        def try_one(at: int) -> Tried:
            running.require(self.view, outline.branches[at])
            return self._try(outline.branches[at].lines)

        choice = running.first_that_fits(len(outline.branches), try_one)
        self.note(*choice.told)
        self.add_plain(outline.branches[choice.at].lines)

    def _hold(self, outline: Outline, turn: int) -> None:
        alternatives = []
        for at, branch in enumerate(outline.branches):
            orders = tuple(replace(one, step=self.step) for one in self._held(outline, at, turn))
            alternatives.append(Alternative(orders, self._words(branch.tests, turn)))
        tripwires = self._words(outline.tripwires, turn)
        waivers = self._words(outline.waivers, turn)
        new = HeldPlan(tuple(alternatives), tripwires, waivers, is_late=outline.is_late)
        ahead = running.replaced(
            self.planner, self.view, self.result.ahead, outline.orders, turn, outline.is_late
        )
        self._set(ahead.with_plans([*ahead.plans, new]))

    def _held(self, outline: Outline, at: int, turn: int) -> Sequence[Held]:
        """Return the lines of one alternative. One that cannot run must count on some change."""
        planner, view, branch = self.planner, self.view, outline.branches[at]
        is_postal, holds = bool(planner.round(view)), _holds(view, branch)
        attempt = Attempt(
            self.result.ahead.for_the_game,
            turn,
            waived=[str(line.order) for line in outline.waivers],
            conditions=[one for line in branch.tests for one in line.test.conditions],
            is_unattended=is_postal or outline.is_late,
            beside=self.beside,
        )
        if outline.is_second:  # which follows on a board that its own first turn has changed
            return planner.untried(view, branch.orders, attempt)
        try:
            tried = self._try(branch.lines, attempt)
        except Refusal as refusal:
            has_others = is_postal and len(outline.branches) > 1
            if holds and not has_others:
                raise
            if holds:
                self.note(_about(outline, at, f"As things stand it could not run. {refusal.why}"))
            return planner.untried(view, branch.orders, attempt)
        self.note(*(_about(outline, at, note) for note in tried.notes))
        if holds and not (outline.is_late or self.result.forecast):
            self.result = replace(self.result, forecast=tried.forecast)
        later = [held for held in tried.later if held.turn == turn]
        return later or planner.untried(view, branch.orders, attempt)

    def _words(self, lines: Sequence[PlanLine], turn: int) -> tuple[Held, ...]:
        """Return a plan's own words as they are held, with what their conditions note of now."""
        words = []
        for line in lines:
            terms: Json = {}
            for one in line.test.conditions if isinstance(line.order, If | Tripwire) else ():
                terms |= one.measure.note(self.view)
            words.append(Held(str(line.order), turn, terms, self.step))
        return tuple(words)


def _holds(view: TurnView, branch: Branch) -> bool:
    return all(line.test.judge(Scene(view, orders=branch.orders)).holds for line in branch.tests)


def _refuse_news(outline: Outline, why: str) -> None:
    for line in (line for branch in outline.branches for line in branch.tests):
        if any(one.measure.is_news for one in line.test.conditions):
            raise line.refuse(why)


def _about(outline: Outline, at: int, note: str) -> str:
    labels = ["missed deadline"] if outline.is_late else []
    if len(outline.branches) > 1:
        labels.append(f"{ordinal(at + 1)} alternative")
    return f"{capital(', '.join(labels))}: {note}" if labels else note
