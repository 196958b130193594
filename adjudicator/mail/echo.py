"""Recognises our own text when it comes back, however a client has quoted and wrapped it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from html import unescape

from adjudicator.mail.body import read_body
from adjudicator.mail.keys import find_keys
from adjudicator.mail.limits import Unreadable
from adjudicator.mail.mime import Part, split, top_part

RUN = 6  # words in a row that show a passage to be ours

_WORD = re.compile(r"[^\W_]+")
_LINK = re.compile(r"[<\[(](?:mailto|https?|cid):[^\s>\])]*[>\])]?")
_DESCRIPTION = re.compile(r'<img [^>]*alt="([^"]*)"')


def words_of(line: str) -> tuple[str, ...]:
    """The words alone, without the targets that a client prints after links."""
    return tuple(_WORD.findall(_LINK.sub(" ", line).lower()))


def _descriptions(top: Part) -> list[str]:
    """Of our pictures. A client that quotes HTML as text prints them in their place."""
    pages = (part.decoded() for part in top.walk() if part.kind == "text/html")
    return [
        unescape(alt) for alt in _DESCRIPTION.findall(next(pages, b"").decode(errors="replace"))
    ]


class Echo:
    """The mails that a reply may be quoting. Clients quote either part, so both count."""

    def __init__(self, sent: Sequence[bytes]) -> None:
        self._sent = sent

    @cached_property
    def _shown(self) -> list[str]:
        lines: list[str] = []
        for raw in self._sent:
            with suppress(Unreadable):  # then a reply that quotes it is past the limit too
                split(top := top_part(raw), len(raw))
                body = read_body(top)
                lines += body.plain + body.html + _descriptions(top)
        return lines

    @cached_property
    def _lines(self) -> list[tuple[str, ...]]:
        return [words_of(line) for line in self._shown]

    @cached_property
    def _keys(self) -> set[str]:
        """By the Message-ID, since a player's press could hold a false one."""
        ids = (str(top_part(raw).head["Message-ID"]) for raw in self._sent)
        return {key.removeprefix("key-") for one in ids for key in find_keys(one)}

    @cached_property
    def _squeezed(self) -> str:
        return "".join(self._words)

    @cached_property
    def _words(self) -> list[str]:
        return [word for line in self._lines for word in line]

    @cached_property
    def _starts(self) -> dict[tuple[str, ...], list[int]]:
        starts = defaultdict(list)
        for at in range(len(self._words) - RUN + 1):
            starts[tuple(self._words[at : at + RUN])].append(at)
        return starts

    @cached_property
    def _text(self) -> str:
        return "\n".join(f" {' '.join(line)} " for line in self._lines)

    def has(self, text: str) -> bool:
        """Whether the words stand together in one line that we sent."""
        return f" {' '.join(words_of(text))} " in self._text

    def has_line(self, line: str) -> bool:
        """The same, allowing for lost spaces and line ends, as between the cells of a table."""
        squeezed = "".join(words_of(line))
        if len(squeezed) >= 12:
            return squeezed in self._squeezed
        return bool(squeezed) and self.has(line)

    def is_last_line(self, line: str) -> bool:
        """Our mails end with their key."""
        return any(key in line.lower() for key in self._keys)

    def find(self, lines: Sequence[str], is_order: Callable[[str], bool]) -> set[int]:
        """The lines that lie wholly in passages of ours.

        A passage of nothing but orders does not count: that is a player copying our example.
        """
        words = [(word, at) for at, line in enumerate(lines) for word in words_of(line)]
        if len(words) < RUN:
            return set()
        plain, ours, at = [word for word, _ in words], [False] * len(words), 0
        while at < len(words):
            length = self._longest(plain, at)
            touched = dict.fromkeys(line for _, line in words[at : at + length])
            if any(not is_order(lines[line]) for line in touched):
                ours[at : at + length] = [True] * length
                at += length
            else:
                at += max(1, length - RUN)
        foreign = {line for (_, line), mine in zip(words, ours, strict=True) if not mine}
        return {line for _, line in words} - foreign

    def _longest(self, words: list[str], at: int) -> int:
        best = 0
        for start in self._starts.get(tuple(words[at : at + RUN]), [])[:20]:
            length, room = RUN, min(len(words) - at, len(self._words) - start)
            while length < room and words[at + length] == self._words[start + length]:
                length += 1
            best = max(best, length)
        return best
