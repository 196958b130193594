"""Rules version 2: the set-up, votes in both powers, upsets, truces and sides."""

from collections import Counter

import pytest

from adjudicator.engine.game import bot_move
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.orders import War
from adjudicator.games.sixteen30.rules.state import Setback
from tests.games.sixteen30.tables import ANN, BOB, CY, DI, GAME
from tests.games.sixteen30.tables import Table2 as Table


def statuses(table, *codes):
    return [table.board.powers[code].status for code in codes]


def sides(table, side):
    return " ".join(code for code, power in table.board.powers.items() if power.side == side)


def paint(table, side, codes):
    for code in codes.split():
        table.power(code, side=side)
    return table


def carried(motion, table=None, dice=(6, 1)):
    """Ann's motion, on which nobody else has a vote."""
    table = table or Table.at_turn()
    return table.stack(ANN, f"{motion.split()[1]}1").dice(*dice).do(ANN, motion)


def test_the_powers_begin_unequal_and_neutral():
    assert {code: "".join(map(str, power[:3])) for code, power in Table().board.powers.items()} == {
        "AUS": "531", "SPA": "521", "GER": "510", "FRA": "321", "NET": "211", "SWE": "211",
        "POL": "210", "DEN": "110", "ENG": "110",
    }  # fmt: skip
    assert Table().board.sides == {None: 9}


@pytest.mark.parametrize(
    ("players", "options", "spares"),
    [(3, {}, 0), (5, {}, 2), (5, {"italy": True}, 0), (5, {"germany": True}, 4), (6, {}, 0)],
)
def test_spares_of_different_powers_fill_a_short_bag(players, options, spares):
    seen = set()
    for seed in range(12):
        state = Table(players, str(seed), **options).state
        drawn = Counter(code for player in state.players for code in player.counters)
        thirds = [code for code in drawn if drawn[code] > 2]
        assert len(thirds) == spares and max(drawn.values()) <= 3
        assert all(max(Counter(player.counters).values()) <= 2 for player in state.players)
        assert "GER" not in drawn or "germany" not in options
        assert GAME.info.audit(GAME.disguise(state, ANN, "other")) == []
        seen.update(thirds)
    assert len(seen) > spares or not spares


def in_a_vote(motion="war FRA SPA"):
    table = Table.at_turn("FRA2", "FRA1 SPA3", "FRA3 SPA2", "FRA3")
    table.stack(ANN, "FRA3").stack(ANN, "SPA3").stack(BOB, "FRA2").stack(BOB, "SPA1")
    return table.stack(CY, "SPA3").stack(DI, "ENG1").do(ANN, f"{motion}; play FRA2")


@pytest.mark.parametrize(
    ("bob", "cy", "yes", "no"),
    [
        ("yes", "yes", 8, 0),  # Ann's 5 and her free vote; Cy's yes counts nothing
        ("no", "abstain", 6, 3),
        ("no", "no", 6, 6),
        ("yes; play best", "no; play best", 9, 5),
        ("no; play best", "yes; play best", 6, 7),
    ],
)
def test_a_yes_counts_the_first_power_and_a_no_both(bob, cy, yes, no):
    table = in_a_vote()
    assert table.awaited == [BOB, CY]
    (count,) = table.do(BOB, bob).do(CY, cy).told("count")
    assert (count["yes"], count["no"], count["passed"]) == (yes, no, yes > no)


def test_cards_go_only_on_stacks_that_the_ballot_counts():
    table = in_a_vote()
    assert "go only with a no" in table.refuses(BOB, "yes; play SPA3")
    assert "only a mover can start one" in table.refuses(CY, "no; play FRA3")
    assert "no SPA1 from before" in table.refuses(BOB, "no; play FRA1 for SPA1")
    mover = Table.at_turn("SPA3").stack(ANN, "SPA1")
    assert "only cards of FRA" in mover.refuses(ANN, "war FRA SPA; play SPA3")


def test_only_stacks_in_the_first_power_turn_and_an_alliance_counts_as_a_win():
    table = in_a_vote("ally FRA SPA").do(BOB, "no").do(CY, "abstain")
    assert table.told("favour") == [{"seat": BOB, "power": "FRA", "descendant": True}]
    assert not table.told("dice")


@pytest.mark.parametrize(
    ("war", "dice", "after"),
    [
        ("war SPA FRA", (6, 1), [6, 2]),
        ("war FRA SPA", (6, 1), [5, 3]),  # an upset
        ("war SPA FRA", (1, 6), [3, 5]),  # an upset by the defender
        ("war SPA GER", (6, 1), [6, 4]),  # equals
        ("war FRA ENG", (6, 1), [4, 1]),  # England cannot fall
    ],
)
def test_a_war_moves_status_and_an_upset_twice_as_much(war, dice, after):
    assert statuses(carried(war, dice=dice), *war.split()[1:]) == after


@pytest.mark.parametrize("dice", [(6, 1), (1, 6)])
def test_the_defender_has_a_truce_for_this_round_and_the_next(dice):
    table = carried("war FRA SPA", dice=dice)
    assert "until the end of the next round" in table.refuses(BOB, "war ENG SPA")
    table.do(BOB, "war SPA ENG").defaults_until(lambda state: state.round == 2)
    assert "until the end of this round" in table.refuses(table.awaited[0], "war NET SPA")
    table.defaults_until(lambda state: state.round == 3)
    assert table.board.powers["SPA"].truce == 0


def test_neutrals_take_the_smaller_side_and_a_joiner_leaves_its_own():
    assert sides(carried("ally DEN SWE"), "red") == "DEN SWE"
    table = carried("ally DEN SWE", paint(Table.at_turn(), "red", "DEN ENG"))
    assert (sides(table, "red"), sides(table, "blue")) == ("ENG", "DEN SWE")
    assert table.told("alliance")[0]["left"] == "red"


def test_only_a_power_that_joins_a_much_greater_one_gains_status():
    gain = Table().state.rules.data.sides.join_status
    assert statuses(carried("ally FRA SPA"), "FRA", "SPA") == [3 + gain, 5]
    assert statuses(carried("ally NET FRA"), "NET", "FRA") == [2, 3]
    assert statuses(carried("ally SPA FRA"), "SPA", "FRA") == [5, 3]


def test_allies_lend_strength_to_neighbours_and_never_fight():
    table = paint(Table.at_turn(), "red", "FRA ENG NET POL")
    assert [table.board.strength(code) for code in ("FRA", "POL", "SPA")] == [5, 1, 3]
    assert "Allies never fight" in table.refuses(ANN, "war FRA ENG")
    assert "They are allies" in table.refuses(ANN, "ally FRA ENG")
    assert "only a neighbour" in table.refuses(ANN, "ally FRA SWE")


def test_a_side_has_at_most_five_powers_or_six_with_italy():
    five = "FRA ENG NET POL DEN"
    assert "more than 5" in paint(Table.at_turn(), "red", five).refuses(ANN, "ally SPA FRA")
    assert "SPA" in sides(
        carried("ally SPA FRA", paint(Table.at_turn(italy=True), "red", five)), "red"
    )


def test_a_missed_turn_falls_back_from_own_wars_to_any_war_and_then_to_an_alliance():
    table = paint(Table.at_turn(), "red", "DEN ENG SWE").stack(ANN, "DEN1")
    assert str(GAME.game.default(table.view(ANN))[0]) == "war DEN GER"
    table.power("GER", truce=1).power("POL", truce=1)
    assert str(GAME.game.default(table.view(ANN))[0]) == "war AUS FRA"
    for code in table.board.powers:
        table.power(code, truce=1)
    assert str(GAME.game.default(table.view(ANN))[0]) == "ally AUS FRA"


def test_what_a_motion_would_do_is_what_it_does():
    table = Table.at_turn().stack(ANN, "FRA3 FRA3")
    table.state.players[ANN].counters = ("FRA", "FRA", "SPA")
    won, lost = table.view(ANN).effects(War("FRA", "SPA"))
    assert (won.points, lost.points, won.chance + lost.chance) == (4, -2, 1)
    assert table.dice(6, 1).do(ANN, "war FRA SPA").board.powers == won.board.powers


def test_a_choice_that_has_gone_is_told_to_its_owner_alone():
    table = Table.at_markets(["", "", ""], ["FRA3", "SPA1", "NET1"])
    table.do(ANN, "take FRA3").do(BOB, "take FRA3 SPA1").do(CY, "take none")
    (missed,) = (event for event in table.events if event.kind == "missed")
    assert (missed.only, missed.facts["cards"]) == (BOB, ["FRA3"])


def bots_motion(table):
    return next(one for one in bot_move(GAME.game, table.view(ANN)) if hasattr(one, "kind"))


def french_table():
    table = Table.at_turn().stack(ANN, "FRA3 FRA3 FRA3")
    table.state.players[ANN].counters = ("FRA", "FRA")
    return table


def test_the_bot_gives_up_a_war_that_it_keeps_losing():
    table = french_table().power("FRA", army=3, ability=3, status=4)
    war = bots_motion(table)
    assert war.kind == "war"
    table.state.setbacks = (Setback(BOB, war, 1),) * 2
    assert bots_motion(table) == war
    table.state.setbacks = (Setback(ANN, war, 1),) * 2
    assert bots_motion(table) != war


def test_the_bot_joins_a_greater_power_but_not_one_whose_holders_would_outvote_it():
    table = french_table().power("FRA", army=0, ability=0)
    alliance = bots_motion(table)
    assert alliance.kind == "ally" and motions.outcomes(table.board, alliance)[0].first
    for seat in (BOB, CY):
        table.stack(seat, f"{alliance.second}3 " * 3)
    assert bots_motion(table).second != alliance.second


def test_the_bot_opposes_an_attack_on_its_power():
    table = Table.at_turn().stack(ANN, "FRA3").stack(BOB, "SPA3 SPA2").power("FRA", ability=3)
    table.state.players[BOB].counters = ("SPA",)
    assert str(*bot_move(GAME.game, table.do(ANN, "war FRA SPA").view(BOB))) == "no"
