"""`adjudicator backup` and `adjudicator restore`."""

from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli.shared import open_judge
from adjudicator.progress import progress


def backup(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="The file to write.")]
) -> None:
    """Copy every game and mail to one file. The worker can keep running."""
    from adjudicator.store.backup import back_up

    database = open_judge(context).database
    with progress("Copying"):
        back_up(database, file)
    print(f"Wrote {file}. It holds every hand and key, so keep it private.")


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A backup.")],
    quiet: Annotated[
        bool, typer.Option("--quiet", help="Tell no player, as when the judge only moves.")
    ] = False,
) -> None:
    """Put a backup in the place of all that is stored, which is backed up first."""
    from adjudicator.store import backup as backups

    judge = open_judge(context)
    with progress("Restoring"):
        saved = backups.restore(database := judge.database, file, not quiet)
        has_erased = False
        while judge.run_erasure(judge.clock()):
            has_erased = True
    print(f"Restored {file} to {database.name}.")
    if has_erased:
        print("Whoever was erased after the backup was taken has been erased again.")
    if saved:
        print(f"What was there before is in {saved}.")
    if not quiet:
        print("The worker will tell and prompt everyone whose game may have gone back.")
