"""The `adjudicator` command. Each subcommand imports what it needs, so that all start quickly."""

import atexit
import gc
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
    league,
    login,
    mail,
    master,
    person,
    playtest,
    replay,
    review,
    run,
    sheets,
    verify,
)
from adjudicator.cli.shared import cause_of, harmless

app = typer.Typer(
    help="A play-by-email judge for board games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(init.init)
app.command()(login.login)
app.command()(check.check)
app.command()(run.run)
app.command()(health.health)
app.command()(run.deliver)
app.add_typer(game.app, name="game")
app.add_typer(league.app, name="league")
app.add_typer(person.app, name="person")
app.add_typer(sheets.app, name="results")
app.command()(master.master)
app.add_typer(mail.app, name="mail")
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(replay.replay)
app.command()(review.review)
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


def main() -> None:
    # Left to itself, the collector takes a third of a short command's time, and finds nothing.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name="adjudicator")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if (cause := cause_of(error)) is None:
            raise
        sys.exit(f"adjudicator: {harmless(cause)}")
