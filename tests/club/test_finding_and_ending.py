"""Players find games through the waiting list, and end them by consent."""

import pytest

from adjudicator.record.format import parse
from adjudicator.record.position import IllegalStep, replay
from tests.club.helpers import master, running
from tests.rig.club import shell


def waiting(club, *names):
    for name in names:
        master(club, "join waiting list for acquire", name)
    return [club[name] for name in names]


def test_enough_people_who_wait_are_offered_a_table_and_so_is_a_latecomer(club):
    ann, bob = waiting(club, "Ann", "Bob")
    assert "Invitation" not in ann.last.subject
    cy, di = waiting(club, "Cy", "Di")
    for person in (ann, bob, di):
        person.reply("yes")
    assert running(club) == []
    cy.reply("no")
    assert sorted(club.position("acquire-1").setup.players) == ["Ann", "Bob", "Di"]
    assert master(club, "members").text.count("on the waiting list") == 1


@pytest.mark.parametrize("willing", [1, 2])
def test_an_offered_table_does_not_wait_for_ever(club, willing):
    people = waiting(club, "Ann", "Bob", "Cy")
    for person in people[:willing]:
        person.reply("yes")
    club.wait(days=2)
    assert len(running(club)) == willing - 1
    assert ("back on the waiting list" in people[0].last) == (willing == 1)


@pytest.mark.archive
def test_a_game_ends_when_all_have_offered_and_is_scored_as_it_stands(club, table):
    ann, bob, cy = table
    worth = [score.worth for score in club.position().scores]
    ann.reply("offer end"), bob.reply("offer end"), ann.reply("withdraw offer")
    assert "Bob offers to end the game" in cy.last
    cy.reply("offer end")
    assert running(club) == ["friday"]
    ann.reply("offer end")
    assert [score.points for score in club.position().scores] == worth
    assert "Game over" in bob.last.status and f"{max(worth):,}" in bob.last
    assert "Step 9: All agree to end the game." in bob.reply("history")
    assert "Bob" in bob.write("ratings")

    record = club.folder / "archive/games/friday/record.json"
    assert shell("verify", record, cwd=club.folder).returncode == 0
    longer = parse(record.read_text())
    longer.log.append(longer.log[0].model_copy(update={"order": "play 7C"}))
    with pytest.raises(IllegalStep, match="agreed to end"):
        replay(longer)
    master(club, "game friday\nrollback 8")
    assert running(club) == ["friday"]


@pytest.mark.parametrize("game", ["1630", "acquire pace=postal"])
def test_bots_need_not_agree(club, game):
    master(club, f"create solo {game} bots 2", "Ann")
    club["Ann"].reply("offer end")
    assert "Game over" in club["Ann"].last.status
