"""One hosted game: its seats, its position, and what each seat has been told."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from pydantic import TypeAdapter
from sqlmodel import Session

from adjudicator.club import results
from adjudicator.engine.chance import seed_hash
from adjudicator.engine.game import Ahead, AnyGame, Prompt, Refusal, Setup
from adjudicator.engine.plans.held import HeldPlan
from adjudicator.engine.registry import all_games
from adjudicator.engine.words import in_quotes, listed
from adjudicator.judge.tables import replacing
from adjudicator.judge.tables.autoplay import By, Match, SeatAhead, beginners_move
from adjudicator.notices import TableSummary
from adjudicator.record.cache import Positions
from adjudicator.record.format import Record
from adjudicator.record.position import NO_MOVES, Position
from adjudicator.record.seal import stored_record
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games, mails, people, records
from adjudicator.store.tables import (
    ORDERED_PAUSES,
    GameRow,
    Kind,
    OutboundRow,
    Progress,
    Row,
    SeatRow,
    Stage,
    WatcherRow,
)

_PLANS = TypeAdapter(tuple[HeldPlan, ...])

Reader = SeatRow | WatcherRow


class GameMissing(Exception):
    """A table's game is not installed."""


def _set_changed(row: Row, **values: object) -> None:
    """Set only the fields that differ, since each one that is set costs the next flush time."""
    for name, value in values.items():
        if getattr(row, name) != value:
            setattr(row, name, value)


class Table:
    """`mail_id` is the mail being judged, and `heard` are the seats that it has answered for."""

    def __init__(
        self,
        session: Session,
        row: GameRow,
        now: datetime,
        positions: Positions,
        mail_id: int | None = None,
    ) -> None:
        self.mail_id, self.heard = mail_id, set[int]()
        self.session, self.row, self.now, self._positions = session, row, now, positions
        seated = games.seated(session, row)
        self.seats = [seat for seat, _, _ in seated]
        self.clocks = {seat.id: clock for seat, clock, _ in seated if clock}
        people.keep_at_hand(session, (person for _, _, person in seated if person))

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def is_installed(self) -> bool:
        return self.row.kind in all_games()

    @property
    def why_missing(self) -> str:
        return f"{self.name} is a game of '{self.row.kind}', which is not installed on this judge."

    @cached_property
    def game(self) -> AnyGame:
        if not self.is_installed:
            raise GameMissing(self.why_missing)
        return all_games()[self.row.kind].with_options(self.row.options)

    @property
    def started(self) -> bool:
        return self.row.stage in (Stage.RUNNING, Stage.OVER, Stage.ABORTED)

    @property
    def ended(self) -> bool:
        return self.row.stage not in (Stage.FORMING, Stage.RUNNING)

    @cached_property
    def options(self) -> TableOptions:
        return TableOptions.stored(self.row.table_rules)

    @property
    def moment(self) -> str:
        """A name for the present position. It changes whenever the game moves."""
        return f"{self.row.era}:{self.row.head_id}"

    def summary(self, counting_corrections: bool = False) -> TableSummary:
        row = self.row
        creator = self.seat_of(row.creator) if row.creator else None
        counting_corrections |= row.stage == Stage.OVER
        summary = TableSummary(
            id=row.id,
            name=row.name,
            game=self.game.info.name,
            stage=row.stage,
            size=row.size,
            nicks=[seat.nick for seat in self.seats],
            bots=[seat.nick for seat in self.seats if seat.address is None],
            creator=creator.nick if creator else None,
            options=row.options,
            rules=row.table_rules,
            imported=row.imported,
            paused=row.paused is not None,
            seed_hash=seed_hash(row.seed) if row.seed else None,
            started=self.started,
            head=row.head_id,
            corrections=len(games.corrections(self.session, row)) if counting_corrections else None,
            awaited=self.awaited_in_round,
            master=row.master,
            is_elsewhere=row.is_elsewhere,
        )
        stints = results.stints(self.session, row.id) if row.stage == Stage.OVER else []
        if len(stints) <= len(self.seats):
            return summary
        shared = results.shared_seats(stints, self.position.steps)
        return replace(summary, shared=shared, winners=results.winners(stints, self.position))

    # People

    def seat_of(self, address: str) -> SeatRow | None:
        return next((seat for seat in self.seats if seat.address == address), None)

    def seat_named(self, nick: str) -> SeatRow:
        for seat in self.seats:
            if seat.nick.casefold() == nick.casefold():
                return seat
        for stint in results.stints(self.session, self.row.id):
            if stint.name.casefold() == nick.casefold():
                raise Refusal(
                    f"The seat of {stint.name} is now played by {self.seats[stint.seat].nick}."
                )
        nicks = listed(seat.nick for seat in self.seats)
        raise Refusal(f"There is no player '{nick}' in {self.name}. The players are {nicks}.")

    def rename(self, seat: SeatRow, nick: str) -> None:
        match, seat.nick = self.match, nick
        match.position = self._replay()

    @cached_property
    def watchers(self) -> list[WatcherRow]:
        return people.watchers(self.session, self.row)

    @property
    def readers(self) -> list[Reader]:
        return [*self.seats, *self.watchers]

    def reader_of(self, address: str) -> Reader | None:
        return self.seat_of(address) or self.watcher_of(address)

    def watcher_of(self, address: str | None) -> WatcherRow | None:
        return next((watcher for watcher in self.watchers if watcher.address == address), None)

    def stop_watching(self, address: str | None) -> None:
        if watcher := self.watcher_of(address):
            self.watchers.remove(watcher)
            self.session.delete(watcher)

    # The game

    @cached_property
    def match(self) -> Match:
        seats = [
            SeatAhead(
                Ahead(_PLANS.validate_python(seat.held), tuple(seat.standing)),
                list(seat.notes),
                is_bot=seat.address is None,
                absent_turn=seat.absent_turn,
            )
            for seat in self.seats
        ]
        match = Match(self._replay(), seats, self._log_step)
        if self.options.bot == "easy":
            match.bot = beginners_move
        elif self.options.bot == "strong":
            match.bot_moves = 0  # they are left to `jobs/thinking.py`
        return match

    @property
    def is_thinking(self) -> bool:
        """Whether a strong bot is to move."""
        is_strong = self.options.bot == "strong" and self.row.stage == Stage.RUNNING
        return is_strong and self.match.waits_for_a_bot

    def _replay(self) -> Position:
        row, players = self.row, tuple(seat.nick for seat in self.seats)
        setup = Setup(players, row.options, row.seed, row.deal, row.rules_version, row.data)
        log = games.orders_to(self.session, row.id, row.head_id)
        return self._positions.after(row.id, self.game, setup, log)

    @property
    def position(self) -> Position:
        return self.match.position

    def _log_step(self, before: Position, number: int, order: str, by: str) -> None:
        games.append(self.session, self.row, number, order, by, self.now, self.mail_id)
        if by != By.STANDING and not order.startswith(NO_MOVES):
            own = (prompt for prompt in before.prompts if prompt.seat == number)
            answered = min(own, key=lambda prompt: not prompt.awaited).id
            self.seats[number].engaged = sorted({*self.seats[number].engaged, answered})
        for seat in self.seats:
            still_open = [prompt.id for prompt in self.prompts(seat)]
            if not set(seat.engaged) <= set(still_open):
                seat.engaged = [prompt for prompt in seat.engaged if prompt in still_open]
                seat.epoch += 1
        self.note_stage()
        if self.row.options.get("pace") != "postal":
            for awaited in set(self.position.awaited) - {number, *self.heard}:
                self._heed_proposal(self.seats[awaited])

    def _heed_proposal(self, seat: SeatRow) -> None:
        """Keep what the seat has sent ahead from running against its player's later word."""
        ahead = self.match.seats[seat.number].ahead
        if not (seat.address and (ahead.held or ahead.standing)):
            return
        for pending in people.open_questions(self.session, seat.address, self.name):
            asking = mails.first_to_ask(self.session, pending) if pending.is_reading else None
            if asking and asking.kind == Kind.PROVED and not self.is_stale(asking, seat):
                replacing.give_way(self.match, seat.number, pending.lines)

    def note_stage(self) -> None:
        _set_changed(self.row, stage=Stage.OVER if self.position.over else Stage.RUNNING)
        if self.position.over:
            self.row.seed_shown = self.row.needs_tally = self.row.needs_review = True

    def default_for(self, seats: Sequence[SeatRow]) -> None:
        """Default orders answer for these seats until the turn ends, once the game plays on."""
        for seat in seats:
            self.match.seats[seat.number].absent_turn = self.position.turn

    def heard_from(self, seat: SeatRow) -> None:
        """Note that the player has answered a prompt, and so that our mail gets through."""
        self.match.seats[seat.number].absent_turn = None
        self.heard.add(seat.number)
        seat.promised = None
        seat.misses, seat.moved, self.row.silent = 0, len(self.position.steps), []
        if self.row.paused not in ORDERED_PAUSES:
            self.resume()

    def branch(
        self, base: int | None, log: Sequence[tuple[int, str, str]], keep_standing: bool
    ) -> None:
        """Go on from entry `base` with `log`. Nothing said for the old line may act on the new."""
        match, old = self.match, games.live_line(self.session, self.row)
        self.row.head_id, self.row.era, self.row.processed_turn = base, self.row.era + 1, None
        self.row.needs_tally |= self.row.ended_at is not None
        for number, order, by in log:
            games.append(self.session, self.row, number, order, by, self.now)
        shared = len(set(old) & set(games.live_line(self.session, self.row)))
        match.position = self._replay()
        self.note_stage()
        for reader in self.readers:
            self.withdraw_reports(reader)
            reader.reported = reader.reported and min(reader.reported, shared)
        for seat, said in zip(self.seats, match.seats, strict=True):
            seat.engaged, seat.prompted, said.absent_turn = [], None, None
            seat.offers_end = False
            seat.moved = seat.moved and min(seat.moved, shared)
            self.drop_clock(seat)
            kept = said.ahead.standing if keep_standing else ()
            gone = [held.order for held in said.ahead.held] + [*said.ahead.standing[len(kept) :]]
            if quoted := in_quotes(gone):
                said.note([f"The correction cancelled {quoted}. Send again what you still want."])
            said.ahead = Ahead(standing=kept)

    def save(self) -> None:
        """Write back what the seats have said ahead."""
        if "match" in vars(self):
            if self.is_thinking:
                self.row.is_thinking = True
            for seat, said in zip(self.seats, self.match.seats, strict=True):
                _set_changed(
                    seat,
                    held=_PLANS.dump_python(said.ahead.plans, mode="json"),
                    standing=list(said.ahead.standing),
                    notes=list(said.notes),
                    absent_turn=said.absent_turn,
                )

    def record(self) -> Record:
        return stored_record(records.content(self.session, self.row), self.row.stage == Stage.OVER)

    # Clocks

    def drop_clock(self, seat: SeatRow) -> None:
        """Remove the seat's clock.

        If it is still awaited, it gets a new prompt and a full period.
        """
        if clock := self.clocks.pop(seat.id, None):
            self.session.delete(clock)
            self.session.flush()

    def resume(self) -> None:
        row = self.row
        if row.paused_at:
            row.leeway_used += int(
                (min(self.now, row.resume_at or self.now) - row.paused_at).total_seconds()
            )
        if row.paused or row.resume_at:
            row.paused, row.silent, row.paused_at, row.resume_at = None, [], None, None

    # Prompts and keys

    def prompts(self, seat: SeatRow) -> list[Prompt]:
        """Return those open to the seat, the awaited one first."""
        running = self.row.stage == Stage.RUNNING
        return self.match.prompts_for(seat.number) if running else []

    @property
    def awaited_in_round(self) -> list[int] | None:
        """At the postal pace, the seats that have yet to answer. Else the position tells."""
        is_postal = self.row.stage == Stage.RUNNING and self.row.options.get("pace") == "postal"
        return self.match.awaited if is_postal else None

    def awaited(self, seat: SeatRow) -> Prompt | None:
        return next((prompt for prompt in self.prompts(seat) if prompt.awaited), None)

    def has_sealed_answer(self, seat: SeatRow) -> bool:
        return self.row.stage == Stage.RUNNING and self.position.has_sealed_answer(seat.number)

    def is_stale(self, key: OutboundRow, seat: SeatRow) -> bool:
        """Return whether the prompt that a key was good for has closed."""
        if key.era != self.row.era:
            return True
        if key.request is None:
            return key.epoch != seat.epoch
        return key.request not in (prompt.id for prompt in self.prompts(seat))

    # Reports

    @property
    def may_have_news(self) -> bool:
        """False before the start, and for a game of the past whose play nothing has touched."""
        if not (self.started and self.ended):
            return self.started
        has_newcomer = any(one.address and one.reported is None for one in self.readers)
        return "match" in vars(self) or bool(self.clocks) or has_newcomer

    def has_news(self, reader: Reader, every_turn: bool = True) -> bool:
        """Return whether a report is due. A reader hears of the start and the end, of anything
        asked of them, and with `every_turn` of each turn.
        """
        if reader.reported is None:
            return True
        position = self.position
        untold = position.steps[reader.reported :]
        urgent = any(event.urgent for step in untold for event in step.events)
        if untold and (
            position.over or (every_turn and (urgent or untold[0].turn < position.turn))
        ):
            return True
        return isinstance(reader, SeatRow) and (
            any(prompt.id not in reader.engaged for prompt in self.prompts(reader))
            or self.awaited_decision(reader) not in (None, reader.prompted)
        )

    def has_word_on_plan(self, reader: Reader) -> bool:
        """Return whether the reader's plan has run or would stop, so that a new one is of use."""
        return isinstance(reader, SeatRow) and self.match.seats[reader.number].has_word

    def awaited_decision(self, seat: SeatRow) -> str | None:
        """Name the decision that is awaited from the seat."""
        prompt = self.awaited(seat)
        return f"{prompt.id} {prompt.decision}" if prompt else None

    def unsent_reports(self, reader: Reader) -> Sequence[OutboundRow]:
        """Return the reader's queued reports that ask nothing."""
        return mails.unsent_reports(self.session, self.row.id, str(reader.address))

    def withdraw_reports(self, reader: Reader) -> None:
        """Withdraw the reader's unsent reports, so that the next one tells their steps."""
        for report in self.unsent_reports(reader):
            report.state = Progress.DONE
            reader.reported = reader.reported and min(reader.reported, report.told_from or 0)

    def mark_told(self, reader: Reader) -> None:
        reader.reported = len(self.position.steps)
        if isinstance(reader, SeatRow):
            if (prompt := self.awaited_decision(reader)) != reader.prompted:
                reader.prompted, reader.asked_at = prompt, self.now
            reader.engaged = sorted(prompt.id for prompt in self.prompts(reader))
            said = self.match.seats[reader.number]
            said.notes, said.has_word = [], False
