"""Fixed hours, weekends, holidays and pauses. The clock starts on Fri 14 March 2031 at noon."""

from datetime import UTC, datetime, timedelta

import pytest

from adjudicator.club.calendar import Calendar
from adjudicator.engine import Refusal
from adjudicator.times import FixedHours
from tests.club.helpers import master


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("hours", "since", "first"),
    [
        ("Tue,Fri 20:00 London", "2031-03-28 20:01", "2031-04-01 19:00"),
        ("tuesday and friday 20:00 Europe/London", "2031-03-28 20:00", "2031-03-28 20:00"),
        ("Sun 1:30 London", "2031-03-29 00:00", "2031-03-30 01:30"),  # an hour that is skipped
        ("daily 1:30 London", "2031-10-26 00:31", "2031-10-27 01:30"),  # and one that is repeated
        ("Fri-Mon 09:00 Sydney", "2031-03-17 00:00", "2031-03-20 22:00"),
    ],
)
def test_fixed_hours_follow_their_zone(hours, since, first):
    assert next(FixedHours.read(hours).since(at(since))) == at(first)


@pytest.mark.parametrize("text", ["20:00", "Tue 25:00", "Tues,Xmas 20:00", "Tue 20:00 Mars"])
def test_hours_that_are_none_are_refused(text):
    with pytest.raises(Refusal, match=r"Write it like|no time zone"):
        FixedHours.read(text)


def test_a_weekend_of_47_hours_is_skipped_whole():
    calendar, start = Calendar(weekend_zone="Europe/London"), at("2031-03-28 12:00")
    assert (end := calendar.after(start, timedelta(hours=24))) == at("2031-03-31 11:00")
    assert calendar.between(start, end) == timedelta(hours=24)


@pytest.mark.parametrize(
    ("options", "deadline"),
    [
        ({"deadline": "Tue,Fri 20:00 UTC"}, "Tue 18 Mar 2031, 20:00"),
        ({"deadline": "Tue,Fri 20:00 UTC", "notice": "6h"}, "Fri 14 Mar 2031, 20:00"),
        ({"deadline": "24h", "weekends": "stop"}, "Mon 17 Mar 2031, 12:00"),
        ({"deadline": "24h", "weekends": "stop", "zone": "Auckland"}, "Mon 17 Mar 2031, 11:00"),
    ],
)
def test_the_first_deadline(club, options, deadline):
    ann, *_ = club.begin("two-chains", **options)
    assert f"Deadline: {deadline} UTC" in ann.last


@pytest.mark.parametrize(
    "typed",
    [
        '"Tue,Fri 20:00 London" grace=2h',
        "\u201cTue, Fri 20:00 London\u201d",
        "Tue,Fri 20:00 London players 2",
    ],
)
def test_fixed_hours_can_be_typed_in_a_mail(club, typed):
    answer = master(club, f"create sunday acquire bots 1 deadline={typed}", "Ann")
    assert "deadlines fall on Tue and Fri at 20:00 (Europe/London)" in answer


def test_a_holiday_stops_running_and_later_clocks_and_costs_one_mail_each(club, table):
    ann, bob, _ = table
    club.begin("two-chains", name="other", deadline="Tue,Fri 20:00 UTC")
    assert "told each player once" in master(club, "holiday 16 March to 20 March because of Spring")
    assert ["stand still from Sun 16 Mar 2031" in mail for mail in bob.unread()] == [True]
    assert "Deadline: Sat 22 Mar 2031, 12:00" in ann.write("game friday\nstatus")
    assert "Deadline: Fri 21 Mar 2031, 20:00" in ann.write("game other\nstatus")
    ann.unread()
    club.wait(days=6)
    assert ann.unread() == []
    assert "Deadline: Mon 24 Mar 2031, 00:00" in club.begin("two-chains", name="third")[0].last


def test_all_games_pause_and_go_on_by_themselves(club, table):
    ann, bob, _ = table
    club.begin("two-chains", name="other")
    assert "paused 2 games" in master(club, "pause all until 2 April")
    assert len(bob.unread()) == len(ann.unread()) == 1
    club.wait(days=19, hours=11)
    assert ann.unread() == []
    club.wait(hours=1)
    assert ["Deadline: Sun 6 Apr 2031, 00:00" in mail for mail in ann.unread()] == [True, True]


def test_a_running_tables_timing_can_be_changed(club, table):
    answer = master(club, 'game friday\nset table deadline="Mon 18:00 UTC" grace=2h')
    assert "The deadline for Ann is now Mon 17 Mar 2031, 18:00 UTC" in answer
    assert (
        "deadlines fall on Mon at 18:00" in table[1].last
        and "grace is now 2 hours" in table[1].last
    )
    assert "cannot be changed" in master(club, "game friday\nset table press=none")


def test_absence_starts_by_itself_for_those_who_want_it(club):
    ann, *_ = club.begin("two-chains", away_days="2")
    ann.reply("set away auto")
    for hours in (73, 24):
        club.wait(hours=hours)
    assert "I have begun your absence" in ann.last
    ann.unread()
    club.wait(hours=24)
    assert (len(club.log()), ann.unread()) == (8, [])
    club.wait(hours=24)
    assert len(club.log()) == 10


def test_a_creators_pauses_and_extensions_have_an_allowance(club):
    ann, gm = club["Ann"], club["GM"]
    master(club, "create sunday acquire bots 1 leeway=5d", "Ann")
    assert "you have 5 days left" in ann.reply("extend 300d")
    assert ann.reply("extend 2d").result == "accepted" and gm.mails == []
    ann.reply("pause")
    assert "paused the game until Mon 17 Mar 2031, 12:00 UTC at the latest" in gm.last
    club.wait(days=3)
    assert "Deadline: Thu 20 Mar" in ann.last
    assert ann.reply("pause").result == "refused"
    assert master(club, "game sunday\nextend 300d").result == "accepted"
