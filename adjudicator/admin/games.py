"""The operator's list of all games."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlmodel import col, select

from adjudicator.engine.registry import all_games
from adjudicator.engine.words import listed
from adjudicator.judge.transaction import Transaction
from adjudicator.store.tables import GameRow, SeatRow, Stage


class ListedGame(NamedTuple):
    name: str
    game: str
    stage: str
    players: list[str]
    waiting_for: list[str]
    installed: bool

    @property
    def in_a_line(self) -> str:
        parts = [f"{self.name}: {self.game}, {self.stage}, with {listed(self.players)}"]
        if self.waiting_for:
            parts.append(f"waiting for {listed(self.waiting_for)}")
        if not self.installed:
            parts.append("its game is not installed")
        return "; ".join(parts)


def listing(tx: Transaction) -> Iterator[ListedGame]:
    """Yield the games, the oldest first. Only those that run are loaded whole."""
    nicks, installed = dict[int, list[str]](), set(all_games())
    seats = select(SeatRow.game_id, SeatRow.nick).order_by(col(SeatRow.number))
    for game_id, nick in tx.session.exec(seats):
        nicks.setdefault(game_id, []).append(nick)
    games = select(GameRow.id, GameRow.name, GameRow.kind, GameRow.stage).order_by(col(GameRow.id))
    for id_, name, kind, stage in tx.session.exec(games.where(GameRow.stage != Stage.ABANDONED)):
        awaited = []
        if stage == Stage.RUNNING and kind in installed:
            table = tx.read_table(tx.session.get_one(GameRow, id_))
            awaited = [seat.nick for seat in table.seats if table.awaited(seat)]
        yield ListedGame(name, kind, stage, nicks.get(id_, []), awaited, kind in installed)
