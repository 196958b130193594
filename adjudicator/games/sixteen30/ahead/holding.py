"""Orders sent ahead: a turn, a mover's discards during the vote, and the lists for the markets."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine.game import Ahead, Event, Held, Json, Plan, Refusal
from adjudicator.engine.plans.turns import Holding
from adjudicator.engine.words import listed
from adjudicator.games.sixteen30.language import grammar, spelling
from adjudicator.games.sixteen30.language.conditions import INFLUENCE, ODDS
from adjudicator.games.sixteen30.rules import checking, flow, naming
from adjudicator.games.sixteen30.rules.cards import without
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.orders import (
    ANY_INFLUENCE,
    ANY_ODDS,
    Discard,
    Part,
    Swap,
    Take,
    Vote,
    War,
)
from adjudicator.games.sixteen30.rules.view import View


def as_held(view: View, parts: Sequence[Part], turn: int, decision: str, **terms: object) -> Held:
    order = "; ".join(str(spelling.spoken(view, part)) for part in parts)
    return Held(order, turn, {"decision": decision, **terms})


def _with(ahead: Ahead, new: Held) -> Ahead:
    others = (one for one in ahead.held if one.terms["decision"] != new.terms["decision"])
    return replace(ahead, held=(*others, new))


def hold(view: View, parts: list[Part], ahead: Ahead, how: Holding | None = None) -> Plan:
    """A turn later in this round, or a mover's discards during the vote."""
    kinds, forecast = set(map(type, parts)), tuple[Event, ...]()
    if War in kinds and view.turns_to_go is not None:
        checking.check_kinds("turn", parts)
        move, how = checking.turn(view, parts), how or Holding(view.turn + view.turns_to_go)
        assert move.motion
        held = as_held(view, parts, how.turn, "turn", **terms_of(view, move.motion, how))
        forecast = tuple(flow.declared(view.board, view.me, view.round, move)[1])
    elif kinds == {Discard} and (left := _hand_and_debt(view)):
        checking.discards(*left, parts)
        held = as_held(view, parts, view.turn, "discard")
    else:
        raise not_now(view, parts)
    return Plan(ahead=_with(ahead, held), forecast=forecast)


def _hand_and_debt(view: View) -> tuple[tuple[str, ...], int] | None:
    """What the mover will hold and still owe after the open vote, if anything is owed."""
    if view.mover != view.seat or not (move := view.sealed):
        return None
    hand = without(view.hand, (placing.card for placing in move.placings))
    owed = view.rules.discards_due(view.round, len(hand)) - len(move.cards)
    return (without(hand, move.cards), owed) if owed else None


def early_lists(view: View, parts: Sequence[Part]) -> list[Part]:
    """Return the `swap` and `take` lines whose moment is yet to come in this round."""
    if view.phase in ("market", "over") or view.round == view.rules.data.game.rounds:
        return []
    kinds: tuple[type[Part], ...] = (Swap, Take)
    if view.phase in ("swap", "take"):
        is_later = view.order_of_play.index(view.me) > view.order_of_play.index(view.asked[0])
        kinds = (Swap,) * (is_later and view.phase == "swap")
        kinds += (Take,) * (is_later or view.phase == "swap")
    return [part for part in parts if isinstance(part, kinds)]


def hold_lists(view: View, lists: Sequence[Part], beside: Sequence[Part], ahead: Ahead) -> Ahead:
    order = view.order_of_play
    to_go = len(order) + 1 if view.phase == "start" else 0
    turn = view.turn + (to_go if view.mover is None else len(order) - order.index(view.mover))
    swaps, takes = of_kind(Swap, lists), of_kind(Take, lists)
    if swaps:
        checking.exchange_list(view, swaps)
        _check_not_for_a_stack(view, swaps, beside)
        ahead = _with(ahead, as_held(view, swaps, turn, "swap"))
    if takes:
        else_highest = not (checking.pickup_list(takes).otherwise or view.rules.strict)
        ahead = _with(ahead, as_held(view, takes, turn, "take", else_highest=else_highest))
    return ahead


def _check_not_for_a_stack(view: View, swaps: Sequence[Swap], beside: Sequence[Part]) -> None:
    """In a vote, people also say 'swap' for a card that replaces one in their stack."""
    war = next(iter(of_kind(War, beside)), view.motion if view.decision == "vote" else None)
    stack = view.board.stack(view.me, war.attacker).cards if war else ()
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
        why = f"You have no influence in {view.motion.attacker}, so you have no say in this vote."
    elif of_kind(Vote, parts):
        why = (
            "No vote is open. To answer votes ahead, leave a stance, such as 'stance all abstain'."
        )
    elif view.turns_to_go is not None:
        why += " A turn that you send ahead needs its 'war' line."
    elif of_kind(War, parts):
        why += " You can send a turn ahead only once its round has begun."
    return Refusal(why, lines=[part.at for part in parts])


def terms_of(view: View, motion: War, how: Holding) -> Json:
    """A turn's own condition on the odds or on influence replaces the check on that."""
    board, attacker, measures = view.board, motion.attacker, {c.measure for c in how.conditions}
    terms: Json = {"attacker": attacker, "defender": motion.defender}
    if not (how.is_unchecked or ANY_ODDS in how.waived or ODDS in measures):
        terms["margin"] = board.margin(attacker, motion.defender)
    if not (how.is_unchecked or ANY_INFLUENCE in how.waived or INFLUENCE in measures):
        rivals = (seat for seat in board.holders(attacker) if seat != view.seat)
        terms["own"] = board.influence(view.me, attacker)
        terms["rivals"] = sum(board.influence(seat, attacker) for seat in rivals)
    return terms


def _check_terms(view: View, motion: War, then: Json) -> None:
    now, attacker = terms_of(view, motion, Holding(view.turn)), motion.attacker
    then = now | then
    if now["margin"] < then["margin"]:
        raise Refusal(f"The odds of {attacker} against {motion.defender} have become worse.")
    if now["own"] < then["own"]:
        raise Refusal(f"You have lost influence in {attacker}.")
    if now["rivals"] > then["rivals"]:
        raise Refusal(f"The others have gained influence in {attacker}.")


def released(view: View, held: Held) -> list[Part]:
    """Return the lines of a held order whose moment has come, or raise `Refusal`."""
    parts = naming.resolve(view, grammar.parse(held.order))
    if swaps := of_kind(Swap, parts):  # a card may have been played since
        parts = [one for one in swaps if one.give in (None, *view.hand)] or parts
    if motion := checking.answer(view, parts).motion:
        _check_terms(view, motion, held.terms)
    if view.phase in ("swap", "take"):
        checking.check_on_offer(view, parts)
    return parts
