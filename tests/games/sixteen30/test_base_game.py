"""The rules that we reconstructed."""

from collections import Counter

import pytest

from adjudicator.engine.game import Refusal
from adjudicator.games.sixteen30.rules.board import Power
from tests.games.playing import at_random, by_bot, opening, play
from tests.games.sixteen30.tables import ANN, BOB, CY, DI, GAME, Table, cards


def test_an_example_round():
    table = Table()
    for player, counters, hand in zip(
        table.state.players,
        ("FRA FRA SWE POL ENG AUS", "SPA NET DEN GER ENG POL", "SWE SWE FRA DEN AUS NET"),
        (
            "FRA2 FRA1 SWE1 FRA3 LEADER GER1 NET2 DEN1",
            "SPA3 FRA2 NET1 FRA1 ASSASSIN UNREST POL1 AUS2",
            "SWE3 DEN2 ARMY SWE2 AUS1 ENG1 ENG2 GER2",
        ),
        strict=True,
    ):
        player.counters, player.hand = tuple(counters.split()), cards(hand + " DRILL" * 5)
    table.do(ANN, "start FRA2 FRA1 SWE1").do(BOB, "start SPA3 FRA2 NET1")
    table.dice(6, 1, 1).do(CY, "start SWE3 DEN2")
    table.do(ANN, "leader FRA; war FRA SPA; play FRA3; discard GER1 NET2")
    assert table.awaited == [BOB]
    table.dice(3, 4).do(BOB, "no; play FRA1")
    assert table.told("count") == [
        {"seat": ANN, "yes": 6, "no": 3, "passed": True, "attacker": "FRA", "defender": "SPA"}
    ]
    table.do(BOB, "shed lowest").dice(5, 4)
    table.do(BOB, "assassin Ann FRA; unrest SWE; war SPA ENG; discard POL1")
    assert (table.told("war")[0]["totals"], table.told("war")[0]["winner"]) == ([7, 7], "ENG")
    table.do(CY, "army SWE; war SWE POL; play SWE2; discard AUS1 ENG1 ENG2").dice(6, 2)
    assert GAME.points(table.do(ANN, "yes").state) == [7, 3, 4]
    assert [table.market(seat) for seat in (ANN, BOB, CY)] == [
        cards("GER1 NET2 FRA3"),
        cards("FRA1 POL1"),
        cards("AUS1 ENG1 ENG2"),
    ]
    table.do(ANN, "swap DEN1 for ENG2; take FRA3 FRA1").do(
        BOB, "swap AUS2 for NET2; take ENG2 DEN1"
    )
    table.do(CY, "swap GER2 for FRA3; take AUS2")
    assert len(table.told("swap")) == 3
    assert [take["card"] for take in table.told("take")] == ["FRA1", "DEN1", "AUS2"]
    assert (table.told("clear")[0]["discarded"], table.awaited) == (5, [CY])
    assert [table.board.powers[code] for code in ("FRA", "SPA", "ENG", "SWE", "POL")] == [
        Power(3, 2, 1),
        Power(2, 0, 1),
        Power(3, 1, 2),
        Power(3, 2, 2),
        Power(2, 1, 1),
    ]


def test_nobody_keeps_a_third_counter_of_one_power():
    players = [player for seed in range(40) for player in Table(3, str(seed)).state.players]
    assert max(max(Counter(player.counters).values()) for player in players) == 2


def test_an_empty_deck_is_made_anew_from_the_discard_pile_alone():
    table = Table.at_turn("POL1")
    table.state.deck, table.state.pile = cards("FRA1 FRA2"), cards("DEN1 DEN2")
    table.do(ANN, "war FRA SPA")
    assert table.hand(BOB) == cards("FRA1 FRA2 DEN1 DEN2")
    assert table.told("short_draw") == [{"seat": BOB, "count": 4}]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("leader POL; war FRA SPA", "already has a leader"),
        ("unrest POL; war FRA SPA", "already has unrest"),
        ("assassin Bob POL; war FRA SPA", "Bob has no influence in POL"),
        ("assassin Ann FRA; war FRA SPA", "not your own"),
        ("assassin Zed FRA; war FRA SPA", "no player 'Zed'"),
        ("army FRA; war FRA SPA", "You have no ARMY"),
        ("war FRA POL", "only a neighbour"),
        ("war FRA SPA; war FRA ENG", "only one 'war'"),
        ("war FRA SPA; no", "always vote yes"),
        ("war FRA SPA; play SPA1", "only cards of FRA"),
        ("war FRA SPA; play LEADER", "by a line 'leader FRA'"),
        ("war FRA SPA; play FRA2, FRA3 for FRA2", "from before this vote"),
        ("war FRA SPA; play best; play FRA2", "cannot go with other"),
        ("war FRA SPA; play FRA2; discard FRA2", "You have no FRA2"),
    ],
)
def test_an_illegal_turn_says_why(order, why):
    table = Table.at_turn("LEADER UNREST ASSASSIN FRA2 FRA3 SPA1").stack(ANN, "FRA1")
    assert why in table.power("POL", leader=True, unrest=True).refuses(ANN, order)


def test_only_those_with_a_stack_left_after_the_specials_are_asked_and_all_at_once():
    table = Table.at_turn("ASSASSIN", "", "", "", "FRA3")
    table.stack(BOB, "FRA1").stack(CY, "FRA1 FRA3", True).stack(DI, "FRA2")
    assert table.do(ANN, "assassin Bob FRA; war FRA SPA").awaited == [CY, DI]
    assert "Nothing is asked of Ed" in table.refuses(4, "yes; play FRA3")
    assert "play no cards" in table.refuses(CY, "abstain; play best")


def test_an_assassin_takes_the_highest_card_and_the_rest_keeps_its_direction():
    table = Table.at_turn("ASSASSIN").stack(CY, "POL1 POL3", True)
    table.do(ANN, "assassin cy poland; war FRA SPA")
    assert table.board.stack(CY, "POL") == (("POL1",), True)


@pytest.mark.parametrize(
    ("own", "dice", "statuses", "armies", "descendant"),
    [
        ("FRA3", (4, 3), (3, 2), (2, 1), [False, True, True]),
        ("FRA3", (3, 3), (2, 3), (1, 2), [True, False, True]),
        ("FRA2", (6, 1), (2, 2), (2, 2), [True, False, True]),
    ],
    ids=["the attacker wins", "the defender wins a tie", "a tied motion fails"],
)
def test_war_and_favour(own, dice, statuses, armies, descendant):
    table = Table.at_turn("POL1 POL2").stack(ANN, own).stack(BOB, "FRA2").stack(CY, "FRA3", True)
    table.stack(ANN, "SPA1").dice(*dice).do(ANN, "war FRA SPA").do(BOB, "no").do(CY, "abstain")
    france, spain = table.board.powers["FRA"], table.board.powers["SPA"]
    assert ((france.status, spain.status), (france.army, spain.army)) == (statuses, armies)
    assert [table.board.stack(seat, "FRA").descendant for seat in (ANN, BOB, CY)] == descendant
    assert not table.board.stack(ANN, "SPA").descendant


def test_status_and_army_stop_at_their_bounds():
    table = Table.at_turn().stack(ANN, "FRA1").power("FRA", status=9).power("SPA", army=0)
    powers = table.dice(6, 1).do(ANN, "war FRA SPA").board.powers
    assert (powers["FRA"].status, powers["SPA"].army) == (9, 0)


def test_the_odds_are_those_of_two_dice():
    assert [round(36 * Table().state.rules.odds(n)) for n in (-5, -1, 0, 1, 6)] == [
        0,
        10,
        15,
        21,
        36,
    ]


@pytest.mark.parametrize(
    ("stack", "descendant", "after"),
    [("FRA1 FRA2", False, "FRA2 FRA2 FRA3"), ("FRA1 FRA1", True, "FRA1 FRA1 FRA3")],
)
def test_play_best_fills_and_then_replaces_while_that_gains(stack, descendant, after):
    table = Table.at_turn("FRA3 FRA2 FRA2").stack(ANN, stack, descendant)
    assert table.do(ANN, "war FRA SPA; play best").board.stack(ANN, "FRA").cards == cards(after)


@pytest.mark.parametrize(
    ("lines", "gone", "due"),
    [
        ("discard SWE3 ARMY; discard POL2 DEN1", "SWE3 ARMY POL2", 0),
        ("discard SWE3 lowest", "SWE3 AUS1 DEN1", 0),
        ("discard SWE3", "SWE3", 2),
    ],
)
def test_discards_are_taken_from_the_left(lines, gone, due):
    table = Table.at_turn("AUS1 DEN1 POL2 POL2 ARMY SWE3 SWE3 SWE3", round=8)
    table.do(ANN, f"war FRA SPA; {lines}")
    assert (table.market(ANN), table.view(ANN).due) == (cards(gone), due)


def test_a_sealed_answer_can_be_replaced_until_the_last_one_comes():
    table = Table.at_turn("", "FRA3").stack(BOB, "FRA1").stack(CY, "FRA2").do(ANN, "war FRA SPA")
    table.do(BOB, "yes; play FRA3").do(BOB, "no").do(CY, "yes")
    assert table.told("count") == [
        {"seat": ANN, "yes": 2, "no": 1, "passed": True, "attacker": "FRA", "defender": "SPA"}
    ]
    assert "FRA3" in table.hand(BOB)


def test_half_a_market_mail_is_completed_and_a_whole_one_is_replaced_whole():
    table = Table.at_markets(["POL1", "DEN1", "SWE1"], ["FRA3", "SPA1", "NET1"])
    assert table.do(ANN, "take FRA3").view(ANN).decision == "swap"
    assert table.do(ANN, "swap none").awaited == [BOB, CY]
    assert table.do(ANN, "swap POL1 for SPA1").view(ANN).decision == "take"


def test_nobody_is_asked_for_a_market_choice_that_they_do_not_have():
    hands, markets = ["", "DEN1", "SWE1"], ["", "", "NET1"]
    table = Table.at_markets(hands, markets)
    assert [table.view(seat).decision for seat in (ANN, BOB, CY)] == ["take", "market", "take"]
    strict = Table.at_markets(hands, markets, strict=True)
    assert strict.awaited == [BOB]
    assert strict.do(BOB, "swap none").do(ANN, "take NET1").state.round == 2
    assert Table.at_markets(["", "", ""], ["", "", ""]).state.round == 2


def test_a_wanted_card_is_sought_clockwise_and_a_missed_list_gets_the_highest():
    table = Table.at_markets(["", "DEN1", "", ""], ["FRA1", "FRA1", "ARMY SWE2", "FRA1"])
    table.do(ANN, "take POL3").do(BOB, "swap DEN1 for FRA1; take FRA1")
    table.do(CY, "take POL3 none").do(DI, "take none")
    assert table.told("swap")[0]["owner"] == DI
    assert [tuple(take.values()) for take in table.told("take")] == [
        (ANN, "ARMY", CY),
        (BOB, "FRA1", BOB),
    ]


def test_ties_go_to_the_last_score_and_then_to_influence():
    table = Table(5).stack(BOB, "FRA1")
    for player, figures in zip(
        table.state.players, [(9, 3), (9, 2), (9, 2), (9, 2), (10, 0)], strict=True
    ):
        player.points, player.last_score = figures
    assert GAME.places(table.state) == [2, 3, 4, 4, 1]


def test_defaults():
    table = Table()
    table.state.players[ANN].hand = cards("AUS3 DEN2 SWE2 POL1 LEADER")
    assert GAME.default(table.view(ANN)) == "start AUS3 SWE2 DEN2"
    table = Table.at_turn().power("SWE", army=3)
    assert GAME.default(table.view(ANN)) == "war SWE AUS; discard lowest"
    table.stack(ANN, "POL1").stack(ANN, "DEN1").stack(BOB, "DEN1")
    assert GAME.default(table.view(ANN)) == "war DEN ENG; discard lowest"
    assert GAME.default(table.do(ANN, "war DEN ENG").view(BOB)) == "abstain"
    table = Table.at_markets(["POL1", "DEN1", "SWE1"], ["FRA3", "SPA1", "NET1"])
    assert GAME.default(table.view(BOB)) == "swap none; take highest"
    assert GAME.default(table.do(BOB, "take SPA1").view(BOB)) == "swap none"


def test_the_master_adjusts_points_but_not_below_zero():
    state, _ = GAME.corrections.adjust(Table().state, BOB, "points +3")
    assert GAME.points(GAME.corrections.adjust(state, BOB, "-1 point").state) == [0, 2, 0]
    with pytest.raises(Refusal, match="Bob has only 3 points"):
        GAME.corrections.adjust(state, BOB, "points -4")


def test_orders_that_need_a_card_from_the_hand_name_a_secret():
    secret = ("start FRA1", "yes; play best", "army FRA; war FRA SPA", "swap FRA1 for FRA2")
    assert all(any(order.is_secret for order in GAME.orders(line)) for line in secret)
    public = GAME.orders("war FRA SPA", "no", "swap none; take FRA1")
    assert not any(order.is_secret for order in public)


@pytest.mark.slow
def test_the_bot_wins_at_least_twice_its_share_against_random_players():
    wins = 0
    for seed in range(8):
        seat, chance = seed % 4, at_random(seed)

        def choose(position, asked, seat=seat, chance=chance):
            return (by_bot if asked == seat else chance)(position, asked)

        *_, end = play(opening("1630", 4, str(seed)), choose)
        wins += GAME.places(end.state)[seat] == 1
    assert wins >= 4
