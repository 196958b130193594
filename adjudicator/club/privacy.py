"""A person's data: a copy of all of it, and its erasure."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, col, delete, select, update

from adjudicator.club import leagues, members, results
from adjudicator.club.traces import Traces, text_of
from adjudicator.mail.addresses import normal
from adjudicator.mail.keys import without_keys
from adjudicator.store import erasures, people, upkeep
from adjudicator.store.tables import (
    AbsenceRow,
    AliasRow,
    EntrantRow,
    ExplainedRow,
    GameRow,
    InboundRow,
    Json,
    LeagueRow,
    OutboundRow,
    PendingRow,
    PersonRow,
    PressRow,
    Row,
    SeatRow,
    StintRow,
    WatcherRow,
)

RETRY = timedelta(hours=1)  # for rewriting the database's files


def find(session: Session, text: str) -> PersonRow | None:
    """Return whoever has or had that address, or has that name. A stranger gets a new row."""
    if "@" not in text:
        return members.named(session, text)
    address = normal(text)
    owner = session.exec(select(AliasRow.owner).where(AliasRow.address == address)).first()
    person = people.person(session, address)
    if owner and not person.name:
        return people.person(session, owner)
    if person.id:
        return person
    moved = (one for one in session.exec(select(PersonRow)) if address in one.former_addresses)
    traces = (
        select(col(one)).where(one == address) for one in (InboundRow.sender, OutboundRow.recipient)
    )
    return next(moved, None) or (
        person if any(session.exec(one.limit(1)).first() for one in traces) else None
    )


def addresses_of(session: Session, person: PersonRow) -> list[str]:
    """Return the present one, second ones, and former ones that are nobody else's now."""
    second = session.exec(select(AliasRow.address).where(AliasRow.owner == person.address))
    others = [*second, *person.former_addresses]
    theirs = select(PersonRow.address).where(col(PersonRow.address).in_(others))
    taken = set(session.exec(theirs.where(col(PersonRow.name).is_not(None))))
    return list(dict.fromkeys([person.address, *(one for one in others if one not in taken)]))


def export(session: Session, person: PersonRow) -> Json:
    """Return a person's data, without keys or anything that another player has kept secret."""

    def rows(table: Any, *conditions: Any) -> Sequence[Any]:
        return session.exec(select(table).where(*conditions).order_by(table.id)).all()

    def game(row: Any) -> str:
        return session.get_one(GameRow, row.game_id).name

    def fields(row: Row, *names: str) -> Json:
        return row.model_dump(mode="json", include=set(names))

    addresses, names = addresses_of(session, person), members.names(session)
    own = person.model_dump(
        mode="json", exclude={"id", "folded", "blocked", "digest_at", "is_erased"}
    )
    played, said, absences, entered = (
        rows(table, table.person_id == (person.id or 0))
        for table in (StintRow, PressRow, AbsenceRow, EntrantRow)
    )
    return own | {
        "addresses": addresses,
        "blocked": [names.get(one) for one in person.blocked],
        "leagues": [league.name for league in leagues.entered_by(session, person)],
        "bonuses": [bonus for one in entered for bonus in one.bonuses],
        "absences": [fields(one, "starts", "ends") for one in absences],
        "games_elsewhere": [
            {"game": one.name, "date": str(one.ended_at.date()), "place": place, "points": points}
            for one in results.from_elsewhere(session)
            for person_id, place, points in one.placings
            if person_id == person.id
        ],
        "games": [
            {
                "game": game(one),
                **fields(one, "name", "moves", "place", "points", "mark", "comment"),
            }
            for one in played
        ],
        "seats": [
            {"game": game(one), **fields(one, "nick", "held", "standing", "diary")}
            for one in rows(SeatRow, col(SeatRow.address).in_(addresses))
        ],
        "questions": [
            fields(one, "game_name", "lines", "answered", "created_at", "shown", "learnable")
            for one in rows(PendingRow, col(PendingRow.address).in_(addresses))
        ],
        "watching": [game(one) for one in rows(WatcherRow, col(WatcherRow.address).in_(addresses))],
        "public_press": [{"game": game(one), **fields(one, "text", "at")} for one in said],
        "mails_from": [
            fields(one, "received_at", "verdict") | {"text": without_keys(text_of(one.raw))}
            for one in rows(InboundRow, col(InboundRow.sender).in_(addresses))
        ],
        "mails_to": [
            fields(one, "subject", "queued_at", "sent_at", "state")
            for one in rows(OutboundRow, col(OutboundRow.recipient).in_(addresses))
        ],
    }


def erase(session: Session, person: PersonRow, now: datetime) -> None:
    """Remove the person's addresses and private text. They must have no seat in a running game.

    Logs, nicknames in games and public press stay, so that every game still replays and verifies.
    The row keeps an `erase_at` until the database's files have been rewritten.
    """
    session.add(person)
    session.flush()
    traces = Traces(session, person, addresses := addresses_of(session, person))
    if person.erase_at != erasures.LONG_AGO:  # as for one that a restore repeats
        erasures.note(session, addresses)
    traces.erase_inbound()
    traces.erase_outbound()
    traces.erase_words()
    for table in (WatcherRow, ExplainedRow, AliasRow):
        session.exec(delete(table).where(col(table.address).in_(addresses)))
    session.exec(delete(AliasRow).where(col(AliasRow.owner).in_(addresses)))
    session.exec(delete(AbsenceRow).where(col(AbsenceRow.person_id) == person.id))
    session.exec(update(StintRow).where(col(StintRow.person_id) == person.id).values(comment=None))
    for entrant in session.exec(select(EntrantRow).where(EntrantRow.person_id == person.id)):
        entrant.bonuses = [one | {"reason": erasures.GONE} for one in entrant.bonuses]
    for seat in session.exec(select(SeatRow).where(col(SeatRow.address).in_(addresses))):
        seat.address, seat.held, seat.standing = traces.nobody, [], []
        seat.notes, seat.news, seat.diary = [], [], []
    roles: list[Any] = [SeatRow.offered_to, GameRow.master, GameRow.creator, LeagueRow.master]
    for role in roles:
        session.exec(update(role.class_).where(role.in_(addresses)).values({role.key: None}))
    others = col(PersonRow.address).in_(addresses[1:])
    session.exec(delete(PersonRow).where(others, ~col(PersonRow.is_erased)))
    blank = PersonRow(address=traces.nobody, is_erased=True, erase_at=now + RETRY)
    person.sqlmodel_update(blank.model_dump(exclude={"id"}))
    session.flush()
    traces.erase_addresses()
    upkeep.note_club_change(session)
