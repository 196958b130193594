"""Asks for a yes: to an invitation, unproved orders, a grave command, or its reading of a mail."""

from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import Session

from adjudicator.engine.game import AnyGame
from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.jobs import waiting_list
from adjudicator.judge.reading import answers, yes_or_no
from adjudicator.judge.reading.context import is_for_master
from adjudicator.judge.request import CommandCall, Fault, Request, Sender
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Question
from adjudicator.store import games, people
from adjudicator.store.tables import AliasRow, OutboundRow, PendingRow
from adjudicator.times import next_minute

MOST_LEARNT = 40  # lines of one member's greetings and signatures
REMINDER = timedelta(hours=20)


def open_question(session: Session, key: OutboundRow | None) -> PendingRow | None:
    """Return what the mail with that key asked, unless that is settled."""
    pending = session.get(PendingRow, key.pending_id) if key and key.pending_id else None
    return pending if pending and not pending.answered else None


def needs_asking(tx: Transaction, request: Request) -> bool:
    """Return whether a command still needs a yes, which covers only what was shown, and where."""
    calls = (item for item in request.items if isinstance(item, CommandCall))
    asking = [call.text for call in calls if call.command.confirms]
    shown = request.confirmed.lines if request.confirmed else []
    return bool(asking) and (asking != [x for x in shown if x in asking] or has_moved(tx, request))


def has_moved(tx: Transaction, request: Request) -> bool:
    seen = request.confirmed.seen if request.confirmed else None
    return bool(seen and request.table_id and seen != tx.table(request.table_id).moment)


def take_answer(tx: Transaction, request: Request) -> None:
    """Close the question, with what follows from a yes or a no."""
    if not (request.answer and (question := request.question)):
        return
    question.close()
    if request.answer == "yes":
        if question.learnable and (person := tx.person(question.address)).id:
            learnt = dict.fromkeys([*question.learnable, *person.signatures])
            person.signatures = list(learnt)[:MOST_LEARNT]
        if question.alias and not people.alias(tx.session, question.alias, question.address):
            tx.session.add(AliasRow(address=question.alias, owner=question.address))
    elif question.is_invitation and (row := games.named(tx.session, question.game_name or "")):
        waiting_list.decline(tx, tx.table(row.id), question.address)


def ask(
    tx: Transaction,
    address: str,
    request: Request,
    alias: str | None,
    cools: bool = False,
    steps: int | None = None,
    is_proved: bool = False,
) -> Question:
    """Hold the request's items until `address` says yes, which also vouches for `alias`.

    If it `cools`, the end of the table's cooling period counts as a yes. Its orders were
    tried after so many `steps`. An exact move that `is_proved` stands in for the default orders.
    """
    table = tx.table(request.table_id) if request.table_id else None
    corrects, before = any(command.corrects for command in request.commands), request.confirmed
    pending = PendingRow(
        address=address,
        game_name=table.name if table else None,
        lines=[item.text for item in request.items],
        alias=alias,
        on_behalf=before.on_behalf if before else None,
        asked_by=before.asked_by if before and not before.is_invitation else None,
        seen=table.moment if table and corrects else None,
        is_reading=request.leftover.certainty is not Certainty.FINAL,
        shown=list(request.leftover.shown),
        learnable=list(request.leftover.learnable),
    )
    if table and request.orders and pending.is_reading:
        pending.steps = len(table.position.steps) if steps is None else steps
    seat = (
        table.seat_of(address) if table and request.leftover.certainty is Certainty.CHAT else None
    )
    is_move = not request.commands and request.gives_move
    if table and seat and cools:
        pending.game_id, pending.seat_id = table.row.id, seat.id
        pending.runs_at = next_minute(tx.now + timedelta(seconds=table.options.cooling))
    elif table and seat and is_proved and is_move and not table.has_sealed_answer(seat):
        pending.game_id, pending.stands_in = table.row.id, True
        pending.remind_at = tx.now + REMINDER
    tx.ask(pending)
    return question_of(pending, request.games)


def question_of(pending: PendingRow, games: Sequence[AnyGame]) -> Question:
    items = answers.waiting_items(pending, games) if pending.is_reading else ()
    word = "confirm" if answers.is_turned_round(items, games) else "yes"
    return Question(
        pending.id,
        pending.lines,
        pending.is_invitation,
        pending.is_reading,
        pending.runs_at,
        word,
        pending.stands_in,
    )


def close_earlier(
    tx: Transaction, request: Request, sender: Sender, is_known: bool, asked: Question | None
) -> None:
    """End the sender's open questions at a table, once they say something that could replace them.

    That is a new move, a new question, a `cancel`, or text that may bear on them. So only their
    latest word is ever acted on. Text in reply to the question itself leaves it open, but only to
    a yes. `cooling.interrupt` sees to a move that is cooling.
    """
    if not (is_known and request.table_id) or request.is_preview or request.is_only_press:
        return
    has_fault = any(isinstance(item, Fault) for item in request.items)
    is_grave = any(one.who or one.word == "cancel" for one in request.commands if one.changes)
    says_no = not request.items and any(map(yes_or_no.side_of, request.leftover.skipped))
    is_replaced = asked or request.gives_move or has_fault or is_grave or says_no
    if not (is_replaced or request.leftover.unread):
        return
    for pending in people.open_questions(
        tx.session, sender.address, tx.table(request.table_id).name
    ):
        if pending.runs_at or (asked and asked.pending_id == pending.id):
            continue
        if is_replaced or pending is not request.question:
            pending.close()
        else:
            pending.stands_in, pending.remind_at = False, None


def still_asked(sender: Sender, request: Request, table: Table | None) -> Question | None:
    """Return the open question if the answer to this mail should ask it again.

    Orders are never asked about again once their prompt has closed, or anything else was sent that
    could be meant in their place.
    """
    question, key = request.question, sender.key
    if not (question and key) or question.answered:
        return None
    if is_for_master(question) and request.leftover.has_response:
        return None
    seat = table.seat_of(sender.address) if table else None
    if not question.is_invitation:
        was_only_tried = request.is_preview and request.answer == "yes"
        is_stale = table and seat and table.is_stale(key, seat)
        cools = question.runs_at and not request.is_preview
        is_open = (was_only_tried or not request.items or cools) and not is_stale
    elif not key.game_id:  # it is to a league or the club
        is_open = not request.items
    elif not table or table.name != question.game_name or seat or table.ended:
        is_open = False
    else:
        is_open = not table.started or sender.address in (s.offered_to for s in table.seats)
    return question_of(question, request.games) if is_open else None
