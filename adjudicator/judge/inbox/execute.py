"""Carries a request out, tries it, or refuses it, and gives the notices that answer it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from adjudicator.engine.game import Refusal
from adjudicator.engine.language.choosing import Fit
from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.asking.speech import may_be_private
from adjudicator.judge.commands.grammar import ANY_NAME
from adjudicator.judge.inbox import overtaking
from adjudicator.judge.inbox.authorize import Mode, Permission
from adjudicator.judge.inbox.items import run_items
from adjudicator.judge.questions import ask, cooling
from adjudicator.judge.reading import answers, everyday, free_text, lines
from adjudicator.judge.reading.context import context_of
from adjudicator.judge.request import GameOrder, Item, Leftover, Request
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Note, Notice, Preview, Question, Receipt, Welcome
from adjudicator.notices.asking import Missing, Offer

MOST_MENDS = 6


class Answer(NamedTuple):
    """The sender's mail is about `table`, and has `notices` beside the receipt."""

    table: Table | None
    receipt: Receipt
    notices: list[Notice]


def execute(tx: Transaction, request: Request, permission: Permission) -> Answer:
    """Carry out, try or hold a request, and tell everyone concerned. Return the sender's answer."""
    try:
        if request.is_courtesy and request.question and request.question.runs_at:
            answer = Answer(_table(tx, request), Receipt("held"), [])
        elif request.leftover.has_response and not (request.items or request.answer):
            answer = Answer(_table(tx, request), _receipt_of(request.leftover), [])
        elif request.refusal:
            raise Refusal(request.refusal)
        elif request.is_greeting:
            answer = Answer(None, Receipt(), [Welcome()])
        elif permission.mode is Mode.APPLY:
            answer = _apply(tx, request, permission)
        else:
            answer = _try(tx, request, permission)
    except Refusal as refusal:
        answer = _refuse(tx, request, permission, refusal)
    table, receipt, notices = answer
    notices = [*request.leftover.responses, *notices]
    asked = next((notice for notice in notices if isinstance(notice, Question)), None)
    is_refused = receipt.result == "refused"
    if permission.sender.key and not permission.is_overtaken:
        ask.close_earlier(tx, request, permission.sender, permission.is_known, asked)
        if not is_refused:
            notices += cooling.supersede(tx, request, permission, asked)
        notices += cooling.interrupt(tx, request, permission, is_refused, asked)
    notices += cooling.still_cooling(tx, request, permission)
    if not any(isinstance(notice, Question) for notice in notices):
        notices += filter(None, [ask.still_asked(permission.sender, request, table)])
    if is_refused or permission.mode is not Mode.APPLY:
        is_urgent = is_refused and permission.is_proved and not request.is_preview
        notices += announce.looks(tx, permission.sender.address, is_urgent)
    if permission.alias:
        notices.append(_about_alias(permission, receipt))
    tx.tell(permission.sender.address, table, *notices)
    left = request.leftover
    is_understood = left.unmatched is not None and not (request.orders or is_refused)
    receipt = replace(
        receipt,
        read=[item.text for item in request.items],
        skipped=[*left.skipped],
        chat=[*left.chat] if request.items and not any(map(may_be_private, left.chat)) else [],
        unread=[] if is_understood else [*left.unread],
        notes=[*left.notes, *receipt.notes],
    )
    return Answer(table, receipt, notices)


def _receipt_of(left: Leftover) -> Receipt:
    """Accept a mail that only asks, unless it is a request that lacks something."""
    is_open = any(isinstance(one, Missing) for one in left.responses)
    return Receipt("refused" if is_open else "accepted")


def _table(tx: Transaction, request: Request) -> Table | None:
    return tx.table(request.table_id) if request.table_id else None


def _apply(tx: Transaction, request: Request, permission: Permission) -> Answer:
    if not request.items:
        ask.take_answer(tx, request)
        table = None if request.question and request.question.is_invitation else _table(tx, request)
        return Answer(table, Receipt(notes=["Very well: I have done nothing about it."]), [])
    call = run_items(tx, request, permission, is_trial=False)
    tx.play_on()
    receipt = Receipt(notes=call.notes)
    if call.forecast:
        done = [item.text for item in request.items if not isinstance(item, GameOrder)]
        receipt = replace(receipt, result="held", forecast=call.forecast, done=done)
    return Answer(call.table, receipt, call.notices)


def _try(tx: Transaction, request: Request, permission: Permission) -> Answer:
    call = run_items(tx, request, permission, is_trial=True)
    table, notices = _table(tx, request), list[Notice](call.previews)
    if call.table_id is None and not permission.sender.is_at_a_table:
        table = None
    if request.leftover.unmatched is not None and not (notices or request.orders):
        helps = dict.fromkeys(one.help for one in request.commands if one.changes)
        notices += [Preview(" ".join(helps))] if helps else []
    receipt = Receipt(notes=call.order_notes, forecast=call.forecast)
    if permission.mode is Mode.PREVIEW:
        return Answer(table, replace(receipt, is_preview=True), notices)
    receipt = replace(receipt, result="held", unproved=not permission.is_proved)
    if ask.has_moved(tx, request):
        why = "The game has moved since I showed you what this would do."
        receipt = replace(receipt, result="refused", why=why)
    if permission.is_overtaken:
        receipt = replace(receipt, notes=[overtaking.NOTE, *receipt.notes])
    ask.take_answer(tx, request)
    cools = permission.mode is Mode.COOL
    address, steps = permission.sender.address, call.forecast.steps if call.forecast else None
    is_latest = permission.is_proved and not permission.is_overtaken
    question = ask.ask(tx, address, request, permission.alias, cools, steps, is_latest)
    return Answer(table, receipt, [*notices, question])


def _refuse(tx: Transaction, request: Request, permission: Permission, refusal: Refusal) -> Answer:
    faulty = [request.items[at].typed for at in refusal.lines]
    if request.refusal:
        faulty = [*request.leftover.unread]
    mended = _mended(tx, request, permission, refusal)
    receipt = Receipt(
        "refused",
        is_preview=request.is_preview,
        why=refusal.why,
        faulty=list(dict.fromkeys(faulty)),
        mended=mended,
    )
    for items in _other_readings(tx, request, permission, mended):
        other = replace(request, items=items, leftover=Leftover(Certainty.GUESS), answer=None)
        with suppress(Refusal):
            table, tried, notices = _try(tx, other, replace(permission, mode=Mode.CONFIRM))
            return Answer(table, replace(receipt, mended=[], forecast=tried.forecast), notices)
    return Answer(_table(tx, request), receipt, [])


def _other_readings(
    tx: Transaction, request: Request, permission: Permission, mended: list[str]
) -> Iterator[tuple[Item, ...]]:
    """Yield what can be proposed in place of a mail that is refused."""
    if request.leftover.for_master and not request.items:
        yield tuple(lines.read_stored([request.leftover.for_master], ()))
    for offer in request.leftover.responses if request.items and not request.orders else ():
        if isinstance(offer, Offer) and request.answer is None:
            offered = (tuple(lines.read_stored([one], ())) for one in offer.replies)
            yield from (
                one for one in offered if any(x.changes for x in Request(None, one).commands)
            )
    is_typed = request.leftover.certainty is Certainty.FINAL and not request.answer
    if is_typed and len(request.items) == 1 and request.commands:
        context = context_of(tx, permission.sender, _table(tx, request), request.games, ANY_NAME)
        yield from everyday.in_other_words(request.items[0], context)
    if not request.orders or request.is_preview or not (table := _table(tx, request)):
        return
    context = context_of(tx, permission.sender, table, request.games, ANY_NAME)
    if (meant := free_text.loosely(request.items, context)) and meant != request.orders:
        others = (item for item in request.items if not isinstance(item, GameOrder))
        yield (*others, *(GameOrder(str(order), str(order), order) for order in meant))
    # A yes to mended lines that were merely shown would be taken for a vote.
    yes = answers.as_orders("yes", request.games)
    if mended and yes and context.seat and context.seat.fit(yes) is not Fit.ILLEGAL:
        yield tuple(lines.read_stored(mended, request.games))


def _mended(
    tx: Transaction, request: Request, permission: Permission, refusal: Refusal
) -> list[str]:
    """Return the mail with each fault put right, if that can be done and the result would pass."""
    for _ in range(MOST_MENDS):
        if refusal.fix is None or not refusal.lines:
            break
        mended: list[str] = []
        for at, item in enumerate(request.items):
            if at == refusal.lines[0]:
                mended += refusal.fix
            elif at not in refusal.lines:
                mended.append(item.text)
        request = replace(request, items=tuple(lines.read_stored(mended, request.games)))
        try:
            run_items(tx, request, permission, is_trial=True)
        except Refusal as further:
            refusal = further
        else:
            return mended
    return []


def _about_alias(permission: Permission, receipt: Receipt) -> Note:
    owner, text = permission.sender.address, f"Orders came from {permission.alias}, which is not"
    if receipt.result != "held":
        return Note(f"{text} your address here. They have changed nothing.")
    return Note(
        f"{text} your address here. A yes from {owner} carries them out, and lets that address "
        "reply for you from now on."
    )
