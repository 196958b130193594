"""Joins a mail's commands and orders into items, and settles how sure they are as a whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from adjudicator.engine.game import Refusal
from adjudicator.engine.language import english, signs
from adjudicator.engine.language.clause import Kind
from adjudicator.engine.language.reader import Fit
from adjudicator.engine.language.understand import Certainty, Understood
from adjudicator.engine.plans.planner import Plans
from adjudicator.judge.commands import hints, orders, press
from adjudicator.judge.reading import lines
from adjudicator.judge.reading.typed import Context, Reading, Typed, command_of, side_of
from adjudicator.judge.request import CommandCall, Fault, GameOrder, Item, Leftover

UNCLEAR = "I cannot be sure what that means for your move."
TAKEN_BACK = "That seems to take back or put off what you wrote."
CONDITIONAL = "Your move seems to depend on something that I cannot judge."
CONDITIONS = "'help plans' lists the conditions that I know."
FINAL = (
    "Your last move is final, so I cannot change it. If you mean these orders for your next turn, "
    "send them again without the correction."
)
SEND_AGAIN = "Send just the orders that you mean."


@dataclass
class Weighing:
    given: list[Typed]
    found: Understood
    context: Context

    def reading(self) -> Reading:
        found, items = self.found, self._items()
        skipped = (
            one.text
            for at, one in enumerate(self.given)
            if (one.is_free and not (found.orders and at in found.places)) or self._is_signature(at)
        )
        leftover = Leftover(
            skipped=tuple(text for text in skipped if any(map(str.isalnum, text))),
            chat=tuple(found.chat.values()),
            unread=tuple(found.unread.values()),
        )
        if refusal := self._refusal(items):
            return Reading((), leftover, refusal)
        if with_fault := self._with_misspelt_order(items):
            return Reading(with_fault, leftover)
        if Kind.TRIAL in found.kinds and found.orders:
            items.insert(0, CommandCall("preview", "preview", orders.preview))
        reading = Reading(tuple(items), replace(leftover, certainty=self._certainty(items)))
        for at, usage in self._unmet(items):
            text = self.given[at].text
            if not found.orders:
                return reading._replace(items=(*items, Fault(lines.bare(text), text, usage)))
            reading = reading.doubted(usage.why)
        return reading.doubted() if self._is_guessed() else reading

    def _is_signature(self, at: int) -> bool:
        """A command there is no command. One word alone may be, and is only proposed."""
        one = self.given[at]
        is_call = command_of(one.items) and at in self.found.signature
        return bool(is_call) and " " in one.text and ":" not in one.text

    def _items(self) -> list[Item]:
        """The orders stand where the last of them was typed, unless each was spelt properly."""
        given, found = self.given, self.found
        proper = [item for one in given for item in one.items if isinstance(item, GameOrder)]
        is_proper = [item.order for item in proper] == list(found.orders)
        typed = {item.order: item.typed for item in proper}
        items: list[Item] = []
        for at, one in enumerate(given):
            if not self._is_signature(at):
                items += [item for item in one.items if is_proper or item not in proper]
            if not is_proper and at == max(found.places, default=0):
                items += [GameOrder(str(o), typed.get(o, str(o)), o) for o in found.orders]
        return items

    def _refusal(self, items: Sequence[Item]) -> str:
        found, commands = self.found, [item for item in items if isinstance(item, CommandCall)]
        if any(isinstance(item, Fault) for item in items):
            return ""
        if self._cancels_own_move():
            return f"'cancel' seems to take back the orders above it. {SEND_AGAIN}"
        seat = self.context.seat
        if seat and self._corrects_last_mail() and not (seat.is_asked or seat.ahead.held):
            return FINAL
        is_grave = any(call.command.who for call in commands)
        is_about_move = found.orders or found.names_piece
        if found.certainty is not Certainty.NONE or not is_about_move:
            return (
                f"{TAKEN_BACK} {SEND_AGAIN}" if is_grave and Kind.RETRACTION in found.kinds else ""
            )
        if commands and not found.orders:
            return ""
        names = self.context.sentences.names
        if why := next(filter(None, (hints.hint(one, names) for one in found.unread.values())), ""):
            return why
        if Kind.CONDITION in found.kinds:
            has_plans = any(isinstance(game.planner, Plans) for game in self.context.games)
            return f"{CONDITIONAL} {SEND_AGAIN} {CONDITIONS * has_plans}".rstrip()
        if found.kinds & {Kind.RETRACTION, Kind.WITHHELD} and found.orders:
            return f"{TAKEN_BACK} {SEND_AGAIN}"
        return f"{UNCLEAR} {found.question or SEND_AGAIN}"

    def _with_misspelt_order(self, items: Sequence[Item]) -> tuple[Item, ...]:
        """Where no legal move was found, the likeliest cause is a line that is nearly an order."""
        seat, found = self.context.seat, self.found
        if not (seat and found.unread) or any(not isinstance(one, GameOrder) for one in items):
            return ()
        if found.orders and seat.fit(found.orders) is not Fit.ILLEGAL:
            return ()
        for at, text in found.unread.items():
            bare = lines.bare(text[: lines.LONGEST_LINE])
            if len(bare.split()) <= 3 and (usage := lines.near_order(bare, self.context.games)):
                above = sum(len(one.items) for one in self.given[:at])
                return (*items[:above], Fault(bare, text, usage), *items[above:])
        return ()

    def _continues_note(self) -> bool:
        """Orders right under a note that speaks of a plan may be that plan."""
        return any(
            command_of(one.items) is press.note
            and signs.PLAN.search(one.text)
            and below.line.orders
            for one, below in pairwise(self.given)
        )

    def _corrects_last_mail(self) -> bool:
        """Return whether someone who has answered writes the like of 'Sorry, I meant 9F'."""
        seat, found = self.context.seat, self.found
        above = self.given[: min(found.places, default=-1) + 1] if found.orders else ()
        is_correction = any(one.is_free and signs.OF_LAST_MAIL.search(one.text) for one in above)
        return bool(seat and not seat.is_awaited and is_correction)

    def _may_answer_receipt(self) -> bool:
        """After a sealed vote, 'Yes, thanks' is more likely about its receipt than another vote."""
        seat, texts = self.context.seat, (self.given[at].text for at in self.found.places)
        is_polite = any(not re.fullmatch(r"(?i)\W*(?:yes|no)\W*", x) and side_of(x) for x in texts)
        return bool(seat and self.found.orders and not seat.is_awaited and is_polite)

    def _cancels_own_move(self) -> bool:
        """A move is final once made, so a `cancel` under it must stop the mail before that."""
        if all(order.is_standing for order in self.found.orders):
            return False
        below = (item for one in self.given[min(self.found.places) :] for item in one.items)
        calls = (item for item in below if isinstance(item, CommandCall))
        return any(c.command is orders.cancel and c.arguments != ("standing",) for c in calls)

    def _certainty(self, items: Sequence[Item]) -> Certainty:
        """Moves and a master's commands need every word accounted for. Others are easily undone."""
        found = self.found
        commands = [item.command for item in items if isinstance(item, CommandCall)]
        rest = " ".join((*found.chat.values(), *found.unread.values())).lower()
        patterns = (signs.RESTRICTION if one.who else one.doubted_by for one in commands)
        if rest and any(pattern and re.search(pattern, rest) for pattern in patterns):
            return Certainty.DOUBT
        if found.orders or any(command.who for command in commands):
            return Certainty.DOUBT if found.certainty is Certainty.NONE else found.certainty
        is_changed = found.kinds & {Kind.CORRECTION, Kind.RETRACTION} or found.names_piece
        is_doubted = (is_changed or found.has_lead_in) and any(one.changes for one in commands)
        return Certainty.DOUBT if is_doubted else Certainty.SURE

    def _is_guessed(self) -> bool:
        given, seat = self.given, self.context.seat
        if Kind.LOOSE in self.found.kinds and not self.context.is_careful:
            return True
        if self._corrects_last_mail() or self._may_answer_receipt() or any(map(_has_aside, given)):
            return True
        if self._continues_note():
            return True
        calls = (given[at].items[0] for at in self.found.signature if command_of(given[at].items))
        if any(one.is_guess for one in given) or any(
            isinstance(call, CommandCall) and call.command.changes and " " not in call.text
            for call in calls
        ):
            return True
        texts = [one.text for one in given if one.line.orders]
        is_asked = seat and self.context.is_careful and texts
        return bool(seat and is_asked and seat.interpreter.is_vague(self.found.orders, texts))

    def _unmet(self, items: Sequence[Item]) -> Iterator[tuple[int, Refusal]]:
        """Yield the lines that ask for something which is not among the items, with the reason."""
        found, context = self.found, self.context
        sentences = context.sentences
        if found.orders or any(isinstance(one, CommandCall) and one.command.who for one in items):
            sentences = replace(sentences, may_run_table=False)
        for at, one in enumerate(self.given):
            if not one.is_free or at in found.signature or (found.orders and at in found.places):
                continue
            text = lines.bare(one.text[: lines.LONGEST_LINE])
            usage = sentences.unmet(text, bool(found.orders))
            if not (usage or context.seat or items):
                usage = lines.near_order(text, context.games)
            if usage:
                yield at, usage


def _has_aside(one: Typed) -> bool:
    """A master's reason goes to the whole table, so a further sentence in it may be a slip."""
    call = one.items[0] if one.items else None
    if not (isinstance(call, CommandCall) and call.command.who and not call.command.verbatim):
        return False
    return (
        any(map(signs.NEGATION.search, english.SENTENCE_END.split(one.text)[1:])) and one.is_typed
    )
