"""`adjudicator run` and `adjudicator deliver`."""

import asyncio
import ctypes
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from adjudicator.cli.shared import open_judge
from adjudicator.engine.game import Refusal
from adjudicator.mail.parse import limits
from adjudicator.progress import progress


def run(
    context: typer.Context,
    once: Annotated[bool, typer.Option("--once", help="Do what is due, then stop.")] = False,
    now: Annotated[
        str | None, typer.Option(metavar="TIME", help="With --once: set the clock (ISO 8601).")
    ] = None,
) -> None:
    """Fetch mail, judge it and send the answers."""
    from adjudicator.judge.service import wall_clock
    from adjudicator.settings import settings_file
    from adjudicator.worker.background import LOG_FORMAT
    from adjudicator.worker.loop import Worker

    if now and not once:
        raise typer.BadParameter("it needs --once", param_hint="--now")
    moment = _moment(now) if now else None
    loaded = settings_file.load(context.obj)
    logging.basicConfig(format=LOG_FORMAT, level=logging.WARNING)
    # A run from cron says nothing unless something is wrong.
    logging.getLogger("adjudicator").setLevel(logging.WARNING if once else logging.INFO)
    worker = Worker(loaded.judge(lambda: moment or wall_clock()), loaded)
    if once:
        with progress("Working"):
            asyncio.run(until_stopped(worker.once()))
    else:
        # What is loaded by now stays, so the collector need not look through it again and again.
        gc.freeze()
        gc.set_threshold(10_000)
        _give_memory_back()
        asyncio.run(until_stopped(worker.serve()))
        logging.getLogger(__name__).info("Stopped.")


def _give_memory_back() -> None:
    """Left to itself, glibc keeps the room of freed pictures, in a heap for each thread."""
    mmap_threshold, arena_max = -3, -8
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(mmap_threshold, 256 * 1024)
        mallopt(arena_max, 1)


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        message = f"'{text}' is not a time such as 2031-03-14T18:00:00Z"
        raise typer.BadParameter(message, param_hint="--now") from None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM end the work between two transactions."""
    task = asyncio.create_task(work)
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


def deliver(context: typer.Context) -> None:
    """Store one mail from standard input, for a mail server's pipe."""
    judge = open_judge(context)
    if not (raw := limits.take(sys.stdin.buffer)).strip():
        raise Refusal("There was no mail on standard input.")
    judge.receive(raw)
