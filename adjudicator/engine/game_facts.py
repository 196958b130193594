"""A game as its templates see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adjudicator.engine.game import AnyGame, Json, View, spell
from adjudicator.engine.plans.held import Held


@dataclass(frozen=True)
class GameFacts:
    """Templates know this as `game`. Moves are text, and a game's own attributes show through."""

    game: AnyGame

    def __getattr__(self, name: str) -> Any:
        info = self.game.info
        return getattr(info if name in ("name", "title", "seats") else self.game, name)

    @property
    def adjustments(self) -> Sequence[str]:
        return self.game.corrections.examples if self.game.corrections else ()

    @property
    def usual_options(self) -> Json:
        """Those of a new table that asks for nothing."""
        return self.game.info.options.typed({})

    def condition_in(self, line: Held) -> str:
        """Return the condition of a held `if` or `ask me if` line, in words for its owner."""
        (word,) = self.game.grammar.parse(line.order)
        return str(word.test.spelt("you"))

    def choices(self, view: View) -> list[str]:
        return [spell(move) for move in self.game.choices(view)]
