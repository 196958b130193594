"""The bot's judgement, on positions drawn by hand, and its strength."""

from collections import Counter

import pytest

from adjudicator.engine.game import spell
from adjudicator.games.acquire.bot import greedy
from adjudicator.lab import play
from tests.games.acquire.boards import ACQUIRE, Table
from tests.games.playing import by_bot, opening
from tests.games.playing import play as play_out

TWO_CHAINS = "TT.LLLL"  # 3A lets Luxor take over Tower
ALL_SAFE = "TTTTTTTTTTT"


def order(table):
    return spell(ACQUIRE.bot.choose(table.match.position.view(table.state.asked)))


def test_it_buys_the_last_shares_that_win_a_majority():
    table = Table(TWO_CHAINS, ["9I", "1I", "5I"], ["T10", "T11", "T2"]).order("play 9I")
    assert "2 Tower" in order(table)


def test_it_spends_nothing_on_a_lost_race_when_cash_is_short():
    table = Table(TWO_CHAINS, ["9I", "1I", "5I"], ["T2", "T3 L12", "L11"], cash=400)
    assert order(table.order("play 9I")) == "buy 2 Tower"


@pytest.mark.parametrize(
    ("shares", "tile"), [(["T6", "T1", "L2"], "3A"), (["L2", "T6", "T3"], "9I")]
)
def test_it_merges_when_the_bonus_is_its_own_and_else_holds_the_tile_back(shares, tile):
    assert order(Table(TWO_CHAINS, ["3A 9I", "1I", "5I"], shares, cash=500)) == f"play {tile}"


def test_it_founds_the_chain_whose_shares_it_kept():
    assert order(Table("#", ["2A", "1I"], ["I5", "T4"]).order("play 2A")) == "found Imperial"


def test_late_in_the_game_it_trades_cheap_shares_for_dear_ones():
    rows = "TT.CCCCCCCCC ...CCCCCCCCC CCCCCCCCCCCC CCCCCCCCCCCC"
    table = Table(rows, ["3A", "1I"], ["T5", "C3"]).order("play 3A")
    assert order(table) == "dispose Tower: sell 1, trade 4, keep 0"


@pytest.mark.parametrize(
    ("cash", "ends"), [((20_000, 10_000), True), ((19_500, 20_000), False), ((5000, 20_000), True)]
)
def test_it_ends_a_game_that_is_won_or_hopeless_but_not_a_close_one(cash, ends):
    table = Table(ALL_SAFE, ["9I", "1I"], cash=cash).order("play 9I")
    assert (order(table) == "end game") == ends


def test_its_order_does_not_depend_on_what_it_cannot_see():
    for step, position in enumerate(list(play_out(opening("acquire", 4, "blind"), by_bot))[:-1]):
        seat = position.awaited[0]
        other = ACQUIRE.disguise(position.state, seat, str(step))
        assert spell(ACQUIRE.bot.choose(ACQUIRE.view(other, seat))) == by_bot(position, seat)


def games(count, bot="bot", against="bot"):
    table = play.Table("acquire", 4, '{"powers": true, "reduced_cash": true}', bot, against)
    return [play.play(table, "test", number) for number in range(count)]


@pytest.mark.slow
def test_it_uses_all_five_powers_and_declares_the_end():
    events = [event for game in games(30) for step in game.events for event in step]
    used = {event.facts["power"] for event in events if event.kind == "power"}
    assert used >= {"tiles", "free", "play", "trade", "sell"}
    assert Counter(e.facts["why"] for e in events if e.kind == "end")["declared"] == 30


@pytest.mark.parametrize(
    ("bot", "against", "least"),
    [("bot", "random", 0.8), ("bot", "greedy", 0.4), ("greedy", "random", 0.5)],
)
@pytest.mark.slow
def test_strength(bot, against, least):
    assert sum(game.wins[game.tested] for game in games(32, bot, against)) >= 32 * least


def test_the_greedy_opponent_buys_its_way_to_a_bonus():
    table = Table(TWO_CHAINS, ["9I", "1I", "5I"], ["L1", "L3 T9", "T8"]).order("play 9I")
    assert str(greedy.decide(table.state)) == "buy 3 Luxor"
