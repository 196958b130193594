"""Draws the trade between waits and strength, with a panel for each game."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, floor
from typing import NamedTuple

from adjudicator.engine.registry import all_games
from adjudicator.reports.chart import INK, RULE
from adjudicator.reports.drawing import SEAT_COLOURS, Drawing
from adjudicator.reports.svg import svg

PANEL, LEFT, RIGHT = 200, 40, 345
FEWEST_WAITS, MOST_WAITS = 20, 90
AS_A_FILE = 'xmlns="http://www.w3.org/2000/svg" width="450" font-family="sans-serif"'


class Point(NamedTuple):
    """`change` is in points of win rate, and `margin` half its interval."""

    game: str
    label: str
    waits: float
    change: float
    margin: float


def plot(points: Sequence[Point]) -> str:
    panels = [(game, list(own)) for game, own in groupby(points, key=lambda one: one.game)]
    pen = Drawing(PANEL * len(panels), "#ffffff")
    for at, (game, own) in enumerate(panels):
        _panel(pen, at * PANEL, all_games()[game].info.title, own)
    inline = str(svg(pen, "Waits in a game against the change in win rate, for each way to write"))
    return inline.replace("<svg", f"<svg {AS_A_FILE}", 1) + "\n"


def _panel(pen: Drawing, top: int, title: str, points: Sequence[Point]) -> None:
    low = 5 * floor(min(one.change - one.margin for one in points) / 5)
    high = max(5, 5 * ceil(max(one.change + one.margin for one in points) / 5))

    def x(waits: float) -> float:
        return round(
            LEFT + (RIGHT - LEFT) * (waits - FEWEST_WAITS) / (MOST_WAITS - FEWEST_WAITS), 1
        )

    def y(change: float) -> float:
        return round(top + 30 + (PANEL - 65) * (high - change) / (high - low), 1)

    pen.label(
        8, top + 16, f"{title}: change in win rate, in points", INK, 12, bold=True, anchor="start"
    )
    for change in range(low, high + 1, 5):
        pen.box(LEFT, y(change) - 0.5, RIGHT - LEFT, 1, RULE if change else INK)
        pen.label(LEFT - 6, y(change), f"{change:+}" if change else "0", INK, 11, anchor="end")
    for waits in range(FEWEST_WAITS, MOST_WAITS, 10):
        pen.label(x(waits), y(low) + 14, waits, INK, 11)
    pen.label((LEFT + RIGHT) / 2, y(low) + 28, "waits in a game", INK, 11)
    for one in points:
        across, colour = x(one.waits), SEAT_COLOURS[0]
        pen.path([(across, y(one.change + end * one.margin)) for end in (1, -1)], colour, 1)
        pen.dot(across, y(one.change), 3.5, colour)
        if one.margin:
            is_crowded = any(0 < other.waits - one.waits < 2 for other in points)
            step, anchor = (-6, "end") if is_crowded else (6, "start")
            pen.label(across + step, y(one.change) + 5, one.label, colour, 11, anchor=anchor)
        else:
            pen.label(across, y(one.change) - 12, one.label, colour, 11)
