"""`adjudicator master`."""

from typing import Annotated

import typer

from adjudicator.cli.shared import open_judge


def master(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The game's name.")],
    command: Annotated[str, typer.Argument(help='Such as "rollback 40 because it was misread".')],
    yes: Annotated[bool, typer.Option("--yes", help="Confirm it.")] = False,
) -> None:
    """Give a game master's command. A correction is only shown, until you add --yes."""
    from adjudicator.judge.shell import run_master

    with open_judge(context).desk() as desk:
        told = run_master(desk, name, command, yes)
    print(told, end="")
