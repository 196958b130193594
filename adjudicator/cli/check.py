"""`adjudicator check`."""

from typing import Annotated

import typer

from adjudicator.cli.shared import command_line
from adjudicator.engine.game import Refusal


def check(
    context: typer.Context,
    wait: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="How long a test mail may take.")
    ] = 30,
) -> None:
    """Try the settings, the database, IMAP and SMTP, and say what to fix."""
    import asyncio

    from adjudicator.admin import checkup
    from adjudicator.settings import settings_file
    from adjudicator.worker.loop import Worker

    loaded = settings_file.load(context.obj)
    source = context.obj if context.obj.exists() else "the environment"
    print(f"{'ok':<9}{'settings':<14}{source}")
    worker = Worker(loaded.judge(), loaded)

    async def findings() -> list[checkup.Finding]:
        seen = []
        async for found in checkup.examine(worker, loaded, wait):
            print(f"{found.verdict:<9}{found.part:<14}{found.text}", flush=True)
            seen.append(found)
        return seen

    seen = asyncio.run(findings())
    if failed := next((one for one in seen if one.verdict == "failed"), None):
        raise Refusal(f"{failed.part}: {failed.text}")
    but = ", but for the warnings" if any(one.verdict == "warning" for one in seen) else ""
    print(f"All is well{but}. Start the judge with '{command_line(context, 'run')}'.")
