"""Questions, requests and matters for a person, as they come by mail."""

import pytest

from tests.club.helpers import finish, master, running
from tests.rig.club import Club


def first_lines(mail):
    return " ".join(" ".join(mail.text.splitlines()[:8]).split())


def proposal(mail):
    return mail.message["X-Adjudicator-Proposal"]


def test_questions_get_their_figures_first_and_change_nothing(club, table):
    for question, answer in {
        "what does Tower cost?": "Tower costs $200 a share",
        "Hi,\nhow much for two Luxor and a Tower?\nAnn": "cost $800",
        "why cant I use a power?": "without the Special Powers",
        "who is winning?": "Bob leads: Bob $10,800, you $8,200, Cy $7,000",
        "what did I miss?": "Cy buys 3 Tower for $600",
        "if I play 3A and end the game, who wins?": "cannot yet be ended",
        "I'm eyeing 3A. What would that do?": "merge Tower into Luxor",
        "When is my deadline, and how big is Luxor?": "12:00 UTC. At this table",
        "what tiles does Bob have?": "That is secret",
        "should I buy Tower?": "no advice",
        "in 1630, what does descendant mean?": "losing side of a vote",
        "what happens if I miss the deadline?": "buy nothing",
    }.items():
        mail = table[0].reply(question)
        assert answer in first_lines(mail) and "POSITION" not in mail, question
        assert (mail.result, mail.head["X-Adjudicator-Read"][:3]) == ("accepted", "ask")
    assert len(club.log()) == 8 and not table[1].unread()
    assert table[0].reply("play 7C\nbuy none").result == "accepted"


def test_a_negated_or_past_question_gets_no_sure_answer_to_its_neighbour(table):
    for question, is_sure in {
        "Which tiles don't merge anything?": False,
        "Who used to have the most Luxor?": False,
        "How many shares were left in the bank yesterday?": False,
        "Which chains aren't on the board?": True,
        "What did Bob buy?": True,
    }.items():
        assert ("I am not sure" not in first_lines(table[0].reply(question))) == is_sure, question


@pytest.mark.parametrize("chat", ["ask", "ignore"])
def test_a_question_beside_a_move_is_answered_and_the_move_needs_its_yes(club, table, chat):
    ann = table[0]
    ann.reply(f"set chat {chat}")
    mail = ann.reply("play 7C\nbuy none\nwhose turn is next")
    assert "The order is Ann, Bob, Cy" in first_lines(mail) and proposal(mail)
    club.wait(hours=2)
    assert "You have $" in ann.reply("how much cash do I have?") and len(club.log()) == 8
    assert ann.reply("yes").result == "accepted" and club.log()[8] == "play 7C"


def test_a_question_can_name_its_table_and_shows_a_stranger_no_hand(club, table):
    club.begin("two-chains", name="hidden", listed="false")
    assert "cannot tell which game" in table[0].write("What tiles do I have?")
    assert "You hold 1G" in table[0].write("What tiles do I have in hidden?")
    assert "hands are secret" in club["Zed"].write("What tiles do I have in friday?")
    assert "$" not in club["Zed"].write("Who is winning in hidden?").text


def test_an_unsure_answer_says_so_and_is_listed_for_the_club(club, table):
    mail = table[0].reply("Which squares would suit a cautious tycoon with Luxor?")
    assert mail.text.startswith("I am not sure") and not mail.head["X-Adjudicator-Read"]
    assert "write to master:" in mail


def test_requests_are_proposed_with_their_arguments(club, table):
    master(club, "game friday\nstatus")
    asked = {name: club[name].last for name in ("Ann", "GM")}
    for name, text, meant in [
        ("Ann", "Can you call me Dave J", "set name Dave J"),
        ("Ann", "Happy to be a reserve", "join waiting list"),
        ("Ann", "I live in Chicago, can you use my time?", "set timezone America/Chicago"),
        ("Ann", "away until next Monday", "away until 17 March"),
        ("Ann", "Hi Bob, good luck!", "say: Hi Bob, good luck!"),
        ("Ann", "Tell Bob that I will buy Tower", "press to Bob I will buy Tower endpress"),
        (
            "Ann",
            "could you give Bob two more days?",
            "write to master: could you give Bob two more days?",
        ),
        ("GM", "could you give Ann two more days?", "extend 2d"),
        ("GM", "Tell everyone: the final is in June", "announce: the final is in June"),
        ("GM", "Take $300 from Bob", "adjust Bob cash -300"),
        ("GM", "Please roll the game back to turn 3", "rollback turn 3"),
        ("GM", "Ann phoned: she plays 7C and buys 2 Tower", "override Ann: play 7C; buy 2 Tower"),
    ]:
        assert proposal(club[name].reply(text, asked[name])) == meant
    assert len(club.log()) == 8 and not table[1].unread()


def test_a_missing_argument_is_asked_for_and_a_proposal_can_be_amended(club):
    gm = club["GM"]
    asked = gm.write("Set up a league called winter, 2 rounds, 2 days per move")
    assert first_lines(asked).startswith("Which game: Acquire or 1630 Something?")
    assert proposal(gm.reply("Acquire")) == "league create winter acquire rounds 2 deadline=2d"
    assert proposal(gm.reply("Yes but 5 days per move")).endswith("rounds 2 deadline=5d")
    assert "Each decision has 5 days" in gm.reply("yes")


def test_a_master_corrects_by_the_turn(club, table):
    master(club, "game friday\nAmend turn 3: Cy buys 1 Tower")
    assert club.log()[7] == "buy 1 Tower"
    assert "has 0 steps" in master(club, "game friday\namend turn 3: Bob buys 1 Tower")
    master(club, "game friday\nrollback to turn 3")
    assert len(club.log()) == 6


@pytest.mark.parametrize("name", ["Ann", "Zed"])
def test_a_complaint_reaches_the_master_alone_who_answers_by_reply(club, table, name):
    send = club[name].reply if name == "Ann" else club[name].write
    assert "and to nobody else" in send("I want to report Bob for abuse")
    assert not club["GM"].mails
    club[name].reply("yes")
    assert "> I want to report Bob for abuse" in club["GM"].last
    assert club["GM"].reply("Thank you for telling me.\nI will pause and look.").result == "held"
    club["GM"].reply("yes")
    assert "> I will pause and look." in club[name].last
    assert not table[1].unread() and not table[2].unread()


def test_private_words_are_never_offered_to_the_table(club, table):
    ann, bob, _ = table
    prompt = ann.last
    for text in (
        "Tell everyone good luck, but between us Cy is hopeless",
        "play 7C\nbuy none\nTell Bob: nice one",
        "play 7C\nbuy none\nPsst Bob, let us team up",
    ):
        mail = ann.reply(text, prompt)
        assert "say:" not in mail and "say:" not in mail.html, text
    ann.reply("press to Bob\nShall we?\nendpress")
    assert proposal(bob.reply("Well played Ann, good luck")).startswith("press to Ann")


def test_thanks_get_no_lecture_and_idle_words_leave_a_proposal_open(club, table):
    ann = table[0]
    assert ann.reply("Thanks!").result == "accepted" and "no orders" not in ann.last
    assert proposal(ann.reply("blorp fizz")) == "write to master: blorp fizz"
    ann.reply("7C and two Tower, I suppose, whatever")
    assert proposal(ann.reply("Good luck everyone")) == "play 7C; buy 2 Tower"


def test_an_open_question_does_not_block_another_request(club, table):
    finish(club)
    assert proposal(table[0].reply("I would give it 8/10, though it dragged"))
    assert "found no yes or no" not in table[0].reply("rematch")


@pytest.mark.long
def test_a_club_adds_examples_and_answers_of_its_own(tmp_path):
    for name, text in {
        "examples/ours.txt": "explain: dinner\r\nWhen is the club dinner?\r\n\r\n"
        "do: away [from FIRST] until DATE\r\noffshore for PERIOD\r\n",
        "mail/glossary.j2": "{% macro dinner() %}On 5 May, at the Swan.{% endmacro %}",
    }.items():
        (tmp_path / "own" / name).parent.mkdir(parents=True)
        (tmp_path / "own" / name).write_text(text, "utf-8-sig", newline="")
    ann, *_ = Club(tmp_path, 'templates = "own"\n', has_archive=False).begin("two-chains")
    assert "at the Swan" in first_lines(ann.reply("when's the club dinner"))
    assert "gm@example.org" in first_lines(ann.reply("who is the game master?"))
    assert proposal(ann.reply("offshore for 3 days")) == "away until 17 March"


def test_a_league_is_run_in_everyday_words(club):
    def ask(name, text):
        assert proposal(club[name].write(text)), club[name].last
        return club[name].reply("yes please")

    ask("GM", "I'd like to run an Acquire league called spring, one round, tables of three")
    ask("Ann", "Please sign me up for the league")
    ask("Bob", "Count me in for spring!")
    ask("Cy", "Is there room in the spring league? I'd love to play.")
    ask("GM", "Everyone is in, so let's get the league started")
    assert running(club) == ["spring-r1t1"]
    finish(club)
    assert " won spring" in first_lines(club["Ann"].write("Who won the league?"))


def test_a_request_is_read_by_what_it_wants_and_whom_it_is_for(club, table):
    master(club, "league create spring acquire")
    master(club, "league add spring Cy")
    master(club, "game friday\nstatus")
    asked = {name: club[name].last for name in ("Ann", "GM")}
    for name, text, meant in [
        ("Ann", "cant play til tuesday sorry", "away until 18 March"),
        ("Ann", "I'd like to hear about every move, not just when it's my go", "set reports all"),
        ("GM", "Three days is too slow, make it 24 hours a move", "set table deadline=24h"),
        ("GM", "Cut the deadline from 3 days to 2 days", "set table deadline=2d"),
        ("GM", "Please put Ann into the spring league", "league add spring Ann"),
        ("GM", "Dock Cy 2 points in spring for delay", "league penalty spring Cy 2 because delay"),
        ("GM", "Please invite al@example.org", "league invite spring al@example.org"),
    ]:
        mail = club[name].reply(text, asked[name])
        assert proposal(mail) == meant and "I was not sure" not in mail, text


def test_what_leads_up_to_a_question_is_no_request(club, table):
    for text in (
        "I have lost my notes. Which shares do I own?",
        "Been in hospital for a few days, sorry. What did I miss?",
    ):
        assert table[0].reply(text).result == "accepted" and not proposal(table[0].last), text


def test_beside_a_move_only_a_request_is_proposed_with_it(club, table):
    master(club, "league create spring acquire")
    prompt, away = table[0].last, "; away until 21 March"
    for words, more in {
        "My brother joined the spring league": "",
        "Off to Spain next Friday!": "",
        "Regards,\nAnn\nPlease hold my mail, I am away until 21 March": "",
        "Please hold my deadlines until the 21st": away,
        "Ann\nPS I'm away until the 21st": away,
        "Also, sign me up for spring": "; join spring",
    }.items():
        mail = table[0].reply(f"play 7C\nbuy none\n{words}", prompt)
        assert proposal(mail) == f"play 7C; buy none{more}", words


def test_a_guessed_override_is_not_tried_on_a_hand_before_the_yes(club, table):
    master(club, "game friday\nstatus")
    for tile in ("5F", "7C"):  # Ann holds only the second
        mail = club["GM"].reply(f"Ann phoned me her move: play {tile} for her")
        assert proposal(mail) == f"override Ann: play {tile}"
    assert "tried an order" not in table[1].reply("status")
    club["GM"].reply("yes")
    assert club.log()[8] == "play 7C"


def test_a_guessed_amend_is_not_tried_on_a_hand_before_the_yes(club, table):
    master(club, "game friday\nstatus")
    assert proposal(club["GM"].reply("amend 7: play 5F\nLovely weather")) == "amend 7: play 5F"
    assert "tried an order" not in table[1].reply("status")


def test_an_invitation_is_answered_as_people_do(club):
    yes = ["Sounds like fun!", "Sure, why not", "Go on then, sign me up", "Ooh, I'd love to!"]
    no = ["Not this time, thanks", "Sorry, I'll pass"]
    unclear = ["Sounds like fun, but not until May", "Sounds like fun?"]
    master(club, "league create spring acquire")
    guests = {text: club[f"P{at}"] for at, text in enumerate([*yes, *no, *unclear])}
    master(club, "league invite spring " + ", ".join(one.address for one in guests.values()))
    for text, guest in guests.items():
        mail = guest.reply(text)
        assert ("You are in the league" in mail) == (text in yes), text
        assert ("Very well" in mail) == (text in no), text
    assert "P0, P1, P2 and P3" in club["GM"].write("Who has signed up for the league?")


def test_a_yes_to_mended_orders_is_no_dead_end(club, table):
    assert "This would be accepted" in table[0].reply("play 7C\nbuy none\nend game")
    assert proposal(table[0].reply("yes")) == "play 7C; buy none"


def test_a_newcomer_is_told_briefly_how_to_begin(club):
    mail = club["Zoe"].write("I've never done this by email. How do I get going?")
    assert "a game against bots" in first_lines(mail) and len(mail.text.splitlines()) < 25
    club["Zoe"].reply("I'd like to play Acquire against three bots")
    assert "are bots. 'undo'" in club["Zoe"].reply("yes")


def test_a_bare_name_is_an_answer_and_a_yes_to_nothing_is_no_request(club, table):
    gm = club["GM"]
    assert "to be called?" in gm.write("I'd like to organise a little league")
    assert proposal(gm.reply("Summer Cup")) == "league create Summer-Cup acquire"
    assert "The league summer-cup is open" in gm.reply("yes")
    master(club, "league end summer-cup")
    assert not proposal(gm.write("go ahead"))
    assert "resign" not in table[0].reply("I'd love to!")


@pytest.mark.parametrize("text", ["away next week", "I'm on holiday all next week"])
def test_next_week_runs_from_monday_to_sunday(table, text):
    assert table[0].reply(text).proposal == "away from 17 March until 23 March"


def test_words_for_all_but_one_are_not_proposed_for_the_table(table):
    answer = table[0].reply("tell everyone except Cy that I have 3A")
    assert answer.proposal is None and "press [to NICK]" in answer
