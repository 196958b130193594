from datetime import UTC, datetime

from adjudicator.club.ratings import ratings
from adjudicator.club.results import Placing, Result
from adjudicator.club.standings import standings


def game(*placings, round=1, kind="acquire", is_listed=True, has_bot=False):
    at = datetime(2031, 1, 1, tzinfo=UTC)
    return Result("x", kind, 1, round, at, is_listed, has_bot, [Placing(*one) for one in placings])


def ranks(entrants, *results):
    return [
        (one.rank, one.person_id)
        for one in standings(dict.fromkeys(entrants, 0), results, rounds=2)
    ]


def test_wins_come_first_then_points_then_margin():
    first = game((1, 1, 100), (2, 2, 90), (3, 3, 10))
    second = game((4, 1, 100), (5, 2, 95), (6, 3, 10), round=1)
    third = game((3, 1, 100), (2, 2, 90), (1, 3, 80), round=2)
    assert ranks(range(1, 7), first, second, third) == [
        *((1, 1), (2, 3), (3, 4)),
        *((4, 2), (5, 5), (6, 6)),
    ]


def test_equals_share_a_rank_and_a_final_puts_its_players_first():
    tie = game((1, 1, 50), (2, 1, 50), (3, 3, 0))
    assert ranks([2, 1, 3], tie) == [(1, 2), (1, 1), (3, 3)]
    assert ranks([2, 1, 3], tie, game((3, 1, 9), (1, 2, 8), round=3)) == [(1, 3), (2, 1), (3, 2)]


def test_margins_that_are_equal_share_a_rank_in_whatever_order_they_were_added():
    scores = ((10, 30), (20, 20), (30, 10))
    games = [game((3, 1, 100), (1, 2, one), (2, 2, other)) for one, other in scores]
    assert ranks([1, 2, 3], *games) == [(1, 3), (2, 1), (2, 2)]


def test_joint_winners_gain_alike_and_more_than_the_third():
    rated = ratings([game((1, 1, 9), (2, 1, 9), (3, 3, 5), (4, 4, 1))])["acquire"]
    first, second, third, fourth = (one.rating for one in rated)
    assert first == second > 1000 and second > third > fourth


def test_each_game_has_its_own_and_bots_and_unlisted_games_have_none():
    pair = (1, 1, 9), (2, 2, 1)
    rated = ratings(
        [game(*pair, kind="1630"), game(*pair, has_bot=True), game(*pair, is_listed=False)]
    )
    assert {kind: [one.games for one in rows] for kind, rows in rated.items()} == {"1630": [1, 1]}
