"""A table's rows for the archive, one a line. A replay has thousands, and few of them differ."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup, escape


def web_rows(rows: Sequence[Sequence[str]], align: str) -> Markup:
    lines = (_row(tuple(row), align, "td" if at else "th") for at, row in enumerate(rows))
    return Markup("\n".join(lines))


@lru_cache(maxsize=256)
def _row(cells: Sequence[str], align: str, tag: str) -> str:
    starts = [f"<{tag} class=r>" if side == "r" else f"<{tag}>" for side in align]
    return f"<tr>{''.join(f'{starts[at]}{escape(cell)}' for at, cell in enumerate(cells))}</tr>"
