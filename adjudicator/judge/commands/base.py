"""A mail command is a function with its own usage, help and examples."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from inspect import getdoc
from typing import Any

from adjudicator.games.protocol import Refusal
from adjudicator.games.words import listed
from adjudicator.judge.caller import Caller
from adjudicator.judge.desk import Desk, Receipt, Section
from adjudicator.judge.table import Table
from adjudicator.store import games
from adjudicator.store.tables import SeatRow


@dataclass
class Call:
    """One mail being carried out. `create` and `join` change the `table` that it is about."""

    desk: Desk
    caller: Caller
    table: Table | None
    receipt: Receipt
    sections: list[Section]
    report: bool = False

    def say(self, note: str) -> None:
        self.receipt.notes.append(note)

    def show(self, template: str, /, **facts: Any) -> None:
        self.sections.append(Section(template, facts))

    def at_table(self) -> Table:
        if self.table:
            return self.table
        names = [row.name for row in games.played_by(self.desk.session, self.caller.address)]
        if not names:
            raise Refusal("You are not in any game. 'list' shows the tables with free seats.")
        raise Refusal(
            f"You play in {listed(names)}. Reply to a mail of the game that you mean, "
            f"or begin with a line such as 'game {names[-1]}'."
        )

    def seated(self) -> tuple[Table, SeatRow]:
        table = self.at_table()
        if seat := table.seat_of(self.caller.address):
            return table, seat
        raise Refusal(f"You have no seat in {table.name}.")


@dataclass(frozen=True)
class Command:
    """`pattern` matches a whole line, and its groups are the arguments of `run`.

    A line that matches only `near` is refused with the usage. A command that `changes` anything
    needs proof of its sender; `at_table`, proof for that table.
    """

    usage: str
    help: str
    examples: tuple[str, ...]
    pattern: re.Pattern[str]
    near: re.Pattern[str] | None
    changes: bool
    at_table: bool
    run: Callable[..., None]

    @property
    def word(self) -> str:
        return self.usage.partition(" ")[0].rstrip(":")


COMMANDS: list[Command] = []


def command(
    usage: str,
    pattern: str | None = None,
    *examples: str,
    near: str | None = None,
    changes: bool = False,
    at_table: bool = False,
) -> Callable[[Callable[..., None]], Command]:
    def register(run: Callable[..., None]) -> Command:
        made = Command(
            usage=usage,
            help=" ".join((getdoc(run) or "").split()),
            examples=examples or (usage,),
            pattern=re.compile(pattern or usage, re.IGNORECASE),
            near=re.compile(near, re.IGNORECASE) if near else None,
            changes=changes,
            at_table=at_table,
            run=run,
        )
        COMMANDS.append(made)
        return made

    return register
