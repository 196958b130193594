"""Queries about people, across their games."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, event, insert
from sqlmodel import Session, col, select, update

from adjudicator.store.database import add_row
from adjudicator.store.tables import (
    AliasRow,
    ExplainedRow,
    GameRow,
    Json,
    OutboundRow,
    PendingRow,
    PersonRow,
    Progress,
    SeatRow,
    Stage,
    WatcherRow,
)

_PEOPLE = select(PersonRow).where(col(PersonRow.address).in_(bindparam("addresses")))
_ROLES = select(PersonRow.address, PersonRow.role).where(col(PersonRow.role) > "")
_UNSENT = select(OutboundRow.id).where(
    OutboundRow.state == Progress.WAITING, OutboundRow.recipient == PersonRow.address
)
_TO_ERASE = (
    select(PersonRow)
    .where(col(PersonRow.erase_at) <= bindparam("moment"))
    .where(~_UNSENT.exists() | (col(PersonRow.erase_at) <= bindparam("anyway")))
    .limit(1)
)
_EXPLAINED = (
    select(ExplainedRow.address, ExplainedRow.topic, ExplainedRow.mail_id)
    .where(ExplainedRow.game_id == bindparam("game"))
    .order_by(col(ExplainedRow.mail_id).desc())
)
_EXPLAIN = insert(ExplainedRow)
_INVITE = insert(PendingRow)
_OPEN = (
    select(PendingRow)
    .filter_by(address=bindparam("of"), game_name=bindparam("table"))
    .filter_by(answered=False, is_invitation=False, on_behalf=None)
)
_WATCHERS = (
    select(WatcherRow).where(WatcherRow.game_id == bindparam("game")).order_by(col(WatcherRow.id))
)


def preferences(session: Session, addresses: Collection[str]) -> dict[str, PersonRow]:
    """Return the people by address. An unknown one gets a new row, which is kept only if added."""
    at_hand = _at_hand(session)

    def known(address: str) -> PersonRow | None:
        row = at_hand.get(address)
        is_stored = row is not None and row in session and row not in session.deleted
        return row if row and is_stored and row.address == address else None

    if unknown := [address for address in addresses if not known(address)]:
        keep_at_hand(session, session.exec(_PEOPLE, params={"addresses": unknown}))
    return {address: known(address) or PersonRow(address=address) for address in addresses}


def keep_at_hand(session: Session, rows: Iterable[PersonRow]) -> None:
    """Spare `preferences` a query for these people, until the session ends or rolls back."""
    _at_hand(session).update({row.address: row for row in rows})


@event.listens_for(Session, "after_soft_rollback")
def _forget(session: Session, *_: object) -> None:
    _at_hand(session).clear()


def _at_hand(session: Session) -> dict[str, PersonRow]:
    rows: dict[str, PersonRow] = session.info.setdefault("people", {})
    return rows


def person(session: Session, address: str) -> PersonRow:
    return preferences(session, [address])[address]


def addresses(session: Session, ids: Sequence[int]) -> list[str]:
    """Return those people's addresses, in the same order."""
    query = select(PersonRow.id, PersonRow.address).where(col(PersonRow.id).in_(ids))
    found = dict(session.exec(query).all())
    return [found[id_] for id_ in ids]


def watchers(session: Session, game: GameRow) -> list[WatcherRow]:
    return list(session.exec(_WATCHERS, params={"game": game.id}))


def watching(session: Session, address: str) -> Sequence[WatcherRow]:
    return session.exec(select(WatcherRow).where(WatcherRow.address == address)).all()


def alias(session: Session, address: str, owner: str) -> AliasRow | None:
    query = select(AliasRow).where(AliasRow.address == address, AliasRow.owner == owner)
    return session.exec(query).first()


def add_invitation(session: Session, now: datetime, values: Json) -> int:
    """Store a `PendingRow` and return its id, at a fraction of the cost of making one."""
    return add_row(session, _INVITE, values | {"is_invitation": True, "created_at": now})


def invitations(session: Session, address: str) -> Sequence[PendingRow]:
    query = select(PendingRow).where(PendingRow.address == address)
    return session.exec(query.where(col(PendingRow.is_invitation))).all()


def open_questions(session: Session, address: str, table: str) -> Sequence[PendingRow]:
    """Return what they themselves have asked for at a table, and that waits for their yes."""
    return session.exec(_OPEN, params={"of": address, "table": table}).all()


def invited_to(session: Session, table: str) -> Sequence[PendingRow]:
    query = select(PendingRow).where(PendingRow.game_name == table, col(PendingRow.is_invitation))
    return session.exec(query.where(~col(PendingRow.answered))).all()


def explained(session: Session, game_id: int) -> dict[tuple[str, str], int]:
    """Return the id of the first mail of a game to explain each rule, by its reader and topic."""
    rows = session.connection().execute(_EXPLAINED, {"game": game_id}).all()
    return {(address, topic): mail_id for address, topic, mail_id in rows}


def note_explained(
    session: Session, game_id: int, address: str, mail_id: int, topics: Collection[str]
) -> None:
    row = {"game_id": game_id, "address": address, "mail_id": mail_id}
    session.connection().execute(_EXPLAIN, [row | {"topic": topic} for topic in set(topics)])


def roles(session: Session) -> dict[str, str]:
    return {row.address: row.role for row in session.connection().execute(_ROLES)}


def invited_ever(session: Session, name: str) -> set[str]:
    """Return the addresses that have been invited to a league, a table or the club."""
    query = select(PendingRow.address).where(PendingRow.game_name == name)
    return set(session.exec(query.where(col(PendingRow.is_invitation))))


def was_invited(session: Session, address: str, name: str) -> bool:
    query = select(PendingRow.id).filter_by(address=address, game_name=name, is_invitation=True)
    return session.exec(query.limit(1)).first() is not None


def asked_to(session: Session, address: str, line: str) -> list[PendingRow]:
    """Return the open questions in which someone else has asked that address to agree to a line."""
    query = select(PendingRow).filter_by(address=address, answered=False)
    return [one for one in session.exec(query) if one.asked_by is not None and one.lines == [line]]


def forget_invitations(session: Session, addresses: Collection[str]) -> None:
    theirs = col(PendingRow.address).in_(addresses), col(PendingRow.is_invitation)
    session.exec(update(PendingRow).where(*theirs).values(answered=True, is_invitation=False))


def subscribed(session: Session) -> Sequence[PersonRow]:
    """Return the members who may be written to."""
    query = select(PersonRow).filter_by(unsubscribed=False, is_banned=False, is_unconfirmed=False)
    members = query.where(col(PersonRow.name).is_not(None))
    return session.exec(members.order_by(col(PersonRow.id))).all()


def waiting(session: Session) -> Sequence[PersonRow]:
    """Return the waiting list, from the longest wait on."""
    query = select(PersonRow).where(
        col(PersonRow.waiting_since).is_not(None), ~col(PersonRow.unsubscribed)
    )
    return session.exec(query.order_by(col(PersonRow.waiting_since), col(PersonRow.id))).all()


def vacant_seats(session: Session) -> Sequence[SeatRow]:
    """Return those that are offered to nobody."""
    query = (
        select(SeatRow).join(GameRow).where(GameRow.stage == Stage.RUNNING, col(SeatRow.is_vacant))
    )
    return session.exec(query.where(col(SeatRow.offered_to).is_(None))).all()


def next_to_erase(session: Session, moment: datetime) -> PersonRow | None:
    """Return someone who has asked for it, and whose last mail has gone or has waited for a day."""
    return session.exec(
        _TO_ERASE, params={"moment": moment, "anyway": moment - timedelta(days=1)}
    ).first()
