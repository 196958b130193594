"""What strangers, forgers and robots can make the judge send."""

from datetime import timedelta
from html import escape

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.judge.tables import lobby
from adjudicator.record.format import Record
from tests.rig.club import JUDGE, Club, position

TURN = "play 7C\nbuy 1 Tower"


def answers_until_silence(person, text):
    """An auto-responder without any marking."""
    for count in range(30):
        if person.reply(text(count)) is None:
            return count
    pytest.fail("the loop goes on")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (lambda count: f"I am on holiday. Ticket {count}.", 5),
        (lambda count: f"Gone fishing{'g' * count}", 10),
        (lambda _: "Gone fishing\nhelp", 10),
        (lambda _: "set reports all", 10),
    ],
)
@pytest.mark.slow
def test_a_loop_ends_the_master_is_told_once_and_an_order_still_counts(club, table, text, answers):
    ann = table[0]
    assert answers_until_silence(ann, text) == answers
    assert ann.reply(text(40)) is None
    assert ["ann@example.org keeps sending" in mail for mail in club["Gm"].mails] == [True]
    assert ann.reply(TURN).result == "accepted"
    assert ann.reply("hello")


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.slow
def test_two_judges_fall_silent(club, tmp_path, marked):
    (tmp_path / "other").mkdir()
    other = Club(tmp_path / "other")
    # Each sees the other as a person at peer@, behind a gateway that may drop every marking.
    mail = club["Peer"].write("hello")
    for count in range(1, 30):
        here = other if count % 2 else club
        passed_on = new_mail("peer@example.org", JUDGE, mail.status, mail.text)
        raw = passed_on.as_bytes()
        if marked:
            raw = f"Auto-Submitted: {mail.message['Auto-Submitted']}\r\n".encode() + raw
        if (mail := here["Peer"].send(raw)) is None:
            break
    assert count == 1 if marked else 1 < count <= 22


@pytest.mark.settings("caps.answers = 3")
def test_mail_forged_in_a_players_name_is_capped_and_silences_no_order(club, table):
    ann = table[0]
    asked = [ann.write(f"help {topic}") for topic in ("join", "list", "leave", "start")]
    assert [answer is not None for answer in asked] == [True, True, True, False]
    assert ann.write(TURN).result == "held"
    assert ann.reply("yes").result == "accepted"
    assert ann.write("help start")


@pytest.mark.settings("caps.strangers = 3")
def test_forged_strangers_cannot_spend_the_quota(club, table):
    answered = [club[f"Stranger{n}"].write("create x acquire") is not None for n in range(6)]
    assert answered == [True] * 3 + [False] * 3
    assert len(club["Gm"].mails) == 1
    assert table[1].write("status")
    club.now += timedelta(hours=25)
    assert club["Newcomer"].write("hello")


@pytest.mark.settings("caps.strangers = 2", "caps.answers = 2")
def test_people_who_confirm_use_up_no_cap(club):
    for number in range(8):
        person = club[f"Person{number % 4}"]
        person.write(f"create g{number} acquire")
        assert person.reply("yes").result == "accepted"


def with_a_key(person):
    person.write("hello")
    return person


@pytest.mark.settings("caps.invitations = 2", "caps.games = 2")
def test_invitations_and_tables_are_capped_until_they_are_taken_up(club):
    ann = with_a_key(club["Ann"])
    ann.reply("create one acquire")
    ann.reply("create two acquire\ninvite bob@example.org, cy@example.org")
    assert "2 of your invitations are unanswered" in ann.reply("invite di@example.org")
    assert "2 tables today" in ann.reply("create three acquire")
    assert club["Di"].mails == []
    club["Bob"].reply("yes")
    assert ann.reply("create three acquire\ninvite di@example.org").result == "accepted"


@pytest.mark.slow
def test_one_address_is_not_invited_without_end(club):
    ann = with_a_key(club["Ann"])
    for number in range(11):
        answer = ann.reply(f"create g{number} acquire\ninvite bob@example.org")
    assert "enough invitations" in answer
    assert len(club["Bob"].mails) == 10


def test_unsubscribe_is_honoured_and_can_be_undone(club):
    ann, bob = with_a_key(club["Ann"]), club["Bob"]
    ann.reply("create friday acquire\ninvite bob@example.org")
    assert "unsubscribe" in bob.last.message["List-Unsubscribe"]
    assert "Invitation" not in bob.reply("unsubscribe").status
    assert "has unsubscribed" in ann.reply("invite bob@example.org")
    assert bob.write("help") is None
    assert bob.write("subscribe").result == "held"
    assert bob.write("subscribe") is None
    bob.reply("yes")
    assert ann.reply("invite bob@example.org").result == "accepted"


def test_unsubscribing_ends_watching_but_no_game(club, table):
    ann, di = table[0], with_a_key(club["Di"])
    di.reply("watch friday")
    di.reply("unsubscribe")
    di.unread()
    assert "You still get the mail of friday" in ann.reply("unsubscribe")
    assert ann.reply(TURN).result == "accepted"
    assert di.unread() == []


@pytest.mark.settings('allow = ["Ann@example.org", "@club.example.org"]')
def test_a_private_judge_hears_its_list_and_their_guests(club):
    ann, bob = with_a_key(club["Ann"]), club["Bob"]
    assert bob.write("hello") is None
    assert club["Gm"].write("hello")
    assert club["Cy"].send(new_mail("cy@club.example.org", JUDGE, "", "hello"))
    ann.reply("create friday acquire\ninvite bob@example.org")
    assert club["Eve"].reply("join friday", to=bob.last) is None
    assert bob.reply("yes").result == "accepted"
    assert "private" in bob.reply("invite eve@example.org")
    assert "private" in bob.reply("create sunday acquire")


@pytest.mark.settings("daily_budget = 6")
@pytest.mark.every_report
def test_under_a_budget_reports_merge_into_the_next_prompt(club, table):
    ann, bob, cy = table  # their first mails have spent half
    ann.reply(TURN)
    assert bob.last.waiting and cy.unread() == []
    bob.reply("play 1D\nbuy none")
    assert bob.last.result == "accepted" and cy.unread() == []  # the sixth mail

    club.now += timedelta(days=10)
    club.run()
    (prompt,) = cy.unread()
    assert prompt.waiting and "7C" in prompt.text.partition("POSITION")[0]
    assert "Deadline: Thu 27 Mar" in prompt  # the clock starts when it is sent
    assert "1D" in ann.last.text.partition("POSITION")[0]


@pytest.mark.parametrize("name", ["<b>&amp", "=?utf-8?q?=0Ax?=", "{{ key }}"])
@pytest.mark.every_report
def test_names_and_press_stay_text(club, name):
    record = Record(**position("two-chains"))
    people = [lobby.Person(nick, f"p{at}@example.org") for at, nick in enumerate((name, "B", "C"))]
    with club.judge.transaction() as tx:
        lobby.import_game(tx, "friday", record, people, {})
    club.run()
    club["P0"].reply("say: <script>x</script>")
    mail = club["P1"].last
    assert f"{name} says: > <script>x</script>" in mail
    assert f"{escape(name)} says:" in mail.html and "<script>" not in mail.html
    assert mail.status.replace(" ", "").startswith(f"[friday]Waitingfor{name}".replace(" ", ""))


def test_a_responder_that_starts_a_new_mail_each_time_is_stopped_too(club):
    answers = [club["Desk"].write(f"We have your request, number {n}.") for n in range(7)]
    assert [answer is not None for answer in answers] == [True] * 5 + [False] * 2
