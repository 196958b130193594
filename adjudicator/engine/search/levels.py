"""How bots play at each level, in any game."""

from collections.abc import Sequence
from math import ceil, log2
from typing import Any

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import AnyGame, Move, View, bot_move
from adjudicator.engine.search.guide import AnyGuide, guide_of
from adjudicator.engine.search.playouts import Playouts

FINALISTS = 6
MOST_SIFTED = 150
LEAST_SAMPLES = 4
MATTERS = 0.002  # the least gain in the chance of winning that is worth any more work


def easy_move(game: AnyGame, view: View) -> Move:
    """Return the move of the game's own beginner, or the usual bot's with a slip now and then."""
    if game.bot and (move := game.bot.choose_simply(view)):
        return move
    chance = Chance(str(view.to_json()))
    if chance.below(2):
        return bot_move(game, view)
    moves = game.choices(view)
    return moves[chance.below(len(moves))]


def strong_move(game: AnyGame, state: Any, seat: int, effort: float | None = None) -> Move:
    """Return the move that wins most often when the game is played on by the usual bot."""
    guide = guide_of(game)
    seed = f"strong {game.turn(state)}"
    return ranked(guide, state, seat, seed, effort or guide.effort, guide.rounds or 0)[0]


def ranked(
    guide: AnyGuide, state: Any, seat: int, seed: str, effort: float, rounds: int
) -> list[Move]:
    """Return the best few moves of an awaited seat, best first.

    The field is halved again and again, so that most of the work goes to the moves that are close.
    """
    game = guide.game
    usual = bot_move(game, view := game.view(state, seat))
    field = list(dict.fromkeys([usual, *guide.candidates(view)]))
    if guide.rounds is not None:
        field = _sifted(Playouts(guide, state, seat, seed, 0), _spread(field, MOST_SIFTED))
    playouts, beaten = Playouts(guide, state, seat, seed, rounds), list[Move]()
    if guide.rounds is None and len(field) > 1:
        playouts.run([usual], 1)  # which shows how many moves the effort is enough for
        field = _spread(field, max(2, int(effort / playouts.spent / LEAST_SAMPLES / 3)))
    field = list(dict.fromkeys([usual, *field]))
    while len(field) > 1:
        share = (effort - playouts.spent) / ceil(log2(len(field)))
        playouts.spend(field, share, LEAST_SAMPLES)
        field.sort(key=playouts.chance, reverse=True)
        if usual in field:  # it gives way only to a move that is better by more than noise
            lead = playouts.gap(field[0], usual)
            if lead.size <= guide.caution * lead.error:
                field.insert(0, field.pop(field.index(usual)))
        rivals = [one for one in field[1:] if _may_beat(playouts, one, field[0])]
        kept = [field[0], *rivals][: ceil(len(field) / 2)]
        field, beaten = kept, [one for one in field if one not in kept] + beaten
    return field + beaten


def _may_beat(playouts: Playouts, move: Move, leader: Move) -> bool:
    gap = playouts.gap(move, leader)
    return gap.size + 2.5 * gap.error > MATTERS


def _sifted(playouts: Playouts, field: list[Move]) -> list[Move]:
    """Keep the moves that look best as soon as the turn is over, which costs little to see."""
    count = 1
    while len(field) > FINALISTS:
        playouts.run(field, count)
        field = sorted(field, key=playouts.chance, reverse=True)[: max(len(field) // 4, FINALISTS)]
        count *= 3
    return field


def _spread(moves: Sequence[Move], most: int) -> list[Move]:
    return list(moves[:: ceil(len(moves) / most)])
