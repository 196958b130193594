"""Stances and shed lists. The judge keeps them, so they are no part of a position or a record."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from adjudicator.engine.game import Refusal
from adjudicator.engine.plans.conditions import Condition, Scene
from adjudicator.engine.words import listed
from adjudicator.games.sixteen30.language import grammar
from adjudicator.games.sixteen30.language.conditions import ODDS, percent
from adjudicator.games.sixteen30.rules import checking
from adjudicator.games.sixteen30.rules.board import Placing
from adjudicator.games.sixteen30.rules.cards import Card, power_of
from adjudicator.games.sixteen30.rules.checking import of_kind, shed_match
from adjudicator.games.sixteen30.rules.orders import Part, Play, Shed, Stance, Vote
from adjudicator.games.sixteen30.rules.view import View

MOST_STANCES = 120
FAR_WORSE, EVEN = 20, 50  # points of odds


def updated(view: View, standing: Sequence[str], given: Sequence[Part]) -> tuple[str, ...]:
    """Put a mail's stances in place of those for the same powers, and its shed list likewise."""
    kept, new = grammar.parse(*standing), of_kind(Stance, given)
    old = [one for one in of_kind(Stance, kept) if one.powers not in {s.powers for s in new}]
    stances = {(one.powers, one.test): one for one in old}
    for stance in new:
        _check(view, stance)
        if stance.side == "clear":
            stances.clear()
        else:
            stances[stance.powers, stance.test] = _with_floor(view, stance)
    if len(stances) > MOST_STANCES:
        raise new[-1].fault(
            f"You may keep {MOST_STANCES} stances. 'stance clear' removes them all."
        )
    lists = of_kind(Shed, given) or of_kind(Shed, kept)
    shed = [Shed(tuple(entry for one in lists for entry in one.entries))] if lists else []
    return tuple(map(str, (*stances.values(), *shed)))


def _check(view: View, stance: Stance) -> None:
    attacker, defender = stance.powers
    if attacker and defender and defender not in (near := view.rules.neighbours[attacker]):
        raise stance.fault(f"{attacker} can attack only a neighbour: {listed(near, 'or')}.")
    for card in stance.cards:
        if power_of(card) != (attacker or power_of(card)) or not card[-1].isdigit():
            raise stance.fault(f"{card} cannot be played in that vote: only the attacker's cards.")
    if stance.test and any(one.measure.is_news for one in stance.test.conditions):
        raise stance.fault("A stance can depend only on how things stand at the vote.")


def _least_odds(stance: Stance) -> list[Condition]:
    """Return the conditions by which its owner has ruled out worse odds."""
    test = stance.test
    return [
        one
        for one in (test.conditions if test and not test.is_any else ())
        if one.measure == ODDS
        and one.bound
        and one.bound.how
        in (("at most", "less than") if one.is_denied else ("at least", "more than"))
    ]


def _with_floor(view: View, stance: Stance) -> Stance:
    """Give a yes that names no odds a floor, well below the odds that its owner can see."""
    if stance.side != "yes" or stance.floor is not None or _least_odds(stance):
        return stance
    wars = [
        (attacker, defender)
        for attacker, neighbours in view.rules.neighbours.items()
        for defender in neighbours
        if stance.covers(attacker, defender)
    ]
    seen = max((percent(view.board.odds(*war)) for war in wars), default=EVEN)
    seen = seen if all(stance.powers) else min(seen, EVEN)
    if (motion := view.motion) and (war := (motion.attacker, motion.defender)) in wars:
        seen = min(seen, percent(view.board.odds(*war)))
    return replace(stance, floor=max(0, seen - FAR_WORSE) // 5 * 5)


def stance_for(view: View, standing: Sequence[str]) -> Stance | None:
    """Return the closest match for the open motion; among equals, those with conditions first.

    Raise `Refusal` if that would say yes on odds that it, or a closer one, rules out.
    """
    assert view.motion
    attacker, defender = view.motion.attacker, view.motion.defender
    ranks = [(attacker, defender), (None, defender), (attacker, None), (None, None)]
    stances = [one for one in of_kind(Stance, grammar.parse(*standing)) if one.powers in ranks]
    scene, odds, ruled_out = Scene(view), percent(view.board.odds(attacker, defender)), None
    for stance in sorted(stances, key=lambda one: (ranks.index(one.powers), not one.test)):
        least = _least_odds(stance) if stance.side == "yes" else []
        failed = [
            one
            for one in (stance.test.conditions if stance.test else ())
            if not one.judge(scene).holds
        ]
        if not stance.test or stance.test.judge(scene).holds:
            is_wider = ruled_out and (ruled_out.powers != stance.powers or not least)
            limit = stance if odds < (stance.floor or 0) else ruled_out if is_wider else None
            if stance.side == "yes" and limit:
                raise Refusal(f"The odds are {odds}%, too low for your '{limit}', so I ask you.")
            return stance
        if failed and all(one in least for one in failed):
            ruled_out = ruled_out or stance
    return None


def ballot(view: View, stance: Stance | None) -> tuple[Part, ...] | None:
    """Return the stance's ballot, without any card that cannot be played, or None to ask."""
    if stance is None or stance.side == "ask":
        return None
    vote, placings = Vote(stance.side, by_stance=True), tuple[Placing, ...]()
    for card in stance.cards:
        assert view.motion
        stack = view.board.stack(view.me, view.motion.attacker).cards
        for old in (None, *(one for one in stack if one < card)):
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
