"""Who played each seat of a finished game, and how it ended, as its log tells."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import func
from sqlalchemy import select as select_columns
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from adjudicator.record.position import NO_MOVES, Position
from adjudicator.store.tables import GameRow, LeagueRow, OutsideRow, Stage, StintRow

Log = Sequence[Sequence[Any]]
"""Each step begins with its seat and its order."""


def _columns(table: type, names: str) -> Any:
    """Select plain columns, which for thousands of games cost a fraction of whole rows."""
    return select_columns(*(getattr(table, name) for name in names.split()))


_GAMES = _columns(GameRow, "id name kind league_id round ended_at table_rules").order_by(
    col(GameRow.id)
)
_OUTSIDE = _columns(OutsideRow, "label kind league_id round ended_at placings").order_by(
    col(OutsideRow.id)
)
_IN_ORDER = (col(StintRow.seat), col(StintRow.id))
_PLACINGS = (
    _columns(StintRow, "game_id person_id place points")
    .join(GameRow)
    .where(col(StintRow.is_credited))
    .order_by(*_IN_ORDER)
)
_OTHER = aliased(StintRow)
_IS_IRREGULAR = select(_OTHER.id).where(
    _OTHER.game_id == GameRow.id, ~col(_OTHER.is_credited) | col(_OTHER.person_id).is_(None)
)
_IRREGULAR = (
    _columns(StintRow, "game_id seat person_id moves is_credited has_resigned")
    .join(GameRow)
    .where(_IS_IRREGULAR.exists())
    .order_by(*_IN_ORDER)
)
"""The stints of the games in which a bot has played, or a seat has changed hands."""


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
    return list(session.exec(query.order_by(*_IN_ORDER)))


def _with_moves(own: Sequence[StintRow], log: Log) -> list[tuple[StintRow, int]]:
    """Return each of one seat's stints with its moves. A rollback gives steps to the later one."""
    counts, end = [], len(log)
    for stint in reversed(own):
        steps = log[min(stint.from_step, end) : end]
        own_orders = (order for seat, order, *_ in steps if seat == stint.seat)
        counts.append((stint, sum(not order.startswith(NO_MOVES) for order in own_orders)))
        end = min(stint.from_step, end)
    return counts[::-1]


def _resigned(own: Sequence[StintRow]) -> list[StintRow]:
    """Return the last stint of each person who has resigned from a seat, and not come back."""
    return [one for one in {one.person_id: one for one in own}.values() if one.has_resigned]


def _name_of(stint: StintRow, own: Sequence[StintRow]) -> str:
    if stint in _resigned(own):
        return f"{stint.name} (who resigned, and counts as last)"
    return stint.name if stint.person_id else "a bot"


def _by_seat(rows: Sequence[StintRow]) -> list[list[StintRow]]:
    return [list(own) for _, own in groupby(rows, attrgetter("seat"))]


def shared_seats(rows: Sequence[StintRow], log: Log) -> list[list[tuple[str, int]]]:
    """Return, for each seat that has changed hands, who made how many of its moves."""
    return [
        [(_name_of(stint, own), moves) for stint, moves in _with_moves(own, log)]
        for own in _by_seat(rows)
        if len(own) > 1
    ]


def _credited(own: Sequence[StintRow], log: Log) -> StintRow:
    """Return the stint of whoever made most of a seat's moves. A bot gives way to a resigner."""
    moves = Counter[int | None]()
    for stint, count in _with_moves(own, log):
        moves[stint.person_id] += count
    most = max(
        reversed(own),
        key=lambda stint: (moves[stint.person_id], stint.person_id == own[0].person_id),
    )
    return next(iter(_resigned(own)), most) if most.person_id is None else most


def places(rows: Sequence[StintRow], position: Position) -> list[int]:
    """Return each seat's place in a finished game. One that counts for a resigner comes last."""
    credited = [_credited(own, position.steps) for own in _by_seat(rows)]
    given_up = {one.seat for one in credited if one.has_resigned}
    ranks = [(seat in given_up, score.place) for seat, score in enumerate(position.scores)]
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def winners(rows: Sequence[StintRow], position: Position) -> list[str]:
    """Return the nicknames in the seats that come first, or none while the game goes on."""
    placed = (
        zip(position.setup.players, places(rows, position), strict=True) if position.over else ()
    )
    return [nick for nick, place in placed if place == 1]


def tally(session: Session, game_id: int, position: Position) -> bool:
    """Write a finished game's result into its stints, and return whether that changed anything."""
    rows, scores = stints(session, game_id), position.scores
    before, seats = [(one.place, one.points, one.is_credited) for one in rows], _by_seat(rows)
    for own, place in zip(seats, places(rows, position), strict=True):
        credited = _credited(own, position.steps)
        for stint, moves in _with_moves(own, position.steps):
            stint.moves, stint.points = moves, scores[stint.seat].points
            stint.is_credited = stint is credited
            stint.place = len(seats) if stint in _resigned(own) and stint is not credited else place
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
    query, found = _OUTSIDE, dict[Hashable, Result]()
    if league_id:
        labels = select(func.lower(OutsideRow.label)).where(OutsideRow.league_id == league_id)
        query = query.where(func.lower(OutsideRow.label).in_(labels))
    for label, kind, league, round_, ended, placings in session.connection().execute(query):
        about = (label, kind, league, round_, ended, league not in unlisted)
        result = Result(*about, False, [Placing(*one) for one in placings], is_elsewhere=True)
        found[result.key] = result
    return [one for one in found.values() if league_id in (None, one.league_id)]


def finished(session: Session, league_id: int | None = None) -> list[Result]:
    """Return the results of all games or of a league's, wherever played, the earliest first."""
    over = [col(GameRow.stage) == Stage.OVER, col(GameRow.ended_at).is_not(None)]
    if league_id:
        over.append(col(GameRow.league_id) == league_id)
    session.flush()
    execute, found = session.connection().execute, []
    placings = defaultdict[int, list[Placing]](list)
    for game_id, person_id, place, points in execute(_PLACINGS.where(*over)):
        placings[game_id].append(Placing(person_id, place, points))
    irregular = defaultdict[int, list[Any]](list)
    for stint in execute(_IRREGULAR.where(*over)):
        irregular[stint.game_id].append(stint)
    for id_, name, kind, league, round_, ended, rules in execute(_GAMES.where(*over)):
        has_bot, gave_up = False, []
        if own := irregular.get(id_):
            has_bot = any(first.person_id is None and first.moves for first, *_ in _by_seat(own))
            gave_up = [
                one.person_id for one in _resigned(own) if one.person_id and not one.is_credited
            ]
        if id_ in placings:
            about = (name, kind, league, round_, ended, rules.get("listed", True))
            found.append(Result(*about, has_bot, placings[id_], gave_up))
    return sorted([*found, *from_elsewhere(session, league_id)], key=attrgetter("ended_at"))
