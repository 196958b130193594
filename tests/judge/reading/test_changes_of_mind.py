"""A yes that is less than whole, and mails that come between a move and its running."""

import pytest

CHATTY = "play 7C\nbuy 2 Tower\nlovely weather here"


def as_master(club, line):
    club["GM"].write(f"game friday\n{line}")
    return club["GM"]


@pytest.mark.parametrize(
    "text", ["yeah, nah", "yeah right", "yes, pending a vote", "ok\nI will ring Bob first"]
)
def test_a_yes_with_other_words_aborts_no_game(club, table, text):
    as_master(club, "abort").reply(text)
    assert not any("without a result" in one.status for one in table[0].mails)


def test_the_yes_alone_then_goes_ahead_beside_the_same_signature(club, table):
    gm, signed = as_master(club, "abort"), "yes\n\nall models are useful"
    assert "send the yes alone" in gm.reply(signed)
    assert gm.reply(signed).result == "accepted" and "without a result" in table[0].last.status


@pytest.mark.parametrize("line", ["move Bob to jo@example.org", "masters add jo@example.org"])
def test_who_is_asked_by_another_is_asked_again_after_a_doubtful_yes(club, table, line):
    as_master(club, line).reply("yes")
    assert club["Jo"].reply("Yes, this is Jo. Who is Bob").result == "held"
    assert club["Jo"].reply("yes").result == "accepted"


@pytest.mark.parametrize(
    ("text", "result"),
    [("Sure, after my exams", "held"), ("Yes! Looking forward to it", "accepted")],
)
def test_a_yes_to_an_invitation_may_have_chat_but_no_reservation(club, text, result):
    club["Ann"].write("hello")
    club["Ann"].reply("create friday acquire players 2\ninvite bob@example.org")
    assert club["Bob"].reply(text).result == result


@pytest.mark.parametrize(
    "text", ["oops, wrong tile", "please correct my move", "buy 1 Tower instead"]
)
def test_a_cooling_move_does_not_run_after_second_thoughts(club, table, text):
    table[0].reply("set chat ignore")
    table[0].reply(CHATTY)
    table[0].reply(text)
    club.wait(hours=1)
    assert len(club.log()) == 8


def test_a_held_disposal_waits_after_a_change_of_mind(club, table):
    ann, bob, cy = table
    ann.reply("play 3A\nkeep all\nbuy 3 Luxor")
    cy.reply("sell all")
    assert cy.reply("trade them instead").result == "held"
    assert "earlier answer" not in ann.reply("buy 2 Luxor instead")
    bob.reply("keep all")
    assert cy.last.waiting and "sell 3" not in club.log()[-1]


def test_a_standing_order_waits_after_a_change_of_mind(club, table):
    ann, bob, _ = table
    bob.reply("if Tower is taken over: sell all")
    assert bob.reply("don't sell my Tower").proposal == "cancel standing"
    ann.reply("play 3A\nkeep all\nbuy none")
    assert bob.last.waiting


@pytest.mark.parametrize("text", ["actually no", "scrap that", "cancel"])
def test_doubts_about_a_sealed_vote_are_told_that_it_stands(club, text):
    ann, _, cy = club.begin("1630-sides")
    ann.reply("war FRA SPA\nplay FRA3\ndiscard lowest")
    cy.reply("yes")
    assert "answer stands until you send another" in cy.reply(text)


def test_a_move_for_another_game_or_turn_never_runs_unasked(club, table):
    ann = club.begin("two-chains", name="monday")[0]
    ann.reply("set chat ignore")
    for words in ("This is for my other game", "In friday", "For my second turn"):
        assert ann.reply(f"{words}\nplay 7C\nbuy 2 Tower").proposal == "play 7C; buy 2 Tower"
    ann.reply("friday: play 7C, buy 2 Tower")
    ann.reply("yes")
    assert (len(club.log("friday")), len(club.log("monday"))) == (10, 8)


@pytest.fixture
def press(table):
    """Bob's private word to Ann, who is to move."""
    table[1].reply("press to Ann\nWhat will you do?\nendpress")
    return table[0].last


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ("Please tell the game master that Bob is rude", "write to master:"),
        ("tell Cy: Bob is up to something", "press to Cy"),
        ("I agree", "press to Bob"),
        ("I accept your offer", "press to Bob"),
        ("Let us not bother the GM with this", "press to Bob"),
        ("I am away from 20 March to 25 March", "away"),
        ("No way", "press to Bob"),
        ("I could do this\nplay 3A\nsell all", "play 3A"),
    ],
)
def test_a_reply_to_press_is_proposed_for_whom_it_names(table, press, text, proposed):
    table[0].reply("set chat ignore")
    assert table[0].reply(text, to=press).proposal.startswith(proposed)


def test_an_answer_to_press_has_no_signature_and_leaves_a_waiting_move(club, table, press):
    ann, bob, _ = table
    move = ann.reply(CHATTY, to=ann.mails[0])
    ann.reply("Nothing much\n\nAnn Smith\nann@example.org\n07700 900123", to=press)
    ann.reply("send it")
    assert "> Nothing much" in bob.last and "ann@" not in bob.last and "07700" not in bob.last
    assert ann.reply("yes", to=move).result == "accepted" and len(club.log()) == 10


def test_a_yes_to_an_offer_to_end_proposes_ones_own(table):
    table[0].reply("offer end")
    assert table[1].reply("ok").proposal == "offer end"


def test_the_offer_of_a_seat_can_be_withdrawn(club, table):
    gm = as_master(club, "replace Bob with zed@example.org")
    assert "'replace Bob with Bob' withdraws" in gm.reply("yes")
    offer = club["Zed"].last
    gm.reply("replace Bob with Bob")
    gm.reply("yes")
    assert "no longer free" in club["Zed"].last
    assert club["Zed"].reply("yes", to=offer).result == "refused"
    assert table[1].reply("play 7A\nbuy none").result == "held"


def test_a_masters_friendly_or_unsigned_words_propose_no_penalty(club, table):
    gm = as_master(club, "status")
    assert "ban" not in (gm.reply("Welcome Bob!").proposal or "")
    assert gm.reply("adjust Bob cash 500").proposal == "adjust Bob cash +500"
    assert "is away" in gm.reply("away for Bob until 30 March because he is ill")


@pytest.mark.parametrize(
    "text",
    ["Yes, I'm sure", "Yes, abort the game", "Yes\n\nKind regards\nGerald Moss\nClub secretary"],
)
def test_emphasis_and_a_signature_leave_a_yes_whole(club, table, text):
    assert as_master(club, "abort").reply(text).result == "accepted"


@pytest.mark.parametrize("text", ["Yes, but don't tell Cy", "Not to Cy", "Poor Cy"])
def test_naming_a_third_player_never_sends_waiting_words_to_them(table, press, text):
    table[0].reply("Mine are useless")
    table[0].reply(text)
    table[0].reply("yes")
    assert "useless" not in table[2].reply("status")
    assert not any("useless" in mail for mail in table[2].mails)


@pytest.mark.parametrize("text", ["Cancel my move please", "Wait, I need to think"])
def test_a_held_turn_can_be_stopped_in_reply_to_press(club, table, text):
    ann, bob, cy = table
    bob.reply("play 7A\nbuy 3 Luxor")
    cy.reply("press to Bob\nBuy Tower!\nendpress")
    assert bob.reply(text).proposal == "cancel"
    ann.reply("play 1G\nbuy none")
    assert club.log()[-1] == "buy none"


def test_a_signature_under_dashes_stays_one(table):
    answer = table[0].reply("play 7C\nbuy 2 Tower\n--\nAnn\nMake it happen!")
    assert "Ann buys 2 Tower" in answer and "preview" not in answer


def test_giving_a_seat_to_its_own_player_shows_no_address(club, table):
    answer = as_master(club, "replace Bob with Bob").last
    assert "Bob already has a seat" in answer and "bob@" not in answer
