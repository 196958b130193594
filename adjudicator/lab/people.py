"""The club's own finished games, sorted by their rules, with what their players thought."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlmodel import Session

from adjudicator.club import results
from adjudicator.engine.game import AnyGame, Json
from adjudicator.engine.search.guide import wins
from adjudicator.engine.study import Measure, Played
from adjudicator.lab import intervals
from adjudicator.lab.experiment import estimate, samples_of
from adjudicator.lab.intervals import Estimate
from adjudicator.lab.measures import observe
from adjudicator.lab.play import Outcome
from adjudicator.record.format import Record
from adjudicator.record.position import Position, every_position
from adjudicator.record.seal import publishable
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games, records
from adjudicator.store.tables import Stage, StintRow

LOWEST_MARK, HIGHEST_MARK = 1, 10


class Figure(NamedTuple):
    """`games` had something to count."""

    measure: Measure
    part: str
    games: int
    estimate: Estimate


def figures(measures: Sequence[Measure], outcomes: Sequence[Outcome]) -> Iterator[Figure]:
    for measure in measures:
        for part, sample in samples_of(measure, outcomes).items():
            yield Figure(measure, part, intervals.counting(sample), estimate(measure, sample))


@dataclass
class Group:
    """The games of one set of rules with one number of players.

    `marks` are by game, and `comments` have their writer's mark. `givers` counts the moves by who
    gave them. `simulated` are bots' games by the same rules, and never count with the people's.
    """

    opening: Position
    options: Json
    outcomes: list[Outcome] = field(default_factory=list)
    people: set[int | None] = field(default_factory=set)
    marks: list[list[int]] = field(default_factory=list)
    comments: list[tuple[int | None, str]] = field(default_factory=list)
    givers: Counter[str | None] = field(default_factory=Counter)
    imported: int = 0
    simulated: list[Outcome] = field(default_factory=list)

    @property
    def players(self) -> int:
        return len(self.opening.setup.players)

    @property
    def mark(self) -> Estimate | None:
        """The marks of one game hang together, so the interval counts games."""
        if not any(self.marks):
            return None
        value, low, high = intervals.mean([(sum(own), len(own)) for own in self.marks])
        if low is None or high is None:
            return Estimate(value).scaled(1)
        return Estimate(value, max(low, LOWEST_MARK), min(high, HIGHEST_MARK)).scaled(1)


class Club(NamedTuple):
    """The most played rules come first. Games that are left out are only counted."""

    groups: list[Group]
    with_bots: int
    unlisted: int


def read(
    session: Session, game: AnyGame, players: Sequence[int], wanted: Mapping[str, object]
) -> Club:
    """Read the games with one of those numbers of `players`, if any, and the `wanted` options."""
    groups, with_bots, unlisted = dict[str, Group](), 0, 0
    for row in games.in_stage(session, Stage.OVER):
        if row.kind != game.info.name or (players and row.size not in players):
            continue
        options = game.info.options.of(row.options)
        if any(getattr(options, key) != value for key, value in wanted.items()):
            continue
        record = Record(**records.content(session, row))
        if not TableOptions.stored(row.table_rules).listed:
            unlisted += 1
        elif any(entry.by == "bot" for entry in record.log):
            with_bots += 1
        else:
            own = options.model_dump(exclude_defaults=True)
            key = json.dumps([own, row.size, row.rules_version, row.data], sort_keys=True)
            positions = list(every_position(record))
            group = groups.setdefault(key, Group(positions[0], own))
            _add(group, positions, record, results.stints(session, row.id))
            group.imported += row.imported
    return Club(sorted(groups.values(), key=lambda one: -len(one.outcomes)), with_bots, unlisted)


def _add(
    group: Group, positions: Sequence[Position], record: Record, stints: Sequence[StintRow]
) -> None:
    end = positions[-1]
    events = [end.opening, *(step.events for step in end.steps)]
    played = Played([one.state for one in positions], events, wins(end.game, end.state), 0)
    group.outcomes.append(Outcome(tuple(played.wins), observe(end.game, played)))
    group.people.update(one.person_id for one in stints if one.person_id)
    group.marks.append([one.mark for one in stints if one.mark])
    group.comments += [(one.mark, _nameless(one.comment, stints)) for one in stints if one.comment]
    # In any other order, a comment could be traced to its seat.
    group.comments.sort(key=lambda one: (-(one[0] or 0), one[1]))
    group.givers.update(entry.by for entry in record.log)


def _nameless(comment: str, stints: Sequence[StintRow]) -> str:
    """Blank out the players' names, and leave out one that signs the comment."""
    names = "|".join(re.escape(one.name) for one in sorted(stints, key=lambda one: -len(one.name)))
    text = re.sub(rf"(?i)(?<=[.!?])[ -]*(?:{names})\W*$", "", publishable(comment))
    return re.sub(rf"(?i)(?<!\w)(?:{names})(?!\w)", "[a player]", text)
