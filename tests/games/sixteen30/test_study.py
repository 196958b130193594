"""The lab's counts, checked against the orders of the game that they were taken from."""

import re

import pytest

from adjudicator.engine.study import Played
from adjudicator.lab.measures import observe
from tests.games.playing import by_bot, opening, play


def test_the_counts_agree_with_the_log():
    positions = list(play(opening("1630", 3, "counted", germany="true"), by_bot))
    end = positions[-1]
    events = [end.opening, *(step.events for step in end.steps)]
    found = observe(end.game, Played([p.state for p in positions], events, [1, 2, 3], 0))
    orders = [(p.state.round, step) for p, step in zip(positions, end.steps, strict=False)]
    for key, word in (("assassins", "assassin "), ("unrest", "unrest ")):
        early = sum(step.order.count(word) for round_, step in orders if round_ <= 4)
        late = sum(step.order.count(word) for round_, step in orders if round_ >= 8)
        assert early and late
        assert found[f"{key}/rounds 8-10"] == pytest.approx((100 * late / 9, 1))
        assert found[f"{key}_rise"] == pytest.approx((100 * (late / 9 - early / 12), 1))
    movers = [step.seat for _, step in orders if re.search("war |ally ", step.order)]
    in_order = [found[f"order_wins/{place}"][0] for place in ("first", "second", "third")]
    assert in_order == [seat + 1 for seat in movers[:3]]
    assert found["wars"][1] == len(movers) == 30
    assert found["alliances"] == (sum("ally " in step.order for _, step in orders), 30)
    outcomes = [event.kind for step in end.steps for event in step.events]
    assert found["failed"] == (30 - outcomes.count("war") - outcomes.count("alliance"), 30)
    assert found["german_points"][1] == sum(score.points for score in end.scores)
    assert "italian_wars" not in found
