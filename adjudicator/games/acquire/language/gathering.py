"""Gathers what a player said into a turn of Acquire, by what the board and their hand allow."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from adjudicator.engine import Order
from adjudicator.engine.language.loose_forms import Gatherer, Unclear
from adjudicator.games.acquire.rules import market, mergers
from adjudicator.games.acquire.rules.board import Chain, Tile
from adjudicator.games.acquire.rules.orders import (
    Buy,
    Choose,
    Dispose,
    EndGame,
    Lot,
    Play,
    Power,
    gather,
    total,
)
from adjudicator.games.acquire.rules.view import View


@dataclass
class Turn(Gatherer):
    """Its shapes are those of `loose_forms`. The orders `before` are being corrected."""

    view: View
    before: Sequence[Order]
    later_tile: Tile | None = None
    """The tile that the mail names, unless it speaks of a power. Its merger may come before it."""
    is_sure: bool = True
    used: Power | None = None
    steps: list[Order] = field(default_factory=list)
    amounts: dict[Chain, dict[str, Any]] = field(default_factory=dict)
    bought: list[tuple[Chain, int]] | None = None
    uncounted: list[Chain] = field(default_factory=list)
    says_buy: bool = False
    buys_nothing: bool = False
    is_unsold: bool = False
    topic: Chain | None = None
    hints: list[str] = field(default_factory=list)
    touched: set[Chain] | None = None
    """The chains that the player says the tile touches."""
    last: list[Order] = field(default_factory=list)

    # What the position says

    @property
    def _tile(self) -> Tile | None:
        plays = [one for one in (*self.before, *self.steps) if isinstance(one, Play) and one.tiles]
        return plays[-1].tiles[0] if plays else None

    def _chosen(self, decision: str) -> Chain | None:
        choices = [one for one in (*self.before, *self.steps) if isinstance(one, Choose)]
        return next((one.chain for one in reversed(choices) if one.decision == decision), None)

    @property
    def _merger(self) -> mergers.Takeover:
        """The merger that the mail is about, with the survivor that the mail chooses."""
        view, merger = self.view, mergers.under_way(self.view.imagined)
        if (tile := self._tile or self.later_tile) and not view.to_dispose:
            merger = mergers.merger_of(view.board, tile)
        survivor = view.merger.survivor if view.merger else self._chosen("survivor")
        return merger._replace(survivors=(survivor,)) if survivor else merger

    @property
    def _owed(self) -> list[Chain]:
        """The defunct chains that the player holds."""
        held = [chain for chain in self._merger.at_risk if self.view.me.shares[chain]]
        return self.view.to_dispose or held

    @property
    def _founds(self) -> bool:
        founds = self._tile and self.view.board.effect(self._tile).kind == "found"
        return bool(founds) or self.view.decision == "found"

    @property
    def _buy_limit(self) -> int:
        return self.view.options.buy_limit(self.used.name if self.used else self.view.power)

    # The shapes

    def order(self, order: Order) -> None:
        if isinstance(order, Buy) and len(order.lots) == 1:
            self.shares(True, order.lots[0]) if order.lots[0] else self.nothing()
        elif isinstance(order, Dispose) and (self._owed or self.view.may_use_any_power):
            for verb, amount in order.parts.items():
                self.disposal(verb, amount, order.chain, None, None)
        elif isinstance(order, Choose) and order.decision != "found":
            getattr(self, order.decision)(order.chain)
        elif isinstance(order, Power):
            self._use(order)
        else:
            (self.steps if isinstance(order, Play | Choose | Dispose) else self.last).append(order)

    def tiles(self, count: int | None, choices: Sequence[tuple[Tile, ...]]) -> None:
        for tiles in choices:
            is_placed = (
                self.view.last and tiles == (self.view.last.tile,) and self.view.decision != "play"
            )
            if Play(tiles) not in self.steps and not is_placed:
                self.steps.append(Play(tiles))
        if count and count > 1:
            self.several(count)

    def power(self, *values: Any) -> None:
        (name,) = (value for value in dict.fromkeys(values) if isinstance(value, str))
        if name == "tiles":
            counts = {value for value in values if isinstance(value, int)}
            self.is_sure &= counts <= {self.view.options.extra_tiles}
        if name == self.view.power and self.view.mover == self.view.seat:
            return  # it is in use already
        if self.view.may_use_any_power or name != "none":
            self._use(Power(name))

    def draw(self, count: int | None) -> None:
        """Read a number of tiles as the power to take them, or to play them."""
        options = self.view.options
        is_taken, is_played = count == options.extra_tiles, count in (4, options.power_play_tiles)
        self.is_sure &= is_taken != is_played
        self._use(Power("play" if is_played and not is_taken else "tiles"))

    def several(self, count: int) -> None:
        self._use(Power("play"))

    def _use(self, power: Power) -> None:
        if self.used not in (None, power):
            raise Unclear
        self.used = power

    def _choose(self, decision: Any, chain: Chain) -> None:
        if Choose(decision, chain) not in self.steps:
            self.steps.append(Choose(decision, chain))

    def found(self, chain: Chain) -> None:
        self._choose("found", chain)

    def survivor(self, chain: Chain) -> None:
        if self.view.decision == "survivor" or self._merger.survivors != (chain,):
            self._choose("survivor", chain)

    def defunct(self, chain: Chain) -> None:
        if len(tied := self._merger.survivors) == 2 and chain in tied:
            self.survivor(tied[1 - tied.index(chain)])
        elif len(self._merger.chains) != 2 or chain not in self._merger.chains or (chain,) == tied:
            self._choose("defunct", chain)

    def merger(self, defunct: Chain, survivor: Chain) -> None:
        if not {defunct, survivor} <= set(self._merger.chains):
            raise Unclear
        self.survivor(survivor)

    def takeover(self, survivor: Chain, defunct: Chain) -> None:
        self.merger(defunct, survivor)

    def touches(self, *chains: Chain | None) -> None:
        self.touched = {*(self.touched or ()), *filter(None, chains)}

    def exchange(self, give: Lot, take: Lot) -> None:
        if len(give) == len(take) == 1 and give[0][0] in self._owed:
            self.disposal("trade", give[0][1], give[0][0], take[0][1], take[0][0])
        else:
            self._use(Power("trade", gather(give), gather(take)))

    def exchanged_after(
        self, count: int, got: Chain, given: int | None, chain: Chain | None
    ) -> None:
        self.disposal("trade", given, chain, count, got)

    def exchanged(self, given: Any, count: int | None, got: Chain) -> None:
        self.disposal("trade", given, None, count, got)

    def disposal(
        self, verb: str, amount: Any, chain: Chain | None, count: int | None, got: Chain | None
    ) -> None:
        owed, survivors, chain = self._owed, self._merger.survivors, chain or self.topic
        if (
            verb == "keep"
            and amount is None
            and chain
            and len(survivors) > 1
            and chain in survivors
        ):
            self.is_sure &= self.view.decision == "survivor"
            return self.survivor(chain)
        if chain and chain not in owed and chain not in survivors and self.view.may_use_any_power:
            return self._power_on_shares(verb, amount, chain, count, got)
        if verb == "trade" and chain in survivors and not (got or isinstance(amount, int)):
            chain, got = None, chain
        if chain is None and len(owed) > 1 and self.view.to_dispose:
            self.is_sure, owed = False, owed[:1]
        # Before the tile, a sale or a trade could as well be a power.
        self.is_sure &= bool(self._tile or self.view.to_dispose) or not self.view.may_use(verb)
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
            self.is_sure &= not odd
        if self.topic:
            if self.topic not in (*self.amounts, named[0]):
                raise Unclear  # in 'Tower sell, Luxor keep', it is not Luxor that is sold
            self.topic = named[0]
        amounts = self.amounts.setdefault(named[0], {})
        if amounts.get(verb) not in (None, amount) and amount is not None:
            raise Unclear
        amounts[verb] = amounts.get(verb) if amount is None else amount
        return None

    def _power_on_shares(
        self, verb: str, amount: Any, chain: Chain, count: int | None, got: Chain | None
    ) -> None:
        self.is_sure &= amount is not None
        amount = self.view.me.shares[chain] if amount in ("all", None) else amount
        if verb == "sell" and isinstance(amount, int) and not (got or count):
            sold = self.used.give if self.used and self.used.name == "sell" else ()
            self.used = None if sold else self.used
            self._use(Power("sell", gather([*sold, (chain, amount)])))
        elif verb == "trade" and got and isinstance(amount, int):
            self._use(Power("trade", ((chain, amount),), ((got, count or amount // 2),)))
        else:
            raise Unclear

    def disposals(self, verb: str, *amounts_and_chains: Any) -> None:
        """Read the like of 'sell my Tower and 2 Luxor'."""
        if verb == "trade" or not (self._owed or self.view.may_use_any_power):
            raise Unclear
        pairs = amounts_and_chains[:2], amounts_and_chains[2:]
        if self._owed and any(chain not in self._owed for _, chain in pairs):
            raise Unclear
        self.is_sure &= bool(self.view.to_dispose)
        for amount, chain in pairs:
            self.disposal(verb, amount, chain, None, None)

    def disposal_after(self, amount: Any, chain: Chain | None, verb: str) -> None:
        self.disposal(verb, amount, chain, None, None)

    def unsold(self) -> None:
        self.is_unsold = True

    def untraded(self) -> None:
        self.disposal("trade", 0, None, None, None)

    def exception(self, count: int) -> None:
        self.disposal("keep", count, None, None, None)

    def nothing(self) -> None:
        self.buys_nothing = True

    def denial(self) -> None:
        if self.view.decision != "buy" or self.before:
            raise Unclear
        self.buys_nothing, self.is_sure = True, False

    def most(self, chain: Chain) -> None:
        view, others = self.view, self.bought or []
        if chain not in view.board.prices or self.amounts or self.used:
            self.is_sure, count = False, self._buy_limit - total(tuple(others))
        else:
            # A tile that grows the chain may raise its price, which the plan then refuses.
            cash = view.me.cash - sum(n * view.board.prices.get(one, 0) for one, n in others)
            room = self._buy_limit - total(tuple(others))
            count = market.most_affordable(view.imagined, chain, cash, room, view.power)
        self.shares(True, ((chain, count),))

    def each(self, count: int, chains: Sequence[Chain]) -> None:
        self.shares(True, tuple((chain, count) for chain in chains))

    def every(self, count: int) -> None:
        on_sale = [chain for chain in self.view.board.sizes if self.view.bank[chain]]
        self.each(count, [*on_sale, *filter(None, [self._chosen("found")])])

    def each_after(self, chains: Sequence[Chain], count: int) -> None:
        self.each(count, chains)

    def shares(self, has_verb: bool | None, lot: Lot) -> None:
        if not has_verb and self.used and self.used.name == "sell" and not self._tile:
            for chain, count in lot:
                self._power_on_shares("sell", count, chain, None, None)
            return
        if not has_verb and any(chain in self._owed for chain, _ in lot):
            if any(self.view.me.shares[chain] != count for chain, count in lot):
                raise Unclear
            return  # as in 'Of my 6 Luxor, sell 2'
        if self.view.to_dispose and not self.amounts:  # shares of the survivor may be a trade
            self.is_sure &= all(chain not in self._merger.survivors for chain, _ in lot)
        # The same chain twice may be a second share, or the first one said again.
        self.is_sure &= not {chain for chain, _ in lot} & {chain for chain, _ in self.bought or ()}
        self.is_sure &= not self.uncounted  # in 'Tower 2 Luxor', either may be the two
        self.bought = [*(self.bought or ()), *lot]
        inactive = [chain for chain, _ in lot if chain in self.view.board.inactive]
        if self._founds and len(inactive) == 1 and not self._chosen("found"):
            self.found(inactive[0])

    def free_shares(self, count: int, chain: Chain) -> None:
        is_new = chain in self.view.board.inactive
        if count == 1 and is_new and self.used != Power("free") and self.view.power != "free":
            return self.founders(chain)
        self.power("free")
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
        named = {self._chosen("found")} - {None} or self.touched or ()
        if len(named) != 1 or self.bought:
            raise Unclear
        return str(*named)

    def chain(self, has_verb: bool | None, chain: Chain) -> None:
        decision = self.view.decision
        if self._founds and not self._chosen("found") and chain in self.view.board.inactive:
            self.found(chain)
            self.is_sure &= not (has_verb and decision != "found")
        elif not has_verb and decision in ("survivor", "defunct") and not self._chosen(decision):
            self._choose(decision, chain)
        elif not has_verb and chain in self._owed and chain not in self.amounts:
            self.topic = chain  # as in 'Luxor: sell all'
        else:
            self.uncounted.append(chain)
            self.says_buy |= bool(has_verb)

    def founders(self, chain: Chain | None) -> None:
        """Read a mention of the founder's free share, which is no purchase."""
        if not self._founds:
            raise Unclear
        if chain:
            self.found(chain)

    def stop(self) -> None:
        """Place no more tiles, under the power to play several."""
        if "play" not in (self.view.power, self.used and self.used.name):
            raise Unclear
        self.steps.append(Play(()))

    def end(self) -> None:
        if EndGame() not in self.last:
            self.last.insert(0, EndGame())

    def idle(self, *verbs: str) -> None:
        """Note a verb that stands alone. It asks for nothing, but the rest must bear it out."""
        self.hints += verbs

    # The result

    def orders(self) -> tuple[Order, ...]:
        if self.is_unsold and any(amounts.get("sell") for amounts in self.amounts.values()):
            raise Unclear
        if self.is_unsold and not self.amounts:
            self.disposal("keep", None, None, None, None)
        if self.touched is not None:
            self._check_touched(self.touched)
        if self.topic and self.amounts and self.topic not in self.amounts:
            self.is_sure = False
        plays = [step for step in self.steps if isinstance(step, Play)]
        if len(plays) > 1 and not self.used and self.view.may_use_any_power:
            self.used, self.is_sure = Power("play"), False
        if (
            not self.used
            and self.view.may_use("buy")
            and total(gather(self.bought or ())) > self._buy_limit
        ):
            self.used, self.is_sure = Power("buy"), self.is_sure and "power" in self.hints
        if plays and self.used == Power("none"):
            self.used = None  # a tile says as much
        disposals = [self._disposal(chain, amounts) for chain, amounts in self.amounts.items()]
        steps = [*disposals, *self.steps] if self.view.to_dispose else [*self.steps, *disposals]
        orders = (*filter(None, [self.used]), *steps, *self.last, *self._purchase())
        given = {order.answers for order in orders} | {"power" if self.view.power else ""}
        self.is_sure &= given.issuperset(self.hints)
        return orders

    def _check_touched(self, chains: set[Chain]) -> None:
        """Check that the tile does what it is said to do, which may also tell which tile it is."""
        effect = self.view.board.effect
        if self._tile is None and self.view.decision == "play":
            tiles = [t for t in self.view.hand if chains and chains <= set(effect(t).chains)]
            self.steps[:0], self.is_sure = (
                [Play((tile,)) for tile in tiles if len(tiles) == 1],
                False,
            )
        touched = effect(self._tile).chains if self._tile else self._merger.chains
        if not touched or not chains <= set(touched):
            raise Unclear

    def _disposal(self, chain: Chain, amounts: dict[str, Any]) -> Dispose:
        open_ones = [verb for verb, amount in amounts.items() if amount is None]
        if len(open_ones) > 1:
            raise Unclear
        if list(amounts.items()) in ([(v, n)] for v in ("sell", "keep") for n in (None, "all")):
            amounts = dict.fromkeys(amounts, self.view.me.shares[chain])
        order = Dispose(chain, **{v: "all" if n is None else n for v, n in amounts.items()})
        if mergers.left_over(order, self.view.me.shares[chain]):
            earlier = [v for one in self.before if isinstance(one, Dispose) for v in one.parts]
            verb = next((verb for verb in (*earlier, "keep") if verb not in amounts), None)
            self.is_sure = False
            return replace(order, **{verb: "rest"}) if verb else order  # type: ignore[arg-type]
        return order

    def _purchase(self) -> list[Buy]:
        lot = [*(self.bought or ()), *((chain, 1) for chain in self.uncounted)]
        if (self.buys_nothing and lot) or (self.before and self.uncounted):
            raise Unclear
        if self.uncounted and total(tuple(lot)) != self._buy_limit:
            if len(lot) == 1 and not self.says_buy:
                raise Unclear
            self.is_sure = False
        if self.buys_nothing and self.view.to_dispose and not self.amounts:
            raise Unclear
        return [Buy((gather(lot),))] if lot or self.buys_nothing else []
