"""One person through new addresses; substitutes; and the waiting list."""

import json

import pytest

from tests.club.helpers import about, finish, master
from tests.rig.club import shell


def at_new_address(club, name):
    person = club[f"{name}New"]
    person.sender = f"{name} <{person.address}>"
    return person


def games_of(club, who):
    data = json.loads(shell("person", "export", who, cwd=club.folder).stdout)
    return data["address"], [one["game"] for one in data["games"]]


def test_two_people_with_one_first_name_have_two_names(club, table):
    other = at_new_address(club, "Ann")
    other.write("create sunday acquire bots 1"), other.reply("yes")
    assert games_of(club, "Ann2") == (other.address, ["sunday"])
    assert "has a member named ann already" in other.reply("set name ann")
    assert "Your name in the club is Ann B." in other.reply("set name Ann B")


def test_a_lost_mailbox_is_moved_by_the_master(club, table):
    club.begin("two-chains", name="other")
    new = at_new_address(club, "Ann")
    master(club, f"move Ann to {new.address}")
    new.reply("yes")
    assert games_of(club, "Ann") == (new.address, ["friday", "other"])
    assert new.reply("play 7C\nbuy none", to=about(new, "friday")).result == "accepted"
    assert "has moved Ann to a new address" in table[1].last


@pytest.mark.slow
@pytest.mark.archive
def test_a_substitute_plays_under_their_own_name_and_the_result_says_how_much(club, table):
    master(club, "game friday\nreplace Ann with wendy@example.org")
    assert club["Wendy"].reply("yes, as Wen").waiting
    assert "Wen has taken over the seat of Ann" in table[1].last
    assert "now played by Wen" in master(club, "game friday\noverride Ann: default")
    finish(club)
    assert "played by Ann for 3 moves, and then by Wen for" in table[1].last
    ratings = table[1].write("ratings")
    assert "Wen" in ratings and "Ann" not in ratings
    assert "for 3 of the seat" in (club.folder / "archive/players/1/index.html").read_text()


def test_an_empty_seat_goes_down_the_waiting_list(club, table):
    for name in ("Bob", "Di", "Ed", "Flo"):
        master(club, "join waiting list for acquire", name)
        club.wait(minutes=1), club[name].unread()
    table[0].reply("resign"), table[0].reply("yes")
    assert "the seat of Ann is free" in club["Di"].last and club["Ed"].unread() == []
    club["Di"].reply("no")
    late = club["Ed"].last
    assert "the seat of Ann is free" in late
    club.wait(days=2)
    assert club["Ed"].reply("yes", to=late).result == "refused"
    assert "You now play in friday, as Flo" in club["Flo"].reply("yes")


def test_a_seat_waits_for_someone_to_join_the_list(club, table):
    master(club, "game friday\nreplace Cy with next")
    assert "Cy has no player" in master(club, "status")
    master(club, "join waiting list", "Di")
    assert "the seat of Cy is free" in club["Di"].last


def test_the_on_time_ratio_counts_deadlines_met_and_missed(club, table):
    ann, bob, _ = table
    ann.reply("play 7C\nbuy none")
    club.wait(hours=73)
    bob.reply("play 1D\nbuy none")
    with club.judge.transaction() as tx:
        counts = [(one.on_time, one.late) for one in map(tx.person, (ann.address, bob.address))]
    assert counts == [(1, 0), (0, 1)]
