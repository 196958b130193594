"""The replay page: one file that holds a picture of every step, for each reader it may serve."""

import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from adjudicator.engine.game import Json, seen_by
from adjudicator.reports.course import Course
from adjudicator.reports.highlights import Highlight
from adjudicator.reports.render import Renderer


class Frame(NamedTuple):
    """One step through one reader's eyes: what it did, and the lines of HTML that show its end."""

    told: str
    lines: tuple[str, ...]


def replay_page(
    renderer: Renderer,
    name: str,
    course: Course,
    givers: Sequence[str | None] = (),
    home: str | None = None,
    story: Sequence[Highlight] = (),
) -> str:
    """Return the page that replays a game, with its `story` marked.

    `givers` has the log's `by` for each step, and `home` the address of the game's own page.
    Orders can be secret, and so can who gave one. Until the game is over, the page holds neither,
    and only the steps in which something public happened.
    """
    now = course.now
    names = now.setup.players
    shown = [
        step
        for step, (_, events) in enumerate(course.happenings)
        if now.over or step == 0 or seen_by(events, None)
    ]
    readers = [None, *range(len(names) if now.over else 0)]
    frames: dict[int | None, list[Frame]] = {reader: [] for reader in readers}
    for reader, step in product(readers, shown):
        frames[reader].append(_frame(renderer, course, step, reader))
    marks = defaultdict[int, list[Highlight]](list)
    for one in story:
        marks[shown[bisect_right(shown, one.step) - 1]].append(one)
    rows = [
        {"step": step, "turn": course.happenings[step][0], "told": frame.told, "marks": marks[step]}
        | (_order(course, step, givers) if now.over and step else {})
        for step, frame in zip(shown, frames[None], strict=True)
    ]
    return renderer.templates.get_template("archive/replay.html.j2").render(
        now.facts(None),
        name=name,
        home=home,
        chart=course.chart,
        rows=rows,
        last=frames[None][-1].lines,
        reel=_reel(frames),
    )


def _order(course: Course, step: int, givers: Sequence[str | None]) -> Json:
    seat, order, _, _ = course.now.steps[step - 1]
    by = givers[step - 1] if givers else None
    return {"who": course.now.setup.players[seat], "order": order, "by": by}


def _frame(renderer: Renderer, course: Course, step: int, reader: int | None) -> Frame:
    """Return a step's frame. It is remembered, so a game's next page costs only its new steps."""

    def make() -> Frame:
        events = seen_by(course.happenings[step][1], reader)
        facts = course.positions[step].facts(reader)
        page = renderer.page("archive/frame.j2", "web", events=events, **facts)
        return Frame(page.title, tuple(map(sys.intern, renderer.fragment(page).split("\n"))))

    frame: Frame = renderer.remembered((course.marks[step], reader), make)
    return frame


def _reel(frames: Mapping[int | None, Sequence[Frame]]) -> Json:
    """Pack all the frames for replay.js. Every text stands once, in `pool`."""
    pool: dict[str, int] = {}
    eyes = [
        {
            "told": [pool.setdefault(frame.told, len(pool)) for frame in seen],
            "frames": _differences(seen, pool),
        }
        for seen in frames.values()
    ]
    return {"eyes": eyes, "pool": list(pool)}


def _differences(frames: Sequence[Frame], pool: dict[str, int]) -> list[list[int | list[int]]]:
    """Pack each frame as lines of the pool, and as [from, to] slices of the frame before it."""
    packed = []
    before: Sequence[str] = ()
    for _, lines in frames:
        where = {line: at for at, line in enumerate(before)}
        parts: list[int | list[int]] = []
        run: list[int] = []
        for line in lines:
            if run and run[1] < len(before) and before[run[1]] == line:
                run[1] += 1
            elif line in where:
                parts.append(run := [where[line], where[line] + 1])
            else:
                parts.append(pool.setdefault(line, len(pool)))
                run = []
        packed.append(parts)
        before = lines
    return packed
