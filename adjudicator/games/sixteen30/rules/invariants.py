"""What must hold in every position, and a way to test that views hide what they should."""

from collections import Counter

from adjudicator.engine.chance import Chance
from adjudicator.games.sixteen30.rules.cards import in_order, power_of
from adjudicator.games.sixteen30.rules.orders import Take
from adjudicator.games.sixteen30.rules.rulebook import Rulebook
from adjudicator.games.sixteen30.rules.state import Answer, State


def audit(state: State) -> list[str]:
    rules, limits, faults = state.rules, state.rules.data.limits, []
    cards = [*state.deck, *state.pile]
    for player, stacks in zip(state.players, state.board.stacks, strict=True):
        cards += player.hand + player.shown + player.hidden
        for code, stack in stacks.items():
            cards += stack.cards
            if set(map(power_of, stack.cards)) != {code} or len(stack.cards) > limits.stack_cards:
                faults.append(f"{player.name}'s stack in {code} is not a legal one")
        if len(player.counters) != rules.column.counters:
            faults.append(f"{player.name} has the wrong number of counters")
    if tuple(sorted(cards)) != rules.deck:
        faults.append("a card is missing or doubled")
    spares = Counter(code for one in state.players for code in one.counters) - Counter(rules.bag)
    if spares.total() > min(rules.spares, len(spares)):
        faults.append("a counter is doubled")
    for code, power in state.board.powers.items():
        if state.board.changed(code).powers[code] != power:
            faults.append(f"{code} is outside the limits")
    if max(state.board.sides["red"], state.board.sides["blue"]) > rules.side_most:
        faults.append("a side has too many powers")
    return faults


def _unseen_counters(rules: Rulebook, own: Counter[str], chance: Chance) -> list[str]:
    """Return the bag without a seat's own counters, and with spares that it may have held."""
    bag = Counter(rules.bag)
    known = own - bag
    spares = chance.shuffled(code for code in bag if code not in known) if rules.spares else []
    return [*(bag - own).elements(), *spares[: rules.spares - len(known)]]


def disguise(state: State, seat: int | None, seed: str) -> State:
    state, chance = state.copy(), Chance(seed)
    others = {at: player for at, player in enumerate(state.players) if at != seat}
    unseen = [card for other in others.values() for card in other.hand + other.hidden]
    cards = chance.shuffled(sorted([*state.deck, *unseen]))
    own = () if seat is None else state.players[seat].counters
    bag = chance.shuffled(_unseen_counters(state.rules, Counter(own), chance))
    awaited = state.awaited
    for at, other in others.items():
        other.hand = in_order([cards.pop() for _ in other.hand])
        other.hidden = in_order([cards.pop() for _ in other.hidden])
        if state.phase != "over":
            other.counters = tuple(sorted(bag.pop() for _ in other.counters))
        if state.sealed.pop(at, None) and at not in awaited:
            side = "yes" if at == state.mover else ("yes", "no", "abstain")[chance.below(3)]
            state.sealed[at] = Answer(side=side, swaps=(), take=Take((), "none"))
    state.deck, state.seed = tuple(cards), seed
    return state
