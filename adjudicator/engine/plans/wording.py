"""How the words of a plan bear on a game's own orders."""

from collections.abc import Sequence
from typing import Any

from adjudicator.engine.game import Order
from adjudicator.engine.plans.conditions import Condition, Test


class Wording:
    """Settles what a player means where a plan is not written out. Each method is optional."""

    def carries_over(self, order: Order) -> bool | None:
        """Return whether an alternative that changes only a later part of the turn keeps it.

        None means that this cannot be told, so that the alternative has to be written out.
        """
        return True

    def is_list(self, order: Order) -> bool:
        """Return whether it has alternatives of its own."""
        return False

    def as_standing(self, before: Order, order: Order) -> Order | None:
        """Return the standing order that `order` is, after the standing `before` and an 'else'."""
        return None

    def conditional(self, standing: Order, test: Test) -> Order | None:
        """Return a standing order with that condition, if the condition could be meant for it."""
        return None

    def in_round(self, view: Any, order: Order, openers: Sequence[Order]) -> Order:
        """Return what an order means at the postal pace, in a mail with those `openers`."""
        return order

    def resolved(self, view: Any, condition: Condition, orders: Sequence[Order]) -> Condition:
        """Check what a condition names, and fill in what the orders beside it imply."""
        return condition
