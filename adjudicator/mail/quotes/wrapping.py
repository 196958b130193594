"""Joins lines that were one before a mail program, or their writer, broke them."""

from collections.abc import Callable, Sequence
from itertools import pairwise

Join = Callable[[str, str, str], str | None]
"""Gets what is joined so far, its last line and the next line. Gives them as one, if they are."""


def joined(lines: Sequence[str], join: Join) -> list[str]:
    result = list(lines[:1])
    for before, line in pairwise(lines):
        if whole := join(result[-1], before, line):
            result[-1] = whole
        else:
            result.append(line)
    return result


def may_be_wrapped(before: str, line: str) -> bool:
    """Return whether the line's first word may have been too long for the line before it."""
    return bool(line) and len(before) <= 80 and len(f"{before} {line.partition(' ')[0]}") > 70
