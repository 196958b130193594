"""Danny Stevens' text, rule by rule and in his order, under his own headings and numbers."""

import pytest

from adjudicator.games.sixteen30.rules.board import Stack
from tests.games.sixteen30.tables import ANN, BOB, CY, DI, GAME, Table, cards

HAND_LIMITS = {
    (1, 2, 3, 4): {3: 13, 4: 10, 5: 8, 6: 6},
    (5, 6, 7): {3: 10, 4: 8, 5: 6, 6: 5},
    (8, 9, 10): {3: 6, 4: 6, 5: 4, 6: 4},
}
CARDS_DRAWN = {3: 6, 4: 5, 5: 4, 6: 3}
VP_COUNTERS = {3: 6, 4: 4, 5: 4, 6: 3}

any_number = pytest.mark.parametrize("players", [3, 4, 5, 6])


class TestTable1:
    @any_number
    @pytest.mark.parametrize("rounds", HAND_LIMITS, ids=lambda rounds: f"{rounds[0]}to{rounds[-1]}")
    def test_max_cards_held(self, players, rounds):
        for number in rounds:
            table = Table.at_turn("POL1 " * 20, *[""] * (players - 1), round=number)
            table.do(ANN, "war FRA SPA; discard lowest")
            assert len(table.hand(ANN)) == HAND_LIMITS[rounds][players] - 1  # the "one more"

    @any_number
    def test_cards_dealt_at_set_up(self, players):
        hands = [len(player.hand) for player in Table(players).state.players]
        assert hands == [HAND_LIMITS[1, 2, 3, 4][players]] * players

    @any_number
    def test_cards_drawn(self, players):
        table = Table.at_turn(*[""] * players).do(ANN, "war FRA SPA")
        assert len(table.hand(BOB)) == CARDS_DRAWN[players]

    @any_number
    def test_vp_counters_each(self, players):
        counts = [len(player.counters) for player in Table(players).state.players]
        assert counts == [VP_COUNTERS[players]] * players


class TestGameSetUp:
    @pytest.fixture
    def table(self):
        table = Table()
        for player in table.state.players:
            player.hand = cards("FRA3 FRA1 SPA2 POL1 ARMY")
        return table

    def test_1_and_2_counters_are_drawn_and_then_hands_are_dealt(self):
        kinds = [event.kind for event in Table().events if event.chance]
        assert kinds == ["counters"] * 3 + ["draw"] * 3

    def test_3_each_chooses_up_to_three_influence_cards(self, table):
        assert "at most 3" in table.refuses(ANN, "start FRA3 FRA1 SPA2 POL1")
        assert "ARMY is a special" in table.refuses(ANN, "start FRA3 ARMY")
        assert "no FRA3" in table.refuses(ANN, "start FRA3 FRA3")
        table.do(ANN, "start FRA3 FRA1 SPA2").do(BOB, "start POL1").do(CY, "start none")
        assert [len(started["cards"]) for started in table.told("start")] == [3, 1, 0]

    def test_3_the_cards_stay_face_down_until_everyone_is_ready(self, table):
        assert table.awaited == [ANN, BOB, CY]
        table.do(CY, "start FRA3").do(ANN, "start SPA2")
        assert table.events == []
        assert table.view(BOB).board.stacks == ({}, {}, {})
        assert [player.hand_size for player in table.view(BOB).players] == [5, 5, 5]

    def test_3_then_they_are_turned_over_in_ascendant_position(self, table):
        table.do(ANN, "start FRA3 FRA1 SPA2").do(BOB, "start none").do(CY, "start none")
        assert table.view(BOB).board.stacks[ANN] == {
            "FRA": Stack(("FRA1", "FRA3"), descendant=False),
            "SPA": Stack(("SPA2",), descendant=False),
        }

    def test_4_dice_choose_the_first_player_afterwards(self, table):
        table.dice(2, 5, 5, 1, 3).do(ANN, "start none").do(BOB, "start none")
        assert table.view(None).first is None
        table.do(CY, "start none")
        assert [roll["seats"] for roll in table.told("rolls")] == [[ANN, BOB, CY], [BOB, CY]]
        assert (table.view(None).first, table.awaited) == (CY, [CY])


class TestPlayerTurn:
    def test_1_one_descendant_influence_goes_to_the_market_not_the_discard_pile(self):
        table = Table.at_turn().stack(BOB, "POL1 POL2", True).stack(BOB, "DEN3", True)
        table.do(ANN, "war FRA SPA").do(BOB, "shed POL2")
        assert table.market(BOB) == ("POL2",)
        assert table.board.descending(BOB) == ("POL1", "DEN3")
        assert (table.state.pile, table.view(BOB).decision) == ((), "turn")

    def test_1_if_any(self):
        table = Table.at_turn().stack(BOB, "POL1 POL2").do(ANN, "war FRA SPA")
        assert (table.market(BOB), table.board.influence(BOB, "POL")) == ((), 3)

    def test_2_cards_are_drawn_after_that(self):
        table = Table.at_turn().stack(BOB, "POL1 POL2", True).do(ANN, "war FRA SPA")
        assert table.hand(BOB) == ()
        top = table.state.deck[:6]
        assert sorted(table.do(BOB, "shed POL1").hand(BOB)) == sorted(top)

    def test_3_up_to_two_special_cards(self):
        table = Table.at_turn("ARMY DRILL LEADER")
        assert "at most 2" in table.refuses(ANN, "army FRA; drill FRA; leader FRA; war FRA SPA")
        assert table.do(ANN, "army FRA; drill FRA; war FRA SPA").board.strength("FRA") == 5

    def test_3_the_cards_played_go_to_the_discard_pile(self):
        table = Table.at_turn("ARMY LEADER POL1").do(ANN, "army FRA; leader FRA; war FRA SPA")
        assert (table.state.pile, table.market(ANN)) == (("ARMY", "LEADER"), ("POL1",))

    def test_3_cards_lost_as_a_consequence_go_to_their_respective_markets(self):
        table = Table.at_turn("ASSASSIN ASSASSIN").stack(BOB, "POL3").stack(CY, "DEN2")
        table.do(ANN, "assassin Bob POL; assassin Cy DEN; war FRA SPA")
        assert [table.market(seat) for seat in (ANN, BOB, CY)] == [(), ("POL3",), ("DEN2",)]

    def test_4_the_vote_is_mandatory(self):
        table = Table.at_turn("ARMY POL1")
        assert "must call a vote" in table.refuses(ANN, "army FRA; discard POL1")

    def test_5_all_excess_cards_plus_one_more_go_to_the_market_after_the_vote(self):
        table = Table.at_turn("POL1 " * 15).stack(BOB, "FRA1").do(ANN, "war FRA SPA")
        assert table.market(ANN) == ()
        assert table.do(BOB, "abstain").view(ANN).due == 3
        assert table.do(ANN, "discard POL1 POL1 POL1").market(ANN) == ("POL1",) * 3

    def test_5_nb_the_one_more_is_due_even_with_no_excess(self):
        table = Table.at_turn("POL1 DEN2").do(ANN, "war FRA SPA")
        assert (table.awaited, table.view(ANN).due) == ([ANN], 1)
        assert table.do(ANN, "discard DEN2").market(ANN) == ("DEN2",)


class TestEndOfFullRound:
    def test_it_comes_when_all_have_had_one_turn_starting_from_the_first_player(self):
        table, movers = Table.at_turn("", "", "", "", first=CY, mover=CY), []
        while table.state.phase == "turn":
            movers += table.awaited
            table.do(movers[-1], "war FRA SPA; discard lowest")
        assert (movers, table.state.phase) == ([CY, DI, ANN, BOB], "market")

    def test_1_victory_points_are_added_to_the_totals(self):
        table = Table.at_turn(mover=CY).stack(ANN, "POL2")
        table.state.players[ANN].counters, table.state.players[ANN].points = ("POL",), 10
        assert GAME.points(table.do(CY, "war FRA SPA").state) == [12, 0, 0]

    def test_2_the_end_is_checked_after_the_points_and_before_the_markets(self):
        table = Table.at_turn("", "", "DEN1", mover=CY, round=10).stack(ANN, "POL2")
        table.state.players[ANN].counters = ("POL",)
        table.do(CY, "war FRA SPA")
        assert GAME.points(table.state) == [2, 0, 0]
        assert (GAME.prompts(table.state), table.told("markets")) == ([], [])

    def test_3_exchanges_come_before_pickups(self):
        table = Table.at_markets(["POL1", "DEN1", "SWE1"], ["FRA3", "", "SPA1"])
        table.do(ANN, "swap none; take FRA3 none").do(BOB, "swap none; take none")
        table.do(CY, "swap SWE1 for FRA3; take none")
        assert "FRA3" in table.hand(CY)
        assert table.hand(ANN) == ("POL1",)

    def test_4_leaders_and_unrest_markers_are_removed_after_the_markets(self):
        table = Table.at_markets(["", "", ""], ["FRA3", "", ""])
        table.power("FRA", leader=True, unrest=True).power("POL", unrest=True)
        table.defaults_until(lambda state: state.round == 2)
        assert not any(power.leader or power.unrest for power in table.board.powers.values())

    def test_4_the_first_player_marker_passes_anticlockwise(self):
        table = Table.at_turn("", "", "", "")
        firsts = [
            table.defaults_until(lambda s, n=n: s.round == n).state.first for n in range(1, 6)
        ]
        assert firsts == [ANN, DI, CY, BOB, ANN]

    def test_nb_the_original_trading_rules_are_not_used(self):
        table = Table.at_turn("POL1", "DEN1")
        assert "not an order" in table.refuses(ANN, "trade POL1 for DEN1 with Bob")
        assert "no place now" in table.refuses(ANN, "swap POL1 for DEN1 from Bob; war FRA SPA")


class TestRulesChanges:
    @pytest.mark.parametrize(("card", "what"), [("army", "army"), ("drill", "ability")])
    def test_the_maximum_army_and_the_maximum_ability_are_3(self, card, what):
        table = Table.at_turn("ARMY ARMY DRILL DRILL").power("POL", **{what: 2})
        assert "already 3" in table.refuses(ANN, f"{card} POL; {card} POL; war FRA SPA")
        assert getattr(table.do(ANN, f"{card} POL; war FRA SPA").board.powers["POL"], what) == 3


class TestInfluence:
    def test_at_most_three_cards_in_play_for_one_country(self):
        table = Table.at_turn("FRA1 FRA2").stack(ANN, "FRA1 FRA1")
        assert "full with 3" in table.refuses(ANN, "war FRA SPA; play FRA1 FRA2")
        assert table.do(ANN, "war FRA SPA; play FRA2").board.influence(ANN, "FRA") == 4

    def test_in_a_vote_a_card_may_be_replaced_and_goes_to_the_market(self):
        table = Table.at_turn("", "", "FRA3").stack(CY, "FRA1 FRA2 FRA2").do(ANN, "war FRA SPA")
        table.do(CY, "no; play FRA3 for FRA1")
        assert table.board.stack(CY, "FRA").cards == ("FRA2", "FRA2", "FRA3")
        assert (table.market(CY), table.hand(CY)) == (("FRA1",), ())

    def test_but_not_if_the_influence_is_in_descent(self):
        table = Table.at_turn("FRA3", "FRA3").stack(ANN, "FRA1", True).stack(BOB, "FRA1", True)
        assert "descendant" in table.refuses(ANN, "war FRA SPA; play FRA3 for FRA1")
        assert "descendant" in table.do(ANN, "war FRA SPA").refuses(BOB, "no; play FRA3 for FRA1")

    def test_the_maximum_influence_is_thus_9(self):
        table = Table.at_turn("FRA3 FRA3 FRA3 FRA2").stack(ANN, "FRA1 FRA2")
        assert table.do(ANN, "war FRA SPA; play best").board.influence(ANN, "FRA") == 9
        assert "no card FRA4" in Table.at_turn().refuses(ANN, "war FRA SPA; play FRA4")


@pytest.mark.parametrize("strict", [False, True], ids=["sent ahead", "strict"])
class TestMarketPlace:
    HANDS, MARKETS = ("POL1", "DEN1", "SWE1"), ("FRA3 NET1", "SPA2", "ENG1 ENG2")

    def trade(self, strict, swaps=(), takes=(), first=ANN):
        """The exchanges and pickups that are made, if the seats ask for these."""
        table, made = Table.at_markets(self.HANDS, self.MARKETS, first, strict=strict), []
        while table.state.round == 1:
            seat = table.awaited[0]
            lines = {
                "swap": f"swap {dict(swaps).get(seat, 'none')}",
                "take": f"take {dict(takes).get(seat, '')} none",
            }
            table.do(seat, lines.get(table.state.phase) or "; ".join(lines.values()))
            made += [(e.kind, *e.facts.values()) for e in table.events if e.kind in lines]
        return table, made

    def test_lost_cards_are_retained_until_the_market_rounds(self, strict):
        table = Table.at_turn("POL1 DEN1", strict=strict).do(ANN, "war FRA SPA; discard POL1")
        table.do(BOB, "war FRA SPA; discard lowest")
        assert (table.market(ANN), table.state.pile) == (("POL1",), ())
        assert table.view(CY).players[ANN].market == ()

    def test_to_begin_all_markets_are_placed_face_up(self, strict):
        table = Table.at_markets(self.HANDS, self.MARKETS, strict=strict)
        assert [p.market for p in table.view(None).players] == list(map(cards, self.MARKETS))

    def test_exchanges_go_clockwise_from_the_first_player(self, strict):
        wishes = {ANN: "POL1 for SPA2", BOB: "DEN1 for FRA3", CY: "SWE1 for FRA3"}
        assert [made[1] for made in self.trade(strict, wishes, first=BOB)[1]] == [BOB, ANN]
        assert [made[1] for made in self.trade(strict, wishes, first=CY)[1]] == [CY, ANN]

    def test_each_exchanges_one_card(self, strict):
        _, made = self.trade(strict, {ANN: "POL1 for SPA2; swap POL1 for ENG2"})
        assert made == [("swap", ANN, "POL1", "SPA2", BOB)]

    def test_in_any_market_other_than_their_own(self, strict):
        assert self.trade(strict, {ANN: "POL1 for FRA3"})[1] == []
        table = Table.at_markets(self.HANDS, self.MARKETS, strict=strict)
        assert "but your own" in table.refuses(ANN, "swap POL1 for FRA3 from Ann")

    def test_the_card_given_becomes_part_of_that_market(self, strict):
        table, made = self.trade(strict, {ANN: "POL1 for SPA2"}, {CY: "POL1 from Bob"})
        assert made[1] == ("take", CY, "POL1", BOB)
        assert table.hand(ANN) == ("SPA2",)

    def test_pickups_go_clockwise_from_the_first_player_one_card_each(self, strict):
        wishes = dict.fromkeys((ANN, BOB, CY), "FRA3 SPA2 ENG2 ENG1")
        made = self.trade(strict, takes=wishes, first=BOB)[1]
        assert [one[1:3] for one in made] == [(BOB, "FRA3"), (CY, "SPA2"), (ANN, "ENG2")]

    def test_a_pickup_may_come_from_the_players_own_market(self, strict):
        assert self.trade(strict, takes={BOB: "SPA2"})[1] == [("take", BOB, "SPA2", BOB)]

    def test_nobody_has_to_exchange_or_pick_up(self, strict):
        table, made = self.trade(strict)
        assert (made, table.hand(ANN), table.hand(BOB)) == ([], ("POL1",), ("DEN1",))

    def test_finally_the_remaining_cards_go_to_the_discard_pile(self, strict):
        table, _ = self.trade(strict, takes={ANN: "FRA3"})
        assert table.state.pile == cards("NET1 SPA2 ENG1 ENG2")
        assert [player.market_size for player in table.view(None).players] == [0, 0, 0]


class TestComments:
    def test_italy_returns_without_changing_the_number_of_cards(self):
        plain, italian = Table().state.rules, Table(italy=True).state.rules
        assert len(plain.deck) == len(italian.deck) == 150
        assert sum(card.startswith("ITA") for card in italian.deck) == 11
        assert italian.neighbours["ITA"] == ("AUS", "FRA", "SPA")
        assert "no power ITA" in Table.at_turn().refuses(ANN, "war ITA FRA")

    def test_everyone_has_a_stake_in_defending_the_german_states(self):
        table = Table.at_turn(mover=CY, germany=True).stack(ANN, "GER3 GER3").stack(BOB, "GER2")
        assert [player.counters for player in table.view(None).players] == [("GER",)] * 3
        assert "GER" not in table.state.rules.bag
        assert GAME.points(table.do(CY, "war FRA SPA").state) == [5, 2, 0]

    @pytest.mark.parametrize(("status", "after"), [(4, (6, 4)), (5, (6, 5))])
    def test_or_in_plundering_them(self, status, after):
        table = Table.at_turn(germany=True).stack(ANN, "ENG1").power("ENG", status=status)
        powers = table.dice(6, 1).do(ANN, "war ENG GER").board.powers
        assert (powers["ENG"].status, powers["GER"].status) == after
