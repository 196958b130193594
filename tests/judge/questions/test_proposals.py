"""A mail that leaves doubt does nothing, and its best reading is proposed."""

import json
from email.header import decode_header, make_header

import pytest

from adjudicator.record.position import every_position
from tests.games.playing import bot_record
from tests.mail.test_reading import QUOTES, send
from tests.rig.club import shell
from tests.rig.prepared import prepared_once

pytestmark = pytest.mark.long

DOUBTFUL = "play 7C\nbuy 2 tower\nand a luxor"
MEANT = ["play 7C", "buy 2 Tower, 1 Luxor"]


def proposal(mail):
    return mail.head["X-Adjudicator-Proposal"]


@pytest.fixture
@prepared_once
def voter(club):
    """Someone whose ballot is awaited."""
    record = bot_record("1630", 4, "words")
    at = next(p for p in every_position(record) if p.view(p.awaited[0]).decision == "vote")
    return club.begin(record.model_dump(), len(at.steps))[at.awaited[0]]


@pytest.mark.parametrize("word", ["yes", "confirm", "Yep, that's right. Thanks!", "OK\n\nAnn"])
def test_a_proposal_says_what_it_would_do_and_a_yes_carries_it_out(club, table, word):
    ann, bob, _ = table
    answer = ann.reply(DOUBTFUL)
    assert (answer.result, proposal(answer)) == ("held", "; ".join(MEANT))
    assert "Ann buys 2 Tower and 1 Luxor for $700" in answer
    assert "body=confirm" in answer.html and "draw" not in answer
    assert len(club.log()) == 8 and bob.unread() == []
    assert ann.reply(word).result == "accepted" and club.log()[8:] == MEANT


@pytest.mark.parametrize("style", QUOTES)
def test_a_quoted_proposal_is_not_taken_for_orders(club, table, style):
    answer = table[0].reply(DOUBTFUL)
    send(table[0], "no\n\n" + QUOTES[style](answer))
    assert len(club.log()) == 8 and "I have done nothing" in table[0].last


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("no, 3E", "play 3E; buy 2 Tower, 1 Luxor"),
        ("yes, but make it 3 Tower", "play 7C; buy 3 Tower"),
        ("yes\nactually 3 Luxor", "play 7C; buy 3 Luxor"),
        ("buy 3 Luxor", "play 7C; buy 3 Luxor"),
        ("no, make it 1 Tower", "play 7C; buy 1 Tower"),
    ],
)
def test_a_reply_can_correct_a_proposal(club, table, text, meant):
    table[0].reply(DOUBTFUL)
    assert proposal(table[0].reply(text)) == meant and len(club.log()) == 8


def test_new_orders_answer_a_proposal_too(club, table):
    answer = table[0].reply(DOUBTFUL)
    assert table[0].reply("3E, no shares").result == "accepted"
    assert table[0].reply("yes", answer).result == "refused"
    assert club.log()[8:] == ["play 3E", "buy none"]


def test_a_proposal_does_not_hold_the_deadline(club, table):
    answer = table[0].reply("play 3A\nsell al")
    club.wait(hours=73)
    club.wait(hours=25)
    log = club.log()
    assert len(log) > 8 and "play 3A" not in log
    assert table[0].reply("yes", answer).result == "refused" and club.log() == log


def test_orders_that_the_rules_refuse_get_the_reason_and_a_proposal(club, table):
    table[0].reply("play 3A")
    answer = table[0].reply("sell 1")
    assert answer.result == "refused" and "settles only 1" in answer
    assert proposal(answer) == "dispose Tower: sell 1, keep rest"


def test_with_no_good_reading_one_question_is_asked(table):
    answer = table[0].reply("play 7C\nbuy 3")
    assert "Which chain's shares do you buy?" in answer and not proposal(answer)


def test_asking_what_would_happen_moves_nothing(club, table):
    assert "merge Tower into Luxor" in table[0].reply("What happens if I play 3A?")
    club.wait(hours=2)
    assert len(club.log()) == 8


def test_a_yes_never_turns_a_proposed_ballot_round(club, voter):
    before = len(club.log())
    answer = voter.reply("no\nIs that allowed?")
    assert proposal(answer) == "no" and "with the word confirm" in answer
    for word in ("yes", "aye", "yes\nplay best"):
        assert voter.reply(word).result == "refused" and len(club.log()) == before
    voter.reply("confirm")
    assert club.log()[before] == "no"


def test_a_no_to_a_proposed_ballot_is_no_vote(club, voter):
    before = len(club.log())
    answer = voter.reply("yes\nIs that allowed?")
    voter.reply("no")
    voter.reply("no", answer)
    assert len(club.log()) == before


def test_a_stranger_with_a_borrowed_key_learns_nothing_of_the_hand(club, table):
    ann, stranger = table[0], club["Eve"]
    for text in ("7C and 3 tower", "8C and 3 tower", "play 7 c", "Extend Luxor please"):
        stranger.reply(text, ann.mails[0])
    assert stranger.mails == [] and len(ann.unread()) == 4 and len(club.log()) == 8


def test_a_signature_is_no_command(club, table):
    answer = table[0].reply("play 7C\nbuy none\n\nAnn Lee\nGame Designer\nArchive Manager")
    assert answer.result == "accepted" and club.log()[8:] == ["play 7C", "buy none"]


def test_a_line_that_is_joined_to_the_attribution_is_read(club, table):
    joined = "play 7C\nbuy noneOn 2031-03-14 12:00, Adjudicator wrote:\n> Your move"
    assert send(table[0], joined).result == "accepted"
    assert club.log()[8:] == ["play 7C", "buy none"]


def test_orders_under_the_signature_are_proposed_with_the_cause(table):
    answer = table[0].reply("\n-- \nplay 7C\nbuy none")
    assert "begins a signature" in answer and proposal(answer) == "play 7C; buy none"


def test_an_example_that_is_edited_in_the_quote_is_proposed_with_the_cause(table):
    prompt = table[0].last
    example = [line for line in prompt.text.split("\n") if line.startswith(("    play", "    buy"))]
    quote = "".join(f"> {line}\n" for line in prompt.text.split("\n"))
    assert "empty" in send(table[0], quote)
    answer = table[0].send(_with_text(table[0], prompt, quote.replace(example[0], "    play 12I")))
    assert "inside the quote" in answer and proposal(answer) == f"play 12I; {example[1].strip()}"


def _with_text(person, mail, text):
    (draft := person.draft("", mail)).set_content(text)
    return draft


def test_a_newcomer_is_offered_the_table_that_they_describe(club):
    text = "I would like to play Acquire with the special powers against 3 bots"
    assert proposal(club["Di"].write(text)) == "create table1 acquire bots 3"
    club["Di"].reply("yes")
    assert len(club.position("table1").setup.players) == 4


def test_an_absence_beside_a_move_is_proposed_with_it(table):
    answer = table[0].reply("play 7C\nbuy none\nI'm away until 21 March, sorry all")
    assert proposal(answer) == "play 7C; buy none; away until 21 March"


@pytest.mark.parametrize(
    "text",
    [
        "process turn 4\nno wait, scratch that",
        "If Ann has not answered by Sunday:\nprocess turn 4",
        "process turn 4\nbut not before tomorrow",
        "game friday\nkindly see to it that Ann is dealt with",
        "status\nand then we had better force the turn",
    ],
)
def test_a_master_is_held_to_every_word_too(club, table, text):
    club["GM"].write("status")
    assert club["GM"].reply(text).result != "accepted" and len(club.log()) == 8


def test_a_pause_with_its_reason_is_proposed(club, table):
    club["GM"].write("status")
    assert proposal(club["GM"].reply("game friday\nput it on hold because of Christmas"))
    club["GM"].reply("yes")
    assert "paused the game" in table[1].last and "of Christmas" in table[1].last


def test_all_that_follows_an_announcement_is_proposed_as_its_text(club, table):
    club["GM"].write("status")
    answer = club["GM"].reply("announce: Dear all,\n\nDas Büro schließt, so we may\npause")
    header = str(make_header(decode_header(proposal(answer))))
    assert header == "announce: Dear all, Das Büro schließt, so we may pause"
    assert table[1].unread() == []
    club["GM"].reply("yes")
    assert "> Dear all, > > Das Büro schließt, so we may > pause" in table[1].last
    assert "paused" not in table[1].last


def test_the_operator_sees_what_was_not_understood(club, table):
    for text in ("Plonk the usual.", "plonk the usual", "play 7C\nbuy 3", "press to Bob\npsst"):
        table[0].reply(text)
    listed = json.loads(shell("mail", "unread", "--json", cwd=club.folder).stdout)
    assert [(one["line"], one["times"]) for one in listed] == [("plonk the usual", 2), ("buy 3", 1)]
    assert "2  plonk the usual" in shell("mail", "unread", cwd=club.folder).stdout


@pytest.mark.parametrize("text", ["also a Luxor", "Yes, and a Luxor too"])
def test_a_reply_can_add_to_a_proposal(table, text):
    table[0].reply("paly 7C\nbuy 2 Tower")
    assert proposal(table[0].reply(text)) == "; ".join(MEANT)


@pytest.mark.parametrize("text", ["Yes, that is right", "Yes, thanks", "Yep", "Oh yes!"])
def test_agreeing_with_the_receipt_of_a_vote_does_not_reverse_it(club, text):
    ann, bob, _ = club.begin("1630-first-turn")[:3]
    ann.reply("leader FRA\nwar FRA SPA\nplay FRA3\ndiscard lowest")
    bob.reply("no\nplay FRA1")
    log = club.log()
    assert bob.reply(text).result != "accepted" and club.log() == log


def test_a_correction_after_a_move_is_not_held_for_the_next_turn(club, table):
    table[0].reply("7C, 2 Tower")
    assert "Your last move is final" in table[0].reply("Sorry, I meant 9F")
    assert "HELD ORDERS" not in table[0].last


def test_an_afterthought_under_the_signature_counts(table):
    answer = table[0].reply("7C, 2 Tower\n-- \nAnn Smith\nPS: make it 3")
    assert proposal(answer) == "play 7C; buy 3 Tower"


def test_a_subject_about_games_names_no_table(club):
    assert club["Di"].write("create night acquire bots 2", "Game night").result == "held"


def test_a_table_is_opened_and_joined_in_ordinary_words(club):
    di, ed, flo = club["Di"], club["Ed"], club["Flo"]
    answer = di.write("Can I start a game of Acquire for 4 with ed@example.org?")
    assert proposal(answer) == "create table1 acquire players 4; invite ed@example.org"
    di.reply("yes")
    assert "as Eddie" in ed.reply("Sure, count me in! Call me Eddie")
    assert proposal(flo.write("Di told me about the table1 game, can I join?")) == "join table1"


def test_a_masters_aside_is_not_told_to_the_table_unasked(club, table):
    club["GM"].write("status")
    answer = club["GM"].reply("extend 2d because Ann is ill. Don't tell the others")
    assert answer.result == "held" and table[1].unread() == []
    assert club["GM"].reply("yes").result == "accepted"


def test_preview_counts_on_the_line_of_a_yes_or_of_orders(club, table):
    ann = table[0]
    assert "This is a preview" in ann.reply("preview play 7C")
    assert "This is a preview" in ann.reply("Preview: 7C and a Luxor")
    asked = ann.reply(DOUBTFUL)
    for text in ("preview yes", "Yes, preview"):
        tried = ann.reply(text, to=asked)
        assert "This is a preview" in tried and "Ann buys 2 Tower and 1 Luxor" in tried, text
    assert len(club.log()) == 8
    assert ann.reply("yes", to=tried).result == "accepted" and len(club.log()) == 10
