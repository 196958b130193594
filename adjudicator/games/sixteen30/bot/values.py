"""Prices stacks and cards in points by the end of the game, as one seat can judge them."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp
from typing import NamedTuple

from adjudicator.games.sixteen30.rules.board import Board, Stack
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, value
from adjudicator.games.sixteen30.rules.view import View

GROWTH = 0.2  # the status that a power is expected to gain in a round
RESCUE = 0.2  # the chance that a descendant stack turns again, for each card after its first
RIVALRY = 0.8  # how much a point for every rival weighs against a point of one's own
ENVY = 6.0  # how fast a rival's weight grows with their likely score
STRENGTH_WORTH = 0.04  # of a point of strength, for each counter and each later round
SPECIAL_WORTH = {"ASSASSIN": 2.2, "LEADER": 1.8, "UNREST": 1.6, "DRILL": 1.2, "ARMY": 1.1}


class Stake(NamedTuple):
    """What a stack earns for each counter at each status, and what it loses by descending."""

    at_status: tuple[float, ...]
    fall: float


@lru_cache(8192)
def _stake(rounds: int, stack: Stack, status: int, highest: int, unrest: int) -> Stake:
    at_status = tuple(_earnings(rounds, stack, one, unrest) for one in range(highest + 1))
    rising, falling = Stack(stack.cards), Stack(stack.cards, descendant=True)
    fall = _earnings(rounds, rising, status, unrest) - _earnings(rounds, falling, status, unrest)
    return Stake(at_status, fall)


def _earnings(rounds: int, stack: Stack, status: int, unrest: int) -> float:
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
        self.rounds_left = view.rules.data.game.rounds - view.round + 1
        self.rivalry = RIVALRY / (len(view.players) - 1)
        self._threats = self._weigh_rivals()
        self._counters: dict[str, tuple[list[float], list[float]]] = {}

    def _weigh_rivals(self) -> list[float]:
        """Return the weight of each rival's points. Those who are heading for a win weigh most."""
        likely = [one.points + one.last_score * self.rounds_left for one in self.view.players]
        scale = max(likely) + 20
        weights = [exp(ENVY * score / scale) for score in likely]
        rivals = sum(weights) - weights[self.me]
        return [RIVALRY * weight / rivals for weight in weights]

    def counters(self, code: str) -> tuple[list[float], list[float]]:
        """Return the counters of a power that each seat seems to hold, and the weight of each seat.

        A large stack betrays an interest. A stack without a counter still votes.
        """
        if code not in self._counters:
            board, rules = self.view.board, self.view.rules
            usual, known = (
                rules.column.counters / len(board.powers),
                rules.open_counters.count(code),
            )
            guesses, weights = self._counters[code] = [], []
            for seat, threat in enumerate(self._threats):
                guesses.append(known or min(1.3, usual + 0.12 * board.influence(seat, code)))
                weights.append(-threat * guesses[seat])
            weights[self.me] = self.interests[code] + 0.05
        return self._counters[code]

    def stakes(self, board: Board, code: str) -> dict[int, Stake]:
        """Return the stake of each seat that has a stack in a power."""
        power, data, stakes = board.powers[code], board.rules.data, {}
        highest, unrest = data.limits.status_max, -data.effects.unrest_status if power.unrest else 0
        for seat, stacks in enumerate(board.stacks):
            if code in stacks:
                stakes[seat] = _stake(self.rounds_left, stacks[code], power.status, highest, unrest)
        return stakes

    def worth(self, board: Board, code: str) -> float:
        """Return the worth of all the stacks in one power."""
        (_, weights), status, total = self.counters(code), board.powers[code].status, 0.0
        for seat, stake in self.stakes(board, code).items():
            total += weights[seat] * stake.at_status[status]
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
