"""Finds the options that a request sets in passing, as in 'three bots and two days a move'."""

import re
from contextlib import suppress

from adjudicator import times
from adjudicator.engine.game import Refusal
from adjudicator.judge.asking import speech
from adjudicator.judge.asking.pieces import Finder, Word
from adjudicator.judge.commands.settings import SETTINGS, read_settings

_HOURS = re.compile(
    rf"(?i)\b((?:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|daily)(?:,? and |, ?|-| ))+)(?:at )?"
    rf"({times.HOUR})"
)
LONGEST = 1000  # characters that are looked at
_COUNTED = ("players", "friends", "bots", "rounds", "seats")


def spelt(finder: Finder, unused: list[Word], text: str, friends: int = 0) -> str:
    """Return the options as a command takes them. Their pieces are then no longer `unused`."""
    found = []
    if hours := _HOURS.search(text[:LONGEST]):
        found.append(f'deadline="{hours[1].strip(", ")} {hours[2]}"')
        unused[:] = [one for one in unused if one.kind != "DATE"]
    wanted = finder.words(speech.as_wanted(text[:LONGEST]))
    words = [(term, word) for word in wanted if (term := finder.term(word))]
    terms, used = [term for term, _ in words], set[int]()
    for setting in finder.matcher.settings:
        for phrase in map(finder.matcher.terms, setting.examples):
            for at in range(len(terms)):
                places = range(at, at + len(phrase))
                if terms[at : places.stop] == phrase and not used.issuperset(places):
                    pieces = [at for at in places if words[at][1].kind in ("NUMBER", "PERIOD")]
                    if not used.intersection(pieces):
                        used.update(places)
                        found.append(_filled(setting.name, [words[at][1] for at in pieces]))
    taken = [words[at][1] for at in used if words[at][1].kind in ("NUMBER", "PERIOD")]
    found += [word.value for _, word in words if word.kind == "OPTION"]
    unused[:] = [one for one in unused if one not in taken and one.kind != "OPTION"]
    return merged(*reversed(found), friends=friends)


def _filled(name: str, pieces: list[Word]) -> str:
    for piece in pieces:
        name = name.replace(piece.kind, piece.value)
        if "DAYS" in name:
            name = name.replace("DAYS", str(times.duration(piece.value).days))
    return name


def merged(*texts: str, friends: int = 0) -> str:
    """Return the options of all the texts, in which a later one replaces an earlier.

    Unless they give the number of players, there is a seat for each of the `friends`.
    """
    values = dict[str, str]()
    for text in (one for one in texts if re.fullmatch(SETTINGS, one, re.IGNORECASE)):
        with suppress(Refusal):
            values |= read_settings(text)
    if friends:
        values.setdefault("players", str(1 + friends + int(values.get("bots", 0))))
    keys = sorted(values, key=lambda key: _COUNTED.index(key) if key in _COUNTED else len(_COUNTED))
    return " ".join(_spell(key, values[key]) for key in keys)


def _spell(key: str, value: str) -> str:
    if key == "final":
        return "final" if value.lower() == "true" else "no final"
    if key in _COUNTED:
        return f"{key} {value}"
    return f'{key}="{value}"' if " " in value and not value[0].isdecimal() else f"{key}={value}"
