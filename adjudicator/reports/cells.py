"""A table's row as HTML. A mail has some hundreds of cells, too many to style in its template."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

LONG_WORD = 11  # letters, beyond which a word may be broken to fit a phone


def cells(row: Sequence[str], align: str, is_head: bool) -> Markup:
    return _cells(tuple(row), align, is_head)


@lru_cache(maxsize=256)
def _cells(row: Sequence[str], align: str, is_head: bool) -> Markup:
    tag, written = "th" if is_head else "td", []
    for at, text in enumerate(row):
        styles = ["font-weight:normal"] if is_head else []
        if align.endswith("rl", 0, at + 1):
            styles.append("padding-left:9px")
        if len(text) > LONG_WORD and max(map(len, text.split())) > LONG_WORD:
            styles.append("word-break:break-word")
        style = f' style="{";".join(styles)}"' if styles else ""
        side = "right" if align[at] == "r" else "left"
        written.append(f'<{tag} align="{side}"{style}>{escape(text)}</{tag}>')
    return Markup("".join(written))
