"""Sets plain text to the width of a mail."""

import textwrap
from collections.abc import Sequence

WIDTH = 72
GAP = "  "


def wrap(text: str, first: str = "", rest: str | None = None, width: int = WIDTH) -> str:
    """`first` and `rest` go before the first and the other lines."""
    if len(first) + len(text) <= width:
        return first + text
    rest = first if rest is None else rest
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def columns(rows: Sequence[Sequence[str]], align: str) -> str:
    """A table. If it is too wide, its last column is wrapped."""
    widths = [max(len(row[at]) for row in rows) for at in range(len(align))]
    lines = []
    for row in rows:
        cells = [
            cell.rjust(width) if side == "r" else cell.ljust(width)
            for cell, width, side in zip(row, widths, align, strict=True)
        ]
        start = "".join(cell + GAP for cell in cells[:-1])
        if len(start) > WIDTH - 10:
            lines.append(wrap(GAP.join(cells).rstrip(), "", GAP))
        else:
            lines.append(wrap(cells[-1].rstrip(), start, " " * len(start)).rstrip())
    return "\n".join(lines)
