"""Runs a request's items in the order in which they were typed, all or nothing.

A game's orders are planned together, where the last of them stands. Once made, a move may have
shown a draw or another seat's plans, so nothing after it can take it back: the commands that follow
are tried beforehand, and one that fails all the same is only left out.
"""

from contextlib import suppress

from adjudicator.engine.game import Ahead, Plan, Refusal
from adjudicator.engine.language.reader import Certainty
from adjudicator.engine.plans.orders import PlanWord
from adjudicator.judge.commands import corrections, orders
from adjudicator.judge.commands.registry import Call
from adjudicator.judge.inbox import turns_ahead
from adjudicator.judge.inbox.authorize import Permission
from adjudicator.judge.questions import ask
from adjudicator.judge.request import CommandCall, Fault, GameOrder, Request
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Forecast, Letter, Report
from adjudicator.record import rewrite
from adjudicator.record.position import Position
from adjudicator.store.tables import SeatRow

MOST_ITEMS = 100


def run_items(tx: Transaction, request: Request, permission: Permission, is_trial: bool) -> Call:
    """Raise `Refusal`, whose lines are indexes into the items, having changed nothing.

    A trial changes nothing either, and takes the game's orders no further than their plan.
    """
    items = request.items
    if len(items) > MOST_ITEMS:
        raise Refusal(f"A mail may hold at most {MOST_ITEMS} orders and commands.")
    for at, item in enumerate(items):
        if isinstance(item, Fault):
            raise item.refusal.about([at])
    places = [at for at, item in enumerate(items) if isinstance(item, GameOrder)]
    if places and places[-1] < len(items) - 1 and not is_trial:
        run_items(tx, request, permission, is_trial=True)
    is_guess = request.leftover.certainty is not Certainty.FINAL
    call = Call(tx, permission.sender, request.table_id, is_trial, request.confirmed, is_guess)
    _check_master_acts_alone(call, request)
    with tx.savepoint() as work:
        ask.take_answer(tx, request)
        for at, item in enumerate(items):
            if not isinstance(item, CommandCall):
                if at == places[-1]:
                    _give_orders(call, request, permission, places)
            elif places and at > places[-1] and not is_trial:
                _run_if_possible(call, item)
            else:
                try:
                    item.command.call(call, item.arguments)
                except Refusal as refusal:
                    raise refusal.about([at]) from None
        if is_trial:
            work.rollback()
    return call


def _check_master_acts_alone(call: Call, request: Request) -> None:
    """Refuse a playing master's act that has other lines beside it.

    A later line that failed would take back the master's try, and the table would never hear.
    """
    if call.is_master and call.table and call.table.seat_of(call.sender.address):
        harmless = (orders.game, orders.preview, corrections.reshuffle)
        acts = [command for command in request.commands if command not in harmless]
        if len(acts) + len(request.orders) > 1 and any(
            act.who in ("master", "club") for act in acts
        ):
            raise Refusal("Since you play in this game, send each master's command by itself.")


def _run_if_possible(call: Call, item: CommandCall) -> None:
    table_id = call.table_id
    try:
        with call.tx.savepoint():
            item.command.call(call, item.arguments)
    except Refusal as refusal:
        call.table_id = table_id
        call.say(
            f"Your orders stand, but after them '{item.text}' could not be done. {refusal.why}"
        )


def _give_orders(call: Call, request: Request, permission: Permission, places: list[int]) -> None:
    if call.table and call.table_id != request.table_id:
        call.tx.tell(call.sender.address, call.table, Report())
    call.table_id = request.table_id
    call.show(Report())
    table, (_, seat) = call.under_way(), call.seated()
    request, later_turns = turns_ahead.split(call, table, request)
    answers = request.gives_move
    match, said = table.match, table.match.seats[seat.number]
    early = _sent_ahead(table, seat.number, request, permission)
    was_cooling = request.confirmed and request.confirmed.seat_id
    is_in_time = early and (was_cooling or _is_for_later(*early, seat, said.ahead))
    if answers and permission.too_late and not is_in_time:
        raise Refusal(permission.too_late)
    try:
        position, plan = early or (match.position, match.plan(seat.number, request.orders))
    except Refusal as refusal:
        raise refusal.about([places[at] for at in refusal.lines]) from None
    call.notes += plan.notes
    call.order_notes += plan.notes
    forecast = Forecast(len(position.steps), [*map(str, request.orders)], said.ahead)
    if call.is_trial:
        call.forecast = forecast
        return
    call.first_turn, steps = table.position.turn, len(table.position.steps)
    if plan.now or (answers and match.position.round):
        table.heard_from(seat)
    match.follow(seat.number, plan)
    match.play_on()
    has_run = any(step.seat == seat.number for step in table.position.steps[steps:])
    if answers and not has_run and said.ahead.held:
        call.forecast = forecast
    turns_ahead.give(call, table, seat.number, later_turns, steps)


def _is_for_later(then: Position, plan: Plan, seat: SeatRow, before: Ahead) -> bool:
    """Return whether the mail answers the seat's latest report, with only a later turn's orders."""
    turns = [one.turn for one in plan.ahead.held if one not in before.held]
    return len(then.steps) == seat.reported and bool(turns) and min(turns) > then.turn


def _sent_ahead(
    table: Table, seat: int, request: Request, permission: Permission
) -> tuple[Position, Plan] | None:
    """Plan orders sent ahead on the position of the mail that they answer, however late they come.

    Return None where there is no need, or for a plain turn whose moment has come.
    """
    key, steps = permission.sender.key, request.confirmed.steps if request.confirmed else None
    is_plan = any(isinstance(order, PlanWord) for order in request.orders)
    is_early = not (table.match.prompts_for(seat) or all(o.is_standing for o in request.orders))
    if steps is None and key and key.letter and (is_plan or is_early):
        steps = Letter.from_json(key.letter).envelope.shown
    if steps is not None and steps < len(table.position.steps) and key and key.era == table.row.era:
        with suppress(Refusal):
            then = rewrite.after_steps(table.position, steps)
            if not (plan := then.plan(seat, request.orders, table.match.seats[seat].ahead)).now:
                return then, plan
    return None
