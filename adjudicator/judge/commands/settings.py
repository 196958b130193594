"""Reads the settings that follow a command, such as `players 4 deadline="Tue,Fri 20:00 UTC"`."""

import re

from adjudicator.engine.options import read_pairs
from adjudicator.times import HOUR, MONTHS

_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_COUNTED = r"(?:players?|bots?|rounds?|seats?)"
_ZONE = rf"(?!final\b|{_COUNTED}\b)[\w/+-]+(?![\w/+-]| ?=)"
_HOURS = rf"[{_QUOTES}]?[a-z][a-z, -]{{1,70}} {HOUR}(?: {_ZONE})?[{_QUOTES}]?"
_SPAN = r"[0-9]+ ?(?:weeks?|days?|hours?|minutes?|[wdhm])\b"
_LATER_NAME = rf", ?(?!final\b|{_COUNTED}\b)[a-z]+\b(?: [a-z]+(?=,))?(?! ?=)"
_NAMES = rf"[{_QUOTES}]?[a-z]+(?: [a-z]+)?(?:{_LATER_NAME}){{3,20}}[{_QUOTES}]?"
_NUMBERS = rf"[0-9.]+(?:, ?[0-9.]+\b(?! {_COUNTED}\b)){{1,20}}"
_DAY = rf"[0-9]{{1,2}}\w{{0,2}} (?:{'|'.join(one[:3] for one in MONTHS)})[a-z]*(?: [0-9]{{4}})?"
_VALUE = rf"{_HOURS}|{_NUMBERS}|{_DAY}|{_SPAN}|{_NAMES}(?![^\s,])|[^\s=]+"
_PAIR = rf"(?P<key>[\w-]+) ?= ?(?P<value>{_VALUE})|deadline (?P<span>{_SPAN})"
_ONE = re.compile(
    rf"{_PAIR}|(?P<noun>{_COUNTED}) (?P<count>[0-9]+)"
    rf"|(?:for |with )?(?P<number>[0-9]+) (?P<of>{_COUNTED})"
    r"|(?:at )?tables of (?P<size>[0-9]+)|(?:(?:and|with) )?(?P<final>(?:an? |no )?final)",
    re.IGNORECASE,
)
_UNNAMED = re.sub(r"\?P<\w+>", "?:", _ONE.pattern)
SETTINGS = rf"(?:{_UNNAMED})(?:,? (?:{_UNNAMED}))*"


def read_settings(text: str | None) -> dict[str, str]:
    """Return the values by their keys, in text that fits `SETTINGS`."""
    words = []
    for one in _ONE.finditer(text or ""):
        if one["key"]:
            words.append(f"{one['key']}={one['value'].strip(',' + _QUOTES)}")
        elif one["final"]:
            words.append(f"final={not one['final'].lower().startswith('no')}")
        elif one["span"] or one["size"]:
            words.append(f"deadline={one['span']}" if one["span"] else f"seats={one['size']}")
        else:
            noun = (one["noun"] or one["of"]).lower().rstrip("s")
            words.append(f"{noun}s={one['count'] or one['number']}")
    return read_pairs(words)
