"""Reads a line as orders or as a command, by a list of forms. `patterns` explains their syntax."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from adjudicator.engine.language import suggest
from adjudicator.engine.language.patterns import Compiler, Node, Piece, ScannedLine
from adjudicator.engine.refusal import Refusal

T = TypeVar("T", covariant=True)

MOST_IN_A_LINE = 16  # places at which one order of a line may end and the next begin
REMEMBERED_LINES = 4096
LONGEST_REMEMBERED = 120

_POLITE = re.compile(r"^please,? |[,.!]? (?:please|thanks|thank you)$", re.IGNORECASE)


@dataclass(frozen=True)
class Form(Generic[T]):
    """One way to write an order. `make` gets the values of the pattern's pieces, in their order.

    It may give None for values that make no order. The help lists the `examples` under `title`.
    Nothing may follow an order that `ends_line`, since that might be meant as a part of it. One
    that `is_link`, such as a condition, needs no comma before or after it, and is never suggested.
    """

    pattern: str
    make: Callable[..., T | None]
    title: str = ""
    examples: Sequence[str] = ()
    _: KW_ONLY
    ends_line: bool = False
    is_link: bool = False


def tidy(line: str) -> str:
    """Return the line without its 'please' or 'thanks', and without punctuation around it."""
    text, before = " ".join(line.split()), None
    for _ in range(3):  # as in: "'play 5C' please!"
        if text == before:
            break
        before, text = text, text.rstrip(".!, ").strip("\"'`*; ").rstrip(".!, ")
        text = _POLITE.sub("", text.strip("_") if text.startswith("_") else text)
    return text


class Grammar(Generic[T]):
    """The forms of a game's orders, and the pieces that their patterns name.

    A line may hold several orders, with `;`, a comma, 'and' or 'then' between them. The signs
    in `ignored` count as spaces.
    """

    def __init__(
        self,
        *forms: Form[T],
        pieces: Mapping[str, Piece] | None = None,
        ignored: str = "",
    ) -> None:
        self.forms, self._ignored = forms, ignored
        compiler = Compiler(pieces or {})
        patterns = [compiler.compile(form.pattern) for form in forms]
        self._compiled: list[tuple[Form[T], Node, set[str | None]]] = [
            (form, pattern, set(pattern.firsts()))
            for form, pattern in zip(forms, patterns, strict=True)
        ]
        self.words = frozenset(compiler.words)
        self._remembered = lru_cache(REMEMBERED_LINES)(self._parse)

    @cached_property
    def verbs(self) -> list[str]:
        """The words that an order can begin with."""
        return self._first_words(of_links=False)

    @cached_property
    def first_words(self) -> frozenset[str]:
        """The verbs, and the words that a link can begin with."""
        return frozenset((*self.verbs, *self._first_words(of_links=True)))

    def _first_words(self, of_links: bool) -> list[str]:
        own = (words for form, _, words in self._compiled if form.is_link == of_links)
        firsts = {word for words in own for word in words}
        return sorted(word for word in firsts if word and word.isalpha())

    @cached_property
    def help(self) -> dict[str, list[str]]:
        """The examples, by their titles."""
        examples: dict[str, list[str]] = {}
        for form in self.forms:
            examples.setdefault(form.title, []).extend(form.examples)
        return {title: lines for title, lines in examples.items() if lines}

    def read(self, line: str) -> tuple[T, ...]:
        """Return the orders in a line, or none for chatter. Raise `Refusal` for a near miss."""
        if orders := self.parse(line):
            return orders
        suggest.check(tidy(line), self.verbs, self.help, self.parse)
        return ()

    def parse(self, line: str) -> tuple[T, ...]:
        """Return the orders in a line, or none unless all of it is orders.

        Raise `Refusal` if two forms read it in different ways.
        """
        return self._remembered(line) if len(line) <= LONGEST_REMEMBERED else self._parse(line)

    def exactly(self, text: str) -> T | None:
        """Return the one order that is the whole text, with nothing tidied away."""
        return next((order for _, order in self._readings(text)), None)

    def _parse(self, line: str) -> tuple[T, ...]:
        if found := self._one(line):
            return (found[1],)
        # The stretches of the line and the gaps between them alternate.
        parts = self._gap.split(tidy(line))
        if not 1 < len(parts) <= 2 * MOST_IN_A_LINE:
            return ()
        orders = []
        while parts:
            ends = range(len(parts), 0, -2)
            longest = ((end, one) for end in ends if (one := self._one("".join(parts[:end]))))
            end, found = next(longest, (0, None))
            if found is None or (found[0].ends_line and end < len(parts)):
                return ()
            orders.append(found[1])
            del parts[: end + 1]
        return tuple(orders)

    @cached_property
    def _gap(self) -> re.Pattern[str]:
        join = r"(?:[,.]?(?: and| then)+|[,.])"
        verbs = "|".join(self.verbs)
        gaps = [r"(?: ?;)+(?:,? and| then)* ?", rf"{join} (?=(?:please )?(?:{verbs})\b)"]
        if links := "|".join(sorted({*self._first_words(of_links=True)} - {"or", "no", "in"})):
            after = r"(?:(?<=:)|(?<=\belse)|(?<=\botherwise)|(?<=\bdeadline))"
            gaps += [rf"[,.]? (?=(?:{links})\b)", rf"{after} (?=(?:{verbs})\b)"]
        return re.compile(f"({'|'.join(gaps)})", re.IGNORECASE)

    def _one(self, text: str) -> tuple[Form[T], T] | None:
        tidied = tidy(text)
        readings = list(self._readings(tidied))
        if not readings and tidied != text:
            readings = list(self._readings(text))
        if others := [order for _, order in readings if order != readings[0][1]]:
            raise Refusal(f"That could mean '{readings[0][1]}' or '{others[0]}'. Say which.")
        return readings[0] if readings else None

    def _readings(self, text: str) -> Iterator[tuple[Form[T], T]]:
        line = ScannedLine(text, self._ignored)
        first = line.tokens[0]
        for form, pattern, firsts in self._compiled:
            if first in firsts or None in firsts:
                values = pattern.match(line, 0).get(line.size)
                if values is not None and (order := form.make(*values)) is not None:
                    yield form, order
