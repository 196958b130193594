"""Gathers what a mail is read in the light of: who writes, and from which seat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo

from adjudicator.club import leagues
from adjudicator.engine.game import AnyGame
from adjudicator.engine.language import english
from adjudicator.engine.language.frame import Writer
from adjudicator.judge.asking.asker import Asker
from adjudicator.judge.asking.pieces import Word, candidates
from adjudicator.judge.commands import lobby, marks, press
from adjudicator.judge.commands.grammar import Names
from adjudicator.judge.commands.registry import Command
from adjudicator.judge.reading.values import Context, Seat
from adjudicator.judge.request import Sender
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Letter
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games, names
from adjudicator.store.tables import PendingRow, Stage


def context_of(
    tx: Transaction,
    sender: Sender,
    table: Table | None,
    kinds: tuple[AnyGame, ...],
    names: Names,
    question: PendingRow | None = None,
) -> Context:
    asker = _Club(tx, sender, table).asker(question)
    person = tx.person(sender.address)
    if table is None:
        writer = Writer(_words(f"{sender.name} {person.name or ''}"), learnt=person.signatures)
        return Context(kinds, names, asker, writer=writer)
    row, seat = table.seat_of(sender.address), None
    if row and table.row.stage == Stage.RUNNING:
        seat = Seat(table.position, row.number, table.match.seats[row.number].ahead)
    own = _words(f"{sender.name} {row.nick if row else ''} {person.name or ''}")
    others = set(_words(" ".join(other.nick for other in table.seats))).difference(own)
    may_mark = row is not None and table.row.stage == Stage.OVER
    return Context(kinds, names, asker, seat, Writer(own, others, person.signatures), may_mark)


def is_for_master(question: PendingRow) -> bool:
    """Return whether it only offers to pass a mail on, and so gives way to whatever comes next."""
    return question.is_reading and question.lines[0].startswith("write to master:")


def _words(names: str) -> list[str]:
    """Return the words of names. Whoever chooses a name could fill it, so only a few count."""
    words = dict.fromkeys(re.findall(r"[^\W_]+", names.lower())[:20])
    return [word for word in words if not english.has_stop_word(word)]


@dataclass
class _Club:
    """Looks up what everyday words may speak of, as far as the sender may know of it."""

    tx: Transaction
    sender: Sender
    table: Table | None

    def asker(self, question: PendingRow | None) -> Asker:
        tx, table, key = self.tx, self.table, self.sender.key
        person, seat = tx.person(address := self.sender.address), table and table.seat_of(address)
        return Asker(
            folders=tx.config.templates,
            now=tx.now.astimezone(ZoneInfo(person.timezone)),
            table=table.name if table else None,
            game=table.row.kind if table else None,
            position=table.position if table and table.started else None,
            seat=seat.number if seat else None,
            person=person.id,
            name=seat.nick if seat else person.name,
            has_master=any(one != address for one in tx.masters_of(table if seat else None)),
            waiting=question.lines if question and not is_for_master(question) else (),
            may_use=cache(self.may_use),
            names_in=cache(self.names_in),
            only=cache(self.only),
            answered=cache(lambda: Letter.from_json(key.letter) if key and key.letter else None),
        )

    def may_use(self, command: Command) -> bool:
        tx, table, address = self.tx, self.table, self.sender.address
        if command in (press.say, press.press, press.note):
            return bool(table and table.seat_of(address))
        if command is marks.mark:
            return not table or table.ended
        if command is lobby.start:
            return bool(table and not table.started)
        if command is lobby.invite:
            return bool(table and not (table.started and table.options.listed))
        if not command.who or tx.config.is_master(address):
            return True
        if command.of_league and leagues.mastered_by(tx.session, address):
            return True
        if table and command.at_table:
            is_creator = command.who == "creator" and table.row.creator == address
            return command.who != "club" and (is_creator or tx.is_master(address, table))
        return command.who != "club" and bool(games.mastered_by(tx.session, address))

    def names_in(self, text: str) -> dict[str, Word]:
        members, tables, seasons = names.among(self.tx.session, wanted := candidates(text))
        found = {name.casefold(): Word(name, "MEMBER") for name in members}
        found |= {row.name: Word(row.name, "TABLE") for row in tables if self.tx.may_see(row)}
        found |= {name: Word(name, "LEAGUE") for name in seasons}
        for seat in self.table.seats if self.table else ():
            nick = seat.nick.casefold()
            for name in {nick, nick.partition(" ")[0], re.sub(r"(?<=bot)(?=\d)", " ", nick)}:
                if name in wanted and (name == nick or name not in found):
                    found[name] = Word(seat.nick, "MEMBER")
        return found

    def only(self, slot: str) -> str | None:
        """Return a free name for a table, or the one league or place to join that can be meant."""
        session = self.tx.session
        if slot == "NAME":
            numbered = (f"table{number}" for number in count(games.last_id(session) + 1))
            return next(name for name in numbered if not games.named(session, name))
        if slot == "PLACE" and self.table and not self.table.started:
            return self.table.name
        found = list(self._leagues())
        if slot == "PLACE":
            forming = games.in_stage(session, Stage.FORMING)
            found += [row.name for row in forming if TableOptions.stored(row.table_rules).listed]
        return found[0] if len(found) == 1 else None

    def _leagues(self) -> Iterator[str]:
        """Yield the table's league, or else the sender's, or else those that are open."""
        session, address = self.tx.session, self.sender.address
        every = [one for one in leagues.every(session) if one.stage in leagues.OPEN]
        here = [one for one in every if self.table and one.id == self.table.row.league_id]
        shown = [one for one in every if one.is_listed or self.tx.config.is_master(address)]
        for league in here or leagues.played_by(session, self.tx.person(address)) or shown:
            yield league.name
