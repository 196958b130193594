"""The record as a file. docs/records.md describes the format."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from adjudicator.engine.game import Json, Refusal, Setup
from adjudicator.engine.words import closest

FORMAT = 1
_SURROGATE = re.compile(r"[\ud800-\udfff]")  # JSON can hold one alone, and UTF-8 cannot


class LogEntry(BaseModel):
    """`by` says who gave the order, when it was not the player at the time."""

    model_config = ConfigDict(frozen=True)

    player: str
    order: str
    by: str | None = None
    at: str | None = None


class Correction(BaseModel):
    """What a master did. `superseded` followed `after_step` on the line that was live until then.

    `summary` goes on from "The game master". `player` is the master's seat, if they play.
    """

    kind: str
    summary: str
    reason: str | None = None
    player: str | None = None
    at: str | None = None
    after_step: int = 0
    superseded: list[LogEntry] = []


class Record(BaseModel):
    format: int = FORMAT
    game: str
    rules_version: int = 1
    options: Json = {}
    players: list[str]
    seed: str | None = None
    seed_hash: str | None = None
    deal: Json | None = None
    data: Json | None = None
    log: list[LogEntry] = []
    corrections: list[Correction] = []
    scores: Any = None
    digest: str | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not 1 <= self.format <= FORMAT:
            raise ValueError(f"it has format {self.format}, and this version reads {FORMAT}")
        if self.seed is None and self.deal is None:
            raise ValueError("it needs a 'seed' or a 'deal'")
        if _SURROGATE.search("".join([self.seed or "", *(entry.order for entry in self.log)])):
            raise ValueError("its seed or an order has a \\u escape that is half a character")
        if not all(name.isprintable() for name in self.players):
            raise ValueError("a player's name has a control character in it")
        if len({name.casefold() for name in self.players}) < len(self.players):
            raise ValueError("two of its players have the same name")
        return self

    @property
    def setup(self) -> Setup:
        players = tuple(self.players)
        return Setup(players, self.options, self.seed, self.deal, self.rules_version, self.data)

    def dumps(self) -> str:
        """Return one line of JSON, so that records can be gathered in a .jsonl file."""
        return json.dumps(self.model_dump(exclude_none=True))


def parse(text: str) -> Record:
    """Read a record, or raise a `Refusal` that names what is wrong with the text."""
    try:
        content: Any = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise Refusal("The file holds several records, so name it .jsonl.") from None
        where = f"line {error.lineno}, column {error.colno}"
        hint = _hint(text, error.pos)
        raise Refusal(f"The record is not valid JSON: {error.msg} at {where}.{hint}") from None
    except ValueError:
        raise Refusal("The record has a number that is too long to be read.") from None
    except RecursionError:
        raise Refusal("The record is nested too deeply to be read.") from None
    if not isinstance(content, dict):
        raise Refusal("A record is a JSON object, with 'game', 'players' and 'log'.")
    _check_spelling(content)
    try:
        return Record.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"])
        what = first["msg"].removeprefix("Value error, ")
        raise Refusal(
            f"The record cannot be read: {where + ': ' if where else ''}{what}."
        ) from None


def _hint(text: str, at: int) -> str:
    here = text[at : at + 1]
    if not text[at:].strip():
        return " It seems to be cut short."
    if here == "`":
        return " Take out the lines with ```."
    # Python points at the bracket or, from 3.13 on, at the comma.
    if re.match(r",\s*[]}]", text[at:]) or (here in "]}" and text[:at].rstrip().endswith(",")):
        return " No comma may follow the last item."
    if here in "'\u2018\u2019\u201c\u201d":
        return ' Text needs straight "double quotes".'
    return " JSON has no comments." if here in "/#" else ""


def _check_spelling(content: Json) -> None:
    """Unknown keys are allowed, but to ignore a misspelt `log` would replay another game."""
    missing = [key for key in ("game", "players", "log", "options", "seed") if key not in content]
    for key in content.keys() - Record.model_fields.keys():
        if guess := closest(key.strip().lower()[:20], missing):
            raise Refusal(f"The record has '{key[:20]}' and no '{guess}'. Is that a misspelling?")


def texts(path: Path) -> Iterator[str]:
    """Yield the text of each record in a file: several in .jsonl, or else the whole file."""
    raw = path.read_bytes()
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if not text.strip():
        raise Refusal(f"{path} is empty.")
    if path.suffix.lower() == ".jsonl":
        # A record that is spread over lines goes on in indented ones, and ends with a lone brace.
        lines = text.replace("\r\n", "\n").replace("\r", "\n").strip()
        is_spread = lines.partition("\n")[0].strip() == "{"
        yield from filter(str.strip, re.split(r"\n(?=\{)" if is_spread else "\n", lines))
    else:
        yield text


def only_one(path: Path) -> Record:
    """Return the record of a file that must not have several."""
    text, *others = texts(path)
    if others:
        raise Refusal(f"{path} holds {len(others) + 1} records. Put one in a file of its own.")
    return parse(text)
