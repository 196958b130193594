"""Shuffles and dice that anyone can check from the seed. docs/records.md is the specification."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def seed_hash(seed: str) -> str:
    """Return what players are told in place of the seed while the game runs."""
    return sha256(seed.encode()).hexdigest()


class Chance:
    """A stream of draws. A game that draws again later stores `counter` and goes on from it."""

    def __init__(self, seed: str, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter

    def below(self, limit: int) -> int:
        """Return a number from 0 to `limit - 1`.

        With 256 bits, the remainder's bias is negligible.
        """
        digest = sha256(f"{self.seed}:{self.counter}".encode()).digest()
        self.counter += 1
        return int.from_bytes(digest) % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile
