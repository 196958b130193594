"""Commands about time: pauses, holidays and a table's timing."""

from datetime import datetime

from adjudicator import times
from adjudicator.club import leagues
from adjudicator.club.calendar import LONGEST_HOLIDAY, holidays
from adjudicator.engine import Options
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games
from adjudicator.engine.words import capital, counted, listed
from adjudicator.judge.commands.master import deadlines_in_words, tell_table
from adjudicator.judge.commands.registry import (
    BECAUSE,
    Call,
    club_command,
    command,
    league_command,
    master_command,
)
from adjudicator.judge.commands.settings import read_settings
from adjudicator.judge.tables import announce, deadlines, lobby, pauses
from adjudicator.judge.tables.table import Table
from adjudicator.settings.table_options import split_options
from adjudicator.store import games
from adjudicator.store.tables import ORDERED_PAUSES, GameRow, HolidayRow, LeagueRow, Pause

TIMING = ("deadline", "notice", "grace", "weekends", "zone", "overdue", "cooling", "away_days")


def _until(call: Call, text: str | None) -> tuple[datetime | None, str]:
    """Return the end of that day in the sender's time zone, and the words for it."""
    if text is None:
        return None, ""
    if (last := times.near_day(text, call.today)) < call.today:
        raise Refusal(f"{times.spell_day(last)} has passed.")
    if last - call.today > times.LONGEST:
        raise Refusal(f"{times.spell_day(last)} is more than a year away.")
    return times.end_of(last, call.zone), f" until the end of {times.spell_day(last)}"


@master_command(
    "pause [until DATE]",
    "pause [[the] game] [(until|till) <until>]",
    "pause",
    "pause until 2 January",
    who="creator",
)
def pause(call: Call, text: str | None, reason: str | None) -> None:
    """Stops all deadlines. Orders are still taken."""
    table, (until, words) = call.under_way(), _until(call, text)
    if table.row.paused in ORDERED_PAUSES and not (
        call.is_master and (until or table.row.paused == Pause.ALL)
    ):
        raise Refusal("The game is paused already.")
    pauses.pause(table, until, by_creator=not call.is_master)
    if table.row.resume_at and not until:
        words = f" until {times.spell_moment(table.row.resume_at, 'UTC')} at the latest"
    names = listed(seat.nick for seat in table.seats if table.awaited(seat))
    more = f"It waits for {names}"
    after = "that" if words else "'resume'"
    more += f", who will get a full period after {after}." if table.options.deadline else "."
    call.would(f"I pause the game{words}, and tell the table. Orders are still taken. {more}")
    did = f"paused the game{words}: no deadline runs, but orders are still taken."
    tell_table(call, did, reason, more, and_masters=True)


@master_command("resume", "resume [[the] game]", who="creator")
def resume(call: Call, reason: str | None) -> None:
    """Ends a pause. Whoever is awaited gets a full period."""
    table = call.under_way()
    if not table.row.paused:
        raise Refusal("The game is not paused.")
    if table.row.paused == Pause.ALL and not call.is_master:
        raise Refusal("The game master has paused all games, and only a master can end that.")
    table.resume()
    call.would(
        f"I resume the game, and tell the table. {deadlines_in_words(call, table, 'becomes')}"
    )
    tell_table(call, "resumed the game.", reason, deadlines_in_words(call, table, "is now"))


def _readers(tables: list[Table]) -> list[str]:
    return [one.address for table in tables for one in table.readers if one.address]


def _running(call: Call, league: LeagueRow | None) -> list[GameRow]:
    """Return the sender's running games, or a league's. The answer is about none of them."""
    call.table = None
    rows = (row for row in call.mastered() if row.kind in all_games())
    return [row for row in rows if not league or row.league_id == league.id]


@master_command(
    "pause all [until DATE]",
    "pause (all|everything) [[my|the] games|tables] [(until|till) <until>]",
    "pause all until 2 January because it is Christmas",
    at_table=False,
)
def pause_all(call: Call, text: str | None, reason: str | None) -> None:
    """Pauses every game that you are master of. They go on by themselves after that day."""
    _pause_many(call, None, text, reason)


@league_command(
    "pause league NAME [until DATE]",
    f"pause [the] league <name> [(until|till) <until>] {BECAUSE}",
    "pause league spring until 1 April",
)
def pause_league(call: Call, name: str, text: str | None, reason: str | None) -> None:
    """Pauses a league's games, as 'pause all' does."""
    _pause_many(call, leagues.find(call.tx.session, name), text, reason)


def _pause_many(call: Call, league: LeagueRow | None, text: str | None, reason: str | None) -> None:
    until, words = _until(call, text)
    tables = [call.tx.table(row.id) for row in _running(call, league)]
    which = f"league {league.name}" if league else "all"
    if not tables:
        raise Refusal(
            f"No game of {league.name if league else 'yours'} is running. For games that start "
            "later, use 'holiday'."
        )
    longer = [table.row for table in tables if not pauses.pause_with_all(table, until)]
    whose = "all games" if call.is_club_master else listed(table.name for table in tables)
    whose = f"the {which}" if league else whose
    did = f"paused {whose}{words}. No deadline runs, but orders are still taken."
    call.tell_each(
        _readers(tables), f"{announce.title(call.tx, None, call.master)} has {did}", reason
    )
    count, after = counted(len(tables), "game"), "that" if until else f"'resume {which}'"
    call.would(f"I pause {count}{words}, and tell each player once.")
    call.say(
        f"I have paused {count}{words}, and told each player once. After {after}, "
        f"whoever is awaited gets a full period. {_still_paused(longer)}".rstrip()
    )


def _still_paused(rows: list[GameRow]) -> str:
    names = listed(row.name for row in rows)
    return f"A pause of its own goes on in {names}; 'resume' there ends it." if names else ""


@master_command("resume all", "resume (all|everything) [[my|the] games|tables]", at_table=False)
def resume_all(call: Call, reason: str | None) -> None:
    """Ends the pause that 'pause all' began."""
    _resume_many(call, _running(call, None))


@league_command("resume league NAME", "resume [the] league <name>", "resume league spring")
def resume_league(call: Call, name: str) -> None:
    """Ends the pause that 'pause league' began."""
    _resume_many(call, _running(call, leagues.find(call.tx.session, name)))


def _resume_many(call: Call, running: list[GameRow]) -> None:
    others = _still_paused([row for row in running if row.paused == Pause.ORDERED])
    if not (tables := [row for row in running if row.paused == Pause.ALL]):
        raise Refusal(others or "None of those games is paused.")
    for row in tables:
        pauses.end(call.tx, row, call.tx.now)
    call.would(f"I resume {counted(len(tables), 'game')}.")
    call.say(
        f"I have resumed {counted(len(tables), 'game')}. Whoever is awaited has a full period. "
        f"{others}".rstrip()
    )


@master_command(
    "set table KEY=VALUE...",
    "set table <settings>",
    "set table deadline=2d weekends=stop",
    "set table master=di@example.org",
)
def set_table(call: Call, text: str, reason: str | None) -> None:
    """Changes a table's timing, or gives it a master of its own."""
    table, given = call.at_table(), read_settings(text)
    if table.ended and given.keys() != {"master"}:
        raise Refusal(f"The game {table.name} is over.")
    if others := sorted(given.keys() - {*TIMING, "master"}):
        raise Refusal(f"{others[0]} cannot be changed. These can: {listed((*TIMING, 'master'))}.")
    changes = [_set_master(call, table, given.pop("master"))] if "master" in given else []
    if given:
        changes += _set_timing(table, given)
    if not changes:
        raise Refusal("That changes nothing.")
    said = "; ".join(changes)
    call.would(f"I change the table, and tell it. {capital(said)}.")
    has_deadlines = given and table.started and table.options.deadline
    more = deadlines_in_words(call, table, "is now") if has_deadlines else ""
    tell_table(call, f"changed the table: {said}.", reason, more)


def _set_master(call: Call, table: Table, text: str) -> str:
    """Give the table its own master, or none. Return the change in words."""
    if not call.is_club_master:
        raise Refusal("Only a master of the club can give a table its own master.")
    table.row.master = master = (
        None if text.lower() == "none" else lobby.read_address(call.tx, text)
    )
    lobby.tell_master(call.tx, table)
    return f"its own master is now {master}" if master else "it has no master of its own"


def _set_timing(table: Table, given: dict[str, str]) -> list[str]:
    """Change the table's timing, and have its clocks follow. Return the changes in words."""
    old, new = table.options, split_options(given, Options, table.options)[0]
    table.options, table.row.table_rules = new, new.model_dump()
    for seat in table.seats:
        if old.timing != new.timing:
            table.drop_clock(seat)
        elif seat.id in table.clocks:
            deadlines.follow_absence(table, seat)
    others = (key for key in ("grace", "overdue", "cooling", "away_days") if key in given)
    changes = [f"{key} is now {new.spelt.get(key) or given[key]}" for key in others]
    return changes if old.timing == new.timing else [new.timing, *changes]


@command("holidays", "holidays [?]")
def list_holidays(call: Call) -> None:
    """Lists the club's holidays, on which all clocks stand still."""
    days = [one.days for one in holidays(call.tx.session, call.tx.now)]
    call.say(f"All clocks stand still {listed(days)}." if days else "No club holiday is coming.")


@club_command(
    "holiday DATE [to DATE]",
    f"holiday [from|on] <day> [(to|until|-) <day>] {BECAUSE}",
    "holiday 24 December to 2 January because it is Christmas",
    for_others="For your own absence, send 'away until' and your last day.",
)
def holiday(call: Call, from_text: str, to_text: str | None, reason: str | None) -> None:
    """Stops every clock of the club on those days, in games that start later too."""
    first = times.near_day(from_text, call.today)
    last = times.day(to_text, first) if to_text else first
    first = max(first, call.today) if last >= call.today else first
    if last < max(first, call.today) or last - first >= LONGEST_HOLIDAY:
        days = f"{times.spell_day(first)} to {times.spell_day(last)}"
        raise Refusal(
            f"A holiday lies ahead and has at most {LONGEST_HOLIDAY.days} days, unlike {days}."
        )
    days = f"from {times.spell_day(first)} to {times.spell_day(last)}"
    days = f"{days if last != first else f'on {times.spell_day(first)}'} ({call.zone})"
    starts, ends = times.start_of(first, call.zone), times.end_of(last, call.zone)
    for one in holidays(call.tx.session, call.tx.now):
        if one.starts <= starts and ends <= one.ends:
            raise Refusal(
                f"The clocks stand still {one.days} already. For a shorter holiday, first take "
                "that one back with 'holiday cancel' and one of its days."
            )
    call.tx.session.add(HolidayRow(starts=starts, ends=ends, days=days))
    _change_holidays(call, f"All clocks stand still {days}. Orders are still taken.", reason)


@club_command(
    "holiday cancel DATE", "(holiday cancel|cancel holiday) <day>", "holiday cancel 24 December"
)
def cancel_holiday(call: Call, text: str) -> None:
    """Takes back the holiday that has that day. Deadlines that it has moved stay where they are."""
    end = times.end_of(day := times.day(text, call.today), call.zone)
    found = [one for one in holidays(call.tx.session, call.tx.now) if one.starts < end <= one.ends]
    if not found:
        raise Refusal(f"No holiday has {times.spell_day(day)}. 'holidays' lists them.")
    for one in found:
        call.tx.session.delete(one)
    _change_holidays(call, f"The holiday {listed(one.days for one in found)} is cancelled.", None)


def _change_holidays(call: Call, text: str, reason: str | None) -> None:
    session = call.tx.session
    tables = [call.tx.table(row.id) for row in games.in_stage(session, *leagues.OPEN)]
    for table in tables:
        deadlines.follow_holidays(table)
    open_ones = leagues.in_progress(session)
    entrants = (person.address for one in open_ones for person in leagues.players(session, one))
    call.tell_each([*_readers(tables), *entrants], text, reason)
    call.would(f"{text} I tell each player once.")
    call.say(f"{text} I have told each player once, and a new game's first mail has the holidays.")
