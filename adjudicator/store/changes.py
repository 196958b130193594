"""Counts the public changes of each game, so that the archive and the posts look only at those."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import event, inspect
from sqlmodel import Session, col, select, update

from adjudicator.store.tables import (
    CorrectionRow,
    GameRow,
    IncidentRow,
    LeagueRow,
    PressRow,
    ReviewRow,
    SeatRow,
    StintRow,
)

Counter = Literal["to_archive", "to_post"]

PUBLISHES = "adjudicator_publishes"
"""In a session's `info`: its changes count for the posts too."""

_PUBLIC: dict[type, Sequence[str]] = {
    GameRow: ("stage", "head_id", "table_rules", "league_id"),
    SeatRow: ("nick",),
    StintRow: ("person_id", "place", "points", "is_credited"),
    PressRow: ("text",),
    CorrectionRow: ("summary", "undone"),
    IncidentRow: ("text",),
    ReviewRow: ("head_id",),
    LeagueRow: ("stage",),
}


class Changed(NamedTuple):
    game_id: int
    changes: int


@event.listens_for(Session, "before_flush")
def _count(session: Session, *_: object) -> None:
    with session.no_autoflush:
        for game in {id(one): one for one in _changed_games(session)}.values():
            game.to_archive += 1
            game.to_post += bool(session.info.get(PUBLISHES))


def _changed_games(session: Session) -> Iterator[GameRow]:
    row: Any
    for row in (*session.new, *session.dirty):
        names = _PUBLIC.get(type(row), ())
        if not any(inspect(row).attrs[name].history.has_changes() for name in names):
            continue
        if isinstance(row, LeagueRow):
            newest = select(GameRow).where(GameRow.league_id == (row.id or 0))
            yield from session.exec(newest.order_by(col(GameRow.id).desc()).limit(1))
        else:
            yield row if isinstance(row, GameRow) else session.get_one(GameRow, row.game_id)


def waiting(session: Session, counter: Counter) -> list[Changed]:
    """Return the games that have changed, by id. The cost grows only with their number."""
    column = getattr(GameRow, counter)
    return sorted(map(Changed._make, session.exec(select(GameRow.id, column).where(column > 0))))


def note_seen(session: Session, counter: Counter, seen: Changed) -> None:
    """Count the changes as seen. Those that were made in the meantime still wait."""
    left = getattr(GameRow, counter) - seen.changes
    session.exec(update(GameRow).where(col(GameRow.id) == seen.game_id).values({counter: left}))


def archive_again(session: Session, names: Sequence[str] | None = None) -> None:
    """Have the archive look at those games, or at all."""
    query = update(GameRow).where(col(GameRow.to_archive) <= 0).values(to_archive=1)
    session.exec(query if names is None else query.where(col(GameRow.name).in_(names)))
