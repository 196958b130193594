"""Tells a whole table, one seat, or the masters."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Counted, Transaction
from adjudicator.mail.keys import without_keys
from adjudicator.notices import Alert, News, Note, Notice, Report
from adjudicator.store import clocks
from adjudicator.store.tables import IncidentRow
from adjudicator.times import spell_moment


def to_table(tx: Transaction, table: Table, *notices: Notice, but: str | None = None) -> None:
    """Tell the players and the watchers."""
    for reader in table.readers:
        if reader.address and reader.address != but:
            tx.tell(reader.address, table, *notices)


def to_seat(tx: Transaction, table: Table, number: int, text: str, quote: Sequence[str]) -> None:
    if address := table.seats[number].address:
        tx.tell(address, table, News(text, list(quote)))


def to_masters(
    tx: Transaction, table: Table | None, text: str, counted: Counted | None = None
) -> None:
    """Say that something needs a master. A judge without masters tells the table's creator."""
    creator = [table.row.creator] if table and table.row.creator else []
    for address in tx.masters_of(table) or creator:
        tx.tell(address, table, Alert("master"), Note(text), counted=counted)


def to_person(tx: Transaction, address: str, text: str, reason: str | None) -> None:
    """Tell someone of a master's act that is about no one table."""
    tx.tell(address, None, News(text))
    if reason:
        tx.tell(address, None, _reason_given(reason))


def whole_reason(reason: str) -> str:
    """Return what followed a master's 'because', so that it can be read by itself."""
    return f"because {reason}" if reason.lower().startswith("of ") else reason


def _reason_given(reason: str) -> News:
    return News("The reason given:", [without_keys(whole_reason(reason))])


def cooling_moves(tx: Transaction, table: Table, address: str) -> list[Note]:
    """Return a reminder of each mail of theirs that is going to run unasked."""
    return [
        Note(
            f"Your earlier mail ({'; '.join(one.lines)}) still runs on "
            f"{spell_moment(one.runs_at, tx.person(address).timezone)}. To stop it, reply no to "
            "its receipt."
        )
        for one in clocks.cooling(tx.session, table.row, address)
        if one.runs_at
    ]


def title(tx: Transaction, table: Table | None, address: str | None) -> str:
    """Name whoever gave a master's command. Masters' addresses are public, and players' are not."""
    if address is None:
        return "The game master, at the judge's console,"
    seat = table.seat_of(address) if table else None
    if seat and not tx.is_master(address, table):
        return f"{seat.nick}, the table's creator,"
    return f"The game master, {address}{f', who plays {seat.nick}' if seat else ''},"


def masters_act(
    tx: Transaction,
    table: Table,
    address: str | None,
    did: str,
    reason: str | None,
    with_report: bool = False,
) -> None:
    """Tell the table what a master did, and its players why. Anyone can be a watcher.

    The master's own answer says it to them.
    """
    to_table(tx, table, News(f"{title(tx, table, address)} {did}"), but=address)
    if with_report:
        to_table(tx, table, Report())
    for seat in table.seats:
        if reason and seat.address and seat.address != address:
            tx.tell(seat.address, table, _reason_given(reason))


def looks(tx: Transaction, master: str, is_urgent: bool) -> list[Note]:
    """Tell of a master's tries that showed something of a hand. Return what the master is told."""
    notes = []
    for table_id, number in sorted(tx.looks):
        nick = (table := tx.table(table_id)).seats[number].nick
        did = f"tried an order for {nick}, and so has seen whether {nick} holds what it names."
        news = News(f"{title(tx, table, master)} {did}", topic=f"look {number}")
        to_table(tx, table, news if is_urgent else replace(news, when="next"), but=master)
        notes.append(Note(f"The table hears that you have tried an order on the hand of {nick}."))
    return notes


def to_public(
    tx: Transaction, table: Table, kind: str, text: str, reason: str | None = None
) -> None:
    """Keep something for the archive and the public reports that the log does not show.

    The `reason` is only for the masters' `log`.
    """
    if table.started:
        row = IncidentRow(
            game_id=table.row.id, kind=kind, text=text, steps=len(table.position.steps), at=tx.now
        )
        row.reason = reason and without_keys(reason)
        tx.session.add(row)
