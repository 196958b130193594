"""Weighs one motion: what it would do, who would object, and whose stack would turn."""

from collections.abc import Iterable, Iterator
from math import erf, sqrt, tanh

from adjudicator.games.sixteen30.bot.values import Values
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.board import Board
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
        self.outcomes = motions.outcomes(board, motion)
        won, lost = self.outcomes[0], self.outcomes[-1]
        self.odds = odds = won.chance
        if aid and won is not lost:
            self.odds = odds = board.rules.odds(board.margin(*motion.powers) + aid)
        self.stakes = values.stakes(board, motion.first)
        self.guesses, self.weights = values.counters(motion.first)
        self.gain = 0.0
        self.swings: list[tuple[int, float, float]] = []
        """For each stack: its seat, its likely counters, and what each gains by the motion."""
        for code, stakes, if_won, if_lost in (
            (motion.first, self.stakes, won.first, lost.first),
            (motion.second, values.stakes(board, motion.second), won.second, lost.second),
        ):
            (guesses, weights), now = values.counters(code), board.powers[code].status
            if_won, if_lost = board.status_after(code, if_won), board.status_after(code, if_lost)
            for seat, (earns, _) in stakes.items():
                swing = odds * earns[if_won] - earns[now] + (1 - odds) * earns[if_lost]
                self.swings.append((seat, guesses[seat], swing))
                self.gain += weights[seat] * swing

    def hope(self, passes: float) -> float:
        """Return roughly what the motion is worth to its mover, if it passes with that chance."""
        return passes * self.gain + self._favour(self.values.me, 1 - passes * self.odds)

    def worths(self, sides: Iterable[str], mover: int) -> Iterator[float]:
        """Yield what the seat expects of the two powers after each of those ballots."""
        values, board, motion, me = self.values, self.board, self.motion, self.values.me
        gain, (leads, variance) = self.gain, self._others_votes(mover)
        if isinstance(motion, Ally):
            after = motions.after(board, motion, self.outcomes[0])
            gain += values.might(after) - values.might(board)
        now = values.worth(board, motion.first) + values.worth(board, motion.second)
        for side in sides:
            own = motions.votes(board, motion, me, side)
            lead = sum(leads, board.rules.free_votes + (own if side == "yes" else -own) - 0.5)
            passes = (1 + erf(lead / sqrt(2 * variance))) / 2
            if mover == me:
                passes *= DOUBT ** setbacks(values, motion)
            total, won = now, passes * self.odds
            if side != "abstain":
                total += self._favour(me, 1 - won if side == "yes" else won)
            if mover != me:
                total += self._favour(mover, 1 - won)
            yield total + passes * gain

    def worth(self) -> float:
        """Return what the seat expects of the two powers if it proposes the motion."""
        (worth,) = self.worths(["yes"], self.values.me)
        return worth

    def _fall(self, seat: int) -> float:
        """Return what a seat's stack in the first power loses for each counter by descending."""
        return self.stakes[seat].fall if seat in self.stakes else 0

    def _favour(self, seat: int, descends: float) -> float:
        """Return the change in worth, if the seat's stack ends descendant with that chance."""
        more = descends - self.board.stack(seat, self.motion.first).descendant
        return -more * self._fall(seat) * self.weights[seat]

    def _support(self, voter: int, mover: int) -> float:
        """Return the chance that another voter says yes, by the counters that they seem to hold."""
        if voter not in self.stakes:
            return 0  # their yes would count nothing
        rivalry = self.values.rivalry
        stake = -rivalry * self.guesses[mover] * self._fall(mover) * self.odds
        for seat, guess, swing in self.swings:
            stake += (1 if seat == voter else -rivalry) * guess * swing
        favour = (2 * USUAL_PASS * self.odds - 1) * self._fall(voter) * self.guesses[voter]
        most = TORN if self.motion.second in self.board.stacks[voter] else WILLING
        return most * (1 + tanh((SAY * stake + favour) / TEMPER)) / 2

    def _others_votes(self, mover: int) -> tuple[list[float], float]:
        """Return what each other voter should add to the lead of yes, and the variance of that."""
        board, motion, me = self.board, self.motion, self.values.me
        leads, variance = [], 0.01
        if mover != me:
            hidden = NEW_CARDS + MOVERS_CARD * board.room(mover, motion.first)
            leads.append(board.influence(mover, motion.first) + hidden)
            variance += hidden
        for voter in motions.voters(board, motion, mover):
            if voter != me:
                agrees = self._support(voter, mover)
                yes = motions.votes(board, motion, voter, "yes") + NEW_CARDS
                no = motions.votes(board, motion, voter, "no") + NEW_CARDS
                objects = OBJECTS * (1 - agrees)
                leads.append(mean := agrees * yes - objects * no)
                variance += agrees * yes**2 + objects * no**2 - mean**2 + NEW_CARDS
        return leads, variance


def rough_chance(board: Board, motion: Motion, mover: int) -> float:
    """Return the chance that a motion passes, without asking whom it suits."""
    lead = board.rules.free_votes + board.influence(mover, motion.first) - 0.5
    for voter in motions.voters(board, motion, mover):
        against = motions.votes(board, motion, voter, "no") + NEW_CARDS
        lead -= against - WILLING * board.influence(voter, motion.first)
    return (1 + tanh(lead / 4)) / 2


def setbacks(values: Values, motion: Motion) -> int:
    """Count the times that the seat has proposed the motion in vain."""
    return [one.motion for one in values.view.setbacks if one.mover == values.me].count(motion)
