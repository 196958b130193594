"""A picture as a list of shapes. Mails get it as a PNG, and pages as SVG.

A unit is a pixel on a phone, so a picture is `PHONE` wide and its text no smaller than 11.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import Literal, NamedTuple

from anyascii import anyascii

PHONE = 360

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

# One for each seat, dark enough for white paper and for white letters.
SEAT_COLOURS = ("#1565c0", "#c4460c", "#1b7a4a", "#8e3fa8", "#7d6500", "#37474f")


class Box(NamedTuple):
    """With a `stroke`, only an outline of that width, inside the box."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float
    stroke: float


class Path(NamedTuple):
    """A line through the points or, with no `stroke`, the area that they enclose."""

    points: tuple[Point, ...]
    colour: str
    stroke: float


class Label(NamedTuple):
    """`y` is the baseline. A PNG's font has only ASCII, so names go through `short_names`."""

    x: float
    y: float
    text: str
    colour: str
    size: float
    bold: bool
    anchor: Anchor


Shape = Box | Path | Label


def short_names(names: Sequence[str], length: int) -> list[str]:
    """Cut names to fit a picture, in Latin letters and so that they differ, or else number them."""
    ways = [_cuts(anyascii(name).strip(), length) for name in names]
    uses = Counter(cut for own in ways for cut in set(own))
    return [
        next((cut for cut in own if cut and uses[cut] == 1 and cut[0] != "#"), f"#{seat}")
        for seat, own in enumerate(ways, 1)
    ]


def _cuts(name: str, length: int) -> list[str]:
    """Return its beginning; and if that is not all, its initial and last word, and its two ends."""
    if len(name) <= length:
        return [name]
    tail, (*first, last) = (length - 1) // 2, name.split()
    by_last_word = f"{name[0]}.{last}"[:length] if first else ""
    return [name[:length], by_last_word, f"{name[: length - 1 - tail]}.{name[-tail:]}"]


def _bezier(controls: Sequence[Point], pieces: int) -> list[Point]:
    """Return points along the curve from the first to the last, which those between pull aside."""
    curve = []
    for piece in range(pieces + 1):
        points, part = controls, piece / pieces
        while len(points) > 1:
            points = [_between(one, other, part) for one, other in pairwise(points)]
        curve.append(points[0])
    return curve


def _between(one: Point, other: Point, part: float) -> Point:
    return one[0] + (other[0] - one[0]) * part, one[1] + (other[1] - one[1]) * part


def _beside(point: Point, start: Point, end: Point, distance: float) -> Point:
    """Return the point, moved at a right angle to the line from `start` to `end`."""
    part = distance / dist(start, end)
    return point[0] + (start[1] - end[1]) * part, point[1] + (end[0] - start[0]) * part


def _cut_short(points: Sequence[Point], length: float) -> list[Point]:
    """Return the line without that much of its end."""
    *kept, end = points
    while len(kept) > 1 and dist(kept[-1], end) <= length:
        length -= dist(kept[-1], end)
        end = kept.pop()
    return [*kept, _between(end, kept[-1], length / dist(kept[-1], end))]


@lru_cache(maxsize=256)
def _ems(text: str) -> float:
    return sum(
        0.32 if one in "fijlrtI .,:'-" else 0.9 if one in "mwMW" else 0.7 if one.isupper() else 0.58
        for one in text
    )


@dataclass
class Drawing:
    """Templates know this as `pen`. Later shapes cover earlier ones."""

    height: int
    paper: str
    width: int = PHONE
    shapes: list[Shape] = field(default_factory=list)
    backdrops: tuple[int, ...] = ()
    _layer: tuple[object, Sequence[Shape]] = field(default=(None, ()), compare=False, repr=False)

    def end_backdrop(self) -> str:
        """Mark the shapes so far as a backdrop, which will come again and so is worth keeping."""
        self.backdrops += (len(self.shapes),)
        return ""

    def layer(self, pen: "Drawing", *basis: object, caller: Callable[[], str]) -> str:
        """Put a `call` block's shapes on `pen`, which is `over` this one, as a further backdrop.

        They are drawn anew only if their `basis` differs from the last, as between turns.
        """
        start, (last_basis, shapes) = len(pen.shapes), self._layer
        if basis == last_basis:
            pen.shapes += shapes
        else:
            caller()
            self._layer = basis, pen.shapes[start:]
        return pen.end_backdrop()

    def over(self) -> "Drawing":
        """Return a new drawing, with this one as its backdrop."""
        return replace(self, shapes=list(self.shapes), backdrops=(len(self.shapes),))

    def grow(self, height: int) -> str:
        self.height += height
        return ""

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: str,
        radius: float = 0,
        stroke: float = 0,
    ) -> str:
        self.shapes.append(Box(x, y, width, height, colour, radius, stroke))
        return ""

    def dot(self, x: float, y: float, radius: float, colour: str, stroke: float = 0) -> str:
        return self.box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius, stroke)

    def path(self, points: Iterable[Point], colour: str, stroke: float = 0) -> str:
        self.shapes.append(Path(tuple((x, y) for x, y in points), colour, stroke))
        return ""

    def arrow(self, points: Sequence[Point], colour: str, stroke: float, gap: float = 0) -> str:
        """Draw an arrow that follows the points, but for `gap` at each end."""
        points = _cut_short(points[::-1], gap)[::-1]
        head = 6 + 1.6 * stroke
        tip, shaft = _cut_short(points, gap)[-1], _cut_short(points, gap + head)
        barbs = [_beside(shaft[-1], shaft[-1], tip, side * 0.55 * head) for side in (-1, 1)]
        self.path(_cut_short(points, gap + head - 1), colour, stroke)
        return self.path([tip, *barbs], colour)

    @staticmethod
    def curve(controls: Sequence[Point]) -> list[Point]:
        return _bezier(controls, 14)

    @staticmethod
    def way(start: Point, end: Point, avoided: Iterable[Point], room: float) -> list[Point]:
        """Return the straightest line that keeps `room` from the other points, if there is one."""
        others = [point for point in avoided if point not in (start, end)]
        for bend in sorted(range(-120, 121, 15), key=abs):
            controls = [start, _beside(_between(start, end, 0.5), start, end, bend), end]
            if all(dist(one, other) >= room for one in _bezier(controls, 40) for other in others):
                return Drawing.curve(controls) if bend else [start, end]
        return [start, end]

    @staticmethod
    def width_of(text: str, size: float) -> int:
        """Estimate the width of a text, since a page's font is the browser's."""
        return round(size * _ems(text))

    @staticmethod
    def fitted(text: str, size: float, width: float) -> str:
        """Return as much of the text as fits."""
        while Drawing.width_of(text, size) > width:
            text = text[:-1]
        return text

    def label(
        self,
        x: float,
        y: float,
        text: object,
        colour: str,
        size: float = 12,
        bold: bool = False,
        anchor: Anchor = "middle",
    ) -> str:
        """Write a text. `y` is the middle of a capital letter."""
        self.shapes.append(Label(x, y + 0.36 * size, str(text), colour, size, bold, anchor))
        return ""
