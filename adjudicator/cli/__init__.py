"""The `adjudicator` command. Each subcommand imports what it needs, so that all start quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli import (
    archive,
    backup,
    check,
    demo,
    game,
    health,
    init,
    mail,
    master,
    playtest,
    replay,
    run,
    verify,
)
from adjudicator.cli.shared import harmless
from adjudicator.games.protocol import Refusal

app = typer.Typer(
    help="A play-by-email judge for board games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(init.init)
app.command()(check.check)
app.command()(run.run)
app.command()(health.health)
app.command()(run.deliver)
app.add_typer(game.app, name="game")
app.command()(master.master)
app.add_typer(mail.app, name="mail")
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(replay.replay)
app.command()(playtest.playtest)
app.command()(verify.verify)
app.command()(archive.archive)


@app.callback()
def _options(
    context: typer.Context,
    config: Annotated[Path, typer.Option(metavar="FILE", help="The settings file.")] = Path(
        "adjudicator.toml"
    ),
) -> None:
    context.obj = config


def _cause(error: Exception) -> str | None:
    """One line for a failure that the operator can put right; None for a bug."""
    from sqlalchemy.exc import DatabaseError

    from adjudicator.mail.transport import TransportError

    if isinstance(error, DatabaseError):
        return f"The database cannot be used: {str(error.orig).splitlines()[0]}."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, Refusal | TransportError | OSError) else None


def main() -> None:
    try:
        app(prog_name="adjudicator")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if (cause := _cause(error)) is None:
            raise
        sys.exit(f"adjudicator: {harmless(cause)}")
