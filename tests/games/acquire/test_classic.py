import pytest

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import Refusal
from adjudicator.games.acquire.rules.board import TILES, Board
from adjudicator.games.acquire.rules.boxes import FIRST_BOX
from adjudicator.games.acquire.rules.market import bonuses
from tests.games.acquire.boards import ACQUIRE, Table
from tests.games.playing import opening

SEVEN = "TT.LL.AA.WW ............ FF.II.CC ............ #.#.#"
TWO_SAFE = "TTTTTTTTTTT ............ LLLLLLLLLLL"


@pytest.mark.parametrize(
    ("size", "dollars"),
    [
        (2, 200),
        (5, 500),
        (6, 600),
        (10, 600),
        (11, 700),
        (20, 700),
        (21, 800),
        (40, 900),
        (41, 1000),
        (90, 1000),
    ],
)
def test_prices(size, dollars):
    found = [
        Board.empty(FIRST_BOX).price_at(chain, size) for chain in ("Luxor", "Festival", "Imperial")
    ]
    assert found == [dollars, dollars + 100, dollars + 200]


@pytest.mark.parametrize(
    ("holdings", "paid"),
    [
        ([5, 3, 1], {0: 3000, 1: 1500}),
        ([0, 2, 0], {1: 4500}),
        ([4, 4, 1], {0: 2300, 1: 2300}),
        ([4, 2, 2], {0: 3000, 1: 800, 2: 800}),
        ([0, 0], {}),
    ],
)
def test_bonuses(holdings, paid):
    assert bonuses(holdings, 300) == paid


def test_the_lowest_starting_tile_begins():
    drawn = Chance("seats").shuffled(TILES)
    tiles = [drawn[player] for player in ACQUIRE.info.seating(5, "seats")]
    assert tiles == list(opening("acquire", 5, "seats").summary()["state"]["board"])


def test_founding_takes_in_every_connected_loose_tile_and_gives_a_share():
    table = Table("##.#", ["3A", "9I"]).order("play 3A", "found Imperial")
    assert table.state.board.sizes == {"Imperial": 4}
    assert table.state.players[0].shares["Imperial"] == 1


def test_a_founder_gets_nothing_from_an_empty_bank():
    table = Table("#", ["2A", "9I"], ["", "T25"]).order("play 2A", "found Tower")
    assert table.state.players[0].shares["Tower"] == 0
    assert table.asked == ("Bob", "play")


def test_a_four_way_merger_with_ties():
    rows = "..T.. ..T.. LL.AA ..W.. ..W.."
    table = Table(rows, ["3C", "9I"], ["T1 L2", "L2 A4"]).order("play 3C")
    assert table.asked == ("Ann", "survivor")
    table.order("survivor Worldwide")
    assert table.cash == [6000 + 3000 + 1500, 6000 + 1500 + 4500]
    table.order("defunct Luxor", "dispose Luxor: trade 2", "dispose Luxor: keep 2")
    assert table.asked == ("Ann", "defunct")
    table.order("defunct American", "dispose American: sell 4", "dispose Tower: sell 1")
    assert table.state.board.sizes == {"Worldwide": 9}
    assert table.cash == [10700, 13200]


def test_an_odd_share_is_sold_at_the_old_price_and_every_holder_is_asked():
    table = Table("TT.LLL", ["3A", "9I", "7I"], ["T3", "T1", "T1"])
    table.order("play 3A", "trade 2, sell 1")
    assert (table.cash[0], table.state.players[0].shares["Luxor"]) == (8200, 1)
    assert table.asked == ("Bob", "dispose")
    assert table.order("keep 1").asked == ("Cy", "dispose")


def test_the_last_share_of_the_survivor_goes_to_the_first_who_trades():
    table = Table("TT.LLL", ["3A", "9I"], ["T2 L24", "T2"]).order("play 3A", "trade 2")
    with pytest.raises(Refusal, match=r"the bank has no Luxor left\. You may sell or keep"):
        table.order("trade 2")


def test_a_tile_between_two_safe_chains_is_dead_even_beside_a_third():
    table = Table("TTTTTTTTTTT. .AA......... LLLLLLLLLLLL", ["1B 9I", "7I"])
    with pytest.raises(Refusal, match="1B is dead: it would merge Luxor and Tower"):
        table.order("play 1B")


def test_dead_tiles_are_replaced_until_none_is_left():
    table = Table(TWO_SAFE, ["1B 9I", "7I"], bag="2B 5G 6G 7G").order("play 9I", "buy none")
    assert table.state.discarded == ("1B", "2B")
    assert table.state.players[0].hand == ("5G", "6G")


def test_a_hand_of_blocked_tiles_skips_to_buying():
    table = Table(SEVEN, ["2E 4E", "9I"])
    assert table.asked == ("Ann", "buy")
    with pytest.raises(Refusal, match="2E is blocked"):
        table.mail("Ann", "play 2E", "buy 1 Tower")
    assert table.order("buy 1 Tower").asked == ("Bob", "play")


def test_a_round_without_a_tile_ends_the_game():
    table = Table(SEVEN, ["2E", "4E"], ["T1"]).order("buy none", "buy none")
    assert table.match.position.over
    assert table.cash == [6000 + 3000 + 200, 6000]


def test_the_game_ends_when_all_hands_are_empty():
    assert Table("", ["1A", "3A"], bag="").order("play 1A", "play 3A").match.position.over


def test_the_declarer_still_buys_and_inactive_shares_are_worthless():
    table = Table(TWO_SAFE, ["9I", "7I"], ["A5", "T1"]).order("play 9I", "end game", "buy 2 Tower")
    assert table.cash == [6000 + 7000, 6000 + 3500 + 700]
    assert ACQUIRE.places(table.state) == [1, 2]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("buy 4 Tower", "at most 3 shares"),
        ("buy 3 Luxor", r"3 Luxor cost \$1,200; you have \$800"),
        ("buy 2 Tower", "only 1 Tower left"),
        ("buy 1 Imperial", "Imperial is not on the board"),
        ("end game", "cannot be ended yet"),
        ("play 7I", "you are asked to buy"),
    ],
)
def test_an_illegal_order_says_why(order, why):
    table = Table("TT.LLLL", ["9I 7I", "5I"], ["", "T24"], cash=800).order("play 9I")
    with pytest.raises(Refusal, match=why):
        table.order(order)
