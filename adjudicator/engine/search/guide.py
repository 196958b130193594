"""What the search asks of a game. The base class needs nothing but the game's rules and bot."""

from collections.abc import Sequence
from typing import Any, Generic

from adjudicator.engine.game import AnyGame, Game, Move, S, V, bot_move

Chances = Sequence[float]
"""Each seat's chance of winning. Those who win together share the win."""


class Guide(Generic[S, V]):
    """Plays samples out. A game makes the search faster or better with a subclass."""

    effort = 1000
    """The moves that `strong` may try out for one decision."""
    rounds: int | None = None
    """The rounds that a playout lasts after this turn, if `chances` can judge it then."""
    caution = 1.0
    """By how many standard errors a move must beat the usual bot's."""

    def __init__(self, game: Game[S, V]) -> None:
        self.game = game
        self.spent = 0
        """The moves that have been tried out with it."""

    def sample(self, state: S, seat: int | None, seed: str) -> S:
        """Return a state that the seat cannot tell from this one. Begin with `disguise`."""
        return self.game.disguise(state, seat, seed)

    def candidates(self, view: V) -> Sequence[Move]:
        """Return the legal moves that are worth comparing with the bot's."""
        return self.game.choices(view)

    def step(self, state: S) -> S | None:
        """Return the state after the usual bot's next move, or None if the game is over."""
        game = self.game
        for prompt in game.prompts(state):
            if prompt.awaited:
                move = bot_move(game, game.view(state, prompt.seat))
                return game.apply(state, prompt.seat, move).state
        return None

    def chances(self, states: Sequence[S]) -> Sequence[Chances]:
        """Judge states at the start of a turn, secrets and all. It is needed with `rounds`."""
        raise NotImplementedError


AnyGuide = Guide[Any, Any]


def guide_of(game: AnyGame) -> AnyGuide:
    return game.guide() or Guide(game)


def wins(game: AnyGame, end: Any) -> Chances:
    """Return each seat's part of the win in a game that is over."""
    places = [score.place for score in game.scores(end)]
    return tuple((place == 1) / places.count(1) for place in places)
