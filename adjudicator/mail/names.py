"""Makes a name for someone who has chosen none, from the name that their mail comes under."""

import re
import unicodedata
from itertools import groupby

from anyascii import anyascii

_TITLES = re.compile(r"(?i)^\s*(?:(?:dr|prof|mrs?|ms|miss|mx|revd?|sir)\.? +)+(?=\S)")
_SUFFIX = re.compile(r"(?i:jr|sr|esq|ph\.? ?d|[bm]\.?sc|ii|iii|iv)\.?")
_LETTERS = re.compile(r"(?:[A-Z][a-z]?\.){2,}|[A-Z]{2}")  # begin the like of M.D. and OBE
_PARTICLES = ("van", "von", "de", "del", "della", "di", "da", "du", "la", "le", "al", "el", "st")


def given_name(display_name: str, address: str) -> str:
    """Return Ann for `Ann Lee`, `Lee, Ann` and `Ann Lee, PhD`, or else the address's first word."""
    local = address.partition("@")[0]
    source = "" if "@" in display_name else _given_part(display_name, local)
    name = _words(f"{source} {local} Player")[0]
    return name[:1].title() + name[1:]


def _given_part(display_name: str, local: str) -> str:
    """Return the part between commas that begins with the first name."""
    parts = [_TITLES.sub("", part).strip() for part in display_name.split(",")]
    parts = [part for part in parts if _words(part) and not _SUFFIX.fullmatch(part)]
    if len(parts) < 2:
        return "".join(parts)
    first, second = parts[:2]
    words = _words(anyascii(first).lower())
    if len(words) < 2 or words[0] in _PARTICLES:
        return second
    # Two words may be a whole name before a role, or a surname such as García López.
    if _LETTERS.match(second) and not first.isupper():
        return first
    other = anyascii(_words(second)[0]).lower()
    is_second = other in local or local.startswith(other[:1] + words[0])
    return second if first.isupper() or is_second else first


def _words(text: str) -> list[str]:
    """Split text into names. A pattern for words would break at the vowel signs of Hindi."""
    runs = groupby(re.sub(r"'s\b", "", text), _is_in_name)
    words = ("".join(run).strip("-_'\ufe0f") for is_word, run in runs if is_word)
    return [word for word in words if word[:1].isalnum()]


def _is_in_name(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LMN" or letter in "-_'"
