"""A game from its first position to its latest, as charts, replays and archives tell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from adjudicator.engine.game import Event, View
from adjudicator.record.position import Position
from adjudicator.reports.chart import Chart
from adjudicator.reports.story import Passage, by_turn


@dataclass(frozen=True)
class Course:
    """`positions[n]` is the position after step `n`."""

    positions: Sequence[Position]

    @property
    def now(self) -> Position:
        return self.positions[-1]

    @property
    def views(self) -> list[View]:
        """Every seat's, which only a game that is over may show."""
        return [self.now.view(seat) for seat in range(len(self.now.setup.players))]

    @cached_property
    def happenings(self) -> list[tuple[int, list[Event]]]:
        """The turn and the events of each step, where step 0 is the opening."""
        return [(0, self.now.opening), *((turn, events) for _, _, turn, events in self.now.steps)]

    @cached_property
    def marks(self) -> list[bytes]:
        """For each step, a hash of all that led to it. It is for caches, and secret."""
        marks = [sha256(repr((self.now.game.info.name, self.now.setup)).encode()).digest()]
        for seat, order, _, _ in self.now.steps:
            marks.append(sha256(marks[-1] + repr((seat, order)).encode()).digest())
        return marks

    @cached_property
    def last_steps(self) -> dict[int, int]:
        """The step in which each turn ended or, for the turn in progress, the latest."""
        last: dict[int, int] = {}
        for step, position in enumerate(self.positions):
            first = self.positions[step - 1].turn if step else 1
            last |= dict.fromkeys(range(first, position.turn + 1), step)
        return last

    def round_of(self, turn: int) -> int:
        return self.now.game.info.round_of(turn, len(self.now.setup.players))

    @cached_property
    def round_ends(self) -> dict[int, int]:
        """The last turn of each round that is over. A set-up counts as part of the first."""
        ends = {self.round_of(turn): turn for turn in self.last_steps if turn}
        open_one = None if self.now.over else self.round_of(self.now.turn)
        return {round_: turn for round_, turn in ends.items() if round_ not in (0, open_one)}

    def what_follows(self, turn: int) -> list[Passage]:
        """Return what the step that ended a turn did in later ones, before anyone was asked."""
        step = self.last_steps[turn]
        return [one for one in by_turn(self.happenings[step : step + 1], None) if one.turn > turn]

    @cached_property
    def public_turns(self) -> list[Passage]:
        """What a watcher knows of each turn. The opening counts as part of the first."""
        told = dict(by_turn(self.happenings, None))
        told[1] = told.pop(0, []) + told.get(1, [])
        return [Passage(turn, told.get(turn, [])) for turn in self.last_steps if turn]

    @cached_property
    def chart(self) -> Chart:
        steps = self.last_steps | {0: 0}
        scores = self.now.game.scores
        worth = {
            turn: [score.charted for score in scores(self.positions[steps[turn]].state)]
            for turn in sorted(steps)
        }
        return Chart(self.now.setup.players, worth)
