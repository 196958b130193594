"""The notice that carries a review."""

from dataclasses import dataclass

from adjudicator.engine.search.review import Review
from adjudicator.notices import Section, TableSummary


@dataclass(frozen=True)
class GameReview(Section):
    """`seat` is the reader's in that game, if they played it."""

    template, subject = "review", "The review of a game"
    table: TableSummary
    review: Review
    seat: int | None
