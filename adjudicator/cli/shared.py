"""Arguments and output that several subcommands have in common."""

import json
import shlex
import sqlite3
from typing import TYPE_CHECKING, Annotated

import typer

from adjudicator.engine.game import Refusal
from adjudicator.record.position import Position

if TYPE_CHECKING:
    from adjudicator.judge.service import Judge
    from adjudicator.outbox.writer import Writer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
AsPlayer = Annotated[
    str | None, typer.Option("--as", metavar="PLAYER", help="Show what this player sees.")
]
Steps = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Take only the first N entries of the log.")
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="An option of the game. Repeat for more."),
]


def open_judge(context: typer.Context) -> "Judge":
    from adjudicator.settings import settings_file

    return settings_file.load(context.obj).judge()


def tallied(judge: "Judge") -> "Judge":
    """Return the judge, once it has noted the results of all games that have ended."""
    while judge.run_tally(judge.clock()):
        pass
    return judge


def open_with_writer(context: typer.Context) -> tuple["Judge", "Writer"]:
    from adjudicator.outbox.writer import Writer
    from adjudicator.settings import settings_file

    judge = (loaded := settings_file.load(context.obj)).judge()
    return judge, Writer(judge.config, loaded.renderer)


def command_line(context: typer.Context, command: str) -> str:
    """Return what to type next, with the same settings file."""
    config = [] if str(context.obj) == "adjudicator.toml" else ["--config", str(context.obj)]
    return shlex.join(["adjudicator", *config, command])


def print_position(
    position: Position, player: str | None, as_json: bool, awaited: list[int] | None = None
) -> None:
    seat = None if player is None else position.seat_of(player)
    if as_json:
        print(json.dumps(position.summary(seat, awaited)))
        return
    from adjudicator.reports.render import Renderer

    renderer = Renderer()
    page = renderer.page("position.j2", steps=len(position.steps), **position.facts(seat, awaited))
    print(renderer.text(page), end="")


def cause_of(error: Exception) -> str | None:
    """Return one line for a failure that the operator can put right, or None for a bug."""
    from sqlalchemy.exc import DatabaseError

    from adjudicator.mail.transport.base import TransportError

    if isinstance(error, DatabaseError):
        return f"The database cannot be used: {str(error.orig).splitlines()[0]}."
    if isinstance(error, sqlite3.DatabaseError):
        return f"The database cannot be used: {error}."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, Refusal | TransportError | OSError) else None


def harmless(text: str) -> str:
    """Replace control characters, so that a mail or a record cannot steer the terminal."""
    return "".join(one if one.isprintable() or one == "\n" else "?" for one in text)
