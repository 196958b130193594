"""Sets plain text to the width of a mail. A turn's reports share much, hence the caches."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache

WIDTH = 72
GAP = "  "


def wrap(text: str, first: str = "", rest: str | None = None, width: int = WIDTH) -> str:
    """Wrap the text, with `first` before its first line and `rest` before the others."""
    if len(first) + len(text) <= width:
        return first + text
    return _fill(text, first, first if rest is None else rest, width)


@lru_cache(maxsize=128)
def _fill(text: str, first: str, rest: str, width: int) -> str:
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def columns(rows: Sequence[Sequence[str]], align: str) -> str:
    """Set a table. If it is too wide, its last column is wrapped."""
    return _columns(tuple(map(tuple, rows)), align)


@lru_cache(maxsize=16)
def _columns(rows: Sequence[Sequence[str]], align: str) -> str:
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
