"""What a plan can depend on. A game lists its `Measure`s, and each is read from one seat's view."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from adjudicator.engine.game import Event, Json, Order, Refusal
from adjudicator.engine.plans.held import Check
from adjudicator.engine.words import closest, listed

ME, ANYONE = "I", "anyone"
"""`ANYONE` is any player but the plan's owner."""

_COMPARISONS = {
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "less than": operator.lt,
    "exactly": operator.eq,
}


class Bound(NamedTuple):
    how: str
    amount: int

    def admits(self, value: int) -> bool:
        return bool(_COMPARISONS[self.how](value, self.amount))


class Scene(NamedTuple):
    """All that a condition is judged on.

    `news` is what the owner may know of since the plan was written, and `then` is what the game
    noted at that time. `orders` are those that the condition stands beside.
    """

    view: Any
    news: Sequence[Event] = ()
    then: Json | None = None
    orders: Sequence[Order] = ()

    def happened(self, kind: str) -> list[Json]:
        return [event.facts for event in self.news if event.kind == kind]


@dataclass(frozen=True)
class Measure:
    """A sentence that may be true. `subject` and `rest` can hold {who}, {what} and {amount}.

    `read` gets the scene, the seat of {who} and the {what}. It gives a truth, or a number to set
    against the amount, or raises `Refusal` to say why there is neither. A measure that `is_news`
    is about what happens after the plan is sent. `note` gets the view at that time, and gives
    the scene's `then`.
    """

    subject: str
    verb: str
    rest: str
    read: Callable[[Scene, int, str], int] = field(compare=False)
    unit: Callable[[int], str] = field(default=str, compare=False)
    is_news: bool = False
    note: Callable[[Any], Json] = field(default=lambda view: {}, compare=False)

    def __call__(self, who: str = ME, what: str = "", bound: Bound | None = None) -> "Condition":
        return Condition(self, who, what, bound)


class Finding(NamedTuple):
    """Whether a condition holds, and how things stand, in words for its owner."""

    holds: bool
    words: str


@dataclass(frozen=True)
class Condition:
    measure: Measure
    who: str = ME
    what: str = ""
    bound: Bound | None = None
    is_denied: bool = False

    def denied(self, is_denied: object = True) -> "Condition":
        return replace(self, is_denied=not self.is_denied) if is_denied else self

    def __str__(self) -> str:
        return self.spelt(ME)

    def spelt(self, owner: str) -> str:
        """Return it in words. `owner` is "I" in an order, and "you" in a mail."""
        amount = f"{self.bound.how} {self.measure.unit(self.bound.amount)}" if self.bound else ""
        return self._sentence(owner if self.who == ME else self.who, amount, self.is_denied)

    def _sentence(self, who: str, amount: str, is_denied: bool) -> str:
        if is_denied and who == ANYONE:
            who, is_denied = "nobody", False
        measure, values = self.measure, {"who": who, "what": self.what, "amount": amount}
        subject = measure.subject.format(**values)
        if is_denied and self.what.startswith("a ") and subject == self.what:
            subject, is_denied = f"no {subject.removeprefix('a ')}", False
        verb = _conjugated(measure.verb, subject, is_denied)
        return f"{subject} {verb} {measure.rest.format(**values)}".rstrip()

    def named(self, names: Sequence[str]) -> "Condition":
        """Return it with its player's proper name. Raise `Refusal` if there is no such player."""
        known = {name.casefold(): name for name in names}
        if self.who in (ME, ANYONE):
            return self
        if self.who.casefold() not in known:
            guess = closest(self.who.casefold(), known)
            hint = f"Did you mean {known[guess]}?" if guess else f"They are {listed(names)}."
            raise Refusal(f"There is no player '{self.who}'. {hint}")
        return replace(self, who=known[self.who.casefold()])

    def judge(self, scene: Scene) -> Finding:
        view, measure = scene.view, self.measure
        seats = [at for at in range(len(view.names)) if at != view.seat]
        try:
            if (who := self.named(view.names).who) != ANYONE:
                seats = [view.seat if who == ME else view.names.index(who)]
            values = {seat: measure.read(scene, seat, self.what) for seat in seats}
        except Refusal as refusal:
            return Finding(self.is_denied, refusal.why.rstrip("."))
        fitting = [at for at, v in values.items() if (self.bound.admits(v) if self.bound else v)]
        if not fitting and who == ANYONE:
            return Finding(self.is_denied, replace(self, is_denied=True).spelt("you"))
        seat = (fitting or seats)[0]
        name = "you" if seat == view.seat else view.names[seat]
        words = self._sentence(name, measure.unit(values[seat]), not (fitting or self.bound))
        return Finding(bool(fitting) != self.is_denied, words)


@dataclass(frozen=True)
class Test:
    """Conditions of which all must hold, or with `is_any` one."""

    conditions: tuple[Condition, ...]
    is_any: bool = False

    def __str__(self) -> str:
        return self.spelt(ME)

    def spelt(self, owner: str) -> str:
        return (" or " if self.is_any else " and ").join(c.spelt(owner) for c in self.conditions)

    def denied(self) -> "Test":
        is_any = not self.is_any and len(self.conditions) > 1
        return Test(tuple(one.denied() for one in self.conditions), is_any)

    def changed(self, change: Callable[[Condition], Condition]) -> "Test":
        return replace(self, conditions=tuple(map(change, self.conditions)))

    def judge(self, scene: Scene) -> Finding:
        """Return whether it holds, with the words of the conditions that decide it."""
        findings = [one.judge(scene) for one in self.conditions]
        holds = (any if self.is_any else all)(one.holds for one in findings)
        return Finding(holds, listed(dict.fromkeys(f.words for f in findings if f.holds == holds)))


@dataclass(frozen=True)
class Safeguard:
    """A kind of condition that a game adds to a held order unasked, against surprises."""

    kind: str
    """Its name in a stored `Check`."""
    fault: Callable[[Scene, Check], str | None]
    """Says what has changed for the worse, if anything."""
    waiver: str = ""
    """The `even if` line that leaves it out."""
    gives_way_to: Callable[[Condition, str], bool] = lambda condition, what: False
    """Tells whether an alternative's own condition replaces the check on `what`."""
    binds_unattended: bool = False
    """Whether it is added even where to stop is to give the default."""


def _conjugated(verb: str, subject: str, is_denied: bool) -> str:
    is_third = subject not in (ME, "you", "the odds")
    if verb == "be":
        form = "is" if is_third else "am" if subject == ME else "are"
        return f"{form} not" if is_denied else form
    if verb in ("can", "may"):
        return verb if not is_denied else "cannot" if verb == "can" else "may not"
    if is_denied:
        return f"{'does' if is_third else 'do'} not {verb}"
    return verb if not is_third else "has" if verb == "have" else f"{verb}s"
