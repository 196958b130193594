"""What a mail is read in the light of, its typed lines, and the reading that comes of them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from adjudicator.engine.game import Ahead, AnyGame, Order, Refusal
from adjudicator.engine.language import courtesy, english
from adjudicator.engine.language.interpreter import Interpreter, interpreter_for
from adjudicator.engine.language.passages import Line
from adjudicator.engine.language.reader import Fit
from adjudicator.engine.language.understand import Certainty
from adjudicator.judge.commands.sentences import Sentences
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
    def interpreter(self) -> Interpreter:
        return interpreter_for(self.position.game, self.position.view(self.number))

    def fit(self, given: Sequence[Order]) -> Fit:
        try:
            plan = self.position.plan(self.number, given, self.ahead)
        except Refusal:
            return Fit.ILLEGAL
        is_whole = self.position.round or not self.position.asks_again(self.number, plan.now)
        return Fit.WHOLE if is_whole else Fit.PART

    @property
    def is_awaited(self) -> bool:
        return not self.ahead.held if self.position.round else self.number in self.position.awaited

    @property
    def is_asked(self) -> bool:
        """Whether a prompt is open to it, though that may have a sealed answer already."""
        prompts = self.position.prompts
        return bool(self.position.round) or any(prompt.seat == self.number for prompt in prompts)


@dataclass(frozen=True)
class Context:
    """What a mail is read in the light of.

    `own` are the words of the sender's name, and `others` those of the other players'. A table that
    `is_careful` has a cooling period, and also asks about a proper line that is often a slip.
    A player whose game is over `may_mark` it.
    """

    games: tuple[AnyGame, ...]
    sentences: Sentences
    seat: Seat | None = None
    own: Collection[str] = ()
    others: Collection[str] = ()
    is_careful: bool = False
    may_mark: bool = False


class Reading(NamedTuple):
    """With a `refusal`, there are no items."""

    items: tuple[Item, ...] = ()
    leftover: Leftover = Leftover()
    refusal: str = ""

    @property
    def orders(self) -> list[Order]:
        return [item.order for item in self.items if isinstance(item, GameOrder)]

    def doubted(self, *notes: str) -> "Reading":
        left = self.leftover
        notes = (*left.notes, *notes)
        return self._replace(leftover=replace(left, certainty=Certainty.DOUBT, notes=notes))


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


def command_of(items: Sequence[Item]) -> object:
    return items[0].command if items and isinstance(items[0], CommandCall) else None


def side_of(line: str, own: Collection[str] = ()) -> Literal["yes", "no"] | None:
    """Read a line that only agrees or disagrees. `own` are the words of its writer's name."""
    if len(line) > 200 or "?" in line or "\n" in line:
        return None
    words = re.findall(r"[\w']+", courtesy.without(line).lower())
    text = " ".join(word for word in words if word not in own)
    if english.AGREEMENT.fullmatch(text):
        return "yes"
    return "no" if english.DISAGREEMENT.fullmatch(text) else None
