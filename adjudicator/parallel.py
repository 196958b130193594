"""Spreads long work in the shell over the machine's cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[T], R], items: Sequence[T], jobs: int) -> Iterator[R]:
    """Yield the results in order, from so many processes. One job needs no other process.

    Raise `ChildProcessError` if one of them is killed.
    """
    if (jobs := min(jobs, len(items))) < 2:
        yield from map(work, items)
        return
    # Forking would copy the progress bar's thread and locks. Ctrl-C is for this process alone.
    pool = ProcessPoolExecutor(
        jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from pool.map(work, items)
    except BrokenProcessPool:
        raise ChildProcessError("One of the processes that shared the work was killed.") from None
    finally:
        pool.shutdown(cancel_futures=True)
