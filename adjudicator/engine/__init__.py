"""What a game is written with. The names below are public, and later releases keep them."""

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import (
    Ahead,
    Bot,
    Corrections,
    Event,
    Game,
    Held,
    Info,
    Move,
    Order,
    Plan,
    Planner,
    Prompt,
    Result,
    Score,
    Setup,
)
from adjudicator.engine.language.grammar import Form, Grammar
from adjudicator.engine.language.patterns import OneOf, Text, Word, number
from adjudicator.engine.options import Options
from adjudicator.engine.refusal import Refusal
from adjudicator.engine.words import ranks

__all__ = [
    "Ahead",
    "Bot",
    "Chance",
    "Corrections",
    "Event",
    "Form",
    "Game",
    "Grammar",
    "Held",
    "Info",
    "Move",
    "OneOf",
    "Options",
    "Order",
    "Plan",
    "Planner",
    "Prompt",
    "Refusal",
    "Result",
    "Score",
    "Setup",
    "Text",
    "Word",
    "number",
    "ranks",
]
