"""Queries about games, seats and logs."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, insert, or_, true
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from adjudicator.store.database import add_row
from adjudicator.store.tables import (
    ClockRow,
    CorrectionRow,
    EntrantRow,
    EntryRow,
    GameRow,
    InboundRow,
    IncidentRow,
    PendingRow,
    PersonRow,
    PressRow,
    SeatRow,
    Stage,
    StintRow,
    WatcherRow,
)


class Entry(NamedTuple):
    """An `EntryRow`, at a fraction of the cost of loading one."""

    id: int
    parent_id: int | None
    seat: int
    order: str
    by: str
    at: datetime


_SEATS = select(SeatRow).where(SeatRow.game_id == bindparam("game")).order_by(col(SeatRow.number))
_SEATED = (
    select(SeatRow, ClockRow, PersonRow)
    .outerjoin(ClockRow, col(ClockRow.seat_id) == SeatRow.id)
    .outerjoin(PersonRow, col(PersonRow.address) == SeatRow.address)
    .where(SeatRow.game_id == bindparam("game"))
    .order_by(col(SeatRow.number))
)
_OF_GAME = col(EntryRow.game_id) == bindparam("game")
_ENTRIES = select_columns(*(getattr(EntryRow, name) for name in Entry._fields)).where(_OF_GAME)
_ORDERS = select(EntryRow.id, EntryRow.parent_id, EntryRow.seat, EntryRow.order).where(_OF_GAME)
_APPEND = insert(EntryRow)
_TO_TALLY = (
    select(GameRow).where(col(GameRow.needs_tally) == true()).order_by(col(GameRow.id)).limit(1)
)
_THINKING = select(GameRow.id).where(col(GameRow.is_thinking) == true()).order_by(col(GameRow.id))


def named(session: Session, name: str) -> GameRow | None:
    return session.exec(select(GameRow).where(GameRow.name == name.lower())).first()


def all_named(session: Session, names: Iterable[str]) -> dict[str, GameRow]:
    """Return those of the tables that exist, by their names."""
    query = select(GameRow).where(col(GameRow.name).in_({name.lower() for name in names}))
    return {row.name: row for row in session.exec(query)}


def in_stage(session: Session, *stages: Stage) -> Sequence[GameRow]:
    query = select(GameRow).where(col(GameRow.stage).in_(stages))
    return session.exec(query.order_by(col(GameRow.id))).all()


def played_by(session: Session, address: str, *stages: Stage) -> Sequence[GameRow]:
    """Return the tables at which the address has a seat: all, or those in the given stages."""
    query = select(GameRow).join(SeatRow).where(SeatRow.address == address)
    if stages:
        query = query.where(col(GameRow.stage).in_(stages))
    return session.exec(query.order_by(col(GameRow.id))).all()


def has_part_in(session: Session, game: GameRow, address: str) -> bool:
    """Return whether they play there or did, watch, were invited, or are in its league."""
    person = select(PersonRow.id).filter_by(address=address).scalar_subquery()
    asked = select(PendingRow.id).filter_by(address=address, game_name=game.name)
    parts = (
        select(SeatRow.id).filter_by(game_id=game.id, address=address),
        select(StintRow.id).filter_by(game_id=game.id, person_id=person),
        select(WatcherRow.id).filter_by(game_id=game.id, address=address),
        asked.where(or_(col(PendingRow.is_invitation), col(PendingRow.asked_by).is_not(None))),
        select(EntrantRow.id).filter_by(league_id=game.league_id, person_id=person),
    )
    return any(session.exec(part.limit(1)).first() for part in parts)


def kinds_played_by(session: Session, address: str) -> list[str]:
    query = select(GameRow.kind).join(SeatRow).where(SeatRow.address == address)
    return list(dict.fromkeys(session.exec(query.order_by(col(GameRow.id)))))


def seats(session: Session, game: GameRow) -> list[SeatRow]:
    return list(session.exec(_SEATS, params={"game": game.id}))


def seated(
    session: Session, game: GameRow
) -> Sequence[tuple[SeatRow, ClockRow | None, PersonRow | None]]:
    """Return each seat with its clock and its player."""
    return session.exec(_SEATED, params={"game": game.id}).all()


def live_line(session: Session, game: GameRow) -> list[Entry]:
    return line_to(session, game, game.head_id)


def line_to(session: Session, game: GameRow, head: int | None) -> list[Entry]:
    """Return the entries that lead to `head`, first to last."""
    rows = session.connection().execute(_ENTRIES, {"game": game.id})
    return [Entry(*row) for row in _leading_to(head, rows.all())]


def orders_to(session: Session, game_id: int, head: int | None) -> list[tuple[int, str]]:
    """Return only the seat and the order of each entry, which is all that a position needs."""
    rows = session.connection().execute(_ORDERS, {"game": game_id})
    return [row[2:] for row in _leading_to(head, rows.all())]


def _leading_to(head: int | None, rows: Sequence[Any]) -> list[Any]:
    """Follow the parents back from `head`. Each row begins with its id and its parent's."""
    by_id, line = {row[0]: row for row in rows}, []
    while head is not None:
        line.append(row := by_id[head])
        head = row[1]
    return line[::-1]


def append(
    session: Session,
    game: GameRow,
    seat: int,
    order: str,
    by: str,
    at: datetime,
    mail_id: int | None = None,
) -> None:
    values = {"position": seat, "order": order, "by": by, "at": at, "mail_id": mail_id}
    values |= {"game_id": game.id, "parent_id": game.head_id}
    game.head_id = add_row(session, _APPEND, values)


def corrections(session: Session, game: GameRow) -> Sequence[CorrectionRow]:
    query = select(CorrectionRow).where(CorrectionRow.game_id == game.id)
    return session.exec(query.order_by(col(CorrectionRow.id))).all()


def last_id(session: Session) -> int:
    return session.exec(select(func.max(GameRow.id))).one() or 0


def mastered_by(session: Session, address: str) -> Sequence[GameRow]:
    """Return the tables of which that address is the own master."""
    return session.exec(select(GameRow).filter_by(master=address).order_by(col(GameRow.id))).all()


def press(session: Session, game: GameRow) -> Sequence[PressRow]:
    return session.exec(
        select(PressRow).where(PressRow.game_id == game.id).order_by(col(PressRow.id))
    ).all()


def incidents(session: Session, game: GameRow) -> Sequence[IncidentRow]:
    query = select(IncidentRow).where(IncidentRow.game_id == game.id)
    return session.exec(query.order_by(col(IncidentRow.id))).all()


def arrivals(session: Session, game: GameRow) -> dict[int, datetime]:
    """Return when the mail of each entry arrived, by the entry's id."""
    query = select(EntryRow.id, InboundRow.received_at).where(EntryRow.mail_id == InboundRow.id)
    return dict(session.exec(query.where(EntryRow.game_id == game.id)).all())


def next_to_tally(session: Session, moment: datetime) -> GameRow | None:
    return session.exec(_TO_TALLY).first()


def thinking(session: Session) -> Sequence[int]:
    """Return the ids of the games in which a strong bot may be to move."""
    return session.exec(_THINKING).all()


def playing_as(session: Session, nick: str) -> list[str]:
    """Return the addresses of those who have that nickname in a running game."""
    query = select(SeatRow.address).join(GameRow).where(GameRow.stage == Stage.RUNNING)
    found = session.exec(query.where(func.lower(SeatRow.nick) == nick.lower()).distinct())
    return [address for address in found if address]
