"""The steps that every mail goes through. `Judge.transaction` then takes the last one, `notify`."""

from dataclasses import replace
from datetime import datetime

from adjudicator.judge.inbox import caps, failures
from adjudicator.judge.inbox.authorize import Mode, Permission, authorize, too_late
from adjudicator.judge.inbox.execute import execute
from adjudicator.judge.inbox.parse import parse
from adjudicator.judge.inbox.screen import Ignored, screen, screen_request
from adjudicator.judge.questions import cooling
from adjudicator.judge.reading import lines
from adjudicator.judge.request import Fault, Request, Sender
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.parse.incoming import read_mail
from adjudicator.mail.parse.limits import MB
from adjudicator.store import mails, upkeep
from adjudicator.store.tables import InboundRow, PendingRow, Progress, Verdict

LONGEST_UNREAD, MOST_UNREAD = 200, 10
OVERTAKEN = "The game moved on while your orders were waiting, so they came too late."


def judge_mail(tx: Transaction, row: InboundRow) -> None:
    """Act on a stored mail, and note in its row what became of it."""
    try:
        row.verdict, row.outcome = Verdict.ANSWERED, _answer(tx, row)
    except Ignored as ignored:
        row.verdict, row.outcome = ignored.verdict, ignored.outcome
        if ignored.trouble:
            failures.tell_once(tx, ignored.trouble)
    row.state = Progress.DONE
    if row.stranger_bytes:
        upkeep.cap_strangers(tx.session, row, tx.config.caps.megabytes * MB)


def _answer(tx: Transaction, row: InboundRow) -> str:
    mail = read_mail(row.raw)
    with tx.session.no_autoflush:  # these steps only read, and fill in the mail's own row
        sender = screen(tx, mail, row)  # identifies; repeats, bounces and robots go no further
        tx.sender = sender
        request = parse(tx, sender, mail)
        screen_request(tx, mail, row, sender, request)
        row.unread = _unread(request)
        permission = authorize(tx, sender, request, mail)
    with tx.savepoint():  # only the answer shows whether a cap applies, which then undoes it all
        answer = execute(tx, request, permission)
        receipt, counted = caps.check(tx, mail, request, permission, answer)
    receipt = replace(receipt, inbound_id=row.id, in_reply_to=mail.message_id)
    tx.tell(permission.sender.address, answer.table, receipt, counted=counted)
    return receipt.result


def _unread(request: Request) -> list[str]:
    """Return what a club could teach the judge. Press is private, even where it is faulty."""
    left = request.leftover
    faults = [item.typed for item in request.items if isinstance(item, Fault)]
    typed = [*left.unread, *faults, *(left.chat if request.refusal else ())]
    if left.unmatched is not None:
        typed = [*left.unmatched]
    if any(lines.mentions_press(line) for line in faults):
        return []
    return [line[:LONGEST_UNREAD] for line in dict.fromkeys(typed)][:MOST_UNREAD]


def run_cooled(tx: Transaction, pending: PendingRow, moment: datetime) -> None:
    """Carry out a cooling move, as a yes in reply to its receipt would."""
    assert pending.game_id
    table, receipt = tx.table(pending.game_id), mails.first_to_ask(tx.session, pending)
    if cooling.is_put_off(pending, table, receipt.sent_at, moment):
        return
    pending.runs_at, sender = None, Sender(pending.address, key=receipt)
    why = OVERTAKEN if too_late(sender, table) else ""
    answer = execute(
        tx, cooling.as_request(pending, table), Permission(sender, Mode.APPLY, too_late=why)
    )
    pending.answered = True
    tx.tell(sender.address, answer.table, answer.receipt)
