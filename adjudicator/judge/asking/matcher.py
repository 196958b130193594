"""Ranks the intents by how well their examples account for a sentence.

This is naive Bayes on words and pairs of words. Nothing is trained or indexed: each intent's
examples are one string of terms, in which a sentence's own few terms are counted when it comes.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log
from pathlib import Path
from typing import NamedTuple

from adjudicator.engine.words import one_slip_from
from adjudicator.judge.asking.examples import SETTING, Book, Intent, read_book

SHORTLIST, LONGEST_PHRASE = 12, 8
SMOOTHING = 120  # so many words of ordinary text count as part of every intent
PAIR_WEIGHT, COVER_WEIGHT, EXAMPLE_BONUS = 0.25, 4, 6

_BREAK = "|"
_SPACED = str.maketrans(dict.fromkeys("?!.,:;'\"()-/", " ") | {"\n": _BREAK})
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ly|(?<![su])s)$")
_WHOLE = re.compile(r"(?i)(note|tile|they|here|every|all(?=y|ie))(?:y|ie)?[sd]?")
"""Words that would otherwise be cut down to 'not', 'til', 'the', 'her', 'ever' and 'all'."""


class Match(NamedTuple):
    """`score` is the log of how much likelier the words are for this intent than for any text.

    `cover` is the part of the words that its examples have, in which rare words weigh more.
    """

    score: float
    cover: float
    intent: Intent


def stem(word: str) -> str:
    """Return what is left of a word without its ending. A placeholder stays as it is."""
    if len(word) < 4:
        return word.lower()
    if word.isupper():
        return word
    if whole := _WHOLE.fullmatch(word):
        return f"{whole[1].lower()}_"
    word = _ENDING.sub("", word.lower()).rstrip("e")
    return word[:-1] if word[-2:-1] == word[-1:] else word.removesuffix("y").removesuffix("i")


class _Terms(dict[str, str]):
    """Gives the term that each word of the examples counts as, or '' for one to skip."""

    def __init__(self, book: Book) -> None:
        entries = [(one, words[0]) for words in book.same for one in words]
        entries += [(one, "") for one in book.skip]
        self.phrases = {one: first for one, first in entries if " " in one and one != first}
        self.same = {stem(one): stem(first) for one, first in entries if " " not in one + first}

    def of(self, word: str) -> str:
        return self.same.get(root := stem(word), root)

    def __missing__(self, word: str) -> str:
        self[word] = term = self.of(word)
        return term


class Matcher:
    def __init__(self, book: Book) -> None:
        self._terms, every = _Terms(book), book.intents.values()
        self.settings = [one for one in every if one.kind == SETTING]
        terms = {one: self.terms(f"|{one.text}") for one in every if one.kind != SETTING}
        self._texts = {one: f" {' '.join(some)} " for one, some in terms.items()}
        self._all, self._size = "".join(self._texts.values()), sum(map(len, terms.values()))
        self._costs = {one: log(1 + len(some) / SMOOTHING) for one, some in terms.items()}
        self._counts = lru_cache(2000)(self._count)

    @property
    def intents(self) -> Iterable[Intent]:
        return self._texts

    def terms(self, examples: str) -> list[str]:
        text = examples.replace("\u2019", "'").replace("n't", " not").translate(_SPACED)
        return list(filter(None, map(self._terms.__getitem__, text.replace("|", " | ").split())))

    def plainer(self, words: Sequence[str]) -> tuple[int, list[str]]:
        """Return the length of the listed phrase that they begin with, and what it counts as."""
        for length in range(min(len(words), LONGEST_PHRASE), 1, -1):
            if (first := self._terms.phrases.get(" ".join(words[:length]))) is not None:
                return length, first.split()
        return 0, []

    def knows(self, word: str) -> bool:
        """Return whether the examples have it as an ordinary word."""
        return word in self._terms or stem(word) in self._terms.same

    def term(self, word: str) -> str:
        """Return the term for a word of a mail, or for the known word that is one slip away."""
        term = self._terms.of(word)
        if 3 < len(word) < 15 and word.islower() and not self.knows(word) and term not in self._all:
            near = [one for one in one_slip_from(word, list(self._terms)) if one[0] == word[0]]
            swapped = [one for one in near if sorted(one) == sorted(word)]
            if meant := swapped or (near if len(word) > 5 else []):
                return self._terms[meant[0]]
        return term

    def rank(self, terms: Sequence[str], pieces: Iterable[str] = ()) -> list[Match]:
        """Return the likeliest intents, the best first. Those `pieces` also count as PIECE."""
        scores, covers = dict.fromkeys(self._texts, 0.0), dict.fromkeys(self._texts, 0.0)
        known, total = 0, 0.0
        for term in dict.fromkeys(terms):
            counts = self._counts(term)
            if term in pieces:
                counts = self._counts("PIECE") | counts
            usual = (sum(counts.values()) + 0.5) / self._size
            known, total = known + bool(counts), total + (weight := min(-log(usual), 8) - 2)
            for intent, count in counts.items():
                scores[intent] += log(1 + count / (SMOOTHING * usual))
                covers[intent] += weight
        rough = {one: scores[one] - known * self._costs[one] for one in scores if scores[one]}
        pairs = {f"{one} {other}" for one, other in pairwise([_BREAK, *terms, _BREAK])}
        usuals = {pair: self._all.count(f" {pair} ") / self._size for pair in sorted(pairs)}
        found = []
        for intent in sorted(rough, key=lambda one: -rough[one])[:SHORTLIST]:
            text, score = self._texts[intent], rough[intent]
            for pair, usual in usuals.items():
                if usual:
                    gain = log(1 + text.count(f" {pair} ") / (SMOOTHING * usual))
                    score += PAIR_WEIGHT * (gain - self._costs[intent])
            if f"| {' '.join(terms)} |" in text:
                score += EXAMPLE_BONUS
            score += log(text.count(_BREAK) / 25) + COVER_WEIGHT * (covers[intent] / total - 0.7)
            found.append(Match(score, covers[intent] / total, intent))
        return sorted(found, key=lambda one: -one.score)

    def share(self, intent: Intent, placeholder: str) -> float:
        """Return the part of an intent's examples that have the placeholder."""
        text = self._texts[intent]
        return sum(placeholder in one for one in text.split(_BREAK)) / (text.count(_BREAK) + 1)

    def _count(self, term: str) -> dict[Intent, int]:
        spaced = f" {term} "
        texts = self._texts.items() if spaced in self._all else ()
        return {intent: count for intent, text in texts if (count := text.count(spaced))}


@lru_cache(16)
def matcher_for(folders: tuple[Path, ...], games: tuple[str, ...]) -> Matcher:
    return Matcher(read_book(folders, games))
