"""With `set chat ignore`, a move beside chat waits for the cooling period."""

import pytest

from adjudicator.mail.transport.base import TransportError
from adjudicator.worker.loop import Worker

CHATTY = "play 7C\nbuy 1 Luxor\n\nLovely weather in Leeds today."
MOVE = ["play 7C", "buy 1 Luxor"]


@pytest.fixture(autouse=True)
def waivers(club):
    with club.judge.transaction() as tx:
        for name in ("ann", "bob", "cy", "gm"):
            tx.member(f"{name}@example.org").chat = "ignore"


def test_the_receipt_comes_at_once_and_the_move_when_it_said(club, table):
    ann, bob, _ = table
    receipt = ann.reply(CHATTY)
    assert receipt.result == "held" and not receipt.waiting and "12:15 UTC" in receipt
    assert "draw" not in receipt and not receipt.head["X-Adjudicator-Proposal"]
    assert "say:%20Lovely%20weather" in receipt.html
    club.wait(minutes=14)
    assert len(club.log()) == 8 and bob.unread() == []
    club.worker = Worker(club.settings.judge(lambda: club.now), club.settings)
    club.wait(minutes=1)
    assert club.log()[8:] == MOVE and "You draw" in ann.last and bob.last.waiting
    assert "Leeds" not in bob.last
    assert "it is done" in ann.reply("no", receipt) and club.log()[8:] == MOVE


def test_courtesy_needs_no_cooling(table):
    assert table[0].reply("Hi all,\nplay 7C\nbuy none\nThanks,\nAnn").result == "accepted"


def test_a_yes_runs_it_now_and_only_once(club, table):
    table[0].reply(CHATTY)
    assert table[0].reply("yes").result == "accepted"
    mails = len(table[0].mails)
    club.wait(hours=1)
    assert club.log()[8:] == MOVE and len(table[0].mails) == mails


@pytest.mark.parametrize("to_prompt", [False, True])
@pytest.mark.parametrize("text", ["no", "cancel", "Stop!", "aargh, hold your horses", "play 1D"])
@pytest.mark.long
def test_it_is_taken_back_by_a_reply_to_any_mail_of_the_game(club, table, text, to_prompt):
    prompt = table[0].last
    table[0].reply(CHATTY)
    table[0].reply(text, prompt if to_prompt else None)
    club.wait(hours=2)
    assert len(club.log()) == 8


def test_new_orders_replace_it(club, table):
    table[0].reply(CHATTY)
    assert "takes back 'play 7C' and 'buy 1 Luxor'" in table[0].reply("play 3E")
    club.wait(hours=2)
    assert club.log()[8:] == ["play 3E"]


@pytest.mark.parametrize("text", ["Thanks!", "say: Lovely weather.", "status", "preview\nplay 3E"])
def test_other_mail_leaves_it_running(club, table, text):
    table[0].reply(CHATTY)
    assert table[0].reply(text).result != "refused"
    club.wait(minutes=15)
    assert club.log()[8:] == MOVE


def test_a_forger_cannot_stop_it(club, table):
    table[0].reply(CHATTY)
    table[0].write("cancel")
    table[0].write("play 3E")
    club.wait(minutes=15)
    assert club.log()[8:] == MOVE


def test_a_no_that_is_fetched_late_still_comes_first(club, table):
    table[0].reply(CHATTY)
    club.now = club.now.replace(hour=15)
    table[0].reply("no")
    assert len(club.log()) == 8


def test_the_period_runs_from_the_sending_of_the_receipt(club, table):
    async def down(*_):
        raise TransportError("The server is down")

    send, club.worker.outbox.send = club.worker.outbox.send, down
    for step in (lambda: table[0].reply(CHATTY), lambda: club.wait(hours=1)):
        with pytest.raises(TransportError):
            step()
    club.worker.outbox.send = send
    club.wait(hours=1)
    club.wait(minutes=14)
    assert len(club.log()) == 8
    club.wait(minutes=1)
    assert club.log()[8:] == MOVE


def test_a_cooling_move_is_on_time(club, table):
    club.wait(hours=73)
    club.wait(hours=23, minutes=55)
    table[0].reply(CHATTY)
    club.wait(minutes=10)
    club["GM"].write("status")
    assert "cooling period ends" in club["GM"].reply("process turn 4")
    club.wait(minutes=10)
    assert club.log()[8:] == MOVE


def test_a_turn_that_was_sent_ahead_keeps_its_terms_while_it_cools(club, table):
    ann, bob, _ = table
    bob.reply("play 1D\nbuy 3 Luxor\nLovely weather in Leeds today.")
    ann.reply("play 3A\nkeep all\nbuy none")
    for player in table[1:]:
        player.reply("if any chain is taken over: keep all", player.mails[0])
    club.wait(minutes=15)
    assert "play 1D" not in club.log() and "I did not carry out" in bob.last


def test_a_masters_command_never_cools(club, table):
    club["GM"].write("status")
    assert club["GM"].reply("process turn 4\nAnn has gone very quiet lately.").result == "held"
    club.wait(hours=2)
    assert len(club.log()) == 8


def test_the_latest_word_counts_though_the_table_has_stopped_cooling(club, table):
    ann, bob, _ = table
    bob.reply("play 8C\nbuy none\nLovely weather in Leeds today.")
    club["GM"].write("status")
    club["GM"].reply("set table cooling=none")
    bob.reply("play 1D\nbuy none")
    club.wait(hours=1)
    ann.reply("play 7C\nbuy none")
    assert club.log()[10:] == ["play 1D", "buy none"]


def test_a_table_can_do_without(club):
    ann = club.begin("two-chains", cooling="none")[0]
    assert ann.reply(CHATTY).result == "accepted" and "reply with 'say:'" in ann.last


CHAT = "\nLovely weather here this week."


def test_a_turn_sent_ahead_does_not_run_while_its_replacement_cools(club, table):
    ann, bob, _ = table
    bob.reply("play 1D\nbuy 3 Tower")
    assert "takes back 'play 1D' and 'buy 3 Tower'" in bob.reply(f"play 7A\nbuy 3 Luxor{CHAT}")
    ann.reply("play 7C\nbuy none")
    assert "(play 7A; buy 3 Luxor) still runs" in bob.last
    club.wait(minutes=15)
    assert club.log()[10:] == ["play 7A", "buy 3 Luxor"]


def test_nor_does_a_standing_order(club, table):
    ann, bob, _ = table
    bob.reply("if Tower is taken over: sell all")
    bob.reply(f"if Tower is taken over: keep all{CHAT}")
    ann.reply("play 3A\nkeep all\nbuy none")
    club.wait(minutes=15)
    assert [order for order in club.log() if "dispose" in order][1].startswith(
        "dispose Tower: sell 0"
    )


def test_nor_does_a_ballot(club):
    ann, bob, cy = club.begin("1630-first-turn")
    ann.reply("leader FRA\nwar FRA SPA\nplay FRA3\ndiscard lowest")
    bob.reply("yes")
    bob.reply(f"I vote no{CHAT}")
    cy.reply("no")
    assert club.log()[-3:] == ["yes", "no", "no"]


@pytest.mark.parametrize(
    "text", ["cancel my plan please", "don't play 1D after all", "Scrap that.", "no"]
)
def test_a_turn_sent_ahead_is_taken_back_in_ones_own_words(club, table, text):
    table[1].reply("play 1D\nbuy 3 Tower")
    assert "I have cancelled 'play 1D'" in table[1].reply(text)
    table[0].reply("play 7C\nbuy none")
    assert club.log()[10:] == []


def test_a_later_proposal_closes_an_earlier_one(club, table):
    first = table[0].reply("play 7C\nbuy 3 Towr")
    table[0].reply("play 3E\nbuy 1 Luxr")
    assert table[0].reply("yes", first).result == "refused" and club.log()[8:] == []


def test_a_mail_that_leaves_a_move_cooling_says_so(club, table):
    table[0].reply(CHATTY)
    previewed = table[0].reply("preview\nplay 3A\nsell all")
    assert "This is a preview" in previewed and "have it done now" not in previewed
    for answer in (previewed, table[0].write("cancel")):
        assert "(play 7C; buy 1 Luxor) still runs on Fri 14 Mar 2031, 12:15 UTC" in answer


@pytest.mark.parametrize(
    "text", ["undo", "oops, take that back", "scrap that", "Oops, ignore that"]
)
def test_other_ways_to_say_no(club, table, text):
    table[0].reply(CHATTY)
    assert "I have done nothing" in table[0].reply(text)
    club.wait(hours=1)
    assert club.log()[8:] == []


def test_a_standing_order_may_run_over_two_lines(club, table):
    table[1].reply("if Tower is taken over\nsell all\nplay 7A\nbuy 3 Luxor")
    table[0].reply("play 7C\nbuy none")
    assert club.log()[10:] == ["play 7A", "buy 3 Luxor"] and "taken over: sell all" in table[1].last


@pytest.mark.parametrize(
    ("text", "stays"),
    [("cancel", False), ("scrap that", True), ("forget that, keep the old one", True)],
)
def test_an_answer_to_a_proposal_beside_a_turn_sent_ahead(club, table, text, stays):
    ann, bob, _ = table
    for mail in ("play 1D\nbuy 2 Luxor", "play 7A\nbuy 1 Towre", text):
        bob.reply(mail)
    ann.reply("play 7C\nbuy none")
    assert club.log()[10:] == ["play 1D", "buy 2 Luxor"] * stays


def test_chat_cancels_no_turn_sent_ahead(club, table):
    table[1].reply("play 1D\nbuy 2 Luxor")
    table[1].reply("Forget it, the beer is on me")
    table[0].reply("play 7C\nbuy none")
    assert club.log()[10:] == ["play 1D", "buy 2 Luxor"]


def test_a_proposed_change_of_vote_is_not_lost_by_saying_it_again(club):
    ann, bob, _ = club.begin("1630-first-turn")
    ann.reply("leader FRA\nwar FRA SPA\nplay FRA3\ndiscard lowest")
    bob.reply("yes")
    assert "your earlier answer counts" in bob.reply("Changed my mind, I vote no")
    assert "could be your new vote" in bob.reply("no")
    bob.reply("confirm")
    assert club.log()[-2:] == ["yes", "no"]
