"""Commands about leagues and ratings."""

from adjudicator.club import leagues, members
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games, find_game
from adjudicator.engine.words import capital, counted, listed
from adjudicator.judge.commands.registry import BECAUSE, Call, club_command, command
from adjudicator.judge.commands.settings import read_settings, take_number
from adjudicator.judge.jobs import seasons
from adjudicator.judge.tables import announce
from adjudicator.notices.club import Ratings, Standings
from adjudicator.store import upkeep
from adjudicator.store.tables import LeagueRow, Stage

MOST_SHOWN = 3


@command("standings [NAME]", "standings [[of|for|in] <name>]", "standings", "standings spring")
def standings(call: Call, name: str | None) -> None:
    """Sends the standings and the tables of your leagues, or of the one named."""
    session, person = call.tx.session, call.tx.person(call.sender.address)
    own = leagues.entered_by(session, person) if person.id else []
    shown = [
        one for one in leagues.every(session) if one.is_listed or one in own or call.is_club_master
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
        call.show(Standings(leagues.season(session, league), person.id))


@command("ratings [GAME]", "ratings [[of|for|in] <word>]", "ratings", "ratings acquire")
def ratings(call: Call, name: str | None) -> None:
    """Sends the club's ratings for each game, with how often each member is on time."""
    kinds = [find_game(name).info.name] if name else list(all_games())
    call.leave_table()
    call.show(Ratings(kinds, call.tx.person(call.sender.address).id))


def join(call: Call, league: LeagueRow, wish: str) -> None:
    person = seasons.enter(
        call.tx, league := leagues.held(call.tx.session, league.id), call.sender.address, wish
    )
    when = f"from round {league.round + 1}" if league.round else "once the game master starts it"
    call.table = None
    call.say(
        f"You are in the league {league.name}, as {person.name}, and play {when}. I "
        "seat each round "
        f"and mail you. To drop out, write 'leave {league.name}'."
    )
    call.show(Standings(leagues.season(call.tx.session, league), person.id))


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
    league, person = leagues.find(call.tx.session, name), call.tx.person(call.sender.address)
    left = _drop(call, league, person.address, "You")
    told = f"{person.name} has left the league {league.name}."
    if league.schedule:
        told += " I have seated its later rounds again."
    for table in map(call.tx.table_named, left):
        cure = "A bot has their seat until a substitute accepts it. 'replace' seats someone else."
        announce.to_masters(call.tx, table, f"{told} {cure}")
    for master in call.tx.config.masters if league.round and not left else ():
        call.tx.note(master, told)


def _drop(call: Call, league: LeagueRow, address: str, who: str) -> list[str]:
    left, seat = seasons.drop(call.tx, league, call.tx.person(address)), ""
    if left:
        seat = f" A bot plays on in {listed(left)}, and I offer that seat to the waiting list."
    call.table = None
    call.would(f"{who} would leave the league {league.name}.{seat}")
    call.say(f"{who} {'have' if who == 'You' else 'has'} left the league {league.name}.{seat}")
    return left


def _take_shape(
    options: dict[str, str], rounds: int, seats: int, has_final: bool
) -> tuple[int, int, bool]:
    """Take the league's own options out. The arguments stand where one is not given."""
    has_final = options.pop("final", str(has_final)).lower() in ("true", "yes")
    return take_number(options, "rounds", rounds), take_number(options, "seats", seats), has_final


def _shape_in_words(league: LeagueRow) -> str:
    final = " and a final" * league.has_final
    return f"{counted(league.rounds, 'round')}{final}, at tables of {league.seats}"


@club_command(
    "league create NAME GAME [rounds N] [seats N] [final] [KEY=VALUE]...",
    "(league create|create league) <name> <word> [[,] <settings>]",
    "league create spring acquire rounds 3 seats 4 final",
    'league create autumn acquire rounds 5 deadline="Tue,Fri 20:00 Europe/London"',
)
def create(call: Call, name: str, kind: str, text: str | None) -> None:
    """Opens a league, which people enter with 'join'. The options are those of its tables."""
    options = read_settings(text)
    allowed = find_game(kind).info.seats
    given = _take_shape(options, 3, min(max(4, allowed[0]), allowed[-1]), False)
    league = seasons.open_league(call.tx, name, kind, *given, options)
    shape, timing = _shape_in_words(league), capital(seasons.rules(call.tx, league).timing)
    call.would(f"I open the league {league.name}, with {shape}. {timing}.")
    call.say(
        f"The league {league.name} is open, with {shape}. {timing}. People enter by mailing me "
        f"'join {league.name}', and 'announce to all:' can tell the club. When all "
        "are in, send 'league "
        f"start {league.name}'."
    )


@club_command(
    "league start NAME",
    "(league start|start league) <name>",
    "league start spring",
)
def start(call: Call, name: str) -> None:
    """Seats all the rounds, and starts the first. Each later one starts when the last has ended."""
    seasons.start(call.tx, league := leagues.find(call.tx.session, name))
    count = counted(len(leagues.players(call.tx.session, league)), "player")
    call.would(f"I start the league {league.name}, with {count}.")


@club_command(
    "league add NAME MEMBER",
    "league add <name> <member>",
    "league add spring Di",
)
def add(call: Call, name: str, text: str) -> None:
    """Enters a member in a league."""
    league = leagues.find(call.tx.session, name)
    if "@" in text and not call.tx.person(text.lower()).name:
        raise Refusal(f"{text} is no member yet. They enter by mailing me 'join {league.name}'.")
    person = members.find(call.tx.session, text)
    seasons.enter(call.tx, league, person.address, str(person.name))
    told = f"The game master has entered you in the league {league.name}."
    call.tx.note(person.address, f"{told} To drop out, write 'leave {league.name}'.")
    call.would(f"I enter {person.name} in the league {league.name}.")
    call.say(f"{person.name} is in the league {league.name}, and has been told.")


@club_command(
    "league drop NAME MEMBER",
    f"league drop <name> <member> {BECAUSE}",
    "league drop spring Bob",
    confirms=True,
)
def drop(call: Call, name: str, text: str, reason: str | None) -> None:
    """Takes a player out of a league, and seats its later rounds again."""
    league, person = leagues.find(call.tx.session, name), members.find(call.tx.session, text)
    _drop(call, league, person.address, str(person.name))
    told = f"The game master has taken you out of the league {league.name}."
    announce.to_person(call.tx, person.address, told, reason)
    call.would_pass_on(reason, str(person.name))


@club_command(
    "league set NAME KEY=VALUE...",
    "league set <name> <settings>",
    "league set spring deadline=2d",
)
def set_options(call: Call, name: str, text: str) -> None:
    """Changes the options of a league's later tables. For a running one, use 'set table'."""
    league, options = leagues.find(call.tx.session, name), read_settings(text)
    before = league.rounds, league.seats, league.has_final
    if (shape := _take_shape(options, *before)) != before and league.stage != Stage.FORMING:
        raise Refusal("Rounds, seats and the final are fixed once a league has begun.")
    league.rounds, league.seats, league.has_final = shape
    upkeep.note_club_change(call.tx.session)
    seasons.set_options(call.tx, league, options)
    rules = seasons.rules(call.tx, league)
    if rules.listed != league.is_listed:
        raise Refusal("listed cannot be changed.")
    done = f"The later tables of {league.name} have those options. {capital(rules.timing)}."
    done += f" It has {_shape_in_words(league)}." * (shape != before)
    call.would(done)
    call.say(done)


@club_command(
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
