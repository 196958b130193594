"""Whole seasons."""

from collections import Counter
from itertools import combinations

import pytest

from tests.club.helpers import NAMES, about, finish, master, running, shown
from tests.club.helpers import create_league as create
from tests.rig.club import shell


def test_the_shell_starts_round_one_and_shows_the_rounds_to_come(club):
    assert create(club, 9, "--rounds", 4, "--seats", 3).returncode == 0
    tables = shown(club)["tables"]
    assert Counter(table["round"] for table in tables) == {1: 3, 2: 3, 3: 3, 4: 3}
    assert running(club) == [table["game"] for table in tables[:3]]
    assert [*club.position("spring-r1t2").setup.players] == tables[1]["players"]


@pytest.mark.parametrize(
    ("count", "more", "why"),
    [
        (2, [], "has 2 players, and needs 3"),
        (4, ["--rounds", 0], "1 to 20 rounds"),
        (4, ["--seats", 7], "2 to 6 players"),
        (4, ["--option", "dedline=2d"], "Did you mean deadline"),
    ],
)
def test_a_league_that_cannot_be_played_is_refused(club, count, more, why):
    assert why in create(club, count, *more).stderr
    assert "no league" in shell("league", "show", "spring", cwd=club.folder).stderr


def test_an_aborted_table_holds_up_no_round_and_a_latecomer_plays_in_the_next(club):
    create(club, 3, "--rounds", 2), club.run()
    assert "play from round 2" in master(club, "join spring", "Di")
    master(club, "game spring-r1t1\nabort")
    assert len(club.position("spring-r2t1").setup.players) == 4
    assert "no round left" in master(club, "join spring", "Ed")


def test_an_unlisted_league_is_known_only_to_its_own(club):
    create(club, 3, "--option", "listed=false"), club.run()
    assert "spring" not in club["Ed"].write("list") and "Ann" not in club["Ed"].write(
        "standings spring"
    )
    assert "Bob" in club["Ann"].write("standings")


@pytest.mark.slow
@pytest.mark.archive
def test_a_season_with_a_drop_out_a_holiday_a_dispute_and_a_correction(club):
    gm = club["GM"]
    master(club, "league create spring acquire rounds 3 seats 4 final rules=classic")
    assert "join spring" in club["Ann"].write("list")
    for name in NAMES:
        master(club, "join spring\nset reports mine\nset format text", name)
    master(club, "join waiting list", "Sue")
    assert "Round 1 of the league spring has begun" in master(club, "league start spring")
    planned = shown(club)["tables"]
    assert [len(table["players"]) for table in planned] == [4, 4, 3, 3] * 3

    # A dispute in round 1: the first player's order comes after the grace.
    late, game = club[planned[0]["players"][0]], planned[0]["game"]
    prompt = about(late, game)
    finish(club, *running(club)[1:])
    club.wait(hours=73), club.wait(hours=25)
    assert late.reply(f"play {club.position(game).view(0).hand[0]}", to=prompt).result == "refused"
    assert "arrived, and was refused" in master(club, f"game {game}\nmails of {late.name}")
    master(club, f"game {game}\nwrite to {late.name}: It came too late, but I will take it back.")
    master(club, f"game {game}\nrollback 0")
    finish(club)
    assert "Round 2 of the league spring has begun" in gm.last and "Margin" in gm.last
    assert shown(club)["tables"][4:8] == [t | {"stage": "running"} for t in planned[4:8]]

    # A holiday and a drop-out in round 2.
    master(club, "holiday 19 March to 31 March")
    club.wait(days=13)
    assert "Nothing does." in master(club, "status")
    assert "offer that seat to the waiting list" in master(club, "leave spring", "Ned")
    assert "as Sue" in club["Sue"].reply("yes")
    finish(club)
    third = [table for table in shown(club)["tables"] if table["round"] == 3]
    assert sorted(name for table in third for name in table["players"]) == sorted(NAMES[:13])
    finish(club)

    *heats, final = (season := shown(club))["tables"]
    assert final["players"] == [r["name"] for r in season["standings"] if not r["has_left"]][:4]
    pairs = Counter(pair for table in heats for pair in combinations(sorted(table["players"]), 2))
    assert max(pairs.values()) == max(Counter(t["players"][0] for t in heats).values()) == 1
    finish(club)
    final = shown(club)["tables"][-1]
    winner, last = (final["players"][final["places"].index(f(final["places"]))] for f in (min, max))
    assert f"The league spring is over. {winner}" in " ".join(
        m.text for m in gm.mails[-1:]
    ).replace("\n", " ")

    # The final's result is corrected afterwards.
    def rating_of_last():
        lines = club["Ann"].write("ratings acquire").text.splitlines()
        return next(int(line.split()[2]) for line in lines if line.split()[1:2] == [last])

    before = rating_of_last()
    master(club, f"game spring-final\nadjust {last} cash +90000 because a bonus was never paid")
    assert any("The result of spring-final has been corrected" in m for m in club["Bob"].mails[-2:])
    assert shown(club)["standings"][0]["name"] == last and rating_of_last() > before
    assert f"Won by {last}" in (club.folder / "archive/index.html").read_text()
    assert "Ned</a> (left)" in (club.folder / "archive/leagues/spring/index.html").read_text()
