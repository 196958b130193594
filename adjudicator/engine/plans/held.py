"""What a seat has said ahead of time, as the judge stores it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

# The lines that divide a plan. Stored plans have them, so their spelling is fixed.
ELSE_LINE, LATE_LINE = "else", "if I miss the deadline"


@dataclass(frozen=True)
class Check:
    """A condition that a game adds unasked. `kind` names its `Safeguard`.

    `then` is how things stood with `what` when the order was sent.
    """

    kind: str
    what: str = ""
    then: int | str = 0


@dataclass(frozen=True)
class Held:
    """One line of a plan for `turn`, in its proper spelling."""

    order: str
    turn: int
    terms: dict[str, Any] = field(default_factory=dict)
    """Whatever else the game notes with it, such as facts for its `held` macro."""
    step: int | None = None
    """The number of steps that its writer knew of. The judge fills it in."""
    checks: tuple[Check, ...] = ()


@dataclass(frozen=True)
class Alternative:
    """The game's own `orders`, which run if all the `if` lines in `tests` hold."""

    orders: tuple[Held, ...]
    tests: tuple[Held, ...] = ()


@dataclass(frozen=True)
class HeldPlan:
    """Orders that wait for a moment in one turn. The first alternative that fits is taken."""

    alternatives: tuple[Alternative, ...]
    tripwires: tuple[Held, ...] = ()
    waivers: tuple[Held, ...] = ()
    is_plain: bool = False
    """It is just orders, so one of them can be replaced, or fail, while the others stay."""
    is_late: bool = False
    """It runs only at a missed deadline."""
    is_warned: bool = False
    """Its owner has been told that it would not run."""

    @classmethod
    def plain(cls, orders: Iterable[Held]) -> "HeldPlan":
        return cls((Alternative(tuple(orders)),), is_plain=True)

    @property
    def orders(self) -> list[Held]:
        return [held for alternative in self.alternatives for held in alternative.orders]

    @property
    def turn(self) -> int:
        return self.alternatives[0].orders[0].turn

    @property
    def lines(self) -> list[Held]:
        """The whole plan, as its owner could send it again."""
        lines = [Held(LATE_LINE, self.turn)] if self.is_late else []
        for at, alternative in enumerate(self.alternatives):
            if at:
                lines.append(Held(ELSE_LINE, self.turn))
            lines += (*alternative.tests, *alternative.orders)
        return [*lines, *self.tripwires, *self.waivers]

    def without(self, is_gone: Callable[[Held], bool]) -> "HeldPlan | None":
        """Return what is left without those lines. Only a plain plan can lose a part of itself."""
        if not self.is_plain:
            return None if any(map(is_gone, self.lines)) else self
        left = tuple(held for held in self.orders if not is_gone(held))
        return replace(self, alternatives=(Alternative(left),)) if left else None


@dataclass(frozen=True)
class Ahead:
    """A seat's plans and standing orders. The judge shows them to their owner alone.

    A plan for any missed deadline is one of the standing orders.
    """

    plans: tuple[HeldPlan, ...] = ()
    standing: tuple[str, ...] = ()

    @property
    def held(self) -> tuple[Held, ...]:
        """Every line of every plan."""
        return tuple(line for plan in self.plans for line in plan.lines)

    @property
    def for_the_game(self) -> tuple[str, ...]:
        """The standing orders that are the game's own."""
        return tuple(one for one in self.standing if not one.startswith(LATE_LINE))

    @property
    def for_any_deadline(self) -> tuple[str, ...]:
        return tuple(one for one in self.standing if one.startswith(LATE_LINE))

    @property
    def has_plan_for_deadline(self) -> bool:
        return bool(self.for_any_deadline) or any(plan.is_late for plan in self.plans)

    def with_plans(self, plans: Iterable[HeldPlan | None]) -> "Ahead":
        """Return it with those plans in place of its own, in the order of their turns."""
        kept = sorted(filter(None, plans), key=lambda plan: (plan.is_late, plan.turn))
        return replace(self, plans=tuple(kept))

    def changing(self, old: HeldPlan, new: HeldPlan | None) -> "Ahead":
        return self.with_plans(new if plan is old else plan for plan in self.plans)

    def adding(self, orders: Iterable[Held]) -> "Ahead":
        """Return it with each order at the end of the plain plan for its turn."""
        ahead = self
        for held in orders:
            old = next((one for one in ahead.plans if one.is_plain and one.turn == held.turn), None)
            if old:
                ahead = ahead.changing(old, HeldPlan.plain([*old.orders, held]))
            else:
                ahead = ahead.with_plans([*ahead.plans, HeldPlan.plain([held])])
        return ahead
