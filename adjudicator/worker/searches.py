"""Has the strong bots think and finished games reviewed, and hands the results to the judge."""

import logging
from functools import partial

from adjudicator.engine.search.review import Review
from adjudicator.judge.jobs import reviews, thinking
from adjudicator.judge.service import PASSING, Judge, describe_error
from adjudicator.store import games
from adjudicator.store.reviews import next_wanted
from adjudicator.store.tables import Stage
from adjudicator.worker.background import Background
from adjudicator.worker.workshop import Workshop

log = logging.getLogger(__name__)

REVIEW_PIECES = 20  # after which `run --once` looks for mail again


class Searches:
    """A passing error, or the death of the second process, leaves the work to be done again."""

    def __init__(self, judge: Judge, background: Background[Workshop]) -> None:
        self.judge, self.background = judge, background

    async def think(self) -> bool:
        """Let the bots of each game that waits for them move. Return False if none waits."""
        with self.judge.database.reading() as session:
            waiting = games.thinking(session)
        for game_id in waiting:
            try:
                thought = await self.background.run(Workshop.think, game_id)
            except PASSING:
                raise
            except Exception:
                log.error(
                    "A strong bot's search failed, so it plays as usual:\n%s", describe_error()
                )
                thought = thinking.Thought()
            take = partial(thinking.carry_out, game_id=game_id, thought=thought)
            self.judge.take_result(game_id, take, thinking.stop)
        return bool(waiting)

    @property
    def has_reviews_to_make(self) -> bool:
        with self.judge.database.reading() as session:
            return next_wanted(session) is not None

    async def review(self) -> bool:
        """Go on with a review for some seconds. Return False if none waits."""
        with self.judge.database.reading() as session:
            if (game := next_wanted(session)) is None:
                return False
            game_id, head, is_over = game.id, game.head_id, game.stage == Stage.OVER
        made = None
        try:
            if is_over and (made := await self._go_on(game_id, head)) is None:
                return True
        except PASSING:
            raise
        except Exception:
            log.error("A review failed:\n%s", describe_error())
        take = partial(reviews.settle, game_id=game_id, head=head, review=made)
        self.judge.take_result(game_id, take, reviews.stop)
        return True

    async def _go_on(self, game_id: int, head: int | None) -> Review | None:
        """Work in pieces, between which other jobs run. Return the review once it is whole."""
        for _ in range(REVIEW_PIECES):
            if made := await self.background.run_last(Workshop.go_on_reviewing, game_id, head):
                return made
        return None
