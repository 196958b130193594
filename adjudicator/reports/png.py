"""A drawing as a small PNG. Every mail needs one, so each shape's mask is made only once."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil, floor
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageColor, ImageDraw, ImageFont

from adjudicator.reports.drawing import Box, Drawing, Label, Path, Point, Shape

SCALE = 2  # pixels a unit, for a phone's screen
FINE = 3  # Pillow draws hard edges, so masks are drawn this much larger and then reduced
COLOURS = 64
PATH_PIXELS = 1_500_000  # of masks that are kept, at a byte each
# An edge's pixel is covered fully, by half or not at all. More shades would make the file larger.
SHADES = [0] * 64 + [128] * 128 + [255] * 64

Mask = tuple[Image.Image, int, int]
"""With the offset of its top left corner."""


_ENCODER = ThreadPoolExecutor(1, "png")


def png(drawing: Drawing) -> Future[bytes]:
    """Pillow lets go of the GIL while it encodes, so another core can do that."""
    return _ENCODER.submit(_encoded, _painted(drawing))


def _painted(drawing: Drawing) -> Image.Image:
    cuts = pairwise((0, *drawing.backdrops, len(drawing.shapes)))
    *fixed, moving = (tuple(drawing.shapes[start:end]) for start, end in cuts)
    image = _backdrop(drawing.width, drawing.height, drawing.paper, *fixed).copy()
    _paint(image, moving)
    return image


def _encoded(image: Image.Image) -> bytes:
    # Choosing the colours is the slowest step, so it looks at a ninth of the pixels.
    sample = image.resize((image.width // 3, image.height // 3), Image.Resampling.NEAREST)
    palette, file = sample.quantize(COLOURS, Image.Quantize.FASTOCTREE), BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG", compress_level=4)
    return file.getvalue()


@lru_cache(maxsize=4)
def _backdrop(width: int, height: int, paper: str, *layers: tuple[Shape, ...]) -> Image.Image:
    if below := layers[:-1]:
        image = _backdrop(width, height, paper, *below).copy()
    else:
        image = Image.new("RGB", (width * SCALE, height * SCALE), paper)
    _paint(image, layers[-1] if layers else ())
    return image


def _paint(image: Image.Image, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        mask, left, top = _mask(shape)
        image.paste(ImageColor.getrgb(shape.colour), (left, top), mask)


def _mask(shape: Shape) -> Mask:
    match shape:
        case Path():
            return _path(shape.points, shape.stroke)
        case Box():
            mask, left, top = _box(shape.width, shape.height, shape.radius, shape.stroke)
        case Label():
            mask, left, top = _label(shape.text, shape.size, shape.bold, shape.anchor)
    return mask, left + round(shape.x * SCALE), top + round(shape.y * SCALE)


@lru_cache(maxsize=256)
def _box(width: float, height: float, radius: float, stroke: float) -> Mask:
    mask = Image.new("L", (round(width * SCALE) * FINE, round(height * SCALE) * FINE))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1),
        radius * SCALE * FINE,
        fill=0 if stroke else 255,
        outline=255,
        width=round(stroke * SCALE * FINE),
    )
    return mask.reduce(FINE).point(SHADES), 0, 0


@cached(LRUCache(PATH_PIXELS, lambda mask: 500 + mask[0].width * mask[0].height), lock=Lock())
def _path(points: tuple[Point, ...], stroke: float) -> Mask:
    xs, ys = zip(*points, strict=True)
    left, top = (floor((min(along) - stroke) * SCALE) for along in (xs, ys))
    right, bottom = (ceil((max(along) + stroke) * SCALE) + 1 for along in (xs, ys))
    mask = Image.new("L", ((right - left) * FINE, (bottom - top) * FINE))
    inside = [((x * SCALE - left) * FINE, (y * SCALE - top) * FINE) for x, y in points]
    if stroke:
        ImageDraw.Draw(mask).line(inside, 255, round(stroke * SCALE * FINE), joint="curve")
    else:
        ImageDraw.Draw(mask).polygon(inside, 255)
    return mask.reduce(FINE).point(SHADES), left, top


@lru_cache(maxsize=1024)
def _label(text: str, size: float, bold: bool, anchor: str) -> Mask:
    font = _font(size * SCALE)
    anchor = {"start": "ls", "middle": "ms", "end": "rs"}[anchor]
    stroke = size * SCALE / (36 if bold else 120)
    left, top, right, bottom = map(round, font.getbbox(text, anchor=anchor, stroke_width=2))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor, stroke_width=stroke)
    return mask.point(SHADES), left, top


@lru_cache(maxsize=32)
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
