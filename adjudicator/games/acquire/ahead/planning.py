"""Turns a mail's orders, or those held from an earlier mail, into steps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from adjudicator.engine.game import Ahead, Held, Order, Plan, Refusal
from adjudicator.engine.plans.turns import News, Stopped
from adjudicator.engine.words import listed
from adjudicator.games.acquire.ahead import standing, terms
from adjudicator.games.acquire.ahead.rehearsal import Rehearsal
from adjudicator.games.acquire.ahead.script import Script, Wish, collect
from adjudicator.games.acquire.language import grammar
from adjudicator.games.acquire.rules.orders import (
    Buy,
    Choose,
    Dispose,
    EndGame,
    Play,
    Power,
    Standing,
)
from adjudicator.games.acquire.rules.view import View


def plan(view: View, orders: Sequence[Order], ahead: Ahead) -> Plan:
    if view.decision is None:
        raise Refusal("The game is over.")
    kept, wishes, notes = ahead.standing, list[Wish[Any]](), list[str]()
    if given := [order for order in orders if isinstance(order, Standing)]:
        kept = standing.cleared(view, kept, given)
    for line, order in enumerate(orders):
        try:
            if isinstance(order, Standing):
                kept = standing.add(view, kept, order)
                if (how := order.how) and not (
                    isinstance(how.sell, str) or isinstance(how.keep, str)
                ):
                    then = "keep your shares" if view.options.pace == "postal" else "be asked"
                    notes.append(
                        f"'{how.split}' may not settle all that you then hold, and you would "
                        f"{then}. Add 'sell rest' or 'keep rest' to prevent that."
                    )
            else:
                wishes.append(Wish(order, (line,)))
        except Refusal as refusal:
            raise refusal.about((line,), []) from None
    if not wishes:
        return Plan(ahead=Ahead(ahead.held, kept), notes=tuple(notes))
    script, walk = collect(view, wishes), Rehearsal(view, kept)
    walk.run(script)
    answered: list[Order] = [order for (order,) in walk.now]
    answered += [
        grammar.parse(view.options, held.order) for held in walk.held if held.turn == view.turn
    ]
    old = [held for held in ahead.held if not _replaced(held, view, script, answered)]
    held = sorted(old + walk.held, key=lambda held: held.turn)
    result = walk.as_plan(Ahead(tuple(held), kept))
    return replace(result, forecast=tuple(walk.forecast), notes=(*notes, *walk.notes))


def _replaced(held: Held, view: View, script: Script, answered: list[Order]) -> bool:
    """A new tile or power replaces the whole turn; any other line replaces its own kind."""
    old = grammar.parse(view.options, held.order)
    if isinstance(old, Dispose) and held.turn == view.turn:
        if any(isinstance(order, Dispose) and order.chain == old.chain for order in answered):
            return True
        if old.chain in view.to_dispose:
            return False
    if script.power or script.tiles:
        return True
    if held.turn != view.turn:
        return False
    if isinstance(old, Choose):
        return any(wish.order.decision == old.decision for wish in script.current.choices)
    return (
        bool(script.buy) if isinstance(old, Buy) else isinstance(old, EndGame) and bool(script.turn)
    )


def resume(view: View, ahead: Ahead, news: News) -> Plan:
    due = [held for held in ahead.held if held.turn == view.turn]
    later = tuple(held for held in ahead.held if held.turn != view.turn)
    notes, why = list[str](), ""
    while due:
        try:
            walk = rehearse_held(view, due, ahead.standing, news)
        except Refusal as refusal:
            dropped = _spoilt(view, due, refusal)
            quoted = listed(f"'{held.order}'" for held in dropped)
            notes.append(f"I did not carry out {quoted}. {refusal.why}")
            due, why = [held for held in due if held not in dropped], refusal.why
        else:
            if walk.now:
                left = Ahead((*walk.held, *later), ahead.standing)
                if view.is_untouched:
                    notes.append("I carried out the turn that you sent ahead.")
                return Plan(tuple(walk.now), left, notes=tuple(notes))
            break
    result = Plan(ahead=Ahead((*due, *later), ahead.standing), notes=tuple(notes))
    if why:
        return Stopped(ahead=result.ahead, notes=result.notes, why=why)
    if view.decision == "dispose":
        try:
            if order := standing.disposal(ahead.standing, view.imagined):
                return replace(result, now=((order,),), by_standing=True)
        except Refusal as refusal:
            return replace(result, notes=(refusal.why,))
    return result


def rehearse_held(view: View, due: Sequence[Held], kept: Sequence[str], news: News) -> Rehearsal:
    """With alternatives for the tile, the first with which the whole turn still fits."""
    for held in due if view.is_untouched else ():
        terms.check_news(news(held.step), held.terms)
    wishes = [
        Wish(grammar.parse(view.options, held.order), (at,), held.terms)
        for at, held in enumerate(due)
    ]
    plays = [wish.order for wish in wishes if isinstance(wish.order, Play)]
    faults = []
    for tile in (plays[0].tiles if plays else ()) or (None,):
        walk = Rehearsal(view, kept, resuming=True, prefer=tile)
        try:
            walk.run(collect(view, wishes))
        except Refusal as refusal:
            faults.append(refusal)
        else:
            return walk
    reasons = dict.fromkeys(fault.why for fault in faults)
    raise Refusal(" ".join(reasons), lines=faults[0].lines)


def _spoilt(view: View, due: list[Held], refusal: Refusal) -> list[Held]:
    """The held orders that fall with a refusal. A turn sent ahead runs whole or not at all."""
    if view.is_untouched or not refusal.lines:
        return due
    first = refusal.lines[0]
    if isinstance(grammar.parse(view.options, due[first].order), Play | Power | EndGame):
        return due[first:]
    return [due[line] for line in refusal.lines]
