"""What a game says about its turns, so that the judge can hold them and make plans of them.

A planner gets its owner's view and the events that its owner may know of, and nothing else. So
neither a receipt nor the choice of an alternative can show a secret.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from adjudicator.engine.game import Event, Move, Order, Refusal, View
from adjudicator.engine.language.grammar import Grammar
from adjudicator.engine.plans.conditions import Condition, Safeguard, Scene
from adjudicator.engine.plans.held import Check, Held
from adjudicator.engine.plans.orders import EVERYTHING
from adjudicator.engine.plans.wording import Wording

News = Callable[[int | None], Sequence[Event]]
"""Gives the events after so many steps that a seat may know of."""


class TurnView(View, Protocol):
    @property
    def turn(self) -> int: ...


V = TypeVar("V", bound=TurnView)


@dataclass(frozen=True)
class Attempt:
    """Why orders are being tried. With neither `turn` nor `held`, they are those of a mail."""

    standing: tuple[str, ...] = ()
    """The seat's standing orders."""

    turn: int | None = None
    """The orders are an alternative of a plan for this turn, so all of them must wait."""
    waived: Collection[str] = ()
    """That plan's `even if` lines."""
    conditions: Sequence[Condition] = ()
    """The alternative's own."""
    is_unattended: bool = False
    """Its owner cannot be asked, so to stop it is to give the default."""
    beside: Sequence[Order] = ()
    """The mail's other orders, which come first."""

    held: Sequence[Held] = ()
    """The orders were held as these lines, and their turn has come."""
    news: News = lambda step: ()

    def check(self, safeguard: Safeguard, what: str = "", then: int | str = 0) -> tuple[Check, ...]:
        """Return the check to hold with an order, or none if the plan does without it."""
        is_waived = EVERYTHING in self.waived or safeguard.waiver in self.waived
        is_replaced = any(safeguard.gives_way_to(one, what) for one in self.conditions)
        if is_waived or is_replaced or (self.is_unattended and not safeguard.binds_unattended):
            return ()
        return (Check(safeguard.kind, what, then),)

    def verify(self, view: View, safeguard: Safeguard, what: str | None = None) -> None:
        """Raise `Refusal` if a held check of that kind fails; with `what`, one about that."""
        for held in self.held:
            for check in held.checks:
                is_meant = check.kind == safeguard.kind and what in (None, check.what)
                if is_meant and (why := safeguard.fault(Scene(view, self.news(held.step)), check)):
                    raise Refusal(why)


@dataclass(frozen=True)
class Tried:
    """What some orders would do."""

    now: tuple[Move, ...] = ()
    """Sure to be legal at once and in sequence. It ends at the first that reveals something."""
    later: tuple[Held, ...] = ()
    """The orders that have to wait."""
    standing: tuple[str, ...] | None = None
    """All the seat's standing orders, if they change."""
    forecast: tuple[Event, ...] = ()
    """What would happen, as far as the seat can foresee."""
    notes: tuple[str, ...] = ()
    drawback: str = ""
    """Why any later alternative that can run is better."""


class Planner(ABC, Generic[V]):
    """For a game that takes several moves in a mail, orders ahead of time, or plans.

    Its views need a `turn`. The judge keeps, replaces, chooses and explains what is held.
    """

    wording = Wording()

    def __init__(self, grammar: Grammar[Any]) -> None:
        self.grammar = grammar

    @abstractmethod
    def try_turn(self, view: V, orders: Sequence[Order], attempt: Attempt) -> Tried:
        """Sort orders into moves and those that wait. Raise `Refusal` for a foreseeable fault.

        Of plain held orders, only the refusal's `lines` are dropped, if it has any.
        """

    @abstractmethod
    def opens_turn(self, order: Order) -> bool:
        """Return whether it is the kind of order that makes a turn, such as the tile."""

    @abstractmethod
    def turn_for(self, view: V, orders: Sequence[Order]) -> int:
        """Return the turn that an alternative is for."""

    @abstractmethod
    def due(self, view: V, orders: Sequence[Order]) -> Sequence[Order]:
        """Return those that answer what is asked of the seat just now."""

    def standing_answer(self, view: V, kept: Sequence[str]) -> Move | None:
        """Return the move of the standing orders. A `Refusal` tells their owner why not."""
        return None

    def foreseen(self, view: V) -> V | None:
        """Return the seat's view in its next turn if nothing changed, where that can be told."""
        return None

    def check(self, view: V, orders: Sequence[Order]) -> None:
        """Raise `Refusal` for a fault in an alternative that no change could put right."""
        return

    def untried(self, view: V, orders: Sequence[Order], attempt: Attempt) -> Sequence[Held]:
        """Return the lines of an alternative that could not run now, and counts on a change."""
        assert attempt.turn is not None
        return [Held(str(order), attempt.turn) for order in orders]

    def aside(self, view: V, orders: Sequence[Order]) -> Collection[int]:
        """Return the places of the orders that are no part of the turn which the others make."""
        return ()

    def replaces(self, new: Order, old: Order) -> bool:
        """Return whether a later order takes the place of one that is held for the same turn."""
        return new.answers == old.answers

    def round(self, view: V) -> range:
        """Return the turns that are played together, if they begin here. It is a public fact."""
        return range(0)

    def read(self, *lines: str) -> list[Order]:
        """Return the orders in stored lines. One may have more than the grammar reads at once."""
        orders = list[Order]()
        for line in lines:
            parts = (order for part in line.split("; ") for order in self.grammar.parse(part))
            orders += self.grammar.parse(line) or parts
        return orders

    def has_turn(self, orders: Sequence[Order]) -> bool:
        return any(map(self.opens_turn, orders))


AnyPlanner = Planner[Any]
