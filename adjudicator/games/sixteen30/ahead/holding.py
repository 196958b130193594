"""Orders sent ahead: a turn, a mover's discards during the vote, and the lists for the markets."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine import Attempt, Held, Refusal, Tried
from adjudicator.engine.words import listed
from adjudicator.games.sixteen30.ahead import checks
from adjudicator.games.sixteen30.language import spelling
from adjudicator.games.sixteen30.rules import checking, flow, motions
from adjudicator.games.sixteen30.rules.cards import without
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.orders import (
    Discard,
    Motion,
    Part,
    Swap,
    Take,
    Vote,
)
from adjudicator.games.sixteen30.rules.view import View


def as_held(view: View, parts: Sequence[Part], turn: int, decision: str, **terms: object) -> Held:
    order = "; ".join(str(spelling.spoken(view, part)) for part in parts)
    return Held(order, turn, {"decision": decision, **terms})


def as_turn(view: View, parts: Sequence[Part], motion: Motion, turn: int, attempt: Attempt) -> Held:
    return replace(as_held(view, parts, turn, "turn"), checks=checks.usual(view, motion, attempt))


def hold(view: View, parts: list[Part], attempt: Attempt) -> Tried:
    """Hold a turn later in this round, or a mover's discards during the vote."""
    if of_kind(Motion, parts) and view.turns_to_go is not None:
        checking.check_kinds("turn", parts)
        move = checking.turn(view, parts)
        assert move.motion
        held = as_turn(view, parts, move.motion, view.turn + view.turns_to_go, attempt)
        forecast = flow.declared(view.board, view.me, view.round, move)[1]
        return Tried(later=(held,), forecast=tuple(forecast))
    if set(map(type, parts)) == {Discard} and (left := _hand_and_debt(view)):
        checking.discards(*left, parts)
        return Tried(later=(as_held(view, parts, view.turn, "discard"),))
    raise not_now(view, parts)


def _hand_and_debt(view: View) -> tuple[tuple[str, ...], int] | None:
    """Return what the mover will hold and still owe after the open vote, if anything is owed."""
    if view.mover != view.seat or not (move := view.sealed):
        return None
    hand, due = view.rules.debt(view.round, view.hand, (one.card for one in move.placings))
    owed = due - len(move.cards)
    return (without(hand, move.cards), owed) if owed else None


def early_lists(view: View, parts: Sequence[Part]) -> list[Part]:
    """Return the `swap` and `take` lines whose moment is yet to come in this round."""
    if view.phase in ("market", "over") or view.round == view.rules.data.game.rounds:
        return []
    kinds: tuple[type[Part], ...] = (Swap, Take)
    if view.phase in ("swap", "take"):
        if view.order_of_play.index(view.me) <= view.order_of_play.index(view.asked[0]):
            kinds = (Take,) if view.phase == "swap" else ()
        elif view.phase == "take":
            kinds = (Take,)
    return [part for part in parts if isinstance(part, kinds)]


def hold_lists(view: View, lists: Sequence[Part], beside: Sequence[Part]) -> list[Held]:
    order = view.order_of_play
    to_go = len(order) + 1 if view.phase == "start" else 0
    turn = view.turn + (to_go if view.mover is None else len(order) - order.index(view.mover))
    swaps, takes, held = of_kind(Swap, lists), of_kind(Take, lists), []
    if swaps:
        checking.exchange_list(view, swaps)
        _check_not_for_a_stack(view, swaps, beside)
        held.append(as_held(view, swaps, turn, "swap"))
    if takes:
        else_highest = not (checking.pickup_list(takes).otherwise or view.rules.strict)
        held.append(as_held(view, takes, turn, "take", else_highest=else_highest))
    return held


def _check_not_for_a_stack(view: View, swaps: Sequence[Swap], beside: Sequence[Part]) -> None:
    """Refuse a 'swap' that is meant, in a vote, to replace a card in the writer's stack."""
    powers = [motion.first for motion in of_kind(Motion, beside)]
    if view.decision == "vote" and not powers:
        powers += view.playable("no")
    stack = [card for power in powers for card in view.board.stack(view.me, power).cards]
    for swap in swaps:
        new, old = swap.give or "", swap.want.card if swap.want else ""
        if old in stack and new[:-1] == old[:-1] and new > old:
            why = "'swap' is for the markets. In a vote, 'play' replaces a card."
            raise swap.fault(why, [f"play {new} for {old}"])


def not_now(view: View, parts: Sequence[Part]) -> Refusal:
    waited = listed(view.names[seat] for seat in view.awaited)
    why = f"That is not asked of you now: the game is waiting for {waited}."
    if view.mover is not None and any(isinstance(part, Swap | Take) for part in parts):
        is_last = view.round == view.rules.data.game.rounds
        why = (
            "No markets follow the last round." if is_last else "A market list takes no condition."
        )
    elif view.mover == view.seat and view.phase == "vote":
        why = "Your turn is final, and the vote on it is under way."
    elif of_kind(Vote, parts) and view.motion:
        powers = listed(motions.counted_powers(view.board, view.motion, "no"), "or")
        why = f"You have no influence in {powers}, so you have no say in this vote."
    elif of_kind(Vote, parts):
        why = (
            "No vote is open. To answer votes ahead, leave a stance, such as 'stance all abstain'."
        )
    elif view.turns_to_go is not None:
        why += f" A turn that you send ahead needs its {checking.motion_line(view)}."
    elif of_kind(Motion, parts):
        why = "That is not asked of you now. You can send a turn ahead once its round has begun."
    return Refusal(why, lines=[part.at for part in parts])
