"""Spells resolved orders as a player would write them in a mail."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from adjudicator.engine.game import Refusal
from adjudicator.games.sixteen30.language import grammar
from adjudicator.games.sixteen30.rules.naming import resolve
from adjudicator.games.sixteen30.rules.orders import Discard, Part
from adjudicator.games.sixteen30.rules.view import View

CARDS_A_LINE = 6


def spoken(view: View, part: Part) -> Part:
    """Return a resolved order with names for its seats, if it reads back the same so."""
    named = view.with_names(str(part))
    with suppress(Refusal):
        if named != str(part) and resolve(view, read := grammar.parse(named)) == [part]:
            return read[0]
    return part


def as_mail(view: View, order: Sequence[Part]) -> list[Part]:
    """Return the lines of a reply, each short enough that no mail program wraps it."""
    parts = list[Part]()
    for part in order:
        while isinstance(part, Discard) and len(part.cards) > CARDS_A_LINE:
            parts.append(Discard(part.cards[:CARDS_A_LINE]))
            part = replace(part, cards=part.cards[CARDS_A_LINE:])
        parts.append(part)
    return [spoken(view, part) for part in parts]
