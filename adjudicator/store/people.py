"""Queries about people, across their games."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from adjudicator.store.tables import GameRow, PersonRow, WatcherRow


def person(session: Session, address: str) -> PersonRow:
    """Someone's preferences. If they have none yet, the row is new: add it to keep it."""
    found = session.exec(select(PersonRow).where(PersonRow.address == address)).first()
    return found or PersonRow(address=address)


def watchers(session: Session, game: GameRow) -> list[WatcherRow]:
    query = select(WatcherRow).where(WatcherRow.game_id == game.id)
    return list(session.exec(query.order_by(col(WatcherRow.id))))


def watching(session: Session, address: str) -> Sequence[WatcherRow]:
    return session.exec(select(WatcherRow).where(WatcherRow.address == address)).all()
