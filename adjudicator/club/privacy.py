"""A person's data: a copy of all of it, and its erasure."""

import re
from collections.abc import Iterator, Sequence
from email import message_from_bytes
from typing import Any

from sqlalchemy import JSON, String, cast, func
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, or_, select, update

from adjudicator.club import leagues, members
from adjudicator.mail.addresses import normal
from adjudicator.mail.keys import without_keys
from adjudicator.record.seal import NO_ADDRESS
from adjudicator.store import people, upkeep
from adjudicator.store.tables import (
    AliasRow,
    ExplainedRow,
    GameRow,
    InboundRow,
    Json,
    OutboundRow,
    PendingRow,
    PersonRow,
    PressRow,
    Progress,
    Row,
    SeatRow,
    StintRow,
    WatcherRow,
)

GONE = "[erased]"
BATCH = 200  # mails in memory at a time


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


def _text_of(raw: bytes) -> str:
    """Return a mail's headers and its parts of text, however they are encoded."""
    mail = message_from_bytes(raw)
    parts = (
        part.get_payload(decode=True)
        for part in mail.walk()
        if part.get_content_maintype() == "text"
    )
    heads = (f"{name}: {value}" for name, value in mail.items())
    return "\n".join(
        [*heads, "", *(one.decode(errors="replace") for one in parts if isinstance(one, bytes))]
    )


def export(session: Session, person: PersonRow) -> Json:
    """It has no key, and nothing that another player has kept secret."""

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
    played = rows(StintRow, StintRow.person_id == person.id) if person.id else ()
    said = rows(PressRow, PressRow.person_id == person.id) if person.id else ()
    return own | {
        "addresses": addresses,
        "blocked": [names.get(one) for one in person.blocked],
        "leagues": [league.name for league in leagues.entered_by(session, person)],
        "games": [
            {
                "game": game(one),
                **fields(one, "name", "moves", "place", "points", "mark", "comment"),
            }
            for one in played
        ],
        "seats": [
            {"game": game(one), **fields(one, "nick", "held", "standing", "diary", "away_until")}
            for one in rows(SeatRow, col(SeatRow.address).in_(addresses))
        ],
        "watching": [game(one) for one in rows(WatcherRow, col(WatcherRow.address).in_(addresses))],
        "public_press": [{"game": game(one), **fields(one, "text", "at")} for one in said],
        "mails_from": [
            fields(one, "received_at", "verdict") | {"text": without_keys(_text_of(one.raw))}
            for one in rows(InboundRow, col(InboundRow.sender).in_(addresses))
        ],
        "mails_to": [
            fields(one, "subject", "queued_at", "sent_at", "state")
            for one in rows(OutboundRow, col(OutboundRow.recipient).in_(addresses))
        ],
    }


def erase(session: Session, person: PersonRow) -> None:
    """Remove the person's addresses and private text. They must have no seat in a running game.

    Logs, nicknames in games and public press stay, so that every game still replays and verifies.
    """
    session.add(person)
    session.flush()
    addresses, nobody = addresses_of(session, person), f"erased {person.id}"
    any_address = "|".join(map(re.escape, addresses))
    mention = re.compile(rf"(?<![\w.+-])(?:{any_address})(?![\w-]|\.\w)", re.IGNORECASE)
    played = select(StintRow.game_id).where(StintRow.person_id == person.id)
    seated = select(SeatRow.game_id).where(col(SeatRow.address).in_(addresses))
    tables = {*session.exec(played), *session.exec(seated)}
    nicks = session.exec(select(StintRow.name).where(StintRow.person_id == person.id)).all()
    named = "|".join(map(re.escape, {*nicks, person.name or nobody}))
    to_them = re.compile(rf"(?i)\b(?:write|press) to [^\n:]{{0,100}}?(?<!\w)(?:{named})(?!\w)")
    _erase_mail(session, addresses, mention, to_them, tables, nobody)
    for pending in _in_batches(session, PendingRow):
        if any(map(to_them.match, pending.lines)):
            pending.lines, pending.answered, pending.runs_at = [], True, None
    for table in (WatcherRow, ExplainedRow, AliasRow):
        session.exec(delete(table).where(col(table.address).in_(addresses)))
    session.exec(update(StintRow).where(col(StintRow.person_id) == person.id).values(comment=None))
    session.exec(delete(AliasRow).where(col(AliasRow.owner).in_(addresses)))
    theirs = or_(*(col(one).in_(addresses) for one in (PendingRow.address, PendingRow.on_behalf)))
    session.exec(update(PendingRow).where(theirs).values(lines=[], answered=True, runs_at=None))
    for seat in session.exec(select(SeatRow).where(col(SeatRow.game_id).in_(tables))):
        if seat.address in addresses:
            seat.address, seat.held, seat.standing = nobody, [], []
            seat.notes, seat.news, seat.diary = [], [], []
    for model, name in ((SeatRow, "offered_to"), (GameRow, "master"), (GameRow, "creator")):
        session.exec(update(model).where(getattr(model, name).in_(addresses)).values({name: None}))
    session.exec(
        delete(PersonRow)
        .where(col(PersonRow.address).in_(addresses[1:]))
        .where(~col(PersonRow.is_erased))
    )
    blank = PersonRow(address=nobody, is_erased=True).model_dump(exclude={"id"})
    person.sqlmodel_update(blank)
    session.flush()
    _erase_mentions(session, addresses, mention)
    upkeep.note_club_change(session)


def _in_batches(session: Session, table: Any) -> Iterator[Any]:
    for first in range(0, (session.exec(select(func.max(table.id))).one() or 0) + 1, BATCH):
        yield from session.exec(
            select(table).where(table.id.between(first, first + BATCH - 1))
        ).all()
        session.flush()


def _erase_mail(
    session: Session,
    addresses: Sequence[str],
    mention: re.Pattern[str],
    to_them: re.Pattern[str],
    tables: set[int],
    nobody: str,
) -> None:
    """Their private press is also in others' mails and replies, so their tables' mail goes too."""

    def is_about_them(raw: bytes) -> bool:
        return bool(mention.search(text := _text_of(raw)) or to_them.search(text))

    for mail in _in_batches(session, InboundRow):
        is_waiting = mail.state == Progress.WAITING
        sender = mail.sender or str(message_from_bytes(mail.raw).get("From", ""))
        if mention.search(sender):
            mail.raw, mail.unread, mail.state = b"", [], Progress.DONE
            mail.sender, mail.subject, mail.outcome = nobody, None, GONE
        elif not is_waiting and (mail.game_id in tables or is_about_them(mail.raw)):
            mail.raw, mail.unread = b"", []
    for mail in _in_batches(session, OutboundRow):
        is_waiting, letter = mail.state == Progress.WAITING, mail.letter
        quotes = (
            [fields for _, fields in letter["notices"] if fields.get("quote")] if letter else []
        )
        may_quote = mail.game_id in tables and (quotes or (letter is None and not is_waiting))
        if mail.recipient in addresses:
            mail.recipient, mail.subject, mail.error = nobody, "", None
            mail.raw, mail.letter, mail.state = b"", None, Progress.DONE
        elif may_quote or is_about_them(mail.raw):
            # A mail that has yet to go is written again, without what is erased.
            notices = [
                [kind, one | {"quote": [GONE]} if one in quotes else one]
                for kind, one in (letter or {}).get("notices", ())
            ]
            mail.raw, mail.letter = (
                b"",
                letter | {"notices": notices} if letter and is_waiting else None,
            )
            mail.state = mail.state if mail.letter or not is_waiting else Progress.DONE


def _erase_mentions(session: Session, addresses: Sequence[str], mention: re.Pattern[str]) -> None:
    """Look through every column of text, so that a new column cannot be forgotten."""
    session.expire_all()
    for table in Row.metadata.sorted_tables:
        for column in table.columns:
            kind = getattr(column.type, "impl_instance", column.type)
            if not isinstance(kind, String | JSON):
                continue
            text = func.lower(cast(column, String))
            has_one = or_(*(text.contains(one, autoescape=True) for one in addresses))
            for id_, value in (
                session.connection()
                .execute(select_columns(table.c.id, column).where(has_one))
                .all()
            ):
                erased = _without(value, mention)
                session.connection().execute(
                    table.update().where(table.c.id == id_).values({column: erased})
                )


def _without(value: Any, mention: re.Pattern[str]) -> Any:
    if isinstance(value, dict):
        return {key: _without(one, mention) for key, one in value.items()}
    if isinstance(value, list):
        return [_without(one, mention) for one in value]
    # A sealed record has the same mark for an address, so its digest stays as it is.
    return mention.sub(NO_ADDRESS, value) if isinstance(value, str) else value
