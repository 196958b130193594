"""The commands that a mail may hold. A new one is a function with `@command` in one of these."""

from importlib import import_module

from adjudicator.judge.commands.registry import COMMANDS, MODULES

for _name in MODULES:
    import_module(f"{__name__}.{_name}")

__all__ = ["COMMANDS"]
