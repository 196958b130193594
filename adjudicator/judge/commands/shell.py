"""A master's command from the shell, where the operator needs no key."""

from itertools import chain

from adjudicator.club import leagues
from adjudicator.engine.game import Refusal
from adjudicator.judge.asking.filling import command_of
from adjudicator.judge.commands import calendar, grammar, info
from adjudicator.judge.commands import leagues as of_leagues
from adjudicator.judge.inbox.authorize import Mode, Permission
from adjudicator.judge.inbox.items import run_items
from adjudicator.judge.reading import lines
from adjudicator.judge.request import Fault, Request, Sender
from adjudicator.judge.tables.lobby import FOR_ALL
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Notice, Receipt
from adjudicator.store import games

OPERATOR = Permission(Sender(address=""), Mode.APPLY)
READS = (
    info.help_,
    info.status,
    info.history,
    of_leagues.standings,
    of_leagues.ratings,
    calendar.list_holidays,
)
"""The members' commands that the operator can use too."""


def run_command(
    tx: Transaction, name: str, text: str, confirmed: bool
) -> tuple[Table | None, list[Notice]]:
    """Return the answer. A command that needs confirming is only tried, unless `confirmed`."""
    typed = [line for line in text.splitlines() if line.strip()]
    if typed and grammar.read_speech(typed[0]):
        typed = [text.strip()]
    found = [lines.read_stored([line], ()) for line in typed]
    is_of_club = name.lower() in FOR_ALL or leagues.named(tx.session, name)
    table_id = (
        None if is_of_club and not games.named(tx.session, name) else tx.table_named(name).row.id
    )
    request = Request(table_id, tuple(chain(*found)))
    faults = [item.refusal for item in request.items if isinstance(item, Fault)]
    unread = (line for line, items in zip(typed, found, strict=True) if not items)
    usages = (grammar.usage(one) for one in map(command_of, unread) if one)
    if fault := next(chain(faults, usages), None):
        raise fault
    commands = request.commands
    if not (commands and all(found) and all(one.who or one in READS for one in commands)):
        raise Refusal(
            f"'{text}' is not a game master's command. The shell takes only their proper "
            "spelling, which 'help master' and 'help club' list."
        )
    is_trial = not confirmed and any(command.confirms for command in commands)
    call = run_items(tx, request, OPERATOR, is_trial)
    receipt = Receipt(notes=call.notes, is_preview=is_trial)
    notices = [receipt, *(call.previews if is_trial else call.notices)]
    return tx.table(table_id) if table_id else None, notices
