"""The figures of each scoring so far, as rows with a cell for each round."""

from collections.abc import Iterable

from adjudicator.engine.game import Event
from adjudicator.games.sixteen30.rules.view import View

Row = list[str | int]


class Rounds:
    def __init__(self, view: View, history: Iterable[Event]) -> None:
        self.view = view
        self.scorings = [event.facts for event in history if event.kind == "score"]

    @property
    def head(self) -> Row:
        return [one["round"] for one in self.scorings]

    @property
    def points(self) -> list[Row]:
        return [
            [name, *(one["scores"][seat] for one in self.scorings)]
            for seat, name in enumerate(self.view.names)
        ]

    @property
    def status(self) -> list[Row]:
        """Return each power's status as it was scored, after any unrest."""
        return [
            [country.name, *(one["status"][code] for one in self.scorings)]
            for code, country in self.view.rules.countries.items()
        ]

    def influence(self, seat: int, latest: int) -> list[Row]:
        """Return a row for each power in which the seat had a stack at a recent scoring."""
        held = [one["influence"][seat] for one in self.scorings[-latest:]]
        return [
            [country.name, *(stacks.get(code, "-") for stacks in held)]
            for code, country in self.view.rules.countries.items()
            if any(code in stacks for stacks in held)
        ]
