"""Has strong bots think in the second process, and makes their moves when they are done.

The thinking is done on a copy of the table. Its moves are made only if the table still stands as
it did, so a correction or a second attempt never moves anything twice.
"""

from copy import deepcopy
from typing import NamedTuple

from sqlmodel import Session

from adjudicator.engine.game import Move, spell
from adjudicator.engine.search.levels import strong_move
from adjudicator.judge import notify
from adjudicator.judge.inbox.failures import Trouble
from adjudicator.judge.tables.autoplay import Match, usual_move
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.record.position import Position
from adjudicator.store.tables import GameRow

AT_A_TIME = 16  # moves, after which other long work gets its turn


class Thought(NamedTuple):
    """The bots' next `orders`. Without a `basis`, thinking has failed and they play as usual."""

    basis: str | None = None
    orders: tuple[str, ...] = ()


def _basis(table: Table) -> str:
    seats = [(one.ahead, one.is_bot, one.absent_turn) for one in table.match.seats]
    return repr((table.moment, seats))


def think(table: Table) -> Thought:
    """Work out the bots' moves until a person is needed. This changes nothing."""
    orders = list[str]()

    def choose(position: Position, seat: int) -> Move:
        orders.append(spell(move := strong_move(position.game, position.state, seat)))
        return move

    if not table.ended:
        Match(
            table.position, deepcopy(table.match.seats), bot=choose, bot_moves=AT_A_TIME
        ).play_on()
    return Thought(_basis(table), tuple(orders))


def carry_out(tx: Transaction, game_id: int, thought: Thought) -> None:
    table, orders = tx.table(game_id), iter(thought.orders)
    if thought.basis not in (None, _basis(table)):
        return
    table.row.is_thinking = False
    notify.take_back_waiting(tx, table)
    if not table.ended:
        table.match.bot = lambda position, seat: next(orders, None) or usual_move(position, seat)
        table.match.bot_moves = AT_A_TIME
        table.match.play_on()


def stop(session: Session, game_id: int) -> Trouble:
    (game := session.get_one(GameRow, game_id)).is_thinking = False
    text = f"A bot's move in {game.name} met an error, which is in the log. The game waits."
    return Trouble(f"thinking {game.id}", text, game.id)
