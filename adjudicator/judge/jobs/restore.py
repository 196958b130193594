"""Tells and prompts the players after a restore, and after the machine's clock has been ahead."""

from datetime import datetime

from sqlmodel import Session

from adjudicator.engine.words import counted, listed
from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.questions import ask
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Note, Report
from adjudicator.store import erasures, games, mails, people, setbacks
from adjudicator.store.tables import IN_TIME, CursorRow

RESTORED = (
    "The judge has been restored from a backup, so this game may have gone back. If a move of "
    "yours is missing, send it again in reply to this mail."
)
DROPPED = (
    "I have been restored from a backup, and what you had sent ahead has changed since that was "
    "made. So I have taken it back. Send again what you still want."
)
ASKED_AGAIN = (
    "I have been restored from a backup, and cannot tell whether you took this move back. So it "
    "now waits for your answer."
)
CLOCK_WAS_AHEAD = "The judge's clock was wrong, so disregard my last deadline. You have a new one."


def claim_restored(session: Session, moment: datetime) -> CursorRow | None:
    return setbacks.restored(session)


def tell_restored(tx: Transaction, note: CursorRow, moment: datetime) -> None:
    """Tell the players of a restore, and ask again. The mailbox has been read again by now."""
    names, is_quiet = note.cursor["games"], note.cursor.get("is_quiet")
    if (mail_id := note.cursor.get("forgets_after")) is not None:
        erasures.forget_mail_after(tx.session, mail_id)
    for row in filter(None, (games.named(tx.session, name) for name in names)):
        if (table := tx.table(row.id)).is_installed and not table.ended:
            _ask_again(tx, table)
            for address, name in note.cursor.get("dropped", ()):
                if name == table.name:
                    tx.tell(address, table, Note(DROPPED), Report())
            if not is_quiet:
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
    if not is_quiet:
        announce.to_masters(tx, None, told)
    note.cursor = {}


def _ask_again(tx: Transaction, table: Table) -> None:
    """Let no move run unasked, since its writer's no may have been lost with the later mails."""
    for seat in table.seats:
        for pending in people.open_questions(tx.session, seat.address or "", table.name):
            if not (pending.runs_at or pending.stands_in):
                continue
            pending.runs_at, pending.stands_in, pending.remind_at = None, False, None
            if not table.is_stale(mails.first_to_ask(tx.session, pending), seat):
                question = ask.question_of(pending, [table.game])
                tx.tell(pending.address, table, Note(ASKED_AGAIN), question)


def stop_telling(session: Session, note_id: int) -> Trouble:
    session.get_one(CursorRow, note_id).cursor = {}
    text = (
        "Telling the players of the restore met an error, which is in the log. 'announce' and "
        "'resend' can make up for that."
    )
    return Trouble("restore", text)


def undo_time_ahead(tx: Transaction) -> None:
    """Restart the deadlines that were set by the wrong time. Moves that were made then stand."""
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
