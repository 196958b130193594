"""When a period ends, given fixed hours, weekends and holidays. Hours are always counted in UTC."""

import heapq
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, takewhile
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from adjudicator.settings.table_options import TableOptions
from adjudicator.store.tables import HolidayRow
from adjudicator.times import FixedHours, next_minute

LONGEST_HOLIDAY = timedelta(days=92)
SATURDAY = 5

Span = tuple[datetime, datetime]

_HOLIDAYS = (
    select(HolidayRow).where(HolidayRow.ends > bindparam("now")).order_by(col(HolidayRow.starts))
)


def holidays(session: Session, now: datetime) -> Sequence[HolidayRow]:
    """Return those that have not ended."""
    return session.exec(_HOLIDAYS, params={"now": now}).all()


def holiday_spans(session: Session, now: datetime) -> list[Span]:
    return [(one.starts, one.ends) for one in holidays(session, now)]


class Calendar(BaseModel):
    """One clock's. It stops for holidays and absences, and with a `weekend_zone` for weekends."""

    hours: str = ""
    weekend_zone: str = ""
    holidays: list[Span] = []
    absences: list[Span] = []

    @classmethod
    def of(cls, session: Session, options: TableOptions, now: datetime) -> "Calendar":
        zone = options.zone if options.weekends == "stop" else ""
        return cls(hours=options.hours, weekend_zone=zone, holidays=holiday_spans(session, now))

    def stored(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def _weekends(self, since: datetime) -> Iterator[Span]:
        zone = ZoneInfo(self.weekend_zone)
        today = since.astimezone(zone).date()

        def midnight(day: date) -> datetime:
            return datetime.combine(day, time(), zone).astimezone(UTC)

        for weeks in count():
            saturday = today + timedelta(weeks=weeks, days=SATURDAY - today.weekday())
            yield midnight(saturday), midnight(saturday + timedelta(days=2))

    def _running(self, since: datetime) -> Iterator[Span]:
        """Yield the stretches in which the clock runs, from then on."""
        weekends = self._weekends(since) if self.weekend_zone else ()
        for start, end in heapq.merge(self.holidays, self.absences, weekends):
            if start > since:
                yield since, start
            since = max(since, end)
        yield since, datetime.max.replace(tzinfo=UTC)

    def after(self, start: datetime, span: timedelta) -> datetime:
        """Return when the clock will have run for so long."""
        for begins, ends in self._running(start):
            if span <= ends - begins:
                break
            span -= ends - begins
        return next_minute(begins + span)

    def between(self, start: datetime, end: datetime) -> timedelta:
        """Return how long the clock runs."""
        stretches = takewhile(lambda stretch: stretch[0] < end, self._running(start))
        return sum((min(ends, end) - begins for begins, ends in stretches), timedelta())

    def on_the_hour(self, moment: datetime) -> datetime:
        """Return the first fixed hour from then on in no holiday or absence; or the moment."""
        if not self.hours:
            return moment
        hours = FixedHours.read(self.hours).since(moment)
        return next(one for one in hours if not self.is_stopped(one))

    def is_stopped(self, moment: datetime) -> bool:
        return any(start < moment <= end for start, end in (*self.holidays, *self.absences))

    def reminder(self, start: datetime, due: datetime, early: timedelta) -> datetime:
        """Return when the clock has `early` left to run."""
        if not (early and (self.holidays or self.absences or self.weekend_zone)):
            return due - early
        return min(due, self.after(start, max(self.between(start, due) - early, timedelta())))
