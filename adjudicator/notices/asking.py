"""What the judge says back to everyday words. `adjudicator.notices` says how they are kept."""

from dataclasses import dataclass, field
from datetime import datetime

from adjudicator.notices import CommandHelp, Notice, Section


class Response(Notice):
    """It stands first in its mail, where `templates/mail/responses.j2` writes it."""


@dataclass(frozen=True)
class Query(Response):
    """A question, which the macro `topic` answers from the reader's own view.

    That macro is in the `file` of the `game`, or else in that of `mail/`. `pieces` are what the
    question names, by their kind, and `words` are its others. An unsure match has the `example`
    that it was taken for. The `reader` is a person's id.
    """

    topic: str
    file: str
    at: datetime
    game: str | None = None
    pieces: dict[str, list[str]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    """The number that stands before a piece of the game."""
    words: list[str] = field(default_factory=list)
    ends_in_piece: bool = False
    example: str = ""
    reader: int | None = None

    @property
    def named(self) -> list[list[str]]:
        """The pieces that an automatic reply would not vary, as it does dates and numbers."""
        return [some for kind, some in self.pieces.items() if kind not in ("NUMBER", "DATE")]


@dataclass(frozen=True)
class HowTo(Response):
    """The command that does what the reader has asked how to do."""

    command: CommandHelp


@dataclass(frozen=True)
class Missing(Response):
    """A command that lacks an argument. Its `line` has the name of that `slot` in its place."""

    question: str
    line: str
    slot: str


@dataclass(frozen=True)
class Thanked(Response):
    """The mail asked for nothing."""


@dataclass(frozen=True)
class Offer(Notice):
    """Other things that the mail may have meant, and its `text` for a master if it can have one."""

    replies: list[str] = field(default_factory=list)
    text: str = ""


@dataclass(frozen=True)
class Passed(Section):
    """What someone has written to the master. A reply goes to whom `write to` calls `name`."""

    template, subject = "passed", "A message for the game master"
    name: str
    lines: list[str]
