"""What one transaction of the judge works with: the tables it opens and the letters it writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from sqlmodel import Session

from adjudicator.games.protocol import Event, Json, Refusal
from adjudicator.games.words import closest
from adjudicator.judge.table import Positions, Table
from adjudicator.reports.render import Renderer
from adjudicator.store import games
from adjudicator.store.tables import GameRow, PendingRow, Stage


@dataclass(frozen=True)
class House:
    """What is the same for every game of one judge."""

    address: str
    masters: Sequence[str] = ()
    plus_address: bool = True
    renderer: Renderer = field(default_factory=Renderer)
    positions: Positions = field(default_factory=Positions)
    data: Mapping[str, Json | None] = field(default_factory=dict)
    """The operator's own numbers for new games, by the game's name."""


@dataclass
class Receipt:
    """What became of a mail. A refusal has `why`, the `faulty` lines and the `mended` mail."""

    result: Literal["accepted", "refused", "held"] = "accepted"
    read: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    forecast: Sequence[Event] = ()
    is_preview: bool = False
    why: str = ""
    faulty: list[str] = field(default_factory=list)
    mended: list[str] = field(default_factory=list)
    inbound_id: int | None = None
    in_reply_to: str | None = None


@dataclass(frozen=True)
class Section:
    """A part of a letter: a template in `mail/`, and its facts."""

    template: str
    facts: dict[str, Any]


@dataclass
class Letter:
    """All that one person is to be told about one table. It becomes one mail.

    A `yes` in reply to it carries out `pending`. With `report`, it shows the whole position.
    """

    address: str
    table: Table | None
    receipt: Receipt | None = None
    pending: PendingRow | None = None
    report: bool = False
    news: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    def show(self, template: str, /, **facts: Any) -> None:
        self.sections.append(Section(template, facts))


@dataclass
class Desk:
    session: Session
    house: House
    now: datetime
    tables: dict[int, Table] = field(default_factory=dict)
    letters: dict[tuple[str, int | None], Letter] = field(default_factory=dict)

    def fresh(self) -> "Desk":
        """An empty desk, for work that may be rolled back."""
        return replace(self, tables={}, letters={})

    def table(self, row: GameRow) -> Table:
        if row.id not in self.tables:
            self.tables[row.id] = Table(self.session, row, self.now, self.house.positions)
        return self.tables[row.id]

    def table_named(self, name: str) -> Table:
        if row := games.named(self.session, name):
            return self.table(row)
        known = games.in_stage(self.session, Stage.FORMING, Stage.RUNNING)
        guess = closest(name.lower(), (row.name for row in known))
        hint = f"Did you mean {guess}?" if guess else "'list' shows the games."
        raise Refusal(f"There is no game named '{name}'. {hint}")

    def letter(self, address: str, table: Table | None) -> Letter:
        about = table.row.id if table else None
        return self.letters.setdefault((address, about), Letter(address, table))
