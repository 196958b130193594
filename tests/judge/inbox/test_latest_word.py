"""Only a person's latest word is acted on, though mail is delayed or the judge is restored."""

from datetime import timedelta
from email.utils import format_datetime

import pytest

from tests.judge.questions.test_chat import CHATTY, MOVE, miss_deadline
from tests.rig.club import shell

pytestmark = pytest.mark.long


def written(person, text, minutes, to=None):
    mail = person.draft(text, to)
    mail.replace_header("Date", format_datetime(person.club.now + timedelta(minutes=minutes)))
    return mail


@pytest.mark.parametrize(
    ("later", "played"),
    [
        ("play 1D\nbuy none", "play 1D"),
        ("play 1D\nbuy none\nLovely weather today.", "play 1D"),
        ("cancel", None),
        ("Scrap that", None),
        ("status", "play 12G"),
        ("say: Hello.", "play 12G"),
    ],
)
def test_a_mail_that_was_held_up_does_not_undo_a_later_one(club, table, later, played):
    ann, bob, _ = table
    bob.reply("set chat ignore")
    first, second = written(bob, "play 12G\nbuy none", 1), written(bob, later, 2)
    bob.send(second)
    assert ("reached me first" in bob.send(first)) == (played != "play 12G")
    club.wait(hours=1)
    ann.reply("play 7C\nbuy none")
    assert club.log()[10:11] == ([played] if played else [])


def test_a_yes_makes_the_older_mail_the_latest_word(club, table):
    ann, bob, _ = table
    bob.reply("set chat ignore")
    first = written(bob, "play 12G\nbuy none", 1)
    bob.send(written(bob, "play 1D\nbuy none\nLovely weather today.", 2))
    bob.reply("yes", bob.send(first))
    club.wait(hours=1)
    ann.reply("play 7C\nbuy none")
    assert club.log()[10] == "play 12G"


def test_so_it_is_with_commands(club, table):
    ann = table[0]
    first = written(ann, "away until 20 March", 1)
    ann.send(written(ann, "back", 2))
    assert ann.send(first).result == "held" and "You are away" not in ann.reply("status")


def test_a_wrong_clock_costs_nothing_in_a_reply_to_the_latest_mail(club, table):
    ann, bob, _ = table
    bob.send(written(bob, "play 12G\nbuy none", 9000))
    bob.send(written(bob, "play 1D\nbuy none", -9000))
    ann.reply("play 7C\nbuy none")
    assert club.log()[10] == "play 1D"


@pytest.mark.parametrize("later", ["paly 12G\nbuy none", "play 12G\nbuy none\nLovely weather."])
def test_a_turn_sent_ahead_gives_way_to_a_later_proposal(club, table, later):
    ann, bob, _ = table
    bob.reply("play 1D\nbuy none")
    proposal = bob.reply(later)
    ann.reply("play 7C\nbuy none")
    assert bob.last.waiting and "I have dropped 'play 1D' and 'buy none'" in bob.last
    bob.reply("yes", proposal)
    assert club.log()[10:] == ["play 12G", "buy none"]


def test_so_does_a_standing_order(club, table):
    ann, bob, _ = table
    bob.reply("if Tower is taken over: sell all")
    bob.reply("if Tower is taken over: keep all\nLovely weather.")
    ann.reply("play 3A\nkeep all\nbuy none")
    assert bob.last.waiting and len(club.log()) == 10


def test_but_not_to_a_mail_without_a_key(club, table):
    ann, bob, _ = table
    bob.reply("play 1D\nbuy none")
    bob.write("paly 12G\nbuy none")
    ann.reply("play 7C\nbuy none")
    assert club.log()[10:] == ["play 1D", "buy none"]


def restored_after(club, person, text, *flags):
    assert shell("backup", "old.db", cwd=club.folder).returncode == 0
    person.reply(text)
    assert shell("restore", "old.db", *flags, cwd=club.folder).returncode == 0
    club.wait(hours=1)


@pytest.mark.parametrize("flags", [[], ["--quiet"]])
def test_a_move_that_was_cooling_is_asked_about_after_a_restore(club, table, flags):
    ann = table[0]
    ann.reply("set chat ignore")
    ann.reply(CHATTY)
    restored_after(club, ann, "no", *flags)
    assert club.log()[8:] == [] and "waits for your answer" in ann.last
    assert bool(table[1].unread()) == (not flags)
    assert ann.reply("yes").result == "accepted" and club.log()[8:] == MOVE


@pytest.mark.parametrize("text", [CHATTY, "paly 7C\nbuy 1 Luxor"])
def test_no_proposal_stands_in_after_a_restore(club, table, text):
    table[0].reply(text)
    restored_after(club, table[0], "no")
    miss_deadline(club)
    assert club.log()[8:] and "buy 1 Luxor" not in club.log()[8:]


def test_a_turn_that_a_lost_proposal_was_to_replace_does_not_run_after_a_restore(club, table):
    ann, bob, _ = table
    bob.reply("play 1D\nbuy none")
    restored_after(club, bob, "paly 12G\nbuy none")
    ann.reply("play 7C\nbuy none")
    assert bob.last.waiting and "play 1D" not in club.log()


@pytest.mark.parametrize(("since", "is_kept"), [("cancel all", False), ("status", True)])
def test_orders_that_were_cancelled_do_not_come_back_with_a_restore(club, table, since, is_kept):
    ann, bob, _ = table
    bob.reply("play 1D\nbuy none\nif Tower is taken over: sell all")
    restored_after(club, bob, since)
    assert ("I have taken it back" in bob.last) != is_kept
    assert ("taken over: sell all" in bob.last) == is_kept
    ann.reply("play 7C\nbuy none")
    assert ("play 1D" in club.log()) == is_kept
