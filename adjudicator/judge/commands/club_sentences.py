"""Guesses at the club's commands, from other ways to say them. `sentences` proposes the guesses."""

import re
from collections.abc import Iterator

from adjudicator.engine.registry import all_games
from adjudicator.judge.commands.grammar import Names

_LEAGUE = r"(?:the )?(?:league )?(?P<league>[\w-]+)(?: league)?"
_WHO = r"(?P<who>[^@]{1,200}?)"
_DROP, _ADD = "(?:drop|remove|kick|take)", "(?:add|enter|put)"

_OF_ANYONE = {
    "standings {league}": (
        rf"(?:league |show(?: me)? )?(?:the )?(?:status|standings)(?: of| for| in)? {_LEAGUE}",
    ),
    "standings": (
        r"leagues|league (?:status|list|table|standings)",
        r"(?:show|send)(?: me)?(?: the)?(?: league)? (?:standings|table)",
    ),
    "leave {own}": (
        r"(?:i )?(?:leave|quit|(?:drop out|withdraw) (?:of|from)) (?:the )?league\b.*",
    ),
}
_OF_A_MASTER = {
    "league start {league}": (rf"(?:start|begin) {_LEAGUE}",),
    "league end {league}": (rf"(?:league )?(?:end|cancel|stop|close) {_LEAGUE}",),
    "{verb} league {league}{until}": (
        rf"(?:league )?(?P<verb>pause|resume) {_LEAGUE}(?P<until> (?:until|till) .+|)",
    ),
    "holiday cancel {day}": (r"cancel (?:the )?holiday (?:on |of |from )?(?P<day>.+)",),
    "league drop {league} {who}": (
        rf"(?:league )?{_DROP} {_WHO} (?:from|out of) {_LEAGUE}",
        rf"league {_DROP} {_LEAGUE} {_WHO}",
    ),
    "league add {league} {who}": (
        rf"(?:league )?{_ADD} {_WHO} (?:to|in|into) {_LEAGUE}",
        rf"league {_ADD} {_LEAGUE} {_WHO}",
    ),
    "holiday {first} {month} to {last} {month}": (
        r"holidays? (?:from )?(?P<first>\d+)(?: ?- ?| to )(?P<last>\d+) (?P<month>[a-z]+)",
    ),
    "holiday {days}": (r"holidays (?P<days>.+)",),
    "members": (r"(?:(?:list|show)(?: me)? )?(?:the |all )?(?:members|waiting list)",),
    "set table deadline={span}": (r"(?:set|change) (?:the )?deadline (?:to )?(?P<span>\d+ ?\w+)",),
}


def guesses(text: str, names: Names) -> Iterator[str]:
    """Yield the commands that lower-case text may mean, with a line for each member in it."""
    for line, patterns in (_OF_ANYONE | (_OF_A_MASTER if names.is_of_master else {})).items():
        for found in filter(None, (re.fullmatch(pattern, text) for pattern in patterns)):
            parts = found.groupdict()
            own = names.own_league() if "{own}" in line else "none"
            if own and ("league" not in parts or names.is_league(parts["league"])):
                people = re.split(r" ?, ?(?:and )?| and ", parts.pop("who", ""))
                yield "\n".join(line.format(**parts, who=who, own=own) for who in people)
    if names.is_of_master:
        yield from _create(text)


def _create(text: str) -> Iterator[str]:
    kinds = [name for name in all_games() if re.search(rf"\b{name}\b", text)]
    named = re.search(r"\b(?:called|named) \W?([\w-]+)", text) or re.search(
        r"league ([\w-]+)", text
    )
    is_asked = re.match(r"(?:start|create|set up|open|(?:a )?new)\b.*\bleague\b", text)
    if not (is_asked and named and len(kinds) == 1) or named[1] in (*kinds, "of", "for", "with"):
        return
    words = ["league create", named[1], kinds[0], *re.findall(r"\b\d+ rounds?|\b\d seats", text)]
    words += [f"seats {count}" for count in re.findall(r"\btables of (\d)", text)]
    yield " ".join(words + re.findall(r"\bfinal\b|[\w-]+=\S+", text))
