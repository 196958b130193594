"""Asks for a yes: to an invitation, unproved orders, a grave command, or its reading of a mail."""

from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import Session

from adjudicator.engine.game import AnyGame
from adjudicator.engine.language.understand import Certainty
from adjudicator.judge.reading import answers
from adjudicator.judge.request import CommandCall, Request, Sender
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Question
from adjudicator.store import games, people
from adjudicator.store.tables import AliasRow, OutboundRow, PendingRow
from adjudicator.times import next_minute


def open_question(session: Session, key: OutboundRow | None) -> PendingRow | None:
    """Return what the mail with that key asked, unless that is settled."""
    pending = session.get(PendingRow, key.pending_id) if key and key.pending_id else None
    return pending if pending and not pending.answered else None


def needs_asking(tx: Transaction, request: Request) -> bool:
    """A yes covers the commands that were shown, on the position that they were shown on."""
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
    question.answered, question.runs_at = True, None
    if request.answer == "yes":
        if question.alias and not people.alias(tx.session, question.alias, question.address):
            tx.session.add(AliasRow(address=question.alias, owner=question.address))
    elif question.is_invitation and (row := games.named(tx.session, question.game_name or "")):
        for seat in (table := tx.table(row.id)).seats:
            if seat.offered_to == question.address:
                if not seat.offer_at:  # and else the next on the waiting list is asked
                    announce.to_masters(
                        tx, table, f"{seat.offered_to} declines to play {seat.nick}."
                    )
                seat.offered_to, seat.offer_at = None, tx.now if seat.is_vacant else None


def ask(
    tx: Transaction,
    address: str,
    request: Request,
    alias: str | None,
    cools: bool = False,
    steps: int | None = None,
) -> Question:
    """Hold the request's items until `address` says yes, which also vouches for `alias`.

    If it `cools`, the end of the table's cooling period counts as a yes. Its orders were
    tried after so many `steps`.
    """
    table = tx.table(request.table_id) if request.table_id else None
    corrects = any(command.corrects for command in request.commands)
    pending = PendingRow(
        address=address,
        game_name=table.name if table else None,
        lines=[item.text for item in request.items],
        alias=alias,
        on_behalf=request.confirmed.on_behalf if request.confirmed else None,
        seen=table.moment if table and corrects else None,
        is_reading=cools or request.leftover.certainty is Certainty.DOUBT,
    )
    if table and request.orders and pending.is_reading:
        pending.steps = len(table.position.steps) if steps is None else steps
    if table and cools:
        seat = table.seat_of(address) if request.orders else None
        pending.game_id, pending.seat_id = table.row.id, seat.id if seat else None
        pending.runs_at = next_minute(tx.now + timedelta(seconds=table.options.cooling))
    tx.ask(pending)
    return question_of(pending, request.games)


def question_of(pending: PendingRow, games: Sequence[AnyGame]) -> Question:
    items = answers.waiting_items(pending, games) if pending.is_reading else ()
    word = "confirm" if answers.is_turned_round(items, games) else "yes"
    return Question(
        pending.id, pending.lines, pending.is_invitation, pending.is_reading, pending.runs_at, word
    )


def still_asked(sender: Sender, request: Request, table: Table | None) -> Question | None:
    """Return the open question if the answer to this mail should ask it again.

    Orders are never asked about again once their prompt has closed, or other lines were sent.
    """
    question, key = request.question, sender.key
    if not (question and key) or question.answered:
        return None
    seat = table.seat_of(sender.address) if table else None
    if not question.is_invitation:
        was_only_tried = request.is_preview and request.answer == "yes"
        is_stale = table and seat and table.is_stale(key, seat)
        cools = question.runs_at and not request.is_preview
        is_open = (was_only_tried or not request.items or cools) and not is_stale
    elif not table or table.name != question.game_name or seat or table.ended:
        is_open = False
    else:
        is_open = not table.started or sender.address in (s.offered_to for s in table.seats)
    return question_of(question, request.games) if is_open else None
