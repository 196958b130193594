"""Stances and shed lists. The judge keeps them, so they are no part of a position or a record."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from adjudicator.engine.game import Refusal
from adjudicator.engine.plans.conditions import Condition, Scene, Test
from adjudicator.games.sixteen30.language import grammar
from adjudicator.games.sixteen30.language.conditions import ODDS, percent
from adjudicator.games.sixteen30.rules import checking, motions
from adjudicator.games.sixteen30.rules.board import Placing
from adjudicator.games.sixteen30.rules.cards import Card, power_of
from adjudicator.games.sixteen30.rules.checking import of_kind, shed_match
from adjudicator.games.sixteen30.rules.orders import Ally, Part, Play, Shed, Stance, Vote, War
from adjudicator.games.sixteen30.rules.view import View

MOST_STANCES = 120
FAR_WORSE, EVEN = 20, 50  # points of odds


def updated(view: View, standing: Sequence[str], given: Sequence[Part]) -> tuple[str, ...]:
    """Put a mail's stances in place of those of the same scope, and its shed list likewise."""
    kept, new = grammar.parse(*standing), of_kind(Stance, given)
    old = [one for one in of_kind(Stance, kept) if one.scope not in {s.scope for s in new}]
    stances = {(one.scope, one.test): one for one in old}
    for stance in new:
        _check(view, stance)
        if stance.side == "clear":
            stances.clear()
        else:
            stances[stance.scope, stance.test] = _with_floor(view, stance)
    if len(stances) > MOST_STANCES:
        raise new[-1].fault(
            f"You may keep {MOST_STANCES} stances. 'stance clear' removes them all."
        )
    lists = of_kind(Shed, given) or of_kind(Shed, kept)
    shed = [Shed(tuple(entry for one in lists for entry in one.entries))] if lists else []
    return tuple(map(str, (*stances.values(), *shed)))


def _check(view: View, stance: Stance) -> None:
    kind, first, second = stance.scope
    conditions = stance.test.conditions if stance.test else ()
    if why := motions.why_never(view.rules, kind, first, second):
        raise stance.fault(why)
    powers = (first, second) if stance.side == "no" and view.rules.data.vote else (first,)
    for card in stance.cards:
        if not power_of(card) or (all(powers) and power_of(card) not in powers):
            raise stance.fault(f"{card} cannot be played with that vote.")
    if any(one.measure.is_news for one in conditions):
        raise stance.fault("A stance can depend only on how things stand at the vote.")
    if kind == "ally" and (stance.floor or any(one.measure == ODDS for one in conditions)):
        raise stance.fault("An alliance has no odds, since no dice are rolled.")


def _least_odds(stance: Stance) -> list[Condition]:
    """Return the conditions by which its owner has ruled out worse odds."""
    test = stance.test
    return [one for one in test.conditions if _is_a_floor(one)] if test and not test.is_any else []


def _is_a_floor(condition: Condition) -> bool:
    ways = ("at most", "less than") if condition.is_denied else ("at least", "more than")
    return condition.measure == ODDS and condition.bound is not None and condition.bound.how in ways


def _with_floor(view: View, stance: Stance) -> Stance:
    """Give a yes that names no odds a floor, well below the odds that its owner can see."""
    if stance.side != "yes" or stance.kind == "ally":
        return stance
    if stance.floor is not None or _least_odds(stance):
        return stance
    every = (War(one, other) for one, near in view.rules.neighbours.items() for other in near)
    odds = {
        war: percent(view.board.odds(*war.powers))
        for war in every
        if stance.distance(war) is not None
    }
    seen = max(odds.values(), default=EVEN)
    seen = seen if stance.first and stance.second else min(seen, EVEN)
    if isinstance(view.motion, War):
        seen = min(seen, odds.get(view.motion, seen))
    return replace(stance, floor=max(0, seen - FAR_WORSE) // 5 * 5)


def stance_for(view: View, standing: Sequence[str]) -> Stance | None:
    """Return the closest match for the open motion; among equals, those with conditions first.

    Raise `Refusal` if that would say yes to a war on odds that it, or a closer one, rules out.
    """
    motion, scene = view.motion, Scene(view)
    assert motion
    kept = of_kind(Stance, grammar.parse(*standing))
    stances = [one for one in kept if one.distance(motion) is not None]
    stances.sort(key=lambda one: (one.distance(motion), not one.test))
    if isinstance(motion, Ally):
        return next((one for one in stances if _holds_without_odds(one.test, scene)), None)
    odds, ruled_out = percent(view.board.odds(*motion.powers)), None
    for stance in stances:
        least = _least_odds(stance) if stance.side == "yes" else []
        if not stance.test or stance.test.judge(scene).holds:
            is_wider = ruled_out and (ruled_out.scope != stance.scope or not least)
            limit = stance if odds < (stance.floor or 0) else ruled_out if is_wider else None
            if stance.side == "yes" and limit:
                raise Refusal(f"The odds are {odds}%, too low for your '{limit}', so I ask you.")
            return stance
        if all(one in least for one in stance.test.conditions if not one.judge(scene).holds):
            ruled_out = ruled_out or stance
    return None


def _holds_without_odds(test: Test | None, scene: Scene) -> bool:
    """Judge a test for an alliance, for which no condition on the odds holds, even if denied."""
    if test is None:
        return True
    found = (one.measure != ODDS and one.judge(scene).holds for one in test.conditions)
    return any(found) if test.is_any else all(found)


def ballot(view: View, stance: Stance | None) -> tuple[Part, ...] | None:
    """Return the stance's ballot, without any card that cannot be played, or None to ask."""
    if stance is None or stance.side == "ask":
        return None
    vote, placings = Vote(stance.side, by_stance=True), tuple[Placing, ...]()
    for card in stance.cards:
        stack = view.board.stack(view.me, card[:-1])
        for old in (None, *(one for one in stack.replaceable if one < card)):
            with suppress(Refusal):
                checking.answer(view, [vote, Play(more := (*placings, Placing(card, old)))])
                placings = more
                break
    return (vote, Play(placings, stance.best)) if placings or stance.best else (vote,)


def card_to_shed(view: View, standing: Sequence[str]) -> Card | None:
    """Return the card, or None if the player is to be asked, as only a strict game does."""
    descending, lists = view.board.descending(view.me), of_kind(Shed, grammar.parse(*standing))
    card = shed_match(lists[0], descending) if lists else None
    return card if view.rules.strict else card or descending[0]
