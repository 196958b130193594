"""The report of one turn, as a page and as a text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from adjudicator.archive.folder import File
from adjudicator.archive.source import Correction, Line, Press, Source
from adjudicator.reports.page import Page
from adjudicator.reports.render import Renderer
from adjudicator.reports.story import Passage


@dataclass
class TurnReport:
    """A turn of the live line, or of one that a correction has set aside.

    `among` are the turns whose files have the same `prefix`. `versions` are the stems of the turn's
    superseded versions or, from one of those, of the live one.
    """

    renderer: Renderer
    source: Source
    line: Line
    passage: Passage
    prefix: str
    among: Collection[int]
    versions: Sequence[str]
    press: Sequence[Press] = ()
    corrections: Sequence[Correction] = ()

    @property
    def turn(self) -> int:
        return self.passage.turn

    @property
    def stem(self) -> str:
        return f"{self.prefix}{self.turn}"

    def files(self) -> list[File]:
        basis = (
            self.line.mark(self._step),
            self.turn + 1 in self.among,
            self.source.aborted,
            self.versions,
            self.press,
            self.corrections,
        )
        return [
            File(f"{self.stem}.html", basis, self._html),
            File(f"{self.stem}.txt", basis, self._text),
        ]

    @property
    def _step(self) -> int:
        return self.line.course.last_steps[self.turn]

    @property
    def _is_superseded(self) -> bool:
        return self.line is not self.source.live

    @property
    def _title(self) -> str:
        title = f"{self.source.name}, turn {self.turn}"
        return f"{title} (superseded)" if self._is_superseded else title

    @cached_property
    def _story_and_position(self) -> tuple[Page, Page]:
        course = self.line.course
        facts = course.positions[self._step].facts(None)
        facts |= {"superseded": self._is_superseded, "aborted": self.source.aborted}
        story = self.renderer.page(
            "archive/turn.j2",
            passage=self.passage,
            follows=course.what_follows(self.turn),
            press=self.press,
            corrections=self.corrections,
            **facts,
        )
        return story, self.renderer.page("archive/position.j2", **facts)

    def _html(self) -> str:
        story, position = map(self.renderer.fragment, self._story_and_position)
        return self.renderer.templates.get_template("archive/turn.html.j2").render(
            name=self.source.name,
            title=self._title,
            superseded=self._is_superseded,
            number=self.turn,
            step=self._step,
            among=self.among,
            prefix=self.prefix,
            versions=self.versions,
            story=story,
            position=position,
        )

    def _text(self) -> str:
        story, position = self._story_and_position
        whole = replace(story, blocks=story.blocks + position.blocks)
        text = f"{self._title}\n\n{self.renderer.text(whole)}"
        # A host seldom says how a text file is encoded, so the file has to.
        return text if text.isascii() else f"\ufeff{text}"
