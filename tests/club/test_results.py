"""Whom a result counts for, and that nothing loses it."""

from unittest.mock import patch

import pytest

from adjudicator.judge.jobs import seasons
from tests.club.helpers import about, create_league, finish, master, running, shown
from tests.publish.helpers import TO_A_LIST, posts, title
from tests.rig.club import shell


def to_the_final(club, count=3):
    create_league(club, count, "--rounds", 1, "--seats", 3, "--final"), club.run()
    for name in running(club):
        master(club, f"game {name}\nabort")
    return [club[name] for name in club.position("spring-final").setup.players]


def page(club):
    return (club.folder / "archive/leagues/spring/index.html").read_text()


@pytest.mark.archive
def test_a_final_names_its_substitute_shares_a_level_title_and_has_none_once_reopened(club):
    first, *_ = to_the_final(club)
    master(club, f"game spring-final\nreplace {first.name} with hal@example.org")
    club["Hal"].reply("yes")
    assert shown(club)["tables"][-1]["players"][0] == "Hal"
    finish(club)
    final = shown(club)["tables"][-1]
    assert final["players"][0] == "Hal"
    assert shown(club)["champions"] == [winner := final["players"][final["places"].index(1)]]
    assert f"{winner} wins it, with the best place in the final." in page(club)

    scores = [one.points for one in club.position("spring-final").scores]
    last = final["players"][scores.index(min(scores))]
    master(club, f"game spring-final\nadjust {last} cash +{max(scores) - min(scores)}")
    assert sorted(shown(club)["champions"]) == sorted([winner, last])
    assert any("share the title" in mail for mail in club["GM"].mails[-2:])

    master(club, "game spring-final\nrollback 20")
    assert (shown(club)["stage"], shown(club)["champions"]) == ("running", [])
    assert "Won by" not in (club.folder / "archive/index.html").read_text()
    assert "The final is being played" in page(club)


@pytest.mark.archive
@pytest.mark.settings(TO_A_LIST)
def test_who_resigns_comes_last_and_the_others_are_rated(club, table):
    with club.judge.transaction() as tx:
        tx.table_named("friday").match.step(0, "master: adjust cash +900000", "master")
    table[0].reply("resign"), table[0].reply("yes")
    finish(club)
    assert club.position().scores[0].place == 1
    assert "Ann (who resigned, and counts as last)" in table[1].last
    second = min(
        zip(club.position().scores[1:], ("Bob", "Cy"), strict=True), key=lambda one: one[0].place
    )[1]
    assert table[1].last.status == f"[friday] Game over: {second} wins"
    assert f"{second} wins, since whoever resigns comes last." in table[1].last
    assert title(posts(club)[-1]) == f"{second} wins"
    assert f"Won by {second}" in (club.folder / "archive/index.html").read_text()
    rows = [line.split() for line in table[1].write("ratings").text.splitlines()]
    assert [row[1] for row in rows if row[:1] in (["1"], ["2"], ["3"])][2:] == ["Ann"]


def test_a_masters_mail_about_a_league_is_not_about_the_only_game(club, table):
    master(club, "league create spring acquire")
    for mail in club["GM"].mails:
        assert "friday" not in mail.subject and "waiting for Ann" not in mail


def test_a_finalist_who_leaves_is_an_alert(club):
    first, *_ = to_the_final(club)
    master(club, "leave spring", first.name)
    assert "may need your hand" in about(club["GM"], "spring-final")


def test_a_league_goes_on_without_its_erased_master(club):
    create_league(club, 3, "--rounds", 2, "--option", "master=dep@example.org"), club.run()
    assert shell("person", "erase", "dep@example.org", "--yes", cwd=club.folder).returncode == 0
    master(club, "game spring-r1t1\nabort")
    assert running(club) == ["spring-r2t1"]


def test_a_round_that_cannot_start_loses_no_result(club):
    create_league(club, 3, "--rounds", 2), club.run()
    with patch.object(seasons, "_start_table", side_effect=RuntimeError):
        finish(club)
    assert [row["games"] for row in shown(club)["standings"]] == [1, 1, 1]
    assert "An error has stopped the league spring" in master(club, "status")
    master(club, "league start spring")
    assert running(club) == ["spring-r2t1"]


@pytest.mark.parametrize("how", ["erase", "ban"])
def test_a_reopened_game_does_not_wait_for_someone_who_has_gone(club, table, how):
    finish(club)
    if how == "ban":
        master(club, "ban Bob")
    else:
        shell("person", "erase", "Bob", "--yes", cwd=club.folder)
    master(club, "game friday\nrollback 10")
    assert 1 not in club.position().awaited
    assert "Bob has no player" in master(club, "status")
