"""Commands about leagues and ratings."""

import re

from adjudicator.club import leagues, members
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games, find_game
from adjudicator.engine.words import counted, listed
from adjudicator.judge import admission, league_setup
from adjudicator.judge.commands import roster
from adjudicator.judge.commands.registry import BECAUSE, Call, club_command, command, league_command
from adjudicator.judge.commands.settings import read_settings
from adjudicator.judge.jobs import seasons
from adjudicator.judge.tables import announce, lobby
from adjudicator.notices.club import Ratings, Standings
from adjudicator.store import people
from adjudicator.store.tables import LeagueRow

MOST_SHOWN = 3


@command("standings [NAME]", "standings [[of|for|in] <name>]", "standings", "standings spring")
def standings(call: Call, name: str | None) -> None:
    """Sends the standings and the tables of your leagues, or of the one named."""
    session, person = call.tx.session, call.person
    own = leagues.entered_by(session, person) if person.id else []
    shown = [
        one
        for one in leagues.every(session)
        if one.is_listed or one in own or call.is_club_master or one.master == person.address
    ]
    if name:
        chosen = [one for one in shown if one.name == name.lower()]
    else:
        at_table = [one for one in shown if call.table and one.id == call.table.row.league_id]
        current = [one for one in own or shown if one.stage in leagues.OPEN]
        chosen = at_table or current[-MOST_SHOWN:] or [*(own or shown)][-1:]
    if not chosen:
        others = f" There is {listed(one.name for one in shown[-10:])}." if shown else ""
        raise Refusal(f"There is no league{f' named {name}' if name else ''}.{others}")
    call.leave_table()
    for league in chosen:
        call.show(Standings(leagues.season(session, league).at_present(), person.id))


@command("ratings [GAME]", "ratings [[of|for|in] <word>]", "ratings", "ratings acquire")
def ratings(call: Call, name: str | None) -> None:
    """Sends the club's ratings for each game, with how often each member is on time."""
    kinds = [find_game(name).info.name] if name else list(all_games())
    call.leave_table()
    if (asked := Ratings(kinds, call.person.id)) not in call.notices:
        call.show(asked)


def join(call: Call, league: LeagueRow, wish: str) -> None:
    tx, league = call.tx, leagues.held(call.tx.session, league.id)
    admission.check_entering(tx, league, call.sender.address)
    person, call.table = seasons.enter(tx, league, call.sender.address, wish), None
    when = f"from round {league.round + 1}" if league.round else "once it starts"
    call.say(
        f"You are in the league {league.name}, as {person.name}, and play {when}. I seat each "
        f"round and mail you. To drop out, write 'leave {league.name}'."
    )
    call.show(Standings(leagues.season(tx.session, league).at_present(), person.id))
    count = counted(len(leagues.players(tx.session, league)), "player")
    for address in set(seasons.organisers(tx, league)) - {person.address}:
        tx.note(
            address,
            f"{person.name}, {person.address}, has entered {league.name}, which has {count}.",
        )


@command(
    "leave NAME",
    "(leave|drop out of) [the] [league] <name>",
    "leave spring",
    names_known=True,
    changes=True,
    confirms=True,
)
def leave(call: Call, name: str) -> None:
    """Takes you out of a league, once you confirm. Your results so far stand."""
    league, person = leagues.find(call.tx.session, name), call.person
    left = _drop(call, league, person.address, "You")
    told = f"{person.name} has left the league {league.name}."
    if league.schedule:
        told += " I have seated its later rounds again."
    for table in map(call.tx.table_named, left):
        cure = "A bot has their seat until a substitute accepts it. 'replace' seats someone else."
        announce.to_masters(call.tx, table, f"{told} {cure}")
    for master in () if left else seasons.organisers(call.tx, league):
        call.tx.note(master, told)


def _drop(call: Call, league: LeagueRow, address: str, who: str) -> list[str]:
    left, seat = seasons.drop(call.tx, league, call.tx.person(address)), ""
    if left:
        seat = f" A bot plays on in {listed(left)}, and I offer that seat to the waiting list."
    call.table = None
    call.would(f"{who} would leave the league {league.name}.{seat}")
    call.say(f"{who} {'have' if who == 'You' else 'has'} left the league {league.name}.{seat}")
    return left


def _open(call: Call, league: LeagueRow, text: str | None) -> None:
    league_setup.configure(call.tx, league, read_settings(text), call.zone)
    about, name = league_setup.in_words(call.tx, league, call.zone), league.name
    call.would(f"I open the league {name}, with {about}")
    call.say(
        f"The league {name} is open, with {about} People enter by mailing me 'join {name}', or "
        f"with one yes after your 'league invite {name} all'."
    )
    if not league.wake_at:
        call.say(f"When all are in, send 'league start {name}'.")
    call.show(league_setup.rules_of(call.tx, league))


@club_command(
    "league create NAME GAME [rounds N] [seats N] [final] [KEY=VALUE]...",
    "(league create|create league) <name> <word> [[,] <settings>]",
    "league create spring acquire rounds 3 seats 4 final",
    'league create autumn acquire points=10,6,3,1 deadline="Tue,Fri 20:00 Europe/London"',
)
def create(call: Call, name: str, kind: str, text: str | None) -> None:
    """Opens a league, with its tables' options and its own: points, start, closed and master."""
    _open(call, league_setup.new_league(call.tx, name, kind), text)


@club_command(
    "league create NAME like OLD [KEY=VALUE]...",
    "(league create|create league) <name> (like|from|as) <target> [[,] <settings>]",
    "league create autumn like spring",
)
def copy(call: Call, name: str, old_name: str, text: str | None) -> None:
    """Opens a league with the options of an earlier one, and invites those who stayed in that."""
    session, old = call.tx.session, leagues.find(call.tx.session, old_name)
    _open(call, league := league_setup.new_league(call.tx, name, old.kind, like=old), text)
    stayed = [one.person_id for one in leagues.ranking(session, old).standings if not one.has_left]
    addresses = people.addresses(session, stayed)
    roster.invite(call, league, [one for one in addresses if "@" in one])


@league_command(
    "league start NAME [on DATE]",
    "(league start|start league) <name> [on <until>]",
    "league start spring",
    "league start spring on 24 April",
)
def start(call: Call, name: str, day: str | None) -> None:
    """Seats all the rounds, and starts the first. Each later one starts when the last has ended."""
    tx, league = call.tx, leagues.find(call.tx.session, name)
    if day:
        league_setup.set_start(tx, league, day, call.zone)
        return call.state(
            f"The league {league.name} has {league_setup.in_words(tx, league, call.zone)}"
        )
    seasons.start(tx, league)
    count = counted(len(leagues.players(tx.session, league)), "player")
    return call.would(f"I start the league {league.name}, with {count}.")


@league_command(
    "league invite NAME all|WHO, ...",
    "league invite <name> <rest>",
    "league invite spring all",
    "league invite spring Di, ed@example.org",
)
def invite(call: Call, name: str, text: str) -> None:
    """Invites the whole club, or some members and addresses. Each enters with one yes."""
    tx, league = call.tx, leagues.find(call.tx.session, name)
    seasons.check_open(league)
    if text.lower() in lobby.FOR_ALL:
        asked = people.invited_ever(tx.session, league.name)
        everyone = (one for one in members.everyone(tx.session) if one.address not in asked)
        addresses = [one.address for one in everyone if "@" in one.address]
    else:
        parts = filter(None, re.split(r" ?[,;] ?(?:and )?| and ", text))
        named = (one for part in parts for one in lobby.addresses_in(part) or [part])
        addresses = [lobby.address_of(tx, one) for one in named]
    roster.invite(call, league, addresses)


@league_command(
    "league add NAME MEMBER",
    "league add <name> <member>",
    "league add spring Di",
)
def add(call: Call, name: str, text: str) -> None:
    """Enters a member in a league. Anyone else is invited."""
    league = leagues.find(call.tx.session, name)
    person = call.tx.person(lobby.address_of(call.tx, text))
    if person.is_unconfirmed or not person.name:
        return invite.run(call, name, person.address)
    seasons.enter(call.tx, league, person.address, person.name)
    told = f"The game master has entered you in the league {league.name}."
    call.tx.note(person.address, f"{told} To drop out, write 'leave {league.name}'.")
    call.would(f"I enter {person.name} in the league {league.name}.")
    return call.say(f"{person.name} is in the league {league.name}, and has been told.")


@league_command(
    "league drop NAME MEMBER",
    f"league drop <name> <member> {BECAUSE}",
    "league drop spring Bob",
    confirms=True,
)
def drop(call: Call, name: str, text: str, reason: str | None) -> None:
    """Takes a player out of a league, and seats its later rounds again."""
    league = leagues.find(call.tx.session, name)
    person = members.find(call.tx.session, text, leagues.players(call.tx.session, league))
    _drop(call, league, person.address, str(person.name))
    told = f"The game master has taken you out of the league {league.name}."
    announce.to_person(call.tx, person.address, told, reason)
    call.would_pass_on(reason, str(person.name))


@league_command(
    "league set NAME KEY=VALUE...",
    "league set <name> <settings>",
    "league set spring deadline=2d",
)
def set_options(call: Call, name: str, text: str) -> None:
    """Changes a league's rounds, points and other options. For a running table, use 'set table'."""
    tx, league, options = call.tx, leagues.find(call.tx.session, name), read_settings(text)
    master, rules = league.master, league_setup.rules_of(tx, league)
    league_setup.configure(tx, league, options, call.zone)
    if league.master != master and not call.is_club_master:
        raise Refusal("Only a master of the club can change a league's own master.")
    if rules != (new := league_setup.rules_of(tx, league)):
        call.show(new)
    call.state(f"{league.name} is changed. It has {league_setup.in_words(tx, league, call.zone)}")


@league_command(
    "league end NAME",
    "(league end|end league) <name>",
    "league end spring",
    confirms=True,
)
def end(call: Call, name: str) -> None:
    """Ends a league early, on its present standings. Games that are running go on, and count."""
    if (league := leagues.find(call.tx.session, name)).stage not in leagues.OPEN:
        raise Refusal(f"The league {league.name} is over already.")
    call.would(f"The league {league.name} ends for good, and no further round starts.")
    seasons.end(call.tx, league, "The game master has stopped the league early.")
