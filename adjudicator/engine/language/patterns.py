"""The small language in which a grammar's forms are written, and its matcher.

    buy             that word, in any letter case
    play|place      one of these
    [tile]          optional; (a b|c) is a group that is not
    [of|the]*       any number of these words, which mean nothing
    <chain>         a piece, whose value goes to the form's function
    <tile+[,] or>   a list of that piece, with what stands between its members
    '>'             a sign that has a meaning in this language

A match never tries the same piece twice at one place, so its cost stays near the line's length.
Where a stretch of the line can be read in two ways, the one that is written first counts.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

Ends = dict[int, tuple[Any, ...]]
"""For each token at which a match can end, the values of the pieces on the way there."""

_TOKEN = re.compile(r"[^\W\d_]+|[0-9]+|\S")
_SYNTAX = re.compile(r"<\w+(?:\+[^>]*)?>|\]\*|[][()|]|'[^' ]'|[^][()|<\s]+")


def tokens_of(text: str) -> list[str]:
    """Return the runs of letters, runs of digits and single signs, in lower case."""
    return [token.lower() for token in _TOKEN.findall(text)]


class ScannedLine:
    """A line that is being matched."""

    def __init__(self, text: str, ignored: str = "") -> None:
        found = [one for one in _TOKEN.finditer(text) if one[0] not in ignored]
        self.text, self.size = text, len(found)
        self.spans = [one.span() for one in found]
        self.tokens = [*(one[0].lower() for one in found), ""]
        self.known: dict[tuple[str, int], Ends] = {}
        self.glued = {
            at + side
            for at, (one, other) in enumerate(pairwise(found))
            if one.end() == other.start() and (one[0] + other[0]).isalnum()
            for side in (0, 1)
        }
        """The tokens that are only a part of a word, as in `FRA3`."""


class Node:
    """A part of a pattern. `width` is the number of values that it gives."""

    width = 0

    def match(self, line: ScannedLine, at: int) -> Ends:
        raise NotImplementedError

    def firsts(self) -> Iterator[str | None]:
        """Yield the words that it can begin with; None for a piece's value, and "" for nothing."""
        yield None


# The pieces that a grammar defines


class OneOf(Node):
    """A piece that is one of the keys, each of one or more words. Its value is the key's."""

    width = 1

    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = {tuple(tokens_of(key)): value for key, value in values.items()}
        self._longest = {key[0]: len(key) for key in sorted(self.values, key=len)}

    def match(self, line: ScannedLine, at: int) -> Ends:
        found: Ends = {}
        for end in range(min(at + self._longest.get(line.tokens[at], 0), line.size), at, -1):
            if (key := tuple(line.tokens[at:end])) in self.values:
                found[end] = (self.values[key],)
        return found


@dataclass
class Word(Node):
    """A piece that is one run of letters or digits. `read` gives its value, or None."""

    read: Callable[[str], object]
    width = 1

    def match(self, line: ScannedLine, at: int) -> Ends:
        value = self.read(line.tokens[at]) if at < line.size else None
        return {} if value is None else {at + 1: (value,)}


def number(digits: int = 6) -> Word:
    """Return a piece that is a whole number."""
    return Word(lambda word: int(word) if re.fullmatch(f"[0-9]{{1,{digits}}}", word) else None)


class Text(Node):
    """A piece that is whole words as they were typed, as few as possible, and fits `pattern`.

    With `to_end`, it is all the rest of the line.
    """

    width = 1

    def __init__(self, pattern: str, to_end: bool = False) -> None:
        self._pattern, self._to_end = re.compile(pattern, re.IGNORECASE), to_end

    def match(self, line: ScannedLine, at: int) -> Ends:
        found: Ends = {}
        if at == line.size or not (most := self._pattern.match(line.text, line.spans[at][0])):
            return found
        for last in range(line.size - 1 if self._to_end else at, line.size):
            if (end := line.spans[last][1]) > most.end():
                break
            if line.text[end : end + 1] in " ,:?" and self._pattern.fullmatch(
                line.text, most.start(), end
            ):
                found[last + 1] = (line.text[most.start() : end],)
        return found


Piece = Node | Mapping[str, Callable[..., object]]
"""A piece may also be patterns of its own, each with the function that makes its value.

If that function gives None, the words are no such piece, whatever the later patterns say.
"""


def same(value: object) -> object:
    """Make a piece's value out of the one piece in its pattern."""
    return value


# The parts of a pattern


@dataclass
class _Literal(Node):
    words: frozenset[str]

    def match(self, line: ScannedLine, at: int) -> Ends:
        fits = line.tokens[at] in self.words and at not in line.glued
        return {at + 1: ()} if fits else {}

    def firsts(self) -> Iterator[str | None]:
        return iter(self.words)


@dataclass
class _Filler(Node):
    words: frozenset[str]

    def match(self, line: ScannedLine, at: int) -> Ends:
        while line.tokens[at] in self.words:
            at += 1
        return {at: ()}

    def firsts(self) -> Iterator[str | None]:
        yield from (None, "")


class _Sequence(Node):
    def __init__(self, parts: Sequence[Node]) -> None:
        self.parts, self.width = parts, sum(part.width for part in parts)

    def match(self, line: ScannedLine, at: int) -> Ends:
        ends: Ends = self.parts[0].match(line, at) if self.parts else {at: ()}
        for part in self.parts[1:]:
            if not ends:
                break
            before, ends = ends, {}
            for start, values in before.items():
                for end, more in part.match(line, start).items():
                    if end not in ends:
                        ends[end] = values + more
        return ends

    def firsts(self) -> Iterator[str | None]:
        for part in self.parts:
            yield from (found := set(part.firsts())) - {""}
            if "" not in found:
                return
        yield ""


class _Either(Node):
    """A choice that has fewer pieces than another gives None for the rest."""

    def __init__(self, choices: Sequence[Node]) -> None:
        self.choices, self.width = choices, max(choice.width for choice in choices)

    def match(self, line: ScannedLine, at: int) -> Ends:
        ends: Ends = {}
        for choice in self.choices:
            for end, values in choice.match(line, at).items():
                if end not in ends:
                    ends[end] = values + (None,) * (self.width - choice.width)
        return ends

    def firsts(self) -> Iterator[str | None]:
        return (word for choice in self.choices for word in choice.firsts())


@dataclass
class _List(Node):
    member: Node
    between: Node
    width = 1

    def match(self, line: ScannedLine, at: int) -> Ends:
        lists = dict(latest := self.member.match(line, at))
        while latest:
            before, latest = latest, {}
            for gap, values in before.items():
                for start in self.between.match(line, gap):
                    for end, more in self.member.match(line, start).items():
                        if end not in lists:
                            lists[end] = latest[end] = values + more
        return {end: (values,) for end, values in lists.items()}

    def firsts(self) -> Iterator[str | None]:
        return self.member.firsts()


@dataclass
class _Named(Node):
    name: str
    forms: Sequence[tuple[Node, Callable[..., object]]]
    width = 1

    @cached_property
    def _by_first(self) -> list[tuple[Node, Callable[..., object], set[str | None] | None]]:
        """Each form with the words that it must begin with, if those are known."""
        forms = ((pattern, make, set(pattern.firsts())) for pattern, make in self.forms)
        return [
            (node, make, None if firsts & {None, ""} else firsts) for node, make, firsts in forms
        ]

    def match(self, line: ScannedLine, at: int) -> Ends:
        if (ends := line.known.get((self.name, at))) is None:
            made: dict[int, object] = {}
            for pattern, make, firsts in self._by_first:
                if firsts is None or line.tokens[at] in firsts:
                    for end, values in pattern.match(line, at).items():
                        if end not in made:
                            made[end] = make(*values)
            ends = {end: (value,) for end, value in made.items() if value is not None}
            line.known[self.name, at] = ends
        return ends

    def firsts(self) -> Iterator[str | None]:
        return (word for pattern, _ in self.forms for word in pattern.firsts())


@dataclass
class Compiler:
    """Turns patterns into nodes. Raises `ValueError` for one that is badly written."""

    pieces: Mapping[str, Piece]
    words: set[str] = field(default_factory=set)
    """Those that the patterns so far have spelt out."""
    _named: dict[str, Node] = field(default_factory=dict)

    def compile(self, pattern: str) -> Node:
        left = [*_SYNTAX.findall(pattern), ""][::-1]
        node = self._sequence(left)
        if left != [""]:
            raise ValueError(f"The pattern '{pattern}' has a stray '{left[-1]}'.")
        return node

    def _sequence(self, left: list[str]) -> Node:
        """Compile a sequence, in which `a|b c` is `(a|b) c`. In a group it is `a|(b c)`."""
        parts = []
        while left[-1] not in ("", "]", "]*", ")"):
            choices = [self._part(left)]
            while left[-1] == "|":
                left.pop()
                choices.append(self._part(left))
            parts.append(_either(choices))
        return _sequence(parts)

    def _group(self, left: list[str]) -> list[Node]:
        choices: list[list[Node]] = [[]]
        while left[-1] not in ("", "]", "]*", ")"):
            if left[-1] == "|":
                left.pop()
                choices.append([])
            else:
                choices[-1].append(self._part(left))
        if not left[-1]:
            raise ValueError("A pattern has a bracket that is never closed.")
        return [_sequence(parts) for parts in choices]

    def _part(self, left: list[str]) -> Node:
        token = left.pop()
        if token in "[(":
            group = _either(self._group(left))
            if left.pop() == "]*":
                return _Filler(frozenset(filter(None, group.firsts())))
            return _Either([group, _Sequence([])]) if token == "[" else group
        if token.startswith("<"):
            name, plus, between = token[1:-1].partition("+")
            return _List(self._piece(name), self.compile(between)) if plus else self._piece(name)
        node, words = _spelt_out(token)
        self.words.update(words)
        return node

    def _piece(self, name: str) -> Node:
        if name not in self.pieces:
            raise ValueError(f"A pattern has <{name}>, and there is no such piece.")
        if isinstance(piece := self.pieces[name], Node):
            return piece
        if name not in self._named:
            forms = [(self.compile(pattern), make) for pattern, make in piece.items()]
            self._named[name] = _Named(name, forms)
        return self._named[name]


@cache
def _spelt_out(token: str) -> tuple[Node, list[str]]:
    """Return the node for a word or a quoted sign, and the words in it."""
    words = [token[1]] if re.fullmatch("'.'", token) else tokens_of(token)
    node = _sequence([_Literal(frozenset([word])) for word in words])
    return node, [word for word in words if word.isalpha()]


def _sequence(parts: Sequence[Node]) -> Node:
    return parts[0] if len(parts) == 1 else _Sequence(parts)


def _either(choices: Sequence[Node]) -> Node:
    literals = [choice for choice in choices if isinstance(choice, _Literal)]
    if len(literals) == len(choices):
        return _Literal(frozenset(word for literal in literals for word in literal.words))
    return choices[0] if len(choices) == 1 else _Either(choices)
