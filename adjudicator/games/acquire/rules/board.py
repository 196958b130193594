"""Tiles, chains, prices, and what a tile would do on a board."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from adjudicator.games.acquire.rules.boxes import REMEMBERED_BOXES, Box

Tile = str
Chain = str

COLUMNS = range(1, 13)
ROWS = "ABCDEFGHI"
TILES: tuple[Tile, ...] = tuple(f"{column}{row}" for column in COLUMNS for row in ROWS)
RANK = {tile: rank for rank, tile in enumerate(TILES)}
NEIGHBOURS: dict[Tile, tuple[Tile, ...]] = {
    f"{column}{row}": tuple(
        f"{c}{ROWS[r]}"
        for c, r in ((column - 1, at), (column, at - 1), (column, at + 1), (column + 1, at))
        if c in COLUMNS and 0 <= r < len(ROWS)
    )
    for column in COLUMNS
    for at, row in enumerate(ROWS)
}

PREMIUMS = (0, 0, 100, 100, 100, 200, 200)  # what each chain of a box costs above the cheapest
CHAIN_COUNT = len(PREMIUMS)
LOOSE = ""
SHARES_PER_CHAIN = 25
SAFE_SIZE = 11
END_SIZE = 41


@cache
def price(premium: int, size: int) -> int:
    """Return the price of a share of a chain with that many tiles."""
    steps = size if size <= 5 else min(6 + (size - 1) // 10, 10)
    return 100 * steps + premium


def in_order(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    """Sort the tiles column by column: 1A, 1B ... 2A."""
    return tuple(sorted(tiles, key=RANK.__getitem__))


class Effect(NamedTuple):
    """What placing a tile would do, and the chains that it touches, largest first."""

    kind: Literal["loose", "found", "grow", "merge", "blocked", "dead"]
    chains: tuple[Chain, ...] = ()

    @property
    def playable(self) -> bool:
        return self.kind not in ("blocked", "dead")


_LIES_LOOSE, _FOUNDS, _BLOCKED = Effect("loose"), Effect("found"), Effect("blocked")


@lru_cache(CHAIN_COUNT * REMEMBERED_BOXES)
def _grows(chain: Chain) -> Effect:
    return Effect("grow", (chain,))


@dataclass(slots=True)
class Board:
    """`cells` maps each placed tile to its chain or LOOSE. `premiums` has all seven chains,
    and the others have the active ones.

    A board is never changed. It is not `frozen` only because that makes a replay slower.
    """

    cells: dict[Tile, Chain]
    sizes: dict[Chain, int]
    prices: dict[Chain, int]
    safe: tuple[Chain, ...]
    premiums: dict[Chain, int]

    @classmethod
    def empty(cls, box: Box) -> "Board":
        return cls({}, {}, {}, (), dict(zip(box, PREMIUMS, strict=True)))

    def holding(self, cells: dict[Tile, Chain], sizes: dict[Chain, int]) -> "Board":
        """Return the board with those tiles and chains in place of its own."""
        active, prices, safe = {}, {}, []
        for chain, premium in self.premiums.items():
            if chain in sizes:
                active[chain] = size = sizes[chain]
                prices[chain] = price(premium, size)
                if size >= SAFE_SIZE:
                    safe.append(chain)
        return Board(cells, active, prices, tuple(safe), self.premiums)

    def price_at(self, chain: Chain, size: int) -> int:
        return price(self.premiums[chain], size)

    @property
    def inactive(self) -> list[Chain]:
        return [chain for chain in self.premiums if chain not in self.sizes]

    @property
    def can_end(self) -> bool:
        """Whether the end can be declared: a chain of 41 tiles, or every chain safe."""
        if not self.safe:
            return False
        return len(self.safe) == len(self.sizes) or max(self.sizes.values()) >= END_SIZE

    def effect(self, tile: Tile) -> Effect:
        cells, touched, alone = self.cells, [], True
        for other in NEIGHBOURS[tile]:
            if other in cells:
                alone, chain = False, cells[other]
                if chain != LOOSE and chain not in touched:
                    touched.append(chain)
        if alone:
            return _LIES_LOOSE
        if not touched:
            return _FOUNDS if len(self.sizes) < CHAIN_COUNT else _BLOCKED
        if len(touched) == 1:
            return _grows(touched[0])
        chains = tuple(sorted(touched, key=lambda chain: (-self.sizes[chain], chain)))
        return Effect("dead" if chains[1] in self.safe else "merge", chains)

    def dead(self, tiles: Iterable[Tile]) -> tuple[Tile, ...]:
        """Return those of the tiles that touch two safe chains. It is quicker than `effect`."""
        cells, safe, found = self.cells, self.safe, []
        for tile in tiles:
            touched = None
            for other in NEIGHBOURS[tile]:
                if other in cells and (chain := cells[other]) != touched and chain in safe:
                    if touched:
                        found.append(tile)
                        break
                    touched = chain
        return tuple(found)

    def largest(self, chains: Iterable[Chain]) -> list[Chain]:
        """Return those of `chains` that tie for most tiles, in alphabetical order."""
        sizes = {chain: self.sizes[chain] for chain in chains}
        most = max(sizes.values())
        return sorted(chain for chain in sizes if sizes[chain] == most)

    def connected(self, tile: Tile) -> list[Tile]:
        """Return the tile, and every loose tile that it reaches through loose tiles."""
        group = [tile]
        for member in group:
            for other in NEIGHBOURS[member]:
                if self.cells.get(other) == LOOSE and other not in group:
                    group.append(other)
        return group

    def after(self, tile: Tile) -> "Board":
        """Return the board once the tile is settled. Where a chain is chosen, it is the first."""
        kind, chains = self.effect(tile)
        if kind == "found":
            return self.with_chain(tile, self.inactive[0])
        return self.with_chain(tile, chains[0], chains) if kind in ("grow", "merge") else self

    def with_loose(self, tile: Tile) -> "Board":
        return Board({**self.cells, tile: LOOSE}, self.sizes, self.prices, self.safe, self.premiums)

    def with_chain(self, tile: Tile, chain: Chain, merged: tuple[Chain, ...] = ()) -> "Board":
        """Return the board once `chain` has taken in the tile, its loose tiles and all `merged`."""
        taken = self.connected(tile)
        cells, sizes = self.cells.copy(), self.sizes.copy()
        for gone in merged:
            if gone != chain:
                taken += [other for other, owner in cells.items() if owner == gone]
                del sizes[gone]
        for other in taken:
            cells[other] = chain
        sizes[chain] = size = sizes.get(chain, 0) + len(taken)
        if chain in self.sizes and not merged and (size < SAFE_SIZE or chain in self.safe):
            prices = self.prices | {chain: price(self.premiums[chain], size)}
            return Board(cells, sizes, prices, self.safe, self.premiums)
        return self.holding(cells, sizes)
