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
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from adjudicator.judge.service import describe_error
from adjudicator.outbox.dispatcher import is_passing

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
        self._process: _Process | None = None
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
            await asyncio.sleep(0)  # so that the worker can be stopped between jobs
            return job(self.workshop, *arguments)
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            self._process = self._process or _Process(self._open_another)
            try:
                result: T | Exception = await self._process.ask(job, arguments)
            except (EOFError, OSError):
                self._stop()
                raise OSError("The process for long work has ended unexpectedly") from None
            finally:
                self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._stop)
        if isinstance(result, Exception):
            raise result
        return result

    def _stop(self) -> None:
        if self._process:
            self._process.stop()
        self._process = None


class _Process:
    """The second process, at the other end of a pipe.

    A `ProcessPoolExecutor` would wait for ever if its process died while sending a long result.
    """

    def __init__(self, open_workshop: Callable[[], object]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(open_workshop, theirs))
        # Ctrl-C and systemd signal every process, but stopping is for the worker alone. The new
        # process inherits this mask. The tracker would lift it, and so starts first.
        resource_tracker.ensure_running()
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
        try:
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            theirs.close()
        self._thread = ThreadPoolExecutor(1, "background")

    async def ask(self, job: Callable[..., object], arguments: tuple[object, ...]) -> Any:
        def exchange() -> Any:
            self._pipe.send((job, arguments))
            return self._pipe.recv()

        return await asyncio.wrap_future(self._thread.submit(exchange))

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._thread.shutdown(cancel_futures=True)
        self._pipe.close()


def _serve(open_workshop: Callable[[], object], pipe: Connection) -> None:
    """Do the jobs that come through the pipe, and send back each one's result or error."""
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
    os.nice(NICENESS)
    logging.basicConfig(format=LOG_FORMAT)
    workshop = open_workshop()
    gc.freeze()
    gc.set_threshold(10_000)
    with suppress(EOFError, ConnectionError):
        while True:
            job, arguments = pipe.recv()
            try:
                result = job(workshop, *arguments)
            except Exception as error:
                result = error if is_passing(error) else JobFailed(describe_error())
            pipe.send(result)


def _end_with_the_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(0)
