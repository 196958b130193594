"""Events as a reader may know them, gathered by turn."""

from collections.abc import Iterable
from typing import NamedTuple

from adjudicator.engine.game import Event, seen_by


class Passage(NamedTuple):
    turn: int
    events: list[Event]


def by_turn(steps: Iterable[tuple[int, list[Event]]], seat: int | None) -> list[Passage]:
    """Group the steps' events by turn. Turn 0 is what comes before the first."""
    turns: dict[int, list[Event]] = {}
    for turn, events in steps:
        for event in seen_by(events, seat):
            turn = event.facts["turn"] if event.kind == "turn" else turn
            turns.setdefault(turn, []).append(event)
    return [Passage(turn, events) for turn, events in turns.items()]
