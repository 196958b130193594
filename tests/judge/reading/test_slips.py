"""What hurried people write."""

import pytest

from tests.judge.commands.test_corrections import correct

pytestmark = pytest.mark.long

TURN = "play 7C\nbuy 1 Luxor"


def test_an_apology_is_no_second_thought(table):
    above = "Sorry, I meant this:"
    below = [
        "Sorry for the delay, I was not at home.",
        "I meant to reply yesterday.",
        "Hope I can make it on Friday, or Sunday instead.",
        "Actually a fun game.",
    ]
    answer = table[0].reply("\n".join([above, TURN, *below]))
    assert answer.head["X-Adjudicator-Proposal"] == "play 7C; buy 1 Luxor"


def test_talk_beside_held_orders_is_not_called_unseen(table):
    answer = table[1].reply("play 1D\nbuy none\nsay: Mine!")
    assert "unseen by the others: > play 1D > buy none This is not held" in answer
    assert "has been done: > say: Mine!" in answer


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("press\nto Bob\nour plot\nendpress", "would go to the whole table"),
        ("press to Bob: our plot", "The text goes on the next lines"),
        ("press to Bob\nour plot\n--\nmore\nendpress", "no end to this press"),
    ],
)
def test_press_that_is_meant_to_be_private_never_goes_astray(table, text, why):
    ann, bob, cy = table
    assert why in ann.reply(text) and ann.last.result == "refused"
    assert "plot" not in bob.reply("status") and "plot" not in cy.reply("status")


def test_words_for_one_player_are_proposed_as_private_press(table):
    assert "> press to Bob > our plot" in table[0].reply("say to Bob: our plot")


def test_a_player_who_is_taken_for_a_robot_hears_of_it_before_the_deadline(club, table):
    ann, bob, _ = table
    for player, text in ((ann, TURN), (ann, TURN + "\nThanks"), (bob, "I am out of the office.")):
        mail = player.draft(text)
        mail["X-Autoreply"] = "yes"
        player.send(mail)
    assert not any(person.unread() for person in club.people.values())
    club.wait(hours=49)
    assert "Reminder" in ann.last.status and ann.last.text.count("I ignored a reply") == 1
    assert "marked as automatic" in ann.last and "I ignored" not in bob.reply("status")


@pytest.mark.parametrize("yes", ["Yes please :)", "Sure, count me in!", "yes \U0001f44d"])
def test_a_cheerful_yes_takes_the_seat(club, yes):
    club["Ann"].write("hello")
    club["Ann"].reply("create friday acquire players 3\ninvite bob@example.org")
    assert "You have a seat" in club["Bob"].reply(yes)


def test_someone_who_is_stuck_is_pointed_to_the_master(club, table):
    assert "write to master:" in table[0].reply("Can somebody fix this?")
    answer = club["New"].write("set address new@example.org")
    assert "ask the game master to move you" in answer


def test_the_last_answer_to_chatter_says_so(table):
    answers = [table[0].reply("Hello?") for _ in range(6)]
    assert [answer and "may take it for a robot's" in answer for answer in answers] == [
        *[False] * 4,
        True,
        None,
    ]


def test_an_amendment_passes_over_a_purchase_of_nothing_that_is_no_longer_asked(club, table):
    ann, bob, cy = table
    correct(club["GM"], "adjust Ann cash -5200")
    ann.reply("play 7C\nbuy none")
    bob.reply("play 1D\nbuy none")
    cy.reply("play 5H\nbuy none")
    ann.reply("play 1G\nbuy none")
    prompt = bob.reply("play 12G")
    correct(club["GM"], "amend 11: buy 1 Tower")
    assert club.log()[-2:] == ["play 1G", "play 12G"]
    assert "has corrected the game since" in bob.reply("buy none", to=prompt)


def test_undo_passes_over_such_a_purchase_too(club, table):
    ann, bob, _ = table
    correct(club["GM"], "adjust Ann cash -5400")
    correct(club["GM"], "adjust Ann cash +500")
    ann.reply("play 7C\nbuy none")
    bob.reply("play 1D")
    assert "$500" in correct(club["GM"], "undo")
    assert club.log()[-2:] == ["play 7C", "play 1D"]
