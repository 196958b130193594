"""A member's absences, and how much of them one seat's allowance covers."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from adjudicator.club.calendar import Calendar, Span, holiday_spans
from adjudicator.store.tables import AbsenceRow, PersonRow

_ENDING_AFTER = (
    select(AbsenceRow)
    .join(PersonRow)
    .where(PersonRow.address == bindparam("address"), AbsenceRow.ends > bindparam("moment"))
    .order_by(col(AbsenceRow.starts))
)


class Cover(NamedTuple):
    """The `spans` in which a seat's clock stands still. `left` is negative if some is uncovered."""

    spans: list[Span]
    left: timedelta


def ending_after(session: Session, address: str, moment: datetime) -> Sequence[AbsenceRow]:
    return session.exec(_ENDING_AFTER, params={"address": address, "moment": moment}).all()


def cover(session: Session, address: str, since: datetime, allowance: timedelta) -> Cover:
    """Spend the allowance on the member's absences from `since` on. Holidays cost nothing."""
    if not (absences := ending_after(session, address, since)):
        return Cover([], allowance)
    charged, spans = Calendar(holidays=holiday_spans(session, since)), []
    for absence in absences:
        start, end = max(absence.starts, since), max(absence.ends, since)
        cost, since = charged.between(start, end), end
        if start < end and allowance > timedelta():
            spans.append((start, end if cost <= allowance else charged.after(start, allowance)))
        allowance -= cost
    return Cover(spans, allowance)


def book(session: Session, person: PersonRow, now: datetime, span: Span) -> None:
    """Store an absence in the place of any that it overlaps and that begins on the same footing.

    One that begins now replaces the present absence, and one that lies ahead replaces bookings.
    """
    starts, ends = max(span[0], now), span[1]
    for other in ending_after(session, person.address, starts):
        if starts == now and other.starts <= now:
            other.ends = now
        elif starts > now and now < other.starts < ends:
            session.delete(other)
    session.add(AbsenceRow(person_id=person.id, starts=starts, ends=ends))
