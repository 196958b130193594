"""The opening position, from a seed or from a record's explicit deal."""

from collections import Counter

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import Event, Refusal, Result, Setup
from adjudicator.games.acquire.rules import flow
from adjudicator.games.acquire.rules.board import (
    LOOSE,
    RANK,
    SHARES_PER_CHAIN,
    TILES,
    Board,
    Tile,
    in_order,
)
from adjudicator.games.acquire.rules.options import Options
from adjudicator.games.acquire.rules.state import Player, State


def seating(count: int, seed: str) -> list[int]:
    """Seat the players in the order of the starting tiles that they draw."""
    drawn = Chance(seed).shuffled(TILES)
    return sorted(range(count), key=lambda player: RANK[drawn[player]])


def _tiles(setup: Setup) -> tuple[tuple[Tile, ...], tuple[Tile, ...]]:
    """Return the starting tiles and the bag."""
    if setup.deal is None:
        assert setup.seed is not None
        tiles, count = Chance(setup.seed).shuffled(TILES), len(setup.players)
        return in_order(tiles[:count]), tuple(tiles[count:])
    loose, bag = setup.deal.get("start", []), setup.deal.get("bag")
    if not isinstance(loose, list) or not isinstance(bag, list):
        raise Refusal("The deal needs the lists 'start' and 'bag'.")
    for tile in loose + bag:
        if not isinstance(tile, str) or tile not in RANK:
            raise Refusal(f"The deal has {tile!r}, which is not a tile.")
    if twice := [tile for tile, count in Counter(loose + bag).items() if count > 1]:
        raise Refusal(f"The deal has {twice[0]} more than once.")
    return tuple(loose), tuple(bag)


def start(setup: Setup) -> Result[State]:
    options, count = Options.of(setup.options), len(setup.players)
    if options.bank_competes and count != 2:
        raise Refusal(f"The option bank_competes is for two players, not {count}. Add 'players 2'.")
    if options.smallest_hand > options.hand(count):
        raise Refusal(f"The option smallest_hand is at most the {options.hand(count)} tiles dealt.")
    loose, bag = _tiles(setup)
    size = options.hand(count)
    if size * count > len(bag):
        raise Refusal(f"{count} hands of {size} need {size * count} tiles; the bag has {len(bag)}.")
    hands = [in_order(bag[seat * size : (seat + 1) * size]) for seat in range(count)]
    players = [
        Player(name, options.cash(count), dict.fromkeys(options.box, 0), hand, size)
        for name, hand in zip(setup.players, hands, strict=True)
    ]
    board = Board.empty(options.box).holding(dict.fromkeys(loose, LOOSE), {})
    bank = dict.fromkeys(options.box, SHARES_PER_CHAIN)
    state = State(options, board, bank, players=players, bag=bag[size * count :])
    events = [Event("start", {"tiles": loose})]
    flow.begin_turn(state, events)
    return Result(state, events)
