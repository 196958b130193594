"""One player's exchange or pickup, once the markets are face up."""

from collections.abc import Iterable, Sequence

from adjudicator.engine.game import Event
from adjudicator.games.sixteen30.rules.cards import Card, rank, without
from adjudicator.games.sixteen30.rules.orders import Swap, Take, Want, seat_in
from adjudicator.games.sixteen30.rules.state import State


def on_sale(state: State) -> list[Card]:
    return [card for player in state.players for card in player.shown]


def _take_from(state: State, seat: int, want: Want, markets: Iterable[int]) -> int | None:
    """Move the card to the seat's hand from the first market that has it, and say which."""
    for owner in [seat_in(want.owner)] if want.owner else markets:
        if want.card in (market := state.players[owner]).shown:
            market.shown = without(market.shown, [want.card])
            state.players[seat].gain((want.card,))
            return owner
    return None


def _missed(seat: int, wants: Sequence[Want], what: str, got: Card | None = None) -> list[Event]:
    """Tell the seat alone of the better choices that were not there at its moment."""
    cards = list(dict.fromkeys(want.card for want in wants if want.card != got))
    return [Event("missed", {"seat": seat, "cards": cards, "what": what}, seat)] if cards else []


def exchange(state: State, seat: int, swaps: Sequence[Swap]) -> list[Event]:
    """Make the first of the swaps that is possible."""
    player, gone = state.players[seat], list[Want]()
    for swap in swaps:
        assert swap.give and swap.want
        if (owner := _take_from(state, seat, swap.want, state.clockwise(seat)[1:])) is not None:
            player.hand = without(player.hand, [swap.give])
            state.players[owner].show((swap.give,))
            facts = {"seat": seat, "gave": swap.give, "card": swap.want.card, "owner": owner}
            return [*_missed(seat, gone, "swap"), Event("swap", facts)]
        gone.append(swap.want)
    return [*_missed(seat, gone, "swap"), Event("no_swap", {"seat": seat})]


def pick_up(state: State, seat: int, take: Take, got: Card | None = None) -> list[Event]:
    """Pick up the first of the cards that is there. Do not report the card `got` as missed."""
    wants = list(take.wants)
    if take.otherwise != "none" and (left := on_sale(state)):
        wants.append(Want(max(left, key=rank)))
    for at, want in enumerate(wants):
        if (owner := _take_from(state, seat, want, state.clockwise(seat))) is not None:
            facts = {"seat": seat, "card": want.card, "owner": owner}
            return [*_missed(seat, wants[:at], "take", got), Event("take", facts)]
    return [*_missed(seat, wants, "take", got), Event("no_take", {"seat": seat})]
