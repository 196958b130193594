"""Sorts out the mail that gets no answer: repeats, bounces, robots' mail and our own."""

import logging
import re
from datetime import timedelta

from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.commands import absence
from adjudicator.judge.inbox import failures
from adjudicator.judge.inbox.identify import identify
from adjudicator.judge.request import Fault, Request, Sender
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.addresses import without_tag
from adjudicator.mail.parse.bounces import Bounce, read_bounce
from adjudicator.mail.parse.incoming import Incoming
from adjudicator.mail.parse.robots import Weight
from adjudicator.mail.posts import find_post_ids
from adjudicator.store import counts, mails, posts
from adjudicator.store.erasures import GONE
from adjudicator.store.tables import InboundRow, PostRow, Progress, Verdict

log = logging.getLogger(__name__)

AFTER_BOUNCE, MOST_BOUNCES = timedelta(days=1), 5  # of a public report
ROW_BYTES = 1000  # about what a mail takes in the database, apart from its text


class Ignored(Exception):
    """A mail gets no answer. If there is `trouble`, the masters hear of it."""

    def __init__(
        self, why: str, verdict: Verdict = Verdict.IGNORED, trouble: failures.Trouble | None = None
    ) -> None:
        super().__init__(why)
        self.verdict, self.trouble = verdict, trouble
        self.outcome = f"{'bounce' if verdict == Verdict.BOUNCE else 'ignored'}: {why}"


def screen(tx: Transaction, mail: Incoming, row: InboundRow) -> Sender:
    """Return who the mail is from. Raise `Ignored` unless it is new, and can be answered."""
    row.sender, row.subject = mail.sender, mail.subject[:200]
    sender = identify(tx.session, mail) if mail.sender else None
    row.stranger_bytes = None if sender and sender.key else len(row.raw) + ROW_BYTES
    if earlier := mails.judged_before(tx.session, mail.fingerprint):
        if tx.session.get_one(InboundRow, earlier).outcome == GONE:
            row.raw, row.sender, row.subject = b"", None, None
        raise Ignored(f"it repeats mail {earlier}")
    row.fingerprint = mail.fingerprint
    _screen_public(tx, mail)
    if mail.robot and row.verdict != Verdict.FORCED:
        weight = mail.robot.weight
        is_known = weight is Weight.NAME and sender and _is_known_by_name(tx, sender)
        if not is_known and (bounce := read_bounce(mail)):
            raise _bounced(tx, bounce)
        if weight is Weight.SURE or not (is_known or (sender and sender.key)):
            failures.tell_orders_ignored(tx, mail, sender, row.id)
            raise Ignored(mail.robot.why, Verdict.ROBOT)
    if sender is None:
        raise Ignored("it has no one sender to answer")
    if tx.config.address in (mail.sender, without_tag(str(mail.sender))):
        raise Ignored("it is from the judge's own address")
    return sender


def _is_known_by_name(tx: Transaction, sender: Sender) -> bool:
    """Return whether the sender is a master or player, and brings back nobody else's key.

    A master may be the postmaster, whose bounces carry the keys of others.
    """
    has_a_part = tx.config.is_master(sender.address) or counts.is_seated(tx.session, sender.address)
    return has_a_part and not sender.borrowed


def screen_request(
    tx: Transaction, mail: Incoming, row: InboundRow, sender: Sender, request: Request
) -> None:
    """Ignore a mail with a weak sign of a robot, unless it holds a move.

    An automatic reply carries the key too. A command is not enough, since such a reply may well
    say 'Away until 5 January'.
    """
    if mail.robot is None or mail.robot.weight is Weight.NAME or row.verdict == Verdict.FORCED:
        return
    is_to_us = without_tag(tx.config.address) in mail.written_to
    if is_to_us and mail.robot.weight is Weight.ROUTE:
        return
    is_of_master = tx.config.is_master(mail.sender) and absence.away not in request.commands
    is_clear = request.leftover.certainty is not Certainty.GUESS
    is_faulty = any(isinstance(item, Fault) for item in request.items)
    has_move = (request.orders or is_faulty) if is_to_us else (request.orders and is_clear)
    if not (has_move or request.answer or (is_of_master and request.commands and is_clear)):
        failures.tell_orders_ignored(tx, mail, sender, row.id)
        raise Ignored(mail.robot.why, Verdict.ROBOT)


def _screen_public(tx: Transaction, mail: Incoming) -> None:
    """Ignore mail from the club's list, all of which reaches a judge that belongs to it."""
    if (
        post := posts.to_list(tx.session, ids)
        if (ids := find_post_ids(mail.message_id or ""))
        else None
    ):
        post.state, post.sent_at = Progress.DONE, post.sent_at or tx.now
        raise Ignored("it is our own public report")
    address = tx.config.public_list
    if address and address in re.findall(r"[^\s<>,;\"]+", mail.recipients):
        raise Ignored("it was written to the public list")


def _post_bounced(tx: Transaction, post: PostRow, why: str) -> Ignored:
    post.attempts, post.error, post.sent_at = post.attempts + 1, f"it bounced: {why}", None
    post.state = Progress.WAITING if post.attempts < MOST_BOUNCES else Progress.FAILED
    post.retry_at = tx.now + AFTER_BOUNCE
    text = f"A public report to {tx.config.public_list} has bounced: {why}"
    return Ignored(
        "a public report did not arrive", Verdict.BOUNCE, failures.Trouble("posts", text)
    )


def _bounced(tx: Transaction, bounce: Bounce) -> Ignored:
    """Mark our mail as failed. Only its key can name it, since an address is easily forged."""
    if not (sent := mails.with_keys(tx.session, bounce.keys)):
        if bounce.post_ids and (post := posts.to_list(tx.session, bounce.post_ids)):
            return _post_bounced(tx, post, bounce.why)
        return Ignored("it is a bounce, but has no key of ours")
    row = sent[0]
    row.state, row.error = Progress.FAILED, f"It bounced: {bounce.why}"
    log.error("Mail o%d to %s bounced: %s", row.id, row.recipient, bounce.why)
    return Ignored(f"mail o{row.id} did not reach {row.recipient}", Verdict.BOUNCE)
