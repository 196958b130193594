"""What 1,000 members and 10,000 finished games cost an order, the ratings and the club's pages.

The results are drawn at random, and written straight to the tables.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from random import Random
from statistics import median

from adjudicator.archive import club as pages
from adjudicator.club import leagues, ratings
from adjudicator.judge.service import Judge
from adjudicator.store.tables import EntrantRow, GameRow, LeagueRow, PersonRow, Stage, StintRow
from adjudicator.worker.loop import Worker
from benchmarks.tables import SEATS
from benchmarks.worker import cost, maildirs, start

MEMBERS, GAMES, ENTRANTS, ROUNDS = 1000, 10_000, 200, 20


def fill(judge: Judge) -> None:
    """The measured game is a table of the largest league that there can be."""
    dice = Random(0)
    with judge.transaction() as tx:
        session, measured = tx.session, tx.table_named("measured").row
        names = [f"member{number}" for number in range(MEMBERS)]
        people = [PersonRow(address=f"{name}@rig.test", name=name, folded=name) for name in names]
        league = LeagueRow(
            name="large", kind="acquire", rounds=ROUNDS, seats=SEATS, created_at=tx.now
        )
        session.add_all([league, *people])
        session.flush()
        league.stage, league.round = Stage.RUNNING, ROUNDS
        measured.league_id, measured.round = league.id, ROUNDS
        session.add_all(
            EntrantRow(league_id=league.id, person_id=one.id) for one in people[:ENTRANTS]
        )
        for number in range(GAMES):
            game = GameRow(**measured.model_dump(exclude={"id", "league_id", "round"}))
            game.name, game.stage = f"past{number}", Stage.OVER
            game.ended_at = tx.now - timedelta(hours=GAMES - number)
            if (round_ := 1 + number // (ENTRANTS // SEATS)) <= ROUNDS:
                game.league_id, game.round = league.id, round_
            session.add(game)
            session.flush()
            seated = dice.sample(people[:ENTRANTS] if game.round else people, SEATS)
            session.add_all(
                StintRow(
                    game_id=game.id,
                    seat=seat,
                    person_id=one.id,
                    name=one.name,
                    moves=40,
                    place=seat + 1,
                    points=40_000 - 5000 * seat,
                    is_credited=True,
                )
                for seat, one in enumerate(seated)
            )


def seconds(what: str, work: Callable[[], object]) -> None:
    began = time.process_time()
    work()
    print(f"{what}: {time.process_time() - began:.2f} CPU-seconds")


def orders(small: Worker, large: Worker) -> None:
    """The two judges take turns, so that a change in the machine hits both."""
    costs = [(cost(small, "measured"), cost(large, "measured")) for _ in range(40)]
    first, second = map(median, zip(*costs, strict=True))
    print(f"an order in an empty club: {first:.0f} ms, in this one: {second:.0f} ms")


def main() -> None:
    with maildirs() as (_, small), maildirs() as (_, large):
        for worker in (small, large):
            start(worker, "measured", "measured")
        fill(large.judge)
        orders(small, large)
        with large.database.reading() as session:
            seconds("all ratings", lambda: ratings.of_members(session))
            seconds(
                "the standings", lambda: leagues.season(session, leagues.named(session, "large"))
            )
            archive = large.archivist.archive

            def write_pages() -> None:
                club = pages.read(session, lambda: None)
                pages.write_pages(archive.folder, archive.renderer, club, None, lambda: None)

            seconds("the pages of all members and the league", write_pages)


if __name__ == "__main__":
    main()
