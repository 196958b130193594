"""The words for the powers of 1630 Something. A club's data file may add any others."""

import re
from functools import cache

from adjudicator.games.sixteen30.rules.data import PLAIN_WORDS, built_in

SIDES = ("yes", "no", "abstain")
_OTHER_NAMES = {"germany": "GER", "austria": "AUS", "habsburg": "AUS", "habsburgs": "AUS"}


@cache
def known_powers() -> dict[str, str]:
    """Return the codes of the built-in powers, by their codes and names in lower case."""
    countries = built_in().countries(italy=True)
    names = {country.name.lower(): code for code, country in countries.items()}
    return {code.lower(): code for code in countries} | names | _OTHER_NAMES


def power_named(word: str) -> str | None:
    """Return the code of a built-in power, or else any word that could name a power."""
    if re.fullmatch("[a-z]{3,20}", word) and word not in PLAIN_WORDS:
        return known_powers().get(word, word.upper())
    return None


def power_coded(word: str) -> str | None:
    """Return the same, but take only a code for a power that is not built in."""
    return power_named(word) if len(word) == 3 or word in known_powers() else None
