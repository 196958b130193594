"""What a mail is read in the light of, its typed lines, and what they ask for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from adjudicator.engine.game import Ahead, AnyGame, Order, Refusal
from adjudicator.engine.language.choosing import Fit
from adjudicator.engine.language.dictionary import Language, language_of
from adjudicator.engine.language.frame import Line, Writer
from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.asking.asker import Asker
from adjudicator.judge.commands.grammar import Names
from adjudicator.judge.commands.registry import Command
from adjudicator.judge.reading import lines
from adjudicator.judge.request import CommandCall, GameOrder, Item, Leftover
from adjudicator.record.position import Position


@dataclass(frozen=True)
class Seat:
    """The sender's place in a running game. Only its view is ever used."""

    position: Position
    number: int
    ahead: Ahead = field(default_factory=Ahead)

    @cached_property
    def language(self) -> Language:
        return language_of(self.position.game, self.position.view(self.number))

    def fit(self, given: Sequence[Order]) -> Fit:
        try:
            plan = self.position.plan(self.number, given, self.ahead)
        except Refusal:
            return Fit.ILLEGAL
        is_whole = self.position.round or not self.position.asks_again(self.number, plan.now)
        return Fit.WHOLE if is_whole else Fit.PART

    def is_legal(self, given: Sequence[Order]) -> bool:
        """Return whether there are orders, and the rules allow them."""
        return bool(given) and self.fit(given) is not Fit.ILLEGAL

    @property
    def is_awaited(self) -> bool:
        return not self.ahead.held if self.position.round else self.number in self.position.awaited

    @property
    def has_sealed_answer(self) -> bool:
        return self.position.has_sealed_answer(self.number)

    @property
    def is_asked(self) -> bool:
        """Whether a prompt is open to it, though that may have a sealed answer already."""
        prompts = self.position.prompts
        return bool(self.position.round) or any(prompt.seat == self.number for prompt in prompts)


@dataclass(frozen=True)
class Context:
    """What a mail is read in the light of. A player whose game is over `may_mark` it."""

    games: tuple[AnyGame, ...]
    names: Names
    asker: Asker
    seat: Seat | None = None
    writer: Writer = field(default_factory=Writer)
    may_mark: bool = False


class Asked(NamedTuple):
    """What a mail asks for. With a `refusal`, there are no items."""

    items: tuple[Item, ...] = ()
    leftover: Leftover = Leftover()
    refusal: str = ""

    @property
    def orders(self) -> list[Order]:
        return [item.order for item in self.items if isinstance(item, GameOrder)]

    @property
    def commands(self) -> list[Command]:
        return [item.command for item in self.items if isinstance(item, CommandCall)]

    @property
    def has_particulars(self) -> bool:
        """Whether a command has a date or a number, and so is no chance match."""
        calls = (x for x in self.items if isinstance(x, CommandCall) and not x.command.verbatim)
        return any(re.search(r"\d", call.text) for call in calls)

    def doubted(self, *notes: str) -> "Asked":
        left = self.leftover
        notes = (*left.notes, *notes)
        return self._replace(leftover=replace(left, certainty=Certainty.GUESS, notes=notes))


class Typed(NamedTuple):
    """A line and what it asks for. It is free text if it asks for nothing."""

    text: str
    items: Sequence[Item] = ()
    is_guess: bool = False
    is_typed: bool = True

    @property
    def is_free(self) -> bool:
        return bool(self.text) and not self.items

    @property
    def line(self) -> Line:
        given = [item.order for item in self.items if isinstance(item, GameOrder)]
        text = lines.unlisted(self.text).partition("\n")[0]
        return Line(text, given, bool(self.items) and not given)


def proposal(texts: Sequence[str], games: Sequence[AnyGame] = ()) -> Asked:
    """Return properly spelt lines as something that waits for a yes."""
    return Asked(tuple(lines.read_stored(texts, games))).doubted()


def command_of(items: Sequence[Item]) -> object:
    return items[0].command if items and isinstance(items[0], CommandCall) else None
