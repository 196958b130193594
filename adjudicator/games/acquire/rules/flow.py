"""The steps of a turn that nobody is asked about. Each runs on until a decision is due.

These functions change the state that they are given, which is always a private copy.
"""

from adjudicator.engine.game import Event
from adjudicator.games.acquire.rules import market
from adjudicator.games.acquire.rules.board import CHAIN_COUNT, Chain, Effect, Tile, in_order
from adjudicator.games.acquire.rules.state import Merger, Placed, Player, Public, State

Events = list[Event]

_NUMBERS = {2: "two", 3: "three", 4: "four"}


def begin_turn(state: State, events: Events) -> None:
    state.turn += 1
    state.mover = (state.mover + 1) % len(state.players)
    state.placed, state.power, state.may_use_power = 0, "", False
    events.append(Event("turn", {"turn": state.turn, "seat": state.mover}))
    if state.options.tests_cash:
        _test_cash(state, events)
    elif state.options.powers:
        state.may_use_power = why_no_power(state) is None
    offer_tile(state, events)


def why_no_power(state: State) -> str | None:
    """Return why the mover may not use a power just now, or None if he may."""
    options = state.options
    if not options.uses:
        return "This game is played without the Special Powers."
    if state.power:
        return "You have had your one choice of a power in this turn."
    if state.placed:
        return "A power comes before the tile, and you have placed yours."
    if not state.powers_left(state.mover):
        return "You have used all your powers."
    if options.tests_cash and (why := _why_not_short(state)):
        return why
    if not market.is_too_late(state):
        return None
    if state.board.can_end and not options.powers_at_end:
        return "Powers are off while the end of the game can be declared."
    return f"Powers are off while fewer than {options.powers_stop_below} shares are on sale."


def _why_not_short(state: State) -> str | None:
    """Return why the mover does not count as short of cash, or None if he does."""
    options, streak = state.options, state.players[state.mover].streak
    if streak < (turns := options.short_turns):
        so_far = "this is your first" if streak == 1 else f"you have had {streak}"
        takes = f"{_NUMBERS.get(turns, turns)} turns in a row that begin"
        return (
            f"A power takes {takes if turns > 1 else 'a turn that begins'} out of cash, and "
            f"{so_far if streak else 'you are not out of cash'}."
        )
    others = (player for seat, player in enumerate(state.players) if seat != state.mover)
    if all(other.streak >= options.others_turns for other in others):
        return "Nobody may use a power while every player is out of cash."
    return None


def _test_cash(state: State, events: Events) -> None:
    player, options = state.to_change(state.mover), state.options
    needed = market.cheapest(state, options.short_shares)
    if needed is None or player.cash >= needed:
        player.streak = 0
        return
    player.streak += 1
    state.may_use_power = why_no_power(state) is None
    facts = {"seat": state.mover, "cash": player.cash, "needed": needed, "streak": player.streak}
    events.append(Event("out_of_cash", facts | {"may_use_power": state.may_use_power}))


def can_place(state: State) -> bool:
    board, hand = state.board, state.players[state.mover].hand
    if len(board.safe) < 2 and len(board.sizes) < CHAIN_COUNT:  # no tile is dead or blocked
        return bool(hand)
    for tile in hand:  # noqa: SIM110 - twice as fast as any()
        if board.effect(tile).playable:
            return True
    return False


def offer_tile(state: State, events: Events) -> None:
    most = state.options.power_play_tiles if state.power == "play" else 1
    if state.placed < most and can_place(state):
        state.decision = "play"
    elif state.may_use_power:
        state.decision = "power"
    else:
        if not state.placed:
            events.append(Event("no_tile", {"seat": state.mover}))
        offer_buy(state, events)


def place(state: State, tile: Tile, effect: Effect, events: Events) -> None:
    player, board = state.to_change(state.mover), state.board
    at = player.hand.index(tile)
    player.hand = player.hand[:at] + player.hand[at + 1 :]
    state.last = Placed(tile, effect)
    state.placed += 1
    state.may_use_power = False
    facts = {"seat": state.mover, "tile": tile, "effect": effect.kind, "chains": effect.chains}
    events.append(Event("place", facts))
    if effect.kind == "grow":
        state.board = board.with_chain(tile, effect.chains[0])
        facts["size"] = state.board.sizes[effect.chains[0]]
        return offer_tile(state, events)
    state.board = board.with_loose(tile)
    if effect.kind == "loose":
        return offer_tile(state, events)
    costs_a_tile = state.options.championship_tiles and len(board.sizes) < CHAIN_COUNT
    if costs_a_tile and player.hand_limit > state.options.smallest_hand:
        player.hand_limit -= 1
        facts["hand_limit"] = player.hand_limit
    state.decision = "found" if effect.kind == "found" else "survivor"
    return _choose_if_forced(state, events)


def candidates(state: Public) -> list[Chain]:
    """Return the chains that the mover may name at a found, survivor or defunct decision."""
    if state.decision == "found":
        return state.board.inactive
    assert state.last
    return state.board.largest(state.merger.unsettled if state.merger else state.last.effect.chains)


def _choose_if_forced(state: State, events: Events) -> None:
    if len(chains := candidates(state)) == 1:
        choose(state, chains[0], events)


def choose(state: State, chain: Chain, events: Events) -> None:
    if state.decision == "found":
        _found(state, chain, events)
    elif state.decision == "survivor":
        _merge(state, chain, events)
    else:
        _settle(state, chain, events)


def _found(state: State, chain: Chain, events: Events) -> None:
    assert state.last
    state.board = state.board.with_chain(state.last.tile, chain)
    if free := state.bank[chain] > 0:
        state.transfer(state.to_change(state.mover), chain, 1)
    size = state.board.sizes[chain]
    events.append(Event("found", {"seat": state.mover, "chain": chain, "size": size, "free": free}))
    offer_tile(state, events)


def _merge(state: State, survivor: Chain, events: Events) -> None:
    assert state.last
    defunct = tuple(chain for chain in state.last.effect.chains if chain != survivor)
    events.append(Event("merger", {"survivor": survivor, "defunct": defunct}))
    for chain in defunct:
        _pay_bonuses(state, chain, events)
    state.merger = Merger(survivor, defunct)
    go_on_merging(state, events)


def _pay_bonuses(state: State, chain: Chain, events: Events) -> None:
    of_bank = _draw_for_bank(state, chain, events) if state.options.bank_competes else 0
    for seat, amount in market.chain_bonuses(state, chain, of_bank).items():
        player = state.to_change(seat)
        player.cash += amount
        facts = {"seat": seat, "chain": chain, "amount": amount, "shares": player.shares[chain]}
        events.append(Event("bonus", facts))


def _draw_for_bank(state: State, chain: Chain, events: Events) -> int:
    """Return the bank's holding: the column of the next tile, which goes to the bottom of the bag.

    A rehearsal cannot know it, and goes on as if the bank had no share.
    """
    if not (state.bag and holders(state, chain)):
        return 0
    shares = 0 if state.imagined else int(state.bag[0][:-1])
    state.bag = state.bag[1:] + state.bag[:1]
    events.append(Event("bank_draw", {"chain": chain, "shares": shares}, chance=True))
    return shares


def holders(state: State, chain: Chain) -> tuple[int, ...]:
    """Return the seats that hold the chain, from the mover on."""
    count = len(state.players)
    seats = ((state.mover + offset) % count for offset in range(count))
    return tuple(seat for seat in seats if state.players[seat].shares[chain])


def _settle(state: State, chain: Chain, events: Events) -> None:
    assert state.merger
    unsettled = tuple(other for other in state.merger.unsettled if other != chain)
    state.merger = Merger(state.merger.survivor, unsettled, chain, holders(state, chain))
    go_on_merging(state, events)


def go_on_merging(state: State, events: Events) -> None:
    merger = state.merger
    assert merger and state.last
    if merger.holders:
        state.decision = "dispose"
    elif merger.unsettled:
        state.decision = "defunct"
        _choose_if_forced(state, events)
    else:
        state.board = state.board.with_chain(
            state.last.tile, merger.survivor, state.last.effect.chains
        )
        state.merger = None
        size = state.board.sizes[merger.survivor]
        events.append(Event("merged", {"chain": merger.survivor, "size": size}))
        offer_tile(state, events)


def offer_buy(state: State, events: Events) -> None:
    if market.can_buy(state) or state.may_declare:
        state.decision = "buy"
        return
    on_sale = market.on_sale(state) > 0
    events.append(Event("no_buy", {"seat": state.mover, "on_sale": on_sale}))
    end_turn(state, events)


def end_turn(state: State, events: Events) -> None:
    state.decision = None
    if state.imagined:
        if state.declared:  # a rehearsal draws nothing, so it only tells how the game would end
            events.append(Event("result", {"worth": market.worth(state)}))
        return None
    state.idle_turns = 0 if state.placed else state.idle_turns + 1
    if state.declared:
        return _end_game(state, "declared", events)
    if state.idle_turns >= len(state.players):
        return _end_game(state, "no_tile_placed", events)
    player = state.to_change(state.mover)
    _refill(state, player, events)
    if not player.hand and not any(other.hand for other in state.players):
        return _end_game(state, "hands_empty", events)
    return begin_turn(state, events)


def draw(state: State, player: Player, count: int, events: Events) -> None:
    if count > 0 and state.bag:
        tiles, state.bag = state.bag[:count], state.bag[count:]
        player.hand = in_order(player.hand + tiles)
        facts = {"seat": state.mover, "tiles": tiles}
        events.append(Event("draw", facts, only=state.mover, chance=True))


def _refill(state: State, player: Player, events: Events) -> None:
    """Draw up to the hand limit, discarding and replacing dead tiles until none is left."""
    while True:
        draw(state, player, player.hand_limit - len(player.hand), events)
        if len(state.board.safe) < 2 or not (dead := state.board.dead(player.hand)):
            return
        player.hand = tuple(tile for tile in player.hand if tile not in dead)
        state.discarded += dead
        events.append(Event("discard", {"seat": state.mover, "tiles": dead}))


def _end_game(state: State, why: str, events: Events) -> None:
    events.append(Event("end", {"why": why}))
    for chain in state.board.sizes:
        _pay_bonuses(state, chain, events)
    for seat in range(len(state.players)):
        player, amount = state.to_change(seat), 0
        for chain, share_price in state.board.prices.items():
            amount += player.shares[chain] * share_price
            state.transfer(player, chain, -player.shares[chain])
        player.cash += amount
        events.append(Event("cash_in", {"seat": seat, "amount": amount, "cash": player.cash}))


def next_turn_of(state: State, seat: int) -> State:
    """Return the start of that seat's next turn, if nothing changed until then."""
    state = state.copy()
    state.turn += (seat - state.mover - 1) % len(state.players)
    state.mover, state.declared = seat - 1, False
    begin_turn(state, [])
    return state
