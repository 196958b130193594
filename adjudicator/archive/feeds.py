"""Atom feeds: one for each game, with an entry a round, and one for the whole club."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from adjudicator.archive.source import Source
from adjudicator.engine.words import listed
from adjudicator.reports.highlights import Highlight
from adjudicator.reports.render import Renderer

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class FeedEntry(NamedTuple):
    """`link` starts at the archive's folder. `content` has paragraphs."""

    updated: str
    id: str
    title: str
    link: str
    summary: str
    content: Sequence[str] = ()


def name_for(*facts: object) -> str:
    """Return an id that stays the same when the archive is made again, or moves."""
    return uuid5(NAMESPACE_URL, " ".join(map(str, facts))).urn


def spell(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def of_game(
    source: Source, story: Sequence[Highlight], state: str, told: Mapping[int, str]
) -> list[FeedEntry]:
    """Return the entries, the earliest first. A round that is played again is a new one.

    `told` has what happened in each turn, for the entries' content.
    """
    course = source.live.course

    def entry(
        at: datetime, title: str, link: str, summary: str, content: Sequence[str] = ()
    ) -> FeedEntry:
        name, when = source.name, spell(at)
        id_ = name_for(name, spell(source.created), title, when, link)
        return FeedEntry(when, id_, f"{name}: {title}", f"games/{name}/{link}", summary, content)

    def rounds() -> Iterator[FeedEntry]:
        first_turn, first_step = 1, 0
        for round_, turn in course.round_ends.items():
            step, turns = course.last_steps[turn], range(first_turn, turn + 1)
            content = [told[one] for one in turns if told.get(one)]
            content += [
                f"{p.author} says: {' '.join(p.lines)}" for p in source.press if p.turn in turns
            ]
            own = (one for one in story if one.kind in ("event", "lead"))
            summary = " ".join(one.text for one in own if first_step < one.step <= step)
            at, link = source.time_of(step), f"turn-{turn}.html"
            yield entry(at, f"round {round_}", link, summary, content)
            first_turn, first_step = turn + 1, step

    title, players = course.now.game.info.title, listed(source.record.players)
    entries = [
        entry(source.created, "the start", "index.html", f"{title}, with {players}."),
        *rounds(),
    ]
    for one in source.corrections:
        title, link = f"correction {one.number}", "index.html#corrections"
        entries.append(entry(one.at, title, link, one.what))
    for incident in source.incidents:
        text = incident.text
        entries.append(entry(incident.at, text.rstrip("."), "index.html#story", text))
    if course.now.over:
        ended = source.time_of(len(source.live.ids))
        entries.append(entry(ended, "the result", "index.html", f"{state}."))
    return sorted(entries, key=lambda one: one.updated)


def write(
    renderer: Renderer,
    id_: str,
    title: str,
    folder: str,
    url: str | None,
    entries: Sequence[FeedEntry],
) -> str:
    """Return the feed of a `folder`. Without the archive's `url`, its links are relative."""
    text = renderer.templates.get_template("archive/feed.xml.j2").render(
        id=id_,
        title=title,
        root=f"{url}/" if url else "../" * folder.count("/"),
        folder=folder,
        entries=entries[::-1],
        updated=entries[-1].updated if entries else spell(datetime.fromtimestamp(0, UTC)),
    )
    return _NOT_IN_XML.sub("", text) + "\n"
