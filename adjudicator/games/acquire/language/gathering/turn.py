"""Puts the parts of a turn together."""

from collections.abc import Sequence

from adjudicator.engine import Gatherer, Order
from adjudicator.games.acquire.language.gathering.buying import Buying
from adjudicator.games.acquire.language.gathering.selling import Selling
from adjudicator.games.acquire.language.gathering.steps import Steps
from adjudicator.games.acquire.rules.board import Tile
from adjudicator.games.acquire.rules.orders import (
    Buy,
    Choose,
    Dispose,
    EndGame,
    Play,
    Power,
    gather,
    total,
)
from adjudicator.games.acquire.rules.view import View


class Turn(Gatherer):
    """Each of the `loose_forms` names a method of this, or of one of its three parts."""

    def __init__(self, view: View, before: Sequence[Order], later_tile: Tile | None) -> None:
        self.view, self.steps = view, Steps(view, before, later_tile)
        self.selling = Selling(view, self.steps)
        self.buying = Buying(view, self.steps, self.selling)
        self._lone_verbs, self._last = list[str](), list[Order]()

    def order(self, order: Order) -> None:
        if isinstance(order, Buy) and order.lots == ((),):
            self.buying.nothing()
        elif isinstance(order, Buy) and len(order.lots) == 1:
            self.buying.shares(True, order.lots[0])
        elif isinstance(order, Dispose) and (self.steps.owed or self.view.may_use_any_power):
            for verb, amount in order.parts.items():
                self.selling.disposal(verb, amount, order.chain)
        elif isinstance(order, Choose) and order.decision != "found":
            getattr(self.steps, order.decision)(order.chain)
        elif isinstance(order, Power):
            self.steps.use(order)
        elif isinstance(order, Play | Choose | Dispose):
            self.steps.given.append(order)
        else:
            self._last.append(order)

    def end(self) -> None:
        if EndGame() not in self._last:
            self._last.insert(0, EndGame())

    def idle(self, *verbs: str) -> None:
        """Note a verb that stands alone. It asks for nothing, but the rest must bear it out."""
        self._lone_verbs += verbs

    def orders(self) -> tuple[Order, ...]:
        steps, disposals = self.steps, self.selling.orders()
        steps.check_touched()
        self._infer_power()
        middle = [*disposals, *steps.given] if self.view.to_dispose else [*steps.given, *disposals]
        orders = (*filter(None, [steps.used]), *middle, *self._last, *self.buying.orders())
        answered = {order.answers for order in orders} | {"power" if self.view.power else ""}
        self.is_sure = steps.is_sure and answered.issuperset(self._lone_verbs)
        return orders

    def _infer_power(self) -> None:
        """Guess at the power that several tiles or too many shares would need."""
        steps = self.steps
        plays = sum(isinstance(step, Play) for step in steps.given)
        is_too_many = total(gather(self.buying.bought)) > steps.buy_limit
        if not steps.used and plays > 1 and self.view.may_use_any_power:
            steps.used, steps.is_sure = Power("play"), False
        elif not steps.used and is_too_many and self.view.may_use("buy"):
            steps.used = Power("buy")
            steps.is_sure &= "power" in self._lone_verbs
        elif plays and steps.used == Power("none"):
            steps.used = None  # a tile says as much
