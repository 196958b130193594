"""Tries moves out on samples of what one seat cannot see.

The real state is only ever handed to `Guide.sample`, so nothing here depends on a secret. Work is
counted in moves and never timed, so the same seed always gives the same answer.
"""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from adjudicator.engine.game import Move
from adjudicator.engine.search.guide import AnyGuide, Chances, wins

NO_MOVE: Move = ()
LONGEST_PLAYOUT = 3000  # moves


class Gap(NamedTuple):
    """By how much one move beats another, with the standard error of that."""

    size: float
    error: float


class Playouts:
    """Every move meets the same samples, so that luck cancels out when two are compared.

    A guide that can judge a state does so when the turn ends and after each of `rounds` more
    rounds. The average of those is steadier than the last, and sees further than the first.
    """

    def __init__(
        self, guide: AnyGuide, state: Any, seat: int | None, seed: str, rounds: int
    ) -> None:
        self.guide, self.game, self.seat = guide, guide.game, seat
        self.rounds = None if guide.rounds is None else rounds
        self._sample = lambda number: guide.sample(state, seat, f"{seed}/{number}")
        self._samples: list[Any] = []
        self._turn, self._players = self.game.turn(state), len(self.game.scores(state))
        self.results: dict[Move, list[Chances]] = {}
        self._spent_before = guide.spent

    @property
    def spent(self) -> int:
        return self.guide.spent - self._spent_before

    def run(self, moves: Sequence[Move], count: int) -> None:
        """Play out each move until it has met `count` samples."""
        self._samples += map(self._sample, range(len(self._samples), count))
        to_judge, made = list[Any](), []
        for move in moves:
            results = self.results.setdefault(move, [])
            for sample in self._samples[len(results) : count]:
                made.append((results, self._play(sample, move, to_judge)))
        judged = self.guide.chances(to_judge) if to_judge else ()
        self.guide.spent += len(to_judge)
        for results, stops in made:
            rows = [judged[one] if isinstance(one, int) else one for one in stops]
            results.append([sum(column) / len(rows) for column in zip(*rows, strict=True)])

    def spend(self, moves: Sequence[Move], effort: float, least: int = 2) -> None:
        """Give each move the same number of further samples, for about that much work."""
        had = min(len(self.results.get(move, ())) for move in moves)
        if not had:
            self.run(moves, 1)
        each = self.spent / sum(map(len, self.results.values()))
        self.run(moves, had + max(int(effort / each / len(moves)), least))

    def _play(self, state: Any, move: Move, to_judge: list[Any]) -> list[int | Chances]:
        """Return for each stop the game's result, or the place in `to_judge` of the state then."""
        game, turn, stops = self.game, self._turn, list[int | Chances]()
        if move:
            assert self.seat is not None
            state, turn = game.apply(state, self.seat, move).state, turn + 1
        count = 1 + (self.rounds or 0)
        for _ in range(LONGEST_PLAYOUT):
            self.guide.spent += 1
            if self.rounds is not None and game.turn(state) >= turn and game.prompts(state):
                stops.append(len(to_judge))
                to_judge.append(state)
                turn += self._players
                if len(stops) == count:
                    return stops
            if (after := self.guide.step(state)) is None:
                break
            state = after
        return stops + [wins(game, state)] * (count - len(stops))

    def chances(self, move: Move) -> list[float]:
        return [fmean(column) for column in zip(*self.results[move], strict=True)]

    def chance(self, move: Move) -> float:
        return fmean(chances[self.seat or 0] for chances in self.results[move])

    def gap(self, move: Move, other: Move) -> Gap:
        """Compare two moves on the samples that both have met."""
        seat, pairs = self.seat or 0, zip(self.results[move], self.results[other], strict=False)
        gaps = [ours[seat] - theirs[seat] for ours, theirs in pairs]
        size, count = fmean(gaps), len(gaps)
        spread = sum((one - size) ** 2 for one in gaps)
        return Gap(size, sqrt(spread / count / (count - 1)) if count > 1 else inf)
