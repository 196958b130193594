"""What a game is written with. These names are public, and the changelog lists any break."""

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import (
    Bot,
    Corrections,
    Event,
    Game,
    Info,
    Move,
    Order,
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
from adjudicator.engine.plans.conditions import Measure, Safeguard, Scene
from adjudicator.engine.plans.held import Check, Held
from adjudicator.engine.plans.orders import PLAN_PIECES, plan_forms
from adjudicator.engine.plans.planner import Attempt, Planner, Tried
from adjudicator.engine.plans.wording import Wording
from adjudicator.engine.refusal import Refusal
from adjudicator.engine.search.guide import Guide
from adjudicator.engine.words import ranks

__all__ = [
    "PLAN_PIECES",
    "Attempt",
    "Bot",
    "Chance",
    "Check",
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
    "Measure",
    "Move",
    "OneOf",
    "Options",
    "Order",
    "Planner",
    "Prompt",
    "Refusal",
    "Result",
    "Safeguard",
    "Scene",
    "Score",
    "Setup",
    "Text",
    "Token",
    "Tried",
    "Unclear",
    "Word",
    "Wording",
    "meaning_of",
    "number",
    "plan_forms",
    "ranks",
]
