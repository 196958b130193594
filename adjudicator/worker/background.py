"""Keeps long work in a thread, such as a replay page, from slowing the mail down.

Beside a busy thread, each of the judge's calls to the database would wait for the GIL.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 2  # seconds for which long work stands still while there is mail to handle
SHORTEST_RUN = 0.1  # seconds for which it then goes on regardless, so that it ends at last


class Background:
    def __init__(self) -> None:
        self._holds, self._is_quiet = 0, threading.Event()
        self._is_quiet.set()
        self._runs_until = 0.0

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Put this around work on mail."""
        self._holds += 1
        self._is_quiet.clear()
        try:
            yield
        finally:
            self._holds -= 1
            if not self._holds:
                self._is_quiet.set()

    def pause(self) -> None:
        """Call this from the thread, between small pieces of its work."""
        if time.monotonic() > self._runs_until and not self._is_quiet.wait(LONGEST_WAIT):
            self._runs_until = time.monotonic() + SHORTEST_RUN
