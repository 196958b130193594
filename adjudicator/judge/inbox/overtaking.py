"""Finds out that a mail was held up on its way, while a later one by the same writer got through.

Dates come from the writer's own machines, so they can only make the judge ask, and never act.
"""

from collections.abc import Sequence

from adjudicator.judge.commands import orders
from adjudicator.judge.reading import lines
from adjudicator.judge.request import CommandCall, Item, Request, Sender
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.parse.dates import date_of
from adjudicator.mail.parse.incoming import Incoming
from adjudicator.notices import Letter, Receipt
from adjudicator.store import answers

NOTE = (
    "You wrote this before another mail of yours, which reached me first. That one counts, unless "
    "you say yes to this."
)
MOVE = "move"


def is_overtaken(tx: Transaction, sender: Sender, request: Request, mail: Incoming) -> bool:
    """Return whether a later mail of the sender's, which is judged, bears on the same thing."""
    if not (sender.key and request.items) or request.answer == "yes":
        return False
    topics = _topics(request.items, request.table_id)
    for answer in answers.since(tx.session, sender.key) if topics else ():
        written, later = date_of(mail.raw), date_of(answer.head)
        receipt = Letter.from_json(answer.letter).first(Receipt) if answer.letter else None
        if written and later and written < later and receipt and not receipt.is_preview:
            items = lines.read_stored(receipt.read, request.games)
            if topics & _topics(items, answer.game_id):
                return True
    return False


def _topics(items: Sequence[Item], table_id: int | None) -> set[tuple[str, int | None]]:
    """Return what the items change. A mail without any, such as 'scrap that', may mean a move."""
    topics: set[tuple[str, int | None]] = set() if items else {(MOVE, table_id)}
    for item in items:
        if not isinstance(item, CommandCall) or item.command is orders.cancel:
            topics.add((MOVE, table_id))
        elif item.command.changes and item.command.module != "press":
            topics.add(("command", None))
    return topics
