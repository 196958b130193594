"""What people write and read under rules version 2."""

import html
import re

import pytest

from tests.games.playing import by_bot, opening, play, record_of
from tests.outside import ROOT
from tests.phrasings.reading import outcome, position_at

WAR = "leader FRA\nwar FRA SPA\nplay FRA3\ndiscard lowest"


@pytest.fixture(scope="module")
def start():
    return position_at(ROOT / "orders/positions/1630-sides.json", None)


@pytest.mark.parametrize(
    ("text", "how", "motion"),
    [
        ("Denmark joins Sweden", "final", "ally DEN SWE"),
        ("The Danes should team up with the Poles", "final", "ally DEN POL"),
        ("France to ally with Austria", "final", "ally FRA AUS"),
        ("ally FRA habsburg", "final", "ally FRA AUS"),
        ("Bring Denmark into the German camp", "final", "ally DEN GER"),
        ("Denmark into Sweden's side", "final", "ally DEN SWE"),
        ("An alliance between Germany and Denmark", "proposed", "ally DEN GER"),
        ("Sweden joined by Denmark", "nothing", None),
        ("my ally France attacks Spain", "nothing", None),
    ],
)
def test_an_alliance_is_final_only_where_the_words_say_who_joins_whom(start, text, how, motion):
    found = outcome(start, "Ann", f"{text}, discard lowest")
    assert (found.how, found.orders) == (how, f"{motion}; discard lowest" if motion else "")


@pytest.mark.parametrize(
    ("motion", "text", "how", "ballot"),
    [
        ("ally", "Yes to an alliance between Spain and France", "final", "yes"),
        ("ally", "No way! Play my best Spanish cards", "final", "no; play SPA1"),
        ("ally", "yes to France joining Spain", "final", "yes"),
        ("ally", "no to the war", "proposed", "no"),
        ("war", "I defend Spain", "final", "no"),
        ("war", "I side with France", "proposed", "yes"),
    ],
)
def test_a_ballot_may_speak_of_its_motion(start, motion, text, how, ballot):
    found = outcome(start.after(0, f"{motion} FRA SPA; discard lowest"), "Bob", text)
    assert (found.how, found.orders) == (how, ballot)


def test_a_ballots_first_screen_has_all_that_the_choice_rests_on(club):
    ann, _, cy = club.begin("1630-sides")
    ann.reply("ally FRA AUS\ndiscard lowest")
    screen = " ".join(" ".join(cy.last.text.splitlines()[:20]).split())
    assert "vote on whether France joins the Habsburg Empire" in screen
    assert "FRA: status 3 to 5, strength 3 to 4. AUS: strength 4 to 5. Your points" in screen
    assert "cast 3 votes: reply 'yes'" in screen and "cast 7 votes: reply 'no'" in screen
    assert "Ann votes yes with 1" in screen and "To have a word" in screen
    assert len(cy.last.text.splitlines()) <= 80


def test_questions_know_sides_and_what_a_motion_does_to_the_asker(club):
    ann, bob, _ = club.begin("1630-sides")
    assert "your points: +4 a round" in ann.reply("what happens if Denmark joins Germany?")
    assert "With the German States it gains 2 status" in ann.reply("who can Denmark ally with?")
    ann.reply(WAR)
    assert "SPA: status 5 to 3" in bob.reply("what would this war do to my points?")
    assert "go only with a no" in bob.reply("why can't I play SPA1 with a yes?")
    assert "No stack of yours can turn" in bob.reply("what happens to my stack if I vote no?")


def test_a_correction_tells_of_sides(club):
    ann, *_ = club.begin("1630-sides")
    ann.reply("ally DEN GER\ndiscard lowest")
    asked = club["Gm"].write("game friday\nrollback 3")
    assert "DEN would have status 1 (now 3) and no side (now red)" in asked


@pytest.mark.archive
def test_a_games_page_says_who_did_what_with_the_points_by_round(club):
    positions = play(opening("1630", 4, "m1"), by_bot)
    at = next(one for one in positions if one.state.round == 4)
    club.begin(record_of(at).model_dump())
    (file,) = club.folder.rglob("games/friday/index.html")
    page = " ".join(html.unescape(re.sub("<[^>]+>", " ", file.read_text())).split())
    counts = [one.facts for step in at.steps for one in step.events if one.kind == "count"]
    assert {one["passed"] for one in counts} == {True, False}
    for one in counts:
        mover, tally = at.setup.players[one["seat"]], f"{one['yes']} to {one['no']}"
        told = f"on {mover}'s motion" if one["passed"] else f"{mover}'s motion that [^.]*{tally}"
        assert re.search(told, page)
    assert page.count(" proposes that ") == len(counts) == 12 and "..." not in page
    scores = [
        one.facts["scores"][0] for step in at.steps for one in step.events if one.kind == "score"
    ]
    assert "Points 1 2 3 Ann {} {} {}".format(*scores) in page


def test_the_word_that_a_ballot_invites_reaches_the_other_voters(club):
    ann, bob, cy = club.begin("1630-sides")
    ann.reply(WAR)
    opens, ends = re.search(r"lines '(.*?)' and '(.*?)'", " ".join(bob.last.text.split())).groups()
    bob.reply(f"{opens}\nSpare Spain!\n{ends}")
    assert "Spare Spain!" in cy.last and not any("Spare Spain!" in one for one in ann.mails)


def test_points_that_unrest_moves_in_this_round_alone_are_told(club):
    ann, bob, _ = club.begin("1630-sides")
    ann.reply("ally DEN GER\ndiscard lowest")
    told = bob.reply("preview\nunrest NET\nally NET SPA\ndiscard lowest")
    assert "Your points: +4 in this round, then no change." in told


def test_a_preview_tells_what_its_cards_earn_and_no_outcome_that_cannot_be(club):
    ann, *_ = club.begin("1630-sides")
    assert "your cards earn you +2 a round" in ann.reply(f"preview\n{WAR}")
    told = ann.reply("preview\nleader AUS\ndrill AUS\nwar AUS POL\ndiscard lowest")
    assert "win 100% of the time" in told and "win 0%" not in told and "your cards" not in told


def test_a_question_about_a_vote_is_told_what_is_at_stake(club):
    ann, bob, _ = club.begin("1630-sides")
    ann.reply(WAR)
    assert "SPA: status 5 to 3" in bob.reply("What happens to my points if this passes?")
    assert "you have no stack there" in bob.reply("Can I play my FRA2 if I vote no?")


def test_a_turn_below_a_ballot_is_held_and_outlasts_a_change_of_vote(club):
    ann, bob, cy = club.begin("1630-sides")
    ann.reply(WAR)
    bob.reply("no\nplay SPA1\narmy NET\nally NET GER\ndiscard lowest")
    assert "YOUR SEALED ANSWER You vote no and play SPA1" in bob.last
    bob.reply("abstain")
    cy.reply("no")
    assert club.log()[-1] == "army NET; ally NET GER; discard lowest"


def test_a_ballot_in_own_words_stays_above_the_turn_that_follows_it(start):
    text = "No. The Netherlands attack England, with an army for the Netherlands. Discard lowest."
    found = outcome(start.after(0, "war FRA SPA; discard lowest"), "Bob", text)
    assert found.orders == "no; war NET ENG; army NET; discard lowest"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("no\nwar SPA FRA", "I need your ballot first"),
        ("ally NET SPA\ndiscard lowest", "I need your ballot first"),
        ("no\nplay SPA1\nwar SPA NET\nplay SPA1\ndiscard lowest", "You have no SPA1"),
    ],
)
def test_a_motion_that_a_voter_only_mentions_or_cannot_make_is_not_held(club, text, why):
    ann, bob, _ = club.begin("1630-sides")
    ann.reply(WAR)
    answer = bob.reply(text)
    assert why in answer and "YOUR HELD ORDERS" not in answer
    assert 1 in club.position().awaited


def test_help_on_an_order_word_explains_the_games_orders(club):
    ann, *_ = club.begin("1630-sides")
    for word in ("stance", "stances", "ally"):
        assert "A stance votes for you" in ann.reply(f"help {word}")
