"""A command is a function with its own pattern, help and examples. `command` registers one."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from inspect import getdoc
from typing import Any, Literal

from adjudicator import times
from adjudicator.club import leagues, members
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed
from adjudicator.judge import admission
from adjudicator.judge.request import Sender
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import CommandHelp, Forecast, Note, Notice, Preview
from adjudicator.store import games
from adjudicator.store.tables import GameRow, PendingRow, PersonRow, SeatRow, Stage

BECAUSE = "[[,] because [:] <rest>]"
"""Ends the pattern of a command that takes a reason."""
MODULES = (
    "info",
    "lobby",
    "ending",
    "orders",
    "practice",
    "press",
    "marks",
    "absence",
    "account",
    "master",
    "calendar",
    "corrections",
    "disputes",
    "leagues",
    "organising",
    "members",
    "roster",
    "sheets",
)
"""Those that have commands, in the order in which help lists them."""


@dataclass
class Call:
    """One mail being carried out, and its answer so far.

    A trial runs the same code and is rolled back. Of its answer, only the `previews`, the
    `order_notes` and the `forecast` are sent.
    """

    tx: Transaction
    sender: Sender
    table_id: int | None
    is_trial: bool
    confirming: PendingRow | None = None
    is_guess: bool = False
    """Whether the items are the judge's reading of looser words."""
    notes: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    previews: list[Preview] = field(default_factory=list)
    order_notes: list[str] = field(default_factory=list)
    forecast: Forecast | None = None
    first_turn: int | None = None
    """The turn in which the mail came, if its own orders have moved the game on since."""
    first_correction: int | None = None

    @property
    def table(self) -> Table | None:
        """The table that the answer is about. Commands such as `join` change it."""
        return self.tx.table(self.table_id) if self.table_id else None

    @table.setter
    def table(self, table: Table | None) -> None:
        self.table_id = table.row.id if table else None

    @property
    def master(self) -> str | None:
        """The address behind a master's command; None from the shell."""
        return self.sender.address or None

    @property
    def is_club_master(self) -> bool:
        return self.master is None or self.tx.config.is_master(self.master)

    @property
    def is_master(self) -> bool:
        """Whether the sender has a master's power at the table that the mail is about."""
        return self.master is None or self.tx.is_master(self.master, self.table)

    def runs_league(self, name: str) -> bool:
        """Return whether the sender is the own master of that league, or of that table's."""
        session = self.tx.session
        table = games.named(session, name)
        own = leagues.mastered_by(session, self.sender.address)
        return any(one.name == name.lower() or (table and table.league_id == one.id) for one in own)

    def mastered(self) -> Sequence[GameRow]:
        """Return the running games at which the sender has a master's power."""
        if self.is_club_master:
            return games.in_stage(self.tx.session, Stage.RUNNING)
        own = games.mastered_by(self.tx.session, self.sender.address)
        return [row for row in own if row.stage == Stage.RUNNING]

    @property
    def person(self) -> PersonRow:
        """The sender. A stranger's row is not stored."""
        return self.tx.person(self.sender.address)

    @property
    def member(self) -> PersonRow:
        """The sender, with a row that is stored."""
        return self.tx.member(self.sender.address)

    @property
    def zone(self) -> str:
        """The sender's time zone; or the club's, for someone who has none."""
        if (person := self.person).id:
            return person.timezone
        return self.tx.config.member_defaults.get("timezone", "UTC")

    @property
    def today(self) -> date:
        return times.day_in(self.zone, self.tx.now)

    @property
    def own_name(self) -> str:
        """The sender's name in the club, or for a newcomer one from their mail."""
        return self.person.name or members.first_name(self.sender.name, self.sender.address)

    def leave_table(self) -> None:
        """Let the answer be about no table, unless it is the reply to a table's mail."""
        if not self.sender.is_at_a_table:
            self.table = None

    def say(self, note: str) -> None:
        """Add a sentence to the receipt."""
        self.notes.append(note)

    def show(self, notice: Notice) -> None:
        """Add a notice to the answer."""
        self.notices.append(notice)

    def would(self, summary: str) -> None:
        """Say what the command does, for someone who has yet to confirm it."""
        if self.previews and self.previews[-1] == Preview(said := self.previews[-1].summary):
            self.previews[-1] = Preview(f"{said} {summary}")
        else:
            self.previews.append(Preview(summary))

    def would_pass_on(self, reason: str | None, reader: str) -> None:
        if reason:
            self.would(f'{reader} will read your reason: "{announce.whole_reason(reason)}"')

    def state(self, outcome: str) -> None:
        """Say something in the same words before a yes and after it."""
        self.would(outcome)
        self.say(outcome)

    def tell_each(self, addresses: Iterable[str], text: str, reason: str | None = None) -> None:
        """Write one mail about the sender's act to each of those people, but not to the sender."""
        for address in sorted({*addresses} - {self.sender.address}):
            announce.to_person(self.tx, address, text, reason)

    def ask_for_yes(self, address: str, why: str, line: str, on_behalf: str | None = None) -> None:
        """Ask someone else to agree to a line, which is then carried out in their name."""
        admission.check_asking(self.tx, asker := self.sender.address, address)
        pending = PendingRow(address=address, lines=[line], asked_by=asker, on_behalf=on_behalf)
        self.tx.tell(address, None, Note(why), self.tx.ask(pending))

    def at_table(self) -> Table:
        if self.table:
            return self.table
        rows = games.played_by(self.tx.session, self.sender.address)
        if self.is_club_master or self.mastered():
            raise Refusal("Say which game, with a first line such as 'game friday'.")
        if not rows:
            raise Refusal("You are not in any game. 'list' shows the tables with free seats.")
        if len(rows) == 1 and not (only := self.tx.read_table(rows[0])).is_installed:
            raise Refusal(only.why_missing)
        raise Refusal(
            f"You play in {listed(row.name for row in rows)}. Reply to a mail of the game that you "
            f"mean, or begin with a line such as 'game {rows[-1].name}'."
        )

    def under_way(self, or_over: bool = False) -> Table:
        table = self.at_table()
        if not table.started:
            raise Refusal(f"The game {table.name} has not started.")
        if table.ended and not (or_over and table.position.over):
            raise Refusal(f"The game {table.name} is over.")
        return table

    def playing(self, or_over: bool = False) -> tuple[Table, SeatRow]:
        """Return the game that is under way, and the sender's seat in it."""
        self.under_way(or_over)
        return self.seated()

    def seated(self) -> tuple[Table, SeatRow]:
        table = self.at_table()
        if seat := table.seat_of(self.sender.address):
            return table, seat
        for_master = " For a player, write 'override NICK:' and all their orders, joined by ';'."
        is_running = table.row.stage == Stage.RUNNING
        raise Refusal(
            f"You have no seat in {table.name}."
            + (for_master if self.is_master and is_running else "")
        )


@dataclass(frozen=True, eq=False)
class Command:
    usage: str
    help: str
    examples: tuple[str, ...]
    pattern: str | None
    """In the language of `engine.patterns`, with the pieces of `grammar`: the arguments of
    `run`.
    """
    run: Callable[..., None]
    chatter: Collection[str] = ()
    """First arguments that make the line chatter, unless a table has that name."""
    changes: bool = False
    """It needs proof of its sender."""
    at_table: bool = False
    """That proof must be for this table."""
    confirms: bool = False
    """It is only tried, until a yes."""
    corrects: bool = False
    """That yes is good only while the game stands still."""
    verbatim: bool = False
    """Its text keeps its punctuation."""
    who: Literal["club", "master", "creator"] | None = None
    """It is for the club's masters; for those and a table's own; or for its creator too."""
    of_league: bool = False
    """Its first name is a league's or one of its tables', whose own master may use it too."""
    names_known: bool = False
    """It is chatter unless its first argument is the name of a league or a member."""
    for_others: str = ""
    """What someone who may not use it can do instead."""

    @property
    def module(self) -> str:
        return self.run.__module__.rpartition(".")[2]

    @property
    def is_of_club(self) -> bool:
        """Whether `help club` lists it, and so no other help."""
        return self.who == "club" or (
            self.module in ("leagues", "members", "calendar", "roster") and not self.who
        )

    @property
    def word(self) -> str:
        return self.usage.partition(" ")[0].rstrip(":")

    @property
    def described(self) -> CommandHelp:
        return CommandHelp(self.word, self.usage, self.help, self.examples, self.who)

    def call(self, call: Call, arguments: Sequence[Any]) -> None:
        name = next((one for one in arguments if isinstance(one, str)), "")
        is_theirs = self.of_league and call.runs_league(name)
        if self.who == "club" and not (call.is_club_master or is_theirs):
            raise Refusal(
                f"Only a master of the whole club can use '{self.word}'. {self.for_others}".strip()
            )
        if self.who and not (
            is_theirs or call.is_master or (not self.at_table and call.mastered())
        ):
            if self.who == "master":
                own = listed(row.name for row in call.mastered())
                elsewhere = f" You are the master only of {own}." if own else ""
                raise Refusal(f"Only a game master can use '{self.word}'.{elsewhere}")
            if call.at_table().row.creator != call.sender.address:
                raise Refusal(f"Only a game master or the table's creator can use '{self.word}'.")
        before = call.table_id
        self.run(call, *arguments)
        if self.who == "club" and call.table_id == before:
            call.leave_table()


COMMANDS: list[Command] = []
Registrar = Callable[[Callable[..., None]], Command]


def command(usage: str, pattern: str | None, *examples: str, **traits: Any) -> Registrar:
    """Register a function as a command. Its docstring is its help."""

    def register(run: Callable[..., None]) -> Command:
        text = " ".join((getdoc(run) or "").split())
        COMMANDS.append(made := Command(usage, text, examples or (usage,), pattern, run, **traits))
        COMMANDS.sort(key=lambda one: MODULES.index(one.module))
        return made

    return register


def table_command(usage: str, pattern: str | None, *examples: str, **traits: Any) -> Registrar:
    """Register a command that changes something at the mail's table."""
    return command(usage, pattern, *examples, changes=True, at_table=True, **traits)


def master_command(usage: str, pattern: str, *examples: str, **traits: Any) -> Registrar:
    """Register a master's command. Its last argument is the reason, from an optional `because`."""
    traits = {"who": "master", "changes": True, "at_table": True, **traits}
    return command(usage, f"{pattern} {BECAUSE}", *examples, **traits)


def club_command(usage: str, pattern: str, *examples: str, **traits: Any) -> Registrar:
    traits = {"who": "club", "changes": True, **traits}
    return command(usage, pattern, *examples, **traits)


def league_command(usage: str, pattern: str, *examples: str, **traits: Any) -> Registrar:
    return club_command(usage, pattern, *examples, of_league=True, **traits)
