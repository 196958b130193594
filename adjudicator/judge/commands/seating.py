"""Commands that open a table and fill it."""

import re

from adjudicator.games import GAMES, find_game
from adjudicator.games.protocol import Refusal
from adjudicator.judge import lobby
from adjudicator.judge.commands.base import Call, command
from adjudicator.judge.table import Table
from adjudicator.mail.addresses import is_address
from adjudicator.store.tables import PendingRow

MOST_INVITED = 10
_PLAYERS = re.compile(r"\b(?:players[ =]([0-9]{1,3})|(?:for )?([0-9]{1,3}) players)\b", re.I)


@command(
    "create NAME GAME [players N] [KEY=VALUE]...",
    r"create (?!a )(\S+) (\w+)((?:,? (?:players \d+|(?:for )?\d+ players|[\w-]+ ?= ?[^\s=]+))*)",
    "create friday acquire players 4",
    "create sunday acquire players 3 rules=classic",
    near=rf"create(?: \S+)?$|create .*\b(?:game|{'|'.join(GAMES)})\b",
    changes=True,
)
def create(call: Call, name: str, kind: str, rest: str) -> None:
    """Opens a table and seats you. It starts by itself when N players have joined."""
    game, players = find_game(kind), _PLAYERS.search(rest := re.sub(r" ?= ?", "=", rest))
    size = int(players[1] or players[2]) if players else game.seats[-1]
    words = [word.rstrip(",") for word in _PLAYERS.sub("", rest).split()]
    options = lobby.read_options(filter(None, words))
    call.table = table = lobby.open_table(call.desk, name, game, size, options)
    table.row.creator = call.caller.address
    _sit_down(call, table, None)


@command(
    "invite ADDRESS",
    r"invite (.*@.*)",
    "invite bob@example.org",
    "invite bob@example.org, cy@example.org",
    near=r"invite(?: \S+)?$",
    changes=True,
    at_table=True,
)
def invite(call: Call, text: str) -> None:
    """Mails an invitation to your table. Your friend only has to answer yes."""
    table, seat = call.seated()
    lobby.check_open(table)
    words = re.split(r"[\s,;<>]+", re.sub(r"<mailto:[^>]*>", "", text).lower())
    addresses = list(dict.fromkeys(word for word in words if "@" in word))
    if len(addresses) > MOST_INVITED:
        raise Refusal(f"Invite at most {MOST_INVITED} people at a time.")
    for address in addresses:
        if not is_address(address):
            raise Refusal(f"'{address}' is not a mail address.")
        lobby.check_address(call.desk, address)
        if table.seat_of(address):
            raise Refusal(f"{address} already has a seat in {table.name}.", [])
        letter = call.desk.letter(address, table)
        if letter.pending is None:
            letter.pending = PendingRow(
                address=address,
                game_name=table.name,
                lines=[f"join {table.name}"],
                is_invitation=True,
                created_at=call.desk.now,
            )
            call.desk.session.add(letter.pending)
            call.desk.session.flush()
            letter.news.append(f"{seat.nick} has invited you.")
            call.say(f"I have invited {address}.")


@command(
    "join NAME [as NICK]",
    r"join(?: game)?(?: (?!us$|in$|me$)(\S+))??(?: as (.+))?",
    "join friday",
    "join friday as Bob",
    changes=True,
)
def join(call: Call, name: str | None, nick: str | None) -> None:
    """Takes a seat at a table. The others see your nickname, never your address."""
    if name is None and (call.table is None or call.table.started):
        raise Refusal("Say which table, as in 'join friday'. 'list' shows those with free seats.")
    call.table = table = call.desk.table_named(name) if name else call.at_table()
    _sit_down(call, table, nick)


def _sit_down(call: Call, table: Table, nick: str | None) -> None:
    caller = call.caller
    nick = nick or lobby.free_nick(table, caller.name, caller.address)
    lobby.seat(call.desk, table, lobby.Person(nick, caller.address))
    call.say(f"You have a seat in {table.name}, as {nick}.")
    call.report = True
    if len(table.seats) == table.row.size:
        lobby.start(table)
    else:
        _tell_creator(call, table, f"{nick} has joined.")


def _tell_creator(call: Call, table: Table, news: str) -> None:
    if table.row.creator not in (None, call.caller.address):
        letter = call.desk.letter(str(table.row.creator), table)
        letter.news.append(news)
        letter.report = True


@command("leave", r"leave(?: (?:the )?(?:game|table))?", changes=True, at_table=True)
def leave(call: Call) -> None:
    """Gives up your seat at a table that has not started."""
    table, seat = call.seated()
    lobby.check_open(table)
    call.say(f"You have left {table.name}.")
    lobby.unseat(call.desk, table, seat)
    _tell_creator(call, table, f"{seat.nick} has left.")
    call.table = None


@command("start", r"start(?: (?:the )?game)?", changes=True, at_table=True)
def start(call: Call) -> None:
    """Starts your table with the players that it has. Only its creator can."""
    table, _ = call.seated()
    lobby.check_open(table)
    if creator := table.row.creator != call.caller.address and table.seat_of(
        str(table.row.creator)
    ):
        raise Refusal(f"Only {creator.nick} can start {table.name} before it is full.")
    lobby.start(table)
