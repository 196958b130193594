"""Checks an order against its sender's view, so that no refusal can depend on a secret."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted, listed
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.board import Board, Placing
from adjudicator.games.sixteen30.rules.cards import (
    SPECIALS,
    Card,
    Cards,
    power_of,
    without,
)
from adjudicator.games.sixteen30.rules.orders import (
    Discard,
    Motion,
    Part,
    Play,
    Shed,
    Special,
    Start,
    Swap,
    Take,
    Vote,
    seat_in,
    seat_word,
)
from adjudicator.games.sixteen30.rules.state import Answer
from adjudicator.games.sixteen30.rules.view import View

P = TypeVar("P", bound=Part)

# For each phase: the lines that answer it, and how to say what it wants.
WANTED: dict[str, tuple[tuple[type[Part], ...], str]] = {
    "start": ((Start,), "your opening cards, in a 'start' line"),
    "shed": ((Shed,), "the descendant card that you lose, in a 'shed' line"),
    "turn": ((Special, Motion, Vote, Play, Discard), "your turn, with its motion"),
    "vote": ((Vote, Play), "your ballot: 'yes', 'no' or 'abstain', and any 'play' lines"),
    "discard": ((Discard,), "your discards, in a 'discard' line"),
    "market": ((Swap, Take), "your choices in the markets, in 'swap' and 'take' lines"),
    "swap": ((Swap,), "your exchange, in a 'swap' line"),
    "take": ((Take,), "your pickup, in a 'take' line"),
}


def of_kind(kind: type[P], parts: Sequence[Part]) -> list[P]:
    return [part for part in parts if isinstance(part, kind)]


def check_kinds(phase: str, parts: Sequence[Part]) -> None:
    kinds, wanted = WANTED[phase]
    for part in parts:
        if not isinstance(part, kinds):
            raise part.fault(f"That line has no place now. I need {wanted}.", [])


def answer(view: View, parts: Sequence[Part]) -> Answer:
    """Check resolved lines as the answer to the reader's open request, or raise `Refusal`."""
    if view.phase == "over":
        raise Refusal("The game is over.")
    if view.decision is None:
        waited = listed(view.names[seat] for seat in view.awaited)
        raise Refusal(f"Nothing is asked of {view.names[view.me]} now: I wait for {waited}.")
    check_kinds(view.phase, parts)
    match view.phase:
        case "start":
            return _opening(view, _one(of_kind(Start, parts), "'start' line"))
        case "shed":
            return _shedding(view, _one(of_kind(Shed, parts), "'shed' line"))
        case "turn":
            return turn(view, parts)
        case "vote":
            return _ballot(view, parts)
        case "discard":
            return Answer(cards=discards(view.hand, view.due, parts))
    return _lists(view, parts)


def _one(parts: Sequence[P], what: str) -> P:
    if not parts:
        raise Refusal(f"Your mail needs one {what}, and it has none.")
    if different := [part for part in parts if part != parts[0]]:
        raise different[0].fault(f"A mail can have only one {what}; yours has '{parts[0]}' too.")
    return parts[0]


def _spend(hand: Cards, card: Card, part: Part) -> Cards:
    if card not in hand:
        left = " ".join(sorted(hand)) or "nothing"
        raise part.fault(
            f"You have no {card} for that line.", detail=f"What is left in your hand is {left}."
        )
    return without(hand, [card])


def _opening(view: View, start: Start) -> Answer:
    hand, most = view.hand, view.rules.data.game.setup_cards
    if len(start.cards) > most:
        raise start.fault(f"You may start with at most {most} cards, not {len(start.cards)}.")
    for card in start.cards:
        if card in SPECIALS:
            mended = Start(tuple(card for card in start.cards if card not in SPECIALS))
            raise start.fault(f"You start with influence cards, and {card} is a special.", [mended])
        hand = _spend(hand, card, start)
    return Answer(cards=start.cards)


def shed_match(shed: Shed, descending: Cards) -> Card | None:
    """Return the card that a list picks from the descendant ones, which are lowest first."""
    matches = (c for entry in shed.entries for c in descending if entry in (c, power_of(c)))
    return next(matches, None) if shed.entries else descending[0]


def _shedding(view: View, shed: Shed) -> Answer:
    descending = view.board.descending(view.me)
    if card := shed_match(shed, descending):
        return Answer(cards=(card,))
    raise shed.fault(f"You must shed a descendant card: {listed(descending, 'or')}.")


def turn(view: View, parts: Sequence[Part]) -> Answer:
    """Check a turn: its specials, then `play`, then `discard`, whatever their order in the mail."""
    board, hand, specials = view.board, view.hand, of_kind(Special, parts)
    most = view.rules.data.game.specials_per_turn
    if len(specials) > most:
        raise specials[most].fault(f"You may play at most {counted(most, 'special')} a turn.", [])
    for special in specials:
        hand = _spend(hand, special.card, special)
        board = _after_special(view, board, special)
    motion = _motion(view, board, of_kind(Motion, parts))
    for vote in of_kind(Vote, parts):
        if vote.side != "yes":
            raise vote.fault("You always vote yes on your own motion.", [])
    only = f"With this motion you can play only cards of {motion.first}, which it names first."
    placings = _placings(board, view.me, (motion.first,), hand, parts, lambda _: only)
    cards = discards(*view.rules.debt(view.round, hand, (one.card for one in placings)), parts)
    return Answer(cards, tuple(specials), motion, side="yes", placings=placings)


def motion_line(view: View) -> str:
    return "'war' or 'ally' line" if view.rules.side_most else "'war' line"


def check_neighbours(view: View, lines: Sequence[Motion]) -> None:
    """Refuse a motion that no change of sides or truces could make legal."""
    _motion(view, Board.opening(view.rules, len(view.names)), lines)


def _motion(view: View, board: Board, lines: Sequence[Motion]) -> Motion:
    motion = _one(lines, f"{motion_line(view)} (every turn must call a vote)")
    if why := motions.why_not(board, motion):
        raise motion.fault(why)
    return motion


def _after_special(view: View, board: Board, special: Special) -> Board:
    power, victim = special.power, special.victim_seat
    if victim == view.seat:
        raise special.fault("An assassin strikes another player's stack, not your own.")
    if (after := board.after_special(special.card, power, victim)) != board:
        return after
    why = {
        "ARMY": f"The army of {power} is already {board.powers[power].army}, the most it can be",
        "DRILL": f"The ability of {power} is already {board.powers[power].ability}, its most",
        "LEADER": f"{power} already has a leader",
        "UNREST": f"{power} already has unrest",
        "ASSASSIN": f"{view.names[victim or 0]} has no influence in {power}",
    }[special.card]
    raise special.fault(f"{why}, and a special that changes nothing cannot be played.", [])


def _ballot(view: View, parts: Sequence[Part]) -> Answer:
    assert view.motion
    vote = _one(of_kind(Vote, parts), "of 'yes', 'no' and 'abstain'")
    for play in of_kind(Play, parts):
        if vote.side == "abstain" and play != Play():
            raise play.fault("If you abstain, you play no cards.", [])
    powers, why = view.playable(vote.side), partial(_why_not_with_ballot, view)
    placings = _placings(view.board, view.me, powers, view.hand, parts, why)
    return Answer(side=vote.side, by_stance=vote.by_stance, placings=placings)


def _why_not_with_ballot(view: View, power: str) -> str:
    assert view.motion
    counted_ = motions.counted_powers(view.board, view.motion, "no")
    if power in view.playable("no"):
        return f"Cards of {power} go only with a no: a yes counts only {view.motion.first}."
    if power in counted_:
        return f"You have no stack in {power}, and only a mover can start one."
    return f"Only cards of {listed(counted_)} can be played in this vote."


def _placings(
    board: Board,
    seat: int,
    powers: Sequence[str],
    hand: Cards,
    parts: Sequence[Part],
    why_not: Callable[[str], str],
) -> tuple[Placing, ...]:
    """Check the `play` lines. `why_not` gives the reason against a card of another power."""
    plays = of_kind(Play, parts)
    for play in plays:
        if not play.placings and len(plays) > 1:
            raise play.fault(f"'{play}' cannot go with other 'play' lines.")
        if play.best:
            return board.best_placings(seat, powers, hand)
    room = {power: board.room(seat, power) for power in powers}
    older = {power: board.stack(seat, power).replaceable for power in powers}
    for play in plays:
        for card, old in play.placings:
            if (power := power_of(card)) is None:
                form = "assassin NAME" if card == "ASSASSIN" else card.lower()
                on = powers[0] if powers else min(board.powers)
                raise play.fault(f"{card} is played in your own turn, by a line '{form} {on}'.")
            if power not in powers:
                raise play.fault(why_not(power))
            hand = _spend(hand, card, play)
            if old is None and room[power]:
                room[power] -= 1
            elif old is None:
                most = board.rules.data.limits.stack_cards
                why = f"Your {power} stack is full with {most} cards, so {card} cannot be added."
                if older[power]:
                    why += f" You can replace one: 'play {card} for {older[power][0]}'."
                raise play.fault(why)
            elif old in older[power]:
                older[power] = without(older[power], [old])
            elif board.stack(seat, power).descendant:
                raise play.fault(f"Your {power} stack is descendant, so you cannot replace a card.")
            else:
                raise play.fault(f"Your stack has no {old} from before this vote to replace.")
    return tuple(placing for play in plays for placing in play.placings)


def discards(hand: Cards, due: int, parts: Sequence[Part]) -> Cards:
    """Return the cards that are named for discarding, up to the number that is due."""
    lines, named = of_kind(Discard, parts), list[Card]()
    for line in lines:
        for card in line.cards:
            hand = _spend(hand, card, line)
            named.append(card)
    return (*named, *(hand if any(line.lowest for line in lines) else ()))[:due]


def _lists(view: View, parts: Sequence[Part]) -> Answer:
    """Check market lists. They complete an answer that lacked one, and replace a whole answer."""
    so_far = (view.sealed if view.me in view.awaited else None) or Answer()
    if swaps := of_kind(Swap, parts):
        so_far = replace(so_far, swaps=exchange_list(view, swaps))
    elif not view.can_swap:
        so_far = replace(so_far, swaps=())
    if takes := of_kind(Take, parts):
        so_far = replace(so_far, take=pickup_list(takes))
    return so_far


def exchange_list(view: View, swaps: Sequence[Swap]) -> tuple[Swap, ...]:
    for at, swap in enumerate(swaps, 1):
        if not (swap.give and swap.want):
            if at < len(swaps):
                raise swap.fault("'swap none' cannot come before other 'swap' lines.", [])
        elif swap.want.owner == seat_word(view.me):
            raise swap.fault("You may exchange with any market but your own.")
        else:
            _spend(view.hand, swap.give, swap)
    return tuple(swap for swap in swaps if swap.give)


def pickup_list(takes: Sequence[Take]) -> Take:
    for take in takes[:-1]:
        if take.otherwise:
            raise take.fault(f"'{take.otherwise}' must come last in your 'take' lines.")
    return Take(tuple(want for take in takes for want in take.wants), takes[-1].otherwise)


def check_on_offer(view: View, parts: Sequence[Part]) -> None:
    """Refuse a list with no card on offer, from a player who is asked alone and can see that."""
    swaps, takes = of_kind(Swap, parts), of_kind(Take, parts)
    if Swap() in swaps or any(take.otherwise for take in takes):
        return
    wants = [swap.want for swap in swaps if swap.want] + [w for take in takes for w in take.wants]
    offered = view.on_offer(own_too=view.phase == "take")
    for card, owner in wants:
        if card in (view.players[seat_in(owner)].market if owner else offered):
            return
    raise parts[0].fault(f"That card is not there. You can have {listed(offered, 'or')}.")
