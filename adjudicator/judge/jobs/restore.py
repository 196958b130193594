"""Tells and prompts the players after a restore, and after the machine's clock has been ahead."""

from datetime import datetime

from sqlmodel import Session

from adjudicator.engine.words import counted, listed
from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.tables import announce
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Note, Report
from adjudicator.store import games, setbacks
from adjudicator.store.tables import IN_TIME, CursorRow

RESTORED = (
    "The judge has been restored from a backup, so this game may have gone back. If a move of "
    "yours is missing, send it again in reply to this mail."
)
CLOCK_WAS_AHEAD = "The judge's clock was wrong, so disregard my last deadline. You have a new one."


def claim_restored(session: Session, moment: datetime) -> CursorRow | None:
    return setbacks.restored(session)


def tell_restored(tx: Transaction, note: CursorRow, moment: datetime) -> None:
    """The mailbox has been read again by now, so each game is as far on as it will get."""
    names = note.cursor["games"]
    for row in filter(None, (games.named(tx.session, name) for name in names)):
        if (table := tx.table(row.id)).is_installed and not table.ended:
            announce.to_table(tx, table, Note(RESTORED), Report())
            for seat in table.seats:
                table.drop_clock(seat)
    for address, name in note.cursor["lost"]:
        tx.note(
            address,
            f"The judge has been restored from a backup that is older than your seat in {name}, so "
            "that seat is gone. The game master can seat you again.",
        )
    told = f"The judge has been restored from a backup. I have told {counted(len(names), 'table')}."
    if lost := sorted({name for _, name in note.cursor["lost"]}):
        told += f" Seats are gone in {listed(lost)}, since the backup is older."
    announce.to_masters(tx, None, told)
    note.cursor = {}


def stop_telling(session: Session, note_id: int) -> Trouble:
    session.get_one(CursorRow, note_id).cursor = {}
    text = (
        "Telling the players of the restore met an error, which is in the log. 'announce' and "
        "'resend' can make up for that."
    )
    return Trouble("restore", text)


def undo_time_ahead(tx: Transaction) -> None:
    """Deadlines that were set by the wrong time start afresh. Moves that were made then stand."""
    for clock in setbacks.clocks_ahead(tx.session, tx.now):
        if (table := tx.table(clock.game_id)).is_installed:
            seat = next(seat for seat in table.seats if seat.id == clock.seat_id)
            person = tx.person(str(seat.address))
            person.late = max(person.late - (clock.stage not in IN_TIME), 0)
            table.drop_clock(seat)
            tx.tell(str(seat.address), table, Note(CLOCK_WAS_AHEAD), Report())
    setbacks.set_back(tx.session, tx.now)
    announce.to_masters(
        tx,
        None,
        "This machine's clock was ahead, and has gone back. Deadlines that were set meanwhile have "
        "started afresh. Pauses and absences may have ended early, and default orders stand: "
        "'status' shows the games.",
    )
