"""A spread of the legal orders, and the order for a missed deadline."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from adjudicator.games.sixteen30.rules.board import Placing
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, of_power
from adjudicator.games.sixteen30.rules.orders import (
    Discard,
    Part,
    Play,
    Shed,
    Special,
    Start,
    Swap,
    Take,
    Vote,
    Want,
    War,
    seat_word,
)
from adjudicator.games.sixteen30.rules.view import View

Order = Sequence[Part]


def targets(view: View, card: Card) -> list[Special]:
    """Every way to play one special as the board stands."""
    board = view.board
    if card == "ASSASSIN":
        rivals = [(seat, stacks) for seat, stacks in enumerate(board.stacks) if seat != view.seat]
        return [Special(card, code, seat_word(seat)) for seat, stacks in rivals for code in stacks]
    return [
        Special(card, code) for code in board.powers if board.after_special(card, code) != board
    ]


def placings(view: View, power: str) -> list[Placing]:
    """Every way to play one card in a vote on that power."""
    stack, held = view.board.stack(view.me, power), dict.fromkeys(of_power(view.hand, power))
    olds: list[Card | None] = [None] * (len(stack.cards) < view.rules.data.limits.stack_cards)
    olds += [] if stack.descendant else dict.fromkeys(stack.cards)
    return [Placing(card, old) for card in held for old in olds]


def _plays(view: View, power: str) -> list[Order]:
    singles: list[Order] = [[Play((placing,))] for placing in placings(view, power)]
    return [[], [Play(best=True)], *singles] if singles else [[]]


def _turns(view: View) -> Iterator[Order]:
    """Each motion with and without cards. The specials and discards take turns to go with them."""
    held = [targets(view, card) for card in SPECIALS if card in view.hand]
    sets: list[Order] = [[]]
    for size in range(1, min(2, view.rules.data.game.specials_per_turn) + 1):
        for kinds in combinations(filter(None, held), size):
            sets += [[ways[(view.turn + 3 * at) % len(ways)] for ways in kinds] for at in range(4)]
    count = view.turn
    for attacker, neighbours in view.rules.neighbours.items():
        plays = _plays(view, attacker)
        for defender in neighbours:
            for play in plays:
                count += 1
                discard: Order = [Discard(lowest=True)] if count % 3 else []
                yield [*sets[count % len(sets)], War(attacker, defender), *play, *discard]


def _markets(view: View) -> Iterator[Order]:
    hand, offered = dict.fromkeys(view.hand), view.on_offer(own_too=False)
    swaps = [Swap(), *(Swap(give, Want(card)) for give in hand for card in offered)]
    takes = [Take((), "none"), *(Take((Want(card),)) for card in view.on_offer(own_too=True))]
    if view.decision == "market":
        for at in range(max(len(swaps), len(takes))):
            yield [swaps[at % len(swaps)], takes[at % len(takes)]]
    else:
        yield from ([part] for part in (swaps if view.decision == "swap" else takes))


def legal(view: View) -> Iterator[Order]:
    match view.decision:
        case "start":
            cards = [card for card in view.hand if card not in SPECIALS]
            for size in range(min(3, view.rules.data.game.setup_cards) + 1):
                yield from ([Start(some)] for some in dict.fromkeys(combinations(cards, size)))
        case "shed":
            yield from ([Shed((card,))] for card in view.board.descending(view.me))
        case "turn":
            yield from _turns(view)
        case "vote":
            assert view.motion
            yield [Vote("abstain")]
            for play in _plays(view, view.motion.attacker):
                yield from ([Vote(side), *play] for side in ("yes", "no"))
        case "discard":
            rotations = (view.hand[at:] + view.hand[:at] for at in range(len(view.hand)))
            yield from ([Discard(c)] for c in dict.fromkeys(r[: view.due] for r in rotations))
        case _:
            yield from _markets(view)


def default(view: View) -> Order:
    """None looks at the counters, so none betrays them."""
    board = view.board
    match view.decision:
        case "start":
            highest = [card for card in reversed(view.hand) if card not in SPECIALS]
            return [Start(tuple(highest[: view.rules.data.game.setup_cards]))]
        case "shed":
            return [Shed(board.descending(view.me)[:1])]
        case "turn":
            attackers = board.stacks[view.me] or board.powers
            wars = [(one, other) for one in attackers for other in view.rules.neighbours[one]]
            return [War(*max(wars, key=lambda war: board.margin(*war))), Discard(lowest=True)]
        case "vote":
            return [Vote("abstain")]
        case "discard":
            return [Discard(lowest=True)]
    return [
        *[Swap()] * (view.decision != "take"),
        *[Take((), "highest")] * (view.decision != "swap"),
    ]
