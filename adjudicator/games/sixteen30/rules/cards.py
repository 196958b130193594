"""A card is its name: `FRA3`, or a special such as `ARMY`."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

SPECIALS = ("ARMY", "ASSASSIN", "DRILL", "LEADER", "UNREST")


def power_of(card: Card) -> str | None:
    return None if card in SPECIALS else card[:-1]


def value(card: Card) -> int:
    return 0 if card in SPECIALS else int(card[-1])


def rank(card: Card) -> tuple[float, Card]:
    """What "lowest" and "highest" go by: the 1s, the 2s, the specials, the 3s, then the name."""
    return value(card) or 2.5, card


def in_order(cards: Iterable[Card]) -> Cards:
    """Lowest first."""
    return tuple(sorted(cards, key=rank))


def of_power(cards: Iterable[Card], power: str) -> Cards:
    return tuple(card for card in cards if power_of(card) == power)


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    """One copy less of each. Raises `ValueError` if one is not there."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)
