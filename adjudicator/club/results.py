"""Who played each seat of a finished game, and how it ended, as its log tells."""

from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import func
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from adjudicator.record.position import NO_MOVES, Position
from adjudicator.store.tables import GameRow, LeagueRow, OutsideRow, Stage, StintRow

Log = Sequence[Sequence[Any]]
"""Each step begins with its seat and its order."""


class Placing(NamedTuple):
    """A seat's result, which counts for whoever made most of its moves. None is a bot.

    A game from elsewhere may have no `points`.
    """

    person_id: int | None
    place: int
    points: int | None


class Result(NamedTuple):
    """A game that is over. It `has_bot` if a bot had a seat from the start.

    Those who `gave_up` resigned from a seat that counts for their substitute.
    """

    name: str
    kind: str
    league_id: int | None
    round: int | None
    ended_at: datetime
    is_listed: bool
    has_bot: bool
    placings: list[Placing]
    gave_up: Sequence[int] = ()
    is_elsewhere: bool = False

    @property
    def key(self) -> Hashable:
        return key_of(self.name, self.kind, self.round, self.ended_at.date())


def key_of(label: str, kind: str, round_: int | None, day: date) -> Hashable:
    """Return what tells one game from elsewhere from another. A league's table has one result."""
    return label.casefold(), kind, round_ or day


def stints(session: Session, game_id: int) -> list[StintRow]:
    query = select(StintRow).where(StintRow.game_id == game_id)
    return list(session.exec(query.order_by(col(StintRow.seat), col(StintRow.id))))


def with_moves(own: Sequence[StintRow], log: Log) -> list[int]:
    """Return the moves of each of one seat's stints. A rollback gives steps to the later one."""
    counts, end = [], len(log)
    for stint in reversed(own):
        steps = log[min(stint.from_step, end) : end]
        own_orders = (order for seat, order, *_ in steps if seat == stint.seat)
        counts.append(sum(not order.startswith(NO_MOVES) for order in own_orders))
        end = min(stint.from_step, end)
    return counts[::-1]


def resigned(own: Sequence[StintRow]) -> list[StintRow]:
    """Return the last stint of each person who has resigned from a seat, and not come back."""
    return [one for one in {one.person_id: one for one in own}.values() if one.has_resigned]


def _name_of(stint: StintRow, own: Sequence[StintRow]) -> str:
    if stint in resigned(own):
        return f"{stint.name} (who resigned, and counts as last)"
    return stint.name if stint.person_id else "a bot"


def shared_seats(rows: Sequence[StintRow], log: Log) -> list[list[tuple[str, int]]]:
    """Return, for each seat that has changed hands, who made how many of its moves."""
    seats = [list(own) for _, own in groupby(rows, key=lambda stint: stint.seat)]
    return [
        [
            (_name_of(stint, own), moves)
            for stint, moves in zip(own, with_moves(own, log), strict=True)
        ]
        for own in seats
        if len(own) > 1
    ]


def _credited(own: Sequence[StintRow]) -> StintRow:
    """Return the stint of whoever made most of a seat's moves. A bot gives way to a resigner."""
    moves = Counter[int | None]()
    for stint in own:
        moves[stint.person_id] += stint.moves
    most = max(
        reversed(own),
        key=lambda stint: (moves[stint.person_id], stint.person_id == own[0].person_id),
    )
    return next(iter(resigned(own)), most) if most.person_id is None else most


def tally(session: Session, game_id: int, position: Position) -> bool:
    """Write a finished game's result into its stints, and return whether that changed anything."""
    rows, scores = stints(session, game_id), position.scores
    before = [(one.place, one.points, one.is_credited) for one in rows]
    seats = [list(own) for _, own in groupby(rows, key=lambda stint: stint.seat)]
    for own in seats:
        for stint, moves in zip(own, with_moves(own, position.steps), strict=True):
            stint.moves = moves
    credited = [_credited(own) for own in seats]
    ranks = [(one.has_resigned, scores[one.seat].place) for one in credited]
    for own, rank in zip(seats, ranks, strict=True):
        for stint in own:
            stint.is_credited, stint.points = stint in credited, scores[stint.seat].points
            stint.place = 1 + sum(other < rank for other in ranks)
        for stint in (one for one in resigned(own) if not one.is_credited):
            stint.place = len(seats)
    return before != [(one.place, one.points, one.is_credited) for one in rows]


def withdraw(session: Session, game_id: int) -> bool:
    """Take the result out of a reopened game's stints, and return whether there was one."""
    placed = [one for one in stints(session, game_id) if one.place is not None]
    for stint in placed:
        stint.place, stint.points, stint.is_credited = None, None, False
    return bool(placed)


def from_elsewhere(session: Session, league_id: int | None = None) -> list[Result]:
    """Return the games that were played elsewhere: all, or those of a league.

    A game that was imported again counts as its latest import has it.
    """
    unlisted = set(session.exec(select(LeagueRow.id).where(~col(LeagueRow.is_listed))))
    names = ("label", "kind", "league_id", "round", "ended_at", "placings")
    query = select_columns(*(getattr(OutsideRow, name) for name in names))
    if league_id:
        labels = select(func.lower(OutsideRow.label)).where(OutsideRow.league_id == league_id)
        query = query.where(func.lower(OutsideRow.label).in_(labels))
    found = (
        Result(
            *(label, kind, league, round_, ended, league not in unlisted, False),
            [Placing(*one) for one in placings],
            is_elsewhere=True,
        )
        for label, kind, league, round_, ended, placings in session.connection().execute(
            query.order_by(col(OutsideRow.id))
        )
    )
    return [
        one
        for one in {one.key: one for one in found}.values()
        if league_id in (None, one.league_id)
    ]


def finished(session: Session, league_id: int | None = None) -> list[Result]:
    """Return the results of all games or of a league's, wherever played, the earliest first."""
    over = [col(GameRow.stage) == Stage.OVER, col(GameRow.ended_at).is_not(None)]
    if league_id:
        over.append(col(GameRow.league_id) == league_id)
    of_game = ("id", "name", "kind", "league_id", "round", "ended_at", "table_rules")
    games = select_columns(*(getattr(GameRow, name) for name in of_game)).where(*over)
    seats = select_columns(*StintRow.metadata.tables["stint"].c).join(GameRow).where(*over)
    session.flush()
    execute, by_game = session.connection().execute, dict[int, list[Any]]()
    for stint in execute(seats.order_by(col(StintRow.seat), col(StintRow.id))):
        by_game.setdefault(stint.game_id, []).append(stint)
    found = []
    for id_, name, kind, league, round_, ended, rules in execute(games.order_by(col(GameRow.id))):
        own = by_game.get(id_, [])
        placings = [Placing(one.person_id, one.place, one.points) for one in own if one.is_credited]
        firsts = {one.seat: one for one in reversed(own)}.values()
        has_bot = any(one.person_id is None and one.moves for one in firsts)
        gave_up = [one.person_id for one in resigned(own) if one.person_id and not one.is_credited]
        if placings:
            is_listed = rules.get("listed", True)
            found.append(
                Result(name, kind, league, round_, ended, is_listed, has_bot, placings, gave_up)
            )
    return sorted([*found, *from_elsewhere(session, league_id)], key=lambda one: one.ended_at)
