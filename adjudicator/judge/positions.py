"""A cache of folded logs."""

from collections import OrderedDict

from adjudicator.games import find_game
from adjudicator.games.protocol import Setup
from adjudicator.record.fold import Position
from adjudicator.store.tables import GameRow

REMEMBERED_GAMES = 64


class Positions:
    """The positions of the games last played. One is used only where the log still leads to it."""

    def __init__(self, size: int = REMEMBERED_GAMES) -> None:
        self._size = size
        self._known: OrderedDict[int, Position] = OrderedDict()

    def fold(self, row: GameRow, setup: Setup, log: list[tuple[int, str]]) -> Position:
        position = self._known.pop(row.id, None)
        done = [(step.seat, step.order) for step in position.steps] if position else []
        if position is None or position.setup != setup or done != log[: len(done)]:
            position = Position.start(find_game(row.kind), setup)
        for seat, order in log[len(position.steps) :]:
            position = position.after(seat, order)
        self._known[row.id] = position
        if len(self._known) > self._size:
            self._known.popitem(last=False)
        return position
