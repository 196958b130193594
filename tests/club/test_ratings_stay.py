from adjudicator.club.ratings import ratings
from tests.club.test_ranking import game


def test_past_ratings_stay_as_they_are():
    """Ratings are worked out afresh, so any change to the model would change them all."""
    results = [
        game((1, 1, 9), (2, 1, 9), (3, 3, 5), (4, 4, 1)),
        game((4, 1, 9), (1, 2, 5), (3, 2, 5), (2, 2, 5)),
        game((3, 1, 9), (2, 2, 5), (1, 3, 1)),
    ]
    assert [one[:2] for one in ratings(results)["acquire"]] == [
        (2, 1115),
        (3, 1104),
        (4, 1095),
        (1, 1006),
    ]
