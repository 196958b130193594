"""Gathers what a mail is read in the light of: who writes, and from which seat."""

import re
from itertools import count

from adjudicator.engine.game import AnyGame
from adjudicator.judge.commands.grammar import Names
from adjudicator.judge.commands.sentences import Sentences
from adjudicator.judge.reading.typed import Context, Seat
from adjudicator.judge.request import Sender
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.store import games
from adjudicator.store.tables import Stage


def context_of(
    tx: Transaction,
    sender: Sender,
    table: Table | None,
    kinds: tuple[AnyGame, ...],
    names: Names,
) -> Context:
    def free_name() -> str:
        numbered = (f"table{number}" for number in count(games.last_id(tx.session) + 1))
        return next(name for name in numbered if not games.named(tx.session, name))

    address = sender.address
    is_creator = table is not None and table.row.creator == address
    sentences = Sentences(
        names, tx.now.date(), tx.is_master(address, table) or is_creator, free_name
    )
    if table is None:
        return Context(kinds, sentences, own=_words(sender.name))
    row, seat = table.seat_of(address), None
    if row and table.row.stage == Stage.RUNNING:
        seat = Seat(table.position, row.number, table.match.seats[row.number].ahead)
    own = _words(f"{sender.name} {row.nick if row else ''}")
    others = _words(" ".join(other.nick for other in table.seats if other is not row)) - own
    may_mark = row is not None and table.row.stage == Stage.OVER
    return Context(kinds, sentences, seat, own, others, bool(table.options.cooling), may_mark)


def _words(names: str) -> frozenset[str]:
    """Whoever chooses a name could fill it with other words, so only a few count."""
    return frozenset(re.findall(r"[^\W_]+", names.lower())[:20])
