"""A clause of free text, and the kinds of thing that it can be for a move."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from adjudicator.engine.language.interpreter import LINK, NUMBER, PLAYER, UNKNOWN, Token

Tokens = Sequence[Token]


class Kind(Enum):
    COURTESY = auto()
    NAME = auto()
    """Someone's name, perhaps. Except in a greeting, it counts as chat."""
    CHAT = auto()
    ORDER = auto()
    """Every word is known."""
    LOOSE = auto()
    """An order with a word or two of chat in it."""
    GUESS = auto()
    """It may be an order, with a slip or with words that are not known."""
    REMARK = auto()
    """It is no order, and may bear on the move."""
    HESITATION = auto()
    """A question, a delay, or a sign that the writer has not decided."""
    PUT_OFF = auto()
    """It leaves one kind of order for later. Its one token names that kind."""
    ASIDE = auto()
    """A remark about a move of someone else's, of another time, or that is not made."""
    CONDITION = auto()
    """The move depends on it."""
    WITHHELD = auto()
    """It says that the move is not the writer's, or not for this game."""
    TRIAL = auto()
    """It asks what the move would do."""
    CORRECTION = auto()
    RETRACTION = auto()


ORDERS = frozenset((Kind.ORDER, Kind.LOOSE, Kind.GUESS))


class Clause(NamedTuple):
    """`tokens` are its known words, and `unknown` counts the others.

    It `is_among_orders` if its sentence has another clause that may be an order. What it
    `seems` to be goes by the score of that sentence.
    """

    kind: Kind
    text: str
    tokens: Tokens = ()
    unknown: int = 0
    is_among_orders: bool = False
    seems: Literal["idle", "a change"] | None = None


class Sentence(NamedTuple):
    """Its `place` is "above" all orders, "below" one, or "into" the one that it runs into."""

    text: str
    clauses: Sequence[Clause]
    place: Literal["above", "into", "below"]


def meant(tokens: Tokens) -> list[Token]:
    return [token for token in tokens if token.kind not in (LINK, UNKNOWN)]


def known(tokens: Tokens) -> list[Token]:
    return [token for token in tokens if token.kind != UNKNOWN]


def is_order(tokens: Tokens) -> bool:
    is_said = any(token.kind != PLAYER for token in meant(tokens))
    return is_said and len(known(tokens)) == len(tokens)


def pieces_of(tokens: Tokens) -> set[str]:
    """Return the game's own pieces, without numbers and players."""
    return {one.word for one in tokens if one.is_piece and one.kind not in (NUMBER, PLAYER)}
