"""Tables before their first move: opening one, seating people, and dealing."""

import re
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from adjudicator.club import leagues, members
from adjudicator.engine.game import AnyGame, Json, Refusal
from adjudicator.engine.registry import find_game
from adjudicator.judge.tables.autoplay import By
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.addresses import is_address, normal, without_tag
from adjudicator.notices import Alert, Note, Question
from adjudicator.record.format import Record
from adjudicator.record.position import Position, replay
from adjudicator.settings.rule_sets import spelt_out
from adjudicator.settings.table_options import TableOptions, split_options
from adjudicator.store import games
from adjudicator.store import people as persons
from adjudicator.store.tables import GameRow, SeatRow, Stage, StintRow

CLUB = "club"
FOR_ALL = ("all", "everyone", CLUB)
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,29}")


class Person(NamedTuple):
    nick: str
    address: str | None
    """None is a bot."""


def open_table(
    tx: Transaction, name: str, game: AnyGame, size: int, options: Mapping[str, str]
) -> Table:
    """Open a table with no one at it."""
    return _add(tx, new_row(tx, name, game, size, options))


def open_like(tx: Transaction, old: Table, name: str) -> Table:
    """Open a table with the size and the options of another."""
    row = _row_for(tx, name, old.game, len(old.seats), old.row.options)
    row.table_rules = old.row.table_rules
    return _add(tx, row)


def _rules(
    tx: Transaction, game: AnyGame, options: Mapping[str, str]
) -> tuple[TableOptions, dict[str, str], str | None]:
    """Return the table's options, its game's, and its own master."""
    given, defaults = spelt_out(tx.config.rule_sets, game, options), dict(tx.config.table_defaults)
    master = read_address(tx, given.pop("master")) if "master" in given else None
    if ":" not in given.get("deadline", ":"):
        defaults.pop("notice", None)
    base = TableOptions(zone=tx.config.member_defaults.get("timezone", "UTC"))
    return *split_options(defaults | given, game.info.options, base), master


def new_row(
    tx: Transaction, name: str, game: AnyGame, size: int, given: Mapping[str, str]
) -> GameRow:
    """Return a table that is not stored yet, or raise `Refusal` for one that cannot be played."""
    rules, options, master = _rules(tx, game, given)
    row = _row_for(tx, name, game, size, game.info.options.typed(options))
    row.table_rules, row.master = rules.model_dump(), master
    return row


def _row_for(tx: Transaction, name: str, game: AnyGame, size: int, options: Json) -> GameRow:
    info, players = game.info, [str(seat) for seat in range(min(size, 100))]
    setup = info.setup(players, options, "", tx.config.data.get(info.name))
    # A trial deal, so that options which cannot be played are refused before anyone joins.
    Position.start(game, setup)
    return GameRow(
        name=name.lower(),
        kind=info.name,
        size=size,
        options=setup.options,
        rules_version=setup.rules_version,
        data=setup.data,
        created_at=tx.now,
    )


def _add(tx: Transaction, row: GameRow) -> Table:
    if not _NAME.fullmatch(row.name) or row.name == CLUB:
        raise Refusal(
            f"'{row.name}' cannot be a game's name: use up to 30 letters, digits and hyphens."
        )
    if games.named(tx.session, row.name):
        raise Refusal(f"There is already a game named {row.name}. Choose another name.")
    if leagues.named(tx.session, row.name):
        raise Refusal(f"There is a league named {row.name}. Choose another name.")
    tx.session.add(row)
    tx.session.flush()
    tell_master(tx, table := tx.table(row.id))
    return table


def free_name(tx: Transaction, name: str) -> str:
    names = (name, *(f"{name[:26]}-{number}" for number in range(2, 1000)))
    return next(
        one for one in names if not (games.named(tx.session, one) or leagues.named(tx.session, one))
    )


def tell_master(tx: Transaction, table: Table) -> None:
    if table.row.master:
        text = f"You are the game master of {table.name}. For your commands, reply 'help master'."
        tx.tell(table.row.master, table, Alert("master"), Note(text))


def free_nick(table: Table, name: str) -> str:
    return members.numbered(name, {seat.nick.casefold() for seat in table.seats})


def read_address(tx: Transaction, text: str) -> str:
    address = normal(re.sub(r"<mailto:[^>]*>", "", text).strip("<>"))
    if not is_address(address):
        raise Refusal(f"'{address}' is not a mail address.")
    if tx.config.address in (address, without_tag(address)):
        raise Refusal(f"{address} is the judge's own address. Each player needs another one.")
    return address


def newcomer(tx: Transaction, table: Table, text: str) -> str:
    """Read the address of someone who is not yet at the table."""
    if table.seat_of(address := read_address(tx, text)):
        raise Refusal(f"{address} already has a seat in {table.name}.", [])
    return address


def addresses_in(text: str) -> list[str]:
    words = re.split(r"[\s,;<>]+", re.sub(r"<mailto:[^>]*>", "", text).lower())
    return list(dict.fromkeys(word for word in words if "@" in word))


def address_of(tx: Transaction, text: str) -> str:
    """Read an address, or the name of a member who has one."""
    if "@" in text:
        return read_address(tx, text)
    if "@" not in (address := members.find(tx.session, text).address):
        raise Refusal(f"I have no address of {text}. 'move {text} to' and an address gives one.")
    return address


def invite(tx: Transaction, table: Table, address: str, sender: str | None, news: str) -> None:
    """Invite someone to a table. One mail writes one such invitation, however often it asks."""
    sent = (one.notice for one in tx.told if (one.address, one.table_id) == (address, table.row.id))
    if not any(isinstance(notice, Question) for notice in sent):
        tx.tell(address, table, Note(news), _invitation(tx, table.name, address, sender))


def invite_all(tx: Transaction, name: str, sender: str | None, news: Mapping[str, str]) -> None:
    """Invite people to a league or the `CLUB`. `news` has the words for each address."""
    for address, words in news.items():
        tx.tell(address, None, Note(words), _invitation(tx, name, address, sender))


def _invitation(tx: Transaction, name: str, address: str, sender: str | None) -> Question:
    lines = [f"join {name}"]
    values = {"address": address, "game_name": name, "lines": lines, "asked_by": sender}
    return Question(persons.add_invitation(tx.session, tx.now, values), lines, is_invitation=True)


def take_bots(options: dict[str, str]) -> list[Person]:
    """Take the option `bots` out, and return the bots that it asks for."""
    count = options.pop("bots", "0")
    if not (count.isdecimal() and len(count) == 1):
        raise Refusal(f"The number of bots is a digit, not '{count}'.")
    return [Person(f"Bot{number + 1}", None) for number in range(int(count))]


def check_open(table: Table) -> None:
    if table.started or table.ended:
        raise Refusal(
            f"The game {table.name} {'is over' if table.ended else 'has already started'}."
        )


def seat(tx: Transaction, table: Table, person: Person) -> None:
    address = person.address
    check_open(table)
    nick = members.checked_name(person.nick)
    if address:
        newcomer(tx, table, address)
        table.stop_watching(address)
        members.admit(tx.session, member := tx.member(address), nick)
        if member.is_banned:
            raise Refusal(f"{address} is banned from the club.")
        if table.row.offer_ends:
            member.waiting_for = [kind for kind in member.waiting_for if kind != table.row.kind]
    if any(other.nick.casefold() == nick.casefold() for other in table.seats):
        raise Refusal(f"There is already a {nick} in {table.name}. Choose another name.")
    row = SeatRow(game_id=table.row.id, number=len(table.seats), nick=nick, address=address)
    tx.session.add(row)
    tx.session.flush()
    table.seats.append(row)


def unseat(tx: Transaction, table: Table, leaving: SeatRow) -> None:
    """Take a seat from a forming table, and give the table up if nobody is left to look after it.

    If the creator leaves, the next player becomes the creator.
    """
    table.seats.remove(leaving)
    tx.session.delete(leaving)
    for number, other in enumerate(table.seats):
        other.number = number
    row = table.row
    if row.creator == leaving.address and not tx.config.is_master(row.creator):
        row.creator = next((seat.address for seat in table.seats if seat.address), None)
    if not (row.creator or any(seat.address for seat in table.seats)):
        withdraw_invitations(tx, table)
        row.stage, row.name = Stage.ABANDONED, f"{table.name}~{row.id}"


def withdraw_invitations(tx: Transaction, table: Table) -> None:
    """Close the table's invitations. Those that this very mail has written are not sent at all."""
    invited = persons.invited_to(tx.session, table.name)
    for invitation in invited:
        invitation.answered = True
    gone = {(invitation.address, table.row.id) for invitation in invited}
    tx.told[:] = [told for told in tx.told if (told.address, told.table_id) not in gone]


def start(tx: Transaction, table: Table, keep_order: bool = False) -> None:
    """Start the game, which draws the seats unless they are to `keep_order`."""
    check_open(table)
    if (count := len(table.seats)) not in table.game.info.seats:
        least = table.game.info.seats[0]
        raise Refusal(
            f"{table.game.info.title} needs {least} players, and {table.name} has {count}."
        )
    seed = secrets.token_hex(16)
    if not keep_order:
        table.seats = [table.seats[joined] for joined in table.game.info.seating(count, seed)]
    for number, row in enumerate(table.seats):
        row.number = number
    table.row.seed, table.row.size, table.row.stage = seed, count, Stage.RUNNING
    _begin(tx, table)


def _begin(tx: Transaction, table: Table) -> None:
    for one in table.seats:
        person_id = tx.person(one.address).id if one.address else None
        tx.session.add(
            StintRow(game_id=table.row.id, seat=one.number, person_id=person_id, name=one.nick)
        )
    tx.play_on_later(table)


def create_game(
    tx: Transaction, name: str, kind: str, people: Sequence[Person], options: Mapping[str, str]
) -> Table:
    people = [*people, *take_bots(options := dict(options))]
    table = open_table(tx, name, find_game(kind), len(people), options)
    for person in people:
        seat(tx, table, person)
    start(tx, table)
    return table


def import_game(
    tx: Transaction,
    name: str,
    record: Record,
    people: Sequence[Person],
    options: Mapping[str, str],
    steps: int | None = None,
) -> Table:
    """Host a record. People take its seats by name if the names are the same, or else in order."""
    game = find_game(record.game)
    if len(people) != len(record.players):
        raise Refusal(f"The record has {len(record.players)} players, not {len(people)}.")
    if steps is not None and steps > len(record.log):
        raise Refusal(f"The record has only {len(record.log)} steps.")
    rules, options, master = _rules(tx, game, options)
    record = record.model_copy(update={"options": game.info.options.typed(options, record.options)})
    position, setup = replay(record, steps), game.info.fixed(record.setup)
    if {person.nick.casefold() for person in people} == {p.casefold() for p in record.players}:
        people = sorted(people, key=lambda person: position.seat_of(person.nick))
    row = GameRow(
        name=name.lower(),
        kind=game.info.name,
        size=len(people),
        options=record.options,
        rules_version=setup.rules_version,
        seed=record.seed,
        deal=record.deal,
        data=setup.data,
        imported=True,
        table_rules=rules.model_dump(),
        master=master,
        created_at=tx.now,
    )
    table = _add(tx, row)
    for person in people:
        seat(tx, table, person)
    for step, entry in zip(position.steps, record.log, strict=False):
        games.append(tx.session, row, step.seat, step.order, entry.by or By.PLAYER, tx.now)
    table.note_stage()
    _begin(tx, table)
    return table
