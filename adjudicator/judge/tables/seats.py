"""Changes of who sits in a seat."""

from sqlmodel import select

from adjudicator.club import members, results
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed
from adjudicator.judge.tables import announce, lobby
from adjudicator.judge.tables.autoplay import SeatAhead
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import News, Note, Report
from adjudicator.store import games, people
from adjudicator.store.tables import ORDERED_PAUSES, PendingRow, SeatRow, StintRow


def hand_over(tx: Transaction, table: Table, seat: SeatRow, to: lobby.Person | None) -> None:
    """Give a seat to a person, or with None to a bot, without what was said ahead for it."""
    address, old_nick, person = to and to.address, seat.nick, None
    if seat.address:
        masters = listed(tx.masters_of(table), "or")
        appeal = f" The game master, {masters}, can give the seat back." if masters else ""
        if not ((holder := tx.person(seat.address)).is_banned or holder.erase_at):
            tx.tell(seat.address, table, Note(f"You no longer play {seat.nick}.{appeal}"))
        table.withdraw_reports(seat)
    if table.row.creator == seat.address:
        table.row.creator = None
    if to and address:
        members.admit(tx.session, person := tx.member(address), to.nick)
        taken = {other.nick.casefold() for other in table.seats if other is not seat}
        table.rename(seat, members.numbered(members.checked_name(to.nick), taken))
        person.waiting_for = [kind for kind in person.waiting_for if kind != table.row.kind]
        seat.is_vacant, seat.offer_at, seat.passed = False, None, []
    stint = StintRow(game_id=table.row.id, seat=seat.number, name=seat.nick)
    stint.person_id, stint.from_step = person.id if person else None, len(table.position.steps)
    tx.session.add(stint)
    table.match.seats[seat.number] = SeatAhead(is_bot=address is None)
    seat.reported, seat.news, seat.misses = None, [], 0
    seat.away_until, seat.away_days, seat.seated_at = None, 0, None
    seat.moved, seat.diary, seat.offers_end = None, [], False
    table.drop_clock(seat)
    _readdress(table, seat, address)
    who = "A bot" if not address else "A new player" if seat.nick == old_nick else seat.nick
    whose = old_nick if who != seat.nick else f"the seat of {old_nick}"
    announce.to_table(tx, table, News(f"{who} has taken over {whose}."))
    announce.to_public(tx, table, "replacement", f"{who} takes over {whose}.")
    tx.play_on_later(table)


def resign(tx: Transaction, table: Table, seat: SeatRow) -> None:
    """Vacate a seat whose player gives up, and so comes last in ratings and in a league."""
    own = [one for one in results.stints(tx.session, table.row.id) if one.seat == seat.number]
    own[-1].has_resigned = True
    vacate(tx, table, seat)


def vacate(tx: Transaction, table: Table, seat: SeatRow) -> None:
    """Hand a seat to a bot, and offer it to the waiting list."""
    if seat.address:
        hand_over(tx, table, seat, None)
    seat.is_vacant, seat.offer_at, seat.passed = True, tx.now, []


def move(tx: Transaction, old: str, new: str) -> list[tuple[Table, SeatRow]]:
    """Move a person, with every seat and watch, to another address. Return the seats."""
    session, moved = tx.session, []
    for row in games.played_by(session, old):
        table = tx.table(row.id)
        seat = table.seat_of(old)
        if seat is None or table.seat_of(new):
            raise Refusal(f"{new} already has a seat in {table.name}.")
        if row.creator == old:
            row.creator = new
        _readdress(table, seat, new)
        if not table.ended and table.is_installed:
            tx.tell(new, table, Report())
            moved.append((table, seat))
    watched = {watcher.game_id for watcher in people.watching(session, new)}
    for watcher in people.watching(session, old):
        if watcher.game_id in watched:
            session.delete(watcher)
        else:
            watcher.address = new
    if old not in tx.person(new).former_addresses or tx.person(old).name:
        members.readdress(session, old, new)
    return moved


def withdraw_moves(tx: Transaction, old: str) -> bool:
    """End the open requests to move someone to another address, and return whether there were any.

    The first may have gone to a mistyped address, whose owner must not be able to say yes later.
    """
    asked = tx.session.exec(select(PendingRow).filter_by(on_behalf=old, answered=False)).all()
    for pending in asked:
        pending.close()
    return bool(asked)


def _readdress(table: Table, seat: SeatRow, address: str | None) -> None:
    """Give a seat another address, which ends the keys that went to the old one."""
    seat.address, seat.offered_to, seat.prompted = address, None, None
    seat.epoch += 1
    table.stop_watching(address)
    if table.row.paused not in ORDERED_PAUSES:
        table.resume()
