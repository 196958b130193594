"""The second process, for real."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from multiprocessing.connection import Connection

import pytest

from adjudicator.cli.run import until_stopped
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
CUT_OFF = """
import asyncio
from adjudicator.cli.run import until_stopped
from tests.worker.test_background import Background, stall_in_sending

async def main():
    with (apart := Background({}, dict)).apart():
        try:
            await apart.run(stall_in_sending, "END")
        except OSError:
            print("lost")

asyncio.run(until_stopped(main()))
print("stopped")
"""


def stall_in_sending(workshop, source):
    """Have the next result stop after the bytes that give its length."""
    send = Connection._send

    def send_only_the_first(connection, data):
        send(connection, data)
        evaluate(workshop, source)
        time.sleep(600)

    Connection._send = send_only_the_first
    return bytes(1_000_000)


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


@pytest.mark.parametrize("end", ["os.kill(os.getpid(), 9)", "os.kill(os.getppid(), 15)"])
def test_the_worker_does_not_wait_for_the_rest_of_a_result_that_is_cut_off(end):
    script = CUT_OFF.replace("END", end)
    ended = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    assert ended.stdout == ("lost\nstopped\n" if "9" in end else "stopped\n"), ended.stderr


def test_the_process_ends_in_mid_job_with_a_worker_that_is_killed():
    # The output stays open, and so this waits, for as long as any process of the worker's lives.
    ended = subprocess.run(
        [sys.executable, "-c", ORPHAN], cwd=ROOT, capture_output=True, text=True, timeout=120
    )
    assert ended.returncode == -signal.SIGKILL and has_ended(int(ended.stdout))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_every_process_leaves_the_stopping_to_the_worker(stop):
    async def main():
        with (apart := Background({}, dict)).apart():
            job = asyncio.ensure_future(run(apart, "os.getpid()"))
            await asyncio.sleep(0)  # it has only just been started
            os.kill(pid := multiprocessing.active_children()[0].pid, stop)
            assert await job == pid

    asyncio.run(main())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_work_in_the_same_process_between_two_jobs(stop):
    done = []

    async def main():
        for _ in range(100):
            done.append(await run(Background({}, dict), f"os.kill(os.getpid(), {stop})"))

    asyncio.run(until_stopped(main()))
    assert 0 < len(done) < 5
