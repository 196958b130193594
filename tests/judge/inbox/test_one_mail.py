"""A mail is run as one thing, in the order in which it was typed."""

import pytest

from adjudicator.demo.client import reply
from tests.games.playing import bot_record
from tests.judge.commands.test_corrections import correct

TURN = "play 7C\nbuy none"


def from_work(ann, text):
    return ann.send(reply(ann.last.message, "work@example.org", text.split("\n")))


@pytest.mark.parametrize("line", ["cancel", "cancel all", "Cancel my orders, please"])
def test_a_cancel_under_a_turn_stops_it(club, table, line):
    assert table[0].reply(f"{TURN}\n{line}").result == "refused"
    assert len(club.log()) == 8


def test_a_cancel_acts_on_what_stands_above_it_and_not_below(table):
    standing = "if Tower is taken over: sell all"
    assert "YOUR STANDING" not in table[1].reply(f"{standing}\ncancel standing")
    assert "YOUR STANDING" in table[1].reply(f"cancel standing\n{standing}")


def test_a_turn_is_made_before_the_resignation_under_it(club, table):
    ann, bob, _ = table
    assert ann.reply(f"{TURN}\nresign").result == "held" and len(club.log()) == 8
    assert ann.reply("yes").result == "accepted"
    assert club.log()[8:] == ["play 7C", "buy none"] and "Ann has resigned" in bob.last


def test_no_yes_is_asked_for_a_turn_under_a_resignation(table):
    answer = table[0].reply(f"resign\n{TURN}")
    assert answer.result == "refused" and "no seat" in answer


def test_a_faulty_command_under_a_turn_stops_it_and_shows_no_secret(club, table):
    ann, bob, _ = table
    before = ann.reply(f"{TURN}\nhistory turn 6").text.partition("key-")[0]
    bob.reply("play 1D\nbuy none")
    assert ann.reply(f"{TURN}\nhistory turn 6").text.partition("key-")[0] == before
    assert ann.last.result == "refused" and len(club.log()) == 8


@pytest.mark.slow
def test_a_command_that_a_move_makes_impossible_does_not_take_the_move_back(club):

    record = bot_record("acquire", 2, "golden")
    players = club.begin(record.model_dump(), steps=len(record.log) - 1)
    last = players[record.players.index(record.log[-1].player)]
    last.reply("set format text")
    answer = last.reply(f"{record.log[-1].order}\noffer end")
    assert club.position().over and "'offer end' could not be done." in answer


def test_a_previewed_yes_vouches_for_nobody_and_is_asked_again(club, table):
    ann = table[0]
    from_work(ann, TURN)
    assert "Reply with the word yes" in (preview := ann.reply("preview\nyes"))
    assert from_work(ann, "say: hello").result == "held" and len(club.log()) == 8
    assert ann.reply("yes", to=preview).result == "accepted" and len(club.log()) == 10


def test_no_yes_is_asked_for_an_illegal_order_from_a_second_address(table):
    answer = from_work(table[0], "play 1D")
    assert answer.result == "refused" and "Orders came from work@example.org" in answer
    assert "yes" not in answer.text


@pytest.mark.parametrize("text", ["no\nhelp", "help\nno", "No thanks\nset format text"])
def test_the_master_hears_of_a_no_beside_other_lines(club, table, text):
    correct(club["GM"], "replace Ann with di@example.org")
    club["Di"].reply(text)
    assert "declines to play Ann" in club["GM"].last


@pytest.mark.parametrize("name", ["us", "me", "in", "game", "as", "please", "over", "1630"])
def test_a_table_with_an_awkward_name_can_be_joined(club, name):
    ann, bob = club["Ann"], club["Bob"]
    ann.write("hello")
    ann.reply(f"create {name} acquire players 2\ninvite bob@example.org")
    assert f"You have a seat in {name}, as Rob" in bob.reply("yes, as Rob")


def test_join_us_is_chatter_except_for_the_table_named_us(club, table):
    club["Di"].write("hello")
    club["Di"].reply("create us acquire")
    assert "not orders: > Join us" in table[0].reply("status\nJoin us")
    club["Ed"].write("join us")
    assert "You have a seat in us" in club["Ed"].reply("yes")


@pytest.mark.settings("daily_budget = 6")
@pytest.mark.parametrize("command", ["rollback 6", "abort", "replace Cy with bot"])
def test_a_report_that_waits_is_withdrawn_when_it_no_longer_holds(club, table, command):
    ann, _, cy = table
    ann.reply(TURN)
    assert cy.unread() == []
    club.judge.run_command("friday", command, confirmed=True)
    for _ in range(3):
        club.wait(hours=25)
    assert cy.unread() and not any("Ann places 7C. Ann buys" in mail for mail in cy.mails)
