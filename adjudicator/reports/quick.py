"""Jinja without two of its detours, which take a sixth of the time of a page."""

from collections.abc import MutableMapping
from types import MethodType
from typing import Any

from jinja2 import Environment
from jinja2.runtime import Context


class QuickContext(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """Call a method at once. Jinja would ask whether it wants the context, which none does."""
        if type(function) is not MethodType:
            return super().call(function, *arguments, **named)
        named.pop("_loop_vars", None)
        named.pop("_block_vars", None)
        return function(*arguments, **named)


class QuickEnvironment(Environment):
    """Its globals must be set before a template is loaded."""

    context_class = QuickContext

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}
