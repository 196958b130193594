"""What lies open on the table: the powers, and each player's stacks of influence in them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from adjudicator.games.sixteen30.rules.cards import Card, Cards, in_order, value, without
from adjudicator.games.sixteen30.rules.rulebook import Rulebook


class Power(NamedTuple):
    status: int
    army: int
    ability: int
    leader: bool = False
    unrest: bool = False


class Stack(NamedTuple):
    """One player's cards in play for one power, lowest first."""

    cards: Cards = ()
    descendant: bool = False

    @property
    def influence(self) -> int:
        return sum(map(value, self.cards))


class Placing(NamedTuple):
    """A card from the hand put on a stack, in place of `old` if there is one."""

    card: Card
    old: Card | None = None

    def __str__(self) -> str:
        return f"{self.card} for {self.old}" if self.old else self.card


@dataclass(frozen=True)
class Board:
    """It never changes: each method that moves something gives a new one."""

    rules: Rulebook
    powers: dict[str, Power]
    stacks: tuple[dict[str, Stack], ...]

    @classmethod
    def opening(cls, rules: Rulebook, players: int) -> "Board":
        powers = {code: Power(c.status, c.army, c.ability) for code, c in rules.countries.items()}
        return cls(rules, powers, tuple({} for _ in range(players)))

    def stack(self, seat: int, power: str) -> Stack:
        return self.stacks[seat].get(power, Stack())

    def influence(self, seat: int, power: str) -> int:
        return self.stack(seat, power).influence

    def holders(self, power: str) -> tuple[int, ...]:
        return tuple(seat for seat, stacks in enumerate(self.stacks) if power in stacks)

    def voters(self, attacker: str) -> tuple[int, ...]:
        """Return who may vote on a war, beside the mover."""
        return tuple(range(len(self.stacks))) if self.rules.open_voting else self.holders(attacker)

    def descending(self, seat: int) -> Cards:
        """The names of the seat's descendant cards, lowest first."""
        stacks = self.stacks[seat].values()
        return in_order({card for stack in stacks if stack.descendant for card in stack.cards})

    def strength(self, code: str) -> int:
        power, effects = self.powers[code], self.rules.data.effects
        markers = power.leader * effects.leader_strength + power.unrest * effects.unrest_strength
        return power.army + power.ability + markers

    def margin(self, attacker: str, defender: str) -> int:
        return self.strength(attacker) - self.strength(defender)

    def odds(self, attacker: str, defender: str) -> float:
        return self.rules.odds(self.margin(attacker, defender))

    def scoring_status(self, code: str) -> int:
        power = self.powers[code]
        return max(0, power.status + power.unrest * self.rules.data.effects.unrest_status)

    def earns(self, seat: int, counter: str) -> int:
        return min(self.scoring_status(counter), self.influence(seat, counter))

    def would_plunder(self, attacker: str, defender: str) -> bool:
        richer = self.powers[defender].status > self.powers[attacker].status
        return defender == self.rules.battleground and richer

    def with_power(self, code: str, power: Power) -> "Board":
        return replace(self, powers=self.powers | {code: power})

    def changed(self, code: str, status: int = 0, army: int = 0, ability: int = 0) -> "Board":
        """Each change stops at its bounds."""
        power, limits = self.powers[code], self.rules.data.limits
        power = power._replace(
            status=max(limits.status_min, min(limits.status_max, power.status + status)),
            army=max(0, min(limits.army, power.army + army)),
            ability=max(0, min(limits.ability, power.ability + ability)),
        )
        return self.with_power(code, power)

    def with_stack(self, seat: int, power: str, stack: Stack) -> "Board":
        """A stack without cards ceases to exist."""
        own = sorted((self.stacks[seat] | {power: stack}).items())
        kept = {code: one for code, one in own if one.cards}
        return replace(self, stacks=(*self.stacks[:seat], kept, *self.stacks[seat + 1 :]))

    def lose(self, seat: int, card: Card) -> "Board":
        stack = self.stack(seat, card[:-1])
        return self.with_stack(seat, card[:-1], stack._replace(cards=without(stack.cards, [card])))

    def place(self, seat: int, placings: Iterable[Placing]) -> "Board":
        board = self
        for card, old in placings:
            stack = board.stack(seat, card[:-1])
            cards = in_order((*without(stack.cards, [old] if old else []), card))
            board = board.with_stack(seat, card[:-1], stack._replace(cards=cards))
        return board

    def after_special(self, card: Card, code: str, victim: int | None = None) -> "Board":
        """Equal to this board if the card would change nothing."""
        effects, power = self.rules.data.effects, self.powers[code]
        if victim is not None:
            cards = self.stack(victim, code).cards
            return self.lose(victim, cards[-1]) if cards else self
        if card == "ARMY":
            return self.changed(code, army=effects.army_card)
        if card == "DRILL":
            return self.changed(code, ability=effects.drill_card)
        marked = power._replace(leader=True) if card == "LEADER" else power._replace(unrest=True)
        return self.with_power(code, marked)

    def cleared(self) -> "Board":
        """Without leaders and unrest markers."""
        powers = {code: Power(p.status, p.army, p.ability) for code, p in self.powers.items()}
        return replace(self, powers=powers)

    def best_placings(self, seat: int, power: str, held: Cards) -> tuple[Placing, ...]:
        """What `play best` does with the cards of that power in hand."""
        stack, spare = self.stack(seat, power), list(in_order(held))
        room = min(len(spare), self.rules.data.limits.stack_cards - len(stack.cards))
        placings = [Placing(spare.pop()) for _ in range(room)]
        for old in () if stack.descendant else stack.cards:
            if spare and value(spare[-1]) > value(old):
                placings.append(Placing(spare.pop(), old))
        return tuple(placings)
