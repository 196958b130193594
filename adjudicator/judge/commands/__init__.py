"""The commands that a mail may hold, apart from a game's own orders."""

from adjudicator.judge.commands import asking, seating, steering
from adjudicator.judge.commands.base import COMMANDS

__all__ = ["COMMANDS", "asking", "seating", "steering"]
