"""Reads a reply to a mail that asked for a yes or a no. `questions.ask` acts on the answer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from adjudicator.engine.game import AnyGame, Order, Refusal
from adjudicator.engine.language import english
from adjudicator.engine.language.choosing import Fit
from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.commands import lobby
from adjudicator.judge.reading import free_text, lines, second_thoughts, talk, yes_or_no
from adjudicator.judge.reading.values import Asked, Context, proposal
from adjudicator.judge.reading.yes_or_no import Opening, Side
from adjudicator.judge.request import CommandCall, GameOrder, Item
from adjudicator.notices import News, Receipt, Report
from adjudicator.notices.asking import Query
from adjudicator.store.tables import OutboundRow, PendingRow

_NICK = re.compile(r"(?i)(?:please )?(?:as|call me|my name is) (.+?)(?:,? please)?[.!]*")
_NO_NICKS = english.listing("""
    usual, always, ever, before, promised, discussed, agreed, planned, arranged, requested
""")
_AROUND_A_COMMAND = english.listing("i, want, to, do, the, game, it, him, her, them, please, now")
_BUT = re.compile(r"(?i)(?:but|and|except|only|though|with|make (?:it|that))\b")

TOO_LATE = (
    "That mail of mine is settled already, so a no comes too late for it. If it was carried out, "
    "it is done."
)
ONLY_YES = "Your yes came with words that may limit it. If they do not, send the yes alone."


class Answered(NamedTuple):
    asked: Asked
    side: Side | None = None


def read(
    typed: Sequence[str], question: PendingRow | None, key: OutboundRow | None, context: Context
) -> Answered:
    """Read a reply. What was waiting takes the place of a yes, so the rest can still bear on it."""
    typed = [part for line in typed for part in lines.apart_from_preview(line, context.games)]
    if not (question or (key and key.pending_id)):
        reply = talk.read(typed, context) or _as_shown(typed, context)
        return Answered(reply or second_thoughts.read(typed, context))
    openings = _openings(typed, question, context)
    if question is None:
        return Answered(_after_settled(typed, openings, context))
    if not openings:
        return Answered(_in_its_place(typed, question, context))
    _check_one_meaning(typed, openings, question, context)
    at, first = next(iter(openings.items()))
    rest = [openings[place].rest if place in openings else one for place, one in enumerate(typed)]
    if first.side == "yes":
        return Answered(_after_yes(rest, at, question, context), "yes")
    found = _in_its_place(rest, question, context)
    if first.rest and found.orders:
        found = found.doubted()
    return Answered(found if found.items else found._replace(refusal=""), "no")


def _as_shown(typed: Sequence[str], context: Context) -> Asked | None:
    """Propose what a refusal has shown as acceptable, or news as a way to agree, for a bare yes."""
    if not (letter := context.asker.answered()):
        return None
    shown = [one.agreement for one in letter.all(News) if one.agreement]
    if letter.first(Report) or letter.first(Receipt):
        can_vote = as_orders("yes", context.games)
        shown = [line for one in letter.all(Receipt) for line in one.mended if not can_vote]
    if not shown:
        return None
    sides = {line: yes_or_no.side_of(line, context.writer.own) for line in typed}
    said = [side for line, side in sides.items() if side or free_text.says_something(line, context)]
    if said != ["yes"]:
        return None
    return proposal(shown, context.games)


def waiting_items(question: PendingRow, games: Sequence[AnyGame]) -> list[Item]:
    return lines.read_stored(question.lines, games)


def is_turned_round(items: Sequence[Item], games: Sequence[AnyGame]) -> bool:
    """Return whether `yes` is an order too, and the items give another in its place."""
    given = (item.order for item in items if isinstance(item, GameOrder))
    return any(
        one.answers == yes.answers and one != yes
        for one in given
        for yes in as_orders("yes", games)
    )


def as_orders(word: str, games: Sequence[AnyGame]) -> list[Order]:
    return [order for game in games for order in game.grammar.parse(word)]


def _openings(
    typed: Sequence[str], question: PendingRow | None, context: Context
) -> dict[int, Opening]:
    """Return the lines that are a yes or a no. Only the first that says anything may go on."""
    found, is_first = dict[int, Opening](), True
    for at, line in enumerate(typed):
        opening = _opening(line, question, context)
        if opening and (is_first or not opening.rest):
            found[at] = opening
        is_first = is_first and not (opening or free_text.says_something(line, context))
    return found


def _opening(line: str, question: PendingRow | None, context: Context) -> Opening | None:
    word = lines.bare(line).lower()
    if word == "undo" and question and question.runs_at:
        return Opening("no", "")
    has_held = context.seat and context.seat.ahead.held
    if word == "cancel" and (has_held or not (question and question.is_reading)):
        return None
    is_invited = bool(question and question.is_invitation)
    found = yes_or_no.opening(lines.unlisted(line), context.writer.own, is_invited)
    if not (found and found.side == "yes" and question) or is_invited:
        return found
    is_plain = english.PLAIN_YES.search(line.removesuffix(found.rest))
    return found if is_plain or not _needs_plain_yes(found, question, context) else None


def _needs_plain_yes(opening: Opening, question: PendingRow, context: Context) -> bool:
    """Return whether an 'ok' may only acknowledge what the judge has said.

    That is so if the question was repeated under an answer, and in "ok, I'll stay" to a warning.
    """
    letter = context.asker.answered()
    receipt = letter.first(Receipt) if letter and letter.first(Query) else None
    return bool((receipt and receipt.result != "held") or (opening.rest and _is_grave(question)))


def _after_settled(typed: Sequence[str], openings: dict[int, Opening], context: Context) -> Asked:
    """Read a mail about a settled question, so that a second yes is not taken for a ballot."""
    sides = {at: one.side for at, one in openings.items() if not one.rest}
    others = (line for at, line in enumerate(typed) if at not in sides)
    if not sides or any(lines.is_order(line, context.games) for line in others):
        return second_thoughts.read(typed, context)
    if "no" in sides.values():
        return Asked(refusal=TOO_LATE)
    return free_text.read(["confirm"], context)


def _after_yes(rest: list[str], at: int, question: PendingRow, context: Context) -> Asked:
    """Go ahead beside harmless chat, and beside whatever the question has shown already."""
    waiting = shown = waiting_items(question, context.games)
    if question.is_invitation:
        nick = _nick_in(rest[at], context)
        is_spent = nick or lines.bare(rest[at]).lower() in english.FILLERS
        waiting, rest[at] = [_joining(question, nick)], "" if is_spent else rest[at]
    elif _repeats_command(rest[at], waiting):
        rest[at] = ""
    retyped = {lines.bare(line).lower().partition(" as ")[0] for line in rest[at:]}
    waiting = [item for item in waiting if item.text.lower() not in retyped]
    if _BUT.match(rest[at]) and (changed := free_text.read(rest, context)).leftover.is_amendment:
        return changed
    writer = context.writer._replace(learnt={*context.writer.learnt, *question.shown})
    context = replace(context, writer=writer)
    is_but = rest[at].lower().startswith("but")
    if is_but and (corrected := second_thoughts.corrected(rest, shown, context)):
        return corrected
    if english.ADDITION.match(rest[at]) or rest[at].lower().startswith("but "):
        rest[at] = re.sub(r"(?i)^(?:but|and) ", "", rest[at])
    found = free_text.read([*rest[:at], *waiting, *rest[at:]], context)
    found = _said_once(found, waiting, context)
    if found.leftover.certainty is not Certainty.CHAT or len(found.items) > len(waiting):
        return found
    below = takewhile(lambda x: not x or free_text.says_something(x, context), rest[at + 1 :])
    has_more = bool(rest[at] or any(below))  # what follows a sign-off is a signature
    has_reservation = any(map(english.RESERVATION.search, found.leftover.chat))
    if has_reservation or (has_more and _is_grave(question)):
        return found.doubted(ONLY_YES)
    return found._replace(leftover=replace(found.leftover, certainty=Certainty.FINAL))


def _repeats_command(text: str, waiting: Sequence[Item]) -> bool:
    """Return whether it only says a waiting command again, as 'abort the game' does."""
    own = " ".join(one.text for one in waiting if isinstance(one, CommandCall)).lower().split()
    words = set(lines.bare(text).lower().split())
    return bool(own) and own[0] in words and words <= {*own, *_AROUND_A_COMMAND}


def _is_grave(question: PendingRow) -> bool:
    """Return whether it asks about a master's act, or what else is hard to take back."""
    commands = Asked(tuple(waiting_items(question, ()))).commands
    is_from_another = question.asked_by is not None and not question.is_invitation
    acts = (one for one in commands if one.who and one.changes and not one.verbatim)
    return is_from_another or any(one.confirms for one in commands) or any(acts)


def _said_once(found: Asked, waiting: Sequence[Item], context: Context) -> Asked:
    """Leave out what a reply says again in other words, where it could not be done twice."""
    orders = [item for item in waiting if isinstance(item, GameOrder)]
    is_repeated = len(found.orders) > len(orders) and {*found.orders} == {x.order for x in orders}
    if not (is_repeated and context.seat) or context.seat.is_legal(found.orders):
        return found
    others = (item for item in found.items if not isinstance(item, GameOrder))
    return found._replace(items=(*others, *orders))


def _nick_in(text: str, context: Context) -> str | None:
    """Return the name in the like of 'as Cyril'. There is none in 'as usual' or 'as promised'."""
    if not (found := _NICK.fullmatch(text)):
        return None
    nick = found[1]
    if not (text.lower().startswith("as ") and nick[0].islower()) or nick in context.writer.own:
        return nick
    return None if " " in nick or nick in _NO_NICKS else nick


def _joining(invitation: PendingRow, nick: str | None) -> CommandCall:
    text = f"{invitation.lines[0]} as {nick}" if nick else invitation.lines[0]
    return CommandCall(text, text, lobby.join, (invitation.game_name, nick))


def _in_its_place(typed: Sequence[str], question: PendingRow, context: Context) -> Asked:
    """Read a new request, or else a correction of the orders that are waiting."""
    alone = free_text.read(typed, context)
    is_final = alone.leftover.certainty is Certainty.FINAL
    if not (question.is_reading and context.seat) or (
        alone.items and not alone.orders and is_final
    ):
        return alone
    waiting = waiting_items(question, context.games)
    is_addition = second_thoughts.is_addition(typed)
    fit = context.seat.fit(alone.orders) if alone.orders else Fit.ILLEGAL
    is_only_part = fit is Fit.PART and not any(lines.is_order(x, context.games) for x in typed)
    if is_addition or fit is Fit.ILLEGAL or is_only_part:
        alone = second_thoughts.corrected(typed, waiting, context) or alone
    is_yes = set(as_orders("yes", context.games)) & set(alone.orders)
    says_vote = any("vote" in line.lower() for line in typed)
    if is_yes and not says_vote and is_turned_round(waiting, context.games):
        return alone.doubted()
    return alone


def _check_one_meaning(
    typed: Sequence[str], openings: dict[int, Opening], question: PendingRow, context: Context
) -> None:
    """Raise `Refusal` where a yes or a no may answer either the judge or a game's ballot."""
    games, (at, opening) = context.games, next(iter(openings.items()))
    first = typed[at]
    orders = [
        place
        for place, line in enumerate(typed)
        if any(isinstance(item, GameOrder) for item in lines.read_line(line, games))
    ]
    has_more = len(orders) > 1 or (orders and opening.rest)
    if has_more and set(openings) <= set(orders) and not question.is_invitation:
        raise Refusal(
            f"I cannot tell whether '{first}' answers my question or is part of your "
            "orders. Send it alone to answer me, or reply to a report with new orders."
        )
    if len({one.side for one in openings.values()}) > 1:
        raise Refusal("Your mail says both yes and no. Send just the one that you mean.")
    items = waiting_items(question, games) if question.is_reading else []
    waiting = {one.order for one in items if isinstance(one, GameOrder)}
    is_revote = context.seat and not (context.seat.is_awaited or question.runs_at)
    if is_revote and at in orders and opening.side == "no" and waiting & {*as_orders("no", games)}:
        raise Refusal(
            f"'{first}' could be your new vote, or could refuse my proposal of it. To change your "
            "vote, reply 'confirm'. If you send nothing, your earlier vote counts."
        )
    says_confirm = any("confirm" in typed[place].lower() for place in openings)
    if opening.side == "yes" and not says_confirm and is_turned_round(items, games):
        raise Refusal(
            f"'{first}' could be a vote too, and the opposite of what is waiting. To vote for the "
            "motion, reply 'I vote yes'."
        )
