"""Reads a reply to a mail that asked for a yes or a no. `confirm` asks, and acts on the answer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from adjudicator.engine.game import AnyGame, Order, Refusal
from adjudicator.engine.language import signs
from adjudicator.engine.language.reader import Fit
from adjudicator.judge.commands import lobby
from adjudicator.judge.reading import free_text, lines
from adjudicator.judge.reading.typed import Context, Reading, side_of
from adjudicator.judge.request import CommandCall, GameOrder, Item
from adjudicator.store.tables import OutboundRow, PendingRow

Side = Literal["yes", "no"]

_OPENING = re.compile(
    r"\W*(?:yes|yep|yeah|ok|no|nope|not quite|almost|nearly)\b(?:\W+but\b|[,.!:;-])\W*", re.I
)


_ACCEPTANCE = re.compile(
    r"(?:(?:yes(?: please)?|sure|count me in|i'm in|i'd love to)[,.!] ?)+(?:but |and )?(.+)", re.I
)
_ADDITION = re.compile(r"\W*(?:also|and|plus|add|oh and)\b|.*\b(?:too|as well)\W*$", re.I)

TOO_LATE = (
    "That mail of mine is settled already, so a no comes too late for it. If it was carried out, "
    "it is done."
)


class Answered(NamedTuple):
    reading: Reading
    side: Side | None = None


def read(
    typed: Sequence[str], question: PendingRow | None, key: OutboundRow | None, context: Context
) -> Answered:
    """What was waiting takes the place of a yes, so the rest of the mail can still bear on it."""
    if not (question or (key and key.pending_id)):
        return Answered(free_text.read(typed, context))
    if question and question.is_invitation:
        typed = [part for line in typed for part in _acceptance_apart(line)]
    sides = {line: side for line in typed if (side := _side(line, question, context))}
    if question is None:
        # A second yes or no to a question of ours must not be taken for a game's ballot.
        others = (x for x in typed if x not in sides and lines.is_order(x, context.games))
        if not sides or any(others):
            return Answered(free_text.read(typed, context))
        return Answered(
            Reading(refusal=TOO_LATE)
            if "no" in sides.values()
            else free_text.read(["confirm"], context)
        )
    if not sides:
        is_reading = question.is_reading and context.seat
        return Answered(
            _changed(typed, question, context) if is_reading else free_text.read(typed, context)
        )
    _check_one_meaning(typed, sides, question, context)
    first, side = next(iter(sides.items()))
    at, below = typed.index(first), [x for x in typed[typed.index(first) :] if x not in sides]
    if side == "no":
        return Answered(_after_no([*typed[:at], *below], question, context), side)
    yes = lines.consent(first)
    retyped = {lines.bare(line).lower().partition(" as ")[0] for line in below}
    waiting = _waiting(question, context, yes[1] if yes else None)
    waiting = [item for item in waiting if item.text.lower() not in retyped]
    return Answered(free_text.read([*typed[:at], *waiting, *below], context), side)


def _acceptance_apart(line: str) -> list[str]:
    """Make two lines of the like of 'Count me in! I am away until May'."""
    found = _ACCEPTANCE.fullmatch(line) if not lines.consent(line) else None
    if not found or signs.NEGATION.search(found[1]):
        return [line]
    nick = re.fullmatch(
        r"(?i)(?:please )?(?:call me|my name is) ([\w -]+?)(?: please)?\W*", found[1]
    )
    return [f"yes, as {nick[1]}"] if nick else ["yes", found[1]]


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


def _side(line: str, question: PendingRow | None, context: Context) -> Side | None:
    if lines.consent(line):
        return "yes"
    if lines.declines(line):
        return "no"
    is_undo = lines.bare(line).lower() == "undo" and not context.sentences.names.is_of_master
    if is_undo and question and question.runs_at:
        return "no"
    has_held = context.seat and context.seat.ahead.held
    is_no = question and question.is_reading and not has_held
    is_command = lines.bare(line).lower() == "cancel" and not is_no
    return None if is_command else side_of(line, context.own)


def _waiting(question: PendingRow, context: Context, nick: str | None) -> list[Item]:
    if not question.is_invitation:
        return waiting_items(question, context.games)
    text = question.lines[0] + (f" as {nick}" if nick else "")
    return [CommandCall(text, text, lobby.join, (question.game_name, nick))]


def _check_one_meaning(
    typed: Sequence[str], sides: dict[str, Side], question: PendingRow, context: Context
) -> None:
    """Where a game has ballots, a yes may answer the game or the judge."""
    games, first = context.games, next(iter(sides))
    orders = [
        line
        for line in typed
        if any(isinstance(item, GameOrder) for item in lines.read_line(line, games))
    ]
    if len(orders) > 1 and set(sides) <= set(orders) and not question.is_invitation:
        raise Refusal(
            f"I cannot tell whether '{first}' answers my question or is part of your "
            "orders. Send it alone to answer me, or reply to a report with new orders."
        )
    if len(set(sides.values())) > 1:
        raise Refusal("Your mail says both yes and no. Send just the one that you mean.")
    items = waiting_items(question, games) if question.is_reading else []
    waiting = {one.order for one in items if isinstance(one, GameOrder)}
    is_revote = context.seat and not (context.seat.is_awaited or question.runs_at)
    if is_revote and lines.declines(first) and waiting & set(as_orders("no", games)):
        raise Refusal(
            f"'{first}' could be your new vote, or could refuse my proposal of it. To change your "
            "vote, reply 'confirm'. If you send nothing, your earlier vote counts."
        )
    is_plain_yes = sides[first] == "yes" and not any("confirm" in line.lower() for line in sides)
    if is_plain_yes and is_turned_round(items, games):
        raise Refusal(
            f"'{first}' could be a vote too, and the opposite of what is waiting. To vote for the "
            "motion, reply 'I vote yes'."
        )


def _after_no(rest: Sequence[str], question: PendingRow, context: Context) -> Reading:
    """A no needs no reason, and one that is given may say what was meant."""
    found = _changed(rest, question, context) if question.is_reading and context.seat else None
    found = found or free_text.read(rest, context)
    return found._replace(refusal="") if not found.items else found


def _changed(typed: Sequence[str], question: PendingRow, context: Context) -> Reading:
    """Read new orders, or else a correction of those that are waiting."""
    assert context.seat
    at = next((at for at, line in enumerate(typed) if line), 0)
    opening = _OPENING.match(typed[at]) if typed else None
    rest = [*typed[:at], typed[at][opening.end() :], *typed[at + 1 :]] if opening else typed
    alone, waiting = free_text.read(rest, context), waiting_items(question, context.games)
    if alone.items and not alone.orders:
        return alone
    fit = context.seat.fit(alone.orders) if alone.orders else Fit.ILLEGAL
    if fit is Fit.ILLEGAL or (opening and fit is Fit.PART):
        adds = any(map(_ADDITION.match, rest[at : at + 1]))
        revised = free_text.read([*waiting, *["correction"] * (not adds), *rest], context)
        is_new = [item.text for item in revised.items] != question.lines
        if is_new and revised.orders and context.seat.fit(revised.orders) is not Fit.ILLEGAL:
            unread = tuple(line for line in revised.leftover.unread if line != "correction")
            return revised._replace(leftover=replace(alone.leftover, unread=unread)).doubted()
    is_yes = set(as_orders("yes", context.games)) & set(alone.orders)
    says_vote = any("vote" in line.lower() for line in rest)
    may_be_answer = is_yes and not says_vote and is_turned_round(waiting, context.games)
    return alone.doubted() if alone.items and (opening or may_be_answer) else alone
