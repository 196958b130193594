"""Shows on a terminal that long work is going on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

Show = Callable[[int, int], None]
"""Takes how much of the work is done, and of how much."""

_terminal = Lock()


def show_nothing(done: int, total: int) -> None:
    pass


@contextmanager
def progress(title: str) -> Iterator[Show]:
    """Show a bar, which counts the seconds. Within another one, it shows nothing."""
    if _terminal.locked() or not sys.stderr.isatty():
        yield show_nothing
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = (title, BarColumn(), "{task.fields[count]}", TimeElapsedColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(title, total=None, count="")

    def show(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total, count=f"{done:,}/{total:,}")

    with _terminal, bar:
        yield show
