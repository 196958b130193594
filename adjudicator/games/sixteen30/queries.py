"""Works out what the answers to a player's questions need, from that player's view."""

from collections.abc import Sequence

from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.board import Board
from adjudicator.games.sixteen30.rules.cards import SPECIALS, of_power
from adjudicator.games.sixteen30.rules.orders import Ally, War

__all__ = ["SPECIALS", "Ally", "War", "motions", "of_power", "with_specials"]


def with_specials(board: Board, war: War, cards: Sequence[str]) -> Board:
    """Return the board once those cards are played on the attacker's side of a war."""
    for card in cards:
        if card in SPECIALS and card != "ASSASSIN":
            board = board.after_special(card, war.second if card == "UNREST" else war.first)
    return board
