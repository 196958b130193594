"""A picture as a list of shapes. Mails get it as a PNG, and pages as SVG.

A unit is a pixel on a phone, so a picture is `PHONE` wide and its text no smaller than 11.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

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


def _in_ascii(text: str) -> str | None:
    """Without its accents; None if that is not enough."""
    letters = unicodedata.normalize("NFKD", text)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare if bare.isascii() else None


def short_names(names: Sequence[str], length: int) -> list[str]:
    """Names cut to fit a picture. Those that it cannot draw or tell apart become seat numbers."""
    cut = [(_in_ascii(name) or "")[:length] for name in names]
    return [
        name if name and cut.count(name) == 1 and name[0] != "#" else f"#{seat}"
        for seat, name in enumerate(cut, 1)
    ]


@dataclass
class Drawing:
    """Templates know this as `pen`. Later shapes cover earlier ones."""

    height: int
    paper: str
    width: int = PHONE
    shapes: list[Shape] = field(default_factory=list)
    backdrops: tuple[int, ...] = ()

    def end_backdrop(self) -> str:
        """The shapes so far will come again, so a PNG of them is worth keeping."""
        self.backdrops += (len(self.shapes),)
        return ""

    def over(self) -> "Drawing":
        """A new drawing, with this one as its backdrop."""
        return replace(self, shapes=list(self.shapes), backdrops=(len(self.shapes),))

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
        """`y` is the middle of a capital letter."""
        self.shapes.append(Label(x, y + 0.36 * size, str(text), colour, size, bold, anchor))
        return ""
