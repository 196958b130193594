"""The story of a whole game: the few steps at which something turned."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from adjudicator.engine.game import seen_by
from adjudicator.reports.course import Course
from adjudicator.reports.render import Renderer


class Highlight(NamedTuple):
    """`kind` is `event` for the game's own, `lead`, `correction`, or that of an incident."""

    step: int
    kind: str
    text: str


def highlights(
    renderer: Renderer, course: Course, others: Iterable[Highlight] = ()
) -> list[Highlight]:
    """Return the game's own with the `others`, by step. All of it is public."""
    last = len(course.positions) - 1
    kept = (one._replace(step=min(one.step, last)) for one in others)
    return sorted([*_events(renderer, course), *_leads(course), *kept], key=lambda one: one.step)


def _events(renderer: Renderer, course: Course) -> Iterator[Highlight]:
    words: Any = renderer.templates.get_template(f"{course.now.game.info.name}/words.j2").module
    view = course.now.view(None)
    for step, (_, events) in enumerate(course.happenings):
        for event in seen_by(events, None):
            if text := " ".join(words.highlight(event, view).split()):
                yield Highlight(step, "event", text)


def _leads(course: Course) -> Iterator[Highlight]:
    """Yield each new leader at the end of a round, with the step since which they have led."""
    leader = None
    for turn in course.round_ends.values():
        step = course.last_steps[turn]
        if (seat := _leader(course, step)) is not None and seat != leader:
            while step and _leader(course, step - 1) == seat:
                step -= 1
            leader = seat
            yield Highlight(step, "lead", f"{course.now.setup.players[seat]} takes the lead.")


def _leader(course: Course, step: int) -> int | None:
    worth = [score.charted for score in course.now.game.scores(course.positions[step].state)]
    return worth.index(max(worth)) if worth.count(max(worth)) == 1 else None
