"""Recognises our own text when it comes back, however a client has quoted and wrapped it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from html import unescape
from typing import NamedTuple

from adjudicator.mail.keys import find_keys
from adjudicator.mail.parse.body import read_body
from adjudicator.mail.parse.decode import clean, to_text
from adjudicator.mail.parse.limits import Unreadable
from adjudicator.mail.parse.mime import Part, split, top_part

RUN = 6  # words in a row that show a passage to be ours
MOST_AT_A_GLANCE = 300  # words; for more, the close look is the quicker
BY_CHANCE = 2  # words beside a copied example that may happen to be those of our mail

_WORD = re.compile(r"[^\W_]+")
_LINK = re.compile(r"[<\[(](?:mailto|https?|cid):[^\s>\])]*[>\])]?")
_DESCRIPTION = re.compile(r'<img [^>]*alt="([^"]*)"')
_TAG = re.compile(r"<[^<>]*>")
_EXAMPLE = re.compile(r" {4}\S")
_INLINE_EXAMPLE = re.compile(r"(?<!\w)'([^']+)'(?!\w)")


def words_of(line: str) -> tuple[str, ...]:
    """Return the words alone, without the targets that a client prints after links."""
    return tuple(_WORD.findall(_LINK.sub(" ", line).lower()))


class _Line(NamedTuple):
    """A line that we sent. It is `prose` unless it is an example or somebody's quoted words.

    A player may well `retype` an example, or what a refusal quotes of the mail that it refuses.
    """

    text: str
    words: tuple[str, ...]
    prose: bool
    retype: bool


class Found(NamedTuple):
    """Indexes of lines. Those with `prose` of ours can only be part of a copy of our mail."""

    ours: set[int]
    prose: set[int]


def _descriptions(top: Part) -> list[str]:
    """Return our pictures' descriptions, which a client prints when it quotes HTML as text."""
    pages = (part.decoded() for part in top.walk() if part.kind == "text/html")
    return [
        unescape(alt) for alt in _DESCRIPTION.findall(next(pages, b"").decode(errors="replace"))
    ]


def _rough_text(top: Part) -> str:
    """Return all the words of a mail run together, without the cost of reading its HTML."""
    texts = _descriptions(top)
    for part in (one for one in top.walk() if one.kind.startswith("text/")):
        text = to_text(part.decoded(), part.parameter("charset"))
        texts.append(unescape(_TAG.sub("", text)) if part.kind == "text/html" else text)
    return "".join(words_of(clean("\n".join(texts))))


def _runs(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[skip:] for skip in range(RUN)), strict=False)


def _lines_of(top: Part) -> Iterator[_Line]:
    with suppress(Unreadable):  # then a reply that quotes it is past the limit too
        body, is_refusal = read_body(top), top.head["X-Adjudicator-Result"] == "refused"
        examples = {words_of(line) for line in body.plain if _EXAMPLE.match(line)}
        for line in body.plain + body.html + _descriptions(top):
            is_example, is_quote = (words := words_of(line)) in examples, line.startswith(">")
            retype = is_refusal if is_quote else is_example
            yield _Line(line, words, not (is_example or is_quote), retype)


class Echo:
    """The mails that a reply may be quoting. Clients quote either part, so both count."""

    def __init__(self, sent: Sequence[bytes]) -> None:
        self._sent = [(top_part(raw), len(raw)) for raw in sent]

    @cached_property
    def _parts(self) -> list[Part]:
        """The mails, taken apart."""
        parts = []
        for top, size in self._sent:
            with suppress(Unreadable):
                split(top, size)
                parts.append(top)
        return parts

    @cached_property
    def _lines(self) -> list[_Line]:
        return [line for top in self._parts for line in _lines_of(top)]

    @cached_property
    def _words(self) -> list[str]:
        return [word for line in self._lines for word in line.words]

    @cached_property
    def _line_of_word(self) -> list[_Line]:
        return [line for line in self._lines for _ in line.words]

    @cached_property
    def _keys(self) -> set[str]:
        """By the Message-ID, since a player's press could hold a false one."""
        ids = (str(top.head["Message-ID"]) for top, _ in self._sent)
        return {key.removeprefix("key-") for one in ids for key in find_keys(one)}

    @cached_property
    def _squeezed(self) -> str:
        return "".join(self._words)

    @cached_property
    def _starts(self) -> dict[tuple[str, ...], list[int]]:
        starts = defaultdict(list)
        for at, run in enumerate(_runs(self._words)):
            starts[run].append(at)
        return starts

    @cached_property
    def _text(self) -> str:
        return "\n".join(f" {' '.join(line.words)} " for line in self._lines)

    @cached_property
    def _examples(self) -> str:
        found = (one for line in self._lines for one in _INLINE_EXAMPLE.findall(line.text))
        return "\n".join(f" {' '.join(words_of(one))} " for one in found)

    def has(self, text: str) -> bool:
        """Return whether the words stand together in one line that we sent."""
        return f" {' '.join(words_of(text))} " in self._text

    def has_line(self, line: str) -> bool:
        """Do as `has`, but allow for lost spaces and line ends, as between the cells of a table."""
        squeezed = "".join(words_of(line))
        if len(squeezed) >= 12:
            return squeezed in self._squeezed
        return bool(squeezed) and self.has(line)

    def has_whole_line(self, line: str) -> bool:
        return f"\n {' '.join(words_of(line))} \n" in f"\n{self._text}\n"

    def is_in_example(self, line: str) -> bool:
        """Return whether the words are an example in one of our sentences, or part of one."""
        return f" {' '.join(words_of(line))} " in self._examples

    def is_last_line(self, line: str) -> bool:
        """Return whether the line has one of our keys, with which our mails end."""
        return any(key in line.lower() for key in self._keys)

    def find(self, lines: Sequence[str], is_order: Callable[[int], bool]) -> Found:
        """Return the lines that lie wholly in passages of ours, and were not retyped."""
        words = [(word, at) for at, line in enumerate(lines) for word in words_of(line)]
        plain, at = [word for word, _ in words], 0
        if not self._may_have_run(plain):
            return Found(set(), set())
        sources: list[_Line | None] = [None] * len(words)
        while at < len(words):
            length, start = self._longest(plain, at)
            passage = self._line_of_word[start : start + length]
            touched = dict.fromkeys(line for _, line in words[at : at + length])
            is_retyped = sum(not source.retype for source in passage) <= BY_CHANCE
            if is_retyped or all(map(is_order, touched)):
                at += max(1, length - RUN)
            else:
                sources[at : at + length] = passage
                at += length
        placed = [(line, source) for (_, line), source in zip(words, sources, strict=True)]
        ours = {line for line, _ in placed} - {line for line, source in placed if source is None}
        return Found(ours, ours & {line for line, source in placed if source and source.prose})

    def _may_have_run(self, words: Sequence[str]) -> bool:
        """Return whether a run of the words may be ours. Most replies are spared a close look."""
        if len(words) < RUN:
            return False
        if len(words) > MOST_AT_A_GLANCE:
            return True
        ours = "".join(_rough_text(top) for top in self._parts)
        return any("".join(run) in ours for run in _runs(words))

    def _longest(self, words: list[str], at: int) -> tuple[int, int]:
        """Return the length of our longest passage that starts here, and where we have it."""
        best = (0, 0)
        for start in self._starts.get(tuple(words[at : at + RUN]), [])[:20]:
            length, room = RUN, min(len(words) - at, len(self._words) - start)
            while length < room and words[at + length] == self._words[start + length]:
                length += 1
            best = max(best, (length, start))
        return best
