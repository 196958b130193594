"""Works out what the answers to a player's questions need, from that player's view."""

from dataclasses import replace

from adjudicator.engine.words import ranks
from adjudicator.games.acquire.rules import flow, market, mergers
from adjudicator.games.acquire.rules.board import Board, Chain, Tile
from adjudicator.games.acquire.rules.view import View

most_tradable = mergers.most_tradable


def most_affordable(view: View, seat: int, chain: Chain) -> int:
    """Return how many shares of a chain the seat could buy in a turn, at today's price."""
    power = view.power if seat == view.mover else ""
    room = view.options.buy_limit(power)
    return market.most_affordable(view, chain, view.players[seat].cash, room, power)


def why_no_power(view: View) -> str | None:
    return flow.why_no_power(view.imagined)


def board_after(view: View, tile: Tile) -> Board:
    """Return the board with the tile. Where its player could choose a chain, the first is taken."""
    board, effect = view.settled, view.settled.effect(tile)
    if effect.kind == "found":
        return board.with_chain(tile, board.inactive[0])
    if effect.kind in ("grow", "merge"):
        return board.with_chain(tile, effect.chains[0], effect.chains)
    return board


def worth_after(view: View, tile: Tile) -> list[int]:
    """Return the scores if the tile is played, defunct shares are sold, and the game then ends."""
    state, board = replace(view.imagined, merger=None), board_after(view, tile)
    totals = market.worth(replace(state, board=board))
    for chain, price in view.settled.prices.items():
        if chain not in board.sizes:
            for seat, player in enumerate(view.players):
                totals[seat] += player.shares[chain] * price + view.bonuses(chain).get(seat, 0)
    return totals


def places(worth: list[int]) -> list[int]:
    return ranks([(one,) for one in worth])
