import random

import pytest

from adjudicator.lab import intervals


def ones(values):
    return [(value, 1) for value in values]


@pytest.mark.parametrize(("freedom", "point"), [(4, 2.776), (9, 2.262), (30, 2.042), (999, 1.962)])
def test_students_t_matches_the_tables(freedom, point):
    assert intervals.student(freedom) == pytest.approx(point, abs=0.01)


def test_a_mean_has_the_textbook_interval():
    # The standard deviation is 3.028, and t is 2.262.
    assert intervals.mean(ones(range(1, 11))) == pytest.approx((5.5, 3.334, 7.666), abs=0.002)


def test_a_share_has_wilsons_interval_even_when_it_never_happened():
    assert intervals.share(ones([1] * 100 + [0] * 300)) == pytest.approx(
        (0.25, 0.2101, 0.2947), abs=0.0002
    )
    assert intervals.share(ones([0] * 100)) == pytest.approx((0, 0, 0.037), abs=0.0002)


def test_no_interval_is_claimed_from_a_few_games_or_from_games_that_all_agree():
    assert intervals.mean(ones([1, 2, 3]) + [(0, 0)] * 50) == (2, None, None)
    assert intervals.share(ones([1, 0])) == (0.5, None, None)
    assert intervals.mean(ones([7] * 50)) == (7, None, None)


def test_intervals_cover_the_truth_when_the_turns_of_a_game_hang_together():
    dice, covered = random.Random(1), 0
    for _ in range(600):
        turns = [dice.randint(40, 80) for _ in range(80)]
        found = intervals.share([(dice.choice((0.05, 0.35)) * n, n) for n in turns])
        covered += found.low <= 0.2 <= found.high
    assert 0.92 < covered / 600 < 0.98


def test_a_change_cancels_the_luck_of_the_deal():
    dice = random.Random(2)
    before = [dice.gauss(0, 100) for _ in range(100)]
    after = [luck + dice.gauss(1, 1) for luck in before]
    found = intervals.change(ones(before), ones(after))
    assert 0.5 < found.low < 1 < found.high < 1.5
