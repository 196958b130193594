"""Runs long work in a second process at low priority, so that it never slows the mail.

The process starts with the first job, and ends when it has been idle for a while. A job only
returns what it has worked out, or writes files that can be written again. So the process may be
killed at any moment, and the worker then asks again.
"""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from jinja2 import TemplateError

from adjudicator.judge.service import PASSING

IDLE_SECONDS = 60  # after which a resting worker is one process again
CALM_SECONDS = 2  # from asking for an urgent job, until one that nobody waits for may start
NICENESS = 10
LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"

W = TypeVar("W")
T = TypeVar("T")


class JobFailed(Exception):
    """Stands for any error that is not passing, since not all can go from process to process."""


class Background(Generic[W]):
    """Runs the methods of a `workshop`, one at a time and in the order in which they are asked for.

    `open_another` makes the second process's own workshop. Outside `apart`, jobs run at once in
    this process, which suits a worker that has no mail to handle meanwhile.
    """

    def __init__(self, workshop: W, open_another: Callable[[], W]) -> None:
        self.workshop, self._open_another = workshop, open_another
        self._turn: asyncio.Lock | None = None
        self._pool: ProcessPoolExecutor | None = None
        self._stopping = ExitStack()
        self._idle: asyncio.TimerHandle | None = None
        self._calm_from = 0.0

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Use the second process until the end of this block."""
        self._turn = asyncio.Lock()
        try:
            yield
        finally:
            self._turn = None
            self._stop()

    async def run_first(self, job: Callable[..., T], *arguments: object) -> T:
        """Run an urgent job. While such jobs keep coming, those of `run_last` wait."""
        self._calm_from = time.monotonic() + CALM_SECONDS
        return await self.run(job, *arguments)

    async def run_last(self, job: Callable[..., T], *arguments: object) -> T:
        while (left := self._calm_from - time.monotonic()) > 0:
            await asyncio.sleep(left)
        return await self.run(job, *arguments)

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        """Return `job(workshop, *arguments)`. Raise `OSError` if the process has died."""
        if self._turn is None:
            return job(self.workshop, *arguments)
        async with self._turn:
            loop = asyncio.get_running_loop()
            if self._idle:
                self._idle.cancel()
            try:
                return await loop.run_in_executor(self._pool or self._start(), _do, job, arguments)
            except BrokenProcessPool:
                self._stop()
                raise OSError("The process for long work has ended unexpectedly") from None
            finally:
                self._idle = loop.call_later(IDLE_SECONDS, self._stop)

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        theirs, ours = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, context, _begin, (self._open_another, theirs))
        self._stopping.enter_context(self._pool)
        self._stopping.enter_context(theirs)
        self._stopping.enter_context(ours)
        return self._pool

    def _stop(self) -> None:
        self._pool = None
        self._stopping.close()


_workshop: Any = None


def _begin(open_workshop: Callable[[], object], lifeline: Connection) -> None:
    """Set the second process up. It ends once the worker closes the `lifeline`, or dies."""
    global _workshop

    def end_with_the_worker() -> None:
        lifeline.poll(None)
        os._exit(0)

    threading.Thread(target=end_with_the_worker, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the worker
    os.nice(NICENESS)
    logging.basicConfig(format=LOG_FORMAT)
    _workshop = open_workshop()
    gc.freeze()
    gc.set_threshold(10_000)


def _do(job: Callable[..., T], arguments: tuple[object, ...]) -> T:
    try:
        return job(_workshop, *arguments)
    except Exception as error:
        if isinstance(error, PASSING) and not isinstance(error, TemplateError):
            raise
        raise JobFailed(f"{type(error).__name__}: {error}") from error
