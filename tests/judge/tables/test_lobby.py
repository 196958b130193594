import pytest

from adjudicator.judge.commands import COMMANDS
from adjudicator.judge.commands.grammar import Names
from adjudicator.judge.reading.lines import read_line
from tests.rig.prepared import prepared_once


def opened(club, line="create friday acquire players 3"):
    ann = club["Ann"]
    ann.write("hello")
    assert ann.reply(line).result == "accepted"
    return ann


def test_from_hello_to_the_first_move_by_replies_alone(club):
    ann, bob, cy = club["Ann"], club["Bob"], club["Cy"]
    assert "create friday acquire players 3" in ann.write("hello")
    ann.reply("create Friday acquire players 3\ninvite bob@example.org, Cy <CY@example.org>")
    assert "Reply with the word yes" in bob.last
    bob.reply("Yes please!")
    assert "Bob has joined" in ann.last
    cy.reply("yes, as Cyril")
    assert sorted(club.position().setup.players) == ["Ann", "Bob", "Cyril"]
    assert sum(person.last.waiting for person in (ann, bob, cy)) == 1
    for person in (ann, bob, cy):
        assert "plays by the Special Powers variant" in person.last
        assert "gm@example.org" in person.last
    assert "ann@" not in bob.last.text + cy.last.text


def test_an_invitation_survives_a_question_and_a_taken_name(club):
    opened(club).reply("invite bob@example.org")
    bob = club["Bob"]
    assert "Sid Sackson" in bob.reply("rules acquire")
    assert "already a ann" in bob.reply("yes as ann")
    assert "I found no yes or no" in bob.reply("Let me ask at home")
    assert "You have a seat in friday, as Bob" in bob.reply("ok")


def test_an_invitation_is_not_accepted_by_its_own_quote_or_after_a_no(club):
    opened(club).reply("invite bob@example.org")
    bob = club["Bob"]
    invitation = bob.last
    assert bob.reply("").result == "refused"
    bob.reply("No thanks")
    assert bob.reply("yes", to=invitation).result == "refused"
    assert "So far it has Ann." in club["Ann"].reply("status")


def test_a_new_mail_must_be_confirmed_with_its_own_key(club):
    ann = club["Ann"]
    welcome = ann.write("hello")
    asking = ann.write("", subject="create friday acquire players 2 rules=classic")
    assert asking.result == "held"
    assert ann.reply("confirm", to=welcome).result == "refused"
    assert ann.write("confirm").result == "refused"
    assert "friday" not in club["Bob"].write("list").text.partition("create")[0]
    assert ann.reply("confirm", to=asking).result == "accepted"
    assert ann.reply("confirm", to=asking).result == "refused"
    assert "join friday" in club["Bob"].write("list")
    club["Bob"].reply("join friday as Rob")
    assert "plays by the classic rules" in ann.last


def test_only_the_creator_starts_and_only_with_enough_players(club):
    ann, bob = opened(club), club["Bob"]
    assert "needs 2 players" in ann.reply("start")
    bob.write("list")
    bob.reply("join friday")
    assert "Only Ann can start" in bob.reply("start")
    ann.reply("start")
    assert len(club.position().setup.players) == 2
    assert "already started" in club["Cy"].write("join friday")
    assert "already started" in bob.reply("leave")


def test_leaving_hands_the_table_on_and_at_last_frees_its_name(club):
    ann, bob = opened(club), club["Bob"]
    bob.write("list")
    bob.reply("join friday")
    assert "You have left friday" in ann.reply("leave")
    assert "you can reply 'start'" in bob.last
    bob.reply("leave")
    assert ann.reply("create friday acquire").result == "accepted"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("create friday acquire", "already a game named friday"),
        ("create sunday chess", "This judge hosts: acquire"),
        ("create sunday acquire players 9", "for 2 to 6 players"),
        ("create ../x acquire", "cannot be a game's name"),
        ("create sunday acquire rule=classic", "Did you mean rules"),
        ("join firday", "Did you mean friday"),
        ("join friday", "already has a seat"),
        ("invite judge+x@example.org", "the judge's own address"),
        ("invite bob@", "not a mail address"),
        ("invite bob@example.org\nstart", "needs 2 players"),
        ("play 5C", "has not started"),
    ],
)
def test_a_bad_line_is_explained_and_nothing_happens(club, line, why):
    answer = opened(club).reply(line)
    assert answer.result == "refused"
    assert why in answer
    assert club["Bob"].mails == []


def test_a_nickname_stays_text(club):
    ann, bob = opened(club, "create friday acquire players 2"), club["Bob"]
    bob.write("list")
    bob.reply("join friday as <b>{{7*7}}</b>")
    assert "<b>{{7*7}}</b>" in ann.last
    assert "<b>{{7" not in ann.last.html
    assert "&lt;b&gt;{{7*7}}" in ann.last.html


@pytest.fixture
@prepared_once
def helped_master(club):
    club["GM"].write("help")
    club["GM"].write("help club")
    return club["GM"]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.usage)
def test_help_explains_each_command_with_examples_that_are_read_as_it(club, helped_master, command):
    general, of_club = helped_master.mails
    assert command.usage in (of_club if command.is_of_club else general)
    answer = club["Ann"].write(f"help {command.word.split('|')[-1]}")
    for example in command.examples:
        assert example in answer
        assert read_line(example, (), Names(is_member=lambda _: True))[0].command is command
