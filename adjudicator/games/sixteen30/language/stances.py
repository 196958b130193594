"""Makes a stance of the like of 'Whenever Spain attacks, vote no', whose parts are in any order."""

from collections.abc import Sequence
from typing import Any

from adjudicator.engine.language.patterns import Piece
from adjudicator.games.sixteen30.rules.orders import Stance

Fields = dict[str, Any]


def _scope(kind: str | None, first: str | None = None, second: str | None = None) -> Fields:
    return {"kind": kind, "first": first, "second": second}


def _stance(parts: Sequence[Fields]) -> Stance | None:
    """Return None unless the parts agree, say 'always' and take a side."""
    fields: Fields = {}
    for name, value in (pair for part in parts for pair in part.items()):
        if value and fields.setdefault(name, value) != value:
            return None
    if not (fields.pop("always", False) and "side" in fields):
        return None
    if "best" in fields and fields["side"] not in ("yes", "no"):
        return None
    has_power = "first" in fields or "second" in fields
    return Stance(**_scope("war" if has_power else None) | fields)


PIECES: dict[str, Piece] = {
    "stance": {"<part_of_stance+[,] [and] [on|for]>": _stance},
    "part_of_stance": {
        "always": lambda: {"always": True},
        "<side>": lambda side: {"side": side},
        "ask": lambda: {"side": "ask"},
        "[play|with] best": lambda: {"best": True},
        "defend <power>": lambda power: {"side": "no", "second": power},
        "<power> (attack|war) [on|against] [<power>]": lambda *powers: _scope("war", *powers),
        "<power> (join|ally) [with] [<power>]": lambda *powers: _scope("ally", *powers),
        "<kind> (on|against|with) <power>": lambda kind, power: _scope(kind, None, power),
        "attack <power>": lambda power: _scope("war", None, power),
        "<power> victim": lambda power: _scope("war", None, power),
        "<kind> [from <power>]": _scope,
        "<power>": lambda power: {"first": power},
    },
}
