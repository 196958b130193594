"""The second process, for real."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import pytest

from adjudicator.worker import background
from adjudicator.worker.background import Background, JobFailed
from tests.outside import ROOT

pytestmark = pytest.mark.slow

# A workshop here is a dictionary, and a job is a piece of Python.
ORPHAN = """
import asyncio, os
from tests.worker.test_background import Background, run

async def main():
    with (apart := Background({}, dict)).apart():
        print(await run(apart, "os.getpid()"), flush=True)
        await run(apart, "os.kill(os.getppid(), 9) or time.sleep(600)")

asyncio.run(main())
"""


def evaluate(workshop, source):
    return eval(source, {"os": os, "time": time, "workshop": workshop})


def run(apart, source):
    return apart.run(evaluate, source)


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


def test_the_process_starts_when_needed_and_again_after_a_crash_or_a_rest(monkeypatch):
    async def main():
        apart = Background({}, dict)
        assert await run(apart, "os.getpid()") == os.getpid()
        with apart.apart():
            first = await run(apart, "os.getpid()")
            assert first != os.getpid() and await run(apart, "os.nice(0)") >= background.NICENESS
            with pytest.raises(JobFailed, match="KeyError: 'lacking'"):
                await run(apart, "workshop['lacking']")
            with pytest.raises(FileNotFoundError):
                await run(apart, "open('/no/such/file')")
            job = asyncio.ensure_future(run(apart, "time.sleep(600)"))
            await asyncio.sleep(0.1)
            os.kill(first, signal.SIGKILL)
            with pytest.raises(OSError, match="ended unexpectedly"):
                await job
            monkeypatch.setattr(background, "IDLE_SECONDS", 0)
            second = await run(apart, "os.getpid()")
            await asyncio.sleep(0.1)
            assert second != first and has_ended(second)

    asyncio.run(main())


def test_the_process_ends_in_mid_job_with_a_worker_that_is_killed():
    # The output stays open, and so this waits, for as long as any process of the worker's lives.
    ended = subprocess.run(
        [sys.executable, "-c", ORPHAN], cwd=ROOT, capture_output=True, text=True, timeout=120
    )
    assert ended.returncode == -signal.SIGKILL and has_ended(int(ended.stdout))
