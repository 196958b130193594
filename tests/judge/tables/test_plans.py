"""Plans by mail: what is said back, and what a plan is judged against."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

QUIET = "play 7C\nbuy none"


def test_a_plan_counts_from_the_mail_that_it_answers(club, table):
    ann, bob, cy = table
    old = cy.last
    ann.reply("play 7C\nbuy 1 Tower")
    bob.reply("play 1D\nbuy none")
    answer = cy.reply("play 5H\nbuy none\nask me if anyone buys Tower", to=old)
    assert answer.waiting and "as you asked: Ann buys Tower" in answer
    assert "play 5H" not in club.log()


def test_the_report_of_a_merger_that_has_been_settled_can_be_answered_with_a_turn(club, table):
    ann, bob, cy = table
    cy.reply("set reports mine\nif any chain is taken over: sell all")
    ann.reply("play 3A\nsell all\nbuy none")
    report = cy.last
    bob.reply("sell all")
    assert cy.reply("play 5H\nbuy none", to=report).result == "held"
    bob.reply("play 1D\nbuy none")
    assert cy.reply("play 2E\nbuy none", to=report).result == "refused"
    assert club.log()[-2:] == ["play 5H", "buy none"]


@pytest.mark.parametrize(("reports", "mails"), [("mine", 1), ("daily", 0)])
def test_the_owner_hears_that_a_plan_has_run(club, table, reports, mails):
    ann, bob, _ = table
    bob.reply(f"set reports {reports}\nplay 1D\nbuy none")
    bob.unread()
    ann.reply(QUIET)
    assert ["I carried out the turn" in mail for mail in bob.unread()] == [True] * mails


@pytest.mark.every_report
def test_nobody_else_can_tell_that_a_plan_has_stopped(club):
    def cys_mails(name, plan):
        ann, bob, cy = club.begin("two-chains", name=name)
        prompt = ann.last
        bob.reply(plan)
        ann.reply("play 7C\nbuy 1 Tower", to=prompt)
        return [re.sub(rf"key-\w+|{name}", "", mail.text) for mail in cy.unread()]

    plan = "play 1D\nbuy 3 Luxor\nask me if anyone buys Tower"
    assert cys_mails("first", plan) == cys_mails("other", "status") != []


def test_each_button_of_a_receipt_opens_a_plan_that_is_accepted(club, table):
    receipt = table[0].reply("play 7C\nbuy 1 Tower")
    links = (unescape(link) for link in re.findall(r'href="(mailto:[^"]+)"', receipt.html))
    plans = [parse_qs(urlsplit(link).query)["body"][0].replace("\r", "") for link in links]
    assert len({plan.split()[1] for plan in plans}) == 6
    for plan in plans:
        assert "buy none" in plan and "ask me if anyone buys Tower" in plan
        assert table[0].reply(plan).result == "held"


@pytest.mark.parametrize(
    ("typed", "proposal"),
    [
        (
            "I'll play 1D and buy two Luxor, otherwise 3H and 1 Tower. Tell me if Ann buys Luxor.",
            "play 1D;buy 2 Luxor;else;play 3H;buy 1 Tower;ask me if Ann buys Luxor",
        ),
        (
            "Hi,\nIf Luxor is under $400, place 1D and get 3 Luxor\nelse\nplay 3H\nbuy none\nBob",
            "if Luxor costs less than $400;play 1D;buy 3 Luxor;else;play 3H;buy none",
        ),
    ],
)
def test_a_plan_in_ones_own_words_is_proposed(club, table, typed, proposal):
    bob = table[1]
    header = " ".join(str(bob.reply(typed).message["X-Adjudicator-Proposal"]).split())
    assert header.replace("; ", ";") == proposal
    assert "YOUR PLAN FOR TURN 5" in bob.reply("yes")


@pytest.mark.parametrize(
    "line",
    [
        "unless Ann buys Tower, in which case buy 3 Luxor",
        "keeping $5,000",
    ],
)
def test_no_proposal_turns_a_condition_round_or_drops_a_limit(club, table, line):
    answer = table[2].reply(f"play 5H\nbuy 3 Tower\n{line}")
    assert (answer.result, answer.message["X-Adjudicator-Proposal"]) == ("refused", None)


def test_a_tripwire_that_is_turned_down_is_not_proposed(club, table):
    answer = table[2].reply("play 5H\nbuy 3 Tower\ndon't ask me if anyone buys Tower")
    assert answer.message["X-Adjudicator-Proposal"] == "play 5H; buy 3 Tower"


def test_a_tripwire_as_an_afterthought_needs_no_yes(club, table):
    table[2].reply("play 5H\nbuy none")
    assert "I ask you instead if anyone buys" in table[2].reply(
        "Oh, and ask me if anyone buys Tower"
    )


def test_a_limit_on_a_line_of_its_own_belongs_to_the_purchase(club, table):
    table[0].reply("play 7C\nbuy up to 3 Luxor\nkeeping $5,000")
    assert club.log()[-1] == "buy 1 Luxor"


def test_a_plan_for_the_deadline_replaces_the_default(club, table):
    ann, bob, _ = table
    ann.reply("if I miss the deadline: play 7C, buy 2 Luxor")
    club.wait(hours=73)
    assert "I follow your plan" in ann.last
    club.wait(hours=25)
    assert club.log()[-2:] == ["play 7C", "buy 2 Luxor"]
    assert "Ann missed the deadline, so I played for them" in bob.last


@pytest.mark.parametrize(("position", "word"), [("two-chains", "Tower"), ("1630-set-up", "stance")])
def test_help_plans(club, position, word):
    answer = club.begin(position)[0].reply("help plans")
    assert word in answer and "at most 10 alternatives" in answer
