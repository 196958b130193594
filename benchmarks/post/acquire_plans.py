"""How the Acquire bot makes a plan: it tries each surprise, and guards against the costly ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.engine import Refusal
from adjudicator.games.acquire.bot import decisions, shares, tiles
from adjudicator.games.acquire.bot.drafting import draft
from adjudicator.games.acquire.bot.values import Outlook
from adjudicator.games.acquire.rules import choices, market, steps
from adjudicator.games.acquire.rules.board import Chain, Tile
from adjudicator.games.acquire.rules.flow import next_turn_of
from adjudicator.games.acquire.rules.options import BUY_LIMIT
from adjudicator.games.acquire.rules.orders import AnyOrder, Buy, EndGame, Lot, Play, Power
from adjudicator.games.acquire.rules.state import State
from adjudicator.games.acquire.rules.view import View

ALTERNATIVES = 3


def plan(view: View, state: State, turn: list[AnyOrder], care: int) -> list[str]:
    """`state` is the start of the turn as things stand. A loss of `care` dollars is put up with."""
    lines, stops, first = _by_aim(turn), list[str](), turn[0]
    for degrees in _surprises(view, state):
        if degrees and _loss(degrees[-1][1], turn) > care:
            stops.append(next(words for words, after in degrees if _loss(after, turn) > care))
    if not isinstance(first, Play) or _is_quiet(state, first.tiles[0]):
        stops.append("I get a new chance to found or merge")
    if isinstance(first, Play) and _is_quiet(state, best := first.tiles[0]):
        worths = _worths(state)
        for tile in _best_tiles(state)[1:ALTERNATIVES]:
            if _is_quiet(state, tile) and worths[tile] > worths[best] - care:
                lines += ["else", *_by_aim(_turn_with(state, tile))]
    return [*lines, *(f"ask me if {one}" for one in stops)]


def postal(view: View) -> list[str]:
    """Return the answer to a round, in which nobody can be asked."""
    assert view.seat is not None
    if view.mover != view.seat:
        return _alternatives(next_turn_of(view.imagined, view.seat))
    state = view.imagined
    lines = _alternatives(state)
    for order in _whole_turn(state):
        state = steps.apply(_others_done(state), view.seat, order).state
    return [*lines, "next turn", *_alternatives(next_turn_of(_others_done(state), view.seat))]


def _alternatives(state: State) -> list[str]:
    turns = [_whole_turn(state), *(_turn_with(state, t) for t in _best_tiles(state)[:ALTERNATIVES])]
    branches = [_by_aim(turn) for turn in dict.fromkeys(map(tuple, turns))]
    if isinstance(next(iter(turns[0]), None), Power):
        branches[0].insert(0, "if I may use a power")
    if not state.board.can_end and state.board.safe:
        branches.insert(0, ["if the game can end and I am ahead", *branches[0], "end game"])
    return [line for branch in branches for line in ("else", *branch)][1:]


def _whole_turn(state: State) -> list[AnyOrder]:
    """The tiles that a power brings cannot be named, so the turn goes on with one in hand."""
    turn = draft(state, state.mover)
    if turn == [Power("tiles")] and (tiles := _best_tiles(state)):
        turn += _turn_with(state, tiles[0])
    return turn


def _by_aim(turn: Sequence[AnyOrder]) -> list[str]:
    lot = next((order.lots[0] for order in turn if isinstance(order, Buy)), ())
    wanted = ", ".join(f"up to {count} {chain}" for chain, count in lot)
    return [*(str(one) for one in turn if not isinstance(one, Buy)), f"buy {wanted or 'none'}"]


def _is_quiet(state: State, tile: Tile) -> bool:
    return state.board.effect(tile).kind in ("loose", "grow")


def _worths(state: State) -> dict[Tile, float]:
    return tiles.worths(Outlook(state, state.mover, decisions.USUAL))


def _best_tiles(state: State) -> list[Tile]:
    worths = _worths(state)
    return sorted(worths, key=lambda tile: -worths[tile])


def _turn_with(state: State, tile: Tile) -> list[AnyOrder]:
    return [
        Play((tile,)),
        *draft(steps.apply(state, state.mover, Play((tile,))).state, state.mover),
    ]


def _others_done(state: State) -> State:
    while state.asked != state.mover:
        state = steps.apply(state, state.asked, choices.default(state)).state
    return state


def _surprises(view: View, state: State) -> Iterator[list[tuple[str, State]]]:
    """Yield what may happen before the turn, each with its condition and in rising degrees."""
    count = len(view.players)
    rivals = [(view.mover + at) % count for at in range((state.mover - view.mover) % count)]
    for chain, price in state.board.prices.items():
        size = state.board.sizes[chain]
        for seat in rivals:
            rival = state.players[seat]
            can_pay = BUY_LIMIT if rival.streak else rival.cash // price
            yield [
                (
                    f"{rival.name} has at least {rival.shares[chain] + more} {chain}",
                    _bought(state, seat, chain, more),
                )
                for more in range(1, min(BUY_LIMIT, state.bank[chain], can_pay) + 1)
            ]
        yield [
            (f"{chain} has at least {size + more} tiles", _sized(state, chain, size + more))
            for more in (1, 3)
        ]
    for chain in state.board.inactive:
        founded = _bought(_sized(state, chain, 2), rivals[0], chain, min(state.bank[chain], 2))
        yield [(f"{chain} is founded", founded)]


def _bought(state: State, seat: int, chain: Chain, count: int) -> State:
    state = state.copy()
    player = state.to_change(seat)
    player.cash = max(0, player.cash - count * state.board.prices[chain])
    state.transfer(player, chain, count)
    return state


def _sized(state: State, chain: Chain, size: int) -> State:
    return replace(
        state, board=state.board.holding(state.board.cells, state.board.sizes | {chain: size})
    )


def _loss(state: State, turn: list[AnyOrder]) -> float:
    """Return by how many dollars the turn falls short of the best, as the bot judges both."""
    seat, lost, lot = state.mover, 0.0, tuple[tuple[Chain, int], ...]()
    try:
        for order in turn:
            if isinstance(order, Play) and order.tiles and not state.placed:
                steps.check_tile(state, order.tiles[0])
                worths = _worths(state)
                lost = max(worths.values()) - worths[order.tiles[0]]
            if isinstance(order, Buy):
                lot = market.affordable(state, order.lots[0])
            elif not isinstance(order, EndGame):
                state = _others_done(steps.apply(_others_done(state), seat, order).state)
    except Refusal:
        return 0.0  # the judge stops a turn that cannot run
    outlook = Outlook(state, seat, decisions.USUAL)
    return lost + shares.purchase(outlook).gain - _gain(outlook, lot)


def _gain(outlook: Outlook, lot: Lot) -> float:
    prices, is_free = outlook.board.prices, outlook.state.power == "free"
    cost = 0 if is_free else sum(count * prices[chain] for chain, count in lot)
    gains = (outlook.holding(chain, count) - outlook.holding(chain) for chain, count in lot)
    return sum(gains) + outlook.income(outlook.me.cash, -cost)
