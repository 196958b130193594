"""Stances with conditions, market lists sent ahead, and turns with alternatives."""

import pytest

from tests.games.sixteen30.tables import ANN, BOB, CY, GAME, Table
from tests.games.sixteen30.test_planning import Post


def voting(hand="POL1"):
    """Ann is to move, and Bob has a vote in France, which beats Spain 42% of the time."""
    table = Table.at_turn(hand, "FRA3 FRA2 POL1 LEADER", "POL1")
    table.stack(ANN, "FRA1").stack(BOB, "FRA1").power("SPA", army=2, ability=1)
    return Post(table.power("FRA", army=2, ability=1))


@pytest.mark.parametrize(
    ("stances", "ballot"),
    [
        (["stance FRA yes if the odds are at least 40%"], "yes by stance"),
        (["stance FRA yes at 50% or better", "stance FRA no"], "no by stance"),
        (["stance FRA yes if the odds are at least 50%, else no"], "no by stance"),
        (["if Ann or Cy proposes: stance all no"], "no by stance"),
        (["stance FRA no", "stance FRA yes if odds over 40"], "yes by stance"),
        (["stance FRA yes if the odds are at least 50%"], None),
        (["stance FRA yes if the odds are at least 50%", "stance all yes"], None),
        (
            ["stance FRA yes if the odds are at least 50%", "stance all abstain"],
            "abstain by stance",
        ),
        (["stance all no if Ann proposes", "stance all yes"], "no by stance"),
        (["stance all no from Cy", "stance all yes"], "yes by stance"),
        (["stance FRA yes with FRA2"], "yes by stance; play FRA2"),
        (["stance all no with AUS3 FRA1 FRA3"], "no by stance; play FRA3"),
    ],
)
def test_a_stance_with_conditions_or_cards(stances, ballot):
    post = voting().send(BOB, *stances).send(ANN, "war FRA SPA", "discard lowest")
    assert post.orders(BOB) == ([ballot] if ballot else [])


@pytest.mark.parametrize(
    ("stance", "votes"),
    [
        ("stance FRA SPA yes", False),
        ("stance all yes", False),
        ("stance all yes at any odds", True),
    ],
)
def test_a_yes_never_carries_a_war_on_far_worse_odds(stance, votes):
    post = voting("UNREST ARMY POL1").send(BOB, stance)
    post.send(ANN, "unrest FRA", "army SPA", "war FRA SPA", "discard lowest")
    assert bool(post.orders(BOB)) == votes
    assert ("too low for your" in " ".join(post.match.seats[BOB].notes)) != votes


def test_a_later_stance_replaces_all_for_the_same_powers():
    post = voting().send(BOB, "stance FRA yes if odds at least 30%", "stance FRA no")
    post.send(BOB, "stance FRA yes if odds at least 70%")
    assert post.ahead(BOB).standing == ("stance FRA yes if the odds are at least 70%",)


def test_a_stance_is_checked_when_it_is_sent():
    assert "no player 'Zed'" in voting().refuses(BOB, "stance all no if Zed proposes")
    assert "cannot be played with that vote" in voting().refuses(BOB, "stance FRA yes with SPA3")


def test_the_odds_of_an_alternative_count_its_specials():
    plan = ["if the odds are at least 60%", "war FRA SPA", "else", "war AUS POL"]
    for more, war in (([], "war AUS POL"), (["leader FRA"], "leader FRA; war FRA SPA")):
        post = voting().send(BOB, *more, *plan).send(ANN, "war POL SWE", "discard lowest")
        assert post.orders(BOB) == [war]


def test_a_condition_or_a_special_that_could_go_either_way_is_refused():
    plan = ["stance FRA yes", "if the odds are at least 60%", "war AUS POL"]
    assert "or for what follows" in voting().refuses(BOB, *plan)
    plan = ["if I hold FRA3", "leader FRA", "war FRA SPA", "else", "discard POL1"]
    assert "Write the whole turn" in voting().refuses(BOB, *plan)


def test_a_tripwire_stops_a_turn():
    post = voting().send(BOB, "war FRA SPA", "ask me if SWE fights a war")
    post.send(ANN, "war POL SWE", "play POL1", "discard lowest")
    assert (post.orders(BOB), post.awaited) == ([], [BOB])


@pytest.mark.parametrize("strict", [False, True])
def test_market_lists_wait_for_the_markets(strict):
    hands = ["POL1 DEN1 DEN2", "SWE1 SWE3", "NET1 NET2"]
    table = Table.at_turn(*hands, strict=strict)
    table.state.deck = ()
    post = Post(table).send(BOB, "swap SWE1 for POL1", "swap SWE3 for POL1", "take highest")
    post.send(ANN, "war FRA SPA", "discard POL1", "swap none", "take none")
    post.send(BOB, "war FRA SPA", "discard SWE1")
    post.send(CY, "war FRA SPA", "discard NET1", "swap none", "take none")
    assert post.match.position.view(None).round == 2
    assert "; ".join(post.orders(BOB)[1:]) == "swap SWE3 for POL1; take highest"


def test_else_between_market_lines_makes_one_list():
    post = Post(Table.at_markets(["POL1", "", ""], ["FRA3", "SPA1", "NET1"]))
    post.send(ANN, "swap none", "take SPA1", "else", "take NET1")
    assert post.orders(ANN) == ["swap none; take SPA1; take NET1"]


def test_a_swap_that_means_a_card_in_the_vote_is_not_held_for_the_markets():
    assert "'play' replaces" in voting("FRA3").refuses(ANN, "war FRA SPA", "swap FRA3 for FRA1")


def test_a_log_holds_no_condition():
    assert "no conditions" in Table.at_turn("POL1").refuses(ANN, "war FRA SPA; else; war AUS POL")
    assert GAME.read("yes if the odds are over 50%") == ["yes", "if the odds are more than 50%"]
