"""One game in the database: its seats, its position, and what each seat has been told."""

from collections import OrderedDict
from dataclasses import asdict
from datetime import datetime
from functools import cached_property

from sqlmodel import Session

from adjudicator.games import find_game
from adjudicator.games.chance import seed_hash
from adjudicator.games.protocol import Ahead, Held, Request, Setup
from adjudicator.judge.match import By, Match, Voice
from adjudicator.record.fold import Position
from adjudicator.record.format import LogEntry, Record
from adjudicator.store import games
from adjudicator.store.tables import GameRow, OutboundRow, SeatRow, Stage

REMEMBERED_GAMES = 64


class Positions:
    """The positions of the games last played. One is used only where the log still leads to it."""

    def __init__(self) -> None:
        self._known: OrderedDict[int, Position] = OrderedDict()

    def fold(self, row: GameRow, setup: Setup, log: list[tuple[int, str]]) -> Position:
        position = self._known.pop(row.id, None)
        done = [(step.seat, step.order) for step in position.steps] if position else []
        if position is None or position.setup != setup or done != log[: len(done)]:
            position = Position.start(find_game(row.kind), setup)
        for seat, order in log[len(position.steps) :]:
            position = position.after(seat, order)
        self._known[row.id] = position
        if len(self._known) > REMEMBERED_GAMES:
            self._known.popitem(last=False)
        return position


class Table:
    def __init__(self, session: Session, row: GameRow, now: datetime, positions: Positions) -> None:
        self.session, self.row, self.now, self._positions = session, row, now, positions
        self.game = find_game(row.kind)
        self.seats = games.seats(session, row)

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def started(self) -> bool:
        return self.row.stage in (Stage.RUNNING, Stage.OVER)

    def seat_of(self, address: str) -> SeatRow | None:
        return next((seat for seat in self.seats if seat.address == address), None)

    # The game

    @property
    def setup(self) -> Setup:
        row, players = self.row, tuple(seat.nick for seat in self.seats)
        return Setup(players, row.options, row.seed, row.deal, row.rules_version, row.data)

    @cached_property
    def match(self) -> Match:
        log = [(entry.position, entry.order) for entry in games.live_line(self.session, self.row)]
        voices = [
            Voice(
                Ahead(tuple(Held(**held) for held in seat.held), tuple(seat.standing)),
                list(seat.notes),
                is_bot=seat.address is None,
            )
            for seat in self.seats
        ]
        return Match(self._positions.fold(self.row, self.setup, log), voices, self._log_step)

    @property
    def position(self) -> Position:
        return self.match.position

    def _log_step(self, before: Position, position: int, order: str, by: str) -> None:
        games.append(self.session, self.row, position, order, by, self.now)
        if by != By.STANDING:
            answered = _requests(before, position)[0].id
            self.seats[position].engaged = sorted({*self.seats[position].engaged, answered})
        for seat in self.seats:
            still_open = [request.id for request in self.requests(seat)]
            if not set(seat.engaged) <= set(still_open):
                seat.engaged = [request for request in seat.engaged if request in still_open]
                seat.epoch += 1
        if self.position.over:
            self.row.stage = Stage.OVER

    def save(self) -> None:
        """Write back what the seats have said ahead."""
        if "match" in self.__dict__:
            for seat, voice in zip(self.seats, self.match.voices, strict=True):
                seat.held = [asdict(held) for held in voice.ahead.held]
                seat.standing, seat.notes = list(voice.ahead.standing), list(voice.notes)

    def record(self) -> Record:
        row, names = self.row, self.setup.players
        log = [
            LogEntry(player=names[e.position], order=e.order, by=e.by, at=e.at.isoformat())
            for e in games.live_line(self.session, row)
        ]
        return Record(
            game=row.kind,
            rules_version=row.rules_version,
            options=row.options,
            players=list(names),
            seed=row.seed,
            seed_hash=seed_hash(row.seed) if row.seed else None,
            deal=row.deal,
            data=row.data,
            log=log,
        )

    # Requests and keys

    def requests(self, seat: SeatRow) -> list[Request]:
        """Those open to the seat, the awaited one first."""
        return _requests(self.position, seat.position) if self.started else []

    def awaited(self, seat: SeatRow) -> Request | None:
        return next((request for request in self.requests(seat) if request.awaited), None)

    def is_stale(self, key: OutboundRow, seat: SeatRow) -> bool:
        """Whether the request that a key was good for has closed."""
        if key.era != self.row.era:
            return True
        if key.request is None:
            return key.epoch != seat.epoch
        return key.request not in (request.id for request in self.requests(seat))

    # Reports

    def has_news(self, seat: SeatRow) -> bool:
        """A seat hears when it is asked something new, and when a turn has ended."""
        if seat.reported is None:
            return True
        position = self.position
        untold = position.steps[seat.reported :]
        return (
            bool(untold and (position.over or untold[0].turn < position.turn))
            or any(event.urgent for step in untold for event in step.events)
            or any(request.id not in seat.engaged for request in self.requests(seat))
            or self._prompt(seat) not in (None, seat.prompted)
        )

    def _prompt(self, seat: SeatRow) -> str | None:
        request = self.awaited(seat)
        return f"{request.id} {request.decision}" if request else None

    def mark_told(self, seat: SeatRow) -> None:
        seat.engaged = sorted(request.id for request in self.requests(seat))
        seat.prompted, seat.reported = self._prompt(seat), len(self.position.steps)
        self.match.voices[seat.position].notes.clear()


def _requests(position: Position, seat: int) -> list[Request]:
    own = [request for request in position.requests if request.seat == seat]
    return sorted(own, key=lambda request: not request.awaited)
