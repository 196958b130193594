"""Turns a mail's lines into one step of the log, or into orders that wait for their moment."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine import Attempt, Event, Refusal, Tried
from adjudicator.engine.words import counted, listed
from adjudicator.games.sixteen30.ahead import checks, holding, standing
from adjudicator.games.sixteen30.rules import checking, flow
from adjudicator.games.sixteen30.rules.cards import without
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.orders import (
    Discard,
    Motion,
    Part,
    Shed,
    Special,
    Stance,
    Swap,
    Vote,
)
from adjudicator.games.sixteen30.rules.state import Answer
from adjudicator.games.sixteen30.rules.view import View


def plan(view: View, parts: list[Part], attempt: Attempt) -> Tried:
    """Sort the lines of a mail into an answer, standing orders and orders that wait."""
    lasting: list[Part] = [part for part in parts if isinstance(part, Stance | Shed)]
    rest = [part for part in parts if not isinstance(part, Stance | Shed)]
    lists = holding.early_lists(view, rest)
    rest = [part for part in rest if part not in lists]
    held = holding.hold_lists(view, lists, rest) if lists else []
    sheds, shed_now = of_kind(Shed, parts), None
    if view.decision == "shed" and sheds:
        shed_now = checking.answer(view, sheds)
        # One card named in answer to the question is meant for this once.
        if sheds[0].entries == shed_now.cards:
            lasting = list(of_kind(Stance, parts))
    kept = standing.updated(view, attempt.standing, lasting)
    if shed_now:
        tried = holding.hold(view, rest, attempt) if rest else Tried()
        forecast = (*_forecast(view, shed_now), *tried.forecast)
        tried = replace(tried, now=((Shed(shed_now.cards),),), forecast=forecast)
    elif not rest:
        tried = _apply_stances(view, of_kind(Stance, parts), kept)
    elif view.decision == "vote" and of_kind(Motion, rest):
        tried = _turn_in_a_vote(view, rest, attempt)
    elif view.decision is None or (view.decision == "shed" and of_kind(Motion, rest)):
        tried = holding.hold(view, rest, attempt)
    elif view.mover is None and of_kind(Motion, rest):
        raise holding.not_now(view, of_kind(Motion, rest))
    else:
        tried = _answer(view, rest)
    return replace(tried, later=(*held, *tried.later), standing=kept)


def _turn_in_a_vote(view: View, parts: list[Part], attempt: Attempt) -> Tried:
    """Cast a ballot if the mail begins with one, and hold the turn that follows it.

    A voter may name a motion only to speak of it. So unless an earlier mail gave the ballot, the
    turn must be plainly a whole one: it has its discards, and a motion other than the open one.
    """
    start = next(at for at, part in enumerate(parts) if isinstance(part, Special | Motion))
    ballot, turn = parts[:start], parts[start:]
    if view.sealed and not of_kind(Vote, ballot):
        return holding.hold(view, parts, attempt)
    if view.turns_to_go is None:
        return _answer(view, parts)  # which refuses the turn, and asks for the ballot
    is_whole = of_kind(Discard, turn) and view.motion not in of_kind(Motion, turn)
    if not is_whole or of_kind(Vote, turn) or not of_kind(Vote, ballot):
        raise of_kind(Motion, turn)[0].fault(
            "I need your ballot first: 'yes', 'no' or 'abstain', and any 'play' lines. "
            "To send your turn ahead too, write it below the ballot, with its 'discard' line."
        )
    now = _answer(view, ballot)
    cards = [one.card for one in checking.answer(view, ballot).placings]
    later = holding.hold(replace(view, hand=without(view.hand, cards)), turn, attempt)
    return replace(now, later=later.later)


def released(view: View, parts: list[Part], attempt: Attempt) -> Tried:
    """Run the held lines that are asked for now, or raise `Refusal`."""
    wanted = ("swap", "take") if view.decision == "market" else (view.decision,)
    later = tuple(held for held in attempt.held if held.terms["decision"] not in wanted)
    if len(later) == len(attempt.held):
        return Tried()
    parts = [part for part in parts if isinstance(part, checking.WANTED[view.phase][0])]
    gone = [one for one in of_kind(Swap, parts) if one.give not in (None, *view.hand)]
    if len(gone) < len(of_kind(Swap, parts)):  # the others can do without a card that was played
        parts = [part for part in parts if part not in gone]
    tried = _answer(view, parts)
    for safeguard in checks.ALL:
        attempt.verify(view, safeguard)
    return replace(tried, later=later)


def _answer(view: View, parts: list[Part]) -> Tried:
    checked = checking.answer(view, parts)
    if view.phase in ("swap", "take"):
        checking.check_on_offer(view, parts)
    forecast, notes = _forecast(view, checked), _notes(view, parts, checked)
    return Tried((tuple(parts),), forecast=forecast, notes=notes)


def _apply_stances(view: View, stances: Sequence[Stance], kept: Sequence[str]) -> Tried:
    """Answer an open vote by a new stance, unless the player has sent a ballot for it."""
    if not stances or view.decision != "vote":
        return Tried()
    try:
        stance = standing.stance_for(view, kept)
    except Refusal as refusal:
        return Tried(notes=(refusal.why,) if view.sealed is None else ())
    is_new = stance and stance.scope in [one.scope for one in stances]
    order = standing.ballot(view, stance) if is_new else None
    if order and (view.sealed is None or view.sealed.by_stance):
        return _answer(view, list(order))
    if view.sealed:
        note = f"In the open vote your '{view.sealed.side}' stands, unless you send another ballot."
        return Tried(notes=(note,))
    return Tried()


def _forecast(view: View, answer: Answer) -> tuple[Event, ...]:
    """Return the events up to the count, which would tell of others' stances and of the dice."""
    events = flow.declared(view.board, view.me, view.round, answer)[1] if answer.motion else []
    return (*events, Event("intent", {"phase": view.phase, "answer": answer}, only=view.seat))


def _notes(view: View, parts: Sequence[Part], answer: Answer) -> tuple[str, ...]:
    notes = []
    named = [card for line in of_kind(Discard, parts) for card in line.cards]
    if surplus := named[len(answer.cards) :]:
        due = counted(len(answer.cards), "discard")
        notes.append(f"You owe only {due}, so you keep {listed(surplus)}.")
    halves = (answer.swaps, answer.take)
    if view.phase == "market" and view.me not in view.awaited and None in halves:
        other = "swap" if answer.swaps is None else "take"
        notes.append(f"This replaces your whole earlier answer, so send '{other}' again too.")
    return tuple(notes)
