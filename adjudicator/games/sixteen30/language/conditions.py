"""What a plan or a stance in 1630 Something can depend on, and the ways to say it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from adjudicator.engine import Refusal
from adjudicator.engine.plans.conditions import Bound, Condition, Measure, Scene
from adjudicator.games.sixteen30.rules.orders import Special, War

if TYPE_CHECKING:
    from adjudicator.games.sixteen30.rules.view import View


def percent(odds: float) -> int:
    """Return odds as mails show them."""
    return round(100 * odds)


def _odds(scene: Scene, seat: int, what: str) -> int:
    """Of the war beside the condition, with its specials; or else of the open motion."""
    view: View = scene.view
    board, war = view.board, next((o for o in scene.orders if isinstance(o, War)), view.motion)
    if war is None:
        raise Refusal("no war is proposed")
    codes = view.rules.codes
    for special in scene.orders:
        if isinstance(special, Special) and not special.victim:
            board = board.after_special(special.card, codes[special.power])
    return percent(board.odds(codes[war.attacker], codes[war.defender]))


def _goes_to_war(scene: Scene, seat: int, what: str) -> bool:
    return any(what in (one["attacker"], one["defender"]) for one in scene.happened("war"))


def _draws(scene: Scene, seat: int, what: str) -> bool:
    return any(card.startswith(what) for one in scene.happened("draw") for card in one["cards"])


ODDS = Measure("the odds", "be", "{amount}", _odds, "{}%".format)
PROPOSES = Measure("{who}", "propose", "it", lambda s, seat, _: s.view.mover == seat)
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
    "<who> <does> (proposes|propose|moves|move) [it|the (war|motion)]": (
        lambda who, no: PROPOSES(who).denied(no)
    ),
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
