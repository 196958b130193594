"""Keeps the reviews that the second process makes, and sends them to whoever has asked."""

from sqlmodel import Session

from adjudicator.engine.search.review import Review
from adjudicator.judge.commands.practice import notice_for
from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Note, Notice
from adjudicator.store import reviews
from adjudicator.store.tables import GameRow, PersonRow, Stage


def settle(tx: Transaction, game_id: int, head: int | None, review: Review | None) -> None:
    """Take the review of the game as it was at `head`. Without one, making it has failed."""
    table = tx.table(game_id)
    is_over = table.row.stage == Stage.OVER
    if is_over and table.row.head_id != head:
        return  # it has been corrected, and is reviewed again
    table.row.needs_review = False
    if is_over and review:
        reviews.keep(tx.session, table.row, review)
    row = reviews.row_of(tx.session, table.row)
    for person_id in row.asked_by:
        address, told = tx.session.get_one(PersonRow, person_id).address, list[Notice]()
        if not is_over:
            told.append(Note(f"{table.name} has been reopened, so there is no review for now."))
        elif review:
            told.append(notice_for(table, review, address))
        else:
            told.append(Note(f"I could not make the review of {table.name}. The fault is mine."))
        tx.tell(address, table if table.is_installed else None, *told)
    row.asked_by = []


def stop(session: Session, game_id: int) -> Trouble:
    (game := session.get_one(GameRow, game_id)).needs_review = False
    return Trouble(
        f"review {game.id}", f"The review of {game.name} met an error, which is in the log."
    )
