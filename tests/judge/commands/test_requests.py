"""The organiser's commands as a hurried person types them."""

import pytest

from tests.club.helpers import finish, master, running
from tests.rig.club import shell
from tests.rig.prepared import prepared_once


@pytest.fixture
@prepared_once
def league(club):
    master(club, "league create spring acquire rounds 2 seats 3")
    for name in ("Ann", "Bob", "Cy"):
        master(club, "join spring", name)
    return club["GM"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("start the spring league", "league start spring"),
        ("Please drop Bob from spring", "league drop spring Bob"),
        ("league remove spring Bob and Cy", "league drop spring Bob\n> league drop spring Cy"),
        ("league cancel spring", "league end spring"),
        ("holiday 18-21 April", "holiday 18 April to 21 April"),
        (
            "new league autumn acquire, 2 rounds, tables of 3, with a final",
            "league create autumn acquire rounds 2 seats 3 final",
        ),
    ],
)
def test_a_loose_command_is_proposed(league, typed, meant):
    answer = league.reply(typed)
    assert answer.result == "held" and f"> {meant}\n" in answer.text.replace("\r", "")
    assert league.reply("yes").result == "accepted"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("status spring", "Its players: Ann, Bob and Cy"),
        ("members", "Bob, bob@example.org"),
        ("league drop Bob", "> league drop spring Bob"),
        ("ban Bobb", "Did you mean Bob?"),
        ("kick Bob", "> ban Bob"),
        ("league add spring zed@example.org", "I have invited zed@example.org to spring"),
        ("league create fall acquire 3 rounds, no final, deadline 48h", "2 days"),
        ("league create fall acquire deadline=5 days", "5 days"),
        ("move Ann to bob@example.org", "another player of the league"),
    ],
)
def test_an_answer_helps(league, typed, answer):
    assert answer in league.reply(typed)


def test_a_member_drops_out_without_naming_the_league(club, league):
    club["Bob"].reply("I need to drop out of the league, sorry")
    assert "You have left the league spring" in club["Bob"].reply("yes")


@pytest.mark.parametrize("text", ["\nHello", " If need be, I will type\npause all"])
def test_all_under_an_announcement_to_the_club_is_its_text(club, league, text):
    master(club, "league start spring")
    master(club, f"announce to all:{text}")
    assert f"> {text.split(chr(10))[-1]}" in club["Ann"].last
    assert "pause" not in master(club, "status").text.lower()


def test_two_letters_in_one_mail_stay_apart(club, table):
    master(club, "game friday\nwrite to Ann:\nYou were late.\n\nwrite to Bob:\nYou were rude.")
    assert "late." in table[0].last and "rude" not in table[0].last
    assert "rude" in table[1].last and "were late" not in table[1].last


def test_the_shell_announces_paragraphs(club, league):
    done = shell("master", "all", "announce to all: One.\n\npause all", "--yes", cwd=club.folder)
    club.run()
    assert done.returncode == 0 and "> pause all" in club["Ann"].last


def test_a_member_is_found_by_the_nickname_at_their_table(club, table):
    table[1].reply("set name Zed")
    assert "Zed is muted" in master(club, "mute Bob")


@pytest.mark.parametrize("pause", ["pause", "pause all"])
def test_a_pause_shortens_no_deadline(club, table, pause):
    assert "6 Apr" in master(club, "game friday\nextend 20d")
    master(club, f"game friday\n{pause}")
    club.wait(days=1)
    assert "6 Apr" in master(club, "game friday\nresume") and "6 Apr" in table[0].last
    table[0].reply("play 7C\nbuy none")
    assert "18 Mar" in table[1].last


def test_a_tables_own_pause_outlasts_that_of_all(club, table):
    master(club, "game friday\npause")
    assert "goes on in friday" in master(club, "pause all until Sunday")
    club.wait(days=3)
    assert "goes on in friday" in master(club, "resume all")
    assert "It is paused" in master(club, "status")


def test_a_round_that_begins_in_a_pause_of_all_is_paused(club, league):
    master(club, "league start spring\npause all until 30 March")
    finish(club)
    for _ in range(3):
        club.wait(days=4)
    assert not club.position("spring-r2t1").steps
    club.wait(days=5)
    assert any("Deadline: Thu 3 Apr" in club[name].last for name in ("Ann", "Bob", "Cy"))


def test_a_date_just_past_is_not_next_year(club, table):
    assert "from Fri 14 Mar 2031 to Thu 20 Mar 2031" in master(club, "holiday 13 March to 20 March")
    assert "has passed" in master(club, "pause all until 13 March")


def test_later_rounds_take_new_options(club, league):
    master(club, "league start spring\nleague set spring deadline=9d")
    finish(club)
    assert "23 Mar" in master(club, "status")


def test_a_reopened_game_leaves_the_standings(club, league):
    master(club, "league start spring")
    finish(club)
    master(club, "game spring-r1t1\nrollback 40")
    assert running(club) == ["spring-r1t1", "spring-r2t1"]
    assert sum("has been withdrawn" in mail for mail in club["Ann"].mails) == 1
    assert "also waits for spring-r1t1" in club["Ann"].write("standings")


@pytest.fixture
@prepared_once
def two_tables(club, league):
    """The master's last mail is about the first of them."""
    for name in ("Di", "Ed", "Flo"):
        master(club, "join spring", name)
    master(club, "league start spring")
    master(club, "game spring-r1t1\nstatus")
    return league


def paused(club):
    with club.judge.transaction() as tx:
        return [name for name in running(club) if tx.table_named(name).row.paused]


def test_a_command_acts_on_the_table_that_it_names(club, two_tables):
    assert "> game spring-r1t2 > pause until 20 March" in two_tables.reply(
        "pause spring-r1t2 until 20 March"
    )
    two_tables.reply("yes")
    assert paused(club) == ["spring-r1t2"]


def test_a_league_is_paused_without_the_other_games(club, two_tables):
    club.begin("two-chains")
    assert "> pause league spring until 1 April" in two_tables.reply("pause spring until 1 April")
    assert "paused 2 games" in two_tables.reply("yes")
    assert paused(club) == ["spring-r1t1", "spring-r1t2"]
    assert "resumed 2 games" in master(club, "resume league spring") and not paused(club)


def test_no_guess_leaves_out_a_name_or_a_day(two_tables):
    about_one = two_tables.last
    for typed, answer in {
        "Could you extend spring by two days": "Which table?",
        "extend autumn-r1t2 2d": "Which table?",
        "Bob is away for 2 weeks starting 1 April": "> away for Bob from 1 April until 15 April",
        "pause the league until 1 April": "> pause league spring until 1 April",
        "pause from 20 March to 27 March": "> holiday 20 March to 27 March",
        "Bob is away until 25 March": "> away for Bob until 25 March",
        "set address bob2@example.org for Bob": "> move Bob to bob2@example.org",
    }.items():
        mail = two_tables.reply(typed, about_one)
        assert mail.result != "accepted" and answer in mail, typed


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("GM", "pause for a week", "> pause until 21 March"),
        ("GM", "resume on 20 March", "> pause until 19 March"),
        ("GM", "pause all\nexcept friday", "> pause all"),
        ("GM", "Please replace Bob with Di (di@example.org)", "> replace Bob with di@example.org"),
        ("Ann", "I'm away until the 25th", "> away until 25 March"),
        ("Ann", "away until 27 March\nfrom 20 March", "> away until 27 March"),
        ("Ann", "Bob has a new address.\nset address bob2@example.org", "> set address"),
        ("Ann", "Please delete my account", "> erase my data"),
    ],
)
def test_what_may_be_meant_otherwise_waits_for_a_yes(club, name, typed, meant):
    club.begin("two-chains", cooling="15m")
    master(club, "game friday\nstatus")
    answer = club[name].reply(typed)
    assert answer.head["X-Adjudicator-Proposal"] and meant in answer


def test_a_leagues_settings_may_stand_on_lines_of_their_own_and_change_later(club, league):
    opened = league.reply("league create fall acquire\nrounds 5\nseats 3\nfinal")
    assert "5 rounds and a final, at tables of 3" in opened
    assert "It has 4 rounds, at tables of 3" in league.reply("league set spring rounds=4")
    league.reply("league start spring")
    assert "It has 5 rounds" in master(club, "league set spring rounds=5")


@pytest.mark.parametrize(
    ("typed", "hour"),
    [("8pm", "20:00"), ("at 8.30 PM", "20:30"), ("12am", "00:00"), ("noon", "12:00")],
)
def test_hours_as_people_write_them(league, typed, hour):
    answer = league.reply(f'league set spring deadline="Tue,Fri {typed} BST"')
    assert f"on Tue and Fri at {hour} (Europe/London)" in answer


def test_a_holiday_costs_no_days_of_absence_and_is_not_shortened_by_a_second_one(club):
    ann, *_ = club.begin("two-chains")
    master(club, "holiday 15 March to 10 April")
    assert "Days of absence left: 18.5" in ann.reply("away until 12 April")
    assert "'holiday cancel'" in master(club, "holiday 15 March to 20 March")


def test_a_master_sees_who_will_read_the_reason(club):
    club.begin("two-chains")
    asked = club["GM"].write("game friday\nreplace Bob with bot because he is ill")
    assert 'The table will read your reason: "he is ill"' in asked
    assert asked.text.count("WHAT WOULD CHANGE") == 1


def test_whoever_answers_an_announcement_is_not_left_unheard(club, league):
    master(club, "announce to all: Who wants to play in the autumn?")
    assert "write to master:" in club["Ann"].reply("Only if it is on Tuesdays, as last year")


def test_a_league_whose_name_is_also_a_greeting_pauses_no_other_game(club):
    master(club, "league create lg acquire seats 3")
    for name in ("Di", "Ed", "Flo"):
        master(club, "join lg", name)
    master(club, "league start lg")
    club.begin("two-chains")
    about_friday = master(club, "game friday\nstatus")
    assert club["GM"].reply("pause lg").result != "accepted" and not paused(club)
    asked = club["GM"].reply("pause league spring for a week", about_friday)
    assert "Name the league" not in asked
    master(club, "league create fall acquire")
    assert "No game of fall is running" in club["GM"].reply("pause league fall for a week")
