"""A whole game for a mail: its chart, its record and its replay page. Making them takes seconds."""

import logging
from dataclasses import dataclass
from functools import cached_property

from adjudicator.engine.game import Json
from adjudicator.mail.compose import Attachment
from adjudicator.record.format import Record
from adjudicator.record.position import every_position
from adjudicator.record.seal import publishable
from adjudicator.reports.course import Course
from adjudicator.reports.highlights import Highlight, highlights
from adjudicator.reports.render import Renderer
from adjudicator.reports.replay import replay_page

log = logging.getLogger(__name__)


@dataclass
class Attachments:
    name: str
    record: Record
    renderer: Renderer

    @cached_property
    def _course(self) -> Course:
        return Course(list(every_position(self.record)))

    @property
    def ending(self) -> Json:
        """The facts for the last report of a game that is over."""
        return {"chart": self._course.chart, "views": self._course.views, "record": self.record}

    @cached_property
    def files(self) -> list[Attachment]:
        """The replay page and, once the game is over, the record."""
        name, record, files = self.name, self.record, []
        if self._course.now.over:
            files.append(Attachment(f"{name}.json", "application/json", record.dumps().encode()))
        givers = [entry.by for entry in record.log]
        corrected = [
            Highlight(one.after_step, "correction", f"The game master {publishable(one.summary)}")
            for one in record.corrections
        ]
        try:
            story = highlights(self.renderer, self._course, corrected)
            page = replay_page(self.renderer, name, self._course, givers, None, story)
        except Exception:
            # A club's own template may be at fault, and the players must still hear the result.
            log.exception("The replay page of %s could not be made.", name)
            return files
        return [*files, Attachment(f"{name}-replay.html", "text/html", page.encode())]
