"""Joins a mail's commands and the reader's orders into items, or says why there are none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from adjudicator.engine.language import english
from adjudicator.engine.language.reader import Certainty, Reading
from adjudicator.judge.commands import orders, press
from adjudicator.judge.reading import lines, yes_or_no
from adjudicator.judge.reading.values import Asked, Context, Typed, command_of
from adjudicator.judge.request import CommandCall, Fault, GameOrder, Item, Leftover

UNCLEAR = "I cannot be sure what that means for your move."
TAKEN_BACK = "That seems to take back what you wrote."
NOT_YET = "Your move seems to be still to come. Send it when you are ready."
CONDITIONAL = "Your move seems to depend on something that I cannot judge."
REGARDLESS = "I cannot judge that condition, so a yes goes ahead without it."
FINAL = (
    "Your last move is final, so I cannot change it. If you mean these orders for your next turn, "
    "send them again without the correction."
)
SEND_AGAIN = "Send just the orders that you mean."
ONE_TURN = "That is for your very next turn, and replaces what you have sent for it."

_LATER_TURN = english.phrases("(?:second|third|2nd|3rd|following|later) (?:turn|go)")
_APOLOGY = re.compile(r"(?i)\W*(?:sorry|soz)\b(?! (?:for|about|to|i'm|i am|all|everyone)\b)")
_IN_CONFIDENCE = english.phrases(r"""
    privately|in private|private(?=\W*[:)\]]| to | for )|in confidence
    just between us|between (?:ourselves|you and \w+)
    psst|(?:don't|do not) tell(?! me)|eyes only|(?<!please )note:
""")


@dataclass
class Outcome:
    given: list[Typed]
    found: Reading
    context: Context

    def asked(self) -> Asked:
        items, leftover = self._items(), self._leftover()
        if refusal := self._refusal(items):
            return Asked((), leftover, refusal)
        if with_fault := self._with_misspelt_order(items):
            return Asked(with_fault, leftover)
        asked = Asked(tuple(items), replace(leftover, certainty=self._certainty(items)))
        note = self._doubt_about_orders() if self.found.orders else ""
        return asked.doubted(note) if note else asked

    def _doubt_about_orders(self) -> str:
        """Say why orders may not be meant as they stand, or not for this table or turn."""
        if self._has_condition:
            return REGARDLESS
        asker, left_out = self.context.asker, " ".join(one.text for one in self.found.passages)
        named = asker.names_in(left_out).values() if left_out else ()
        if other := next((x for x in named if x.kind == "TABLE" and x.value != asker.table), None):
            return f"This is for {asker.table}. For {other.value}, reply to a mail of that game."
        is_later = any(one.is_free and _LATER_TURN.search(one.text) for one in self.given)
        return ONE_TURN if is_later else ""

    def _items(self) -> list[Item]:
        """Put the orders where the last of them was typed, unless each was spelt properly."""
        given, found = self.given, self.found
        proper = [item for one in given for item in one.items if isinstance(item, GameOrder)]
        is_proper = [item.order for item in proper] == list(found.orders)
        typed = {item.order: item.typed for item in proper}
        items: list[Item] = []
        for at, one in enumerate(given):
            items += [item for item in one.items if is_proper or item not in proper]
            if not is_proper and at == max(found.places, default=0):
                items += [GameOrder(str(o), typed.get(o, str(o)), o) for o in found.orders]
        return items

    def _leftover(self) -> Leftover:
        """Quote whole lines, or just the clauses that are left out of a line with orders."""
        found, chat, unread = self.found, list[str](), list[str]()
        for passage in found.passages:
            clauses = [one for one in found.left_out if one.passage == passage]
            text = passage.text
            if found.orders and passage.places[0] in found.places:
                text = ", ".join(dict.fromkeys(one.text for one in clauses))
            (chat if all(one.is_harmless for one in clauses) else unread).append(text)
        if found.certainty is Certainty.UNREAD:
            unread = unread or [one.text for one in self.given if one.is_free][:1]
        guessed = (one.text for one in self.given if one.is_guess and one.items and one.text)
        return Leftover(
            skipped=(*chat, *unread),
            chat=tuple(chat),
            unread=(*unread, *guessed),
            shown=tuple(dict.fromkeys(one.digest for one in found.passages)),
            learnable=tuple(found.learnable),
        )

    def _certainty(self, items: Sequence[Item]) -> Certainty:
        """Return the reader's, unless the mail only reads, or something else makes it a guess."""
        changes = any(isinstance(one, CommandCall) and one.command.changes for one in items)
        if not (self.found.orders or changes):
            return Certainty.FINAL
        is_guess = any(x.is_guess or _has_aside(x) or self._may_be_private(x) for x in self.given)
        if is_guess or self._may_answer_receipt() or self._continues_note():
            return Certainty.GUESS
        certainty = self.found.certainty
        return Certainty.GUESS if certainty is Certainty.UNREAD else certainty

    @property
    def _has_condition(self) -> bool:
        """Whether a condition opens a left-out clause, as against standing in chat."""
        return any(english.CONDITION.search(one.text[:15]) for one in self.found.left_out)

    def _refusal(self, items: Sequence[Item]) -> str:
        found, seat = self.found, self.context.seat
        if any(isinstance(item, Fault) for item in items):
            return ""
        if self._cancels_own_move():
            return f"'cancel' seems to take back the orders above it. {SEND_AGAIN}"
        has_moved = seat and not (seat.is_asked or seat.ahead.held)
        if has_moved and found.orders and self._corrects_last_mail():
            return FINAL
        commands = [item.command for item in items if isinstance(item, CommandCall)]
        has_orders = any(one.line.orders for one in self.given)
        if not found.orders and any(english.RETRACTION.search(x.text) for x in found.left_out):
            is_grave = has_orders or any(command.who for command in commands)
            if is_grave or found.certainty is Certainty.UNREAD:
                return f"{TAKEN_BACK} {SEND_AGAIN}"
        if found.certainty is not Certainty.UNREAD or not (has_orders or (seat and not commands)):
            return ""
        if any(english.puts_off(clause.text) for clause in found.left_out):
            return NOT_YET
        if self._has_condition:
            return f"{CONDITIONAL} {SEND_AGAIN} 'help plans' lists the conditions that I know."
        tokens = [token for clause in found.left_out for token in clause.known]
        question = seat.language.question(tokens) if seat else ""
        return f"{UNCLEAR} {question or SEND_AGAIN}"

    def _with_misspelt_order(self, items: Sequence[Item]) -> tuple[Item, ...]:
        """Add a line that is nearly an order, as the likely cause of there being no legal move.

        The reader has tried its best for a writer with a seat, so then only short lines count.
        """
        seat, found = self.context.seat, self.found
        if not found.left_out or any(not isinstance(one, GameOrder) for one in items):
            return ()
        if items and (not seat or seat.is_legal(found.orders)):
            return ()
        for passage in found.passages:
            bare = lines.bare(passage.text[: lines.LONGEST_LINE])
            is_tried = not seat or len(bare.split()) <= 3
            if is_tried and (usage := lines.near_order(bare, self.context.games)):
                above = sum(len(one.items) for one in self.given[: passage.places[0]])
                return (*items[:above], Fault(bare, passage.text, usage), *items[above:])
        return ()

    def _may_be_private(self, one: Typed) -> bool:
        """Return whether a line for the whole table says that it is for one player, or for none."""
        call = one.items[0] if one.items and one.is_typed else None
        if not (isinstance(call, CommandCall) and call.command in (press.say, press.press)):
            return False
        if call.command is press.press and call.arguments[0]:
            return False
        text = call.arguments[-1][: press.LONGEST_TEXT]
        only = re.findall(r"\b(\w+) only ?[:)\]]", text.lower())
        return bool(_IN_CONFIDENCE.search(text) or set(only) & set(self.context.writer.others))

    def _continues_note(self) -> bool:
        """Return whether orders stand right under a note that may be about them."""
        return any(
            command_of(one.items) is press.note
            and (english.has_stop_word(one.text) or one.text.endswith(":"))
            and below.line.orders
            for one, below in pairwise(self.given)
        )

    def _corrects_last_mail(self) -> bool:
        """Return whether the mail opens with the like of 'Sorry, I meant 9F'."""
        above = self.given[: min(self.found.places, default=-1) + 1]
        texts = [one.text[:300] for one in above if one.is_free]
        return any(english.CORRECTION.search(one) or _APOLOGY.match(one) for one in texts)

    def _may_answer_receipt(self) -> bool:
        """Return whether a 'Yes, thanks' after a sealed vote may be about its receipt."""
        seat = self.context.seat
        if not seat or seat.is_awaited:
            return False
        texts = (self.given[at].text for at in self.found.places)
        return bool(self.found.orders) and any(
            not re.fullmatch(r"(?i)\W*(?:yes|no)\W*", text) and yes_or_no.side_of(text)
            for text in texts
        )

    def _cancels_own_move(self) -> bool:
        """Return whether a `cancel` stands under a move, which would be final before it ran."""
        if all(order.is_standing for order in self.found.orders):
            return False
        top = min(self.found.places, default=0)
        below = (item for one in self.given[top:] for item in one.items)
        calls = (item for item in below if isinstance(item, CommandCall))
        return any(c.command is orders.cancel and c.arguments != ("standing",) for c in calls)


def _has_aside(one: Typed) -> bool:
    """Return whether a master's reason, which the whole table reads, may hold an aside."""
    call = one.items[0] if one.items and one.is_typed else None
    if not (isinstance(call, CommandCall) and call.command.who and not call.command.verbatim):
        return False
    return any(map(english.has_stop_word, english.SENTENCE_END.split(one.text)[1:]))
