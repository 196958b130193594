"""Pauses that end by themselves, and a creator's allowance of pauses and extensions."""

from datetime import UTC, datetime, timedelta

from adjudicator.engine.game import Refusal
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import News
from adjudicator.store.tables import GameRow, Pause
from adjudicator.times import spell_duration

LAST = datetime.max.replace(tzinfo=UTC)


def leeway_left(table: Table) -> timedelta:
    return timedelta(seconds=max(table.options.leeway - table.row.leeway_used, 0))


def check_leeway(table: Table, span: timedelta) -> None:
    if span > (left := leeway_left(table)):
        raise Refusal(
            f"A creator may pause or extend a game by {table.options.spelt['leeway']} in all, and "
            f"you have {spell_duration(left)} left. For more, ask the game master."
        )


def pause(table: Table, until: datetime | None, by_creator: bool = False) -> None:
    """Pause the deadlines. A creator's pause ends at the latest when their allowance does."""
    table.resume()
    if by_creator:
        check_leeway(table, until - table.now if until else timedelta(minutes=1))
        until, table.row.paused_at = until or table.now + leeway_left(table), table.now
    table.row.paused, table.row.resume_at = Pause.ORDERED, until


def pause_with_all(table: Table, until: datetime | None) -> bool:
    """Pause a table with all the others, unless its own pause is longer. Return whether it did."""
    row = table.row
    if row.paused == Pause.ORDERED and not (row.resume_at and row.resume_at < (until or LAST)):
        return False
    pause(table, until)
    row.paused = Pause.ALL
    return True


def end(tx: Transaction, row: GameRow, moment: datetime) -> None:
    """End a pause.

    Whoever is awaited gets a new prompt, and the others hear with their next mail.
    """
    table = tx.table(row.id)
    table.resume()
    if not table.ended:
        announce.to_table(
            tx, table, News("The pause is over, and deadlines run again.", when="next")
        )
