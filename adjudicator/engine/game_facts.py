"""A game as its templates see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adjudicator.engine.game import Ahead, AnyGame, Json, View, spell
from adjudicator.engine.plans.outline import Outline
from adjudicator.engine.plans.planner import Plans
from adjudicator.engine.plans.stored import has_plan_for_deadline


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

    def plans(self, ahead: Ahead) -> list[tuple[int, Outline]]:
        """Return each plan that is held, with its turn."""
        return self.game.planner.outlines(ahead) if isinstance(self.game.planner, Plans) else []

    has_plan_for_deadline = staticmethod(has_plan_for_deadline)

    def choices(self, view: View) -> list[str]:
        return [spell(move) for move in self.game.choices(view)]
