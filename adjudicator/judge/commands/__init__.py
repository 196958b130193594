"""The commands that a mail may hold, apart from a game's own orders."""

from adjudicator.judge.commands import (
    asking,
    consenting,
    overriding,
    personal,
    recalling,
    running,
    seating,
    steering,
    talking,
)
from adjudicator.judge.commands.base import COMMANDS

__all__ = [
    "COMMANDS",
    "asking",
    "consenting",
    "overriding",
    "personal",
    "recalling",
    "running",
    "seating",
    "steering",
    "talking",
]
