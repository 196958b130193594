"""For a member with `set chat ignore`, a move beside chat waits, so that it can be taken back.

It is a question like any other, whose yes is given by the clock. Its seat's deadline waits for it.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import Session

from adjudicator.engine.language.reader import Certainty
from adjudicator.engine.words import in_quotes
from adjudicator.judge.inbox.authorize import Permission
from adjudicator.judge.questions import ask
from adjudicator.judge.reading import answers
from adjudicator.judge.request import Request
from adjudicator.judge.tables import announce, replacing
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Note, Notice, Question
from adjudicator.store import claims, clocks, workers
from adjudicator.store.tables import PendingRow


def supersede(
    tx: Transaction, request: Request, permission: Permission, asked: Question | None
) -> list[Notice]:
    """Take back what was sent ahead, which could otherwise run while its replacement cools.

    A proposal takes nothing back until those orders would run, which `Table` sees to.
    """
    if not (request.orders and request.table_id and permission.is_proved) or request.is_preview:
        return []
    table = tx.table(request.table_id)
    if not (asked and asked.is_reading and (seat := table.seat_of(permission.sender.address))):
        return []
    if asked.runs_at:
        gone = replacing.take_back(table.match, seat.number, request.orders)
        return (
            [Note(f"This mail takes back {gone} for good, even if you now say no.")] if gone else []
        )
    is_postal = table.position.round and table.match.seats[seat.number].ahead.held
    if table.has_sealed_answer(seat) or is_postal:
        return [Note(f"Until you say {asked.word}, your earlier answer counts.")]
    return []


def still_cooling(tx: Transaction, request: Request, permission: Permission) -> list[Note]:
    """Warn that a move still cools, since neither a preview nor a mail without proof stops it."""
    is_idle = request.is_preview or not permission.is_known
    if not (request.table_id and is_idle and request.items and request.answer is None):
        return []
    return announce.cooling_moves(tx, tx.table(request.table_id), permission.sender.address)


def interrupt(
    tx: Transaction,
    request: Request,
    permission: Permission,
    is_refused: bool,
    asked: Question | None,
) -> list[Notice]:
    """End a cooling move for new orders, or make it wait for a mail that may mean to stop it.

    `asked` is what the answer to this mail asks already.
    """
    key = permission.sender.key
    if not (request.table_id and key and key.game_id == request.table_id) or request.is_preview:
        return []
    table, left = tx.table(request.table_id), request.leftover
    is_new = request.gives_move or any(command.who for command in request.commands)
    is_replaced = is_new and not (request.answer == "yes" and is_refused)
    is_courtesy = request.is_courtesy and not request.items
    is_guess = (left.certainty is Certainty.GUESS or left.unmatched) and not request.is_only_press
    if not (is_replaced or is_guess or left.unread or (is_refused and not is_courtesy)):
        return []
    notices: list[Notice] = []
    for pending in clocks.cooling(tx.session, table.row, permission.sender.address):
        if asked and asked.pending_id == pending.id:
            continue
        pending.runs_at, pending.answered = None, is_replaced or asked is not None
        quoted = in_quotes(pending.lines)
        if pending.answered:
            notices.append(Note(f"This mail takes back {quoted}, which had not run yet."))
        else:
            notices.append(Note("Your mail may be meant to stop your last one, so that now waits."))
            notices.append(asked := ask.question_of(pending, request.games))
    return notices


def claim_next(session: Session, moment: datetime) -> PendingRow | None:
    """Return a move whose time had come by `moment`, and lock its game.

    It waits while any mail that could be about its game does, since that may take it back.
    """
    if (pending := clocks.next_cooled(session, moment)) is None:
        return None
    assert pending.game_id
    claims.hold(session, pending.game_id)
    if claims.has_waiting_mail(session, pending.game_id):
        return None
    if workers.is_shared(session):
        session.refresh(pending)
    return pending if pending.runs_at else None


def is_put_off(
    pending: PendingRow, table: Table, sent_at: datetime | None, moment: datetime
) -> bool:
    """Put a cooling move off if its receipt left late, and return whether it did."""
    ends = sent_at and sent_at + timedelta(seconds=table.options.cooling)
    if is_late := bool(ends and ends > moment):
        pending.runs_at = ends
    return is_late


def as_request(pending: PendingRow, table: Table) -> Request:
    games = (table.game,)
    request = Request(table.row.id, tuple(answers.waiting_items(pending, games)), games=games)
    return replace(request, question=pending, answer="yes")
