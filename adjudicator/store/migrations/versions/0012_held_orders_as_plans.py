"""Held orders as plans

Each line used to be stored by itself, with marks in its `terms` for its plan and its checks.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Json = dict[str, Any]

GAME = sa.table("game", sa.column("id"), sa.column("kind"))
SEAT = sa.table("seat", sa.column("id"), sa.column("game_id"), sa.column("held", sa.JSON))
OUTBOUND = sa.table("outbound", sa.column("id"), sa.column("letter", sa.JSON))
LETTERS_AT_ONCE = 500


def upgrade() -> None:
    connection = op.get_bind()
    seats = sa.select(SEAT.c.id, SEAT.c.held, GAME.c.kind).join(GAME, GAME.c.id == SEAT.c.game_id)
    for number, held, game in connection.execute(seats).all():
        if held:
            connection.execute(
                SEAT.update().where(SEAT.c.id == number).values(held=_plans(held, game))
            )
    letters = sa.select(OUTBOUND).where(OUTBOUND.c.letter.is_not(None)).order_by(OUTBOUND.c.id)
    letters, number = letters.limit(LETTERS_AT_ONCE), 0
    while rows := connection.execute(letters.where(OUTBOUND.c.id > number)).all():
        for number, letter in rows:
            if letter and _convert(letter):
                connection.execute(
                    OUTBOUND.update().where(OUTBOUND.c.id == number).values(letter=letter)
                )


def _convert(letter: Json) -> bool:
    """Change a letter's held orders in place, and return whether it had any."""
    envelope = letter["envelope"]
    owners = [envelope.get("seat"), *(fields.get("forecast") for _, fields in letter["notices"])]
    found = [one["ahead"] for one in owners if one and one.get("ahead", {}).get("held")]
    for ahead in found:
        ahead["plans"] = _plans(ahead.pop("held"), (envelope.get("table") or {}).get("game"))
    return bool(found)


def _plans(lines: list[Json], game: str | None) -> list[Json]:
    plans: dict[tuple[int, str | None], Json] = {}
    for line in lines:
        order, terms = line["order"], dict(line.get("terms", {}))
        part = terms.pop("part", None)
        plan = plans.setdefault((line["turn"], part), _empty_plan(part))
        plan["is_warned"] |= bool(terms.pop("warned", False))
        checks = _CHECKS[game](order, terms) if game in _CHECKS else []
        held = line | {"terms": terms, "checks": checks}
        if not part:
            plan["alternatives"][-1]["orders"].append(held)
        elif order == "else":
            plan["alternatives"].append({"orders": [], "tests": []})
        elif order.startswith("ask me if "):
            plan["tripwires"].append(held)
        elif order.startswith(("even if ", "whatever happens")):
            plan["waivers"].append(held)
        elif order != "if I miss the deadline":
            plan["alternatives"][-1]["tests" if order.startswith("if ") else "orders"].append(held)
    for plan in plans.values():
        plan["alternatives"] = [one for one in plan["alternatives"] if one["orders"]]
    return [plan for plan in plans.values() if plan["alternatives"]]


def _empty_plan(part: str | None) -> Json:
    return {
        "alternatives": [{"orders": [], "tests": []}],
        "tripwires": [],
        "waivers": [],
        "is_plain": part is None,
        "is_late": part == "late",
        "is_warned": False,
    }


def _check(kind: str, what: str = "", then: int | str = 0) -> Json:
    return {"kind": kind, "what": what, "then": then}


def _of_acquire(order: str, terms: Json) -> list[Json]:
    """Take the checks out of the terms, and return them."""
    checks = [_check("effect", *promise) for promise in terms.pop("tiles", {}).items()]
    if terms.pop("stops_at_merger", False):
        checks.append(_check("merger"))
    if terms.pop("stops_at_power", order.startswith("play ")):
        checks.append(_check("power"))
    checks += [_check("price", *price) for price in terms.pop("prices", {}).items()]
    if not terms.pop("ending", True):
        checks.append(_check("ending"))
    return checks


def _of_1630(order: str, terms: Json) -> list[Json]:
    attacker, defender = terms.pop("attacker", ""), terms.pop("defender", "")
    about = {"margin": f"{attacker} against {defender}", "own": attacker, "rivals": attacker}
    return [_check(kind, what, terms.pop(kind)) for kind, what in about.items() if kind in terms]


_CHECKS = {"acquire": _of_acquire, "1630": _of_1630}
