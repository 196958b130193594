"""How the Acquire bot writes its mails. Every line comes from the seat's own view."""

from dataclasses import dataclass
from statistics import mode
from typing import Literal

from adjudicator.games.acquire import offers
from adjudicator.games.acquire.bot import decisions, shares
from adjudicator.games.acquire.bot.drafting import draft
from adjudicator.games.acquire.bot.values import Outlook
from adjudicator.games.acquire.rules import market, mergers, steps
from adjudicator.games.acquire.rules.board import Chain
from adjudicator.games.acquire.rules.flow import next_turn_of
from adjudicator.games.acquire.rules.orders import Amount, Dispose, Power, Standing
from adjudicator.games.acquire.rules.state import State
from adjudicator.games.acquire.rules.view import View
from benchmarks.post.acquire_plans import plan, postal
from benchmarks.post.rounds import CANCEL_STANDING, Mail

Ahead = Literal["blind", "plain", "ready", "plan"]


@dataclass(frozen=True)
class Habits:
    """`ahead` is the kind of turn sent ahead. It is written whenever the judge mails the seat.

    A `plan` puts up with a loss of `care` dollars sooner than be asked.
    """

    whole_turns: bool = True
    standing: bool = False
    ahead: Ahead | None = None
    care: int = 0

    def __call__(self, mail: Mail) -> list[str]:
        view: View = mail.view
        assert view.seat is not None
        if not self.whole_turns:
            return [str(decisions.decide(view.imagined))] * mail.is_awaited
        if view.round:
            return [*postal(view), *standing_orders(view)] if mail.is_awaited else []
        lines = list[str]()
        if mail.is_awaited or (view.to_dispose and not self._is_answered(mail)):
            lines = [*map(str, draft(view.imagined, view.seat))]
        if self.ahead and view.mover != view.seat and mail.is_own:
            lines += self._next_turn(view, lines)
        return lines + standing_orders(view) if lines and self.standing else lines

    def _is_answered(self, mail: Mail) -> bool:
        kept, view = mail.ahead.standing, mail.view
        is_covered = all(
            any(one.startswith(f"if {chain} is taken over:") for one in kept)
            for chain in view.to_dispose
        )
        return is_covered or any(one.turn == view.turn for one in mail.ahead.held)

    def _next_turn(self, view: View, answers: list[str]) -> list[str]:
        assert view.seat is not None
        if view.decision in ("found", "survivor") or (view.to_dispose and not answers):
            return []
        state = next_turn_of(at_rest(view), view.seat)
        turn = draft(state, view.seat)
        if not turn or Power("tiles") in turn:
            return []
        lines = [*map(str, turn)]
        if self.ahead == "blind":
            return [*lines, "whatever happens"]
        if self.ahead == "ready":
            return [*lines, *map(str, offers.tripwires(view))]
        return plan(view, state, turn, self.care) if self.ahead == "plan" else lines


def at_rest(view: View) -> State:
    """Return the state once the merger under way is settled, if all decide as the bot would."""
    state = view.imagined
    while state.merger:
        state = steps.apply(state, state.asked, decisions.decide(state)).state
    return state


def standing_orders(view: View) -> list[str]:
    """Return what the bot would do in each merger that today's board and its holdings allow."""
    assert view.seat is not None
    orders, sizes = list[Standing](), view.board.sizes
    for chain in (one for one in sizes if view.me.shares[one] and one not in view.board.safe):
        state = view.imagined.copy()
        for seat, bonus in market.chain_bonuses(state, chain).items():
            state.to_change(seat).cash += bonus
        takers = [by for by in sizes if by != chain and sizes[by] + 3 >= sizes[chain]]
        splits = {by: _split(state, view.seat, chain, by) for by in takers}
        usual = mode(splits.values()) if splits else None
        orders += [Standing(chain, None, usual)] * bool(usual)
        orders += [Standing(chain, by, split) for by, split in splits.items() if split != usual]
    return [CANCEL_STANDING, *map(str, orders)]


def _split(state: State, seat: int, chain: Chain, by: Chain) -> Dispose:
    how = shares.disposal(Outlook(state, seat, decisions.USUAL), chain, by)
    most = mergers.most_tradable(state.players[seat].shares[chain], state.bank[by])
    trade: Amount | None = "all" if how.trade == most != 0 else how.trade or None
    return Dispose(None, "rest", trade, how.keep or None)
