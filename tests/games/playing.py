"""Seeded games for tests."""

import random
from functools import cache

from adjudicator.engine.game import Setup, bot_mail, bot_move, spell
from adjudicator.engine.game_facts import GameFacts
from adjudicator.engine.plans import taking
from adjudicator.engine.registry import all_games
from adjudicator.record.format import LogEntry, Record
from adjudicator.record.position import Position

GAMES = {name: all_games()[name] for name in ("acquire", "1630")}
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
MOST_STEPS = 3000


class InText(GameFacts):
    """A game that takes and gives its orders as text, so that a test can be read."""

    def read(self, line):
        return [str(order) for order in self.grammar.read(line)]

    def orders(self, *lines):
        return [order for line in lines for order in self.grammar.read(line)]

    def apply(self, state, seat, text):
        after = Position(self.game, Setup(()), state, []).after(seat, text)
        return after.state, after.steps[-1].events

    def plan(self, view, lines, ahead):
        return taking.plan(self.planner, view, self.orders(*lines), ahead)

    def default(self, view):
        return spell(self.game.default(view))

    def draft(self, view):
        return bot_mail(self.game, view)

    def points(self, state):
        return [score.points for score in self.scores(state)]

    def places(self, state):
        return [score.place for score in self.scores(state)]


def opening(name, count, seed, **options):
    info = (game := all_games()[name]).info
    return Position.start(game, info.setup(NAMES[:count], info.options.typed(options), seed))


def play(position, choose):
    """Every position to the end. `choose(position, seat)` gives each order."""
    yield position
    while not position.over:
        assert len(position.steps) < MOST_STEPS, "the game does not end"
        seat = position.awaited[0]
        yield (position := position.after(seat, choose(position, seat)))


def at_random(seed):
    dice = random.Random(seed)
    return lambda position, seat: dice.choice(position.game.choices(position.view(seat)))


def by_bot(position, seat):
    return spell(bot_move(position.game, position.view(seat)))


def record_of(position):
    setup = position.setup
    return Record(
        game=position.game.info.name,
        rules_version=setup.rules_version,
        options=setup.options,
        players=setup.players,
        seed=setup.seed,
        data=setup.data,
        log=[LogEntry(player=setup.players[s.seat], order=s.order) for s in position.steps],
    )


@cache
def _bot_game(name, count, seed, **options):
    *_, last = play(opening(name, count, seed, **options), by_bot)
    return last


def bot_record(name, count, seed, **options):
    return record_of(_bot_game(name, count, seed, **options))
