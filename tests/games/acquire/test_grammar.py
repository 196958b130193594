from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.engine.game import Refusal
from tests.games.acquire.boards import ACQUIRE

SPELLINGS = {
    "Play c5.": "play 5C",
    "PLACE 12-i": "play 12I",
    "play 5 c, please": "play 5C",
    "play 5C or 7F": "play 5C or 7F",
    "buy 2 lux and 1 T": "buy 2 Luxor, 1 Tower",
    "buy tower x3": "buy 3 Tower",
    "buy 2x Imperial + 1 ww": "buy 2 Imperial, 1 Worldwide",
    "Buy two shares of Festival": "buy 2 Festival",
    "buy a Tower": "buy 1 Tower",
    "buy 3A": "buy 3 American",
    "buy nothing": "buy none",
    "buy 3 tower or 2 tower or none": "buy 3 Tower or 2 Tower or none",
    "sell all": "sell all",
    "Tower: trade all and sell the rest": "dispose Tower: trade all, sell rest",
    "sell 2 Tower, hold 1": "dispose Tower: sell 2, keep 1",
    "End the game!": "end game",
    "power D 4 T, 2 L for 3 A": "power trade 4 Tower, 2 Luxor for 3 American",
    "play 5C, found Tower and buy 2 Tower, 1 Luxor": "play 5C|found Tower|buy 2 Tower, 1 Luxor",
    "play 5C; sell all": "play 5C|sell all",
    "If tower is taken over by lux, keep all": "if Tower is taken over by Luxor: keep all",
}
NEAR_MISSES = [
    *("buy 3 tower if it is cheap", "buy 3 towr", "paly 5C", "play5c", "5C", "I'll play 5C"),
    *("Actually, make that 2 Tower", "sell all if the price is good", "pass", "play 5C?"),
    *("end game unless Bob is rich", "don't buy Tower", "play 13C", "buy 3", "buy a share"),
    *("buy 2 Sackson", "buy tower 2 luxor", "buy max Tower", "7C, buy 2 Tower", "use free power"),
    *("use power sell 2 tower", "take 5 tiles", "if Luxor is taken over: sell", "power tile"),
]
CHATTER = [
    "Take care",
    "Keep well",
    "Keep up the good work",
    "Buy low, sell high, and bring biscuits",
    "buy or sell shares.",
    "whether to buy, but I have found a way:",
    "Nice move with Tower!",
    "I hope Luxor grows",
    "Play nicely, all",
    "Bye all",
    "Found it",
    "pass it on. Nothing in it is an offer",
    "Sent from my iPhone",
]


@pytest.mark.parametrize(("line", "meant"), SPELLINGS.items())
def test_a_spelling_with_one_meaning_is_read(line, meant):
    assert "|".join(order for order in ACQUIRE.read(line)) == meant


@pytest.mark.parametrize("line", [*NEAR_MISSES, *CHATTER])
def test_anything_else_is_no_properly_spelt_order(line):
    assert ACQUIRE.grammar.parse(line) == ()


WORDS = sorted({word for line in (*SPELLINGS, *NEAR_MISSES) for word in line.split()})


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=7).map(" ".join))
def test_whatever_is_read_reads_the_same_in_its_proper_spelling(line):
    orders = []
    with suppress(Refusal):
        orders = ACQUIRE.read(line)
    assert [again for order in orders for again in ACQUIRE.read(order)] == orders
