"""Gathers what a mail is read in the light of: who writes, and from which seat."""

import re
from itertools import count

from adjudicator.engine.game import AnyGame
from adjudicator.engine.language import english
from adjudicator.engine.language.frame import Writer
from adjudicator.judge.commands.grammar import Names
from adjudicator.judge.commands.sentences import Sentences
from adjudicator.judge.reading.values import Context, Seat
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
    person = tx.person(address)
    if table is None:
        writer = Writer(_words(f"{sender.name} {person.name or ''}"), learnt=person.signatures)
        return Context(kinds, sentences, writer=writer)
    row, seat = table.seat_of(address), None
    if row and table.row.stage == Stage.RUNNING:
        seat = Seat(table.position, row.number, table.match.seats[row.number].ahead)
    own = _words(f"{sender.name} {row.nick if row else ''} {person.name or ''}")
    others = set(_words(" ".join(other.nick for other in table.seats))).difference(own)
    may_mark = row is not None and table.row.stage == Stage.OVER
    return Context(kinds, sentences, seat, Writer(own, others, person.signatures), may_mark)


def _words(names: str) -> list[str]:
    """Return the words of names. Whoever chooses a name could fill it, so only a few count."""
    words = dict.fromkeys(re.findall(r"[^\W_]+", names.lower())[:20])
    return [word for word in words if not english.has_stop_word(word)]
