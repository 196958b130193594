"""A table as HTML for a mail. It has some hundreds of cells, too many to style in a template.

It is a `pre` whose cells are padded with spaces, and which styles turn into a table. So it is also
a table where styles are dropped, as in Outlook, or where HTML is shown as text, as in Alpine.
"""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

LONG_WORD = 11  # letters, beyond which a word may be broken to fit a phone
MANY_COLUMNS = 5

_ROW = '<span role="row" style="display:table-row{}">'
_CELL = '<span role="{}" style="display:table-cell;padding:{}">'


def table(rows: Sequence[Sequence[str]], align: str) -> Markup:
    return _table(tuple(map(tuple, rows)), align)


@lru_cache(maxsize=32)
def _table(rows: Sequence[Sequence[str]], align: str) -> Markup:
    is_narrow = len(align) >= MANY_COLUMNS
    widths = [max(len(row[at]) for row in rows) for at in range(len(align))]
    lines = []
    for number, row in enumerate(rows):
        style = ";background:rgba(128,128,128,.12)" if number % 2 else ""
        style += "" if number else f";font-size:{11 if is_narrow else 13}px"
        cells = (_cell(row, at, widths[at], align, is_narrow, not number) for at in range(len(row)))
        lines.append(f"{_ROW.format(style)}{''.join(cells)}</span>")
    font = f"{13 if is_narrow else 14}px/1.35 system-ui,Arial,sans-serif"
    look = f"display:table;width:100%;max-width:480px;margin:0;white-space:normal;font:{font}"
    return Markup(f'<pre role="table" style="{look}">{chr(10).join(lines)}</pre>')


def _cell(
    row: Sequence[str], at: int, width: int, align: str, is_narrow: bool, is_head: bool
) -> str:
    text, look = row[at], "2px" if is_narrow else "4px"
    if align.endswith("rl", 0, at + 1):
        look += ";padding-left:9px"
    if len(text) > LONG_WORD and max(map(len, text.split())) > LONG_WORD:
        look += ";word-break:break-word"
    if align[at] == "r":
        text, look = text.rjust(width), look + ";text-align:right"
    if at < len(row) - 1:
        text = text.ljust(width + 2)
    return f"{_CELL.format('columnheader' if is_head else 'cell', look)}{escape(text)}</span>"
