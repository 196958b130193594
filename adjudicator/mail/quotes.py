"""Separates what a person typed from what they quoted. In doubt, a line counts as quoted."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from adjudicator.mail.echo import Echo, words_of
from adjudicator.mail.keys import find_keys

_MARKED = re.compile(r"\s*(?:[>|]|[A-Z]{1,3}>)")
_SEPARATOR = re.compile(r"-{2,} ?\w[^-]{4,}.*--$|begin forwarded message:$", re.IGNORECASE)
_FIELD = re.compile(r"\*?([^\W\d][\w -]{0,19}?) ?\*?:\*?(?: |$)")
_FROM = frozenset(
    ("from", "von", "de", "van", "da", "od", "fra", "från", "lähettäjä", "от", "差出人", "发件人")
)
_WROTE = re.compile(
    r"\b(wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|napisał\w*"
    r"|пишет|писал\w*|написал\w*)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]+")
_DATE = re.compile(r"\d:\d\d|\b20\d\d")


@dataclass(frozen=True)
class Reader:
    """`is_order` tells whether a whole line is something that the judge would act on."""

    echo: Echo
    sender: str
    is_order: Callable[[str], bool]

    def typed(self, lines: Sequence[str]) -> list[str]:
        """The sender's own lines. An empty one stands wherever something was left out."""
        own: list[str] = []
        for heading, part in self._parts([line.strip() for line in lines]):
            first = next((line for line in part if line), ">")
            if not heading or _MARKED.match(first):
                own += self._beside_quotes(part)
            elif (around := self._around_unmarked(heading, part)) is None:
                break
            else:
                own += around
        return own

    def _parts(self, lines: list[str]) -> Iterator[tuple[str, list[str]]]:
        """The top of the mail, then each heading of a quote with the lines under it."""
        heading, part, at = "", list[str](), 0
        while at < len(lines):
            if length := self._heading(lines[at : at + 8]):
                if any(part) or not heading:
                    yield heading, part
                    heading, part = "", []
                heading += " ".join(lines[at : at + length])
            else:
                part.append(lines[at])
            at += length or 1
        yield heading, part

    def _heading(self, lines: list[str]) -> int:
        """How many lines, from the first, introduce a quote."""
        first = lines[0]
        if not first or len(first) > 300 or _MARKED.match(first):
            return 0
        fields = []
        for line in lines:
            if not (field := _FIELD.match(line)):
                break
            fields.append(field[1].lower())
        length = 0
        named_from = bool(fields) and fields[0] in _FROM
        if _SEPARATOR.match(first) or _is_attribution(first):
            length = 1
        elif sum((named_from, named_from and len(fields) > 1, len(fields) > 2, "@" in first)) > 1:
            length = len(fields)
        elif _DATE.search(first) and lines[1:] and not _MARKED.match(lines[1]):
            length = 2 if _is_attribution(f"{first} {lines[1][:300]}") else 0
        return 0 if length and self.is_order(first) else length

    def _beside_quotes(self, part: list[str]) -> list[str]:
        """The lines above, between and below marked quotes."""
        own, before = list[str](), ""
        for line in part:
            marked = _MARKED.match(line)
            # A quoted line that was wrapped again loses the mark on its tail.
            tail = not marked and words_of(before) and line and self.echo.has(f"{before} {line}")
            own.append(">" if marked or tail else line)
            before = line if marked else f"{before} {line}" if tail else ""
        ours = self.echo.find(own, self.is_order)
        return _unsigned([">" if at in ours else line for at, line in enumerate(own)])

    def _around_unmarked(self, heading: str, part: list[str]) -> list[str] | None:
        """What was typed into or below an unmarked copy of our mail; None if it is not ours."""
        ours = self.echo.find(part, self.is_order)
        author = _ADDRESS.search(heading)
        if not ours or (author and author[0].lower() == self.sender):
            return None
        if any(self.is_order(line) for at, line in enumerate(part[: min(ours)])):
            return None
        # Our mails end with their key. Until then, even a lone line of ours counts as quoted.
        end = max((at for at, line in enumerate(part) if find_keys(line)), default=len(part))
        own = []
        for at, line in enumerate(part):
            quoted = at <= min(ours) or at in ours or _MARKED.match(line)
            own.append(">" if quoted or (at <= end and line and self.echo.has(line)) else line)
        return _unsigned(own)


def _is_attribution(line: str) -> bool:
    """`On DATE, NAME wrote:`, in any language."""
    if not line.endswith(":"):
        return False
    clues = [_WROTE.search(line), _ADDRESS.search(line), _DATE.search(line)]
    return sum(map(bool, clues)) > 1 or bool(clues[0] and clues[0].end() >= len(line) - 2)


def _unsigned(lines: list[str]) -> list[str]:
    """Blank out rules, quoted lines (given as `>`), and each signature up to the next quote."""
    own, in_signature = [], False
    for line in lines:
        in_signature = line == "--" or (in_signature and line != ">")
        own.append("" if in_signature or not line.strip(">_-=") else line)
    return own


def rejoin(lines: Sequence[str], is_order: Callable[[str], bool]) -> list[str]:
    """Undo wrapping where it has made the end of a sentence look like an order."""
    joined: list[str] = []
    before = ""
    for line in lines:
        wrapped = 55 < len(before) <= 80 and len(f"{before} {line.partition(' ')[0]}") > 70
        mid_sentence = before[-1:].isalpha() and line[:1].islower()
        if wrapped and mid_sentence and is_order(line) and not is_order(before):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        before = line
    return joined
