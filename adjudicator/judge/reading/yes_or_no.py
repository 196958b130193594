"""Finds the yes or the no that a line opens with."""

import re
from collections.abc import Collection
from functools import cache
from typing import Literal, NamedTuple

from adjudicator.engine.language import courtesy, english

Side = Literal["yes", "no"]

LONGEST = 300  # characters in a line that is looked at

_GAP = r"[\s,.!:;\u2013\u2014-]"
_END = rf"(?:\s*$|\s*(?=[^\w\s'?]){_GAP}*|\s+(?=but\b))"


@cache
def _openings(is_invited: bool) -> dict[Side, re.Pattern[str]]:
    yes, no = english.YES, english.NO
    if is_invited:
        yes, no = f"(?:{english.ACCEPTANCE}|{yes})", f"(?:{english.EXCUSE}|{no})"
    oops = rf"(?:(?:oops|whoops|argh|actually){_GAP}+)?"
    return {
        "yes": re.compile(rf"(?i)\W*(?:oh )?(?:{yes}(?:{_GAP}+{yes}){{0,3}}{_END}|yes\s+)"),
        "no": re.compile(rf"(?i)\W*{oops}{no}(?:{_GAP}+{no}){{0,3}}{_END}"),
    }


class Opening(NamedTuple):
    """`rest` is what the line goes on to say."""

    side: Side
    rest: str


def opening(line: str, own: Collection[str] = (), is_invited: bool = False) -> Opening | None:
    """Return how the line answers a question. `own` are the words of its writer's name."""
    if len(line) > LONGEST or "\n" in line or english.NO_YES.search(line):
        return None
    for text in (line, _without_first_courtesy(line), courtesy.without(line)):
        for side, pattern in _openings(is_invited).items():
            if found := pattern.match(text):
                rest = text[found.end() :]
                words = set(re.findall(r"\w+|\?", courtesy.without(rest).lower()))
                return Opening(side, rest if words.difference(own) else "")
    return None


def side_of(line: str, own: Collection[str] = ()) -> Side | None:
    """Return the side of a line that only agrees or disagrees."""
    found = opening(line, own)
    return found.side if found and not found.rest else None


def _without_first_courtesy(line: str) -> str:
    """Take the courtesy out of the first clause, as in 'No sorry, amend 5', and leave the rest."""
    first, *rest = re.split(r"(?=[,.!:;])", line, maxsplit=1)
    return courtesy.without(first) + "".join(rest)
