"""Weighs one motion: what it would do, who would object, and whose stack would turn."""

from math import erf, sqrt, tanh

from adjudicator.games.sixteen30.bot.values import Values
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.board import Board, Stack
from adjudicator.games.sixteen30.rules.orders import Ally, Motion

USUAL_PASS = 0.72  # the chance that a voter gives a motion of passing
SAY = 0.3  # the chance that a voter gives their own ballot of deciding it
TEMPER = 0.8  # the points by which a voter must prefer one side to be fairly sure of taking it
NEW_CARDS = 1.0  # the votes that a voter is expected to add to each stack
MOVERS_CARD = 1.5  # the votes that a mover is expected to add for each free place in the stack
OBJECTS = 0.8  # the chance that a voter who does not say yes says no
WILLING = 0.75  # the chance of a yes from a voter whom the motion seems to suit
TORN = 0.4  # the same, if a no would also let them play on a stack in the second power
DOUBT = 0.7  # the part of its chance that a motion keeps each time it has gone wrong


class Prospect:
    """A motion on one board. `aid` is strength that specials have yet to give the attacker."""

    def __init__(self, values: Values, board: Board, motion: Motion, aid: int = 0) -> None:
        self.values, self.board, self.motion = values, board, motion
        outcomes = motions.outcomes(board, motion)
        self.odds = outcomes[0].chance
        if aid and len(outcomes) > 1:
            self.odds = board.rules.odds(board.margin(*motion.powers) + aid)
        chances = (self.odds, 1 - self.odds)
        self.swings: list[tuple[int, str, float]] = []
        """What each stack is expected to gain for each counter, if the motion passes."""
        for code in motion.powers:
            for seat, stacks in enumerate(board.stacks):
                if stack := stacks.get(code):
                    swing = -values.stake(board, code, stack)
                    for chance, outcome in zip(chances, outcomes, strict=False):
                        shift = outcome.first if code == motion.first else outcome.second
                        swing += chance * values.stake(board, code, stack, shift)
                    self.swings.append((seat, code, swing))
        self.gain = sum(values.share(seat, code) * swing for seat, code, swing in self.swings)

    def hope(self, passes: float) -> float:
        """Return roughly what the motion is worth to its mover, if it passes with that chance."""
        return passes * self.gain + self._favour(self.values.me, 1 - passes * self.odds)

    def worth(self, side: str, mover: int) -> float:
        """Return what the seat expects of the two powers after that ballot."""
        values, board, motion, me = self.values, self.board, self.motion, self.values.me
        passes, gain = self._chance_to_pass(side, mover), self.gain
        if isinstance(motion, Ally):
            after = motions.after(board, motion, motions.outcomes(board, motion)[0])
            gain += values.might(after) - values.might(board)
        won = passes * self.odds
        total = values.worth(board, motion.first) + values.worth(board, motion.second)
        if side != "abstain":
            total += self._favour(me, 1 - won if side == "yes" else won)
        if mover != me:
            total += self._favour(mover, 1 - won)
        return total + passes * gain

    def _fall(self, seat: int) -> float:
        """Return what a seat's stack in the first power loses for each counter by descending."""
        board, code, stake = self.board, self.motion.first, self.values.stake
        if not (cards := board.stack(seat, code).cards):
            return 0
        return stake(board, code, Stack(cards)) - stake(board, code, Stack(cards, True))

    def _favour(self, seat: int, descends: float) -> float:
        """Return the change in worth, if the seat's stack ends descendant with that chance."""
        code = self.motion.first
        more = descends - self.board.stack(seat, code).descendant
        return -more * self._fall(seat) * self.values.share(seat, code)

    def _support(self, voter: int, mover: int) -> float:
        """Return the chance that another voter says yes, by the counters that they seem to hold."""
        values, first = self.values, self.motion.first
        if first not in self.board.stacks[voter]:
            return 0  # their yes would count nothing
        stake = -values.rivalry * values.guess(mover, first) * self._fall(mover) * self.odds
        for seat, code, swing in self.swings:
            stake += (1 if seat == voter else -values.rivalry) * values.guess(seat, code) * swing
        favour = (2 * USUAL_PASS * self.odds - 1) * self._fall(voter) * values.guess(voter, first)
        most = TORN if self.motion.second in self.board.stacks[voter] else WILLING
        return most * (1 + tanh((SAY * stake + favour) / TEMPER)) / 2

    def _chance_to_pass(self, side: str, mover: int) -> float:
        """Estimate it from the mean and the variance of the lead of yes over no."""
        board, motion, me = self.board, self.motion, self.values.me
        own = motions.votes(board, motion, me, side)
        lead, variance = board.rules.free_votes + (own if side == "yes" else -own) - 0.5, 0.01
        if mover != me:
            hidden = NEW_CARDS + MOVERS_CARD * board.room(mover, motion.first)
            lead += board.influence(mover, motion.first) + hidden
            variance += hidden
        for voter in motions.voters(board, motion, mover):
            if voter != me:
                agrees = self._support(voter, mover)
                yes = motions.votes(board, motion, voter, "yes") + NEW_CARDS
                no = motions.votes(board, motion, voter, "no") + NEW_CARDS
                objects = OBJECTS * (1 - agrees)
                lead += (mean := agrees * yes - objects * no)
                variance += agrees * yes**2 + objects * no**2 - mean**2 + NEW_CARDS
        chance = (1 + erf(lead / sqrt(2 * variance))) / 2
        return chance * DOUBT ** setbacks(self.values, motion) if mover == me else chance


def rough_chance(board: Board, motion: Motion, mover: int) -> float:
    """Return the chance that a motion passes, without asking whom it suits."""
    lead = board.rules.free_votes + board.influence(mover, motion.first) - 0.5
    for voter in motions.voters(board, motion, mover):
        against = motions.votes(board, motion, voter, "no") + NEW_CARDS
        lead -= against - WILLING * board.influence(voter, motion.first)
    return (1 + tanh(lead / 4)) / 2


def setbacks(values: Values, motion: Motion) -> int:
    """Count the times that the seat has proposed the motion in vain."""
    return sum(one.mover == values.me and one.motion == motion for one in values.view.setbacks)
