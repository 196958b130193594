"""One unit of the judge's work: its session, its time, its tables and the notices that it gives."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sqlalchemy.orm import SessionTransaction
from sqlmodel import Session

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import closest
from adjudicator.judge.config import Config
from adjudicator.judge.request import Sender
from adjudicator.judge.tables.table import Table
from adjudicator.notices import Note, Notice, Question
from adjudicator.record.cache import Positions
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import claims, games, people
from adjudicator.store.tables import GameRow, Kind, PendingRow, PersonRow, Stage
from adjudicator.times import next_morning


class Counted(NamedTuple):
    """How a mail counts against the caps. Mails that say the same have the same `gist`."""

    kind: Kind
    gist: str | None


class Told(NamedTuple):
    address: str
    table_id: int | None
    notice: Notice
    counted: Counted | None


@dataclass
class Transaction:
    """`Judge.transaction` opens one, and queues the mail that it calls for when it ends."""

    session: Session
    settings: Config
    now: datetime
    positions: Positions
    told: list[Told] = field(default_factory=list)
    mail_id: int | None = None
    """The mail that is being judged."""
    sender: Sender | None = None
    """Who that mail is from."""
    looks: set[tuple[int, int]] = field(default_factory=set)
    """The tables and seats on whose secrets a master's order was tried. No rollback forgets one."""
    _locked: dict[int, bool] = field(default_factory=dict)
    """The ids of the tables that are being worked on, and whether each has yet to play on."""
    _tables: dict[int, Table] = field(default_factory=dict)

    @cached_property
    def config(self) -> Config:
        """The settings, with the masters as they are now."""
        return self.settings.current(self.session)

    def table(self, table_id: int) -> Table:
        """Return a table to work on. No other worker can change it until this transaction ends."""
        if table_id not in self._tables:
            self._tables[table_id] = self.read_table(claims.hold(self.session, table_id))
            self._locked.setdefault(table_id, False)
        return self._tables[table_id]

    def read_table(self, row: GameRow) -> Table:
        """Return a table only to look at."""
        return Table(self.session, row, self.now, self.positions, self.mail_id)

    def may_see(self, row: GameRow) -> bool:
        """Return whether the mail's sender may look at a table. An unlisted one is for its people.

        Whoever has been forwarded one of its mails has been invited by that.
        """
        if self.sender is None or TableOptions.stored(row.table_rules).listed:
            return True
        address, key = self.sender.address, self.sender.key or self.sender.borrowed
        if self.config.is_master(address) or address in (row.master, row.creator):
            return True
        return bool(key and key.game_id == row.id) or games.has_part_in(self.session, row, address)

    def table_named(self, name: str, to_join: bool = False) -> Table:
        """Raise `Refusal` if there is none, if the sender may not see it, or its game is missing.

        To ask for a free seat, it is enough to know the name.
        """
        if row := games.named(self.session, name):
            if not ((to_join and row.stage == Stage.FORMING) or self.may_see(row)):
                raise Refusal(f"{row.name} is private. One of its players can invite you.")
            if not (table := self.table(row.id)).is_installed:
                raise Refusal(table.why_missing)
            return table
        known = games.in_stage(self.session, Stage.FORMING, Stage.RUNNING)
        listed = (row.name for row in known if TableOptions.stored(row.table_rules).listed)
        guess = closest(name.lower(), listed)
        hint = f"Did you mean {guess}?" if guess else "'list' shows the games."
        raise Refusal(f"There is no game named '{name}'. {hint}")

    @property
    def tables(self) -> list[Table]:
        """The tables that have been worked on."""
        return [table for table in map(self.table, list(self._locked)) if table.is_installed]

    def masters_of(self, table: Table | None) -> Sequence[str]:
        """Return those who look after the table: its own master, or else the club's."""
        return [table.row.master] if table and table.row.master else self.config.masters

    def is_master(self, address: str | None, table: Table | None) -> bool:
        return self.config.is_master(address) or address in self.masters_of(table)

    def person(self, address: str) -> PersonRow:
        return people.person(self.session, address)

    def member(self, address: str) -> PersonRow:
        """Return the person's stored row. Someone who is new here gets the club's defaults."""
        if (person := self.person(address)).id is None:
            if not (
                games.played_by(self.session, address) or people.watching(self.session, address)
            ):
                person.sqlmodel_update(dict(self.config.member_defaults))
            self.session.add(person)
            self.time_digest(person)
        return person

    def time_digest(self, person: PersonRow) -> None:
        is_daily = person.reports == "daily"
        person.digest_at = next_morning(self.now, person.timezone) if is_daily else None

    def tell(
        self, address: str, table: Table | None, *notices: Notice, counted: Counted | None = None
    ) -> None:
        """Tell somebody something; there is no other way. `notify` makes mails of it at the end."""
        table_id = table.row.id if table else None
        self.told += [Told(address, table_id, one, counted) for one in notices]

    def note(self, address: str, text: str) -> None:
        """Tell someone something that is about no table."""
        self.tell(address, None, Note(text))

    def ask(self, pending: PendingRow) -> Question:
        """Store lines that wait for a yes, and return the notice that asks for it."""
        pending.created_at = self.now
        self.session.add(pending)
        self.session.flush()
        return Question(pending.id, pending.lines, pending.is_invitation)

    def play_on_later(self, table: Table) -> None:
        """Have bots and orders sent ahead answer at the end, so that no trial shows their moves."""
        self._locked[table.row.id] = True

    def play_on(self) -> None:
        for table in self.tables:
            if self._locked[table.row.id] and not table.ended:
                table.match.play_on()
            self._locked[table.row.id] = False

    def save(self) -> None:
        for table in self._tables.values():
            table.save()

    @contextmanager
    def savepoint(self) -> Iterator[SessionTransaction]:
        """Work that an exception or `rollback` undoes, notices and all.

        After that, every `Table` is out of date, and must be asked for again.
        """
        self.save()
        told, locked, is_kept = len(self.told), dict(self._locked), False
        try:
            with self.session.begin_nested() as savepoint:
                yield savepoint
                is_kept = savepoint.is_active
        finally:
            if not is_kept:
                del self.told[told:]
                self._locked, self._tables = locked, {}
