"""A weak player that follows its own counters. It counts no votes, and plays no special."""

from adjudicator.games.sixteen30.rules import choices, motions
from adjudicator.games.sixteen30.rules.choices import Order
from adjudicator.games.sixteen30.rules.orders import Discard, Motion, Play, Vote
from adjudicator.games.sixteen30.rules.view import View


def decide(view: View) -> Order:
    """Propose and support what should earn points, and leave all else to the default."""
    if view.decision == "vote" and view.motion:
        if not (gain := _gain(view, view.motion)):
            return [Vote("abstain")]
        return [Vote("yes" if gain > 0 else "no"), Play(best=True)]
    if view.decision == "turn":
        own = [motion for code in view.interests for motion in motions.legal(view.board, code)]
        if own:
            best = max(own, key=lambda motion: _merit(view, motion))
            return [best, Play(best=True), Discard(lowest=True)]
    return choices.default(view)


def _gain(view: View, motion: Motion) -> float:
    return sum(effect.chance * effect.points for effect in view.effects(motion))


def _merit(view: View, motion: Motion) -> tuple[int, float]:
    """Prefer a motion that lets it play cards, and then the one that its power does best by."""
    cards = view.board.best_placings(view.me, [motion.first], view.hand)
    return len(cards), sum(one.chance * one.first for one in motions.outcomes(view.board, motion))
