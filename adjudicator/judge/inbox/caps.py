"""Caps on the answers that forgers, strangers and robots can make the judge send."""

import re
from dataclasses import replace
from hashlib import sha256
from itertools import takewhile

from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.admission import is_member
from adjudicator.judge.commands import account
from adjudicator.judge.inbox.authorize import Permission
from adjudicator.judge.inbox.execute import Answer
from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.inbox.screen import Ignored
from adjudicator.judge.request import Request
from adjudicator.judge.transaction import Counted, Transaction
from adjudicator.mail.keys import without_keys
from adjudicator.mail.parse.incoming import Incoming
from adjudicator.notices import Question, Receipt
from adjudicator.notices.asking import Offer, Query
from adjudicator.store import counts
from adjudicator.store.tables import Kind, OutboundRow

SAME_CHATTER = 5  # answers in a row to the same mail with nothing in it to act on
ANY_CHATTER = 10
PATIENT_CHATTER = 20  # where a mail answers something else than such an answer, as no loop does
SAME_REQUEST = 10  # answers in a row to the same lines, while the game stands still
SAME_REQUEST_IN_ALL = 100
UNCONFIRMED_ORDERS = 10
LONGEST_QUESTION = 200  # characters, in a mail without a key

_CHATTER = "chatter "
_LAST_ANSWER = (
    "If more of the same comes, I may take it for a robot's and not answer. Valid orders count."
)


def check(
    tx: Transaction, mail: Incoming, request: Request, permission: Permission, answer: Answer
) -> tuple[Receipt, Counted]:
    """Raise `Ignored` if the answer must not be sent. The last one before a cap says so."""
    address, receipt = permission.sender.address, answer.receipt
    counted = _counted(mail, request, permission.is_known, answer)
    if _is_unwanted(tx, address, counted, request):
        raise Ignored("its sender has unsubscribed")
    if why := _why_capped(tx, address, counted, permission.sender.key):
        text = (
            f"I have stopped answering some mail, since {why}. Valid orders in reply to my mails "
            "still count. At the judge's console, 'adjudicator mail list' shows what was ignored."
        )
        is_known = permission.is_known and is_member(tx, address)
        raise Ignored(why, trouble=Trouble(why, text, is_known=is_known))
    if permission.is_known and _why_capped(tx, address, counted, None, again=True):
        receipt = replace(receipt, notes=[*receipt.notes, _LAST_ANSWER])
    return receipt, counted


def _counted(mail: Incoming, request: Request, is_known: bool, answer: Answer) -> Counted:
    """Say how an answer counts against the caps. Orders taken from a known sender pass them all."""
    table, receipt, notices = answer
    taken = bool(request.orders) and receipt.result != "refused" and not receipt.is_preview
    is_waiting = any(isinstance(notice, Question) for notice in notices)
    kind = Kind.PROVED if is_known else Kind.CLAIMED_ORDER if taken else Kind.CLAIMED
    if is_known and taken and not is_waiting:
        return Counted(kind, None)
    read = _requested(mail, request, is_known, answer)
    offered = (one.text for one in notices if isinstance(one, Offer))
    text = "".join([*receipt.skipped, *receipt.read, *offered] if is_known else mail.body.plain)
    # A responder's ticket number or date does not make its mail a new one.
    said = read or re.sub(r"[\W\d]", "", without_keys(text))
    about = table and (table.name, read and table.moment)
    digest = sha256(repr((said, receipt.why, about)).encode()).hexdigest()[:16]
    return Counted(kind, digest if read else _CHATTER + digest)


def _requested(mail: Incoming, request: Request, is_known: bool, answer: Answer) -> list[str]:
    """Return the lines and questions that set the mail apart from a robot's prose."""
    is_guess = request.leftover.certainty is Certainty.GUESS and request.answer is None
    if is_guess and any(one.verbatim for one in request.commands) and not request.orders:
        return []
    is_prose = not is_known and sum(map(len, mail.body.plain)) > LONGEST_QUESTION
    left = request.leftover
    has_free_text = left.skipped or left.unmatched is not None
    if (left.unmatched or (is_prose and has_free_text)) and not request.orders:
        return []
    queries = (one for one in answer.notices if isinstance(one, Query) and not one.example)
    return [*answer.receipt.read, *(f"{one.topic} {one.named}" for one in queries)]


def _is_unwanted(tx: Transaction, address: str, answer: Counted, request: Request) -> bool:
    """Return whether to withhold an answer to unproved mail from someone who has unsubscribed."""
    if answer.kind == Kind.PROVED or not tx.person(address).unsubscribed:
        return False
    if len(request.items) == 1 and request.commands == [account.subscribe]:
        history = counts.answers_to(tx.session, address, tx.now)
        return any(gist == answer.gist for _, gist in history)
    return not is_member(tx, address)


def _why_capped(
    tx: Transaction, address: str, answer: Counted, key: OutboundRow | None, again: bool = False
) -> str | None:
    """Return why this answer must not be sent, or None.

    Mail with and without proof is counted apart, so a forger cannot use up a player's limit. With
    `again`, check whether one more such mail would reach the limit.
    """
    if answer.gist is None:
        return None
    history = [(answer.kind, answer.gist)] if again else []
    history += counts.answers_to(tx.session, address, tx.now)
    if answer.kind == Kind.PROVED:
        since = takewhile(lambda past: past[1] is not None, history)
    else:
        since = takewhile(lambda past: past[0] != Kind.PROVED or _is_chatter(past[1]), history)
    gists = [gist for kind, gist in since if kind == answer.kind]
    same = len(list(takewhile(answer.gist.__eq__, gists)))
    if _is_chatter(answer.gist):
        streak = len(list(takewhile(_is_chatter, gists)))
        may_loop = key is None or _is_chatter(key.gist)
        if streak >= PATIENT_CHATTER or (
            may_loop and (same >= SAME_CHATTER or streak >= ANY_CHATTER)
        ):
            return f"{address} keeps sending mail with no orders, as an auto-responder would"
    elif same >= SAME_REQUEST or gists.count(answer.gist) >= SAME_REQUEST_IN_ALL:
        return f"{address} keeps sending the same lines"
    most = UNCONFIRMED_ORDERS if answer.kind == Kind.CLAIMED_ORDER else tx.config.caps.answers
    if answer.kind != Kind.PROVED and len(gists) >= most:
        return f"too many mails without a key have come in the name of {address}"
    # A flood of strangers leaves room for the club's own people.
    room = tx.config.most_strangers * (2 if is_member(tx, address) else 1)
    if answer.kind == Kind.CLAIMED and counts.open_claims(tx.session, tx.now) >= room:
        return "too many mails without a key have come today"
    return None


def _is_chatter(gist: str | None) -> bool:
    return gist is not None and gist.startswith(_CHATTER)
