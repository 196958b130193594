"""What a master is told that a command would do, and has done."""

import json

import pytest

from adjudicator.notices import Envelope, Letter
from tests.games.playing import bot_record
from tests.judge.commands.test_corrections import FIRST_TURN, correct
from tests.rig.club import position, shell
from tests.rig.prepared import prepared_once

pytestmark = pytest.mark.long


def changes(preview):
    """Returns the lines of the list that follows the summary."""
    listed = preview.text.partition("WHAT WOULD CHANGE")[2].strip().split("\n\n")[1]
    return [" ".join(line.split()) for line in f"\n{listed}".split("\n- ")[1:]]


@pytest.fixture
@prepared_once
def gm(club):
    """A master who has a mail to reply to, at a table where Ann is awaited in turn 4."""
    club.begin("two-chains", cooling="15m")
    club["GM"].write("game friday\nhistory")
    return club["GM"]


def test_acquires_changes_are_told_in_the_players_words(gm):
    assert changes(gm.reply("rollback 4")) == [
        "The game would wait for Bob in turn 2 (now Ann in turn 4).",
        "Bob would have $6,000 (now $5,300), no Tower (now 2) and no Luxor (now 2).",
        "Cy would have $6,000 (now $5,400) and no Tower (now 3).",
        "Luxor would leave the board.",
        "11C would come off the board.",
    ]


def test_1630s_changes_are_told_in_the_players_words(club):
    ann, bob, cy = club.begin("1630-first-turn")
    gm = club["GM"]
    assert changes(gm.write("adjust Bob points +3")) == ["Bob would have 3 points (now 0)."]
    ann.reply(FIRST_TURN)
    assert "The motion that FRA attacks SPA would no longer be open." in gm.write("rollback 3")
    bob.reply("no\nplay FRA1")
    cy.reply("yes")
    preview = gm.write("rollback 3")
    assert "in FRA (now" in preview and "no leader" in preview


@pytest.mark.parametrize("game", ["acquire", "1630"])
@pytest.mark.slow
def test_even_a_whole_game_taken_back_is_a_few_lines(club, game):
    club.begin(bot_record(game, 3, "5eed").model_dump())
    lines = changes(club["GM"].write("game friday\nrollback 0"))
    assert lines[0].startswith("The game would be open again in turn 1")
    assert 4 < len(lines) < 9 and max(map(len, lines)) < 200


def test_a_preview_that_was_queued_without_its_positions_is_still_written(club, table):
    stored = Letter(Envelope(), []).to_json()
    stored["notices"] = [["Preview", {"summary": "So.", "changes": [["cash Ann", "1", "2"]]}]]
    with club.judge.transaction() as tx:
        tx.tell("gm@example.org", tx.table_named("friday"), *Letter.from_json(stored).notices)
    club.run()
    assert "Cash Ann would be 2 (now 1)." in club["GM"].last


def test_a_reshuffle_and_an_undo_say_what_they_did(gm):
    correct(gm, "reshuffle")
    assert "You reshuffled." in gm.last and "What is undrawn has a new seed." in gm.last
    correct(gm, "adjust Bob cash +500")
    correct(gm, "undo")
    assert "You took back the 'adjust'" in gm.last and "gives $500 to Bob" in gm.last


def test_the_answers_name_the_deadline_that_the_player_has(club, gm):
    ann = club["Ann"]
    assert "deadline for Ann is now Wed 19 Mar 2031, 12:00 UTC" in gm.reply("extend 2d")
    assert "Deadline: Wed 19 Mar 2031, 12:00 UTC" in ann.last
    assert "It waits for Ann, who will get a full period" in gm.reply("pause")
    club.wait(days=10)
    gm.reply("game friday\nset timezone Tokyo")
    assert "deadline for Ann is now Thu 27 Mar 2031, 21:00 JST" in gm.reply("resume")
    assert "Deadline: Thu 27 Mar 2031, 12:00 UTC" in ann.last


@pytest.mark.parametrize(
    "mail", ["preview\n{}", "{}\nShe is on holiday in Spain.", "{}\nIs that all right?"]
)
@pytest.mark.parametrize(
    ("command", "would"),
    [
        ("process turn 4", "I give the default orders for Ann for the rest of turn 4"),
        ("extend 2d", "The deadline for Ann becomes Wed 19 Mar 2031, 12:00 UTC."),
        ("pause", "I pause the game"),
        ("resend Bob", "I send Bob the position again."),
    ],
)
def test_a_command_that_has_not_run_says_what_it_would_do(club, gm, mail, command, would):
    answer = gm.reply(mail.format(command))
    assert would in answer and "Ann places" not in answer.text.partition("WHAT WOULD")[2]
    assert len(club.log()) == 8 and club["Bob"].unread() == []


def test_a_confirmed_process_tells_the_orders_and_no_draw(club, gm):
    gm.reply("process turn 4\nShe is on holiday in Spain.")
    gm.reply("yes")
    tile = club.log()[8].removeprefix("play ")
    assert "default orders given for Ann. They begin at step 9." in gm.last
    assert f"Step 9: Ann places {tile}" in gm.last and "You draw" not in gm.last


def test_the_shell_is_told_the_default_orders_too(club, table):
    said = shell("master", "friday", "process turn 4", cwd=club.folder).stdout
    assert said.startswith("You had the default orders given") and "Step 9: Ann places" in said


def test_a_master_who_plays_is_told_once(club):
    record = json.loads(json.dumps(position("1630-first-turn")).replace("Bob", "GM"))
    ann, gm, _ = club.begin(record)
    ann.reply(FIRST_TURN)
    answer = gm.reply("extend 1d")
    assert answer.text.count("extended the deadline") == 1 and "for GM and Cy is now" in answer


def test_only_a_player_is_sent_to_the_master(club, gm):
    assert "write to master:" in club["Ann"].reply("process turn 9")
    refusal = gm.reply("process turn 9")
    assert refusal.result == "refused" and "write to master:" not in refusal
