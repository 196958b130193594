"""Queries about people, across their games."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from adjudicator.store.tables import AliasRow, GameRow, PendingRow, PersonRow, WatcherRow


def person(session: Session, address: str) -> PersonRow:
    """Someone's preferences. If they have none yet, the row is new: add it to keep it."""
    found = session.exec(select(PersonRow).where(PersonRow.address == address)).first()
    return found or PersonRow(address=address)


def watchers(session: Session, game: GameRow) -> list[WatcherRow]:
    query = select(WatcherRow).where(WatcherRow.game_id == game.id)
    return list(session.exec(query.order_by(col(WatcherRow.id))))


def watching(session: Session, address: str) -> Sequence[WatcherRow]:
    return session.exec(select(WatcherRow).where(WatcherRow.address == address)).all()


def alias(session: Session, address: str, owner: str) -> AliasRow | None:
    query = select(AliasRow).where(AliasRow.address == address, AliasRow.owner == owner)
    return session.exec(query).first()


def invitations(session: Session, address: str) -> Sequence[PendingRow]:
    query = select(PendingRow).where(PendingRow.address == address)
    return session.exec(query.where(col(PendingRow.is_invitation))).all()
