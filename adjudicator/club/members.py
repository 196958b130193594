"""Members. A person has one row and one name, whatever their address or their games."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from sqlmodel import Session, col, select, update

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import closest, listed
from adjudicator.mail.addresses import normal
from adjudicator.mail.names import given_name
from adjudicator.store import people, upkeep
from adjudicator.store.tables import (
    AbsenceRow,
    AliasRow,
    EntrantRow,
    GameRow,
    LeagueRow,
    OutsideRow,
    PersonRow,
    PressRow,
    StintRow,
)

LONGEST_NAME = 20
MOST_FORMER = 50  # names, which are kept so that an erasure finds them
MOST_GUESSES = 4
ERASED = "Former member"


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable() or set(name) & set(":;@"):
        raise Refusal(f"A player's name has 1 to {LONGEST_NAME} characters, and no :, ; or @.")
    return name


def first_name(display_name: str, address: str) -> str:
    return given_name(display_name, address)[: LONGEST_NAME - 1]


def numbered(name: str, taken: Collection[str]) -> str:
    """Return the name, with the lowest number that sets it apart from those, which are folded."""
    numbers = ("" if number == 1 else str(number) for number in count(1))
    names = (name[: LONGEST_NAME - len(number)] + number for number in numbers)
    return next(one for one in names if one.casefold() not in taken)


def named(session: Session, name: str) -> PersonRow | None:
    return session.exec(select(PersonRow).where(PersonRow.folded == name.casefold())).first()


def short_forms(folded: str) -> set[str]:
    """Return 'ann' and 'ann l' for 'ann lee', and 'ann' for 'ann2'."""
    first, *rest = folded.split()
    return {first.rstrip("0123456789"), *(f"{first} {one[0]}" for one in rest[-1:])} - {folded}


def find(session: Session, text: str, among: Iterable[PersonRow] = ()) -> PersonRow:
    """Return the member with that name or address, or raise `Refusal`.

    A first name is enough if just one of those `among` has it.
    """
    person = people.person(session, normal(text)) if "@" in text else named(session, text)
    if person and person.name:
        return person
    folded = text.casefold()
    bearers = [one for one in among if one.folded and folded in short_forms(one.folded)]
    if len(bearers) == 1:
        return bearers[0]
    names = {one.casefold(): one for one in session.exec(select(PersonRow.name)) if one}
    fuller = [one for one in sorted(names) if folded in short_forms(one)][:MOST_GUESSES]
    guess = None if fuller else closest(folded, names)
    guesses = names[guess] if guess else listed((names[one] for one in fuller), "or")
    raise Refusal(f"There is no member '{text}'.{f' Did you mean {guesses}?' if guesses else ''}")


def admit(session: Session, person: PersonRow, wish: str) -> str:
    """Return the person's name in the club. One who has none yet gets one like `wish`."""
    person.is_unconfirmed = False
    if person.name is None:
        stem = checked_name(wish).casefold()[: LONGEST_NAME - 4]
        like = select(PersonRow.folded).where(
            col(PersonRow.folded).startswith(stem, autoescape=True)
        )
        rename(session, person, numbered(checked_name(wish), {*map(str, session.exec(like))}))
    return str(person.name)


def rename(session: Session, person: PersonRow, text: str) -> None:
    if named(session, name := checked_name(text)) not in (None, person):
        raise Refusal(f"The club has a member named {name} already. Choose another name.")
    if person.name:
        person.former_names = [*dict.fromkeys([*person.former_names, person.name])][-MOST_FORMER:]
    person.name, person.folded = name, name.casefold()
    session.add(person)
    session.flush()
    upkeep.note_club_change(session)


def everyone(session: Session) -> Sequence[PersonRow]:
    query = select(PersonRow).where(col(PersonRow.name).is_not(None))
    return session.exec(query.order_by(col(PersonRow.folded))).all()


def names(session: Session, ids: Collection[int | None] | None = None) -> dict[int, str]:
    """Return the members' names by their ids: those asked for, or else all."""
    query = select(PersonRow.id, PersonRow.name, PersonRow.is_erased)
    rows = session.exec(query if ids is None else query.where(col(PersonRow.id).in_(ids)))
    return {id_: name or ERASED for id_, name, is_erased in rows if name or is_erased}


def marks(person: PersonRow) -> list[str]:
    """Return what a master should know of a member."""
    facts = {
        "has not said yes": person.is_unconfirmed and "@" in person.address,
        "on the waiting list": person.waiting_for,
        "muted": person.is_muted,
        "banned": person.is_banned,
    }
    return [text for text, holds in facts.items() if holds]


def on_time_ratio(person: PersonRow) -> int | None:
    """Return the deadlines met, in percent. It is 100 only if all were."""
    deadlines = person.on_time + person.late
    return 100 * person.on_time // deadlines if deadlines else None


def readdress(session: Session, old: str, new: str) -> None:
    """Move a person to another address, and merge them with whoever was there.

    A name from a spreadsheet gives way to a member, who keeps their own name and settings.
    """
    person, other = people.person(session, old), people.person(session, new)
    session.add(person)
    session.flush()
    if person.is_unconfirmed and other.name:
        _merge(session, other, person)
        person = other
    elif other.id is not None:
        _merge(session, person, other)
    person.address, person.former_addresses = new, [*person.former_addresses, old]
    person.unsubscribed, person.is_unconfirmed = other.unsubscribed, False
    session.exec(update(AliasRow).where(col(AliasRow.owner) == old).values(owner=new))
    for table in (GameRow, LeagueRow):
        session.exec(update(table).where(col(table.master) == old).values(master=new))
    session.flush()


def check_mergeable(session: Session, person: PersonRow, other: PersonRow) -> None:
    entered = select(EntrantRow.league_id).where(EntrantRow.person_id == person.id)
    shared = select(LeagueRow.name).join(EntrantRow).where(EntrantRow.person_id == other.id)
    if name := session.exec(shared.where(col(LeagueRow.id).in_(entered))).first():
        raise Refusal(f"{other.address} is another player of the league {name}.")


def _merge(session: Session, person: PersonRow, other: PersonRow) -> None:
    check_mergeable(session, person, other)
    for entrant in session.exec(select(EntrantRow).where(EntrantRow.person_id == other.id)).all():
        league = session.get_one(LeagueRow, entrant.league_id)
        entrant.person_id = person.id
        league.schedule = [
            [[person.id if one == other.id else one for one in table] for table in tables]
            for tables in league.schedule
        ]
    for table in (StintRow, PressRow, AbsenceRow):
        session.exec(
            update(table).where(col(table.person_id) == other.id).values(person_id=person.id)
        )
    for game in session.exec(select(OutsideRow)).all() if other.name else ():
        game.placings = [
            [person.id if one == other.id else one, *rest] for one, *rest in game.placings
        ]
    for blocker in session.exec(select(PersonRow)).all() if other.name else ():
        blocker.blocked = [person.id if one == other.id else one for one in blocker.blocked]
    person.on_time, person.late = person.on_time + other.on_time, person.late + other.late
    person.is_banned |= other.is_banned
    person.is_muted |= other.is_muted
    person.former_addresses = [*person.former_addresses, *other.former_addresses]
    person.former_names = [*person.former_names, *other.former_names, *filter(None, [other.name])]
    person.role = person.role or other.role
    person.name, person.folded = person.name or other.name, person.folded or other.folded
    session.flush()
    session.delete(other)
    session.flush()
    upkeep.note_club_change(session)
