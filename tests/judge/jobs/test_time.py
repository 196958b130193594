"""Deadlines, on a clock that the test moves. It starts on 14 March 2031 at noon, UTC."""

from datetime import UTC, date, datetime, timedelta

import pytest
from sqlmodel import col, select

from adjudicator import times
from adjudicator.engine.game import Refusal
from adjudicator.mail.transport.base import TransportError
from adjudicator.store.tables import OutboundRow, Progress

TURN = "play 7C\nbuy none"


def subjects(person):
    return [mail.status.split()[1] for mail in person.unread()]


def miss(club):
    club.wait(hours=72)
    club.wait(hours=24)


def test_a_reminder_a_notice_and_then_the_defaults(club, table):
    ann, bob, _ = table
    assert "Deadline: Mon 17 Mar 2031, 12:00 UTC" in ann.last.text.splitlines()[:3]
    for hours, expected in ((47, []), (1, ["Reminder."]), (23, []), (1, ["Overdue."]), (23, [])):
        club.wait(hours=hours)
        assert subjects(ann) == expected
    assert "Last chance: Tue 18 Mar 2031, 12:00 UTC" in ann.last and bob.unread() == []
    notice = ann.last
    club.wait(hours=1)
    assert club.log()[8:] == ["play 1G", "buy none"]
    assert "Ann missed the deadline" in bob.last and "Fri 21 Mar 2031, 12:00" in bob.last
    assert "older mail" in ann.reply(TURN, to=notice)


@pytest.mark.parametrize(
    ("start", "shown"),
    [
        (datetime(2027, 3, 27, 18, tzinfo=UTC), "Sun 28 Mar 2027, 19:00 BST"),
        (datetime(2027, 10, 30, 0, 30, tzinfo=UTC), "Sun 31 Oct 2027, 01:30 BST"),
        (datetime(2027, 10, 30, 1, 30, tzinfo=UTC), "Sun 31 Oct 2027, 01:30 GMT"),
    ],
)
def test_a_deadline_fires_once_at_the_instant_shown_across_a_change_of_clocks(club, start, shown):
    club.now = start
    ann, bob, _ = club.begin("two-chains", deadline="24h")
    bob.reply("set timezone europe/london")
    ann.reply(TURN)
    assert shown in bob.last and shown in bob.last.html
    club.wait(hours=23, minutes=59)
    assert "Overdue." not in subjects(bob)
    club.wait(minutes=1)
    club.wait(hours=1)
    assert subjects(bob) == ["Overdue."]


def test_an_outage_of_the_judge_costs_nobody_a_turn(club, table):
    ann, bob, _ = table
    club.now += timedelta(days=9)
    ann.reply(TURN)
    assert club.log()[8] == "play 7C"
    club.wait(days=9)
    assert subjects(bob) == ["Your", "Overdue."]
    assert "Last chance: Wed 2 Apr 2031" in bob.last


@pytest.mark.parametrize(("part", "call"), [("inbox", "fetch"), ("outbox", "send")])
def test_no_clock_runs_out_while_a_server_is_down(club, table, monkeypatch, part, call):
    async def down(*_):
        raise TransportError("down")

    with monkeypatch.context() as patch:
        patch.setattr(getattr(club.worker, part), call, down)
        for _ in range(3):
            with pytest.raises(TransportError):
                club.wait(days=4)
    club.run()
    (notice,) = table[0].unread()
    assert "Last chance: Thu 27 Mar 2031, 12:00 UTC" in notice
    assert "27 Mar 2031, 12:00" in notice.html
    club.wait(hours=23)
    assert len(club.log()) == 8


def test_the_defaults_finish_a_turn_that_a_merger_interrupts(club, table):
    ann, bob, cy = table
    ann.reply("play 3A")
    miss(club)
    bob.reply("sell all")
    cy.reply("sell all")
    assert club.log()[-1] == "buy none" and bob.last.waiting


def test_a_table_may_wait_for_its_master_whose_process_can_be_repeated(club):
    club.begin("two-chains", overdue="wait")
    miss(club)
    gm = club["GM"]
    club.wait(days=30)
    (told,) = gm.unread()
    assert "process turn 4" in told and len(club.log()) == 8
    assert (
        "Ann has missed the deadline, and the game waits for you. It waits for Ann since Fri 14"
        in gm.write("status")
    )
    assert gm.reply("process turn 4", to=told).result == "accepted"
    assert gm.reply("process turn 4", to=told).result == "refused"
    assert len(club.log()) == 10


def test_repeated_misses_flag_the_seat(club, table):
    _, bob, cy = table
    for mine, other in (("1D", "5H"), ("3H", "7G")):
        assert club["GM"].mails == []
        miss(club)
        bob.reply(f"play {mine}\nbuy none")
        cy.reply(f"play {other}\nbuy none")
    assert "Ann has missed 2 deadlines in a row" in club["GM"].last
    assert "Ann is flagged" in club["GM"].reply("status")


def test_a_silent_table_pauses_until_someone_answers(club, table):
    for _ in range(5):
        miss(club)
    assert len(club.log()) == 14
    assert "Every player has missed a deadline" in club["GM"].last
    table[0].reply(TURN)
    assert "Deadline:" in table[1].last


def test_a_prompt_that_does_not_arrive_pauses_the_game(club, table):
    ann, gm = table[0], club["GM"]
    with club.judge.database.transaction() as session:
        prompts = select(OutboundRow).where(col(OutboundRow.deadline).is_not(None))
        prompt = session.exec(prompts).one()
        prompt.state, prompt.error = Progress.FAILED, "550 mailbox full"
    club.run()
    assert "550 mailbox full" in gm.last
    miss(club)
    assert ann.unread() == [] and len(gm.mails) == 1
    gm.reply("resend Ann")
    assert "Deadline: Fri 21 Mar 2031" in ann.last


def test_the_creator_extends_pauses_and_resumes(club):
    ann, bob = club["Ann"], club["Bob"]
    for person, line in ((ann, "create friday acquire players 2"), (bob, "join friday")):
        person.write("hello")
        person.reply(line)
    mover = ann if ann.last.waiting else bob
    assert "Only a game master or the table's creator" in bob.reply("pause")
    assert "Only a game master can" in ann.reply("process turn 1")
    ann.reply("extend 2d because of the strike")
    assert "Deadline: Wed 19 Mar 2031" in mover.last and "Ann, the table's creator," in bob.last
    ann.reply("pause")
    miss(club)
    miss(club)
    assert "no deadline while the game is paused" in mover.last
    ann.reply("resume")
    assert "Deadline: Tue 25 Mar 2031" in mover.last


def test_absence_holds_the_clock_within_the_allowance(club, table):
    ann = table[0]
    assert "in friday by 1.5" in ann.reply("away until 5 April")
    assert "0.5 in friday" in ann.reply("away until 2031-04-03")
    ann.unread()
    club.wait(days=10)
    assert ann.unread() == []
    assert "Deadline: Thu 27 Mar 2031, 12:00" in ann.reply("back")
    assert "in friday by 26.5" in ann.reply("away until April 30th")


def test_a_table_without_deadlines(club):
    ann, _, _ = club.begin("two-chains", deadline="none")
    miss(club)
    assert ann.unread() == [] and "Deadline:" not in ann.last


@pytest.mark.parametrize("text", ["3/4/2031", "31 Feb", "Friday", "2031-13-01", "5 ju"])
def test_a_doubtful_date_is_refused(text):
    with pytest.raises(Refusal, match="Write it like"):
        times.day(text, date(2031, 3, 14))


def test_dates_and_durations():
    assert times.day("2 Jan", date(2031, 12, 30)) == date(2032, 1, 2)
    assert times.duration("1d12h") == times.duration("36 hours") == timedelta(hours=36)
    with pytest.raises(Refusal, match="like 36h"):
        times.duration("72")


def test_a_day_away_is_a_day_and_not_a_new_period(club, table):
    club.wait(hours=60)
    assert "Deadline: Tue 18 Mar 2031, 12:00" in table[0].reply("away until 17 March")
