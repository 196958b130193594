"""The options of a table, as against those of its game."""

import re
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Literal, Self

from pydantic import Field

from adjudicator.engine import Options, Refusal
from adjudicator.engine.words import closest
from adjudicator.times import HOUR, FixedHours, duration, spell_duration, zone_named

SPANS = ("deadline", "grace", "cooling", "leeway")
LONGEST_COOLING = timedelta(days=1)
DAY = 24 * 3600


class TableOptions(Options):
    """The `SPANS` are in seconds, and a deadline of 0 is none.

    With fixed `hours`, the `deadline` is the least notice. The manual shows each field's docstring,
    and that of `hours` under `notice`, which is typed for it.
    """

    deadline: int = 3 * DAY
    """The time for each decision, such as '36h' or '2d'; or 'none'; or fixed hours, such as
    '"Tue,Fri 20:00 Europe/London"', '"Mon-Fri 7:30"' or '"daily 20:00"'.
    """
    grace: int = DAY
    """It is counted from the sending of the overdue notice."""
    cooling: int = 15 * 60
    """How long a move beside chat waits, for a player with 'set chat ignore': at most a day, or
    'none'.
    """
    press: Literal["private", "public", "none"] = "private"
    """'private' allows public press too; or 'public', or 'none'."""
    overdue: Literal["default", "wait"] = "default"
    """'default' gives default orders for the rest of that turn, and 'wait' tells the master."""
    away_days: int = Field(default=21, ge=0, le=999)
    """Each player's allowance of absence."""
    listed: bool = True
    """'false' shows the table only to its own people, and keeps it out of the archive. Whoever
    knows its name can take a free seat, so choose one that is hard to guess.
    """
    bot: Literal["easy", "usual", "strong"] = "usual"
    """How the table's bots play: 'easy', 'usual' or 'strong'."""
    hours: str = ""
    """With fixed hours, the least time that you get. If the next is sooner, the one after counts.
    """
    weekends: Literal["count", "stop"] = "count"
    """'stop' makes clocks stand still on Saturday and Sunday."""
    zone: str = "UTC"
    """Where the weekends are: by default the zone of the fixed hours, or the club's."""
    leeway: int = 14 * DAY
    """The creator's allowance of pauses and extensions."""

    @classmethod
    def names(cls) -> list[str]:
        return ["notice" if name == "hours" else name for name in super().names()]

    @classmethod
    def stored(cls, values: Mapping[str, Any]) -> Self:
        """Return the options of a table's row, which were checked when it was opened."""
        return cls.model_construct(**values)

    @property
    def spelt(self) -> dict[str, str]:
        return {name: spell_duration(timedelta(seconds=getattr(self, name))) for name in SPANS}

    @property
    def timing(self) -> str:
        """Say when orders are due, as a part of a sentence."""
        if not self.deadline:
            return "there are no deadlines"
        weekends = f", and weekends ({self.zone}) do not count" if self.weekends == "stop" else ""
        if self.hours:
            when = FixedHours.read(self.hours).in_words
            return (
                f"deadlines fall {when}, with at least {self.spelt['deadline']} of notice{weekends}"
            )
        return f"each decision has {self.spelt['deadline']}{weekends}"


def split_options(
    given: Mapping[str, str], of_game: type[Options], base: TableOptions | None = None
) -> tuple[TableOptions, dict[str, str]]:
    """Return the table's options, on top of any `base`, and those that are left for its game."""
    own = {key: value for key, value in given.items() if key in TableOptions.names()}
    rest = {key: value for key, value in given.items() if key not in own}
    for key in rest:
        if key not in of_game.names() and (guess := closest(key, TableOptions.names(), 0.8)):
            raise Refusal(f"There is no option '{key}'. Did you mean {guess}?")
    values = base.model_dump() if base else {}
    zone = zone_named(own.pop("zone")) if "zone" in own else None
    if re.search(HOUR, own.get("deadline", ""), re.IGNORECASE):
        hours = FixedHours.read(own.pop("deadline"), zone or values.get("zone", "UTC"))
        notice = values["deadline"] if values.get("hours") else DAY
        values |= {"hours": str(hours), "deadline": notice, "zone": hours.zone}
    elif "deadline" in own:
        values["hours"] = ""
    if "notice" in own:
        if not values.get("hours"):
            raise Refusal(
                'A least notice goes with fixed hours, as in deadline="Tue,Fri 20:00 UTC".'
            )
        values["deadline"] = max(_seconds("notice", own.pop("notice").lower()), 60)
    values |= {key: _seconds(key, own.pop(key).lower()) for key in SPANS if key in own}
    values |= {"zone": zone} if zone else {}
    return TableOptions.of(TableOptions.typed(own, values)), rest


def _seconds(key: str, value: str) -> int:
    if value == "none":
        return 0
    if not (seconds := int(duration(value).total_seconds())) and key == "deadline":
        raise Refusal("A deadline cannot be 0. For a game without, write deadline=none.")
    if key == "cooling" and seconds > LONGEST_COOLING.total_seconds():
        raise Refusal(f"The cooling period is at most {spell_duration(LONGEST_COOLING)}.")
    return seconds
