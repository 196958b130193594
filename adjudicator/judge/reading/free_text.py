"""Accounts for every typed line: as a command, as orders, as courtesy, or as something left over.

`lines` sorts what is spelt properly, `engine.sentences` reads the rest, and `weighing` joins the
two. None of them needs a database.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from adjudicator.engine.game import Order
from adjudicator.engine.language import courtesy, english
from adjudicator.engine.language.reader import Fit
from adjudicator.engine.language.understand import Certainty, Understood, understand
from adjudicator.engine.plans.orders import PlanWord
from adjudicator.judge.commands import disputes, master, orders
from adjudicator.judge.reading import lines, plan_lines
from adjudicator.judge.reading.marks import with_verdict
from adjudicator.judge.reading.typed import Context, Reading, Typed, command_of, side_of
from adjudicator.judge.reading.weighing import Weighing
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


def read(typed: Sequence[str | Item], context: Context) -> Reading:
    """Read a mail. An item among the lines has been read before, and is taken as it is."""
    pasted = [one for one in typed if isinstance(one, str) and one.startswith(PASTED)]
    given = list(_sorted(typed, context))
    given, found = _with_plan(given, context)
    for reread in (_with_letters, with_verdict, _with_cancel, _with_sentences):
        if (more := reread(given, found, context)) != given:
            given, found = more, _understand(more, context)
    reading = Weighing(given, found, context).reading()
    skipped = (*reading.leftover.skipped, *(line.removeprefix(PASTED) for line in pasted))
    return reading._replace(leftover=replace(reading.leftover, skipped=skipped))


def loosely(items: Sequence[Item], context: Context) -> list[Order]:
    """Return what orders that the rules refuse may have meant, if that is legal."""
    given = [item for item in items if isinstance(item, GameOrder)]
    if any(isinstance(o.order, PlanWord) or plan_lines.SIGN.search(o.text) for o in given):
        return []  # a looser reading would leave the condition or the limit out
    texts = dict.fromkeys(item.typed for item in given)
    found = _understand([Typed(text) for text in texts], context)
    if context.seat and found.orders and found.certainty is not Certainty.NONE:
        return [] if context.seat.fit(found.orders) is Fit.ILLEGAL else [*found.orders]
    return []


def _sorted(typed: Sequence[str | Item], context: Context) -> Iterator[Typed]:
    for line in typed:
        if isinstance(line, Item):
            yield Typed(line.text, [line], is_typed=False)
            continue
        items = lines.read_line(line, context.games, context.sentences.names)
        if command_of(items) is orders.signoff:
            return
        is_ours = not items and (line.startswith(PASTED) or find_keys(line))
        yield Typed("" if is_ours else line.strip(), items)


def _understand(given: Sequence[Typed], context: Context) -> Understood:
    if not any(one.is_free for one in given):
        places = [at for at, one in enumerate(given) if one.line.orders]
        return Understood(
            [order for at in places for order in given[at].line.orders], places=places
        )
    seat, said = context.seat, [one.line for one in given]
    if seat is None:
        return understand(said, None, lambda _: Fit.WHOLE, context.own, context.others)
    return understand(said, seat.interpreter, seat.fit, context.own, context.others)


def _with_plan(given: list[Typed], context: Context) -> tuple[list[Typed], Understood]:
    """An 'otherwise' or 'if' in free text counts as a plan's only if that makes a legal plan."""
    if seat := context.seat:
        given = plan_lines.joined(given, seat.position.game)
        if (parts := plan_lines.split(given, seat.position.game)) != given:
            found = _understand(parts, context)
            is_plan = plan_lines.is_plan(found.orders, seat.position.game)
            is_read = is_plan and not found.unread and found.certainty is not Certainty.NONE
            if is_read and seat.fit(found.orders) is not Fit.ILLEGAL:
                return parts, found
    return given, _understand(given, context)


def _with_letters(given: list[Typed], found: Understood, context: Context) -> list[Typed]:
    """A master's text runs to the next such text, unless only commands and courtesy follow it.

    Where the text begins on the next line, or goes to a league or the club, they are part of it.
    """
    starts = [at for at, one in enumerate(given) if command_of(one.items) in _LETTERS]
    result = given[: min(starts, default=len(given))]
    for at, end in pairwise([*starts, len(given)]):
        call, later = given[at].items[0], given[at + 1 : end]
        assert isinstance(call, CommandCall)
        more = re.sub(r"\n{3,}", "\n\n", "".join(f"\n{one.text}" for one in later)).rstrip()
        text = call.arguments[-1] or ""
        has_words = any(at < place < end for place in (*found.chat, *found.unread))
        is_open = not text or call.command is disputes.announce_to
        if more and given[at].is_typed and (has_words or is_open):
            whole = replace(
                call, text=call.text + more, arguments=(*call.arguments[:-1], text + more)
            )
            result.append(Typed(given[at].text, [whole], is_guess=True))
        else:
            result += given[at:end]
    return result


def _with_cancel(given: list[Typed], found: Understood, context: Context) -> list[Typed]:
    """Held orders could run before a yes, and to cancel them only has their writer asked again."""
    if not (context.seat and context.seat.ahead.held) or any(one.items for one in given):
        return given
    said = [one for one in given if one.is_free and _withdraws(one.text, context)]
    if not said or (found.orders and found.certainty is not Certainty.NONE):
        return given
    cancel = Typed("cancel", [CommandCall("cancel", said[0].text, orders.cancel, (None,))])
    return [cancel, *(one for one in given if one not in said)]


def _withdraws(line: str, context: Context) -> bool:
    text = courtesy.without(line[:200]).strip(" ,.!")
    return bool(_WITHDRAWAL.fullmatch(text)) or side_of(line, context.own) == "no"


def _with_sentences(given: list[Typed], found: Understood, context: Context) -> list[Typed]:
    """Make a command of each sentence that asks for one."""
    result = []
    for at, one in enumerate(given):
        asked, rest = list[Typed](), list[str]()
        if one.is_free and at not in found.signature and len(one.text) <= lines.LONGEST_LINE:
            for sentence in english.SENTENCE_END.split(lines.unlisted(one.text)):
                calls, is_sure = context.sentences.read(sentence)
                changes = any(call.command.changes for call in calls)
                is_move = found.orders and at in found.places and not _is_about_absence(calls)
                if calls and (changes or not found.orders) and not is_move:
                    asked.append(
                        Typed(sentence, calls, changes and not (is_sure and not found.orders))
                    )
                else:
                    rest.append(sentence)
        result += [*asked, Typed(" ".join(rest))] if asked else [one]
    return result


def _is_about_absence(calls: Sequence[CommandCall]) -> bool:
    return any(call.command.word == "away" for call in calls)
