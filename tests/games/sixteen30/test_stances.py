"""Stances and held turns under rules version 2."""

import pytest

from adjudicator.games.sixteen30.offers import READY_STANCES
from tests.games.sixteen30.tables import ANN, BOB, GAME, Table, Table2
from tests.games.sixteen30.test_planning import Post


def table(counters="POL"):
    """Ann is to move. Bob has stacks in France and Spain, and a card for each."""
    made = Table2.at_turn("POL1", "FRA1 SPA1 POL1", "POL1").stack(ANN, "FRA3")
    made.state.players[BOB].counters = tuple(counters.split())
    return made.stack(BOB, "FRA3 FRA2").stack(BOB, "SPA3 SPA2")


def ballot(stances, motion, made=None):
    post = Post(made or table()).send(BOB, *stances).send(ANN, motion)
    return next(iter(post.orders(BOB)), "asked").replace(" by stance", "")


@pytest.mark.parametrize(
    ("stances", "on_war", "on_alliance"),
    [
        (["stance FRA no"], "no", "asked"),
        (["stance war FRA no"], "no", "asked"),
        (["stance all SPA no"], "no", "asked"),
        (["stance war all no"], "no", "asked"),
        (["stance ally FRA yes"], "asked", "yes"),
        (["stance all abstain"], "abstain", "abstain"),
        (["stance all abstain", "stance ally all no"], "abstain", "no"),
        (["stance ally FRA yes", "stance ally all SPA no", "stance FRA yes"], "yes", "no"),
        (["stance all no unless the odds are at least 60%"], "no", "asked"),
        (["stance all yes if the odds are at least 40%", "stance all no"], "yes", "no"),
        (["stance all yes down to odds of 90%"], "asked", "yes"),
        (["stance FRA SPA no with SPA1"], "no; play SPA1", "asked"),
    ],
)
def test_the_closest_stance_of_the_motions_kind_applies(stances, on_war, on_alliance):
    assert [ballot(stances, "war FRA SPA"), ballot(stances, "ally FRA SPA")] == [
        on_war,
        on_alliance,
    ]


def test_a_stance_replaces_only_one_of_the_same_kind_and_powers():
    post = Post(table()).send(BOB, "stance FRA no", "stance ally FRA no")
    post.send(BOB, "stance war FRA abstain")
    assert post.ahead(BOB).standing == ("stance ally FRA no", "stance FRA abstain")


@pytest.mark.parametrize(
    ("counters", "motion", "wanted"),
    [
        ("SPA", "war FRA SPA", "no; play best"),  # Spain may fall
        ("FRA", "ally FRA SPA", "yes; play best"),  # France rises
        ("FRA", "ally FRA ENG", "asked"),  # no points, but the stack could turn
        ("POL", "ally FRA ENG", "no; play best"),
        ("POL", "war FRA AUS", "no; play best"),  # poor odds
    ],
)
def test_the_ready_stances_vote_by_the_owners_points(counters, motion, wanted):
    assert ballot(READY_STANCES, motion, table(counters)) == wanted


@pytest.mark.parametrize(
    ("said", "proper"),
    [
        ("stance all no if it costs me points", "stance all no if I lose points"),
        (
            "stance alliances all yes unless it hurts me",
            "stance ally all yes if I do not lose points",
        ),
    ],
)
def test_conditions_on_points_are_read_in_plain_words(said, proper):
    assert GAME.read(said) == GAME.read(proper) == [proper]


def test_a_stance_that_could_never_apply_is_refused():
    post = Post(table())
    assert "has no odds" in post.refuses(BOB, "stance ally FRA yes if the odds are at least 60%")
    assert "can join only a neighbour" in post.refuses(BOB, "stance ally FRA SWE yes")
    assert "SPA1 cannot be played" in post.refuses(BOB, "stance FRA SPA yes with SPA1")
    assert "no alliances" in Post(Table.at_turn()).refuses(BOB, "stance ally all no")


def after_anns_turn(held, turn, dice=(6, 1)):
    made = Table2.at_turn("GER1 POL1", "POL1", "POL1").stack(ANN, "AUS3").stack(BOB, "FRA1")
    post = Post(made.dice(*dice)).send(BOB, "stance all abstain").send(BOB, *held)
    return [one for one in post.send(ANN, turn).orders(BOB) if "stance" not in one]


@pytest.mark.parametrize(
    ("held", "turn", "runs"),
    [
        ("ally FRA GER", "war AUS POL; discard lowest", True),
        ("ally FRA GER", "war AUS GER; discard lowest", False),  # GER falls, so FRA gains nothing
        ("ally FRA GER", "ally GER AUS; play GER1; discard lowest", False),  # Ann could vote no
        ("war FRA GER", "war AUS GER; discard lowest", False),  # a truce
    ],
)
def test_a_held_motion_runs_only_while_it_is_as_good(held, turn, runs):
    assert bool(after_anns_turn([held, "discard lowest"], turn)) == runs


def test_a_plan_can_fall_back_from_a_war_to_an_alliance():
    plan = ["war FRA GER", "discard lowest", "else", "ally FRA SPA", "discard lowest"]
    assert after_anns_turn(plan, "war AUS GER; discard lowest") == ["ally FRA SPA; discard lowest"]


def test_a_stance_counts_the_points_that_unrest_moves_in_this_round():
    stances = ["stance all no if I lose points", "stance all abstain"]
    made = table("SPA").power("SPA", status=7).power("FRA", army=3, ability=3, leader=True)
    assert ballot(stances, "war FRA SPA", made) == "abstain"
    assert ballot(stances, "war FRA SPA", made.power("SPA", unrest=True)) == "no"


def test_a_turn_sent_in_the_markets_is_told_when_it_can_be_sent():
    post = Post(Table2.at_markets(["POL1", "POL1", "POL1"], ["FRA3", "SPA1", "NET1"]))
    assert "once its round has begun" in post.refuses(ANN, "swap none", "take none", "war FRA SPA")
