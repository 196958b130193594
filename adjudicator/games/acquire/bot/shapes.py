"""Sets of tiles as the bits of an integer, which makes questions of distance cheap."""

from collections.abc import Iterable
from functools import lru_cache

from adjudicator.games.acquire.rules.board import COLUMNS, LOOSE, ROWS, Board, Chain, Tile

Shape = int

_HEIGHT = len(ROWS) + 1  # with a spare bit, so that no column touches the end of the next
BIT = {
    f"{column}{row}": 1 << (column * _HEIGHT + at)
    for column in COLUMNS
    for at, row in enumerate(ROWS)
}
WHOLE_BOARD = sum(BIT.values())


def shape_of(tiles: Iterable[Tile]) -> Shape:
    return sum(map(BIT.__getitem__, tiles))


def shapes_on(board: Board) -> dict[Chain, Shape]:
    """Return the tiles of each chain on the board, and under `LOOSE` the others."""
    shapes = dict.fromkeys((LOOSE, *board.sizes), 0)
    for tile, chain in board.cells.items():
        shapes[chain] |= BIT[tile]
    return shapes


@lru_cache(4096)
def widened(shape: Shape) -> Shape:
    """Return the shape with all the tiles that touch it."""
    return (shape | shape << 1 | shape >> 1 | shape << _HEIGHT | shape >> _HEIGHT) & WHOLE_BOARD
