"""The checks that 1630 Something adds to a held turn, so that a surprise stops it."""

from adjudicator.engine import Attempt, Check, Safeguard, Scene
from adjudicator.games.sixteen30.language.conditions import INFLUENCE, ODDS
from adjudicator.games.sixteen30.rules.orders import ANY_INFLUENCE, ANY_ODDS, War
from adjudicator.games.sixteen30.rules.view import View


def _of_rivals(view: View, power: str) -> int:
    rivals = (seat for seat in view.board.holders(power) if seat != view.seat)
    return sum(view.board.influence(seat, power) for seat in rivals)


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
ALL = (MARGIN, OWN, RIVALS)


def usual(view: View, motion: War, attempt: Attempt) -> tuple[Check, ...]:
    """Return the checks on a turn with that war."""
    board, attacker, defender = view.board, motion.attacker, motion.defender
    return (
        *attempt.check(MARGIN, f"{attacker} against {defender}", board.margin(attacker, defender)),
        *attempt.check(OWN, attacker, board.influence(view.me, attacker)),
        *attempt.check(RIVALS, attacker, _of_rivals(view, attacker)),
    )
