"""Gathers what is to be sold, traded and kept: in a merger, or else by a power."""

from dataclasses import dataclass, field, replace
from typing import Any

from adjudicator.engine import Unclear
from adjudicator.games.acquire.language.gathering.steps import Steps
from adjudicator.games.acquire.rules import mergers
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.orders import Dispose, Lot, Power, gather
from adjudicator.games.acquire.rules.view import View


@dataclass
class Selling:
    view: View
    steps: Steps
    amounts: dict[Chain, dict[str, Any]] = field(default_factory=dict)
    """For each defunct chain, the amount that each verb has, or None if it has none."""
    topic: Chain | None = None
    """The chain that has been named ahead, as in 'Luxor: sell all'."""
    is_unsold: bool = False

    def exchange(self, give: Lot, take: Lot) -> None:
        if len(give) == len(take) == 1 and give[0][0] in self.steps.owed:
            self.disposal("trade", give[0][1], give[0][0], take[0][1], take[0][0])
        else:
            self.steps.use(Power("trade", gather(give), gather(take)))

    def exchanged_after(
        self, count: int, got: Chain, given: int | None, chain: Chain | None
    ) -> None:
        self.disposal("trade", given, chain, count, got)

    def exchanged(self, given: Any, count: int | None, got: Chain) -> None:
        self.disposal("trade", given, None, count, got)

    def disposals(self, verb: str, *amounts_and_chains: Any) -> None:
        """Read the like of 'sell my Tower and 2 Luxor'."""
        if verb == "trade" or not (self.steps.owed or self.view.may_use_any_power):
            raise Unclear
        pairs = amounts_and_chains[:2], amounts_and_chains[2:]
        if self.steps.owed and any(chain not in self.steps.owed for _, chain in pairs):
            raise Unclear
        self.steps.is_sure &= bool(self.view.to_dispose)
        for amount, chain in pairs:
            self.disposal(verb, amount, chain)

    def disposal_after(self, amount: Any, chain: Chain | None, verb: str) -> None:
        self.disposal(verb, amount, chain)

    def unsold(self) -> None:
        self.is_unsold = True

    def untraded(self) -> None:
        self.disposal("trade", 0)

    def exception(self, count: int) -> None:
        self.disposal("keep", count)

    def disposal(
        self,
        verb: str,
        amount: Any,
        chain: Chain | None = None,
        count: int | None = None,
        got: Chain | None = None,
    ) -> None:
        """Read the like of 'trade 4 Luxor for 2 Tower', of which any part may be left out."""
        owed, survivors, chain = self.steps.owed, self.steps.takeover.survivors, chain or self.topic
        if verb == "keep" and amount is None and len(survivors) > 1 and chain in survivors:
            self.steps.is_sure &= self.view.decision == "survivor"
            return self.steps.survivor(chain)
        if chain and chain not in owed and chain not in survivors and self.view.may_use_any_power:
            return self.as_power(verb, amount, chain, count, got)
        if verb == "trade" and chain in survivors and not (got or isinstance(amount, int)):
            chain, got = None, chain
        if chain is None and len(owed) > 1 and self.view.to_dispose:
            self.steps.is_sure, owed = False, owed[:1]
        if not (self.steps.tile or self.view.to_dispose) and self.view.may_use(verb):
            self.steps.is_sure = False  # before the tile, a sale or a trade could be a power
        if len(named := [one for one in owed if chain in (None, one)]) != 1:
            raise Unclear
        if (got or count) and (verb != "trade" or got not in (None, *survivors)):
            raise Unclear
        if count and amount in (None, "all", "rest", 2 * count):
            amount = 2 * count
        elif count:
            raise Unclear
        if amount == "half":
            amount, odd = divmod(self.view.me.shares[named[0]], 2)
            self.steps.is_sure &= not odd
        self._note(named[0], verb, amount)
        return None

    def _note(self, chain: Chain, verb: str, amount: Any) -> None:
        if self.topic:
            if self.topic not in (*self.amounts, chain):
                raise Unclear  # in 'Tower sell, Luxor keep', it is not Luxor that is sold
            self.topic = chain
        amounts = self.amounts.setdefault(chain, {})
        if amounts.get(verb) not in (None, amount) and amount is not None:
            raise Unclear
        amounts[verb] = amounts.get(verb) if amount is None else amount

    def as_power(
        self,
        verb: str,
        amount: Any,
        chain: Chain,
        count: int | None = None,
        got: Chain | None = None,
    ) -> None:
        """Read a sale or a trade outside a merger as the power to do that."""
        self.steps.is_sure &= amount is not None
        amount = self.view.me.shares[chain] if amount in ("all", None) else amount
        if verb == "sell" and isinstance(amount, int) and not (got or count):
            used = self.steps.used
            if sold := used.give if used and used.name == "sell" else ():
                self.steps.used = None
            self.steps.use(Power("sell", gather([*sold, (chain, amount)])))
        elif verb == "trade" and got and isinstance(amount, int):
            self.steps.use(Power("trade", ((chain, amount),), ((got, count or amount // 2),)))
        else:
            raise Unclear

    def orders(self) -> list[Dispose]:
        if self.is_unsold and any(amounts.get("sell") for amounts in self.amounts.values()):
            raise Unclear
        if self.is_unsold and not self.amounts:
            self.disposal("keep", None)
        if self.topic and self.amounts and self.topic not in self.amounts:
            self.steps.is_sure = False
        return [self._disposal(chain, amounts) for chain, amounts in self.amounts.items()]

    def _disposal(self, chain: Chain, amounts: dict[str, Any]) -> Dispose:
        open_ones = [verb for verb, amount in amounts.items() if amount is None]
        if len(open_ones) > 1:
            raise Unclear
        if list(amounts.items()) in ([(v, n)] for v in ("sell", "keep") for n in (None, "all")):
            amounts = dict.fromkeys(amounts, self.view.me.shares[chain])
        order = Dispose(chain, **{v: "all" if n is None else n for v, n in amounts.items()})
        if mergers.left_over(order, self.view.me.shares[chain]):
            before = (one for one in self.steps.before if isinstance(one, Dispose))
            verbs = [verb for one in before for verb in one.parts]
            self.steps.is_sure = False
            if verb := next((one for one in (*verbs, "keep") if one not in amounts), None):
                return replace(order, **{verb: "rest"})  # type: ignore[arg-type]
        return order
