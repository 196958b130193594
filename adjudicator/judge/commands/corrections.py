"""A master's commands that change what has been played.

A master who plays must learn nothing by trying them. Their previews are worked out on a position
in which all that they cannot see is dealt afresh, and nothing is replayed until they confirm.
One who does not play gets the true answer, and the table hears if that shows anything of a hand.
"""

import secrets
from dataclasses import replace

from adjudicator.engine.game import Plan, Refusal, spell
from adjudicator.engine.language.dictionary import language_of
from adjudicator.engine.plans.held import HeldPlan
from adjudicator.engine.words import counted
from adjudicator.judge.commands.registry import Call, Registrar, master_command
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.autoplay import By
from adjudicator.judge.tables.corrections import Correction
from adjudicator.notices import Preview, Report
from adjudicator.record import rewrite
from adjudicator.record.position import ADJUST, NO_MOVES, Position
from adjudicator.store import games


def correcting(usage: str, pattern: str, *examples: str) -> Registrar:
    return master_command(usage, pattern, *examples, confirms=True, corrects=True)


def _begin(call: Call, kind: str, reason: str | None) -> Correction:
    return Correction(call.tx, call.under_way(or_over=True), kind, call.master, reason)


def _end(call: Call, correction: Correction, summary: str, more: str = "") -> None:
    call.previews.append(correction.finish(summary, call.first_correction))
    call.first_correction = call.first_correction or correction.row_id
    call.say(" ".join(filter(None, [correction.answer, more, "The table has been told."])))
    call.show(Report())
    call.tx.play_on_later(correction.table)


def _is_in_round(correction: Correction) -> bool:
    return correction.kind == "override" and bool(correction.before.round)


def _checked(
    call: Call,
    correction: Correction,
    position: Position,
    seat: int,
    text: str,
    held: tuple[HeldPlan, ...] = (),
) -> Plan | None:
    """Return the plan to carry out, or None if all that may be done for now has been done."""
    in_round = _is_in_round(correction)
    if call.master is None:
        return rewrite.plan_for(position, seat, text, held, in_round)
    if correction.own_seat and call.is_trial:
        _preview_unseen(call, correction, position, seat, text)
        return None
    if not correction.own_seat and _is_a_look(correction, position, seat, text):
        if call.is_trial and call.is_guess:
            warning = "I try it on their hand only after your yes, since the table hears of that."
            _preview_order(call, correction, seat, Plan(), warning)
            return None
        call.tx.looks.add((correction.table.row.id, seat))
    try:
        plan = rewrite.plan_for(position, seat, text, held, in_round)
    except Refusal as refusal:
        if not correction.own_seat:
            raise Refusal(refusal.reason) from None
        name, correction.kind = position.setup.players[seat], "attempt"
        _end(call, correction, f"tried an order for {name} that was not legal. Nothing changed.")
        announce.to_seat(
            call.tx, correction.table, seat, "The order that was tried for you:", [text]
        )
        return None
    if call.is_trial and rewrite.opens_secrets(correction.before, position, seat, plan.now):
        warning = "It is legal. What follows from it is secret until you confirm."
        _preview_order(call, correction, seat, plan, warning)
        return None
    return plan


def _is_a_look(correction: Correction, position: Position, seat: int, text: str) -> bool:
    """Return whether trying the order tells anything of what the seat holds."""
    is_asked = _is_in_round(correction) or any(one.seat == seat for one in position.prompts)
    if correction.before.over or not is_asked:
        return False
    if text.lower() == "default":
        return True
    return any(order.is_secret for order in rewrite.orders_in(position.game, text))


def _preview_unseen(
    call: Call, correction: Correction, position: Position, seat: int, text: str
) -> None:
    """Preview a playing master's order, and try it only where that can show no secret."""
    game, own, plan = position.game, correction.own_seat, Plan()
    assert own
    orders = game.grammar.parse(text)
    if seat == own.number or (orders and not any(order.is_secret for order in orders)):
        hidden = game.disguise(position.state, own.number, secrets.token_hex(16))
        plan = rewrite.plan_for(
            replace(position, state=hidden), seat, text, (), _is_in_round(correction)
        )
    warning = (
        "Since you play in this game, I try nothing on its secrets until you confirm. The table "
        "then hears of it, whether or not it works."
    )
    _preview_order(call, correction, seat, plan, warning)


def _preview_order(call: Call, correction: Correction, seat: int, plan: Plan, warning: str) -> None:
    summary = f"The game master gives an order for {correction.table.seats[seat].nick}."
    summary += f" {correction.narrate(plan.forecast)}" if plan.forecast else ""
    call.previews.append(Preview(summary, warnings=[warning]))


@correcting(
    "override NICK: ORDER",
    "override <nick> : <text>",
    "override Bob: play 5C; buy 2 Tower because he phoned it in",
    "override Bob: default",
)
def override(call: Call, nick: str, text: str, reason: str | None) -> None:
    """Gives an order for a seat now."""
    correction = _begin(call, "override", reason)
    table, seat = correction.table, correction.table.seat_named(nick)
    held = table.match.seats[seat.number].ahead.plans
    plan = _checked(call, correction, table.position, seat.number, text, held)
    if plan is None:
        return None
    standing = table.match.seats[seat.number].ahead.standing
    plan = replace(plan, ahead=replace(plan.ahead, standing=standing))
    table.match.follow(seat.number, plan, By.MASTER)
    is_in_round = _is_in_round(correction)
    orders = [text] if is_in_round else [*map(spell, plan.now)]
    announce.to_seat(call.tx, table, seat.number, "The game master's orders for you:", orders)
    if is_in_round:
        table.default_for([] if plan.ahead.held else [seat])
        return _end(call, correction, f"gave {seat.nick}'s orders for this round.")
    steps = table.position.steps[len(correction.before.steps) :]
    told = correction.narrate([event for step in steps for event in step.events])
    return _end(call, correction, f"gave an order for {seat.nick}: {told}")


@correcting(
    "amend STEP: ORDER",
    "amend [step] <number> : <text>",
    "amend 12: buy 2 Luxor because Ann mistyped it",
)
def amend(call: Call, number: int, text: str, reason: str | None) -> None:
    """Replaces a past order, and replays what followed as far as it is legal and deals the same."""
    correction, at = _begin(call, "amend", reason), number - 1
    steps, line = correction.before.steps, correction.line
    if not 0 <= at < len(steps):
        raise Refusal(f"The game has {counted(len(steps), 'step')}; 'history' shows their numbers.")
    old = steps[at]
    if old.order.startswith(NO_MOVES):
        raise Refusal(f"Step {number} is a master's own. Use 'undo', 'adjust' or 'rollback'.")
    position = rewrite.after_steps(correction.before, at)
    plan = _checked(call, correction, position, old.seat, text)
    was, whose = correction.narrate(old.events), position.setup.players[old.seat]
    if plan is None:
        warning = (
            f"It replaces step {number}, in which this happened: {was} I would replay the "
            f"{counted(len(steps) - at - 1, 'later step')} as far as they are legal and deal the "
            "same; any others fall away. To change only cash, shares or points, use 'adjust'."
        )
        call.previews[-1].warnings.insert(0, warning)
        return
    orders = [*map(spell, plan.now)]
    if plan.ahead.held or orders == [old.order]:
        why = "needs answers from others first" if plan.ahead.held else "is what the step says now"
        raise Refusal(f"That {why}. Amend one step at a time, to something new.")
    for order in plan.now:
        position = position.after(old.seat, order)
    end = rewrite.end_of_replaced(correction.before, at, plan.now)
    drawn, expected = rewrite.dealt(position.steps[at:]), rewrite.dealt(steps[at:])
    unasked = {at for at, entry in enumerate(line[end:]) if entry.by == By.STANDING}
    replayed = rewrite.replay_onto(position, steps[end:], expected[len(drawn) :], unasked)
    if drawn != expected[: len(drawn)] and steps[end:]:
        replayed = rewrite.Replayed(position, 0, "would follow a different deal")
    kept = end + replayed.count
    log = [(old.seat, order, str(By.MASTER)) for order in orders]
    log += [(entry.seat, entry.order, entry.by) for entry in replayed.taken(line[end:])]
    correction.branch(line[at].parent_id, log, kept)
    now = correction.narrate([event for step in position.steps[at:] for event in step.events])
    summary = f"amended step {number}, an order of {whose}'s."
    summary += f" It was: {was} It is now: {now}" if was != now else ""
    summary += _how_far(correction, replayed, kept)
    announce.to_seat(call.tx, correction.table, old.seat, f"Your step {number} now reads:", orders)
    _end(call, correction, summary)


def _how_far(correction: Correction, replayed: rewrite.Replayed, kept: int) -> str:
    told = f" {counted(replayed.count, 'later step')} replayed." if replayed.count else ""
    if not replayed.stopped:
        return told
    correction.warnings.append(
        "To keep what has been played since, leave the log as it is and use 'adjust' instead."
    )
    stop = f"The replay stops at step {kept + 1}, which {replayed.stopped}"
    return f"{told} {stop}; the rest falls away."


@correcting(
    "amend turn N: ORDER", "amend turn <number> : <text>", "amend turn 15: Bob buys 1 Luxor"
)
def amend_turn(call: Call, turn: int, text: str, reason: str | None) -> None:
    """Amends that turn's order of the same kind. Name its player if several gave one."""
    position = call.under_way(or_over=True).position
    first = text.casefold().split()[0].strip(",:")
    named = [seat for seat, name in enumerate(position.setup.players) if name.casefold() == first]
    text = text.partition(" ")[2] if named else text
    language = language_of(position.game, position.view(None))
    if not (orders := language.proper(text) or language.orders_in(text)):
        raise Refusal(f"I find no order in '{text}'.")
    steps = [
        number
        for number, step in enumerate(position.steps, 1)
        if step.turn == turn and step.seat in (named or [step.seat])
        if orders[0].answers in (one.answers for one in position.game.grammar.parse(step.order))
    ]
    if len(steps) != 1:
        raise Refusal(
            f"Turn {turn} has {counted(len(steps), 'step')} that '{spell(orders)}' could replace. "
            f"'history turn {turn}' shows its steps, and 'amend' takes a step's number too."
        )
    amend.run(call, steps[0], spell(orders), reason)


@correcting(
    "rollback STEP",
    "(rollback|roll back) [to] [step] <number> [[,] [and|with] <reshuffle>]",
    "rollback 40 because the merger was misread",
    "rollback 40 reshuffle",
)
def rollback(call: Call, count: int, reshuffled: str | None, reason: str | None) -> None:
    """Returns to just after that step; 0 is the start. 'reshuffle' may follow the number."""
    correction = _begin(call, "rollback", reason)
    if count >= (steps := len(correction.line)):
        raise Refusal(f"The game has {counted(steps, 'step')}, so there is nothing after {count}.")
    correction.branch(correction.line[count].parent_id, [], count)
    if reshuffled:
        correction.reshuffle()
    where = f"just after step {count}" if count else "its start"
    _end(
        call,
        correction,
        f"took the game back to {where}, undoing {counted(steps - count, 'step')}.",
    )


@correcting("rollback turn N", "(rollback|roll back) [to] turn <number>", "rollback turn 12")
def rollback_turn(call: Call, turn: int, reason: str | None) -> None:
    """Returns to the start of that turn."""
    steps = call.under_way(or_over=True).position.steps
    if not (count := [at for at, step in enumerate(steps) if step.turn == turn]):
        raise Refusal(f"Nothing has been played in turn {turn}.")
    rollback.run(call, count[0], None, reason)


@correcting("reshuffle", "reshuffle")
def reshuffle(call: Call, reason: str | None) -> None:
    """Shuffles what is undrawn, from a new seed."""
    call.under_way()
    call.previews = [replace(preview, draws_repeat=False) for preview in call.previews]
    correction = _begin(call, "reshuffle", reason)
    correction.reshuffle()
    _end(call, correction, "reshuffled. All that has been drawn or played stays as it is.")


@correcting(
    "adjust NICK ...",
    "adjust <adjustment>",
    "adjust Bob cash +500 because the bonus was short",
    "adjust Bob Tower -2",
)
def adjust(call: Call, text: str, reason: str | None) -> None:
    """Changes a player's cash, shares or points. Shares come from the bank and return to it."""
    correction = _begin(call, "adjust", reason)
    table, text = correction.table, text.replace(":", "")
    nicks = [s.nick for s in table.seats if text.casefold().startswith(f"{s.nick.casefold()} ")]
    seat = table.seat_named(max(nicks, key=len, default=text.partition(" ")[0]))
    order = ADJUST + text[len(seat.nick) :].strip()
    table.match.step(seat.number, order, By.MASTER)
    told = correction.narrate(table.position.steps[-1].events)
    _end(call, correction, f"made an adjustment. {told}")


@correcting("undo", "undo")
def undo(call: Call, reason: str | None) -> None:
    """Takes the last correction back, with any others that came in the same mail."""
    correction = _begin(call, "undo", reason)
    session, row, line = call.tx.session, correction.table.row, correction.line
    open_ones = [c for c in games.corrections(session, row) if not c.undone]
    open_ones = [one for one in open_ones if one.kind not in ("undo", "attempt")]
    if not open_ones:
        raise Refusal("There is no correction to take back.")
    last = open_ones[-1]
    batch = [one for one in open_ones if (one.first_id or one.id) == (last.first_id or last.id)]
    old_head = batch[0].old_head_id
    read = '"' + " ".join(f"The game master {one.summary}" for one in batch) + '"'
    ids = [None, *(entry.id for entry in line)]
    since = ids.index(last.new_head_id) if last.new_head_id in ids else len(line)
    old_line = games.line_to(session, row, old_head)
    position = rewrite.with_log(correction.before, [(e.seat, e.order) for e in old_line])
    # What was played since is kept where it can be, unless it was played in place of the old.
    later = (
        correction.before.steps[since:]
        if {one.kind for one in batch} <= {"adjust", "amend"}
        else ()
    )
    if later and correction.own_seat and call.is_trial:
        warning = (
            f"I would replay the {counted(len(later), 'later step')} as far as they are legal and "
            "deal the same. Since you play in this game, I do not try that until you confirm."
        )
        summary = f"The game master takes back this correction: {read}"
        call.previews.append(Preview(summary, warnings=[warning]))
        return
    replayed = rewrite.replay_onto(position, later, rewrite.dealt(later))
    kept = since + replayed.count
    log = [(entry.seat, entry.order, entry.by) for entry in replayed.taken(line[since:])]
    correction.branch(old_head, log, kept)
    correction.warnings.append(
        f"This takes back what the latest mail corrected: {read} For a change of player, use "
        "'replace'."
    )
    for one in batch:
        one.undone = True
    what = f"'{last.kind}' that was" if len(batch) == 1 else f"{len(batch)} corrections that were"
    summary = f"took back the {what} given in turn {last.turn}."
    summary += _how_far(correction, replayed, kept)
    _end(call, correction, summary, f"What is taken back read: {read}")
