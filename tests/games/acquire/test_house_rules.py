"""Each house rule, by itself."""

import pytest

from adjudicator.engine import Refusal
from adjudicator.engine.conformance import CHECKS, Trial
from adjudicator.games.acquire.rules.options import Options
from tests.games.acquire.boards import Table
from tests.games.playing import GAMES

TWO_CHAINS = "TT.LLLL"  # Tower costs $200 and Luxor $400; 3A merges them
HANDS = ["3A 9I 7E", "1I 11E", "5I 3G"]
EVERYONE = {"powers": True, "powers_for": "everyone"}


def refusal(table, order):
    with pytest.raises(Refusal) as raised:
        table.order(order)
    return raised.value.why


def a_round_later(table):
    """Bob and Cy each place a tile, and buy nothing."""
    for _ in range(2):
        table.order(f"play {table.state.players[table.state.mover].hand[0]}")
        if table.state.decision == "buy":
            table.order("buy none")
    return table


def test_powers_for_everyone_need_no_want_of_cash():
    table = Table(TWO_CHAINS, HANDS, **EVERYONE).order("power free", "play 9I", "buy 3 Luxor")
    assert table.cash[0] == 6000 and table.state.may_use_power
    assert "once a game" in refusal(a_round_later(table), "power free")


def test_a_power_can_be_repeated_used_once_or_dropped():
    rules = {"power_free": "repeat", "power_sell": "once", "power_tiles": "off"}
    table = Table(TWO_CHAINS, HANDS, ["T5"], **EVERYONE, **rules)
    assert "no 'power tiles'" in refusal(table, "power tiles")
    a_round_later(table.order("power sell 1 Tower", "play 9I", "buy none"))
    assert "once a game" in refusal(table, "power sell 1 Tower")
    a_round_later(table.order("power free", "play 7E", "buy 3 Luxor"))
    assert table.order("power free").state.power == "free"


def test_a_player_with_no_power_left_is_not_offered_one():
    off = {f"power_{name}": "off" for name in ("tiles", "play", "trade", "sell")}
    table = Table(TWO_CHAINS, HANDS, **EVERYONE, **off).order("power free", "play 9I", "buy none")
    assert not a_round_later(table).state.may_use_power


def test_buy_five_is_off_unless_it_is_put_back():
    assert "no 'power buy'" in refusal(Table(TWO_CHAINS, HANDS, **EVERYONE), "power buy")
    table = Table(TWO_CHAINS, HANDS, **EVERYONE, power_buy="once").order("power buy", "play 9I")
    assert "at most 5 shares" in refusal(table, "buy 6 Tower")
    assert table.order("buy 4 Tower, 1 Luxor").cash[0] == 4800
    assert "at most 3 shares" in refusal(table.order("play 1I"), "buy 4 Tower")


@pytest.mark.parametrize(
    ("option", "fits", "too_much"),
    [
        ({"sell_shares": 5}, ["power sell 5 Tower"], ["power sell 6 Tower"]),
        ({"trade_shares": 2}, ["power trade 2 T for 1 L"], ["power trade 4 T for 2 L"]),
        ({"free_shares": 4}, ["power free", "play 9I", "buy 4 L"], ["buy 5 L"]),
        ({"free_shares": 1}, ["power free", "play 9I", "buy 1 L"], ["buy 2 L"]),
    ],
)
def test_the_numbers_of_the_powers_are_options(option, fits, too_much):
    table = Table(TWO_CHAINS, HANDS, ["T8"], **EVERYONE, **option).order(*fits[:-1])
    assert refusal(table, too_much[0])
    assert table.order(fits[-1]).log == fits


def test_the_extra_tiles_and_the_smallest_hand_are_options():
    table = Table(TWO_CHAINS, HANDS, **EVERYONE, extra_tiles=2).order("power tiles")
    assert len(table.state.players[0].hand) == 5
    for smallest, limit in ((2, 2), (3, 3)):
        table = Table(TWO_CHAINS, HANDS, championship_tiles=True, smallest_hand=smallest)
        assert table.order("play 3A").state.players[0].hand_limit == limit


@pytest.mark.parametrize(
    ("options", "streaks", "may"),
    [
        ({}, (1, 1, 1), False),
        ({"others_turns": 2}, (1, 1, 2), True),
        ({"others_turns": 2}, (1, 2, 2), False),
        ({"short_turns": 1}, (0, 0, 1), True),
        ({"short_turns": 1, "others_turns": 2}, (0, 2, 2), False),
        ({"short_turns": 3}, (1, 0, 0), False),
        ({"short_shares": 2}, (1, 0, 0), False),
        ({"powers_stop_below": 50}, (1, 0, 0), True),
        ({"powers_stop_below": 51}, (1, 0, 0), False),
    ],
)
def test_who_may_use_a_power(options, streaks, may):
    table = Table(TWO_CHAINS, HANDS, cash=500, streaks=streaks, powers=True, **options)
    assert table.state.may_use_power == may


@pytest.mark.parametrize(
    ("drawn", "paid"),
    [("1E", [2000, 1000]), ("3E", [2000, 0]), ("4E", [1500, 0]), ("12E", [1000, 0])],
)
def test_the_bank_holds_as_many_shares_as_the_column_that_it_draws(drawn, paid):
    bag = f"{drawn} 12I 12H"
    table = Table(TWO_CHAINS, HANDS[:2], ["T4", "T2"], cash=0, bag=bag, bank_competes=True)
    assert table.order("play 3A").cash == paid
    assert table.state.bag == ("12I", "12H", drawn)


def test_a_purchase_waits_for_the_banks_draw_and_is_asked_again_if_it_is_too_dear():
    table = Table(TWO_CHAINS, HANDS[:2], ["T1"], cash=0, bag="9E 12I", bank_competes=True)
    table.mail("Ann", "play 3A", "keep all", "buy 3 Luxor")
    assert table.cash[0] == 1000 and table.asked == ("Ann", "buy")


def test_a_turn_sent_ahead_does_not_stop_for_a_power_that_everyone_has():
    table = Table(TWO_CHAINS, HANDS, **EVERYONE)
    table.mail("Bob", "play 1I", "buy none")
    table.mail("Ann", "play 9I", "buy none")
    assert table.log[2:] == ["play 1I", "buy none"]


def test_a_sum_or_a_hand_with_a_plus_is_added_to_what_the_rules_give():
    options = Options.of(Options.typed({"hand_size": "+1", "starting_cash": "+$1,000"}))
    assert [(options.hand(n), options.cash(n)) for n in (3, 6)] == [(11, 6000), (8, 4000)]
    assert options.rule_set == "large"
    assert Options.of(Options.typed({"rules": "large", "starting_cash": "+500"})).cash(6) == 4500


def test_a_named_set_replaces_another_and_a_rule_about_powers_switches_them_on():
    large = Options.typed({"rules": "large"})
    assert Options.typed({"rules": "variant"}, large) == Options.typed({})
    assert Options.typed({"rules": "classic", "powers_for": "everyone"}) == EVERYONE
    assert "powers" not in Options.typed({"rules": "classic", "power_free": "off"})


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"powers": "false", "power_buy": "once"}, "needs the powers"),
        ({"buy_shares": "4"}, "needs power_buy"),
        ({"rules": "classic", "smallest_hand": "3"}, "needs championship_tiles"),
        ({"powers_for": "everyone", "short_turns": "2"}, "for those short of cash"),
        ({"trade_shares": "5"}, "an even number from 2 to 12"),
        ({"power_sell": "twice"}, "off, once or repeat"),
        ({"chains": "Bolt,Echo"}, "seven names"),
        ({"chains": "Nestor,Spark,Etch,Rove,Fleet,Bolt,Echo"}, "Etch and Echo begin with the same"),
        ({"chains": "None,Spark,Etch,Rove,Fleet,Bolt,Gamma"}, "cannot be named None"),
    ],
)
def test_a_house_rule_that_cannot_be_played_is_refused(given, why):
    with pytest.raises(Refusal, match=why):
        GAMES["acquire"].with_options(Options.typed(given))


def test_a_box_has_its_own_prices_and_short_names():
    game = Trial(GAMES["acquire"], 3, options={"chains": "2008"})
    assert game.opening().board.price_at("Tower", 2) == 400
    assert str(*game.game.grammar.parse("buy 2 sack and 1 T")) == "buy 2 Sackson, 1 Tower"
    assert not game.game.grammar.parse("buy 2 Luxor")
    own = GAMES["acquire"].with_options({"chains": "Norton,Anderson,Etch,Rove,Fleet,Bolt,Xerox"})
    assert str(*own.grammar.parse("buy x2 nort and 1 xer")) == "buy 2 Norton, 1 Xerox"


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, "chains=1999 bank_competes=true short_turns=1 power_free=repeat free_shares=4"),
        (4, "chains=2008 powers_for=everyone power_buy=repeat power_sell=off hand_size=+1"),
    ],
)
@pytest.mark.slow
def test_games_with_house_rules_conform(check, players, options):
    typed = dict(word.split("=") for word in options.split())
    check(Trial(GAMES["acquire"], players, options=typed))
