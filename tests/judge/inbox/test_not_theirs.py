"""Nobody gets a membership, a private game, a reason or a look at a hand that is not theirs."""

import json

import pytest

from tests.club.helpers import about, finish, master
from tests.judge.commands.test_corrections import correct
from tests.rig.club import shell

pytestmark = pytest.mark.long


@pytest.mark.parametrize("yes", ["yes", "yes, as Bob"])
def test_a_substitute_with_the_same_name_is_another_member(club, yes):
    _, bob, _ = club.begin("two-chains", name="oak")
    club.begin("two-chains", name="elm")
    bob.reply("note: my secret scheme", about(bob, "elm"))
    master(club, "game oak\nreplace Bob with smith@example.org")
    smith = club["Smith"]
    smith.sender = "Bob Smith <smith@example.org>"
    assert "You now play in oak" in smith.reply(yes)
    (data,) = smith.reply("export my data").files.values()
    assert b"scheme" not in data and b"elm" not in data and b"bob@" not in data
    smith.reply("erase my data")
    smith.reply("yes")
    assert bob.reply("play 1D\nbuy none", about(bob, "elm")).result == "held"


@pytest.mark.parametrize("meanwhile", ["bot", "di@example.org"])
def test_a_master_gives_a_seat_back_by_name(club, table, meanwhile):
    master(club, f"game friday\nreplace Bob with {meanwhile}")
    nick = "Bob" if meanwhile == "bot" else club["Di"].reply("yes") and "Di"
    assert "I have invited Bob." in master(club, f"game friday\nreplace {nick} with Bob")
    assert "You now play in friday, as Bob" in table[1].reply("yes")
    assert "already has a seat" in master(club, "game friday\nreplace Cy with Ann")


@pytest.mark.parametrize("then", ["nan@example.org", "ann@example.org"])
def test_a_mistyped_address_cannot_say_yes_once_it_is_corrected(club, table, then):
    table[0].reply("set address anne@example.org")
    table[0].reply(f"set address {then}")
    assert club["Anne"].reply("yes").result == "refused"
    assert table[0].reply("play 7C\nbuy none").result == "accepted"


@pytest.mark.parametrize(
    "text",
    [
        *("archive friday", "watch friday", "join friday", "game friday", "game friday\nstatus"),
        *("history\ngame friday", "game friday\nhistory turn 2", "game friday\nplay 13Z"),
    ],
)
def test_an_unlisted_game_is_not_shown_to_a_stranger(club, text):
    club.begin("two-chains", listed="false")
    club["Di"].write("hello")
    for answer in (club["Di"].reply(text), club["Di"].write(text)):
        assert ("is private" in answer or "13Z" in text) and not answer.files
        assert "Luxor" not in answer and "Cy" not in answer


def test_an_unlisted_game_is_shown_to_its_people_and_those_whom_they_invite(club):
    ann, bob, _ = club.begin("two-chains", listed="false")
    master(club, "game friday\nreplace Bob with bot")
    assert "di@example.org to watch" in ann.reply("invite di@example.org")
    assert "Ann invites you to watch friday" in club["Di"].last
    assert "You are watching friday" in club["Di"].reply("yes")
    for person in (ann, bob, club["GM"], club["Di"]):
        assert "friday-replay.html" in person.write("archive friday").files


def test_a_free_seat_at_an_unlisted_table_is_for_whoever_knows_its_name(club):
    master(club, "create friday acquire players 3 listed=false", "Ann")
    assert "You have a seat" in master(club, "join friday", "Bob")


@pytest.mark.archive
def test_a_masters_reason_is_for_the_players_and_the_masters(club, table):
    gm, watcher = club["GM"], club["Di"]
    master(club, "watch friday", "Di")
    correct(gm, "adjust Bob cash -500 because of threats by Bob Stone")
    correct(gm, "undo because Stone has apologised")
    master(club, "game friday\nreveal because Stone may cheat")
    assert "> Stone may cheat" in table[0].last
    assert "because of threats by Bob Stone" in gm.reply("log")
    finish(club)
    watcher.reply("archive friday")
    assert "looked at every seat" in "".join(" ".join(m.text.split()) for m in watcher.mails)
    public = [file.read_bytes() for file in (club.folder / "archive").rglob("*") if file.is_file()]
    public += [mail.text.encode() for mail in watcher.mails] + [*watcher.last.files.values()]
    assert not any(b"Stone" in text or b"No reason" in text for text in public)
    record = club.folder / "archive/games/friday/record.json"
    assert "adjustment" in json.loads(record.read_text())["corrections"][0]["summary"]
    assert shell("verify", record, cwd=club.folder).returncode == 0


def test_a_reason_is_whole_wherever_it_is_shown(club, table):
    asked = club["GM"].write("Mute Bob because of abuse")
    assert 'your reason: "because of abuse"' in asked
    club["GM"].reply("yes")
    assert "The reason given: > because of abuse" in table[1].last


@pytest.mark.parametrize(
    ("command", "is_told"),
    [
        *(("override Ann: play 7C", True), ("override Ann: default", True)),
        *(("amend 4: play 8C", True), ("preview\noverride Ann: play 11E", True)),
        *(("amend 3: buy 1 Tower", False), ("override Bob: play 8C", False)),
    ],
)
def test_no_look_at_a_hand_goes_unannounced(club, table, command, is_told):
    assert ("The table hears" in club["GM"].write(f"game friday\n{command}")) == is_told
    assert not table[2].unread() and ("tried an order" in table[2].reply("status")) == is_told


def test_an_order_that_a_hand_refuses_is_told_at_once(club, table):
    club["GM"].write("status")
    assert "8C is not in your hand" in club["GM"].reply("override Ann: play 8C")
    assert all("tried an order for Ann" in player.last for player in table)
