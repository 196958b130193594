"""The pages of one game. Until it is over, they are made from a watcher's views and events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from adjudicator.archive import feeds
from adjudicator.archive.folder import File, Shelf
from adjudicator.archive.source import Correction, Source
from adjudicator.archive.turns import TurnReport
from adjudicator.club import results
from adjudicator.engine.words import listed
from adjudicator.record.format import Record
from adjudicator.record.seal import sealed
from adjudicator.reports.course import Course
from adjudicator.reports.highlights import Highlight, highlights
from adjudicator.reports.render import Renderer
from adjudicator.reports.replay import remember_frames, replay_page
from adjudicator.reports.review import review_facts
from adjudicator.reports.story import Passage, by_turn

REPLAY = "replay.html"


class Summary(NamedTuple):
    """What the front page needs of a game. `places` is empty until it is over.

    `people` has the member in each seat, if any. `outcome` is empty while the game runs.
    """

    name: str
    title: str
    began: str
    players: list[str]
    state: str
    places: list[int]
    id: int
    people: list[int | None]
    outcome: str


class Undone(NamedTuple):
    """A turn that a correction struck out or changed, with what happened in its lost steps."""

    turn: int
    told: str
    report: TurnReport


@dataclass
class GamePages:
    """`linked` are the members who have a page of their own."""

    renderer: Renderer
    source: Source
    url: str | None
    linked: Sequence[int]

    @property
    def course(self) -> Course:
        return self.source.live.course

    @cached_property
    def summary(self) -> Summary:
        source, now = self.source, self.course.now
        names = list(now.setup.players)
        places = results.places(source.stints, now) if now.over else []
        if now.over:
            state = (
                f"Won by {listed(self._credited(seat) for seat, p in enumerate(places) if p == 1)}"
            )
        else:
            state = f"{'Aborted in' if source.aborted else 'Running,'} turn {now.turn}"
        people = list({stint.seat: stint.person_id for stint in source.stints}.values())
        outcome = state if now.over or source.aborted else ""
        title = now.game.info.title
        return Summary(
            source.name, title, source.began, names, state, places, source.id, people, outcome
        )

    def _credited(self, seat: int) -> str:
        """Name whoever a seat's result counts for, which is who made most of its moves."""
        for stint in self.source.stints:
            if stint.seat == seat and stint.is_credited:
                return stint.name if stint.person_id else f"{stint.name} (bot)"
        return self.source.record.players[seat]

    @cached_property
    def story(self) -> list[Highlight]:
        source = self.source
        others = [Highlight(one.kept, "correction", one.what) for one in source.corrections]
        others += [Highlight(one.step, one.kind, one.text) for one in source.incidents]
        return highlights(self.renderer, self.course, others)

    @property
    def headlines(self) -> list[feeds.FeedEntry]:
        """The entries of its feed, without their content."""
        entries = feeds.of_game(self.source, self.story, self.summary.state, {})
        return [one._replace(content=()) for one in entries]

    def files(self, shelf: Shelf) -> Iterator[File]:
        """Yield each file before those that link to it. The `shelf` has their earlier versions."""
        source, steps = self.source, len(self.source.live.ids)
        undone = (one.report for turns in self._superseded.values() for one in turns)
        for report in reversed([*self._live_reports(), *undone]):
            yield from report.files()
        yield File(REPLAY, play := self._basis_at(steps), partial(self._replay, shelf))
        yield File("feed.xml", (play, source.press, self.summary, self.url), self._feed)
        if self.course.now.over:
            yield File("record.json", play, lambda: self._record.dumps() + "\n")
        of_table = (source.press, source.league, source.rules, source.review)
        of_people = (self.summary, self._shared_seats, self._members)
        yield File("index.html", (play, of_table, of_people), self._index)

    def _basis_at(self, step: int) -> object:
        return self.source.live.mark(step), self.source.corrections, self.source.incidents

    def _live_reports(self) -> Iterator[TurnReport]:
        source, among = self.source, self.course.last_steps.keys() - {0}
        undone = [one for turns in self._superseded.values() for one in turns]
        for passage in self.course.public_turns:
            turn = passage.turn
            yield TurnReport(
                *(self.renderer, source, source.live, passage, "turn-", among),
                versions=[one.report.stem for one in undone if one.turn == turn],
                press=[one for one in source.press if one.turn == turn],
                corrections=[one for one in source.corrections if self._turn_of(one) == turn],
            )

    @cached_property
    def _superseded(self) -> dict[int, list[Undone]]:
        """By correction, the turns that it struck out or changed."""
        return {one.number: list(self._undone_by(one)) for one in self.source.corrections}

    def _undone_by(self, correction: Correction) -> Iterator[Undone]:
        if (line := correction.line) is None:
            return
        course, prefix = line.course, f"superseded-{correction.number}-turn-"
        first = max(course.positions[correction.kept].turn, 1)
        last = max(course.now.turn if course.now.over else course.happenings[-1][0], first)
        among = range(first, last + 1)
        lost = dict(by_turn(course.happenings[correction.kept + 1 :], None))
        for passage in course.public_turns:
            if (turn := passage.turn) in among:
                live = [f"turn-{turn}"] if turn in self.course.last_steps else []
                report = TurnReport(self.renderer, self.source, line, passage, prefix, among, live)
                yield Undone(turn, self._tell(course, Passage(turn, lost.get(turn, []))), report)

    def _turn_of(self, correction: Correction) -> int:
        """Return the first turn that a correction touched."""
        return next((one.turn for one in self._superseded[correction.number]), correction.turn)

    def _replay(self, shelf: Shelf) -> str:
        """Make the replay. That of a running game takes over the frames of its earlier version."""
        course, steps = self.course, len(self.source.live.ids)
        for step in () if course.now.over else range(steps, -1, -1):
            if earlier := shelf.as_made_from(REPLAY, self._basis_at(step)):
                remember_frames(self.renderer, Course(course.positions[: step + 1]), earlier)
                break
        name = self.source.name
        return replay_page(self.renderer, name, course, self._givers, "index.html", self.story)

    def _feed(self) -> str:
        source, summary = self.source, self.summary
        return feeds.write(
            self.renderer,
            feeds.name_for(source.name, feeds.spell(source.created)),
            f"{source.name}: {summary.title}",
            f"games/{source.name}/",
            self.url,
            feeds.of_game(source, self.story, summary.state, self._told),
        )

    def _index(self) -> str:
        source, course = self.source, self.course
        facts = course.now.facts(None) | {"chart": course.chart, "options": source.record.options}
        if course.now.over:
            facts |= {"views": course.views, "record": self._record}

        def part(template: str, **more: object) -> str:
            return self.renderer.fragment(self.renderer.page(template, "web", **facts | more))

        review = ""
        if source.review:
            found = review_facts(source.review, course.now, self._givers)
            review = part("review.j2", **found, reader=None, replay_url=REPLAY)
        return self.renderer.templates.get_template("archive/game.html.j2").render(
            facts,
            name=source.name,
            summary=self.summary,
            review=review,
            latest=part("archive/position.j2"),
            ending=part("archive/ending.j2"),
            rules=part("archive/rules.j2", rules=source.rules),
            story=[(round_, list(own)) for round_, own in groupby(self.story, self._round_of)],
            incidents=source.incidents,
            round_of=course.round_of,
            turns=course.public_turns,
            tell=lambda passage: self._told[passage.turn],
            press=source.press,
            league=source.league,
            shared=self._shared_seats,
            corrections=source.corrections,
            superseded=self._superseded,
            pages=self._members,
        )

    @cached_property
    def _record(self) -> Record:
        return sealed(self.source.record)

    @property
    def _givers(self) -> list[str | None]:
        return [entry.by for entry in self.source.record.log]

    @property
    def _members(self) -> list[int | None]:
        """For each seat, the member whose page its name leads to."""
        return [id_ if id_ in self.linked else None for id_ in self.summary.people]

    @property
    def _shared_seats(self) -> list[list[tuple[str, int]]]:
        return results.shared_seats(self.source.stints, self.course.now.steps)

    def _round_of(self, highlight: Highlight) -> int:
        return max(self.course.round_of(self.course.happenings[highlight.step][0]), 1)

    @cached_property
    def _told(self) -> dict[int, str]:
        """What happened in each turn, in one line."""
        course, told = self.course, {}
        for passage in course.public_turns:
            key = course.marks[course.last_steps[passage.turn]], "turn", passage.turn
            told[passage.turn] = self.renderer.remembered(key, partial(self._tell, course, passage))
        return told

    def _tell(self, course: Course, passage: Passage) -> str:
        facts = course.positions[course.last_steps[passage.turn]].facts(None)
        return self.renderer.page("archive/told.j2", events=passage.events, **facts).title
