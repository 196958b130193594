"""The pages of one game. Until it is over, they are made from a watcher's views and events."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from adjudicator.archive import feeds
from adjudicator.archive.source import Correction, LineOfPlay, Source, course_of
from adjudicator.club.results import shared_seats
from adjudicator.engine.words import listed
from adjudicator.record.seal import sealed
from adjudicator.reports.course import Course
from adjudicator.reports.highlights import Highlight, highlights
from adjudicator.reports.render import Renderer
from adjudicator.reports.replay import replay_page
from adjudicator.reports.review import review_facts
from adjudicator.reports.story import Passage, by_turn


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


class Report(NamedTuple):
    """A turn's pages. `make` gives its HTML and text, which change only when `basis` does."""

    stem: str
    basis: object
    make: Callable[[], tuple[str, str]]


class Undone(NamedTuple):
    """A turn that a correction struck out or changed, with what happened in its lost steps."""

    turn: int
    told: str
    report: Report


@dataclass
class GamePages:
    """`linked` are the members who have a page of their own."""

    renderer: Renderer
    source: Source
    url: str | None = None
    linked: Sequence[int] = ()

    @cached_property
    def course(self) -> Course:
        return course_of(self.source, self.source.live)

    @cached_property
    def summary(self) -> Summary:
        source, now = self.source, self.course.now
        names = list(now.setup.players)
        places = [score.place for score in now.game.scores(now.state)] if now.over else []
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

    @cached_property
    def news(self) -> list[feeds.FeedEntry]:
        return feeds.of_game(self.source, self.course, self.story, self.summary.state, self._tell)

    @cached_property
    def _superseded(self) -> dict[int, list[Undone]]:
        """By correction, the turns that it struck out or changed."""
        found: dict[int, list[Undone]] = {}
        for one in self.source.corrections:
            found[one.number] = []
            if one.line:
                course = course_of(self.source, one.line)
                first = max(course.positions[one.kept].turn, 1)
                last = max(course.now.turn if course.now.over else course.happenings[-1][0], first)
                turns = [turn for turn in course.public_turns if first <= turn.turn <= last]
                reports = self._reports(course, one.line, turns, f"superseded-{one.number}-turn-")
                lost = dict(by_turn(course.happenings[one.kept + 1 :], None))
                found[one.number] = [
                    Undone(turn, self._told(course, Passage(turn, lost.get(turn, []))), report)
                    for turn, report in zip(range(first, last + 1), reports, strict=True)
                ]
        return found

    def reports(self) -> Iterator[Report]:
        yield from self._reports(self.course, self.source.live, self.course.public_turns, "turn-")
        for turns in self._superseded.values():
            yield from (one.report for one in turns)

    def _reports(
        self, course: Course, line: LineOfPlay, turns: Sequence[Passage], prefix: str
    ) -> Iterator[Report]:
        among = {passage.turn for passage in turns}
        for passage in turns:
            number, step = passage.turn, course.last_steps[passage.turn]
            basis = (
                line.ids[step - 1 : step] or self.source.began,
                number + 1 in among,
                self.source.aborted,
                self._remarks(course, number),
                self._other_versions(course, number),
            )
            make = partial(self._report, course, passage, prefix, among)
            yield Report(f"{prefix}{number}", basis, make)

    def _remarks(self, course: Course, turn: int) -> dict[str, Sequence[object]]:
        live = course is self.course
        return {
            "press": [one for one in self.source.press if live and one.turn == turn],
            "corrections": [
                one._replace(line=None)
                for one in self.source.corrections
                if live and self._turn_of(one) == turn
            ],
        }

    def _other_versions(self, course: Course, turn: int) -> list[str]:
        """Return the pages of the turn's superseded versions, or from one of those the live one."""
        if course is not self.course:
            return [f"turn-{turn}"] if turn in self.course.last_steps else []
        undone = (one for turns in self._superseded.values() for one in turns)
        return [one.report.stem for one in undone if one.turn == turn]

    def _turn_of(self, correction: Correction) -> int:
        """Return the first turn that a correction touched."""
        return next((one.turn for one in self._superseded[correction.number]), correction.turn)

    def _report(
        self, course: Course, passage: Passage, prefix: str, among: set[int]
    ) -> tuple[str, str]:
        renderer, number, superseded = self.renderer, passage.turn, course is not self.course
        step = course.last_steps[number]
        facts = course.positions[step].facts(None) | {"superseded": superseded}
        facts["aborted"] = self.source.aborted
        title = f"{self.source.name}, turn {number}{' (superseded)' if superseded else ''}"
        remarks = self._remarks(course, number)
        story = renderer.page(
            "archive/turn.j2",
            passage=passage,
            follows=course.what_follows(number),
            **remarks,
            **facts,
        )
        position = renderer.page("archive/position.j2", **facts)
        html = renderer.templates.get_template("archive/turn.html.j2").render(
            name=self.source.name,
            title=title,
            superseded=superseded,
            number=number,
            step=step,
            among=among,
            prefix=prefix,
            versions=self._other_versions(course, number),
            story=renderer.fragment(story),
            position=renderer.fragment(position),
        )
        text = renderer.text(replace(story, blocks=story.blocks + position.blocks))
        # A host seldom says how a text file is encoded, so the file has to.
        text = f"{title}\n\n{text}"
        return html, text if text.isascii() else f"\ufeff{text}"

    def others(self) -> dict[str, str]:
        """Return the files that change with every step, by name."""
        source, course, renderer = self.source, self.course, self.renderer
        facts = course.now.facts(None) | {"chart": course.chart}
        names = list(source.record.players)
        givers = [entry.by for entry in source.live.log]
        files = {
            "replay.html": replay_page(
                renderer, source.name, course, givers, "index.html", self.story
            ),
            "feed.xml": feeds.write(
                renderer,
                feeds.name_for(source.name, feeds.spell(source.created)),
                f"{source.name}: {self.summary.title}",
                f"games/{source.name}/",
                self.url,
                self.news,
            ),
        }
        if course.now.over:
            record = sealed(source.record)
            facts |= {"views": course.views, "record": record}
            files["record.json"] = record.dumps() + "\n"
        files["index.html"] = renderer.templates.get_template("archive/game.html.j2").render(
            facts,
            name=source.name,
            options=source.record.options,
            summary=self.summary,
            review=self._review(givers),
            latest=renderer.fragment(renderer.page("archive/position.j2", **facts)),
            ending=renderer.fragment(renderer.page("archive/ending.j2", **facts)),
            rules=renderer.fragment(
                renderer.page(
                    "archive/rules.j2", options=source.record.options, rules=source.rules, **facts
                )
            ),
            story=[(round_, list(own)) for round_, own in groupby(self.story, self._round_of)],
            incidents=source.incidents,
            round_of=course.round_of,
            turns=course.public_turns,
            tell=self._tell,
            press=source.press,
            league=source.league,
            shared=shared_seats(
                source.stints, [(names.index(one.player), one.order) for one in source.live.log]
            ),
            corrections=source.corrections,
            superseded=self._superseded,
            pages=[id_ if id_ in self.linked else None for id_ in self.summary.people],
        )
        return files

    def _review(self, givers: Sequence[str | None]) -> str:
        if not (review := self.source.review):
            return ""
        facts = review_facts(review, self.course.now, givers)
        page = self.renderer.page("review.j2", **facts, reader=None, replay_url="replay.html")
        return self.renderer.fragment(page)

    def _round_of(self, highlight: Highlight) -> int:
        return max(self.course.round_of(self.course.happenings[highlight.step][0]), 1)

    def _tell(self, passage: Passage) -> str:
        key = self.course.marks[self.course.last_steps[passage.turn]], "turn", passage.turn
        told: str = self.renderer.remembered(key, partial(self._told, self.course, passage))
        return told

    def _told(self, course: Course, passage: Passage) -> str:
        facts = course.positions[course.last_steps[passage.turn]].facts(None)
        return self.renderer.page("archive/told.j2", events=passage.events, **facts).title
