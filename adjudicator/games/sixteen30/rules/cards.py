"""A card is its name: `FRA3`, or a special such as `ARMY`."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

Card = str
Cards = tuple[Card, ...]

SPECIALS = ("ARMY", "ASSASSIN", "DRILL", "LEADER", "UNREST")


class Placing(NamedTuple):
    """A card from the hand put on a stack, in place of `old` if there is one."""

    card: Card
    old: Card | None = None

    def __str__(self) -> str:
        return f"{self.card} for {self.old}" if self.old else self.card


@cache
def power_of(card: Card) -> str | None:
    return None if card in SPECIALS else card[:-1]


@cache
def value(card: Card) -> int:
    return 0 if card in SPECIALS else int(card[-1])


@cache
def rank(card: Card) -> tuple[float, Card]:
    """Return a card's place from the lowest: the 1s, the 2s, the specials, the 3s, then by name."""
    return value(card) or 2.5, card


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort the cards, lowest first."""
    return tuple(sorted(cards, key=rank))


def of_power(cards: Iterable[Card], power: str) -> Cards:
    return tuple([card for card in cards if power_of(card) == power])


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    """Remove one copy of each card. Raise `ValueError` if one is not there."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)
