"""`adjudicator check`."""

import asyncio
from typing import Annotated

import typer

from adjudicator.games.protocol import Refusal


def check(
    context: typer.Context,
    wait: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="How long a test mail may take.")
    ] = 30,
) -> None:
    """Try the settings, the database, IMAP and SMTP, and say what to fix."""
    from adjudicator import checkup, settings
    from adjudicator.worker import Worker

    loaded = settings.load(context.obj)
    print(f"{'ok':<9}{'settings':<14}{context.obj}")
    worker = Worker(loaded.judge(), loaded)

    async def failures() -> list[str]:
        failed = []
        async for found in checkup.examine(worker, loaded, wait):
            print(f"{found.verdict:<9}{found.part:<14}{found.text}", flush=True)
            failed += [f"{found.part}: {found.text}"] * (found.verdict == "failed")
        return failed

    if failed := asyncio.run(failures()):
        raise Refusal(failed[0])
    print("All is well. Start the judge with 'adjudicator run'.")
