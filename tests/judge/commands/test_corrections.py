"""The master's overriding."""

import json

import pytest

from adjudicator.record.format import parse
from adjudicator.record.position import replay
from tests.games.playing import bot_record
from tests.rig.club import position, shell
from tests.rig.prepared import prepared_once

pytestmark = pytest.mark.long


def correct(gm, command):
    """Returns the preview."""
    preview = gm.write(f"game friday\n{command}")
    assert preview.result == "held", preview
    assert gm.reply("yes", to=preview).result == "accepted", gm.last
    return preview


def merge(table):
    ann, bob, cy = table
    ann.reply("play 3A\ntrade all\nbuy 1 Luxor")
    bob.reply("sell all")
    cy.reply("keep all")


def exported(club):
    with club.judge.transaction() as tx:
        return parse(tx.table_named("friday").record().dumps())


def test_an_override_waits_for_a_yes_and_then_everyone_is_told(club, table):
    ann, bob, _ = table
    prompt = ann.last
    preview = club["GM"].write("override ann: play c7; buy 2 tower because she phoned")
    assert "Ann would have $5,000 (now $5,400) and 6 Tower (now 4)." in preview
    assert bob.unread() == [] and len(club.log()) == 8
    club["GM"].reply("confirm")
    assert club.log()[8:] == ["play 7C", "buy 2 Tower"]
    for player in table:
        (mail,) = player.unread()
        assert "gm@example.org, gave an order for Ann" in mail and "> she phoned" in mail
    assert bob.last.text.count("You draw") == 1  # his own, in his last turn
    assert "older mail" in ann.reply("play 1G", to=prompt)


def test_a_yes_does_not_cover_a_game_that_has_moved_or_a_command_that_was_not_shown(club, table):
    gm = club["GM"]
    gm.write("rollback 6")
    table[0].reply("play 7C\nbuy none")
    answer = gm.reply("yes")
    assert answer.result == "refused" and "has moved" in answer and "undoing 4 steps" in answer
    assert gm.reply("yes\nadjust Bob cash +100").result == "held"
    assert len(club.log()) == 10


@pytest.mark.parametrize(
    "command", ["rollback 3", "reveal", "pause", "adjust Ann cash +100", "announce: hi"]
)
def test_nobody_else_is_a_master(club, table, command):
    ann, bob, _ = table
    assert "Only a game master" in ann.reply(command)
    forged = ann.draft(f"{command}\nyes")
    forged.replace_header("From", "gm@example.org")
    club.post(forged.as_bytes())
    assert club["GM"].last.result == "held"
    assert len(ann.unread()) == 1 and bob.unread() == []


def test_an_amendment_stops_where_the_replay_fails_and_suggests_adjust(club, table):
    merge(table)
    preview = correct(club["GM"], "amend 3: buy 2 Tower")
    assert "stops at step 10, which would no longer be legal" in preview
    assert "Step 11: Bob sells 2 Tower" in preview and "use 'adjust' instead" in preview
    assert "Ann has seen 1 draw" in preview
    assert club.log()[-1] == "play 3A" and table[0].last.waiting


def test_an_amendment_stops_where_other_tiles_would_be_drawn(club):
    record = position("two-chains") | {"options": {"championship_tiles": True, "hand_size": 6}}
    ann, bob, _ = club.begin(record)
    ann.reply("play 7C\nbuy none")
    bob.reply("play 1D\nbuy none")
    preview = correct(club["GM"], "amend 9: play 9F; found Imperial")
    assert "stops at step 12, which would deal differently" in preview


def test_a_rollback_kills_the_old_lines_mails_and_orders_and_undo_brings_it_back(club, table):
    ann, bob, cy = table
    prompt = ann.last
    merge(table)
    cy.reply("play 5H\nbuy none\nif Luxor is taken over: sell all")
    before = club.position().state
    assert "send the command again with 'reshuffle'" in correct(club["GM"], "rollback 8")
    assert "The correction cancelled 'play 5H', 'buy none' and 'if Luxor" in cy.last
    assert "older mail" in ann.reply("play 7C\nbuy none", to=prompt)
    ann.reply("play 7C\nbuy none")
    bob.reply("play 1D\nbuy none")
    assert cy.last.waiting
    assert "Ann places 7C" in correct(club["GM"], "undo")
    assert club.position().state == before
    assert [len(made.superseded) for made in exported(club).corrections] == [5, 4]
    assert "no correction to take back" in club["GM"].write("undo")


def test_undoing_an_adjustment_keeps_what_was_played_since(club, table):
    correct(club["GM"], "adjust Bob tower +2")
    assert "gives 2 Tower to Bob" in table[2].last
    table[0].reply("play 7C\nbuy 1 Tower")
    correct(club["GM"], "undo")
    assert club.log()[8:] == ["play 7C", "buy 1 Tower"]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("adjust Bob cash -9000", "Bob has only $5,300"),
        ("adjust Bob Tower +20", "The bank has only 16 Tower"),
        ("adjust Bob cash 500", "always with + or -"),
        ("adjust Rob cash +500", "no player 'Rob'"),
        ("override Bob: play 1D", "not waiting for Bob"),
        ("override Ann: play 1D", "1D is not in your hand"),
        ("override Ann: master: reshuffle 00", "not an order"),
        ("amend 9: buy none", "has 8 steps"),
        ("rollback 8", "nothing after 8"),
        ("rollback", "Which turn or step?"),
    ],
)
def test_an_impossible_correction_is_explained(club, table, command, why):
    answer = club["GM"].write(command)
    assert answer.result == "refused" and why in answer


@pytest.mark.slow
def test_reopening_a_finished_game_reshuffles_and_the_record_still_replays(club):
    record = bot_record("acquire", 2, "5eed", rules="classic")
    ann, _ = club.begin(record.model_dump())
    old_bag = replay(record, 20).state.bag
    assert "every hand can be worked out" in correct(club["GM"], "rollback 20")
    bag = club.position().state.bag
    assert bag != old_bag and sorted(bag) == sorted(old_bag)
    seed = club.log()[-1].split()[-1]
    assert "new seed, with the SHA-256 hash" in ann.last
    assert seed not in ann.last.text + ann.reply("history").text + club["GM"].last.text
    correct(club["GM"], "adjust Ann cash +100")
    club.begin(exported(club).model_dump(), name="again")
    assert club.position("again").state == replay(exported(club)).state == club.position().state


@pytest.fixture
@prepared_once
def playing_master(club):
    """The master sits second, and Ann is to move."""
    record = json.loads(json.dumps(position("two-chains")).replace("Bob", "GM"))
    return club.begin(record)


def test_a_master_who_plays_cannot_probe_a_hand(club, playing_master):
    ann, gm, cy = playing_master
    right, wrong = (gm.reply(f"override Ann: play {tile}") for tile in ("7C", "7D"))
    assert right.text.replace("7C", "7D").split("key-")[0] == wrong.text.split("key-")[0]
    assert cy.unread() == []
    answer = gm.reply("yes", to=wrong)
    assert "not legal" in answer and "9F" not in answer
    assert "who plays GM, tried an order for Ann that was not legal" in cy.last
    assert "7D" not in cy.last and "> play 7D" in ann.last
    assert "by itself" in gm.reply("override Ann: play 9F\nadjust Ann Tower -5")


def test_a_master_who_plays_sees_no_replay_before_confirming(club, playing_master):
    gm = playing_master[1]
    preview = gm.reply("amend 3: buy 1 Tower")
    assert "Ann buys 1 Tower for $200" in preview and "replayed" not in preview
    assert "at most 3" in gm.reply("amend 3: buy 4 Tower")
    assert gm.reply("yes", to=preview).result == "refused"
    gm.reply("amend 3: buy 1 Tower")
    gm.reply("yes")
    assert club.log()[2] == "buy 1 Tower" and len(club.log()) == 8


def test_reveal_shows_the_secrets_only_with_telling_the_table(club, table):
    table[1].reply("play 1D\nbuy none")
    assert "9F" not in correct(club["GM"], "reveal")
    assert "hand: 1G, 3A, 3E, 7C, 9F, 12I" in club["GM"].last
    assert "held orders: play 1D, buy none" in club["GM"].last
    assert "has looked at every seat's secrets" in table[2].last


def test_an_aborted_game_takes_no_orders_and_runs_no_clock(club, table):
    correct(club["GM"], "abort because the club has closed")
    assert "Ended without a result" in table[0].last.status and not table[0].last.waiting
    assert "is over" in table[0].reply("play 7C")
    table[0].unread()
    club.wait(days=30)
    assert table[0].unread() == []


def test_the_shell_shows_a_correction_until_it_is_confirmed(club, table):
    def master(*words):
        return shell("master", "friday", *words, cwd=club.folder)

    assert "add --yes" in master("rollback 6").stdout
    assert len(club.log()) == 8
    assert master("rollback 6 because of a slip", "--yes").returncode == 0
    assert "Step 6: Bob buys" in master("history").stdout
    refused = master("play 7C")
    assert refused.returncode == 1 and "not a game master's command" in refused.stderr
    club.run()
    assert "at the judge's console, took the game back" in table[2].last and table[2].last.waiting


def test_an_override_leaves_the_held_orders_that_it_does_not_replace(club, table):
    ann, bob, cy = table
    ann.reply("play 3A\nbuy 3 Luxor")
    correct(club["GM"], "override Ann: sell all")
    bob.reply("sell all")
    cy.reply("keep all")
    assert club.log()[-1] == "buy 3 Luxor"


FIRST_TURN = "leader FRA\nwar FRA SPA\nplay FRA3\ndiscard AUS1 POL1"


def test_a_preview_shows_a_master_no_hand_die_or_sealed_ballot(club):
    ann, bob, _ = club.begin("1630-first-turn")
    gm = club["GM"]
    refusal = gm.write("override Ann: war FRA SPA; discard SPA3")
    assert "no SPA3" in refusal and "ASSASSIN" not in refusal
    assert "rolls" not in gm.write("override Ann: war DEN ENG; discard lowest")
    ann.reply(FIRST_TURN)
    bob.reply("no\nplay FRA1")
    assert "Bob votes" not in gm.write("override Cy: no")
    correct(gm, "reveal")
    assert "orders in this turn: no; play FRA1" in gm.last and "{" not in gm.last.text


def test_an_amendment_passes_over_an_automatic_step_that_is_no_longer_due(club):
    ann, bob, cy = club.begin("1630-first-turn")
    ann.reply(FIRST_TURN)
    bob.reply("no\nplay FRA1")
    cy.reply("yes")
    bob.reply("war AUS POL\ndiscard lowest")
    assert "Step 5: Bob gives a sealed answer" in club["GM"].write("history")
    assert "shed FRA1" in club.log()
    assert "replay stops" not in correct(club["GM"], "amend 5: yes; play FRA1")
    assert "shed FRA1" not in club.log() and any("war AUS POL" in order for order in club.log())
