"""The cost of the archive's update after one move, in a club of ten games and in one of 10,000.

    python -m benchmarks.archive [GAMES]

The other games are copies of a finished one, with 500 members between them. Their own pages are not
made, since an update never opens them; their rows on the front page and in the lists are.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from sqlmodel import insert, select

from adjudicator.archive import pages, update
from adjudicator.archive.front import Recent
from adjudicator.engine.game import bot_move
from adjudicator.judge.service import Judge
from adjudicator.judge.tables import lobby
from adjudicator.settings import settings_file
from adjudicator.store import upkeep
from adjudicator.store.tables import GameRow, PersonRow, StintRow

MEMBERS, MOVES = 500, 20
SETTINGS = 'address = "judge@example.org"\n[maildir]\noutbox = "out"\n'


class WithCopies(update.Archive):
    """It takes each copy's summary from the first game's."""

    first: Recent
    live: int

    def _look_at(self, game_id, games, failures, afresh, pause):
        if game_id in (1, self.live):
            changed = super()._look_at(game_id, games, failures, afresh, pause)
            self.first = games[game_id] if game_id == 1 else self.first
            return changed
        summary: pages.Summary = self.first.summary._replace(id=game_id, name=f"copy{game_id}")
        games[game_id] = Recent(summary, self.first.news)
        return 0


def move(judge: Judge, name: str, steps: int) -> None:
    with judge.transaction() as tx:
        match = tx.table_named(name).match
        for _ in range(steps):
            if not (now := match.position).over:
                seat = now.awaited[0]
                match.step(seat, bot_move(now.game, now.view(seat)), "player")
    while judge.run_tally(judge.clock()):
        pass


def start(judge: Judge, name: str) -> int:
    people = [lobby.Person(nick, f"{nick}@example.org".lower()) for nick in ("Ann", "Bob", "Cy")]
    with judge.transaction() as tx:
        row = lobby.create_game(tx, name, "acquire", people, {}).row
        row.seed = "archive"
        return row.id


def fill(judge: Judge, count: int) -> None:
    with judge.database.transaction() as session:
        game = session.get_one(GameRow, 1).model_dump()
        stints = [one.model_dump(exclude={"id"}) for one in session.exec(select(StintRow))]
        members = [PersonRow(address=f"m{n}@example.org", name=f"M{n}") for n in range(MEMBERS)]
        session.add_all(members[: 3 * count])
        session.flush()
        ids = range(2, count)
        session.exec(insert(GameRow), params=[game | {"id": n, "name": f"copy{n}"} for n in ids])
        own = [
            one | {"game_id": n, "person_id": members[(3 * n + seat) % min(MEMBERS, 3 * count)].id}
            for n in ids
            for seat, one in enumerate(stints)
        ]
        session.exec(insert(StintRow), params=own)
        upkeep.note_club_change(session)


def measure(count: int) -> list[float]:
    """Return the milliseconds in a running worker, with nothing in memory, and at a game's end."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "adjudicator.toml").write_text(SETTINGS)
        judge = (loaded := settings_file.load(file)).judge()
        start(judge, "first")
        move(judge, "first", 1000)
        fill(judge, count)
        kept = WithCopies(loaded.archive, judge.database, loaded.renderer)
        kept.live = start(judge, "live")
        move(judge, "live", 40)
        kept.update()

        def timed(archive: update.Archive, steps: int = 1) -> float:
            move(judge, "live", steps)
            began = perf_counter()
            assert archive.update().games == 1
            return 1000 * (perf_counter() - began)

        def anew() -> update.Archive:
            return update.Archive(loaded.archive, judge.database, loaded.renderer)

        running = median(timed(kept) for _ in range(MOVES))
        return [running, median(timed(anew()) for _ in range(MOVES)), timed(kept, 1000)]


if __name__ == "__main__":
    few, many = measure(10), measure(count := int(sys.argv[1]) if sys.argv[1:] else 10_000)
    print(f"| update | 10 games | {count:,} games | ratio |\n|---|---|---|---|")
    titles = ("a move, in a running worker", "a move, with nothing in memory", "a game's end")
    for title, one, other in zip(titles, few, many, strict=True):
        print(f"| {title} | {one:,.0f} ms | {other:,.0f} ms | {other / one:.1f} |")
