"""The release with migration 0007 was stopped in a league's round, while a move was cooling."""

import json
import lzma
from pathlib import Path

import pytest

from tests.club.helpers import finish, running
from tests.rig.club import Club, shell

STORED = Path(__file__).parent / "0007-mid-round"


@pytest.mark.long
def test_the_move_runs_and_the_season_goes_on_as_planned(tmp_path):
    (tmp_path / "judge.db").write_bytes(lzma.decompress((STORED / "season.db.xz").read_bytes()))
    club, was = (
        Club(tmp_path, has_archive=False),
        json.loads((STORED / "expected.json").read_text()),
    )
    club.wait(minutes=5)
    assert club.log("spring-r1t2") == was["log"]
    club.wait(minutes=10)
    assert club.log("spring-r1t2") == was["log"] + was["cooling"]
    season = json.loads(shell("league", "show", "spring", "--json", cwd=tmp_path).stdout)
    assert {one["name"]: one["wins"] for one in season["standings"]} == was["wins"]
    finish(club)
    assert running(club) == ["spring-r2t1", "spring-r2t2"]
    for name in running(club):
        assert [*club.position(name).setup.players] == was["tables"][name]


@pytest.mark.long
def test_an_absence_keeps_its_deadline_and_a_league_its_own_master(tmp_path):
    """Ann was away until 20 March, which gave her a deadline of 24 March."""
    (tmp_path / "judge.db").write_bytes(lzma.decompress((STORED / "absence.db.xz").read_bytes()))
    club = Club(tmp_path, has_archive=False)
    club["Ann"].write("status")
    assert "Deadline: Mon 24 Mar 2031, 00:00 UTC" in club["Ann"].reply("status")
    club.wait(days=9)
    assert "Overdue" not in club["Ann"].last.status
    club.wait(days=1)
    assert "Overdue" in club["Ann"].last.status
    club["Dep"].write("league set spring rounds 3")
    assert club["Dep"].reply("yes").result == "accepted"
