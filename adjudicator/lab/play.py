"""Plays seeded games. A game depends on its table, the seed and its number, and on nothing else."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import AnyGame, Move, Refusal, bot_move
from adjudicator.engine.registry import find_game
from adjudicator.engine.search.guide import wins
from adjudicator.engine.search.levels import easy_move, strong_move
from adjudicator.engine.study import Played, Tallies
from adjudicator.engine.words import listed
from adjudicator.lab.measures import observe, study_of
from adjudicator.parallel import cores, in_parallel
from adjudicator.progress import Show
from adjudicator.record.position import Position

MOST_STEPS = 10_000
BATCH = 10

Bot = Callable[[Any, int], Move]
"""Gives the move of a seat in a state, of which it looks only at what that seat may know."""


class Table(NamedTuple):
    """Who plays, and by which rules. `options` is JSON, so that equal tables are one key."""

    game: str
    players: int
    options: str
    bot: str = "bot"
    against: str = "bot"


class Outcome(NamedTuple):
    wins: tuple[float, ...]
    tallies: Tallies


def find_bot(game: AnyGame, name: str, chance: Chance) -> Bot:
    def at_random(view: Any) -> Move:
        choices = game.choices(view)
        return choices[chance.below(len(choices))]

    def from_view(choose: Callable[[Any], Move]) -> Bot:
        return lambda state, seat: choose(game.view(state, seat))

    choosers: dict[str, Callable[[Any], Move]] = {
        "bot": partial(bot_move, game),
        "usual": partial(bot_move, game),
        "easy": partial(easy_move, game),
        "random": at_random,
        "default": game.default,
    }
    bots = {name: from_view(one) for name, one in (choosers | dict(study_of(game).bots)).items()}
    bots["strong"] = partial(strong_move, game)
    if name not in bots:
        raise Refusal(f"{game.info.title} has no bot '{name}'. It has {listed(bots)}.")
    return bots[name]


def opening(table: Table, seed: str, number: int) -> tuple[Position, list[Bot]]:
    """Return a game's start and its bots. The bot under test moves on one seat with each game."""
    game, deal = find_game(table.game), f"{seed}/{number}"
    names = tuple(f"P{seat + 1}" for seat in range(table.players))
    setup = game.info.setup(names, json.loads(table.options), deal)
    return Position.start(game, setup), [
        find_bot(
            game,
            table.bot if seat == number % table.players else table.against,
            Chance(f"{deal}/{name}"),
        )
        for seat, name in enumerate(names)
    ]


def play(table: Table, seed: str, number: int) -> Played[Any]:
    """Play one whole game. The bots' moves are checked like anyone's."""
    start, bots = opening(table, seed, number)
    game, state = start.game, start.state
    states, events = [state], [start.opening]
    while prompts := game.prompts(state):
        if len(states) > MOST_STEPS:
            raise Refusal(f"Game {number + 1} has not ended after {MOST_STEPS:,} decisions.")
        seat = next(prompt.seat for prompt in prompts if prompt.awaited)
        state, happened = game.apply(state, seat, bots[seat](state, seat))
        states.append(state)
        events.append(happened)
    return Played(states, events, wins(game, state), number % table.players)


def _play_batch(seed: str, batch: tuple[Table, range]) -> list[Outcome]:
    table, numbers = batch
    games = (play(table, seed, number) for number in numbers)
    return [Outcome(tuple(one.wins), observe(find_game(table.game), one)) for one in games]


def play_all(
    games: Mapping[Table, int], seed: str, jobs: int | None, show: Show
) -> dict[Table, list[Outcome]]:
    """Play so many games at each table, in order. Without `jobs`, all cores play."""
    for table in games:
        opening(table, seed, 0)  # refuse a bad table before any time is spent
    batches = [
        (table, range(count)[first : first + size])
        for table, count in games.items()
        for size in [1 if "strong" in (table.bot, table.against) else BATCH]
        for first in range(0, count, size)
    ]
    outcomes: dict[Table, list[Outcome]] = {table: [] for table in games}
    results = in_parallel(partial(_play_batch, seed), batches, jobs or cores())
    try:
        for (table, _), done in zip(batches, results, strict=True):
            outcomes[table] += done
            show(sum(map(len, outcomes.values())), sum(games.values()))
    except ChildProcessError as error:
        raise Refusal(f"{error} Try fewer --jobs.") from None
    return outcomes
