"""A drawing as SVG for a page, one shape a line."""

from functools import lru_cache

from markupsafe import Markup, escape

from adjudicator.reports.drawing import Box, Drawing, Label, Path, Shape


def svg(drawing: Drawing, description: str) -> Markup:
    width, height = drawing.width, drawing.height
    start = (
        f'<svg viewBox="0 0 {width} {height}" role="img" text-anchor="middle" '
        f'stroke-linejoin="round"\naria-label="{escape(description)}">\n'
        f'<rect width="{width}" height="{height}" fill="{escape(drawing.paper)}"/>'
    )
    return Markup("\n".join([start, *map(_element, drawing.shapes), "</svg>"]))


@lru_cache(maxsize=4096)
def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, colour, radius, stroke):
            inset = stroke / 2
            place = {"x": x + inset, "y": y + inset, "rx": max(radius - inset, 0) or None}
            size = {"width": width - stroke, "height": height - stroke}
            return f"<rect{_attributes(place | size | _paint(colour, stroke))}/>"
        case Path(points, colour, stroke):
            through = " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)
            return f"<polyline{_attributes({'points': through} | _paint(colour, stroke))}/>"
        case Label(x, y, text, colour, size, bold, anchor):
            style = {
                "font-size": size,
                "font-weight": "bold" if bold else None,
                "text-anchor": None if anchor == "middle" else anchor,
            }
            attributes = _attributes({"x": x, "y": y, "fill": colour} | style)
            return f"<text{attributes}>{escape(text)}</text>"


def _paint(colour: str, stroke: float) -> dict[str, object]:
    if stroke:
        return {"fill": "none", "stroke": colour, "stroke-width": stroke}
    return {"fill": colour}


def _attributes(values: dict[str, object]) -> str:
    written = {
        name: f"{round(value, 1):g}" if isinstance(value, float) else escape(value)
        for name, value in values.items()
        if value is not None
    }
    return "".join(f' {name}="{value}"' for name, value in written.items())
