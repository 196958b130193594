"""The commands that a mail may hold. A new one is a function with `@command` in one of these."""

from adjudicator.judge.commands import (
    absence,
    account,
    calendar,
    corrections,
    disputes,
    info,
    leagues,
    lobby,
    marks,
    master,
    members,
    orders,
    organising,
    practice,
    press,
    roster,
    sheets,
)
from adjudicator.judge.commands.registry import COMMANDS

__all__ = [
    "COMMANDS",
    "absence",
    "account",
    "calendar",
    "corrections",
    "disputes",
    "info",
    "leagues",
    "lobby",
    "marks",
    "master",
    "members",
    "orders",
    "organising",
    "practice",
    "press",
    "roster",
    "sheets",
]
