"""Stances, shed lists and orders sent ahead."""

import pytest

from adjudicator.engine.game import Refusal, Setup
from adjudicator.games.sixteen30.rules.orders import War
from adjudicator.judge.tables.autoplay import Match, SeatAhead
from adjudicator.record.position import Position
from tests.games.sixteen30.tables import ANN, BOB, CY, GAME, Table


class Post:
    """A table that takes mails."""

    def __init__(self, table):
        names = table.view(None).names
        self.match = Match(
            Position(GAME.game, Setup(names), table.state, []), [SeatAhead() for _ in names]
        )

    def send(self, seat, *lines):
        self.plan = self.match.plan(seat, GAME.orders(*lines))
        self.match.follow(seat, self.plan)
        self.match.play_on()
        return self

    def refuses(self, seat, *lines):
        with pytest.raises(Refusal) as caught:
            self.match.plan(seat, GAME.orders(*lines))
        return caught.value.why

    def orders(self, seat):
        return [step.order for step in self.match.position.steps if step.seat == seat]

    def ahead(self, seat):
        return self.match.seats[seat].ahead

    @property
    def awaited(self):
        return self.match.position.awaited


@pytest.fixture
def post():
    table = Table.at_turn("POL1", "FRA3 POL1", "POL1")
    return Post(table.stack(ANN, "FRA1").stack(BOB, "FRA1").stack(CY, "FRA2"))


@pytest.mark.parametrize(
    ("stances", "ballot"),
    [
        (["all no"], "no by stance"),
        (["FRA yes best", "all no"], "yes by stance; play best"),
        (["all SPA abstain", "FRA yes"], "abstain by stance"),
        (["FRA SPA yes", "all SPA no"], "yes by stance"),
        (["FRA yes", "FRA no"], "no by stance"),
        (["all no", "FRA ask"], None),
        (["all no", "clear"], None),
        (["FRA ENG yes", "SPA no"], None),
    ],
)
def test_the_closest_stance_answers(post, stances, ballot):
    for stance in stances:
        post.send(BOB, f"stance {stance}")
    assert post.send(ANN, "war FRA SPA").orders(BOB) == [ballot] * bool(ballot)


def test_no_stance_applies_to_the_mover_or_answers_a_turn(post):
    assert post.send(ANN, "stance all no").awaited == [ANN]
    assert post.send(ANN, "war FRA SPA").orders(ANN) == ["war FRA SPA"]


def test_a_new_stance_answers_an_open_vote_but_a_ballot_overrides_any(post):
    post.send(ANN, "war FRA SPA").send(BOB, "stance FRA yes").send(BOB, "stance FRA no")
    assert post.orders(BOB) == ["yes by stance", "no by stance"]
    post.send(BOB, "no").send(BOB, "stance FRA yes")
    assert post.orders(BOB)[2:] == ["no"]
    assert "your 'no' stands" in post.plan.notes[0]


@pytest.mark.parametrize(
    ("lists", "card"),
    [([], "POL1"), (["SWE DEN POL"], "DEN2"), (["DEN3"], "DEN3"), (["DEN", "SWE"], "POL1")],
)
def test_shedding_follows_the_latest_list_without_asking(lists, card):
    post = Post(Table.at_turn().stack(BOB, "DEN2 DEN3", True).stack(BOB, "POL1", True))
    for entries in lists:
        post.send(BOB, f"shed {entries}")
    assert post.send(ANN, "war FRA SPA").orders(BOB) == [f"shed {card}"]


def test_shed_lowest_is_a_list_that_always_matches():
    post = Post(Table.at_turn(strict=True).stack(BOB, "DEN2 DEN3", True))
    assert post.send(BOB, "shed DEN3").send(BOB, "shed lowest").ahead(BOB).standing == (
        "shed lowest",
    )
    assert post.send(ANN, "war FRA SPA").orders(BOB) == ["shed DEN2"]


def test_a_strict_game_asks_unless_the_list_matches_and_one_card_is_meant_once():
    table = Table.at_turn(strict=True).stack(BOB, "DEN2 DEN3", True)
    assert Post(table).send(BOB, "shed DEN").send(ANN, "war FRA SPA").orders(BOB) == ["shed DEN2"]
    post = Post(table).send(BOB, "shed SWE").send(ANN, "war FRA SPA")
    assert post.match.position.view(BOB).decision == "shed"
    assert "DEN2 or DEN3" in post.refuses(BOB, "shed POL1")
    assert post.send(BOB, "shed DEN3").ahead(BOB).standing == ("shed SWE",)
    assert post.orders(BOB) == ["shed DEN3"]


def test_a_turn_sent_ahead_runs_at_its_moment(post):
    post.send(BOB, "war POL SWE", "play POL1", "discard FRA3").send(ANN, "war DEN ENG")
    assert post.orders(BOB) == ["war POL SWE; play POL1; discard FRA3"]
    assert (post.awaited, post.ahead(BOB).held) == ([CY], ())


@pytest.mark.parametrize(
    ("turn", "why"),
    [
        (["leader SWE", "war DEN ENG"], "odds of POL against SWE"),
        (["assassin Bob POL", "war DEN ENG"], "lost influence in POL"),
        (["war POL AUS", "play POL1"], "others have gained influence in POL"),
    ],
)
def test_a_turn_sent_ahead_is_dropped_if_its_terms_have_changed(turn, why):
    table = Table.at_turn("LEADER ASSASSIN POL1").stack(BOB, "POL2").dice(6, 1)
    post = Post(table).send(BOB, "war POL SWE", "stance all abstain")
    assert post.send(ANN, *turn, "discard lowest").awaited == [BOB]
    assert why in post.match.seats[BOB].notes[0]


def test_a_turn_is_final_and_nothing_is_carried_to_another_request(post):
    assert "No vote is open" in post.refuses(BOB, "yes")
    assert "needs its 'war' line" in post.refuses(BOB, "play FRA3")
    post.send(ANN, "war FRA SPA")
    assert "final" in post.refuses(ANN, "war FRA ENG")
    assert "I need your ballot" in post.refuses(BOB, "war FRA ENG")
    post.send(BOB, "yes").send(CY, "yes")
    assert "once its round has begun" in post.refuses(ANN, "war FRA ENG")


def test_a_mover_may_send_forgotten_discards_during_the_vote():
    post = Post(Table.at_turn("POL1 DEN1").stack(BOB, "FRA1")).send(ANN, "war FRA SPA")
    post.send(ANN, "discard POL1").send(BOB, "abstain")
    assert (post.orders(ANN)[-1], post.awaited) == ("discard POL1", [BOB])


def test_a_strict_market_refuses_a_card_that_is_not_there_and_holds_an_early_pickup():
    post = Post(Table.at_markets(["POL1", "", ""], ["FRA3", "SPA1", "NET1"], strict=True))
    assert "You can have NET1 or SPA1" in post.refuses(ANN, "swap POL1 for FRA3")
    post.send(BOB, "take FRA3").send(ANN, "swap none", "take FRA3")
    assert (post.orders(ANN), post.awaited) == (["swap none", "take FRA3"], [BOB])
    assert "not there" in post.match.seats[BOB].notes[0]


def test_the_log_names_players_by_seat():
    post = Post(Table.at_turn("ASSASSIN").stack(CY, "POL1"))
    post.send(ANN, "assassin cy POL", "war FRA SPA")
    assert post.orders(ANN) == ["assassin #3 POL; war FRA SPA"]


@pytest.mark.parametrize(("nick", "written"), [("Mary Ann", "Mary Ann"), ("Al, war Bo", "#2")])
def test_a_line_to_copy_names_a_player_if_the_name_reads_back(nick, written):
    table = Table.at_turn("ASSASSIN").stack(BOB, "POL1")
    table.state.players[BOB].name = nick
    (use,) = GAME.menu(table.view(ANN)).uses(War("POL", "SWE"))
    assert use.line == f"assassin {written} POL"


def test_a_long_list_of_discards_is_offered_in_lines_that_do_not_wrap():
    post = Post(Table.at_turn("ASSASSIN " * 20, round=8))
    reply = GAME.menu(post.match.position.view(ANN)).examples[0].lines
    assert max(map(len, reply)) <= 68
    assert post.send(ANN, *reply).awaited == [BOB]
