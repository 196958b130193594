"""Walks a mail's orders through the real rules, on a state that holds no secrets.

Orders that can be applied at once go to `now`. From the first moment at which someone else must
answer, the bank draws or a choice is missing, it goes on by assumption and they go to `held`. As
it starts from a view, nothing that it says can depend on the bag or on another seat's plans.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from adjudicator.engine import Attempt, Event, Held, Refusal, Safeguard, Tried
from adjudicator.games.acquire.ahead import checks, standing
from adjudicator.games.acquire.ahead.script import Placing, Script, Wish, how_to_divide
from adjudicator.games.acquire.rules import aims, choices, flow, market, mergers, steps
from adjudicator.games.acquire.rules.board import Chain, Tile
from adjudicator.games.acquire.rules.orders import (
    AnyOrder,
    Buy,
    Choose,
    Dispose,
    Lot,
    Play,
    Power,
    Standing,
)
from adjudicator.games.acquire.rules.view import View

SETTLING = ("found", "survivor", "defunct", "dispose")


class Rehearsal:
    """One walk through a turn. `prefer` is the alternative to try for the first tile."""

    def __init__(self, view: View, attempt: Attempt, prefer: Tile | None = None) -> None:
        assert view.seat is not None
        self.seat, self.state, self.attempt, self.prefer = view.seat, view.imagined, attempt, prefer
        self.is_plan = attempt.turn is not None
        self.certain = self.state.asked == self.seat and not self.is_plan
        self.buys_nothing = ""
        self.early = False
        self.now: list[tuple[AnyOrder]] = []
        self.held: list[Held] = []
        self.forecast: list[Event] = []
        self.notes: list[str] = []
        self.left: list[Wish[Any]] = []

    def run(self, script: Script) -> Tried:
        self.left = [*script.current, *script.turn]
        going = self._settle(script.current)
        is_later = self.state.mover != self.seat or self.state.turn < (self.attempt.turn or 0)
        if script.turn and is_later:
            self._skip_to_own_turn(script)
        if script.turn and (is_later or self.attempt.is_unattended):
            self._begin_early(script)
        if going and self._use_power(script) and all(map(self._place, script.tiles)):
            self._buy(script)
        for wish in list(self.left):
            self._hold(wish)
        now, later, notes = tuple(self.now), tuple(self.held), tuple(self.notes)
        return Tried(now, later, None, tuple(self.forecast), notes, self.buys_nothing)

    # Moving on

    def _do(self, order: AnyOrder, wish: Wish[Any] | None = None) -> None:
        if self.certain:
            self.now.append((order,))
            self._strike(wish)
        elif wish:
            self._hold(wish, checked=True)
        self.state, events = steps.apply(self.state, self.seat, order)
        self.forecast += events
        self.certain &= not any(event.chance for event in events)

    def _assume(self, order: AnyOrder) -> None:
        self.certain = False
        self.state, events = steps.apply(self.state, self.state.asked, order)
        if self.state.mover == self.seat:
            self.forecast += [event for event in events if event.kind != "dispose"]

    def _strike(self, wish: Wish[Any] | None) -> None:
        self.left = [other for other in self.left if not wish or other.lines != wish.lines]

    def _hold(self, wish: Wish[Any], checked: bool = False) -> None:
        held = Held(str(wish.order), self.state.turn)
        if self.attempt.held:
            held = replace(held, checks=self.attempt.held[wish.lines[0]].checks)
        elif checked or self.early:
            held = replace(held, checks=checks.usual(self.state.board, wish.order, self.attempt))
        self.held.append(held)
        self._strike(wish)

    def _verify(self, safeguard: Safeguard, what: str | None = None) -> None:
        if self.attempt.held:
            self.attempt.verify(View.of(self.state, self.seat), safeguard, what)

    def _needless(self, wish: Wish[Any]) -> None:
        """Strike an order for a step that the rules skip, or hold it if the step may yet come."""
        if self.certain or not (self.early or isinstance(wish.order, Buy | Power)):
            self._strike(wish)
        else:
            self._hold(wish, checked=True)

    @contextmanager
    def _blaming(self, wish: Wish[Any], *fix: object) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            has_aim = isinstance(wish.order, Buy) and wish.order.by_aim
            raise refusal.about(wish.lines, fix if fix or not has_aim else None) from None

    # The parts of a turn

    def _skip_to_own_turn(self, script: Script) -> None:
        if script.tiles or script.power or self.attempt.is_unattended:
            self.state = flow.next_turn_of(self.state, self.seat)
            return
        why = "A turn that you send ahead needs its tile. Put that before the first 'else'."
        if not self.is_plan:
            final = "Your last turn is final, and it" if self.state.turn > self.seat else "It"
            why = (
                f"{final} is now {self.state.players[self.state.mover].name}'s turn. To send your "
                "next turn ahead of time, send all of it, beginning with the tile."
            )
        raise Refusal(why, lines=script.turn[0].lines)

    def _begin_early(self, script: Script) -> None:
        self.certain, self.early = False, True
        has_power = self.state.may_use_power and self.state.options.tests_cash
        if has_power and not script.power and self.attempt.check(checks.NO_POWER):
            self.notes.append(
                "As things stand you will have a power to use, and then you will be asked. "
                "To go without it, send these orders again with the line 'power none'."
            )
        if script.buy and self.attempt.is_unattended and any(script.buy.order.lots[-1:]):
            self.notes.append(
                "If that purchase cannot be made in full, I pass over its tile too. 'up to' or 'or "
                "none' prevents that."
            )
        if not script.buy:
            self._note_missing("buy", "you will still be asked what to buy", "you buy nothing")

    def _note_missing(self, word: str, asked: str, unasked: str) -> None:
        result = unasked if self.attempt.is_unattended else asked
        self.notes.append(f"There is no '{word}' line, so {result}.")

    def _use_power(self, script: Script) -> bool:
        """Use the script's power. Return False if what follows cannot be foreseen."""
        if (wish := script.power) is None:
            self._verify(checks.NO_POWER)
        elif wish.order.name == "none" and not self.state.may_use_power:
            self._needless(wish)
        else:
            with self._blaming(wish):
                if self.state.decision is None:
                    raise Refusal("You will have no power to use in this turn.")
                self._do(wish.order, wish)
        return not wish or wish.order.name != "tiles"

    def _place(self, placing: Placing) -> bool:
        wish, state = placing.play, self.state
        assert wish
        asked = state.decision == "play"
        if not wish.order.tiles and not asked:
            self._needless(wish)
            return self._settle(placing)
        if not asked and state.placed:
            most = "all the tiles that you can" if state.power == "play" else "your tile"
            why = f"That is a tile too many: you have placed {most} for this turn."
            if not self.early:
                raise wish.refuse(why)
            raise Refusal(f"{why} {how_to_divide(state.options)}", lines=wish.lines)
        with self._blaming(wish, *([choices.default(state)] if asked else [])):
            self._do(Play((self._pick_tile(wish),)) if wish.order.tiles else wish.order, wish)
        return self._settle(placing)

    def _pick_tile(self, wish: Wish[Play]) -> Tile:
        tiles = (self.prefer,) if self.prefer and not self.state.placed else wish.order.tiles
        fitting, faults = [], []
        for tile in tiles:
            try:
                steps.check_tile(self.state, tile)
                self._verify(checks.SAME_EFFECT, tile)
                fitting.append(tile)
            except Refusal as refusal:
                faults.append(refusal)
        if not fitting or (faults and self.early):
            raise faults[0]
        return fitting[0]

    def _settle(self, placing: Placing) -> bool:
        """Go through a founding or merger. Return False if it needs a choice that was not given."""
        while (decision := self.state.decision) in SETTLING:
            if self.state.asked != self.seat:
                self._assume(choices.default(self.state))
            elif decision == "dispose":
                self._dispose(placing)
            elif wish := self._find_choice(placing):
                with self._blaming(wish, choices.default(self.state)):
                    self._do(wish.order, wish)
            elif decision == "defunct":
                self._assume(choices.default(self.state))
            else:
                if self.early:
                    default = f"I choose: '{choices.default(self.state)}'"
                    self._note_missing(str(decision), "you will be asked that", default)
                return False
        for spare in placing:
            if spare in self.left:
                self._check_spare(spare, placing)
                self._needless(spare)
        return True

    def _find_choice(self, placing: Placing) -> Wish[Choose] | None:
        decision, possible = self.state.decision, flow.candidates(self.state)
        for wish in placing.choices:
            if wish.order.decision == decision and (
                decision != "defunct" or wish.order.chain in possible
            ):
                return wish
        return None

    def _dispose(self, placing: Placing) -> None:
        state = self.state
        assert state.merger
        chain = state.merger.settling
        unused = [wish for wish in placing.disposals if wish in self.left]
        named = [wish for wish in unused if wish.order.chain == chain]
        wish = next(iter(named or [wish for wish in unused if wish.order.chain is None]), None)
        if wish is None:
            order = None
            with suppress(Refusal):
                order = standing.disposal(self.attempt.standing, state)
            self.certain = False
            # With no word at all, assume a sale: then only a hopeless purchase is refused.
            return self._do(order) if order else self._assume(Dispose(chain, sell="all"))
        owed = [other for seat, other in mergers.disposals(state) if seat == self.seat]
        if not named and len(owed) > 1 and (self.now or not self.certain):
            raise wish.refuse(
                f"You hold shares of {' and of '.join(owed)}, which all go in this merger. "
                "Say which chain each line is about.",
                *(replace(wish.order, chain=other) for other in owed),
            )
        wish = replace(wish, order=replace(wish.order, chain=chain))
        with self._blaming(wish, mergers.nearest_disposal(state, wish.order)):
            return self._do(Dispose(chain, *mergers.exact_disposal(state, wish.order)), wish)

    def _check_spare(self, wish: Wish[Any], placing: Placing) -> None:
        """Pass a line that was not asked for only if it says what happened anyway."""
        state, order = self.state, wish.order
        may_change = self.is_plan and (
            isinstance(order, Choose) or self.attempt.waived or self.attempt.conditions
        )
        if self.attempt.held or may_change or (placing.play and len(placing.play.order.tiles) > 1):
            return
        last = state.last if state.mover == self.seat and state.placed else None
        kind = last.effect.kind if last else None
        result = state.board.cells[last.tile] if last else ""
        defunct: list[Chain] = [c for c in last.effect.chains if c != result] if last else []
        if isinstance(order, Dispose):
            self._check_spare_disposal(wish, placing, defunct)
        elif last is None:
            raise wish.refuse(f"'{order}' goes with a tile of yours, and there is none to settle.")
        elif kind != ("found" if order.decision == "found" else "merge"):
            does = "founds no chain" if order.decision == "found" else "makes no merger"
            raise wish.refuse(f"{last.tile} {does}, so '{order}' has no place here.")
        elif order.decision == "defunct":
            if order.chain not in defunct:
                raise wish.refuse(f"{order.chain} is not taken over in this merger.")
        elif order.chain != result:
            what = "founded" if kind == "found" else "that survives"
            why = f"With {last.tile}, the chain {what} is {result}, not {order.chain}."
            raise wish.refuse(why, Choose(order.decision, result))

    def _check_spare_disposal(
        self, wish: Wish[Dispose], placing: Placing, defunct: list[Chain]
    ) -> None:
        order = wish.order
        counts = any(isinstance(amount, int) and amount for amount in order.parts.values())
        twice = any(
            o is not wish and o.order.chain in (None, order.chain) for o in placing.disposals
        )
        if placing.play and defunct and order.chain in (None, *defunct) and not (counts or twice):
            return
        shares = f"{order.chain} shares" if order.chain else "shares"
        if defunct or not order.chain or placing.play:
            raise wish.refuse(f"There are no {shares} of yours left to settle in a merger.")
        raise wish.refuse(
            f"No merger is waiting for your {shares}. A standing order would wait for one.",
            Standing(order.chain, None, replace(order, chain=None)),
        )

    def _buy(self, script: Script) -> None:
        first = script.end or script.buy
        if first is None:
            return
        if self.state.decision == "play" and not self.state.placed:
            why = "A turn begins with a tile, and this mail places none."
            raise first.refuse(why, choices.default(self.state), first.order)
        if self.state.decision in ("play", "power"):
            self._do(choices.default(self.state))
        if script.end:
            with self._blaming(script.end):
                steps.check_end(self.state)
                self._do(script.end.order, script.end)
        if wish := script.buy:
            with self._blaming(wish):
                self._verify(checks.NO_ENDING)
            fix = [Buy((market.affordable(self.state, lot),)) for lot in wish.order.lots[:1]]
            with self._blaming(wish, *fix):
                lot = self._pick_lot(wish)
            if self.state.decision == "buy":
                self._do(Buy((lot,)), wish)
            else:
                self._needless(wish)

    def _pick_lot(self, wish: Wish[Buy]) -> Lot:
        """Return the shares of the first aim that can be met. One that buys none comes last."""
        faults, empty = [], None
        for aim in wish.order.aims:
            aims.check(aim, self.state.options.most_bought)
        for aim in wish.order.aims:
            try:
                lot = aims.lot_for(self.state, aim)
                for chain, _ in lot if self.state.power != "free" else ():
                    self._verify(checks.SAME_PRICE, chain)
            except Refusal as refusal:
                faults.append(refusal)
                continue
            if lot or all(one.how != "up to" for one in aim.wanted):
                return lot
            empty = empty or aim
        if empty is None:
            raise faults[0]
        if market.can_buy(self.state):
            self.buys_nothing = f"'buy {empty}' comes to no shares."
        return ()
