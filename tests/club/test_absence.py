"""An absence is the member's own, is counted as time, and can be booked ahead."""

from datetime import UTC, datetime

import pytest

from adjudicator import times
from tests.club.helpers import about, create_league, master


def mover(club, game):
    position = club.position(game)
    return club[position.setup.players[position.awaited[0]]]


def test_it_covers_a_round_that_begins_meanwhile(club):
    create_league(club, 3, "--rounds", 2), club.run()
    for name in ("Ann", "Bob", "Cy"):
        club[name].reply("away until 26 March")
    master(club, "game spring-r1t1\nabort")
    first = about(mover(club, "spring-r2t1"), "spring-r2t1")
    assert "Deadline: Sun 30 Mar 2031, 00:00" in first
    assert "Bob is away until the end of Wed 26 Mar 2031" in first
    club.wait(days=6), club.wait(days=6)
    assert club.log("spring-r2t1") == []


def test_a_game_that_begins_meanwhile_waits_only_for_its_own_allowance(club):
    master(club, "join waiting list\naway until 1 June", "Ann")
    ann, *_ = club.begin("two-chains", away_days="2")
    assert "Deadline: Wed 19 Mar 2031, 12:00" in ann.last


def test_parts_of_days_add_up(club):
    ann, *_ = club.begin("two-chains", deadline="24h", away_days="2")
    club.wait(hours=12, minutes=10)
    assert ann.reply("away until tomorrow").result == "accepted"
    club.wait(hours=23, minutes=40)
    ann.reply("back")
    club.wait(minutes=20)
    assert "more days of absence than are left: in friday by 0.9" in ann.reply(
        "away until tomorrow"
    )


def test_a_booking_stops_the_clock_only_on_its_days_and_can_be_cancelled(club, table):
    ann = table[0]
    answer = ann.reply("away from 16 March until 20 March")
    assert "Deadline: Sat 22 Mar 2031, 12:00" in answer and "left: 16 in friday" in answer
    assert "still away from Sun 16 Mar" in ann.reply("back")
    assert "left: 19 in friday" in ann.reply("away from 19 March to 20 March")
    assert "Deadline: Mon 17 Mar 2031, 12:00" in ann.last
    assert "no longer away" in ann.reply("away cancel")
    assert "left: 20.5 in friday" in ann.reply("away until 14 March")


def test_a_booking_holds_a_clock_that_starts_later(club, table):
    ann, bob, _ = table
    bob.reply("away from 15 March until 24 March")
    ann.reply("play 7C\nbuy none")
    assert "Deadline: Thu 27 Mar 2031, 12:00" in bob.last


def test_a_master_books_for_a_member(club, table):
    assert "Ann is away from" in master(club, "away for Ann from 15 March until 20 March")
    assert "noted that you are away" in table[0].last
    assert "Deadline: Sun 23 Mar 2031, 12:00" in table[0].reply("status", about(table[0], "friday"))
    assert table[1].reply("away for Ann until 30 March").result == "refused"


@pytest.mark.parametrize(
    ("days", "why"),
    [
        ("from 25 March until 20 March", "comes before Tue 25 Mar"),
        ("until 1 March", "has passed"),
        ("from 2033-01-01 until 2033-01-05", "more than a year away"),
    ],
)
def test_days_that_make_no_absence_are_refused(table, days, why):
    assert why in table[0].reply(f"away {days}")


@pytest.mark.parametrize(("zone", "hour"), [("EST", 0), ("CST", 1), ("MST", 2), ("PST", 3)])
def test_a_zones_winter_name_follows_its_clocks_in_summer(zone, hour):
    hours = times.FixedHours.read(f"daily 20:00 {zone}")
    assert next(hours.since(datetime(2031, 7, 1, 12, tzinfo=UTC))).hour == hour


def test_a_holiday_is_told_to_entrants_and_in_a_first_mail(club):
    master(club, "league create spring acquire"), master(club, "join spring", "Di")
    master(club, "holiday 23 Dec to 2 Jan")
    told = "All clocks stand still from Tue 23 Dec 2031"
    assert told in club["Di"].last
    assert all(told in player.last for player in club.begin("two-chains"))
