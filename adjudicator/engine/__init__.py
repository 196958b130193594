"""What a game is written with. These names are public, and the changelog lists any break."""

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
from adjudicator.engine.language.dictionary import Language, Meaning, Token, meaning_of
from adjudicator.engine.language.grammar import Form, Grammar
from adjudicator.engine.language.loose_forms import Gatherer, LooseForms, Unclear
from adjudicator.engine.language.patterns import OneOf, Text, Word, number
from adjudicator.engine.options import Options
from adjudicator.engine.refusal import Refusal
from adjudicator.engine.search.guide import Guide
from adjudicator.engine.words import ranks

__all__ = [
    "Ahead",
    "Bot",
    "Chance",
    "Corrections",
    "Event",
    "Form",
    "Game",
    "Gatherer",
    "Grammar",
    "Guide",
    "Held",
    "Info",
    "Language",
    "LooseForms",
    "Meaning",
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
    "Token",
    "Unclear",
    "Word",
    "meaning_of",
    "number",
    "ranks",
]
