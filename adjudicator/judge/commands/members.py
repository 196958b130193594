"""Commands about membership: names, the waiting list, conduct, and one's own data."""

from adjudicator.club import members
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games, find_game
from adjudicator.engine.words import listed
from adjudicator.judge import admission
from adjudicator.judge.commands.registry import BECAUSE, Call, club_command, command, master_command
from adjudicator.judge.jobs import erasure, waiting_list
from adjudicator.judge.tables import announce, lobby, seats
from adjudicator.notices.club import Members, OwnData
from adjudicator.store import games, people
from adjudicator.store.tables import PersonRow, Stage

MOST_BLOCKED = 100


def _oneself(call: Call) -> PersonRow:
    members.admit(call.tx.session, person := call.member, call.own_name)
    return person


def _meant(call: Call, text: str) -> PersonRow:
    """Return the person meant. A nickname at the mail's table comes before a name in the club."""
    seats = call.table.seats if call.table else []
    address = next((one.address for one in seats if one.nick.casefold() == text.casefold()), None)
    if "@" in text and not call.is_club_master:
        raise Refusal("Name the member as the club knows them.")
    if call.is_club_master and not (address or members.named(call.tx.session, text)):
        bearers = games.playing_as(call.tx.session, text)
        address = bearers[0] if len(bearers) == 1 else None
    return members.find(call.tx.session, address or text)


@command("set name NAME", "set [my] name [to] <rest>", "set name Ann L", changes=True)
def set_name(call: Call, text: str) -> None:
    """Changes your name in the club: in standings and ratings, and in games that start later."""
    members.rename(call.tx.session, person := call.member, text)
    call.say(f"Your name in the club is {person.name}. Games that have begun keep your nickname.")


@command(
    "join waiting list [for GAME]",
    "join [the] (waiting|wait) list [for <word>]",
    "join waiting list",
    "join waiting list for acquire",
    changes=True,
)
def join_list(call: Call, name: str | None) -> None:
    """Has me offer you a seat that has come free, or a new table with others who wait."""
    if not admission.is_member(call.tx, call.sender.address):
        admission.check_allowed(call.tx, call.sender.address, "join its waiting list")
    person, wanted = _oneself(call), [find_game(name)] if name else list(all_games().values())
    person.waiting_since = person.waiting_since if person.waiting_for else call.tx.now
    person.waiting_for = sorted({*person.waiting_for, *(game.info.name for game in wanted)})
    for seat in people.vacant_seats(call.tx.session):
        call.tx.table(seat.game_id)
        seat.offer_at = call.tx.now
    for game in wanted:
        waiting_list.gather(call.tx, game)
    titles = listed(game.info.title for game in wanted)
    call.say(
        f"You are on the waiting list for {titles}, as {person.name}. I write when a seat is free."
    )


@command("leave waiting list", "leave [the] (waiting|wait) list", changes=True)
def leave_list(call: Call) -> None:
    """Takes you off it."""
    person = call.person
    person.waiting_for, person.waiting_since = [], None
    call.say("You are not on the waiting list.")


@command(
    "block MEMBER", "block <member>", "block Bob", changes=True, confirms=True, names_known=True
)
def block(call: Call, text: str) -> None:
    """Keeps a member's press and invitations from you. You can still meet at a table."""
    person, other = _oneself(call), _meant(call, text)
    if other is person or len(person.blocked) >= MOST_BLOCKED:
        raise Refusal(f"You can block up to {MOST_BLOCKED} other members.")
    person.blocked = sorted({*person.blocked, other.id})
    call.would(f"You get no more press or invitations from {text}.")
    call.say(f"You get no more press or invitations from {text}. 'unblock {text}' undoes that.")


@command("unblock MEMBER", "unblock <member>", "unblock Bob", changes=True)
def unblock(call: Call, text: str) -> None:
    """Undoes that."""
    person, other = call.person, _meant(call, text)
    person.blocked = [one for one in person.blocked if one != other.id]
    call.say(f"{text} is not blocked.")


@command("export my data", "(export my data|person export|export me)", changes=True)
def export(call: Call) -> None:
    """Sends you all that the judge has stored about you."""
    person = call.member
    call.tx.session.flush()
    call.leave_table()
    call.show(OwnData(person.id))


@command(
    "erase my data", "((erase|delete) my data|person erase|erase me)", changes=True, confirms=True
)
def erase(call: Call) -> None:
    """Takes you out of the club, and erases your address and your private text for good."""
    person = call.member
    erasure.check_no_master(call.tx, person)
    person.erase_at = call.tx.now
    left, call.table = erasure.withdraw(call.tx, person), None
    for master in call.tx.config.masters if left else ():
        call.tx.note(master, f"A member has left the club. A bot has their seat in {listed(left)}.")
    games_left = f" A bot takes your seat in {listed(left)}." if left else ""
    kept = "Your moves, your nicknames in games and your public press stay."
    call.would(f"I erase your addresses, mails, notes and ratings, for good.{games_left} {kept}")
    call.say(
        f"This is my last mail to you: once it has gone, I erase your data.{games_left} {kept}"
    )


@club_command("members", "members [?]")
def list_members(call: Call) -> None:
    """Lists the members with their addresses, and who is invited, waiting, muted or banned."""
    rows = [
        (str(one.name), one.address if "@" in one.address else "no address", members.marks(one))
        for one in members.everyone(call.tx.session)
    ]
    call.show(Members(rows))


@club_command(
    "move MEMBER to ADDRESS",
    "move <member> to <address>",
    "move Ann to ann@example.net",
    confirms=True,
)
def move(call: Call, text: str, new: str) -> None:
    """Moves a member who has lost their mailbox, once the new address says yes."""
    tx, person, address = call.tx, _meant(call, text), lobby.read_address(call.tx, new)
    left_behind = (
        one for one in person.former_addresses if games.played_by(tx.session, one, Stage.RUNNING)
    )
    old = person.address if address != person.address else next(left_behind, None)
    if old is None:
        raise Refusal(f"{address} is the address of {person.name} already.")
    told = f"The game master wants to move {person.name}, with all their games, to this address."
    if (other := tx.person(address)).name and other is not person:
        members.check_mergeable(tx.session, person, other)
        told += f" You are {other.name} here, and the two would become one member."
        call.would(f"{address} is the member {other.name}, who becomes one with {person.name}.")
    seats.withdraw_moves(tx, old)
    call.ask_for_yes(address, told, f"set address {address}", on_behalf=old)
    call.would(f"I ask {address}. Its yes moves {person.name} there, and their tables are told.")
    call.say(f"I have written to {address}. {person.name} moves when it answers yes.")


def _tell_of_ruling(call: Call, person: PersonRow, text: str, reason: str | None) -> None:
    masters = listed(call.tx.config.masters, "or")
    appeal = f" You can write to {masters}." if masters else ""
    announce.to_person(call.tx, person.address, text + appeal, reason)
    call.would_pass_on(reason, str(person.name))


@club_command(
    "mute MEMBER",
    f"mute <member> {BECAUSE}",
    "mute Bob because of insults",
    for_others="'block' and a name keeps that member's press from you.",
    names_known=True,
)
def mute(call: Call, text: str, reason: str | None) -> None:
    """Stops a member's press and invitations everywhere. They play on."""
    (person := _meant(call, text)).is_muted = True
    _tell_of_ruling(
        call, person, "The game master has muted you: you can play, but send no press.", reason
    )
    call.would(f"I mute {person.name}, and tell them.")
    told = "has been told so, with your reason" if reason else "has been told"
    call.say(f"{person.name} is muted, and {told}. 'unmute {person.name}' undoes that.")


@club_command(
    "ban MEMBER",
    f"ban <member> {BECAUSE}",
    "ban Bob because of threats",
    confirms=True,
    names_known=True,
)
def ban(call: Call, text: str, reason: str | None) -> None:
    """Takes someone out of all games and leagues, and ignores their mail."""
    is_stranger = "@" in text and not call.tx.person(text.lower()).name
    person = (
        call.tx.member(lobby.read_address(call.tx, text)) if is_stranger else _meant(call, text)
    )
    if call.tx.config.is_master(person.address):
        raise Refusal("A master of the club cannot be banned.")
    person.is_banned, who = True, person.name or person.address
    left = erasure.withdraw(call.tx, person)
    if not is_stranger:
        _tell_of_ruling(call, person, "The game master has banned you from the club.", reason)
    lost = ""
    if left:
        lost = f" A bot takes their seat in {listed(left)}, which I offer to the waiting list."
    call.would(f"I ban {who}, and ignore their mail from then on.{lost}")
    call.say(f"{who} is banned.{lost} Their public press stays, until you remove it.")


@club_command("unmute|unban MEMBER", "unmute|unban <member>", "unmute Bob", "unban Bob")
def pardon(call: Call, text: str) -> None:
    """Lifts a mute and a ban. Seats that were lost do not come back."""
    person = call.tx.person(text.lower()) if "@" in text else _meant(call, text)
    if not (person.is_muted or person.is_banned):
        raise Refusal(f"{text} is neither muted nor banned.")
    person.is_muted = person.is_banned = False
    _tell_of_ruling(call, person, "You can play and write in the club again.", None)
    call.would(f"I let {text} play and write again.")
    call.say(f"{text} can play and write again, and has been told.")


@master_command(
    "remove press N",
    "(remove|delete) press <number>",
    "remove press 3",
    confirms=True,
)
def remove_press(call: Call, number: int, reason: str | None) -> None:
    """Takes a piece of public press out of the archive, for good. 'log' shows the numbers."""
    table = call.at_table()
    every = games.press(call.tx.session, table.row)
    if not (1 <= number <= len(every) and (press := every[number - 1]).text):
        raise Refusal(
            f"{table.name} has no public press with the number {number}. 'log' shows them."
        )
    lines, press.text = press.text.split("\n"), ""
    for reader in table.readers:
        reader.news = [one for one in reader.news if one["quote"] != lines]
    call.would(
        f'I remove what {press.nick} said in turn {press.turn}, which begins "{lines[0][:60]}".'
    )
    did = f"removed what {press.nick} said in turn {press.turn} from the archive."
    announce.masters_act(call.tx, table, call.master, did, reason)
    call.say(f"You {did} The table has been told.")
