"""Checks the powers, cards and players that a line names against one table's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from adjudicator.engine.game import Refusal
from adjudicator.engine.plans.conditions import Condition
from adjudicator.engine.words import closest, listed
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card
from adjudicator.games.sixteen30.rules.orders import (
    Discard,
    Motion,
    Part,
    Play,
    Shed,
    Special,
    Stance,
    Start,
    Swap,
    Take,
    Want,
    seat_word,
)
from adjudicator.games.sixteen30.rules.view import View


def resolve(view: View, parts: Sequence[Part]) -> list[Part]:
    """Return the lines with powers as codes and players as seats, or raise `Refusal`."""
    return [_Namer(view, part).resolved() for part in parts]


def check_condition(view: View, condition: Condition) -> None:
    _Namer(view, Part()).condition(condition)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@dataclass(frozen=True)
class _Namer:
    view: View
    part: Part

    def resolved(self) -> Part:
        match part := self.part:
            case Start(cards) | Discard(cards):
                self.check(*cards)
            case Play(placings):
                self.check(*(card for placing in placings for card in placing if card))
            case Special(_, power, victim):
                return replace(part, power=self.power(power), victim=victim and self.seat(victim))
            case Motion(first, second):
                return replace(part, first=self.power(first), second=self.power(second))
            case Swap(give, want) if give and want:
                self.check(give)
                return replace(part, want=self.want(want))
            case Take(wants):
                return replace(part, wants=tuple(map(self.want, wants)))
            case Stance():
                one, other = (word and self.power(word) for word in (part.first, part.second))
                self.check(*part.cards)
                test = part.test and part.test.changed(self.condition)
                return replace(part, first=one, second=other, test=test)
            case Shed(entries):
                for entry in entries:
                    self.check(entry) if entry[-1].isdigit() else self.power(entry)
        return part

    def condition(self, condition: Condition) -> Condition:
        if what := condition.what:
            self.check(what) if what in SPECIALS or what[-1].isdigit() else self.power(what)
        try:
            return condition.named(self.view.names)
        except Refusal as refusal:
            raise self.part.fault(refusal.why) from None

    def check(self, *cards: Card) -> None:
        for card in cards:
            if card not in self.view.rules.deck:
                codes = listed(self.view.rules.countries)
                raise self.part.fault(
                    f"There is no card {card}. An influence card is a power's code and 1, 2 or 3; "
                    f"the codes are {codes}."
                )

    def power(self, word: str) -> str:
        countries = self.view.rules.countries
        if word in (known := self.view.rules.codes):
            return known[word]
        why = f"There is no power {word} in this game."
        if guess := closest(word, known, 0.65):
            mended = re.sub(rf"\b{word}\b", known[guess], str(self.part))
            raise self.part.fault(f"{why} The nearest is {known[guess]}.", [mended])
        raise self.part.fault(f"{why} The powers are {listed(countries)}.")

    def seat(self, word: str) -> str:
        names = self.view.names
        if word in map(seat_word, range(len(names))):
            return word
        for spelling in (str.casefold, _letters):
            seats = [at for at, name in enumerate(names) if spelling(name) == spelling(word)]
            if len(seats) == 1 and spelling(word):
                return seat_word(seats[0])
        raise self.part.fault(f"There is no player '{word}'. The players are {listed(names)}.")

    def want(self, want: Want) -> Want:
        self.check(want.card)
        return Want(want.card, want.owner and self.seat(want.owner))
