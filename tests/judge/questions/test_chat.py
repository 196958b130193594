"""Chat beside a move needs a yes. A learnt signature and a stand-in keep the price of that low."""

import pytest

TURN, MOVE = "play 7C\nbuy 1 Luxor", ["play 7C", "buy 1 Luxor"]
CHATTY = f"{TURN}\nLovely weather in Leeds today."


def miss_deadline(club):
    club.wait(hours=73)
    club.wait(hours=25)


@pytest.mark.parametrize(
    "chat",
    ["Kids got hold of my phone.", "Only jotting this down, I will do it properly at lunch"],
)
def test_a_move_that_its_writer_disowns_is_never_played(club, table, chat):
    answer = table[0].reply(f"{TURN}\n{chat}")
    assert answer.result == "held" and f"> {chat}" in answer and "default orders" not in answer
    club.wait(hours=2)
    assert club.log()[8:] == []
    miss_deadline(club)
    assert club.log()[8:] and "buy 1 Luxor" not in club.log()[8:]


def test_an_exact_move_is_asked_about_again_and_then_stands_in(club, table):
    ann = table[0]
    answer = ann.reply(CHATTY)
    assert answer.head["X-Adjudicator-Proposal"] == answer.head["X-Adjudicator-Read"]
    assert "in place of the default orders" in answer and "set chat ignore" in answer
    assert "left this out: > Lovely weather" in answer and len(answer.text.splitlines()) <= 30
    club.wait(hours=24)
    assert "A reminder. Is this what you mean?" in ann.last and club.log()[8:] == []
    club.wait(hours=49)
    assert "I would play your 'play 7C' and 'buy 1 Luxor'" in ann.last
    club.wait(hours=25)
    assert club.log()[8:] == MOVE and "I had no yes from you" in ann.last


def test_the_reminder_takes_a_yes(club, table):
    table[0].reply(CHATTY)
    club.wait(hours=24)
    assert table[0].reply("yes").result == "accepted" and club.log()[8:] == MOVE


def test_a_masters_process_plays_the_stand_in_too(club, table):
    table[0].reply(CHATTY)
    club["GM"].write("status")
    club["GM"].reply("process turn 4")
    assert club.log()[8:] == MOVE


@pytest.mark.parametrize("to_prompt", [False, True])
@pytest.mark.parametrize("text", ["no", "cancel", "wait, not that", "paly 3E", "play 13Z"])
def test_a_later_word_ends_the_stand_in(club, table, text, to_prompt):
    prompt = table[0].last
    table[0].reply(CHATTY)
    table[0].reply(text, prompt if to_prompt else None)
    miss_deadline(club)
    assert club.log()[8:] and "buy 1 Luxor" not in club.log()[8:]


def test_a_move_without_a_key_never_stands_in(club, table):
    table[0].write(CHATTY)
    miss_deadline(club)
    assert club.log()[8:] and "buy 1 Luxor" not in club.log()[8:]


def test_a_signature_costs_one_yes_and_then_none(club, table):
    ann, bob, cy = table
    card = "\n\ncheerio from the shed\nNan\nFax 555 0142"
    assert ann.reply(f"Wotcher gang\n{TURN}{card}").result == "held"
    assert ann.reply(f"yes{card}").result == "accepted"
    bob.reply("play 1D\nbuy none")
    assert cy.reply(f"play 5H\nbuy none{card}").result == "held"
    cy.reply("yes")
    assert ann.reply(f"play 1G\nbuy none\nWotcher gang{card}").result == "held"
    assert ann.reply(f"Wotcher gang\nplay 1G\nbuy none{card}").result == "accepted"


@pytest.mark.parametrize("line", ["not sure", "Tower rules", "is it raining?"])
def test_a_warning_or_a_piece_is_never_learnt(club, table, line):
    ann, bob, cy = table
    ann.reply(f"{TURN}\n{line}")
    assert ann.reply(f"yes\n{line}").result == "accepted"
    bob.reply("play 1D\nbuy none")
    cy.reply("play 5H\nbuy none")
    assert ann.reply(f"play 1G\nbuy none\n{line}").result == "held"


@pytest.mark.parametrize(
    "text",
    [
        f"{TURN}\nIs anyone coming to the pub?",
        f"{TURN}\nWe lost two fence panels.",
        f"{TURN}\nTower looks shaky.",
        f"{TURN}\nI was not at home.",
        "paly 7C\nbuy 1 Luxor",
    ],
)
def test_a_waiver_covers_nothing_but_plain_chat(club, table, text):
    table[0].reply("set chat ignore")
    assert table[0].reply(text).head["X-Adjudicator-Proposal"] == "; ".join(MOVE)
    club.wait(hours=2)
    assert club.log()[8:] == []


@pytest.mark.parametrize(
    "tail",
    [
        "Ann Lee\nPress Officer",
        "Ann Lee\nUnsubscribe",
        "Dora\nUnsubscribe",
        "Dora\nPress Officer",
        "Ann Lee\n38th Floor\n555 0142 (fax)",
        "Ann\n*5550",
        "Note: the club room is shut on Monday.",
        "I ran it on cluster(C2) today",
    ],
)
def test_only_what_stands_as_a_command_or_an_order_is_one(club, table, tail):
    answer = table[0].reply(f"Dear List:\n{TURN}\n\n{tail}")
    assert answer.head["X-Adjudicator-Read"] == "; ".join(MOVE)
    if answer.result != "accepted":
        table[0].reply("yes")
    assert club.log()[8:] == MOVE


def test_a_command_beside_chat_is_only_proposed(club):
    gm = club["GM"]
    gm.write("hello")
    answer = gm.reply("league create spring acquire\nHappy Easter all, we kick off on 24 April")
    assert answer.head["X-Adjudicator-Proposal"] == "league create spring acquire"
    club.wait(hours=2)
    assert gm.reply("standings spring").result == "refused"


@pytest.mark.parametrize("text", ["paly 7C", "7C, still broke so nothing"])
def test_a_yes_may_come_with_the_rest_of_the_turn(club, table, text):
    table[0].reply(text)
    assert table[0].reply("yes, and buy nothing").result == "accepted"
    assert club.log()[8:] == ["play 7C", "buy none"]


def test_a_new_request_ends_the_open_question(club, table):
    gm = club["GM"]
    gm.write("status")
    first = gm.reply("amend 3: buy 1 Tower")
    assert "amend 8" in gm.reply("No sorry, amend 8: buy none").head["X-Adjudicator-Read"]
    assert gm.reply("yes", first).result == "refused" and club.log()[2] == "buy 3 Tower"


def test_an_invitation_takes_a_yes_with_more_words(club):
    club["Ann"].write("hello")
    club["Ann"].reply("create friday acquire players 3\ninvite bob@example.org")
    assert "You have a seat" in club["Bob"].reply("Yes happy to")


def test_a_doubtful_part_is_asked_about(club, table):
    answer = table[0].reply(f"{TURN}\nHmm, don't buy Luxor")
    assert "buy 1 Luxor" not in (answer.head["X-Adjudicator-Proposal"] or "")


@pytest.mark.parametrize("says_yes", [True, False])
def test_a_doubt_about_a_proposal_leaves_it_open_to_a_yes_and_to_nothing_else(
    club, table, says_yes
):
    ann = table[0]
    ann.reply(CHATTY)
    assert "> buy 1 Luxor" in ann.reply("Is that right?")
    if says_yes:
        ann.reply("yes")
    else:
        miss_deadline(club)
    assert (club.log()[8:10] == MOVE) == says_yes
