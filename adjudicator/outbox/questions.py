"""What a macro gets to know of the question that it answers. Templates know this as `asked`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from sqlmodel import Session

from adjudicator import times
from adjudicator.club import absence, leagues, ratings
from adjudicator.engine.game import Event, Score, View, seen_by
from adjudicator.engine.game_facts import GameFacts
from adjudicator.judge.config import Config
from adjudicator.judge.tables.deadlines import spell_absence
from adjudicator.notices import Envelope
from adjudicator.notices.asking import Query
from adjudicator.record.position import Position, at_a_new_table
from adjudicator.settings.table_options import TableOptions, split_options
from adjudicator.store import clocks, games
from adjudicator.store.tables import GameRow, PersonRow, PressRow

_IRREGULAR = {"is": "are", "has": "have", "does": "do", "was": "were"}


class Step(NamedTuple):
    turn: int
    seat: int
    events: list[Event]


@dataclass
class Asked:
    """`position` is that of the mail's table. Only what the reader may know of it is given out."""

    query: Query
    envelope: Envelope
    session: Session
    config: Config
    _position: Position | None

    # The question

    def of(self, kind: str) -> list[str]:
        """Return the pieces of that kind which the question names."""
        return self.query.pieces.get(kind, [])

    def says(self, *words: str) -> bool:
        return not set(words).isdisjoint(self.query.words)

    @property
    def named(self) -> list[int]:
        """The seats that the question names."""
        return [seat for seat, name in enumerate(self.view.names) if name in self.of("MEMBER")]

    @property
    def seats(self) -> list[int]:
        """The seats that it is about: those named, or the reader's, or else all."""
        own = [] if self.view.seat is None else [self.view.seat]
        if self.named:
            return self.named + (
                own if self.says("than", "and", "or") and own != self.named else []
            )
        is_of_all = self.says("who", "everyone", "everybody", "others", "each", "players", "anyone")
        return own if own and not is_of_all else list(range(len(self.view.names)))

    def name(self, seat: int) -> str:
        return "you" if seat == self.view.seat else self.view.names[seat]

    def does(self, seat: int, verb: str) -> str:
        """Return the like of 'You have' or 'Bob has', for the start of a sentence."""
        if seat != self.view.seat:
            return f"{self.view.names[seat]} {verb}"
        return f"You {_IRREGULAR.get(verb, verb.removesuffix('s'))}"

    # The game

    @property
    def is_running(self) -> bool:
        """Whether `view` shows a real game. If not, it is the opening of a new table."""
        table = self.envelope.table
        return bool(self._position and table and table.game == self.query.game)

    @cached_property
    def _shown(self) -> Position:
        if self._position and self.is_running:
            return self._position
        table = self.envelope.table
        is_forming = table and table.game == self.query.game
        return at_a_new_table(str(self.query.game), table.options if table and is_forming else None)

    @cached_property
    def view(self) -> View:
        seat = self.envelope.seat
        return self._shown.view(seat.number if seat and self.is_running else None)

    @property
    def game(self) -> GameFacts:
        return GameFacts(self._shown.game)

    @property
    def scores(self) -> Sequence[Score]:
        return self._shown.scores

    @cached_property
    def steps(self) -> list[Step]:
        seat = self.view.seat
        return [Step(one.turn, one.seat, seen_by(one.events, seat)) for one in self._shown.steps]

    # The table and the club

    @cached_property
    def _row(self) -> GameRow | None:
        table = self.envelope.table
        return self.session.get_one(GameRow, table.id) if table else None

    @cached_property
    def settings(self) -> TableOptions:
        """The table's, or else those of a new table."""
        if self._row:
            return TableOptions.stored(self._row.table_rules)
        return split_options(self.config.table_defaults, TableOptions)[0]

    @cached_property
    def person(self) -> PersonRow | None:
        """The reader's own row."""
        return self.session.get(PersonRow, self.query.reader) if self.query.reader else None

    @property
    def deadlines(self) -> dict[str, str]:
        """When each awaited player's clock runs out, in the reader's time."""
        assert self._row
        nicks = {seat.id: seat.nick for seat in games.seats(self.session, self._row)}
        running = clocks.of_game(self.session, self._row).items()
        zone = self.envelope.timezone
        return {nicks[at]: times.spell_moment(one.due, zone) for at, one in running if one.wake_at}

    @property
    def now(self) -> str:
        return times.spell_moment(self.query.at, self.envelope.timezone)

    @property
    def pause_ends(self) -> str | None:
        moment = self._row.resume_at if self._row else None
        return times.spell_moment(moment, self.envelope.timezone) if moment else None

    @property
    def absences(self) -> dict[str, str]:
        """The days of each player's present or next absence."""
        assert self._row
        seats, zone = games.seats(self.session, self._row), self.envelope.timezone
        return {
            seat.nick: spell_absence((one.starts, one.ends), self.query.at, zone)
            for seat in seats
            for one in absence.ending_after(self.session, seat.address or "", self.query.at)[:1]
        }

    @property
    def days_left(self) -> int | None:
        """The reader's days of absence at this table."""
        if not (self._row and self.envelope.seat):
            return None
        seat = games.seats(self.session, self._row)[self.envelope.seat.number]
        allowance = timedelta(days=self.settings.away_days - seat.away_days)
        cover = absence.cover(
            self.session, str(seat.address), seat.seated_at or self.query.at, allowance
        )
        return max(0, cover.left.days)

    @property
    def press(self) -> list[PressRow]:
        """The table's public talk, for those who follow it."""
        said = games.press(self.session, self._row) if self._row and self.envelope.follows else ()
        blocked = self.person.blocked if self.person else ()
        return [one for one in said if one.text and one.person_id not in blocked]

    @cached_property
    def season(self) -> leagues.Season | None:
        """The league that is named, or the table's, or the reader's, or the club's latest."""
        own = leagues.entered_by(self.session, self.person) if self.person else ()
        known = [one for one in leagues.every(self.session) if one.is_listed or one in own]
        named = [one for one in known if one.name in self.of("LEAGUE")]
        here = [one for one in known if self._row and one.id == self._row.league_id]
        found = named or here or own or known
        return leagues.ranking(self.session, found[-1]) if found else None

    rating_method = ratings.METHOD
