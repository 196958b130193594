"""Acquire at the postal pace."""

import json

import pytest

from tests.rig.club import shell
from tests.rig.prepared import prepared_once

ANN = "play 7C\nbuy 1 Tower\nnext turn\nplay 1G\nbuy up to 2 Luxor"
BOB, CY = "play 1D\nbuy none", "play 5H\nbuy 1 Luxor"


@pytest.fixture
@prepared_once
def table(club):
    return club.begin("two-chains", pace="postal")


def played(club):
    return club.log()[8:]


def test_everyone_is_asked_at_once_and_gets_one_report(club, table):
    ann, bob, cy = table
    assert all(one.last.waiting for one in table)
    assert ann.reply(ANN).result == cy.reply(CY).result == "held"
    shown = json.loads(shell("game", "show", "friday", "--json", cwd=club.folder).stdout)
    assert (played(club), shown["waiting_for"], bob.unread()) == ([], ["Bob"], [])
    ann.unread(), cy.unread()
    assert bob.reply(BOB).result == "accepted"
    assert played(club)[::2] == ["play 7C", "play 1D", "play 5H", "play 1G"]
    assert [[mail.waiting for mail in one.unread()] for one in table] == [[True]] * 3
    assert "This round goes: Bob, you, Ann and Bob again" in cy.last


def test_orders_can_be_replaced_until_the_round_is_played_and_are_stale_after(club, table):
    ann, bob, cy = table
    old = bob.last
    bob.reply("play 3H\nbuy 3 Luxor")
    bob.reply(BOB, to=old)
    ann.reply(ANN), cy.reply(CY)
    assert "play 1D" in played(club) and "play 3H" not in played(club)
    assert bob.reply("play 3H\nbuy none", to=old).result == "refused"


def test_a_merger_and_a_founding_ask_nobody(club, table):
    ann, bob, cy = table
    bob.reply("play 1D\nbuy 1 Luxor\ntrade all")
    cy.reply("play 5H\nbuy 3 Tower")
    ann.reply("play 3A\nsell all\nbuy none\nnext turn\nplay 9F\nfound Imperial\nbuy 2 Imperial")
    assert played(club)[2:4] == [
        "dispose Tower: sell 0, trade 2, keep 0",
        "dispose Tower: sell 0, trade 0, keep 3",
    ]
    assert played(club)[5:7] == ["play 1D", "buy 1 Luxor"]
    assert played(club)[-2:] == ["found Imperial", "buy 2 Imperial"]
    assert "Tower is not on the board" in cy.last and "In turn 6 I gave the default" in cy.last


def test_a_power_is_used_or_passed_by(club):
    for name, line in (("used", "power free\n"), ("passed", "")):
        ann, *others = club.begin("out-of-cash", name=name, pace="postal")
        ann.reply(f"{line}play 7C\nbuy up to 3 Luxor")
        for one in others:
            one.reply("resign"), one.reply("yes")
        steps = [step.order for step in club.position(name).steps if step.seat == 0]
        assert "play 7C" in steps and ("power free" in steps) == bool(line)


def test_one_deadline_holds_even_for_orders_that_are_taken_back(club, table):
    ann, bob, _ = table
    ann.reply(ANN), bob.reply(BOB)
    club.wait(hours=48)
    assert "Deadline: Mon 17 Mar 2031, 12:00" in bob.reply("cancel")
    club.wait(hours=25)
    ann.unread()
    club.wait(hours=25)
    assert len(played(club)) == 8
    (report,) = ann.unread()
    assert "Bob missed the deadline" in report and "Cy missed the deadline" in report


def test_the_master_answers_for_a_seat_and_amends_a_step(club, table):
    ann, bob, cy = table
    gm = club["GM"]
    gm.write("game friday\noverride Bob: play 3H; buy 1 Luxor"), gm.reply("yes")
    assert played(club) == [] and "3H" not in cy.last.text.partition("POSITION")[0]
    gm.write("game friday\noverride Cy: default"), gm.reply("yes")
    ann.reply(ANN)
    assert played(club)[2:4] == ["play 3H", "buy 1 Luxor"]
    gm.write("game friday\namend 11: play 5F"), gm.reply("yes")
    assert played(club)[2] == "play 5F" and bob.last.waiting


def test_after_a_rollback_into_a_turn_only_its_mover_is_asked(club, table):
    ann, bob, cy = table
    ann.reply(ANN), bob.reply(BOB), cy.reply(CY)
    club["GM"].write("game friday\nrollback 9"), club["GM"].reply("yes")
    assert [one.last.waiting for one in table] == [True, False, False]
    ann.reply("buy none")
    assert all(one.last.waiting for one in table)
