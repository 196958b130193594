"""Starts and moves deadlines. `overdue` acts on them."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import Session

from adjudicator.club import absence
from adjudicator.club.calendar import Calendar, Span, holiday_spans, holidays
from adjudicator.engine.words import listed
from adjudicator.judge.tables.table import Table
from adjudicator.store import claims, clocks, people, workers
from adjudicator.store.mails import Queued
from adjudicator.store.tables import IN_TIME, ClockRow, ClockStage, PersonRow, SeatRow
from adjudicator.times import next_minute, spell_day


def sync(table: Table, seat: SeatRow, person: PersonRow | None) -> bool:
    """Give the seat a clock if it is awaited, and else none. Return whether it is a new one."""
    runs = seat.address and table.options.deadline and not table.row.paused
    prompt, clock = table.awaited_decision(seat) if runs else None, table.clocks.get(seat.id)
    if seat.promised and not table.awaited(seat):
        seat.promised = None
    if clock and clock.prompt != prompt:
        if (
            table.row.paused
            and clock.stage in IN_TIME
            and clock.prompt == table.awaited_decision(seat)
        ):
            seat.promised = clock.due
        if person and seat.number in table.heard and clock.stage in IN_TIME:
            person.on_time += 1
        table.drop_clock(seat)
    if prompt is None or seat.id in table.clocks:
        return False
    table.clocks[seat.id] = clock = new_clock(table, seat, prompt)
    table.session.add(clock)
    seat.promised = None
    return True


def new_clock(table: Table, seat: SeatRow, prompt: str) -> ClockRow:
    """Return a new clock. A round has one deadline, so a seat asked again gets what is left."""
    calendar, seconds = Calendar.of(table.session, table.options, table.now), table.options.deadline
    calendar.absences = _still_to_come(table, cover(table, seat))
    others = [one.due for one in table.clocks.values() if one.prompt == prompt and one.mail_id]
    if others and table.position.round and seat.engaged:
        left = int(calendar.between(table.now, min(others)).total_seconds())
        calendar.hours, seconds = "", left if calendar.hours else min(seconds, left)
    if seat.promised:
        owed = calendar.between(table.now, max(table.now, seat.promised))
        # At fixed hours, an hour's slack keeps the mail's own delay from costing a further day.
        owed -= timedelta(hours=bool(calendar.hours))
        seconds = max(seconds, int(owed.total_seconds()))
    clock = ClockRow(game_id=table.row.id, seat_id=seat.id, prompt=prompt, due=table.now)
    clock.calendar = calendar.stored()
    start_period(clock, table.now, ClockStage.RUNNING, seconds)
    return clock


def start_period(clock: ClockRow, now: datetime, stage: str, seconds: int) -> None:
    clock.stage, clock.seconds = stage, seconds
    _set_due(clock, now, _end_of_period(clock, now))


def _end_of_period(clock: ClockRow, now: datetime) -> datetime:
    return _ends(clock, now, timedelta(seconds=clock.seconds))


def _ends(clock: ClockRow, start: datetime, span: timedelta) -> datetime:
    """Return when a span ends. A deadline waits for the next fixed hour, and a grace does not."""
    calendar = Calendar(**clock.calendar)
    end = calendar.after(start, span)
    return calendar.on_the_hour(end) if clock.stage in IN_TIME else end


def extend(clock: ClockRow, now: datetime, by: timedelta) -> None:
    if clock.wake_at is None:
        clock.due = max(clock.due, next_minute(now))
    if clock.stage not in IN_TIME:
        clock.seconds = 0
    clock.stage, clock.seconds = ClockStage.RUNNING, clock.seconds + int(by.total_seconds())
    _set_due(clock, now, Calendar(**clock.calendar).after(clock.due, by))


def cover(table: Table, seat: SeatRow) -> absence.Cover:
    """Return how far the table's allowance covers the absences of the seat's player."""
    seat.seated_at = seat.seated_at or table.now
    allowance = timedelta(days=table.options.away_days - seat.away_days)
    return absence.cover(table.session, str(seat.address), seat.seated_at, allowance)


def _still_to_come(table: Table, covered: absence.Cover) -> list[Span]:
    return [span for span in covered.spans if span[1] > table.now]


def follow_absence(table: Table, seat: SeatRow) -> absence.Cover:
    """Have a running clock stand still for just as long as its player is away."""
    covered = cover(table, seat)
    if clock := table.clocks.get(seat.id):
        old, spans = Calendar(**clock.calendar), _still_to_come(table, covered)
        left = _left(clock, table.now)
        clock.calendar = old.model_copy(update={"absences": spans}).stored()
        changed = {*old.absences} ^ {*spans}
        if clock.wake_at and any(start <= max(clock.due, table.now) for start, _ in changed):
            _set_due(clock, table.now, _ends(clock, table.now, left))
    return covered


def spell_absence(span: Span, now: datetime, zone: str) -> str:
    first, last = (
        one.astimezone(ZoneInfo(zone)) for one in (span[0], span[1] - timedelta(seconds=1))
    )
    until = f"until the end of {spell_day(last)}"
    return f"from {spell_day(first)} {until}" if first > now else until


def standstills(table: Table) -> list[str]:
    """Return what a player who is new at the table should know of holidays and absences."""
    if not table.options.deadline:
        return []
    days = listed(one.days for one in holidays(table.session, table.now))
    told = [f"All clocks stand still {days}."] if days else []
    for seat in (one for one in table.seats if one.address):
        for span in _still_to_come(table, cover(table, seat)):
            zone = people.person(table.session, str(seat.address)).timezone
            told.append(f"{seat.nick} is away {spell_absence(span, table.now, zone)}.")
    return told


def _left(clock: ClockRow, moment: datetime) -> timedelta:
    """Return the time that is owed from then on. At fixed hours, that is only the least notice."""
    calendar = Calendar(**clock.calendar)
    left = calendar.between(moment, clock.due)
    return min(left, timedelta(seconds=clock.seconds)) if calendar.hours else left


def follow_holidays(table: Table) -> None:
    """Bring running clocks up to date with the club's holidays. None gets an earlier deadline."""
    spans = holiday_spans(table.session, table.now)
    for clock in table.clocks.values():
        calendar = Calendar(**clock.calendar).model_copy(update={"holidays": spans})
        left, clock.calendar = _left(clock, table.now), calendar.stored()
        if clock.wake_at and clock.due > table.now:
            due = max(clock.due, _ends(clock, table.now, left))
            if calendar.is_stopped(due):
                due = _ends(clock, due, timedelta())
            _set_due(clock, table.now, due)
    for seat in table.seats:  # a holiday costs no days of absence, which may now last longer
        if seat.id in table.clocks:
            follow_absence(table, seat)


def _set_due(clock: ClockRow, now: datetime, due: datetime) -> None:
    """Set when the clock is due, and its reminder for when a third of the period is left."""
    early = timedelta(seconds=clock.seconds / 3 if clock.stage == ClockStage.RUNNING else 0)
    clock.due, clock.wake_at = due, Calendar(**clock.calendar).reminder(now, due, early)


def due_if_sent(session: Session, mail: Queued, now: datetime) -> datetime | None:
    """Return the reader's deadline if the mail goes out now; None if no clock is running."""
    found = clocks.of_seat(session, mail.seat_id) if mail.seat_id else None
    if found is None or found[0].wake_at is None:
        return None
    clock = found[0]
    return _end_of_period(clock, now) if clock.mail_id == mail.id else clock.due


def note_sending(session: Session, mail: Queued, now: datetime) -> None:
    """Call this just before each attempt to send: a clock starts when its mail goes out."""
    assert mail.game_id and mail.seat_id
    if workers.is_shared(session):
        claims.hold(session, mail.game_id)
    found = clocks.of_seat(session, mail.seat_id)
    if found and (clock := found[0]).wake_at and clock.mail_id == mail.id:
        start_period(clock, now, clock.stage, clock.seconds)
