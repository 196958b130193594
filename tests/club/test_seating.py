from collections import Counter

import pytest

from adjudicator.club.seating import meetings, seat_rounds, table_sizes

ACQUIRE, SIXTEEN30 = range(2, 7), range(3, 7)


@pytest.mark.parametrize("allowed", [ACQUIRE, SIXTEEN30])
def test_any_number_can_be_seated_at_even_tables(allowed):
    for count in range(3, 201):
        for wanted in allowed:
            sizes = table_sizes(count, wanted, allowed)
            assert sum(sizes) == count and sizes[0] - sizes[-1] <= 1
            assert set(sizes) <= set(allowed)
        assert set(table_sizes(count, 4, allowed)) <= ({5} if count == 5 else {3, 4})


@pytest.mark.parametrize(
    ("count", "seats", "rounds"),
    [(9, 3, 4), (12, 3, 4), (14, 4, 3), (16, 4, 5), (25, 5, 6), (32, 4, 6), (200, 4, 10)],
)
def test_nobody_meets_twice_where_that_is_possible(count, seats, rounds):
    players = [*range(100, 100 + count)]
    seated = seat_rounds(players, table_sizes(count, seats, ACQUIRE), rounds)
    assert all(sorted(p for table in one for p in table) == players for one in seated)
    assert set(meetings(seated).values()) == {1}
    firsts = Counter(table[0] for one in seated for table in one)
    assert max(firsts.values()) - min(firsts[player] for player in players) <= 1


def test_repeats_that_cannot_be_avoided_are_spread():
    seated = seat_rounds(range(8), [4, 4], 7)
    assert set(meetings(seated).values()) == {3}
    assert [table[0] for (table,) in seat_rounds(range(4), [4], 4)] == [0, 1, 2, 3]


def test_later_rounds_take_the_earlier_into_account():
    past = seat_rounds(range(16), [4] * 4, 2)
    later = seat_rounds(range(1, 16), [4, 4, 4, 3], 2, past)
    assert set(meetings([*past, *later]).values()) == {1}
    firsts = Counter(table[0] for one in (*past, *later) for table in one)
    # New opponents come first, and these tables leave one player without a first seat.
    assert sorted(firsts[player] for player in range(1, 16)) == [0] + [1] * 13 + [2]
