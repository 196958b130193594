"""A master's tables, announcements and disputes."""

import pytest

from adjudicator.judge.tables import lobby
from tests.club.helpers import master, running
from tests.rig.club import shell


def test_a_master_hosts_members_and_invites_others(club, table):
    assert "sunday has begun" in master(club, "host sunday 1630 with Ann, Bob and cy@example.org")
    master(club, "host monday acquire with Ann, di@example.org deadline=2d")
    club["Di"].reply("yes")
    assert running(club) == ["friday", "sunday", "monday"]
    assert not any(mail.waiting for mail in club["GM"].mails)


def test_a_master_who_leaves_their_new_table_keeps_it_open(club):
    master(club, "create r1a acquire players 2\ninvite di@example.org, ed@example.org\nleave")
    club["Di"].reply("yes"), club["Ed"].reply("yes")
    assert running(club) == ["r1a"]


def test_nobody_is_invited_to_a_table_that_is_gone(club):
    answer = master(club, "create r1b acquire players 2\ninvite di@example.org\nleave", "Ann")
    assert "invitations are withdrawn" in answer and club["Di"].mails == []


def test_a_tables_own_master_has_power_there_alone(club, table):
    ann, *_ = club.begin("two-chains", name="other", master="di@example.org")
    di = club["Di"]
    assert "write to the game master: di@example.org" in ann.last
    assert di.reply("extend 300d").result == "accepted"
    assert "other" in (status := master(club, "status", "Di")) and "friday" not in status
    for text in (
        "game friday\npause",
        "ban Ann",
        "holiday 1 May",
        "game other\nset table master=x@y.org",
    ):
        assert master(club, text, "Di").result == "refused", text
    assert "paused 1 game" in master(club, "pause all until 1 May", "Di")
    assert "Only a master of the club" in master(
        club, "create x acquire master=ann@example.org", "Ann"
    )


@pytest.mark.parametrize(("to", "readers"), [("all", "Ann Bob Cy Di"), ("spring", "Di")])
def test_an_announcement_keeps_its_paragraphs(club, table, to, readers):
    master(club, "league create spring acquire"), master(club, "join spring", "Di")
    master(club, f"announce to {to}: Dear all,\n\nWe begin soon.\n\npause\nuntil then, be well.")
    got = [name for name in ("Ann", "Bob", "Cy", "Di") if "> We begin soon." in club[name].last]
    assert got == readers.split() and "> pause" in club["Di"].last
    assert "Deadline" in table[0].write("status")


@pytest.mark.slow
def test_status_stays_short_at_a_hundred_games_and_opens_with_the_trouble(club):
    people = [lobby.Person(name, f"{name}@example.org") for name in ("ann", "bob")]
    with club.judge.transaction() as tx:
        for number in range(100):
            lobby.create_game(tx, f"g{number}", "acquire", people, {})
    club.judge.run_command("g7", "pause", True)
    text = shell("master", "all", "status", cwd=club.folder).stdout
    assert text.startswith("WHAT NEEDS A HAND\n- g7") and "87 more games" in text
    assert len(text.splitlines()) < 25


def late_order(club, table):
    ann = table[0]
    prompt = ann.last
    club.wait(hours=73), club.wait(hours=25)
    draft = ann.draft("play 7C\nbuy 3 Tower", to=prompt)
    del draft["Date"]
    draft["Date"] = "Mon, 17 Mar 2031 09:00:00 +0000"
    ann.send(draft)


def test_a_master_sees_when_orders_and_mails_came_but_not_what_they_said(club, table):
    late_order(club, table)
    table[1].reply("play 1D\nbuy none\npress to Cy\npsst\nendpress")
    log, mails = master(club, "game friday\nlog"), master(club, "game friday\nmails of Ann")
    assert "Step 9, Ann: the default order, made on Tue 18 Mar 2031, 14:00" in log
    assert "Step 11, Bob: their own order, by a mail that arrived on" in log
    assert "arrived, and was refused. Their own program dated it Mon 17 Mar 2031, 09:00" in mails
    assert "the prompt for turn 4, sent. It gave the deadline Mon 17 Mar 2031, 12:00" in mails
    assert "7C" not in mails and "psst" not in log
    master(club, "game friday\nwrite to Ann: It came after the grace.")
    assert [one.name for one in table if "after the grace." in one.last] == ["Ann"]


def test_a_master_who_plays_sees_only_their_own_seat(club):
    ann, bob, cy = club.begin("two-chains", master="cy@example.org")
    bob.reply("play 1D\nbuy none"), ann.reply("play 7C\nbuy none")
    log = cy.reply("log").text.partition("THE LOG")[2].partition("SINCE")[0]
    assert "Step 11, Bob." in log and "sent ahead" not in log
    assert "stays secret" in cy.reply("mails of Bob")
    assert cy.reply("mails of Cy").result == "accepted"


def test_one_undo_takes_back_one_mail(club, table):
    master(club, "game friday\nadjust Cy cash +100")
    master(club, "game friday\nadjust Ann cash +500\nadjust Bob cash -500")
    master(club, "game friday\nundo")
    assert club.log()[8:] == ["master: adjust cash +100"]
