"""Commands about a member's absence, which holds their clocks in all their games."""

import re
from datetime import date, timedelta

from adjudicator import times
from adjudicator.club import absence, members
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed
from adjudicator.judge.commands.registry import Call, club_command, command
from adjudicator.judge.tables import announce, deadlines, lobby
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import News
from adjudicator.store import games
from adjudicator.store.tables import PersonRow, SeatRow, Stage

MOST_BOOKED = 10
_DAYS = "[from <until>] until|till|til|to <rest>"


def _seats(tx: Transaction, person: PersonRow) -> list[tuple[Table, SeatRow]]:
    tables = (
        tx.table(row.id) for row in games.played_by(tx.session, person.address, Stage.RUNNING)
    )
    return [(table, seat) for table in tables if (seat := table.seat_of(person.address))]


def _days(today: date, from_text: str | None, until_text: str) -> tuple[date, date]:
    first = max(times.near_day(from_text, today), today) if from_text else today
    last = times.near_day(until_text, today)
    if last < first and until_text.isalpha():
        last = times.near_day(until_text, first)
    if last < first:
        when = "has passed" if last < today else f"comes before {times.spell_day(first)}"
        raise Refusal(f"{times.spell_day(last)} {when}.")
    if last - today > times.LONGEST:
        raise Refusal(f"{times.spell_day(last)} is more than a year away.")
    return first, last


def _in_days(span: timedelta) -> str:
    return f"{span // timedelta(days=0.1) / 10:g}"


def _book(call: Call, person: PersonRow, from_text: str | None, until_text: str) -> tuple[str, str]:
    """Book an absence, and return when it is and what it leaves of the allowances, in words."""
    tx, zone = call.tx, person.timezone
    first, last = _days(times.day_in(zone, tx.now), from_text, until_text)
    starts, ends = times.start_of(first, zone), times.end_of(last, zone)
    seats = _seats(tx, person)
    absence.book(tx.session, person, tx.now, (starts, ends))
    if len(absence.ending_after(tx.session, person.address, tx.now)) > MOST_BOOKED:
        raise Refusal(f"I keep {MOST_BOOKED} absences at most. 'away cancel' takes them back.")
    when = deadlines.spell_absence((starts, ends), tx.now, zone)
    left, short = [], []
    for table, seat in seats:
        rest = deadlines.follow_absence(table, seat).left
        left.append(f"{_in_days(max(rest, timedelta()))} in {table.name}")
        if rest < timedelta():
            short.append(f"{table.name} by {_in_days(-rest)}")
        is_waited_for = starts <= tx.now and table.is_installed and table.awaited(seat)
        news = News(f"{seat.nick} is away {when}.", when="report" if is_waited_for else "next")
        announce.to_table(tx, table, news, but=seat.address)
    too_long = f"That is more days of absence than are left: in {listed(short)}."
    if short and starts <= tx.now:
        raise Refusal(f"{too_long} For longer, ask the game master to pause the game.")
    if short:
        return when, f"{too_long} If a game lasts that long, its clock runs again when they are up."
    if left:
        return when, f"Days of absence left: {listed(left)}."
    return when, "A game that begins by then waits for as long as its own allowance lasts."


@command(
    "away [from DATE] until DATE",
    f"away {_DAYS}",
    "away until 21 March",
    "away from 2031-04-03 until 2031-04-10",
    changes=True,
)
def away(call: Call, from_text: str | None, until_text: str) -> None:
    """Holds your deadlines until the end of that day, in all your games and those that begin."""
    if not (person := call.person).name:
        raise Refusal("You are not in any game.")
    when, left = _book(call, person, from_text, until_text)
    call.would(f"You are away {when}.")
    call.say(
        f"You are away {when}, and your clocks stand still meanwhile. You can still give orders. "
        f"{left}"
    )


@club_command(
    "away for MEMBER [from DATE] until DATE",
    f"away for <member> {_DAYS}",
    "away for Bob from 3 April until 10 April",
    for_others="Members book their own absence with 'away until'.",
    names_known=True,
)
def away_for(call: Call, text: str, from_text: str | None, until_text: str) -> None:
    """Books an absence for a member, who is told."""
    person = members.find(call.tx.session, lobby.address_of(call.tx, text))
    until_text = re.split(r"(?i),? because\b", until_text)[0]
    when, left = _book(call, person, from_text, until_text)
    call.tx.note(
        person.address,
        f"The game master has noted that you are away {when}. 'back' ends an absence, and 'away "
        "cancel' takes back one that has not begun.",
    )
    call.would(f"I hold the clocks of {person.name} {when}.")
    call.say(f"{person.name} is away {when}, and has been told. {left}")


def _tell_of_return(tx: Transaction, person: PersonRow, news: str) -> None:
    for table, seat in _seats(tx, person):
        deadlines.follow_absence(table, seat)
        announce.to_table(tx, table, News(f"{seat.nick} {news}.", when="next"), but=seat.address)


@command("back", "[i'm|i am] back", changes=True)
def back(call: Call) -> None:
    """Ends your absence early. The time not used is yours again."""
    tx, person = call.tx, call.person
    found = absence.ending_after(tx.session, person.address, tx.now)
    if present := [one for one in found if one.starts <= tx.now]:
        for one in present:
            one.ends = tx.now
        _tell_of_return(tx, person, "is back")
    call.say("Welcome back. Your deadlines run as usual.")
    booked = (
        deadlines.spell_absence((one.starts, one.ends), tx.now, person.timezone)
        for one in found
        if one not in present
    )
    if later := listed(booked):
        call.say(f"You are still away {later}, unless you write 'away cancel'.")


@command("away cancel", "(away cancel|cancel away|cancel [my] absence)", changes=True)
def cancel(call: Call) -> None:
    """Takes back the absences that you have booked ahead."""
    tx, person = call.tx, call.person
    found = absence.ending_after(tx.session, person.address, tx.now)
    if not (booked := [one for one in found if one.starts > tx.now]):
        raise Refusal("You have booked no absence ahead. 'back' ends one that has begun.")
    for one in booked:
        tx.session.delete(one)
    spans = ((one.starts, one.ends) for one in booked)
    when = listed(deadlines.spell_absence(span, tx.now, person.timezone) for span in spans)
    _tell_of_return(tx, person, f"will not be away {when}")
    call.say(f"You are no longer away {when}.")


@command(
    "set away auto|off",
    "set away|absence [to] <switch>",
    "set away auto",
    changes=True,
)
def set_away(call: Call, is_on: bool) -> None:
    """With auto, your days of absence are spent by themselves before I would move for you."""
    call.member.auto_away = is_on
    call.say(
        "When your grace ends, I will spend your days of absence before I give default orders."
        if is_on
        else "Your absence begins only when you say 'away until'."
    )
