"""What the templates get to know of a letter.

All that is shown of a game comes from the reader's view of the position at the letter's head, which
never changes.
"""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar, cast

from sqlmodel import Session

from adjudicator import notices
from adjudicator.club import privacy, ratings
from adjudicator.club.sheets import exports
from adjudicator.engine.game import Event, Json, Refusal, Setup, View, seen_by
from adjudicator.engine.game_facts import GameFacts
from adjudicator.engine.registry import all_games, find_game
from adjudicator.judge.config import Config
from adjudicator.mail.compose import Attachment
from adjudicator.mail.copies import copy_of
from adjudicator.notices import Letter, TableSummary, asking
from adjudicator.notices import club as of_club
from adjudicator.notices.review import GameReview
from adjudicator.outbox.attachments import Attachments
from adjudicator.outbox.questions import Asked
from adjudicator.record import rewrite
from adjudicator.record.cache import Positions
from adjudicator.record.position import AGREED_END, Position
from adjudicator.reports.review import review_facts
from adjudicator.reports.story import Passage, by_turn
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games
from adjudicator.store.tables import GameRow, OutboundRow, PersonRow
from adjudicator.times import spell_moment

T = TypeVar("T")


def once(session: Session, key: Hashable, read: Callable[[], T]) -> T:
    """Return what `read` gives, which the mails that are written in one session share."""
    if key not in session.info:
        session.info[key] = read()
    return cast(T, session.info[key])


class Section(NamedTuple):
    template: str
    subject: str
    facts: Json


class _Hosted:
    """The list of all games, which loads them only for a mail that names them."""

    def __getitem__(self, at: int) -> GameFacts:
        return GameFacts([*all_games().values()][at])

    def __len__(self) -> int:
        return len(all_games())


def _table(table: TableSummary) -> SimpleNamespace:
    return SimpleNamespace(**vars(table) | {"settings": TableOptions.stored(table.rules)})


def _game(name: str) -> GameFacts:
    return GameFacts(find_game(name))


def _since(position: Position, told: int, seat: int | None) -> list[Passage]:
    return by_turn([(step.turn, step.events) for step in position.steps[told:]], seat)


@dataclass
class Facts:
    session: Session
    config: Config
    letter: Letter
    positions: Positions
    attachments: Callable[[Session, TableSummary], Attachments]

    @cached_property
    def _position(self) -> Position | None:
        table = self.letter.envelope.table
        return self._position_of(table) if table and table.started else None

    def _position_of(self, table: TableSummary) -> Position:
        players = tuple(table.nicks)

        def replay() -> Position:
            row = self.session.get_one(GameRow, table.id)
            setup = Setup(players, row.options, row.seed, row.deal, row.rules_version, row.data)
            log = games.orders_to(self.session, table.id, table.head)
            return self.positions.after(table.id, find_game(table.game), setup, log)

        return once(self.session, (table.id, table.head, players), replay)

    def _trial_view(self, table: TableSummary) -> View:
        """Return the opening of a table that has not started, from which to tell its rules."""
        row = self.session.get_one(GameRow, table.id)
        players = tuple(map(str, range(table.size)))
        setup = Setup(players, row.options, "", None, row.rules_version, row.data)
        return Position.start(find_game(table.game), setup).view(None)

    def _about(self, name: str) -> GameFacts:
        """Help is in the words of the table that the mail is about."""
        game, table = find_game(name), self.letter.envelope.table
        return GameFacts(game.with_options(table.options) if table and table.game == name else game)

    @property
    def _seat(self) -> int | None:
        seat = self.letter.envelope.seat
        return seat.number if seat else None

    def top(self) -> Json:
        """Return what the subject and the first lines need. It is quick for any letter."""
        letter, table, seat = self.letter, self.letter.envelope.table, self.letter.envelope.seat
        receipt, alert = letter.first(notices.Receipt), letter.first(notices.Alert)
        question = letter.first(notices.Question)
        runs_at = question and question.runs_at
        facts: Json = {
            "table": table and _table(table),
            "view": None,
            "nick": seat and seat.nick,
            "request": seat and seat.prompt,
            "overdue": bool(seat and seat.is_overdue),
            "receipt": receipt
            and SimpleNamespace(**vars(receipt) | {"forecast": self._forecast()}),
            "question": question,
            "runs_at": runs_at and spell_moment(runs_at, letter.envelope.timezone),
            "report": bool(letter.first(notices.Report)),
            "alert": alert and alert.kind,
            "notes": [note.text for note in letter.all(notices.Note)],
            "news": letter.all(notices.News),
            "story": [],
            "responses": [self._response(one) for one in letter.all(asking.Response)],
            "offers": letter.all(asking.Offer),
            "sections": [
                Section(one.template, one.title, vars(one)) for one in letter.all(notices.Section)
            ],
            "games": _Hosted(),
            "judge": self.config.address,
            "masters": [table.master] if table and table.master else self.config.masters,
            "archive_url": self.config.archive_url,
        }
        if table:
            facts |= {
                "game": self._about(table.game),
                "trial_view": partial(self._trial_view, table),
            }
        if self._position and table:
            facts |= self._position.facts(self._seat, table.awaited)
        if self._position and seat:
            facts |= {"ahead": seat.ahead, "ahead_notes": seat.notes, "diary": seat.diary}
        return facts

    def _response(self, notice: asking.Response) -> object:
        if isinstance(notice, asking.Query):
            return Asked(notice, self.letter.envelope, self.session, self.config, self._position)
        return notice

    def all(self) -> Json:
        letter, envelope = self.letter, self.letter.envelope
        facts: Json = self.top() | {
            "sections": self.sections,
            "first": False,
            "reports": envelope.reports,
            "replay_url": None,
            "ending": None,
            "files": self._last_files,
        }
        if (table := envelope.table) and self._position and facts["report"]:
            if envelope.follows:
                facts |= {"first": envelope.told is None, "story": self._story(self._position)}
            if (url := self.config.archive_url) and facts["table"].settings.listed:
                facts["replay_url"] = f"{url}/games/{table.name}/replay.html"
            if letter.shows_ending:
                facts["ending"] = self.attachments(self.session, table).ending
        return facts

    @property
    def _last_files(self) -> list[Attachment]:
        envelope = self.letter.envelope
        if envelope.table and envelope.with_files and self.letter.shows_ending:
            return self.attachments(self.session, envelope.table).files
        return []

    @property
    def files(self) -> list[Attachment]:
        asked_for = (file for one in self.sections for file in one.facts.get("files", ()))
        return list(dict.fromkeys([*self._last_files, *asked_for]))

    def _story(self, position: Position) -> list[Passage]:
        """Return what has happened since the reader's last report, or for a prompt their last move.

        A first report goes back one round.
        """
        told, seat = self.letter.envelope.told, self.letter.envelope.seat
        if told is None:
            steps = [(step.turn, step.events) for step in position.steps]
            story = by_turn([(0, position.opening), *steps], self._seat)
            return story[-len(position.setup.players) - 1 :]
        if seat and seat.prompt:
            own = (at for at in reversed(range(told)) if position.steps[at].seat == seat.number)
            told = min(told, next(own, 0) if seat.moved is None else seat.moved)
        return _since(position, told, self._seat)

    def _forecast(self) -> tuple[Event, ...]:
        receipt, position, seat = self.letter.first(notices.Receipt), self._position, self._seat
        if not (receipt and (forecast := receipt.forecast) and position) or seat is None:
            return ()
        if forecast.steps < len(position.steps):
            position = rewrite.after_steps(position, forecast.steps)
        orders = [order for line in forecast.orders for order in position.game.grammar.parse(line)]
        try:
            return position.plan(seat, orders, forecast.ahead).forecast
        except Refusal:  # they fitted only after a command of the same mail, which was just tried
            return ()

    @cached_property
    def sections(self) -> list[Section]:
        return [
            Section(one.template, one.title, vars(one) | self._more_about(one))
            for one in self.letter.all(notices.Section)
        ]

    def _more_about(self, notice: notices.Section) -> dict[str, Any]:
        """Return what a section's template needs beside the fields of its notice."""
        position = self._position
        match notice:
            case (
                notices.OrderHelp(game)
                | notices.PlanHelp(game)
                | notices.Rules(game)
                | notices.HouseRules(game)
            ):
                return {"about": self._about(game)}
            case notices.TableList(tables):
                more = (
                    {"table": _table(one.table), "game": _game(one.table.game)} for one in tables
                )
                return {"tables": [vars(a) | b for a, b in zip(tables, more, strict=True)]}
            case notices.History(turn) if position:
                # Orders may be secret, so a step is told by the events that the reader may know.
                names = position.setup.players
                steps = [
                    (at, step.turn, names[step.seat], seen_by(step.events, self._seat))
                    for at, step in enumerate(position.steps, 1)
                    if turn in (None, step.turn)
                ]
                ends = [at for at, step in enumerate(position.steps, 1) if step.order == AGREED_END]
                return {"steps": steps, "agreed_ends": ends}
            case notices.Digest(parts):
                positions = ((one, self._position_of(one.table)) for one in parts)
                return {
                    "parts": [
                        vars(one)
                        | at.facts(one.seat, one.table.awaited)
                        | {"story": _since(at, one.told, one.seat)}
                        for one, at in positions
                    ]
                }
            case notices.Copy(_, mail_id):
                return {"mail": copy_of(self.session.get_one(OutboundRow, mail_id).raw)}
            case notices.Past(turn) if position:
                count = sum(step.turn < turn for step in position.steps)
                return rewrite.after_steps(position, count).facts(self._seat)
            case notices.Replay(table):
                return {"name": table.name, "files": self.attachments(self.session, table).files}
            case GameReview(table, review):
                row, url = self.session.get_one(GameRow, table.id), self.config.archive_url
                givers = [entry.by for entry in games.line_to(self.session, row, table.head)]
                is_public = url and TableOptions.stored(table.rules).listed
                replay_url = f"{url}/games/{table.name}/replay.html" if is_public else None
                facts = review_facts(review, self._position_of(table), givers)
                return facts | {"replay_url": replay_url}
            case of_club.Ratings(kinds):
                rated = ratings.of_members(self.session)
                lists = [
                    (_game(kind), rated.get(kind, [])) for kind in kinds if kind in all_games()
                ]
                return {"lists": lists, "method": ratings.METHOD}
            case of_club.LeagueRules(_, kind, seats, options, data):
                rules, players = find_game(kind), tuple(map(str, range(seats)))
                setup = Setup(players, options, "", None, rules.info.rules_version, data)
                return {"about": _game(kind), "view": Position.start(rules, setup).view(None)}
            case of_club.Export(what, league_id):
                content = exports.named(self.session, what, league_id).encode("utf-8-sig")
                return {"files": [Attachment(f"{what}.csv", "text/csv", content)]}
            case of_club.OwnData(person_id):
                data = privacy.export(self.session, self.session.get_one(PersonRow, person_id))
                content = json.dumps(data, indent=1, ensure_ascii=False).encode()
                return {"files": [Attachment("my-data.json", "application/json", content)]}
            case of_club.Log(zone) | of_club.Mails(zone):
                return {"when": partial(spell_moment, zone=zone)}
        return {}
