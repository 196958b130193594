"""The machine's clock jumps under a running worker."""

import asyncio
import json
from datetime import datetime, timedelta

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.judge.service import wall_clock
from adjudicator.worker import timers
from adjudicator.worker.loop import Worker
from tests.rig.club import JUDGE, shell


def problems(club):
    """Return what `health` says by the machine's own clock."""
    return " ".join(json.loads(shell("health", "--json", cwd=club.folder).stdout)["problems"])


@pytest.mark.settings("poll_seconds = 0.05")
@pytest.mark.parametrize("days", [1, -20_000])
def test_polling_goes_on_when_the_clock_is_put_right(club, monkeypatch, days):
    error = [timedelta(days)]

    class Wrong(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + error[0]

    for module in ("apscheduler.schedulers.base", timers.__name__):
        monkeypatch.setattr(f"{module}.datetime", Wrong)
    monkeypatch.setattr(timers, "LOOK_SECONDS", 0.02)
    judge = club.settings.judge(lambda: wall_clock() + error[0])
    (worker := Worker(judge, club.settings)).archivist.keep_up = asyncio.Event().wait

    async def answered(name):
        mail = new_mail(f"{name}@example.org", JUDGE, "", "hello")
        (club.folder / "in/new" / name).write_bytes(mail.as_bytes())
        while not any(f"{name}@" in one.read_text() for one in (club.folder / "out/new").iterdir()):
            await asyncio.sleep(0.02)

    async def run():
        serving = asyncio.create_task(worker.serve())
        async with asyncio.timeout(30):
            await answered("ann")
            error[0] = timedelta(0)
            for name in ("bob", "cy"):  # the scheduler may still wake once by the old time
                await answered(name)
                await asyncio.sleep(0.1)
        serving.cancel()
        await asyncio.wait([serving])

    asyncio.run(run())
    judge.database.close()
    assert problems(club) == ""


def test_a_poll_in_the_future_is_no_sign_of_health(club):
    club.now = wall_clock() + timedelta(hours=1)
    club.run()
    assert "dated in the future" in problems(club)
