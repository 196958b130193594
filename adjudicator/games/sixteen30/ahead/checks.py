"""The checks that 1630 Something adds to a held turn, so that a surprise stops it."""

from adjudicator.engine import Attempt, Check, Safeguard, Scene
from adjudicator.games.sixteen30.language.conditions import INFLUENCE, ODDS
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.orders import ANY_INFLUENCE, ANY_ODDS, Ally, Motion
from adjudicator.games.sixteen30.rules.view import View


def _of_rivals(view: View, powers: str) -> int:
    """Sum the others' influence in one power, or in two that are joined by 'and'."""
    rivals = [seat for seat in range(len(view.names)) if seat != view.seat]
    return sum(view.board.influence(seat, one) for seat in rivals for one in powers.split(" and "))


def _gain(view: View, alliance: str) -> int:
    return motions.outcomes(view.board, Ally(*alliance.split(" joining ")))[0].first


def _no_gain(scene: Scene, check: Check) -> str | None:
    is_less = _gain(scene.view, check.what) < int(check.then)
    return f"{check.what} would no longer raise its status." if is_less else None


def _worse_odds(scene: Scene, check: Check) -> str | None:
    is_worse = scene.view.board.margin(*check.what.split(" against ")) < check.then
    return f"The odds of {check.what} have become worse." if is_worse else None


def _less_influence(scene: Scene, check: Check) -> str | None:
    is_less = scene.view.board.influence(scene.view.me, check.what) < check.then
    return f"You have lost influence in {check.what}." if is_less else None


def _stronger_rivals(scene: Scene, check: Check) -> str | None:
    is_more = _of_rivals(scene.view, check.what) > int(check.then)
    return f"The others have gained influence in {check.what}." if is_more else None


MARGIN = Safeguard("margin", _worse_odds, ANY_ODDS, lambda own, _: own.measure == ODDS)
OWN = Safeguard("own", _less_influence, ANY_INFLUENCE, lambda own, _: own.measure == INFLUENCE)
RIVALS = Safeguard("rivals", _stronger_rivals, ANY_INFLUENCE, OWN.gives_way_to)
GAIN = Safeguard("gain", _no_gain, ANY_ODDS)
ALL = (MARGIN, GAIN, OWN, RIVALS)


def usual(view: View, motion: Motion, attempt: Attempt) -> tuple[Check, ...]:
    """Return the checks on a turn with that motion."""
    board, (first, second) = view.board, motion.powers
    voting = " and ".join(motions.counted_powers(board, motion, "no"))
    if isinstance(motion, Ally):
        gain = _gain(view, what := f"{first} joining {second}")
        worth = attempt.check(GAIN, what, gain) if gain else ()
    else:
        worth = attempt.check(MARGIN, f"{first} against {second}", board.margin(first, second))
    return (
        *worth,
        *attempt.check(OWN, first, board.influence(view.me, first)),
        *attempt.check(RIVALS, voting, _of_rivals(view, voting)),
    )
