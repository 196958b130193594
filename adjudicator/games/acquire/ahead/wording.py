"""What the words of a plan mean beside Acquire's orders."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine import Order, Refusal, Wording
from adjudicator.engine.plans.conditions import Condition, Test
from adjudicator.engine.words import listed
from adjudicator.games.acquire.language import conditions
from adjudicator.games.acquire.language.conditions import IT, SURVIVOR
from adjudicator.games.acquire.rules.orders import Buy, Dispose, EndGame, Play, Power, Standing
from adjudicator.games.acquire.rules.view import View


class AcquireWording(Wording):
    def carries_over(self, order: Order) -> bool | None:
        if isinstance(order, Power) and not order.is_pass:
            return None
        return not isinstance(order, EndGame)

    def is_list(self, order: Order) -> bool:
        return len(order.aims if isinstance(order, Buy) else getattr(order, "tiles", ())) > 1

    def as_standing(self, before: Order, order: Order) -> Order | None:
        if not (isinstance(before, Standing) and before.test and isinstance(order, Dispose)):
            return None
        return Standing(before.chain, before.by, replace(order, chain=None))

    def conditional(self, standing: Order, test: Test) -> Order | None:
        if not isinstance(standing, Standing) or standing.test or test.is_any:
            return None
        named = {one.what for one in test.conditions if not one.measure.is_news}
        is_its = named & {IT, SURVIVOR, standing.chain, standing.by}
        return replace(standing, test=test) if is_its else None

    def in_round(self, view: View, order: Order, openers: Sequence[Order]) -> Order:
        """Make a standing order of a disposal that goes with no merger of one's own."""
        tiles = (tile for one in openers if isinstance(one, Play) for tile in one.tiles)
        merges = any(view.board.effect(tile).kind == "merge" for tile in tiles)
        if merges or not isinstance(order, Dispose):
            return order
        return Standing(order.chain, None, replace(order, chain=None))

    def resolved(self, view: View, condition: Condition, orders: Sequence[Order]) -> Condition:
        if condition.what == IT and condition.measure in conditions.OF_TILE:
            tiles = {tile for one in orders if isinstance(one, Play) for tile in one.tiles}
            if len(tiles) != 1:
                raise Refusal("Name the tile that 'it' stands for.")
            return replace(condition, what=tiles.pop())
        kinds = set(map(type, orders))
        is_for_merger = view.to_dispose and Dispose in kinds and Play not in kinds
        if is_for_merger or condition.what not in (IT, SURVIVOR):
            return condition
        buys = (order for order in orders if isinstance(order, Buy))
        chains = {one.chain for buy in buys for aim in buy.aims for one in aim.wanted}
        if condition.what == SURVIVOR or len(chains) != 1:
            which = f": {listed(sorted(chains), 'or')}" if len(chains) > 1 else ""
            raise Refusal(f"Name the chain that '{condition.what}' stands for{which}.")
        return replace(condition, what=chains.pop())
