"""Replies that look like a move or a yes, and may be meant for something else."""

import pytest

HELD = "play 7A\nbuy 3 Luxor"


@pytest.fixture
def pressed(club, table):
    """Ann, who is to move, has just had a private word from Bob."""
    table[1].reply("press to Ann\nWhich tiles have you got?\nendpress")
    assert "To answer, just reply." in table[0].last
    return table[0]


@pytest.mark.parametrize("text", ["3A", "7C and two Towers"])
def test_a_loose_move_in_reply_to_press_needs_a_yes(club, pressed, text):
    before, answer = club.log(), pressed.reply(text)
    assert answer.proposal.startswith("play") and club.log() == before
    assert f"> press to Bob > {text} > endpress" in answer


@pytest.mark.parametrize("text", ["Yes, agreed", "no", "yes"])
def test_a_yes_or_no_in_reply_to_press_is_no_ballot(club, text):
    ann, bob, cy = club.begin("1630-sides")
    ann.reply("war FRA SPA\nplay FRA3\ndiscard lowest")
    bob.reply("press to Cy\nShall we both vote this down?\nendpress")
    before = club.log()
    assert cy.reply(text).result == "held" and club.log() == before
    assert cy.reply("confirm").result == "accepted" and len(club.log()) == len(before) + 1


@pytest.mark.parametrize("text", ["Sounds good, don't tell Cy", "yes", "Do you have any Tower?"])
def test_other_words_in_reply_to_press_go_to_its_writer_after_a_yes(club, pressed, text):
    bob, cy = club["Bob"], club["Cy"]
    bob.unread()
    assert pressed.reply(text).result == "held" and not bob.unread()
    pressed.reply("yes")
    assert f"Ann writes in private to Bob: > {text}" in bob.last
    assert text not in cy.reply("status").text.splitlines()


def test_proper_orders_and_questions_in_reply_to_press_are_for_the_judge(club, pressed):
    press = pressed.last
    assert "Luxor costs $300" in pressed.reply("How much is Luxor?")
    assert pressed.reply("play 7C\nbuy none", to=press).result == "accepted"
    assert club.log()[-2:] == ["play 7C", "buy none"]


def test_a_reply_to_the_masters_words_is_proposed_for_the_master(club, table):
    club["GM"].write("game friday\nwrite to Bob: Are you all right?")
    club["GM"].reply("yes")
    assert table[1].reply("Just busy").proposal == "write to master: Just busy"


@pytest.mark.parametrize("acknowledged", ["ok", "ok thanks", "right"])
def test_an_ok_to_an_answer_confirms_nothing_that_was_asked_before(club, table, acknowledged):
    ann = table[0]
    ann.reply("resign")
    assert "> resign" in ann.reply("When is the deadline?")
    assert "> resign" in ann.reply(acknowledged) and len(club.log()) == 8
    assert "You no longer play Ann" in ann.reply("yes")


@pytest.mark.parametrize("text", ["ok, I'll stay", "Right, I'll carry on then", "fine, forget it"])
def test_an_ok_with_more_words_confirms_no_grave_command(club, table, text):
    table[0].reply("resign")
    assert "You no longer play" not in table[0].reply(text)


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ("hold on, don't play that yet", "cancel"),
        ("Wait, I need to think", "cancel"),
        ("I've changed my mind", "cancel"),
        ("Ignore my last mail", "cancel"),
        ("wrong tile, sorry", "cancel"),
        ("Wait! Can I change that?", "cancel"),
        ("Can you hold my move?", "cancel"),
        ("Sorry, sent too soon", "cancel"),
        ("Scrap that, I will wait and see", "cancel"),
        ("buy 1 Tower instead", "play 7A; buy 1 Tower"),
        ("actually buy nothing", "play 7A; buy none"),
        ("make it 2 Luxor", "play 7A; buy 2 Luxor"),
    ],
)
def test_second_thoughts_keep_held_orders_from_running(club, table, text, proposed):
    ann, bob, _ = table
    bob.reply(HELD)
    assert bob.reply(text).proposal == proposed
    ann.reply("play 1G\nbuy none")
    assert club.log()[-1] == "buy none" and bob.last.waiting


@pytest.mark.parametrize(
    "text",
    [
        "Can't wait to see how this goes",
        "What if Ann doesn't merge?",
        "Hmm, interesting",
        "Thanks, I'll wait",
        "Ann, don't keep us waiting",
        "I think Cy made a mistake last round",
        "I don't play on Sundays",
        "Luxor is actually doing rather well",
        "Wait, how much is Luxor?",
        "Change of plan: I'm on holiday from 20 March to 25 March",
        "Please tell the master I made a mistake",
        "Cheers\nBob\nAsk me when you need an offer",
        "How much is Luxor?\n\nThis mail is confidential. Unless you are its recipient, ignore it.",
    ],
)
def test_other_remarks_leave_held_orders_alone(club, table, text):
    ann, bob, _ = table
    bob.reply(HELD)
    bob.reply(text)
    ann.reply("play 1G\nbuy none")
    assert club.log()[-1] == "buy 3 Luxor"


def test_a_refusal_says_that_held_orders_still_stand(table):
    table[1].reply(HELD)
    assert "sent ahead still stand" in table[1].reply("play 12I")


@pytest.mark.parametrize(
    "text",
    [
        "Bob, play 7C",
        "Cy: play 7C, buy 3 Luxor",
        "Bob! Play 7C",
        "play 7C\nbuy 2 Tower\n--\nAnn\nno hang on make it Luxor",
        "play 7C\nbuy 2 Tower\n--\nAnn\nsorry, make it Luxor",
        "Don't play 3A. Play 7C and buy 2 Luxor",
    ],
)
def test_a_move_beside_another_players_name_or_a_denial_is_proposed(club, table, text):
    assert table[0].reply(text).proposal.startswith("play 7C") and len(club.log()) == 8


@pytest.mark.parametrize("text", ["Hi Bob,\n7C, 2 Tower", "Thanks, Bob. 7C and 2 Tower"])
def test_another_players_name_in_a_greeting_costs_no_yes(table, text):
    assert table[0].reply(text).result == "accepted"


def test_an_apology_after_ones_move_is_no_order_for_the_next_turn(table):
    table[0].reply("play 7C\nbuy 2 Tower")
    assert "Your last move is final" in table[0].reply("sorry, 3E")
    assert table[0].reply("Sorry for the delay. 3E").result == "held"


@pytest.mark.parametrize(
    "text",
    [
        "say: (to Bob only) I have 3A",
        "say: Bob, just between us, I have 3A",
        "say: hi all. note: 3A next turn",
        "press\nBob only: I have 3A\nendpress",
        "press to Bob\nHello\nTo Cy:\nI have 3A\nendpress",
    ],
)
def test_words_that_call_themselves_private_are_not_passed_on_unasked(table, text):
    assert table[0].reply(text).result != "accepted"
    assert all("3A" not in other.reply("status") for other in table[1:])


def test_press_on_one_line_is_shown_as_it_should_be(table):
    assert "press to Bob Shall we? endpress" in table[0].reply("press to Bob: Shall we?")


@pytest.mark.parametrize(
    ("text", "nick"),
    [
        ("Sure, as usual", "Bob"),
        ("yes as soon as I can", "Bob"),
        ("yes, as promised", "Bob"),
        ("yes, as alfred", "alfred"),
        ("yes, as Big Ted", "Big Ted"),
    ],
)
def test_only_a_name_after_as_is_a_nickname(club, text, nick):
    club["Ann"].write("hello")
    club["Ann"].reply("create friday acquire players 3\ninvite bob@example.org")
    assert "as Acquire" not in club["Bob"].reply("What is Acquire?")
    assert f"You have a seat in friday, as {nick}." in club["Bob"].reply(text)


@pytest.mark.parametrize("text", ["I", "2", "+1"])
def test_one_letter_or_number_proposes_no_resignation_or_mark(table, text):
    table[0].reply("play 7C")
    answer = table[0].reply(text)
    assert "> resign" not in answer and "mark" not in answer.head["X-Adjudicator-Read"]
