"""Tells which member a name in a spreadsheet stands for, and asks where that is not sure."""

import re
import secrets
from collections.abc import Collection, Mapping

from sqlmodel import Session, select

from adjudicator.club import members
from adjudicator.club.members import short_forms
from adjudicator.club.sheets.files import Line
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed, one_slip_from
from adjudicator.mail.addresses import split_address
from adjudicator.store.tables import PersonRow

NEW = "new"


def name_in(line: Line) -> str:
    """Return a row's name with the first name first, and without the marks that no name has."""
    name = f"{line.cells.get('player', '')} {line.cells.get('surname', '')}"
    last, _, first = name.partition(",")
    return " ".join(re.sub(r"[:;@,]", " ", f"{first} {last}").split())


def address_in(line: Line) -> str | None:
    if (text := line.cells.get("address")) is None:
        return None
    if (found := split_address(text.removeprefix("mailto:"))) is None:
        raise line.fault(f"'{text}' is not one mail address.")
    return found[1]


def no_address() -> str:
    """Return what stands for the address of someone who is known only by name."""
    return f"unknown {secrets.token_hex(8)}"


def _are_alike(name: str, other: str) -> bool:
    return name in {other, *short_forms(other)} or other in short_forms(name)


class Matcher:
    """`answers` give a member's name or `NEW` for a folded name. `names` are all in the file."""

    def __init__(
        self, session: Session, answers: Mapping[str, str], names: Collection[str]
    ) -> None:
        self.session, self.answers = session, answers
        self.in_file = {name.casefold(): name for name in names}
        everyone = session.exec(select(PersonRow)).all()
        self.by_address = {old: one for one in everyone for old in one.former_addresses}
        self.by_address |= {one.address: one for one in everyone}
        self.erased = {one.id for one in everyone if one.is_erased}
        self.by_name = {one.folded: one for one in everyone if one.folded}
        self.earlier = list(self.by_name)
        self.formerly = dict[str, list[PersonRow]]()
        self.by_short_form = dict[str, list[PersonRow]]()
        for folded, person in self.by_name.items():
            for name in {one.casefold() for one in person.former_names}:
                self.formerly.setdefault(name, []).append(person)
            for name in short_forms(folded):
                self.by_short_form.setdefault(name, []).append(person)
        self.matched = dict[tuple[str, str | None], PersonRow]()
        self.spellings = dict[str, dict[str, str]]()
        """The file's names of each person by their address, each under its folded form."""
        self.added = list[PersonRow]()
        self.addressed = list[PersonRow]()
        """Those who were known only by name, and have got an address."""
        self.sharing = list[str]()
        """Those who were added without the address in their row, since it is another's."""
        self.questions = dict[str, str]()

    def _known_as(self, folded: str) -> list[PersonRow]:
        return [*filter(None, [self.by_name.get(folded)]), *self.formerly.get(folded, ())]

    def _is_shared(self, owner: PersonRow, folded: str) -> bool:
        """Return whether the file gives the owner's address to someone else too, as to a spouse."""
        if not folded or owner in self._known_as(folded) or _are_alike(folded, str(owner.folded)):
            return False
        return owner.folded in self.in_file or owner.address in self.spellings

    def candidates(self, name: str, address: str | None) -> list[PersonRow]:
        """Return the members whom a row may mean. One whom the file also names is not in doubt."""
        folded = name.casefold()
        if (answer := self.answers.get(folded)) == NEW:
            return []
        if answer:
            return self._known_as(answer)[:1] or (
                [] if answer in self.in_file else [members.find(self.session, answer)]
            )
        if (owner := self.by_address.get(address or "")) and owner.name:
            if not self._is_shared(owner, folded):
                return [owner]
            address = None
        exact, near = self._known_as(folded), self.by_short_form.get(folded, [])
        if not exact and " " in folded:
            near = [*near, *filter(None, map(self.by_name.get, sorted(short_forms(folded))))]
        near = [one for one in near if one.folded not in self.answers.values()]
        found = {
            one.address: one
            for one in (*exact, *near)
            if one.folded == folded or one.folded not in self.in_file
        }
        # A name proves nothing against an address, so only someone who has none can be meant.
        return [one for one in found.values() if not (address and "@" in one.address)]

    def person(self, line: Line) -> PersonRow:
        """Return the row's member, who is added if they are new."""
        name, address = name_in(line), address_in(line)
        if not (name or address):
            raise line.fault("It has no name.")
        owner = self.by_address.get(address or "")
        name = name or (owner and owner.name) or members.first_name("", str(address))
        if (key := (name.casefold(), address)) not in self.matched:
            self.matched[key] = self._match(line, name, address)
        return self.matched[key]

    def _match(self, line: Line, name: str, address: str | None) -> PersonRow:
        folded = name.casefold()
        answer = self.answers.get(folded)
        if answer and answer in self.in_file and not self._known_as(answer):
            self._add(self.in_file[answer], None)  # whose own row comes later
        found = self.candidates(name, address)
        others = self.spellings.get(found[0].address, {}).keys() - {folded} if found else set()
        is_settled = address or folded in self.answers
        if not is_settled and (found[1:] or (others and folded != found[0].folded)):
            who = listed([*(one.name for one in found), "someone new"], "or")
            self.questions[folded] = (
                f"{line.where}: is '{name}' {who}? Answer like '{name} is {found[-1].name}' or "
                f"'{name} is {NEW}'."
            )
        person = found[0] if found else self._add(name, address)
        if address and "@" not in person.address and address not in self.by_address:
            person.address, self.by_address[address] = address, person
            self.addressed.append(person)
        known = {person.folded, *(one.casefold() for one in person.former_names)}
        if folded not in known and (len(name) > members.LONGEST_NAME or found):
            person.former_names = [*person.former_names, name][-members.MOST_FORMER :]
        self.spellings.setdefault(person.address, {})[folded] = name
        return person

    def _add(self, name: str, address: str | None) -> PersonRow:
        """Enter someone who has yet to say yes. Without an address, they can only have results."""
        person = self.by_address.get(address or "")
        if person and person.name:
            self.sharing.append(f"{name} (with {person.name})")
            person, address = None, None
        person = person or PersonRow(address=address or no_address())
        first, *rest = name.split()
        short = name if len(name) <= members.LONGEST_NAME or not rest else f"{first} {rest[-1][0]}"
        person.name = members.numbered(short[: members.LONGEST_NAME].strip(), self.by_name)
        person.folded, person.is_unconfirmed = person.name.casefold(), True
        if person.folded != name.casefold():
            self.formerly.setdefault(name.casefold(), []).append(person)
        self.by_name[person.folded] = self.by_address[person.address] = person
        self.session.add(person)
        self.added.append(person)
        return person

    def fuller_names(self) -> dict[str, str]:
        """Return 'Ann Lee' under 'ann', and so on for each member who has a surname."""
        people = (one for one in self.by_name.items() if " " in one[0])
        return {short: str(one.name) for folded, one in people for short in short_forms(folded)}

    def one_slip_from(self, folded: str) -> PersonRow | None:
        """Return an earlier member of whose name this may be a slip of the finger."""
        return next((self.by_name[one] for one in one_slip_from(folded, self.earlier)), None)

    def check_answered(self) -> None:
        """Raise `Refusal` with the first questions, if there are any."""
        if questions := list(self.questions.values()):
            more = f" {len(questions) - 5} more names are in doubt." if questions[5:] else ""
            raise Refusal(" ".join(questions[:5]) + more)
