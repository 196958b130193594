"""The search, on a plug-in that gives it no help and on Acquire, which has a guide."""

from dataclasses import replace

import pytest
from bids import Bid, Bids

from adjudicator.engine import Chance
from adjudicator.engine.conformance import Trial, the_search_knows_only_a_view
from adjudicator.engine.game import spell
from adjudicator.engine.search.guide import guide_of
from adjudicator.engine.search.levels import strong_move
from adjudicator.engine.search.playouts import Playouts
from adjudicator.lab import play
from tests.games.acquire.boards import Table
from tests.games.playing import GAMES


def last_prize(**changes):
    return replace(Trial(Bids(), 2).opening(), prizes=(5,), **changes)


def test_it_finds_the_winning_move_of_a_plug_in_where_the_usual_bot_loses():
    state = last_prize(coins=(15, 11), points=(0, 4), bids={1: 11})
    assert Bids().bot.choose(Bids().view(state, 0))[0].coins < 11
    assert strong_move(Bids(), state, 0)[0].coins > 11


def test_moves_meet_the_same_samples():
    playouts = Playouts(guide_of(Bids()), last_prize(points=(9, 0), bids={1: 3}), 0, "seed", 0)
    playouts.run([(Bid(1),), (Bid(2),)], 20)
    assert playouts.gap((Bid(1),), (Bid(2),)) == (0, 0) and playouts.chances((Bid(1),)) == [1, 0]


def test_the_conformance_check_sees_samples_that_depend_on_a_secret():
    class Unsorted(Bids):
        def disguise(self, state, seat, seed):
            prizes = (*state.prizes[:1], *Chance(seed).shuffled(state.prizes[1:]))
            return replace(super().disguise(state, seat, seed), prizes=prizes)

    with pytest.raises(AssertionError, match="depends on the secrets"):
        the_search_knows_only_a_view(Trial(Unsorted(), 3))


def test_it_ends_a_game_that_its_last_purchase_wins():
    table = Table("TTTTTTTTTTT", ["9I 7I", "1I"], ["T9", "T9"], cash=(9000, 9100)).order("play 9I")
    game = GAMES["acquire"]
    assert spell(game.bot.choose(game.view(table.state, 0))) != "end game"
    assert spell(strong_move(game, table.state, 0)) == "end game"


@pytest.mark.slow
def test_easy_seldom_wins():
    played = [play.play(play.Table("acquire", 4, "{}", "easy"), "test", n) for n in range(60)]
    assert sum(game.wins[game.tested] for game in played) < 9


@pytest.mark.slow
@pytest.mark.parametrize("name", ["acquire"])
def test_the_stored_weights_fit_the_facts_and_foresee_the_winner(name):
    guide, given = guide_of(GAMES[name]), []
    for number in range(30):
        game = play.play(play.Table(name, 4, "{}"), "test", number)
        turn = GAMES[name].turn(game.states[-1]) * 3 // 4
        state = next(one for one in game.states if GAMES[name].turn(one) >= turn)
        given.append(guide.chances([state])[0][game.wins.index(max(game.wins))])
    assert sum(given) / len(given) > 0.5


def test_the_beginner_of_1630_moves_for_its_own_powers_and_outscores_random_play():
    game = play.play(play.Table("1630", 3, "{}", "easy", "random"), "test", 0)
    events = (event for step in game.events for event in step)
    own = [one.facts for one in events if one.kind == "motion" and one.facts["seat"] == 0]
    counters = game.states[-1].players[0].counters
    assert own and all(facts.get("attacker", facts.get("first")) in counters for facts in own)
    assert game.wins[0] == 1
