"""Gathers a turn's purchase."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.engine import Unclear
from adjudicator.games.acquire.language.gathering.selling import Selling
from adjudicator.games.acquire.language.gathering.steps import Steps
from adjudicator.games.acquire.rules import market
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.orders import Buy, Lot, Power, gather, total
from adjudicator.games.acquire.rules.view import View


@dataclass
class Buying:
    view: View
    steps: Steps
    selling: Selling
    bought: list[tuple[Chain, int]] = field(default_factory=list)
    uncounted: list[Chain] = field(default_factory=list)
    """The chains that are named without a number. One of them may come after a verb: `says_buy`."""
    says_buy: bool = False
    buys_nothing: bool = False

    def nothing(self) -> None:
        self.buys_nothing = True

    def denial(self) -> None:
        if self.view.decision != "buy" or self.steps.before:
            raise Unclear
        self.buys_nothing, self.steps.is_sure = True, False

    def most(self, chain: Chain) -> None:
        view, room = self.view, self.steps.buy_limit - total(tuple(self.bought))
        if chain not in view.board.prices or self.selling.amounts or self.steps.used:
            self.steps.is_sure, count = False, room
        else:
            # A tile that grows the chain may raise its price, which the plan then refuses.
            cash = view.me.cash - sum(n * view.board.prices.get(one, 0) for one, n in self.bought)
            count = market.most_affordable(view.imagined, chain, cash, room, view.power)
        self.shares(True, ((chain, count),))

    def each(self, count: int, chains: Sequence[Chain]) -> None:
        self.shares(True, tuple((chain, count) for chain in chains))

    def every(self, count: int) -> None:
        on_sale = [chain for chain in self.view.board.sizes if self.view.bank[chain]]
        self.each(count, [*on_sale, *filter(None, [self.steps.chosen("found")])])

    def each_after(self, chains: Sequence[Chain], count: int) -> None:
        self.each(count, chains)

    def shares(self, has_verb: bool | None, lot: Lot) -> None:
        """Read counted shares. Without a verb, they may go on with a sale or lead up to one."""
        steps, chains = self.steps, [chain for chain, _ in lot]
        if not has_verb and steps.used and steps.used.name == "sell" and not steps.tile:
            for chain, count in lot:
                self.selling.as_power("sell", count, chain)
            return
        if not has_verb and any(chain in steps.owed for chain in chains):
            if any(self.view.me.shares[chain] != count for chain, count in lot):
                raise Unclear
            return  # as in 'Of my 6 Luxor, sell 2'
        if self.view.to_dispose and not self.selling.amounts:  # the survivor's may be a trade
            steps.is_sure &= not any(chain in steps.takeover.survivors for chain in chains)
        # The same chain twice may be a second share, or the first one said again.
        steps.is_sure &= not any(chain in chains for chain, _ in self.bought)
        steps.is_sure &= not self.uncounted  # in 'Tower 2 Luxor', either may be the two
        self.bought += lot
        inactive = [chain for chain in chains if chain in self.view.board.inactive]
        if steps.founds and len(inactive) == 1 and not steps.chosen("found"):
            steps.found(inactive[0])

    def free_shares(self, count: int, chain: Chain) -> None:
        is_new = chain in self.view.board.inactive
        if count == 1 and is_new and self.steps.used != Power("free") and self.view.power != "free":
            return self.steps.founders(chain)
        self.steps.power("free")
        return self.shares(True, ((chain, count),))

    def count(self, count: int) -> None:
        """Read the 3 in 'Found Tower and buy 3'."""
        self.shares(True, ((self._chain_in_mind(), count),))

    def newest(self, count: int) -> None:
        """Read '3 of my new chain', which is founded in this mail or was in this turn."""
        last = self.view.last if self.view.decision == "buy" else None
        founded = last and last.effect.kind == "found" and self.view.board.cells[last.tile]
        self.shares(True, ((founded or self._chain_in_mind(), count),))

    def all_of_it(self) -> None:
        self.most(self._chain_in_mind())

    def _chain_in_mind(self) -> Chain:
        named = {self.steps.chosen("found")} - {None} or self.steps.touched or ()
        if len(named) != 1 or self.bought:
            raise Unclear
        return str(*named)

    def chain(self, has_verb: bool | None, chain: Chain) -> None:
        """Read a chain's bare name as whatever the turn has need of."""
        steps, decision = self.steps, self.view.decision
        if steps.founds and not steps.chosen("found") and chain in self.view.board.inactive:
            steps.found(chain)
            steps.is_sure &= not (has_verb and decision != "found")
        elif not has_verb and decision in ("survivor", "defunct") and not steps.chosen(decision):
            steps.choose(decision, chain)
        elif not has_verb and chain in steps.owed and chain not in self.selling.amounts:
            self.selling.topic = chain
        else:
            self.uncounted.append(chain)
            self.says_buy |= bool(has_verb)

    def orders(self) -> list[Buy]:
        lot = [*self.bought, *((chain, 1) for chain in self.uncounted)]
        if (self.buys_nothing and lot) or (self.steps.before and self.uncounted):
            raise Unclear
        if self.uncounted and total(tuple(lot)) != self.steps.buy_limit:
            if len(lot) == 1 and not self.says_buy:
                raise Unclear
            self.steps.is_sure = False
        if self.buys_nothing and self.view.to_dispose and not self.selling.amounts:
            raise Unclear
        return [Buy((gather(lot),))] if lot or self.buys_nothing else []
