"""What a game says about its turns, so that plans can be made of them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from adjudicator.engine.game import Ahead, Event, Held, Json, Order, Plan, View
from adjudicator.engine.language.grammar import Grammar
from adjudicator.engine.plans.conditions import Condition, Test
from adjudicator.engine.plans.orders import EVERYTHING

News = Callable[[int | None], Sequence[Event]]
"""Gives the events after so many steps that a seat may know of."""


def no_news(step: int | None) -> Sequence[Event]:
    return ()


class TurnView(View, Protocol):
    @property
    def turn(self) -> int: ...


V = TypeVar("V", bound=TurnView)


class Holding(NamedTuple):
    """How an alternative is to be held for `turn`.

    `waived` are the plan's `EvenIf` lines, and `conditions` the alternative's own. If it
    `is_unattended`, its owner cannot be asked, so to stop it is to give the default. The orders
    `beside` it in the mail come first.
    """

    turn: int
    waived: Collection[str] = ()
    conditions: Sequence[Condition] = ()
    is_unattended: bool = False
    beside: Sequence[Order] = ()

    @property
    def is_unchecked(self) -> bool:
        """Whether the checks that a game makes unasked are left out."""
        return self.is_unattended or EVERYTHING in self.waived


@dataclass(frozen=True)
class LastResort(Plan):
    """An alternative that can run, but gives way to any later one that can. It says `why`."""

    why: str = ""


@dataclass(frozen=True)
class Stopped(Plan):
    """A turn sent ahead has not run, for the reason `why`."""

    why: str = ""


class Turns(Generic[V]):
    """`plan` and `resume` see no part of a plan but what `aside` hands them."""

    grammar: Grammar[Any]

    def plan(self, view: V, orders: Sequence[Order], ahead: Ahead) -> Plan:
        """Do as `Planner.plan` does."""
        raise NotImplementedError

    def resume(self, view: V, ahead: Ahead, news: News) -> Plan:
        """Do as `Planner.resume` does."""
        raise NotImplementedError

    def opens_turn(self, order: Order) -> bool:
        """Return whether it is the kind of order that makes a turn, such as the tile."""
        raise NotImplementedError

    def carries_over(self, order: Order) -> bool | None:
        """Return whether an alternative that changes only a later part of the turn keeps it.

        None means that this cannot be told, so that the alternative has to be written out.
        """
        raise NotImplementedError

    def is_list(self, order: Order) -> bool:
        """Return whether it has alternatives of its own."""
        return False

    def as_standing(self, view: V, before: Order, order: Order) -> Order | None:
        """Return the standing order that `order` is, after the standing `before` and an 'else'."""
        raise NotImplementedError

    def in_round(self, view: V, order: Order, openers: Sequence[Order]) -> Order:
        """Return what an order means at the postal pace, in a mail with those `openers`."""
        return order

    def conditional(self, standing: Order, test: Test) -> Order | None:
        """Return a standing order with that condition, if the condition could be meant for it."""
        raise NotImplementedError

    def aside(self, view: V, orders: Sequence[Order]) -> Collection[int]:
        """Return the places of the orders that are about something else than the plan's turn."""
        raise NotImplementedError

    def turn_for(self, view: V, orders: Sequence[Order]) -> int:
        """Return the turn that one alternative is for."""
        raise NotImplementedError

    def due(self, view: V, orders: Sequence[Order]) -> Sequence[Order]:
        """Return those that answer what is asked of the seat just now."""
        raise NotImplementedError

    def check(self, view: V, orders: Sequence[Order]) -> None:
        """Raise `Refusal` for a fault that no change on the board could put right."""
        raise NotImplementedError

    def hold(self, view: V, orders: Sequence[Order], ahead: Ahead, how: Holding) -> Plan:
        """Return one alternative as `ahead.held`, or raise `Refusal` if it could not run now."""
        raise NotImplementedError

    def hold_untried(self, view: V, orders: Sequence[Order], how: Holding) -> Sequence[Held]:
        """Return the lines of an alternative that counts on a change."""
        raise NotImplementedError

    def release(self, view: V, held: Sequence[Held], ahead: Ahead, news: News) -> Plan:
        """Run one alternative, or raise `Refusal`. What has yet to wait is added to `ahead`."""
        raise NotImplementedError

    def foreseen(self, view: V) -> V | None:
        """Return the seat's view in its next turn if nothing changed, where that can be told."""
        raise NotImplementedError

    def resolved(self, view: V, condition: Condition, orders: Sequence[Order]) -> Condition:
        """Check what a condition names, and fill in what the orders beside it imply."""
        return condition

    def noted(self, view: V, condition: Condition) -> Json:
        """Return what the condition must later know of this moment."""
        return {}

    def round(self, view: V) -> range:
        """Return the turns that are played together, if they begin here. It is a public fact."""
        return range(0)


AnyTurns = Turns[Any]
