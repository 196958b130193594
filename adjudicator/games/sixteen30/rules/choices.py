"""A spread of the legal orders, and the order for a missed deadline."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card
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
    Want,
    War,
    seat_word,
)
from adjudicator.games.sixteen30.rules.view import View

Order = Sequence[Part]


def targets(view: View, card: Card, powers: Collection[str] | None = None) -> list[Special]:
    """Return every way to play one special as the board stands, on those powers or on any."""
    board = view.board
    powers = board.powers if powers is None else powers
    if card == "ASSASSIN":
        rivals = [(seat, stacks) for seat, stacks in enumerate(board.stacks) if seat != view.seat]
        ways = (Special(card, code, seat_word(seat)) for seat, stacks in rivals for code in stacks)
        return [way for way in ways if way.power in powers]
    return [Special(card, code) for code in powers if board.after_special(card, code) != board]


def _plays(view: View, powers: Sequence[str]) -> list[Order]:
    singles: list[Order] = [
        [Play((one,))] for one in view.board.placings(view.me, powers, view.hand)
    ]
    return [[], [Play(best=True)], *singles] if singles else [[]]


def _turns(view: View) -> Iterator[Order]:
    """Yield each motion with and without cards, varying the specials and the discards."""
    held = [targets(view, card) for card in SPECIALS if card in view.hand]
    sets: list[Order] = [[]]
    for size in range(1, min(2, view.rules.data.game.specials_per_turn) + 1):
        for kinds in combinations(filter(None, held), size):
            sets += [[ways[(view.turn + 3 * at) % len(ways)] for ways in kinds] for at in range(4)]
    count = view.turn
    for first in view.board.powers:
        for motion, play in product(motions.legal(view.board, first), _plays(view, [first])):
            count += 1
            discard: Order = [Discard(lowest=True)] if count % 3 else []
            yield [*sets[count % len(sets)], motion, *play, *discard]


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
            yield [Vote("abstain")]
            for side in ("yes", "no"):
                yield from ([Vote(side), *play] for play in _plays(view, view.playable(side)))
        case "discard":
            rotations = (view.hand[at:] + view.hand[:at] for at in range(len(view.hand)))
            yield from ([Discard(c)] for c in dict.fromkeys(r[: view.due] for r in rotations))
        case _:
            yield from _markets(view)


def _default_motion(view: View) -> Motion:
    """Return the war with the best odds, of a power where the seat has a stack if there is one."""
    board = view.board
    possible = [motion for first in board.powers for motion in motions.legal(board, first)]
    wars = [motion for motion in possible if isinstance(motion, War)]
    own = [war for war in wars if war.first in board.stacks[view.me]]
    return max(own or wars, key=lambda war: board.margin(*war.powers), default=possible[0])


def default(view: View) -> Order:
    """Return the order for a missed deadline. It ignores the counters, so as not to betray them."""
    board = view.board
    match view.decision:
        case "start":
            highest = [card for card in reversed(view.hand) if card not in SPECIALS]
            return [Start(tuple(highest[: view.rules.data.game.setup_cards]))]
        case "shed":
            return [Shed(board.descending(view.me)[:1])]
        case "turn":
            return [_default_motion(view), Discard(lowest=True)]
        case "vote":
            return [Vote("abstain")]
        case "discard":
            return [Discard(lowest=True)]
        case "swap":
            return [Swap()]
        case "take":
            return [Take((), "highest")]
    return [Swap(), Take((), "highest")]
