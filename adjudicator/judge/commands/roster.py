"""Commands that keep the club's roster: who is invited, who is a member, and who is a master."""

from collections.abc import Sequence
from functools import cache

from adjudicator.club import leagues, members
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted, listed
from adjudicator.judge import admission, league_setup
from adjudicator.judge.commands.registry import BECAUSE, Call, club_command, command
from adjudicator.judge.jobs import erasure
from adjudicator.judge.tables import announce, lobby
from adjudicator.store import people
from adjudicator.store.tables import LeagueRow, PersonRow, Role


def invite(call: Call, league: LeagueRow | None, addresses: Sequence[str]) -> None:
    """Invite people to a league, or with None to the club. Say who is left out, and why."""
    tx, to, invited = call.tx, league.name if league else lobby.CLUB, list[PersonRow]()
    players = {one.id for one in leagues.players(tx.session, league)} if league else None
    rules = [league_setup.rules_of(tx, league)] if league else []

    @cache
    def news(zone: str) -> str:
        if league is None:
            return "The game master has invited you to the club."
        about = league_setup.in_words(tx, league, zone)
        return f"The game master has invited you to the league {league.name}. It has {about}"

    for address, person in people.preferences(tx.session, addresses).items():
        is_in = person.name if players is None else person.id in players
        try:
            if is_in and not person.is_unconfirmed:
                raise Refusal(f"{person.name} is in already.")
            admission.check_asking(tx, call.sender.address, address)
        except Refusal as refusal:
            # A league's own master may be asking, who is not to learn a member's address.
            call.state(refusal.why.replace(address, person.name or address))
        else:
            invited.append(person)
    lobby.invite_all(tx, to, call.master, {one.address: news(one.timezone) for one in invited})
    for person in invited:
        tx.tell(person.address, None, *rules)
    names = listed(one.name or one.address for one in invited)
    whom = f"{names or 'nobody'} to {league.name if league else 'the club'}"
    call.would(f"I invite {whom}.")
    call.say(f"I have invited {whom}.{' Each has only to answer yes.' if invited else ''}")


@club_command(
    "members invite ADDRESS, ...",
    "member|members invite|add <addresses>",
    "members invite di@example.org, ed@example.org",
)
def invite_to_club(call: Call, text: str) -> None:
    """Invites people to the club. Each becomes a member with one yes."""
    invite(call, None, [lobby.read_address(call.tx, one) for one in lobby.addresses_in(text)])


def join(call: Call, nick: str | None) -> None:
    tx, address = call.tx, call.sender.address
    if not (
        admission.is_member(tx, address) or people.was_invited(tx.session, address, lobby.CLUB)
    ):
        admission.check_allowed(tx, address, "join it")
    name = members.admit(tx.session, person := tx.member(address), nick or call.own_name)
    if nick and nick != name:
        members.rename(tx.session, person, nick)
    tx.time_digest(person)
    call.table = None
    call.say(
        f"You are a member of the club, as {person.name}. 'list' shows the tables and leagues that "
        "you can join, and 'ratings' how everyone stands."
    )


@club_command(
    "members rename MEMBER to NAME",
    "member|members rename <member> to <rest>",
    "members rename Ann2 to Ann W",
)
def rename(call: Call, text: str, name: str) -> None:
    """Changes a member's name in the club, and tells them."""
    person = members.find(call.tx.session, text)
    old = person.name
    members.rename(call.tx.session, person, name)
    if not person.is_unconfirmed:
        call.tx.note(person.address, f"The game master has changed your name to {person.name}.")
    call.would(f"I rename {old} to {person.name}.")
    call.say(f"{old} is now {person.name}. Games that have begun keep their nickname.")


def _withdraw(call: Call, person: PersonRow) -> str:
    left, call.table = erasure.withdraw(call.tx, person), None
    return f" A bot takes their seat in {listed(left)}, until a substitute does." if left else ""


@club_command(
    "members drop MEMBER",
    f"member|members drop|remove <member> {BECAUSE}",
    "members drop Bob because he has moved away",
    confirms=True,
)
def drop(call: Call, text: str, reason: str | None) -> None:
    """Takes a member out of every game, league and list. Their results stand."""
    person = members.find(call.tx.session, text)
    seats = _withdraw(call, person)
    if not person.is_unconfirmed:
        told = "The game master has taken you out of all games and leagues. You can join again."
        announce.to_person(call.tx, person.address, told, reason)
    call.would(f"I take {person.name} out of every game, league and list.{seats}")
    call.would_pass_on(reason, str(person.name))
    call.say(f"{person.name} is out of every game, league and list.{seats}")


@club_command(
    "members erase MEMBER",
    "member|members erase <member>",
    "members erase Bob",
    confirms=True,
)
def erase(call: Call, text: str) -> None:
    """Drops a member, and erases their address and private text for good."""
    erasure.check_no_master(call.tx, person := members.find(call.tx.session, text))
    person.erase_at = call.tx.now
    seats = _withdraw(call, person)
    if not person.is_unconfirmed:
        call.tx.note(
            person.address, "The game master has had your data erased. This is my last mail."
        )
    call.would(f"I erase {person.name}, with their addresses, mails and ratings, for good.{seats}")
    call.say(f"I am erasing that member's data.{seats}")


def _set_role(call: Call, address: str, role: Role | None, news: str) -> None:
    """Change who is a master, and tell the club and all its masters."""
    tx = call.tx
    before, tx.member(address).role = tx.config.masters, role
    tx.session.flush()
    tx.config = tx.config.current(tx.session)
    count = len(tx.config.masters)
    news += f" The club has {counted(count, 'game master')}: {listed(tx.config.masters)}."
    readers = {*before, address, *(one.address for one in people.subscribed(tx.session))}
    for reader in sorted(readers - {call.sender.address}):
        tx.note(reader, news)
    call.say(f"{news} The club has been told.")


@club_command(
    "masters add ADDRESS",
    "master|masters add <member>",
    "masters add di@example.org",
    confirms=True,
)
def add_master(call: Call, text: str) -> None:
    """Makes someone a master of the whole club, from their own yes on."""
    tx, address = call.tx, lobby.address_of(call.tx, text)
    if address in tx.config.masters:
        raise Refusal(f"{address} is a master already.")
    told = (
        f"{call.master or 'The operator'} asks you to be a game master of the club. You could then "
        "run its leagues and games, and see its members' addresses. The club is told yours."
    )
    call.ask_for_yes(address, told, "masters accept")
    call.would(
        f"I ask {address}. From their yes on, they have all your powers, and the club is told."
    )
    call.say(f"I have asked {address}, who is a master from their yes on.")


@command("masters accept", "masters accept", changes=True)
def accept(call: Call) -> None:
    """Is what a yes stands for, when a master has asked you to be one."""
    tx, address, asked = call.tx, call.sender.address, call.confirming
    asker = asked.asked_by if asked and asked.lines == ["masters accept"] else None
    if asker is None or not (asker == "" or tx.config.is_master(asker)):
        raise Refusal("No master is asking you to be one.")
    role = None if address in tx.config.in_settings else Role.MASTER
    call.table = None
    _set_role(call, address, role, f"{address} is now a game master.")
    call.say("'status' shows what needs a hand, and 'help club' and 'help master' your commands.")


@club_command(
    "masters remove ADDRESS",
    "master|masters remove <member>",
    "masters remove di@example.org",
    confirms=True,
)
def remove_master(call: Call, text: str) -> None:
    """Removes a master. One in the settings can only step back, and keeps their power."""
    tx, address = call.tx, lobby.address_of(call.tx, text)
    offers = people.asked_to(tx.session, address, "masters accept")
    for offer in offers:
        offer.close()
    if address not in tx.config.masters:
        if not offers:
            raise Refusal(f"{address} is not among the masters, {listed(tx.config.masters)}.")
        call.would(f"I withdraw the offer to {address}.")
        return call.say(f"{address} can no longer accept.")
    is_fixed = address in tx.config.in_settings
    if is_fixed and call.master not in (None, address):
        raise Refusal(f"{address} is a master by the settings, which only the operator can change.")
    if len(tx.config.masters) == 1:
        raise Refusal("The club would have no master. Name the next with 'masters add' first.")
    call.would(f"{address} stops being a master, and the club is told.")
    _set_role(
        call, address, Role.RETIRED if is_fixed else None, f"{address} is no longer a game master."
    )
    if is_fixed:
        call.state(
            "That address is in the settings, so its commands still work, but it gets no alerts."
        )
    return None


@club_command("masters", "masters [?]", changes=False)
def list_masters(call: Call) -> None:
    """Lists the club's masters."""
    call.say(f"The club's masters: {listed(call.tx.config.masters) or 'none'}.")
