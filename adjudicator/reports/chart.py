"""A chart of how the standings moved. A line is known by its name and its mark, not by colour."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from adjudicator.reports.drawing import SEAT_COLOURS, Drawing, short_names

HEIGHT = 220
LEFT, RIGHT, TOP, BOTTOM = 52, 284, 14, 192
INK, RULE = "#4a5560", "#dfe3e8"
LINE_HEIGHT = 14
MARKS = (
    ((-3, -3), (3, -3), (3, 3), (-3, 3)),
    ((0, -4.5), (4.5, 3.5), (-4.5, 3.5)),
    ((0, -4.5), (4.5, 0), (0, 4.5), (-4.5, 0)),
    ((0, 4.5), (4.5, -3.5), (-4.5, -3.5)),
    ((-4, -4), (4, 4), (4, -4), (-4, 4)),
    ((-4.5, -2), (4.5, -2), (4.5, 2), (-4.5, 2)),
)


def _tick(span: int, most: int) -> int:
    """Return the smallest round step that covers `span` in at most `most` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(int(step) for step in steps if step * most >= span)


@dataclass(frozen=True)
class Chart:
    """`worth` has each seat's figure by turn, where turn 0 is the start."""

    names: Sequence[str]
    worth: Mapping[int, Sequence[int]]

    def x(self, turn: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * turn / max(*self.worth, 1), 1)

    def draw(self, written: Callable[[int], str]) -> Drawing:
        """Draw the chart. `written` spells a figure, as the game does a score."""
        pen = Drawing(HEIGHT, "#ffffff")
        figures = [figure for row in self.worth.values() for figure in row]
        tick = _tick(max(figures) - min(0, *figures), 5)
        low, high = min(0, *figures) // tick * tick, max(-(-max(figures) // tick), 1) * tick

        def y(figure: int) -> float:
            return BOTTOM - (BOTTOM - TOP) * (figure - low) / (high - low)

        for figure in range(low, high + 1, tick):
            pen.box(LEFT, y(figure) - 0.5, RIGHT - LEFT, 1, RULE)
            text = written(figure).split()[0]
            pen.label(LEFT - 4, y(figure), text, INK, 11, anchor="end")
        last, every = max(self.worth), _tick(max(self.worth), 7)
        pen.label(LEFT, BOTTOM + 14, "Turn", INK, 11)
        for turn in range(every, last + 1, every):
            pen.label(self.x(turn), BOTTOM + 14, turn, INK, 11)
        ends = _spread([y(figure) for figure in self.worth[last]])
        for seat, name in enumerate(short_names(self.names, 7)):
            colour = SEAT_COLOURS[seat]
            points = [(self.x(turn), y(row[seat])) for turn, row in self.worth.items()]
            key = (RIGHT + 14, ends[seat])
            pen.path(points, colour, 2)
            pen.path([points[-1], key], colour, 0.7)
            apart = max(len(points) // 6, 1)
            for at_x, at_y in [*points[apart * seat // len(self.names) :: apart], key]:
                pen.path([(at_x + dx, at_y + dy) for dx, dy in MARKS[seat]], colour)
            pen.label(RIGHT + 22, ends[seat], name, colour, 12, bold=True, anchor="start")
        return pen


def _spread(heights: list[float]) -> list[float]:
    """Move the heights apart until their labels do not overlap."""
    spread, floor = list(heights), TOP - LINE_HEIGHT
    for rank, at in enumerate(sorted(range(len(heights)), key=heights.__getitem__), 1):
        lowest = BOTTOM - LINE_HEIGHT * (len(heights) - rank)
        floor = spread[at] = round(min(max(heights[at], floor + LINE_HEIGHT), lowest))
    return spread
