"""Queries about the reviews of finished games."""

from pydantic import TypeAdapter
from sqlalchemy import true
from sqlmodel import Session, col, select

from adjudicator.engine.search.review import Review
from adjudicator.store.tables import GameRow, ReviewRow, Stage

_JSON = TypeAdapter(Review)


def row_of(session: Session, game: GameRow) -> ReviewRow:
    """Return the game's row, or a new one that is not stored yet."""
    found = session.exec(select(ReviewRow).where(ReviewRow.game_id == game.id)).first()
    return found or ReviewRow(game_id=game.id)


def of_game(session: Session, game: GameRow) -> Review | None:
    """Return the review, unless there is none or the game has been corrected since."""
    if game.stage != Stage.OVER:
        return None
    row = row_of(session, game)
    return _JSON.validate_python(row.content) if row.head_id == game.head_id else None


def keep(session: Session, game: GameRow, review: Review) -> None:
    row = row_of(session, game)
    row.head_id, row.content = game.head_id, _JSON.dump_python(review, mode="json")
    session.add(row)


def next_wanted(session: Session) -> GameRow | None:
    query = select(GameRow).where(col(GameRow.needs_review) == true())
    return session.exec(query.order_by(col(GameRow.id)).limit(1)).first()
