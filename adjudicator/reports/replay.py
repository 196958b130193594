"""The replay page: one file that holds a picture of every step, for each reader it may serve."""

import json
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from adjudicator.engine.game import Json, seen_by
from adjudicator.reports.course import Course
from adjudicator.reports.highlights import Highlight
from adjudicator.reports.render import Renderer

REEL_START = b'<script id="reel" type="application/json">'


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
    shown = _shown_steps(course)
    readers = [None, *range(len(names) if now.over else 0)]
    frames = {reader: _frames(renderer, course, shown, reader) for reader in readers}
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


def _shown_steps(course: Course) -> list[int]:
    is_over = course.now.over
    return [
        step
        for step, (_, events) in enumerate(course.happenings)
        if is_over or step == 0 or seen_by(events, None)
    ]


def _frames(
    renderer: Renderer, course: Course, steps: Sequence[int], reader: int | None
) -> list[Frame]:
    """Return the steps' frames. They are remembered, so a game's next page costs only new ones."""
    frames: list[Frame] = []

    def make(step: int) -> Frame:
        position, events = course.positions[step], seen_by(course.happenings[step][1], reader)
        facts: Json = position.facts(reader) | {"events": events}
        if step and not events and not position.over:  # as after another seat's sealed order
            before = course.positions[step - 1].view(reader)
            if before.to_json() == facts["view"].to_json():
                return Frame(renderer.page("archive/told.j2", **facts).title, frames[-1].lines)
        page = renderer.page("archive/frame.j2", "web", **facts)
        return Frame(page.title, tuple(map(sys.intern, renderer.fragment(page).split("\n"))))

    for step in steps:
        frames.append(renderer.remembered((course.marks[step], reader), partial(make, step)))
    return frames


def remember_frames(renderer: Renderer, course: Course, page: bytes) -> None:
    """Take a watcher's frames from the page that was made of this course, if it has them."""
    with suppress(ValueError):
        reel = json.loads(page.partition(REEL_START)[2].partition(b"</script>")[0])
        for step, frame in zip(_shown_steps(course), _unpacked(reel), strict=True):
            renderer.remembered((course.marks[step], None), partial(Frame, *frame))


def _unpacked(reel: Json) -> Iterator[Frame]:
    pool, seen, lines = reel["pool"], reel["eyes"][0], list[str]()
    for told, parts in zip(seen["told"], seen["frames"], strict=True):
        before, lines = lines, []
        for part in parts:
            lines += before[slice(*part)] if isinstance(part, list) else [pool[part]]
        yield Frame(pool[told], tuple(lines))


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
