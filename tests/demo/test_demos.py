"""The demos, each run to its end as a process. In CI, the games are run from fresh installs."""

import asyncio
import gc
import os
import subprocess
import sys

import pytest

from adjudicator.demo.servers import post_office
from tests.games.playing import GAMES
from tests.outside import ROOT
from tests.rig.club import real_shell


def run(*command, cwd):
    """Return what a program has printed, where it cannot see the checkout."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def install(source, folder):
    """Install the judge and the example game into a new environment, and return the command."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    python, package = folder / "venv/bin/python", f"git+file://{ROOT}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
        (package,) = folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-compile", package, ROOT / "docs/example-game", cwd=folder)
    return python.with_name("adjudicator")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "source"), list(zip(GAMES, ("wheel", "git"), strict=True)))
def test_the_demo_plays_to_the_end_and_leaves_its_mails(tmp_path, game, source):
    if os.environ.get("CI"):  # an install needs the network
        installed = install(source, tmp_path)
        assert "The game is over" in run(installed, "demo", "bids", cwd=tmp_path).stdout
        done = run(installed, "demo", game, cwd=tmp_path)
    else:
        done = real_shell("demo", game, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "The game is over" in done.stdout
    index = (tmp_path / f"demo-mail/{game}-1/index.html").read_text()
    assert index.count("Game over") == 4
    assert "Not accepted" not in index
    page = tmp_path / f"demo-mail/{game}-1/archive/games/demo/index.html"
    assert done.stdout.endswith(f"open {page.as_uri()}\n") and "Won by" in page.read_text()


@pytest.mark.slow
def test_the_demo_plays_a_season(tmp_path):
    done = real_shell("demo", "league", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "The league spring is over" in done.stdout
    assert "Not accepted" not in (tmp_path / "demo-mail/league-1/index.html").read_text()
    games = (tmp_path / "demo-mail/league-1/archive/games").glob("*/record.json")
    assert len(list(games)) == 5


def test_the_demos_connections_outlive_a_garbage_collection():
    """Python 3.13 collects an unheld task here, and 3.11 does not."""

    async def ask_after_collecting():
        async with post_office(["judge@example.org"], lambda *_: None) as office:
            link = office.mailboxes["judge@example.org"]
            gc.collect()
            return await link.call(link.client.noop(), "NOOP")

    assert asyncio.run(ask_after_collecting())


@pytest.mark.slow
def test_a_person_takes_a_seat_in_the_demo(tmp_path):
    done = real_shell(
        "demo", "--play", cwd=tmp_path, stdin="yes\n\nbot\nbuy 9 tower\n\nbot\nquit\n"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Your move, Guest" in done.stdout
    assert "Not accepted" in done.stdout
