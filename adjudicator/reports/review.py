"""What the templates get to know of a review."""

from collections.abc import Sequence
from typing import Any

from adjudicator.engine.game import Json
from adjudicator.engine.search.review import Review, Verdict
from adjudicator.record.position import Position
from adjudicator.reports.chart import Chart


def review_facts(review: Review, end: Position, givers: Sequence[str | None]) -> Json:
    """`givers` has the log's `by` for each step."""

    def told(verdict: Verdict) -> dict[str, Any]:
        return vars(verdict) | {
            "move": end.game.read_step(verdict.order),
            "other_move": end.game.read_step(verdict.other),
            "by": givers[verdict.step - 1],
        }

    names = end.setup.players
    percents = {one.turn: [round(100 * chance) for chance in one.chances] for one in review.moments}
    seats = [
        {
            "number": seat,
            "name": name,
            "mistakes": [told(one) for one in review.mistakes if one.seat == seat],
            "best": [told(one) for one in review.best if one.seat == seat],
            "account": review.accounts[seat],
        }
        for seat, name in enumerate(names)
    ]
    return end.facts(None) | {"chart": Chart(names, percents), "seats": seats}
