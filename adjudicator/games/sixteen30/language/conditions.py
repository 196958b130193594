"""What a plan or a stance in 1630 Something can depend on, and the ways to say it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from adjudicator.engine import Refusal
from adjudicator.engine.plans.conditions import Bound, Condition, Measure, Scene
from adjudicator.games.sixteen30.rules.board import Board
from adjudicator.games.sixteen30.rules.orders import Motion, Special, War

if TYPE_CHECKING:
    from adjudicator.games.sixteen30.rules.view import View


def percent(odds: float) -> int:
    """Return odds as mails show them."""
    return round(100 * odds)


def _proposed(scene: Scene) -> tuple[Motion, Board]:
    """Return the motion beside the condition and the board after its specials, or the open one."""
    view: View = scene.view
    motion = next((one for one in scene.orders if isinstance(one, Motion)), view.motion)
    if motion is None:
        raise Refusal("no motion is proposed")
    board, codes = view.board, view.rules.codes
    for special in scene.orders:
        if isinstance(special, Special) and not special.victim:
            board = board.after_special(special.card, codes[special.power])
    return replace(motion, first=codes[motion.first], second=codes[motion.second]), board


def _odds(scene: Scene, seat: int, what: str) -> int:
    motion, board = _proposed(scene)
    if not isinstance(motion, War):
        raise Refusal("no war is proposed")
    return percent(board.odds(*motion.powers))


def _points(scene: Scene) -> float:
    """Return what the motion would add to the owner's final score, on average."""
    effects = scene.view.effects(*_proposed(scene))
    later = scene.view.rules.data.game.rounds - scene.view.round
    gains = (one.chance * (one.next_points + later * one.points) for one in effects)
    return float(round(sum(gains), 6))


def _scores_in_first(scene: Scene, seat: int, what: str) -> bool:
    first = _proposed(scene)[0].first
    return first in scene.view.interests and first in scene.view.board.stacks[seat]


def _goes_to_war(scene: Scene, seat: int, what: str) -> bool:
    return any(what in (one["attacker"], one["defender"]) for one in scene.happened("war"))


def _draws(scene: Scene, seat: int, what: str) -> bool:
    return any(card.startswith(what) for one in scene.happened("draw") for card in one["cards"])


ODDS = Measure("the odds", "be", "{amount}", _odds, "{}%".format)
PROPOSES = Measure("{who}", "propose", "it", lambda s, seat, _: s.view.mover == seat)
GAINS = Measure("{who}", "gain", "points", lambda s, *_: _points(s) > 0)
LOSES = Measure("{who}", "lose", "points", lambda s, *_: _points(s) < 0)
SCORES = Measure("{who}", "score", "in the first power", _scores_in_first)
OF_A_MOTION = (ODDS, PROPOSES, GAINS, LOSES, SCORES)
INFLUENCE = Measure(
    "{who}",
    "have",
    "{amount} influence in {what}",
    lambda s, seat, what: s.view.board.influence(seat, what),
)
STATUS = Measure(
    "{what}", "have", "a status of {amount}", lambda s, _, what: s.view.board.powers[what].status
)
HOLDS = Measure("{who}", "hold", "{what}", lambda s, _, what: what in s.view.hand)
AT_WAR = Measure("{what}", "fight", "a war", _goes_to_war, is_news=True)
DRAWS = Measure("{who}", "draw", "{what}", _draws, is_news=True)


def _influence(who: str, is_denied: bool, bound: Bound, what: str) -> Condition:
    return INFLUENCE(who, what, bound).denied(is_denied)


def _status(what: str, is_denied: bool, bound: Bound) -> Condition:
    return STATUS(what=what, bound=bound).denied(is_denied)


CONDITIONS: dict[str, Callable[..., object]] = {
    "[the|my] (odds|chance|chances) [of (winning|a win)] [<is>] <how_likely>": (
        lambda no, bound: ODDS(bound=bound).denied(no)
    ),
    "<who> <does> (proposes|propose|moves|move) [it|the (war|alliance|motion)]": (
        lambda who, no: PROPOSES(who).denied(no)
    ),
    "i <does> [would|will|stand to] gain [points] [by it|from it]": lambda no: GAINS().denied(no),
    "i <does> [would|will|stand to] lose [points] [by it|from it]": lambda no: LOSES().denied(no),
    "it <does> [would] (helps|help|gains|gain|earns|earn) me [points]": (
        lambda no: GAINS().denied(no)
    ),
    "it <does> [would] (hurts|hurt|costs|cost) me [points]": lambda no: LOSES().denied(no),
    "i <does> score in the (first power|attacker)": lambda no: SCORES().denied(no),
    "[it is] (proposed|moved) by <who>": PROPOSES,
    "<who> <is> the (mover|proposer)": lambda who, no: PROPOSES(who).denied(no),
    "<who> <does> (has|have) <how_many> [influence] in <code>": _influence,
    "<who> <does> (has|have) [any] influence in <code>": (
        lambda who, no, what: _influence(who, no, Bound("at least", 1), what)
    ),
    "<code> <does> (has|have) [a] status [of] <how_many>": _status,
    "<code> ['''s] status [<is>] <how_many>": _status,
    "i <does> (hold|have) <card>": lambda no, card: HOLDS(what=card).denied(no),
    "<code> <does> (fights|fight|goes to|go to|is in|is at) [a] war": (
        lambda what, no: AT_WAR(what=what).denied(no)
    ),
    "i <does> draw [a|an|any] (<card>|<code> [card])": lambda no, what: DRAWS(what=what).denied(no),
}
