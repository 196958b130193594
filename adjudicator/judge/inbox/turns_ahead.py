"""Takes several turns in one mail from a player who faces only bots, and so is always to move.

Each later turn counts as sent just after the one before it. So it is held with the usual checks,
and stops if the bots' moves spoil it.
"""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine.game import Order, Refusal
from adjudicator.engine.plans.orders import NEXT_TURN
from adjudicator.engine.words import in_quotes
from adjudicator.judge.commands.practice import is_practice
from adjudicator.judge.commands.registry import Call
from adjudicator.judge.request import GameOrder, Request
from adjudicator.judge.tables.table import Table
from adjudicator.record import rewrite


def split(call: Call, table: Table, request: Request) -> tuple[Request, list[list[Order]]]:
    """Return the request up to its first `next turn`, and the orders of each turn after that."""
    if NEXT_TURN not in request.orders[1:] or table.position.round:
        return request, []
    if not is_practice(call.tx, table, call.sender.address):
        return request, []
    items, later = [], list[list[Order]]()
    for item in request.items:
        if isinstance(item, GameOrder) and item.order == NEXT_TURN:
            later.append([])
        elif isinstance(item, GameOrder) and later:
            later[-1].append(item.order)
        else:
            items.append(item)
    return replace(request, items=tuple(items)), [orders for orders in later if orders]


def give(call: Call, table: Table, seat: int, turns: Sequence[Sequence[Order]], known: int) -> None:
    """Run the turns for as long as they fit. The log had `known` steps before the mail's first."""
    for at, orders in enumerate(turns):
        try:
            known = _send_ahead(call, table, seat, orders, known)
        except Refusal as refusal:
            left = in_quotes(order for turn in turns[at:] for order in turn)
            return call.say(f"I have not taken {left}. {refusal.why}")
    return None


def _send_ahead(call: Call, table: Table, seat: int, orders: Sequence[Order], known: int) -> int:
    """Hold a turn as of the seat's last step, and return the number of that step."""
    match, said, steps = table.match, table.match.seats[seat], table.position.steps
    if table.ended:
        raise Refusal("The game is over.")
    own = max((at for at, step in enumerate(steps, 1) if step.seat == seat), default=0)
    then = rewrite.after_steps(table.position, own)
    is_done = not said.ahead.held and all(prompt.seat != seat for prompt in then.prompts)
    if not is_done or own <= known:
        raise Refusal("The turn before is not finished yet, so send that again later.")
    plan = then.plan(seat, orders, said.ahead)
    call.notes += plan.notes
    match.follow(seat, plan)
    match.play_on()
    return own
