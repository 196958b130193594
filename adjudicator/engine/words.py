"""Small helpers for reading and writing words, shared by the games and the judge."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

Key = TypeVar("Key", int, tuple[int, ...])

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join the items as in `A, B and C`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def in_quotes(items: Iterable[object]) -> str:
    """Join the items as in `'play 7C' and 'buy none'`."""
    return listed(f"'{item}'" for item in items)


def money(amount: int) -> str:
    return f"${amount:,}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Return the known word that `word` is a likely misspelling of."""
    from rapidfuzz import distance, process  # it would slow the start of every shell command

    scorer = distance.OSA.normalized_similarity
    found = process.extractOne(word, list(known), scorer=scorer, score_cutoff=cutoff)
    return found[0] if found else None


def one_slip_from(word: str, known: Sequence[str]) -> list[str]:
    """Return the known words that differ by one letter, or by two neighbours changing places."""
    from rapidfuzz import distance, process

    found = process.extract(word, known, scorer=distance.OSA.distance, score_cutoff=1, limit=None)
    return [one for one, _, _ in found]


def ranks(keys: Sequence[Key]) -> list[int]:
    """Return the places, from 1 for the highest key. Equals share a place."""
    return [1 + sum(other > key for other in keys) for key in keys]


def ordinal(number: int) -> str:
    """Return `first` to `tenth`."""
    return _ORDINALS[number - 1]


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
