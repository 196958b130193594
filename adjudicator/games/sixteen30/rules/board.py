"""What lies open on the table: the powers, and each player's stacks of influence in them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from adjudicator.games.sixteen30.rules.cards import Card, Cards, in_order, of_power, value, without
from adjudicator.games.sixteen30.rules.cards import Placing as Placing
from adjudicator.games.sixteen30.rules.orders import Special
from adjudicator.games.sixteen30.rules.rulebook import Rulebook


class Power(NamedTuple):
    """`side` is red, blue or None. `truce` counts the rounds of one, the present one included."""

    status: int
    army: int
    ability: int
    leader: bool = False
    unrest: bool = False
    side: str | None = None
    truce: int = 0


@lru_cache(4096)
def _influence(cards: Cards) -> int:
    return sum(map(value, cards))


class Stack(NamedTuple):
    """One player's cards in play for one power, lowest first."""

    cards: Cards = ()
    descendant: bool = False

    @property
    def influence(self) -> int:
        return _influence(self.cards)

    @property
    def replaceable(self) -> Cards:
        return () if self.descendant else self.cards


NO_STACK = Stack()


def _within(number: int, least: int, most: int) -> int:
    return least if number < least else most if number > most else number


@dataclass
class Board:
    """It never changes: each method that moves something gives a new one."""

    rules: Rulebook
    powers: dict[str, Power]
    stacks: tuple[dict[str, Stack], ...]

    @classmethod
    def opening(cls, rules: Rulebook, players: int) -> "Board":
        powers = {code: Power(c.status, c.army, c.ability) for code, c in rules.countries.items()}
        return cls(rules, powers, tuple({} for _ in range(players)))

    # Stacks

    def stack(self, seat: int, power: str) -> Stack:
        return self.stacks[seat].get(power, NO_STACK)

    def influence(self, seat: int, power: str) -> int:
        stack = self.stacks[seat].get(power)
        return _influence(stack.cards) if stack else 0

    def holders(self, power: str) -> tuple[int, ...]:
        return tuple(seat for seat, stacks in enumerate(self.stacks) if power in stacks)

    def descending(self, seat: int) -> Cards:
        """Return the names of the seat's descendant cards, lowest first."""
        stacks = self.stacks[seat].values()
        return in_order({card for stack in stacks if stack.descendant for card in stack.cards})

    def room(self, seat: int, power: str) -> int:
        """Return how many cards can be added to a stack."""
        return self.rules.data.limits.stack_cards - len(self.stack(seat, power).cards)

    def placings(self, seat: int, powers: Iterable[str], hand: Cards) -> list[Placing]:
        """Return every way to put one card of the hand on the stacks of those powers."""
        found = []
        for power in powers:
            olds: list[Card | None] = [None] if self.room(seat, power) else []
            olds += dict.fromkeys(self.stack(seat, power).replaceable)
            cards = dict.fromkeys(of_power(hand, power))
            found += [Placing(card, old) for card in cards for old in olds]
        return found

    def best_placings(self, seat: int, powers: Iterable[str], hand: Cards) -> tuple[Placing, ...]:
        """Return what `play best` does for the stacks of those powers."""
        found = []
        for power in powers:
            if not (spare := sorted(of_power(hand, power))):
                continue
            found += [Placing(spare.pop()) for _ in range(min(len(spare), self.room(seat, power)))]
            for old in self.stack(seat, power).replaceable:
                if spare and value(spare[-1]) > value(old):
                    found.append(Placing(spare.pop(), old))
        return tuple(found)

    def with_stack(self, seat: int, power: str, stack: Stack) -> "Board":
        """Set a stack. One without cards ceases to exist."""
        own = dict(sorted((self.stacks[seat] | {power: stack}).items()))
        if not stack.cards:
            del own[power]
        return Board(self.rules, self.powers, (*self.stacks[:seat], own, *self.stacks[seat + 1 :]))

    def lose(self, seat: int, card: Card) -> "Board":
        cards, descendant = self.stack(seat, card[:-1])
        return self.with_stack(seat, card[:-1], Stack(without(cards, [card]), descendant))

    def place(self, seat: int, placings: Iterable[Placing]) -> "Board":
        board = self
        for card, old in placings:
            cards, descendant = board.stack(seat, card[:-1])
            cards = in_order((*without(cards, [old] if old else []), card))
            board = board.with_stack(seat, card[:-1], Stack(cards, descendant))
        return board

    # Powers

    @cached_property
    def sides(self) -> Counter[str | None]:
        """Count the powers of each colour."""
        return Counter(power.side for power in self.powers.values())

    def allies_near(self, code: str) -> list[str]:
        """Return the power's neighbours that are on its side."""
        if not (side := self.powers[code].side):
            return []
        return [one for one in self.rules.neighbours[code] if self.powers[one].side == side]

    def strength(self, code: str) -> int:
        power, data = self.powers[code], self.rules.data
        strength = power.army + power.ability
        if power.leader:
            strength += data.effects.leader_strength
        if power.unrest:
            strength += data.effects.unrest_strength
        if power.side and data.sides:
            strength += data.sides.ally_strength * len(self.allies_near(code))
        return strength

    def margin(self, attacker: str, defender: str) -> int:
        return self.strength(attacker) - self.strength(defender)

    def odds(self, attacker: str, defender: str) -> float:
        return self.rules.odds(self.margin(attacker, defender))

    def scoring_status(self, code: str) -> int:
        power = self.powers[code]
        if power.unrest:
            return max(0, power.status + self.rules.data.effects.unrest_status)
        return power.status

    def earns(self, seat: int, counter: str) -> int:
        return min(self.scoring_status(counter), self.influence(seat, counter))

    def with_power(self, code: str, power: Power) -> "Board":
        return Board(self.rules, self.powers | {code: power}, self.stacks)

    def status_after(self, code: str, change: int) -> int:
        limits = self.rules.data.limits
        return _within(self.powers[code].status + change, limits.status_min, limits.status_max)

    def changed(self, code: str, status: int = 0, army: int = 0, ability: int = 0) -> "Board":
        """Add to a power's tracks. Each change stops at its bounds."""
        power, limits = self.powers[code], self.rules.data.limits
        army = _within(power.army + army, 0, limits.army)
        ability = _within(power.ability + ability, 0, limits.ability)
        status = self.status_after(code, status)
        return self.with_power(code, power._replace(status=status, army=army, ability=ability))

    def after_special(self, card: Card, code: str, victim: int | None = None) -> "Board":
        """Play a special. The board is equal to this one if the card would change nothing."""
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

    def after_specials(self, specials: Iterable[Special]) -> "Board":
        board = self
        for special in specials:
            board = board.after_special(special.card, special.power, special.victim_seat)
        return board

    def cleared(self) -> "Board":
        """End a round: remove leaders and unrest markers, and shorten the truces."""
        powers = {
            code: power._replace(leader=False, unrest=False, truce=max(0, power.truce - 1))
            for code, power in self.powers.items()
        }
        return Board(self.rules, powers, self.stacks)
