"""The judge as an operator installs it. It needs the network, so only `.ci/run` runs it."""

import os
import subprocess
import sys

import pytest

from tests.games.playing import GAMES
from tests.outside import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("CI"), reason="installs packages; set CI=true"),
]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("source", "built_in"), list(zip(("wheel", "git"), GAMES, strict=True)))
def test_it_runs_outside_the_checkout(tmp_path, source, built_in):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    python, package = tmp_path / "venv/bin/python", f"git+file://{ROOT}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    example = ROOT / "docs/example-game"
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", package, example, cwd=tmp_path)
    for game in ("bids", built_in):
        assert "The game is over" in run(
            python.with_name("adjudicator"), "demo", game, cwd=tmp_path
        )
