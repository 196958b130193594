"""Reads a whole mail: its commands here, and its orders and all other words by the one reader.

The reader's rule holds for commands too. One that changes something is only proposed if the mail
has a word that is not accounted for.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from adjudicator.engine.game import Order
from adjudicator.engine.language import courtesy, frame, reader
from adjudicator.engine.language.choosing import Fit
from adjudicator.engine.language.dictionary import NoGame
from adjudicator.engine.language.reader import Reading
from adjudicator.engine.plans.orders import If, PlanWord
from adjudicator.judge.commands import disputes, master, orders
from adjudicator.judge.reading import everyday, lines, yes_or_no
from adjudicator.judge.reading.marks import with_mark
from adjudicator.judge.reading.outcome import Outcome
from adjudicator.judge.reading.values import Asked, Context, Typed, command_of
from adjudicator.judge.request import CommandCall, GameOrder, Item
from adjudicator.mail.keys import find_keys
from adjudicator.mail.quotes.reader import PASTED

_LETTERS = (master.announce_, disputes.announce_to, disputes.write_to)
_WITHDRAWAL = re.compile(
    r"(?:don't|do not) (?:play|run|use) \w+ (?:\w+ )?(?:after all|any ?more)"
    r"|(?:cancel|scrap|scratch|withdraw|forget|ignore|disregard|drop) (?:my|the|those) "
    r"(?:last |earlier |held |previous )?(?:plan|orders?|move|turn)",
    re.IGNORECASE,
)
_LIMIT = re.compile(r"(?i)[$%]|\b(?:if|unless|lead|safe)\b|\b\d{3,}\b")


def read(typed: Sequence[str | Item], context: Context, corrected: Sequence[Order] = ()) -> Asked:
    """Return what the lines ask for. An item among them has been read before, and stays as it is.

    The lines may be a correction of the `corrected` orders.
    """
    given = _without_lookalikes(_joined(_sorted(typed, context), context))
    found = _read(given, context, corrected)
    for reread in (_with_letters, with_mark, _with_cancel):
        if (more := reread(given, found, context)) != given:
            given, found = more, _read(more, context, corrected)
    more, heard = everyday.read(given, found, context)
    if more != given:
        given, found = more, _read(more, context, corrected)
    asked = everyday.with_heard(Outcome(given, found, context).asked(), heard)
    pasted = (one for one in typed if isinstance(one, str) and one.startswith(PASTED))
    skipped = (*asked.leftover.skipped, *(line.removeprefix(PASTED) for line in pasted))
    return asked._replace(leftover=replace(asked.leftover, skipped=skipped))


def loosely(items: Sequence[Item], context: Context) -> list[Order]:
    """Return what orders that the rules refuse may have meant, if that is legal."""
    given = [item for item in items if isinstance(item, GameOrder)]
    if any(isinstance(one.order, PlanWord) or _LIMIT.search(one.text) for one in given):
        return []  # a looser reading would leave the condition or the limit out
    found = _read([Typed(text) for text in dict.fromkeys(one.typed for one in given)], context)
    return [*found.orders] if context.seat and context.seat.is_legal(found.orders) else []


def says_something(line: str, context: Context) -> bool:
    """Return whether the line has more than courtesy and names."""
    words = re.findall(r"\w+", courtesy.without(line[: lines.LONGEST_LINE]).lower())
    return not set(words) <= {*context.writer.own, *context.writer.others, *courtesy.ADDRESSEES}


def is_ours(line: str) -> bool:
    return line.startswith(PASTED) or bool(find_keys(line))


def _read(given: Sequence[Typed], context: Context, corrected: Sequence[Order] = ()) -> Reading:
    said, seat = [one.line for one in given], context.seat
    if not (corrected or any(one.is_free for one in given)):
        places = [at for at, line in enumerate(said) if line.orders]
        return Reading([order for line in said for order in line.orders], places=places)
    if seat is None:
        return reader.read(said, NoGame(), lambda _: Fit.WHOLE, context.writer)
    return reader.read(said, seat.language, seat.fit, context.writer, corrected)


# What stands as a command or an order


def _sorted(typed: Sequence[str | Item], context: Context) -> Iterator[Typed]:
    for line in typed:
        if isinstance(line, Item):
            yield Typed(line.text, [line], is_typed=False)
            continue
        items = lines.read_line(line, context.games, context.names)
        if command_of(items) is orders.signoff:
            return
        yield Typed("" if not items and is_ours(line) else line.strip(), items)


def _joined(given: Iterator[Typed], context: Context) -> list[Typed]:
    """Make one line of a condition, a limit or a standing order that runs over two."""
    result = list[Typed]()
    for one in given:
        last = result[-1] if result else Typed("")
        text = f"{last.text} {one.text}"
        is_open = last.is_typed and (last.is_free or last.line.orders)
        is_if = any(isinstance(order, If) for order in last.line.orders) and one.line.orders
        found: Sequence[Order] = ()
        if context.seat and is_open and (one.is_free or is_if) and _LIMIT.search(text):
            found = context.seat.language.proper(lines.bare(text[: lines.LONGEST_LINE]))
        if found and (one.is_free or all(order.is_standing for order in found)):
            result[-1] = Typed(text, [GameOrder(str(order), text, order) for order in found])
        else:
            result.append(one)
    return result


def _without_lookalikes(given: list[Typed]) -> list[Typed]:
    """Make free text of 'Press Officer' under a name, and of a remark beginning with 'Note:'."""
    if not any(one.line.is_command for one in given):
        return given
    has_orders = any(one.line.orders for one in given)
    result, is_below_item, is_in_card = list[Typed](), False, False
    for one in given:
        is_card = ":" not in one.text and frame.is_card_line(courtesy.without(one.text[:300]))
        if one.line.is_command and one.is_typed:
            is_remark = has_orders and one.text.startswith(("Note:", "NOTE:", "Comment:"))
            if is_remark or (is_in_card and is_card and "\n" not in one.text):
                one = Typed(one.text)
        if one.text:
            is_in_card = is_below_item and one.is_free and (is_card or is_in_card)
            is_below_item = is_below_item or bool(one.items) or not is_card
        result.append(one)
    return result


# Free text that stands for a command


def _with_letters(given: list[Typed], found: Reading, context: Context) -> list[Typed]:
    """Let a master's text run to the next such text, unless only commands and courtesy follow it.

    Where the text begins on the next line, or goes to a league or the club, they are part of it.
    """
    starts = [at for at, one in enumerate(given) if command_of(one.items) in _LETTERS]
    result = given[: min(starts, default=len(given))]
    for at, end in pairwise([*starts, len(given)]):
        call, later = given[at].items[0], given[at + 1 : end]
        assert isinstance(call, CommandCall)
        more = re.sub(r"\n{3,}", "\n\n", "".join(f"\n{one.text}" for one in later)).rstrip()
        text = call.arguments[-1] or ""
        has_words = any(at < passage.places[0] < end for passage in found.passages)
        is_open = not text or call.command is disputes.announce_to
        if more and given[at].is_typed and (has_words or is_open):
            whole = replace(
                call, text=call.text + more, arguments=(*call.arguments[:-1], text + more)
            )
            result.append(Typed(given[at].text, [whole], is_guess=True))
        else:
            result += given[at:end]
    return result


def _with_cancel(given: list[Typed], found: Reading, context: Context) -> list[Typed]:
    """Read the like of 'Scrap that' as `cancel`, from someone who has orders held."""
    if not (context.seat and context.seat.ahead.held) or any(one.items for one in given):
        return given
    said = [one for one in given if one.is_free and _withdraws(one.text, context)]
    if not said or (found.orders and not found.left_out):
        return given
    cancel = Typed("cancel", [CommandCall("cancel", said[0].text, orders.cancel, (None,))])
    return [cancel, *(one for one in given if one not in said)]


def _withdraws(line: str, context: Context) -> bool:
    text = courtesy.without(line[:200]).strip(" ,.!")
    return bool(_WITHDRAWAL.fullmatch(text)) or yes_or_no.side_of(line, context.writer.own) == "no"
