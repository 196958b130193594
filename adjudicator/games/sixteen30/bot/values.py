"""Prices stacks and cards in points by the end of the game, as one seat can judge them."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import exp

from adjudicator.games.sixteen30.rules.board import Board, Stack
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, value
from adjudicator.games.sixteen30.rules.view import View

GROWTH = 0.2  # the status that a power is expected to gain in a round
RESCUE = 0.2  # the chance that a descendant stack turns again, for each card after its first
RIVALRY = 0.8  # how much a point for every rival weighs against a point of one's own
ENVY = 6.0  # how fast a rival's weight grows with their likely score
STRENGTH_WORTH = 0.04  # of a point of strength, for each counter and each later round
SPECIAL_WORTH = {"ASSASSIN": 2.2, "LEADER": 1.8, "UNREST": 1.6, "DRILL": 1.2, "ARMY": 1.1}


@lru_cache(maxsize=20_000)
def _stake(rounds: int, stack: Stack, status: int, unrest: int) -> float:
    """Return what a stack earns for each counter. `unrest` is the status lost in this round."""
    influence, cards, part = stack.influence, len(stack.cards), 1.0
    if stack.descendant:  # it loses a card in each round
        part = min(1, (cards + 1) / 2 / rounds + RESCUE * (cards - 1))
    lasting = influence * part
    # Influence above the status pays as that grows, and unused status as more cards come.
    hoped = status + GROWTH * (rounds - 1)
    earned = rounds * (min(status, lasting) + min(hoped, lasting)) / 2
    spare = 0.15 * (rounds - 1) * part * max(0, min(status - influence, 3))
    lost = min(status, influence) - min(max(0, status - unrest), influence)
    return earned + spare - lost


class Values:
    def __init__(self, view: View) -> None:
        self.view, self.me, self.interests = view, view.me, view.interests
        data, players = view.rules.data, len(view.players)
        self.rounds_left = data.game.rounds - view.round + 1
        self.rivalry = RIVALRY / (players - 1)
        self._usual = view.rules.column.counters / len(view.board.powers)
        self._lowest, self._highest = data.limits.status_min, data.limits.status_max
        self._guesses: dict[tuple[int, str], float] = {}

    def stake(self, board: Board, code: str, stack: Stack, shift: int = 0) -> float:
        """Return what a stack earns for each counter, if its power's status shifts so."""
        power = board.powers[code]
        status = max(self._lowest, min(self._highest, power.status + shift))
        unrest = -board.rules.data.effects.unrest_status if power.unrest else 0
        return _stake(self.rounds_left, stack, status, unrest)

    def guess(self, seat: int, code: str) -> float:
        """Return the counters that a seat seems to hold. A large stack betrays an interest."""
        if (seat, code) not in self._guesses:
            secret = min(1.3, self._usual + 0.12 * self.view.board.influence(seat, code))
            self._guesses[seat, code] = self.view.rules.open_counters.count(code) or secret
        return self._guesses[seat, code]

    def share(self, seat: int, code: str) -> float:
        """Return the weight of a seat's stake. A stack without a counter still votes."""
        if seat == self.me:
            return self.interests[code] + 0.05
        return -self.threats[seat] * self.guess(seat, code)

    @cached_property
    def threats(self) -> list[float]:
        """The weight of each rival's points. Those who are heading for a win weigh most."""
        likely = [one.points + one.last_score * self.rounds_left for one in self.view.players]
        weights = [exp(ENVY * score / (max(likely) + 20)) for score in likely]
        rivals = sum(weights) - weights[self.me]
        return [RIVALRY * weight / rivals for weight in weights]

    def worth(self, board: Board, code: str) -> float:
        """Return the worth of all the stacks in one power."""
        total = 0.0
        for seat, stacks in enumerate(board.stacks):
            if code in stacks:
                total += self.share(seat, code) * self.stake(board, code, stacks[code])
        return total

    def might(self, board: Board) -> float:
        """Return the worth of the strength of one's own powers, for the wars to come."""
        strength = sum(count * board.strength(code) for code, count in self.interests.items())
        return STRENGTH_WORTH * (self.rounds_left - 1) * strength

    def card_worth(self, board: Board, card: Card) -> float:
        if card in SPECIALS:
            return SPECIAL_WORTH[card]
        code, stack = card[:-1], board.stack(self.me, card[:-1])
        gain: float = value(card)
        if not board.room(self.me, code):
            gain = max(0.2 * gain, gain - value(stack.cards[0]))
        needed = 1.0 if stack.influence < board.powers[code].status + 2 else 0.6
        return gain * needed * (1.5 * self.interests[code] + 0.1)

    def best_first(self, cards: Iterable[Card], board: Board | None = None) -> list[Card]:
        return sorted(cards, key=lambda card: -self.card_worth(board or self.view.board, card))
