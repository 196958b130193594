"""Queries about games, seats and logs."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from adjudicator.store.tables import CorrectionRow, EntryRow, GameRow, SeatRow, Stage


class Entry(NamedTuple):
    """An `EntryRow`, at a fraction of the cost of loading one."""

    id: int
    parent_id: int | None
    position: int
    order: str
    by: str
    at: datetime


def named(session: Session, name: str) -> GameRow | None:
    return session.exec(select(GameRow).where(GameRow.name == name.lower())).first()


def in_stage(session: Session, *stages: Stage) -> Sequence[GameRow]:
    query = select(GameRow).where(col(GameRow.stage).in_(stages))
    return session.exec(query.order_by(col(GameRow.id))).all()


def played_by(session: Session, address: str) -> Sequence[GameRow]:
    query = select(GameRow).join(SeatRow).where(SeatRow.address == address)
    return session.exec(query.order_by(col(GameRow.id))).all()


def seats(session: Session, game: GameRow) -> list[SeatRow]:
    query = select(SeatRow).where(SeatRow.game_id == game.id)
    return list(session.exec(query.order_by(col(SeatRow.position))))


def live_line(session: Session, game: GameRow) -> list[Entry]:
    return line_to(session, game, game.head_id)


def line_to(session: Session, game: GameRow, head: int | None) -> list[Entry]:
    """The entries that lead to `head`, first to last."""
    query = select_columns(*(getattr(EntryRow, name) for name in Entry._fields))
    rows = session.connection().execute(query.where(col(EntryRow.game_id) == game.id))
    entries = {row[0]: Entry(*row) for row in rows}
    line, at = [], head
    while at is not None:
        line.append(entries[at])
        at = entries[at].parent_id
    return line[::-1]


def append(
    session: Session, game: GameRow, position: int, order: str, by: str, at: datetime
) -> None:
    entry = EntryRow(
        game_id=game.id, parent_id=game.head_id, position=position, order=order, by=by, at=at
    )
    session.add(entry)
    session.flush()
    game.head_id = entry.id


def corrections(session: Session, game: GameRow) -> Sequence[CorrectionRow]:
    query = select(CorrectionRow).where(CorrectionRow.game_id == game.id)
    return session.exec(query.order_by(col(CorrectionRow.id))).all()
