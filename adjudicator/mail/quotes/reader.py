"""Separates what a person typed from what they quoted.

A line is dropped only if a mail program marked it as quoted, or if it stands in a copy of our mail.
Anything else that resembles our mail may have been typed, so it is kept.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import NamedTuple

from adjudicator.mail.parse.limits import Unreadable
from adjudicator.mail.quotes.echo import Echo, Found, words_of
from adjudicator.mail.quotes.headings import ADDRESS, LOOK_AHEAD, MARKED, heading_length, unglued
from adjudicator.mail.quotes.wrapping import joined, may_be_wrapped

OURS = "\0"  # in place of an unmarked line of our own; no cleaned text has this character
PASTED = "> "  # before a sentence of ours that stands among the sender's own lines
A_FEW = 3  # lines that a player may have pasted from our mail, without quoting it
LONGEST_JOINED = 900

_AFTERTHOUGHT = re.compile(
    r"(?:p\.? ?s\b|(?:(?:no|oh|ah|hm+|sorry)\W+)*(?:wait\b|(?:hang|hold) on\b|actually\b"
    r"|(?:wh)?oops|i meant\b|correction|(?:scratch|scrap|make|change) that\b|never ?mind"
    r"|sorry,? make|on second thought|(?:i(?:'ve| have)? )?changed my mind))",
    re.IGNORECASE,
)


class Syntax(NamedTuple):
    """Whether the judge would act on a line, and whether a line opens or closes a block.

    A block, such as press, is text to be passed on. It is kept whole and as it was typed.
    """

    is_order: Callable[[str], bool]
    opens_block: Callable[[str], object]
    closes_block: Callable[[str], object]


@dataclass(frozen=True)
class Reader:
    echo: Echo
    sender: str
    syntax: Syntax

    def typed(self, lines: Sequence[str]) -> list[str]:
        """Return the sender's own lines, with an empty one wherever something was left out.

        A block is one string with line breaks in it. Raise `Unreadable` if an order may as well
        have been pasted as typed.
        """
        own: list[str] = []
        given = [part for line in lines for part in unglued(line.strip())]
        for heading, part in self._parts(self._marked(given)):
            first = next((line for line in part if line), ">")
            if not heading or MARKED.match(first):
                own += _unsigned(part)
            elif self._is_unmarked_copy(heading, part):
                own += _unsigned(part[part.index(OURS) :])
            else:
                break
        while own[-3:] == ["", "", ""]:  # a long quote would cost every later step its lines
            own.pop()
        return own

    def _marked(self, given: list[str]) -> list[str]:
        """Return the lines, with `>` for each marked one and `OURS` for each of a copy."""
        lines = self._with_tails(given)
        blocks = list(self._blocks(given, lines))
        for block in blocks:
            lines[block] = [""] * len(given[block])
        found = Found(set(), set())
        if not self._is_orders_and_quote(lines):  # which spares the reading of our own mail
            found = self.echo.find(lines, lambda at: self._is_acted_on(lines, at))
        copy = self._copy(given, lines, found)
        for at in found.ours.difference(copy):
            if self.syntax.is_order(lines[at]) and not is_free_text(lines[at], self.syntax):
                raise Unreadable(
                    f"I cannot tell whether '{lines[at][:100]}' is your order, or was pasted from "
                    "my mail with the words around it. Send just the orders that you mean."
                )
        heading = self._heading_of(lines, copy)
        for at, line in enumerate(lines):
            if at in heading:
                continue
            # Within a copy even a lone line of ours is quoted, so that no press in it can pass for
            # a heading or an order, however it is broken up.
            may_be_ours = at in copy or self.echo.is_last_line(line)
            if may_be_ours and (at in found.ours or self.echo.has_line(line)):
                lines[at] = OURS
            elif at in found.prose and not self.echo.is_in_example(line):
                lines[at] = PASTED + line
        for block in reversed(blocks):
            is_ours = block.start in copy and all(
                self.echo.has_line(line) or not words_of(line) for line in given[block]
            )
            lines[block] = [OURS if is_ours else "\n".join(given[block])]
        return lines

    def _heading_of(self, lines: list[str], copy: range) -> range:
        """Return where the mail program's own heading stands, at the top of a copy."""
        top = lines[copy.start : copy.start + LOOK_AHEAD]
        if not copy or self.echo.has_line(top[0]):
            return range(0)
        return range(copy.start, copy.start + heading_length(top, self.syntax.is_order))

    def _is_orders_and_quote(self, lines: list[str]) -> bool:
        """Return whether there are only a few orders, and then a marked quote with its heading."""
        top = [*filter(None, takewhile(lambda line: line != ">", lines))]
        unmarked = sum(line not in ("", ">") for line in lines)
        if not 0 < len(top) <= LOOK_AHEAD or unmarked > len(top):
            return False
        heading = [*dropwhile(self.syntax.is_order, top)]
        length = heading_length(heading, self.syntax.is_order) if heading else 0
        return ">" in lines and len(heading) == length

    def _with_tails(self, lines: list[str]) -> list[str]:
        """Mark the tail of a quoted line, which loses its mark when it is wrapped again."""
        result, before = list[str](), ""
        for line in lines:
            marked = MARKED.match(line)
            was_cut = words_of(before) or before.count(">") > 1
            tail = not marked and line and was_cut and self.echo.has(f"{before} {line}")
            result.append(">" if marked or tail else line)
            before = line if marked else f"{before} {line}" if tail else ""
        return result

    def _blocks(self, given: list[str], lines: list[str]) -> Iterator[slice]:
        """Yield each block that surely ends where it seems to. The judge refuses any other."""
        start = None
        for at, line in enumerate(lines):
            if self.syntax.opens_block(line):
                start = at
            elif line == "--":
                start = None
            elif start is not None and self.syntax.closes_block(line):
                if not self._holds_quote(given[start + 1 : at]):
                    yield slice(start, at + 1)
                start = None

    def _holds_quote(self, lines: list[str]) -> bool:
        """Return whether the lines have a quoted mail in them, which may show a hand."""
        if not any(map(self.echo.is_last_line, lines)) and self._heading(lines) is None:
            return False
        return sum(bool(MARKED.match(line)) or self.echo.has_line(line) for line in lines) > A_FEW

    def _heading(self, lines: list[str], unmarked: bool = False) -> int | None:
        """Return where the first heading of a quote stands; if asked, of an `unmarked` one."""
        for at in range(len(lines)):
            if length := heading_length(lines[at : at + LOOK_AHEAD], self.syntax.is_order):
                below = lines[at + length : at + length + LOOK_AHEAD]
                if not (unmarked and next(filter(None, below), ">") == ">"):
                    return at
        return None

    def _is_acted_on(self, lines: list[str], at: int) -> bool:
        """Return whether the line is an order, or may be the wrapped end of one's free text."""
        first = at
        while first > max(at - LOOK_AHEAD, 0) and len(lines[first - 1]) > 55:
            first -= 1
        above = any(is_free_text(line, self.syntax) for line in lines[first:at])
        return above or self.syntax.is_order(lines[at])

    def _copy(self, given: list[str], lines: list[str], found: Found) -> range:
        """Return where an unmarked copy of our mail stands. A few sentences are no copy."""
        if not (prose := found.prose):
            return range(0)
        last_lines = [at for at, line in enumerate(given) if self.echo.is_last_line(line)]
        ends = [at for at in last_lines if lines[at] != ">" and self.echo.has_line(lines[at])]
        start, heading = min(prose), self._heading(lines[: max(prose) + 1], unmarked=True)
        if heading is not None and sum(at < heading for at in prose) <= A_FEW:
            start = heading
        elif len(prose) <= A_FEW and not prose.intersection(ends):
            return range(0)
        if not last_lines and len(prose) > A_FEW:
            return range(start, len(lines))  # it has been cut short, so its end is not known
        end = max([*prose, *ends]) + 1
        while not ends and end < len(lines) and (end in found.ours or not lines[end]):
            end += 1
        return range(start, end)

    def _parts(self, lines: list[str]) -> Iterator[tuple[str, list[str]]]:
        """Yield the top of the mail, then each heading of a quote with the lines under it."""
        heading, part, at, has_text = list[str](), list[str](), 0, False
        while at < len(lines):
            if length := heading_length(lines[at : at + LOOK_AHEAD], self.syntax.is_order):
                if has_text or not heading:
                    yield " ".join(heading), part
                    heading, part, has_text = [], [], False
                heading += lines[at : at + length]
            else:
                part.append(lines[at])
                has_text = has_text or bool(lines[at])
            at += length or 1
        yield " ".join(heading), part

    def _is_unmarked_copy(self, heading: str, part: list[str]) -> bool:
        """Return whether our mail stands here, so that what is not ours was typed into it."""
        author = ADDRESS.search(heading)
        if OURS not in part or (author and author[0].lower() == self.sender):
            return False
        return not any(map(self.syntax.is_order, part[: part.index(OURS)]))


def is_free_text(line: str, syntax: Syntax) -> bool:
    """Return whether the line is an order that can go on with any words, as `say:` can."""
    return syntax.is_order(f"{line} and so forth")


def _unsigned(lines: list[str]) -> list[str]:
    """Blank out rules, quoted lines, and each signature up to the next quote or afterthought."""
    own, in_signature = [], False
    for line in lines:
        is_over = line in (">", OURS) or _AFTERTHOUGHT.match(line)
        in_signature = line == "--" or (in_signature and not is_over)
        own.append("" if in_signature or line == OURS or not line.strip(">_-=") else line)
    return own


def rejoin(lines: Sequence[str], syntax: Syntax) -> list[str]:
    """Undo wrapping where it has cut an order, or made the end of a sentence look like one."""

    def join(start: str, before: str, line: str) -> str | None:
        is_wrapped = len(before) > 55 and may_be_wrapped(before, line) and "\n" not in before + line
        return f"{start} {line}" if is_wrapped and _goes_on(start, line, syntax) else None

    return joined(lines, join)


def _goes_on(start: str, line: str, syntax: Syntax) -> bool:
    if len(start) > LONGEST_JOINED or syntax.opens_block(line) or syntax.closes_block(line):
        return False
    if is_free_text(start, syntax):
        return False  # the judge gathers such text by rules of its own
    is_order, mid_sentence = syntax.is_order, start[-1].isalpha() and line[0].islower()
    return is_order(f"{start} {line}") or (mid_sentence and is_order(line) and not is_order(start))
