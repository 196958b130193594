"""Turns a mail's lines into one step of the log, or into orders that wait for their moment."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine.game import Ahead, Event, Move, Order, Plan, Refusal
from adjudicator.engine.plans.turns import Stopped
from adjudicator.engine.words import counted, listed
from adjudicator.games.sixteen30.ahead import holding, standing
from adjudicator.games.sixteen30.language import grammar
from adjudicator.games.sixteen30.rules import checking, flow, naming
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.orders import Discard, Part, Shed, Stance, War
from adjudicator.games.sixteen30.rules.state import Answer
from adjudicator.games.sixteen30.rules.view import View


def plan(view: View, orders: Sequence[Order], ahead: Ahead) -> Plan:
    parts = naming.resolve(view, grammar.numbered(orders))
    lasting: list[Part] = [part for part in parts if isinstance(part, Stance | Shed)]
    rest = [part for part in parts if not isinstance(part, Stance | Shed)]
    if lists := holding.early_lists(view, rest):
        rest = [part for part in rest if part not in lists]
        ahead = holding.hold_lists(view, lists, rest, ahead)
    sheds, shed_now = of_kind(Shed, parts), None
    if view.decision == "shed" and sheds:
        shed_now = checking.answer(view, sheds)
        # One card named in answer to the question is meant for this once.
        if sheds[0].entries == shed_now.cards:
            lasting = list(of_kind(Stance, parts))
    ahead = replace(ahead, standing=standing.updated(view, ahead.standing, lasting))
    if shed_now:
        later = holding.hold(view, rest, ahead) if rest else Plan(ahead=ahead)
        forecast = (*_forecast(view, shed_now), *later.forecast)
        return replace(later, now=((Shed(shed_now.cards),),), forecast=forecast)
    if not rest:
        return _apply_stances(view, of_kind(Stance, parts), ahead)
    has_voted = view.decision == "vote" and view.sealed is not None
    if view.decision is None or ((view.decision == "shed" or has_voted) and of_kind(War, rest)):
        return holding.hold(view, rest, ahead)
    return answer(view, rest, ahead)


def answer(view: View, parts: list[Part], ahead: Ahead) -> Plan:
    checked = checking.answer(view, parts)
    if view.phase in ("swap", "take"):
        checking.check_on_offer(view, parts)
    return Plan((tuple(parts),), ahead, _forecast(view, checked), _notes(view, parts, checked))


def _apply_stances(view: View, stances: Sequence[Stance], ahead: Ahead) -> Plan:
    """A new stance answers an open vote, unless the player has sent a ballot for it."""
    if not stances or view.decision != "vote":
        return Plan(ahead=ahead)
    try:
        stance = standing.stance_for(view, ahead.standing)
    except Refusal as refusal:
        return Plan(ahead=ahead, notes=(refusal.why,) * (view.sealed is None))
    is_new = stance and stance.powers in [one.powers for one in stances]
    order = standing.ballot(view, stance) if is_new else None
    if order and (view.sealed is None or view.sealed.by_stance):
        return answer(view, list(order), ahead)
    if view.sealed:
        note = f"In the open vote your '{view.sealed.side}' stands, unless you send another ballot."
        return Plan(ahead=ahead, notes=(note,))
    return Plan(ahead=ahead)


def _forecast(view: View, answer: Answer) -> tuple[Event, ...]:
    """It stops short of the count, which would tell of other seats' stances and of the dice."""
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


def resume(view: View, ahead: Ahead) -> Plan:
    order: Move | None = None
    if view.decision == "shed" and (card := standing.card_to_shed(view, ahead.standing)):
        order = (Shed((card,)),)
    elif view.decision == "vote":
        try:
            order = standing.ballot(view, standing.stance_for(view, ahead.standing))
        except Refusal as refusal:
            return Plan(ahead=ahead, notes=(refusal.why,))
    if order:
        return Plan((order,), ahead, by_standing=True)
    wanted = ("swap", "take") if view.decision == "market" else (view.decision,)
    due = [one for one in ahead.held if one.turn == view.turn and one.terms["decision"] in wanted]
    ahead = replace(ahead, held=tuple(one for one in ahead.held if one not in due))
    parts, notes, why = list[Part](), list[str](), ""
    for held in due:
        try:
            parts += holding.released(view, held)
        except Refusal as refusal:
            notes.append(f"I did not carry out '{held.order}'. {(why := refusal.why)}")
    if why and not parts:
        return Stopped(ahead=ahead, notes=tuple(notes), why=why)
    if not parts:
        return Plan(ahead=ahead)
    notes += ["I carried out the turn that you sent ahead."] * (view.decision == "turn")
    result = answer(view, parts, ahead)
    return replace(result, forecast=(), notes=(*notes, *result.notes))
