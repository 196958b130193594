"""Commands that open a table, and that bring people to it and away from it."""

import re

from adjudicator.club import leagues
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import find_game
from adjudicator.engine.words import listed
from adjudicator.judge import admission
from adjudicator.judge.commands import leagues as of_leagues
from adjudicator.judge.commands import roster
from adjudicator.judge.commands.registry import Call, club_command, command, table_command
from adjudicator.judge.commands.settings import read_settings
from adjudicator.judge.tables import announce, lobby, seats
from adjudicator.judge.tables.table import Table
from adjudicator.notices import News, Note, Report
from adjudicator.store import games
from adjudicator.store.tables import LeagueRow, PendingRow, WatcherRow

MOST_INVITED = 10


@command(
    "create NAME GAME [players N] [bots N] [KEY=VALUE]...",
    "create <name> <word> [[,] <settings>]",
    "create friday acquire players 4",
    "create sunday acquire players 3 rules=classic deadline=2d",
    "create tonight acquire bots 3",
    chatter=("a",),
    changes=True,
)
def create(call: Call, name: str, kind: str, rest: str | None) -> None:
    """Opens a table and seats you. It starts by itself once it is full."""
    admission.check_creating(call.tx, call.sender.address)
    table, bots = _open(call, name, kind, read_settings(rest), guests=1)
    for bot in bots:
        lobby.seat(call.tx, table, bot)
    sit_down(call, table, None)


def _open(
    call: Call, name: str, kind: str, options: dict[str, str], guests: int
) -> tuple[Table, list[lobby.Person]]:
    """Open a table with room for its bots and so many `guests`, and return it with the bots."""
    game, bots = find_game(kind), lobby.take_bots(options)
    if "master" in options and not call.is_club_master:
        raise Refusal("Only a master of the club can give a table its own master.")
    size = options.pop(
        "players", str(len(bots) + guests if bots or guests > 1 else game.info.seats[-1])
    )
    if not (size.isdecimal() and len(size) <= 3):
        raise Refusal(f"The number of players is {game.info.seats[0]} to {game.info.seats[-1]}.")
    call.table = table = lobby.open_table(call.tx, name, game, int(size), options)
    if len(bots) >= table.row.size:
        raise Refusal(f"With {len(bots)} bots in {size} seats, there is none left for you.")
    if len(bots) + guests > table.row.size:
        raise Refusal(f"That makes {len(bots) + guests} players for {size} seats.")
    table.row.creator = call.master
    return table, bots


@club_command(
    "host NAME GAME [with MEMBER, ...] [players N] [KEY=VALUE]...",
    "host <name> <word> [(with|for) <guests>] [[,] <settings>]",
    "host friday acquire with Ann, Bob, cy@example.org",
    "host sunday 1630 players 5",
    chatter=("a", "the"),
)
def host(call: Call, name: str, kind: str, named: str | None, rest: str | None) -> None:
    """Opens a table without seating you. Members are seated at once, and others are invited."""
    tx, options = call.tx, read_settings(rest)
    guests = [one for one in re.split(r" ?, ?(?:and )?| and ", named or "") if one]
    if guests and (count := re.fullmatch(r"([0-9]) players", guests[0], re.IGNORECASE)):
        options["players"], guests = count[1], guests[1:]
    table, bots = _open(call, name, kind, options, len(guests))
    for bot in bots:
        lobby.seat(tx, table, bot)
    for guest in guests:
        person = tx.person(lobby.address_of(tx, guest))
        admission.check_asking(tx, call.sender.address, person.address)
        if person.name and not person.is_unconfirmed:
            lobby.seat(tx, table, lobby.Person(lobby.free_nick(table, person.name), person.address))
            told = Note("The game master has seated you at this table.")
            tx.tell(person.address, table, told, Report())
        else:
            lobby.invite(tx, table, person.address, call.master, "The game master has invited you.")
    seated = listed(seat.nick for seat in table.seats) or "nobody yet"
    call.would(f"I open {table.name} with {table.row.size} seats, and seat {seated}.")
    if len(table.seats) == table.row.size:
        lobby.start(tx, table)
        call.say(f"{table.name} has begun, with {seated}.")
    else:
        call.say(
            f"{table.name} is open, with {seated}. It starts when full, or when you say 'start'."
        )


@table_command(
    "invite ADDRESS",
    "invite <addresses>",
    "invite bob@example.org",
    "invite bob@example.org, cy@example.org",
)
def invite(call: Call, text: str) -> None:
    """Mails an invitation to your table. Your friend only has to answer yes. Once an unlisted
    game has begun, the invitation is to watch it.
    """
    if found := re.fullmatch(r"(?i)(.+) to (?:the )?(?:league )?([\w-]+)(?: league)?", text):
        if leagues.named(call.tx.session, found[2]):
            return of_leagues.invite.call(call, (found[2], found[1]))
        if found[2].lower() == lobby.CLUB:
            return roster.invite_to_club.call(call, (found[1],))
    table = call.at_table()
    is_guest = table.seat_of(call.sender.address) or not call.is_master
    inviter = call.seated()[1].nick if is_guest else "The game master"
    is_to_watch = table.started and not table.options.listed
    if not is_to_watch:
        lobby.check_open(table)
    addresses = lobby.addresses_in(text)
    if len(addresses) > MOST_INVITED:
        raise Refusal(f"Invite at most {MOST_INVITED} people at a time.")
    for address in addresses:
        address = lobby.newcomer(call.tx, table, address)
        admission.check_inviting(call.tx, sender := call.sender.address, address)
        if is_to_watch:
            _invite_to_watch(call, table, address, inviter)
        else:
            lobby.invite(call.tx, table, address, sender, f"{inviter} has invited you.")
    return call.say(f"I have invited {listed(addresses)}{' to watch' if is_to_watch else ''}.")


def _invite_to_watch(call: Call, table: Table, address: str, inviter: str) -> None:
    lines, asker = [f"watch {table.name}"], call.sender.address
    pending = PendingRow(address=address, game_name=table.name, lines=lines, asked_by=asker)
    news = Note(f"{inviter} invites you to watch {table.name}, a game of {table.game.info.title}.")
    call.tx.tell(address, None, news, call.tx.ask(pending))


@command(
    "join NAME [as NICK]",
    "join [game] [<name>] [as <rest>]",
    "join friday",
    "join friday as Bob",
    chatter=("us", "in", "me"),
    changes=True,
)
def join(call: Call, name: str | None, nick: str | None) -> None:
    """Takes a seat at a table, or enters a league. The others see your nickname, never your
    address.
    """
    if name is None and (call.table is None or call.table.started):
        raise Refusal("Say which table, as in 'join friday'. 'list' shows those with free seats.")
    if name and name.lower() == lobby.CLUB and not games.named(call.tx.session, name):
        return roster.join(call, nick)
    if name and (league := leagues.named(call.tx.session, name)):
        return of_leagues.join(call, league, nick or call.own_name)
    call.table = table = call.tx.table_named(name, to_join=True) if name else call.at_table()
    offered = [seat for seat in table.seats if seat.offered_to == call.sender.address]
    if offered and not table.ended and not table.seat_of(call.sender.address):
        newcomer = lobby.Person(nick or call.own_name, call.sender.address)
        seats.hand_over(call.tx, table, offered[0], newcomer)
        return call.say(f"You now play in {table.name}, as {offered[0].nick}.")
    return sit_down(call, table, nick)


def sit_down(call: Call, table: Table, nick: str | None) -> None:
    sender = call.sender
    nick = nick or lobby.free_nick(table, call.own_name)
    lobby.seat(call.tx, table, lobby.Person(nick, sender.address))
    call.say(f"You have a seat in {table.name}, as {nick}.")
    call.show(Report())
    if len(table.seats) == table.row.size:
        lobby.start(call.tx, table)
    else:
        _tell_creator(call, table, f"{nick} has joined.")


def _tell_creator(call: Call, table: Table, news: str) -> None:
    if table.row.creator not in (None, call.sender.address):
        call.tx.tell(str(table.row.creator), table, Note(news), Report())


@table_command("leave", "leave [[the] (game|table)]")
def leave(call: Call) -> None:
    """Gives up your seat at a table that has not started, or stops your watching."""
    own = leagues.played_by(call.tx.session, call.person)
    if own and not call.table:
        raise Refusal("Say what you leave.", [f"leave {league.name}" for league in own[:1]])
    if (table := call.at_table()).watcher_of(call.sender.address):
        table.stop_watching(call.sender.address)
        call.say(f"You no longer watch {table.name}.")
        return
    table, seat = call.seated()
    if table.started and not table.ended:
        raise Refusal(f"The game {table.name} has already started.", ["resign"])
    lobby.check_open(table)
    call.say(f"You have left {table.name}.")
    lobby.unseat(call.tx, table, seat)
    if table.ended:
        call.say("Nobody is left there, so the table is closed, and its invitations are withdrawn.")
    _tell_creator(call, table, f"{seat.nick} has left.")
    call.table = None


@table_command("start", "start [[the] game]")
def start(call: Call) -> None:
    """Starts your table with the players that it has. Only its creator can."""
    table = call.at_table() if call.is_master else call.seated()[0]
    lobby.check_open(table)
    if table.row.creator not in (None, call.sender.address) and not call.is_master:
        creator = table.seat_of(str(table.row.creator))
        who = creator.nick if creator else "the game master"
        raise Refusal(f"Only {who} can start {table.name} before it is full.")
    call.show(Report())
    lobby.start(call.tx, table)


@command(
    "watch NAME", "watch <name>", "watch friday", chatter=("out", "this", "me", "it"), changes=True
)
def watch(call: Call, name: str) -> None:
    """Sends you a game's public report after each turn, until you reply 'leave'."""
    call.table = table = call.tx.table_named(name)
    if table.reader_of(address := call.sender.address):
        raise Refusal(f"You get the reports of {table.name} already.")
    call.tx.member(address)
    watcher = WatcherRow(game_id=table.row.id, address=address)
    table.watchers.append(watcher)
    call.tx.session.add(watcher)
    call.say(f"You are watching {table.name}. To stop, reply 'leave'.")
    call.show(Report())


@table_command("resign", "[i] resign", confirms=True)
def resign(call: Call) -> None:
    """Leaves a game for good, once you confirm. A bot takes your seat."""
    table, seat = call.playing()
    call.would(f"You leave {table.name}, and a bot plays on for you. You count as last.")
    announce.to_table(call.tx, table, News(f"{seat.nick} has resigned."), but=seat.address)
    announce.to_masters(
        call.tx,
        table,
        f"{seat.nick} has resigned. A bot plays on until someone on the waiting list "
        "takes the seat, "
        f"or you send 'replace {seat.nick} with' an address.",
    )
    seats.resign(call.tx, table, seat)
    if table.row.league_id:
        league = call.tx.session.get_one(LeagueRow, table.row.league_id).name
        call.say(f"You are still in the league. To leave that too, write 'leave {league}'.")
