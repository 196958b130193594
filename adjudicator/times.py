"""Durations, dates and time zones as people write and read them."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import closest, counted, listed

MORNING = time(7)
LONGEST = timedelta(days=365)
# Written out, since the names in `calendar` follow the machine's locale.
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")

_DAY_NAMES = [f"{one}days" for one in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")]
_UNITS = {"w": "weeks", "d": "days", "h": "hours", "m": "minutes"}
_SHORT_ZONES = {
    **dict.fromkeys(("bst", "uk"), "Europe/London"),
    **dict.fromkeys(("et", "est", "edt"), "America/New_York"),
    **dict.fromkeys(("ct", "cst", "cdt"), "America/Chicago"),
    **dict.fromkeys(("mt", "mst", "mdt"), "America/Denver"),
    **dict.fromkeys(("pt", "pst", "pdt"), "America/Los_Angeles"),
    "cest": "Europe/Paris",
}
HOUR = r"(?:[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]m\b|[0-9]{1,2}[:.][0-9]{2}|noon)"
_SPAN = re.compile(r"([0-9]{1,5}) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?) ?")
_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
_MONTH, _YEAR = r"(?P<month>[a-z]{3,9})", r"(?:,? (?P<year>[0-9]{4}))?"
_DATES = [re.compile(text + _YEAR) for text in (f"{_DAY}(?: of)? {_MONTH}", f"{_MONTH} {_DAY}")]


def duration(text: str) -> timedelta:
    """Read a length of time, such as `72h`, `3 days` or `1d12h`."""
    if not text or (text != "0" and _SPAN.sub("", text.lower())):
        raise Refusal(f"'{text}' is not a length of time. Write it like 36h or 3d.")
    parts = _SPAN.findall(text.lower())
    span = sum((timedelta(**{_UNITS[unit[0]]: int(count)}) for count, unit in parts), timedelta())
    if span > LONGEST:
        raise Refusal(f"'{text}' is more than a year.")
    return span


def spell_duration(span: timedelta) -> str:
    minutes = span // timedelta(minutes=1)
    if minutes % 60:
        return counted(minutes, "minute")
    if minutes % 1440 or minutes < 2880:
        return counted(minutes // 60, "hour")
    return counted(minutes // 1440, "day")


def day(text: str, today: date, look_back: timedelta = timedelta()) -> date:
    """Read a date. Without a year it is the next such date, or one within `look_back` of today."""
    numbers: tuple[int, ...] = ()
    first = today - look_back
    if iso := _ISO_DATE.fullmatch(text):
        numbers = tuple(map(int, iso.groups()))
    for found in filter(None, (pattern.fullmatch(text.lower()) for pattern in _DATES)):
        for month, name in enumerate(MONTHS, 1):
            if name.startswith(found["month"]):
                passed = (month, int(found["day"])) < (first.month, first.day)
                numbers = (int(found["year"] or first.year + passed), month, int(found["day"]))
    try:
        return date(*numbers)
    except (TypeError, ValueError):
        example = today + timedelta(days=7)
        raise Refusal(
            f"'{text}' is not a date that I can be sure of. "
            f"Write it like {example} or {example.day} {MONTHS[example.month - 1].title()}."
        ) from None


def near_day(text: str, today: date) -> date:
    """Like `day`, but a date of the past month has passed. 'Monday' or 'the 5th' is the next."""
    if (word := text.lower()) == "tomorrow":
        return today + timedelta(days=1)
    if found := re.fullmatch(r"(?:the )?([12]?[0-9]|3[01])(?:st|nd|rd|th)", word):
        days = (today + timedelta(days=days) for days in range(62))
        return next((one for one in days if one.day == int(found[1])), None) or day(text, today)
    if word.isalpha() and _weekday(word) >= 0:
        return today + timedelta(days=(_weekday(word) - today.weekday() - 1) % 7 + 1)
    return day(text, today, look_back=timedelta(days=31))


def day_in(zone: str, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(zone)).date()


def start_of(first: date, zone: str) -> datetime:
    return end_of(first - timedelta(days=1), zone)


def end_of(last: date, zone: str) -> datetime:
    return datetime.combine(last + timedelta(days=1), time(), ZoneInfo(zone)).astimezone(UTC)


@cache
def _zones() -> dict[str, str]:
    """Return the zones by name, city and abbreviation. People write EST all the year round."""
    names = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    cities = {name.rpartition("/")[2].lower(): name for name in names if "Etc/" not in name}
    return cities | {name.lower(): name for name in names} | _SHORT_ZONES


def zone_named(text: str) -> str:
    name = text.lower().replace(" ", "_")
    if name not in _zones():
        guess = None if re.search("[0-9]", name) else closest(name, _zones())
        hint = f"Did you mean {_zones()[guess]}?" if guess else "Name one like Europe/London."
        raise Refusal(f"I know no time zone '{text}'. {hint}")
    return _zones()[name]


class FixedHours(NamedTuple):
    """An hour of some days of each week, by the clocks of a time zone."""

    days: tuple[int, ...]
    hour: time
    zone: str

    @classmethod
    def read(cls, text: str, zone: str = "UTC") -> "FixedHours":
        """Read the like of `Tue,Fri 20:00 Europe/London`, `Mon-Fri 8pm` or `daily 20:00`."""
        found = re.fullmatch(rf"(?i)(.+?)(?: at)? ({HOUR})(?: (.+))?", text.strip("\"' "))
        hour = _hour(found[2].lower()) if found else None
        words = (
            re.sub(r"\band\b", ",", found[1].lower()).replace("daily", "mon-sun") if found else ""
        )
        spans = [
            [_weekday(one) for one in part.split("-")] for part in re.findall(r"[^, ]+", words)
        ]
        if not (
            found and hour and spans and all(len(span) <= 2 and min(span) >= 0 for span in spans)
        ):
            raise Refusal(
                f"'{text}' is not a list of days with an hour. Write it like \"Tue,Fri 20:00 UTC\"."
            )
        days = {(span[0] + at) % 7 for span in spans for at in range((span[-1] - span[0]) % 7 + 1)}
        return cls(tuple(sorted(days)), hour, zone_named(found[3] or zone))

    def __str__(self) -> str:
        return f"{','.join(WEEKDAYS[day] for day in self.days)} {self.hour:%H:%M} {self.zone}"

    @property
    def in_words(self) -> str:
        days = (
            "every day" if len(self.days) == 7 else f"on {listed(WEEKDAYS[d] for d in self.days)}"
        )
        return f"{days} at {self.hour:%H:%M} ({self.zone})"

    def since(self, moment: datetime) -> Iterator[datetime]:
        """Yield the fixed hours.

        One that the clocks skip falls later, and a repeated one comes once.
        """
        zone = ZoneInfo(self.zone)
        for day in (moment.astimezone(zone).date() + timedelta(days=days) for days in count()):
            hour = datetime.combine(day, self.hour, zone).astimezone(UTC)
            if day.weekday() in self.days and hour >= moment:
                yield hour


def _hour(text: str) -> time | None:
    hour, minute = map(int, [*re.findall("[0-9]+", text.replace("noon", "12")), "0"][:2])
    if text.endswith("m"):
        hour = hour % 12 + 12 * text.endswith("pm") if 1 <= hour <= 12 else 24
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _weekday(word: str) -> int:
    fitting = (at for at, name in enumerate(_DAY_NAMES) if len(word) > 2 and name.startswith(word))
    return next(fitting, -1)


def spell_day(when: date) -> str:
    return f"{WEEKDAYS[when.weekday()]} {when.day} {MONTHS[when.month - 1][:3].title()} {when.year}"


def spell_moment(moment: datetime, zone: str) -> str:
    """Spell it as `Sun 28 Mar 2027, 19:00 BST`. The zone tells a doubled hour's halves apart."""
    local = moment.astimezone(ZoneInfo(zone))
    name = local.tzname() or ""
    return f"{spell_day(local)}, {local:%H:%M} {name if name.isalpha() else 'UTC' + name}"


def next_morning(now: datetime, zone: str) -> datetime:
    local = now.astimezone(ZoneInfo(zone))
    day = local.date() + timedelta(days=local.time() >= MORNING)
    return datetime.combine(day, MORNING, ZoneInfo(zone)).astimezone(UTC)


def next_minute(moment: datetime) -> datetime:
    """Rounded up, so that a deadline falls at the very time that a mail shows."""
    whole = moment.replace(second=0, microsecond=0)
    return whole if whole == moment else whole + timedelta(minutes=1)
