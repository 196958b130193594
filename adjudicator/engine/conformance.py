"""The checks that every game must pass. Each raises `AssertionError` with what it found.

@pytest.mark.parametrize("check", CHECKS)
def test_it_conforms(check):
    check(Trial(MyGame(), players=3))
"""

import copy
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import Ahead, AnyGame, Move, Refusal, bot_move, spell
from adjudicator.engine.plans import taking
from adjudicator.engine.search.guide import guide_of
from adjudicator.engine.search.levels import easy_move, strong_move

MOST_STEPS = 3000

Chooser = Callable[[Any], Move]


@dataclass(frozen=True)
class Trial:
    """One table to try a game at. `options` are written as players type them."""

    game: AnyGame
    players: int
    seed: str = "1"
    options: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        at_table = self.game.with_options(self.game.info.options.typed(self.options))
        object.__setattr__(self, "game", at_table)

    def opening(self) -> Any:
        info, names = self.game.info, tuple(f"P{seat + 1}" for seat in range(self.players))
        return self.game.start(info.setup(names, info.options.typed(self.options), self.seed))[0]

    def awaited(self, state: Any) -> list[int]:
        return [prompt.seat for prompt in self.game.prompts(state) if prompt.awaited]

    def states(self, choose: Chooser | None = None, state: Any = None) -> Iterator[Any]:
        """Yield every state of a game, in which the moves are random unless `choose` gives them."""
        game, chance = self.game, Chance(f"{self.seed}/moves")
        yield (state := self.opening() if state is None else state)
        for _ in range(MOST_STEPS):
            if not game.prompts(state):
                return
            expect(awaited := self.awaited(state), "Prompts are open, but none is awaited.")
            view = game.view(state, awaited[0])
            moves = [choose(view)] if choose else game.choices(view)
            move = moves[chance.below(len(moves))]
            yield (state := game.apply(state, awaited[0], self.read_back(move)).state)
        expect(False, f"The game has not ended after {MOST_STEPS} steps.")

    def read_back(self, move: Move) -> Move:
        """Return the move as the judge would read it from a log."""
        read = self.game.grammar.parse(text := spell(move))
        expect(spell(read) == text, f"The grammar reads '{text}' as '{spell(read)}'.")
        return read

    def audit(self, state: Any) -> None:
        expect(not (broken := self.game.info.audit(state)), f"Invariants are broken: {broken}")

    def refusal(self, state: Any, seat: int, move: Move) -> str | None:
        try:
            self.game.apply(state, seat, move)
        except Refusal as refusal:
            return refusal.why
        return None


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise AssertionError(otherwise)


def random_games_end_and_repeat(trial: Trial) -> None:
    game, states, closed = trial.game, list(trial.states()), set[tuple[int, str]]()
    for before, state in zip([states[0], *states], states, strict=False):
        trial.audit(state)
        expect(game.turn(state) >= game.turn(before), "The number of the turn has fallen.")
        was_open, is_open = ({(p.seat, p.id) for p in game.prompts(s)} for s in (before, state))
        expect(not is_open & closed, f"The id of a prompt is used again: {is_open & closed}")
        closed |= was_open - is_open
    places = [score.place for score in game.scores(states[-1])]
    expect(len(places) == trial.players and min(places) == 1, f"The places are {places}.")
    expect(list(trial.states())[-1] == states[-1], "The same seed and moves gave another game.")


def views_and_scores_show_no_secret(trial: Trial) -> None:
    game, has_disguised = trial.game, False
    for step, state in enumerate(trial.states()):
        seat = [None, *range(trial.players)][step % (trial.players + 1)]
        trial.audit(other := game.disguise(state, seat, f"disguise {step}"))
        has_disguised |= other != state
        view = game.view(state, seat)
        expect(game.view(other, seat) == view, f"Step {step}: a view shows what was disguised.")
        expect(game.scores(other) == game.scores(state), f"Step {step}: the scores show a secret.")
        expect(game.prompts(other) == game.prompts(state), f"Step {step}: a prompt shows a secret.")
        json.dumps(view.to_json())
    is_open = all(
        game.view(state, seat).to_json() == game.view(state, None).to_json()
        for state in ([] if has_disguised else trial.states())
        for seat in range(trial.players)
    )
    expect(is_open, "A seat knows more than a watcher, but `disguise` never changes anything.")


def offered_moves_are_legal_and_change_nothing_in_place(trial: Trial) -> None:
    game, states = trial.game, list(trial.states())[:-1]
    expect(states[0] == trial.opening(), "A method has changed the state that it was given.")
    for state in states[:: len(states) // 25 + 1]:
        untouched, seat = copy.deepcopy(state), trial.awaited(state)[0]
        choices = game.choices(view := game.view(state, seat))
        for move in (*choices[:: len(choices) // 6 + 1], game.default(view), bot_move(game, view)):
            why = trial.refusal(state, seat, trial.read_back(move))
            expect(why is None, f"'{spell(move)}' is offered, and then refused: {why}")
        for idle in set(range(trial.players)) - {prompt.seat for prompt in game.prompts(state)}:
            expect(trial.refusal(state, idle, game.default(view)), "A seat moved unasked.")
        expect(state == untouched, "A method has changed the state that it was given.")


def refusals_show_no_secret(trial: Trial) -> None:
    """Try moves from other moments of the game, and expect no refusal to depend on a secret."""
    game, states = trial.game, list(trial.states())[:-1]
    sample = states[:: len(states) // 12 + 1]
    moves = [game.choices(game.view(state, trial.awaited(state)[0]))[-1] for state in sample]
    for state in sample:
        other = game.disguise(state, seat := trial.awaited(state)[0], "another")
        for move in moves:
            real, disguised = trial.refusal(state, seat, move), trial.refusal(other, seat, move)
            expect(
                real == disguised, f"'{spell(move)}' gets {real!r} or {disguised!r}, by a secret."
            )


def defaults_and_bots_finish_a_game(trial: Trial) -> None:
    game = trial.game
    for choose in (game.default, partial(bot_move, game), partial(easy_move, game)):
        *_, end = trial.states(choose)
        trial.audit(end)


def the_search_knows_only_a_view(trial: Trial) -> None:
    """Expect states that look the same to a seat to give it the same samples and move."""
    game, states = trial.game, list(trial.states(partial(bot_move, trial.game)))
    guide = guide_of(game)
    for step in range(0, len(states) - 1, len(states) // 25 + 1):
        state, seat = states[step], trial.awaited(states[step])[0]
        for reader in (None, seat):
            other = game.disguise(state, reader, "another")
            expect(
                guide.sample(other, reader, "sample") == guide.sample(state, reader, "sample"),
                f"Step {step}: what `disguise` deals depends on the secrets. Sort, then shuffle.",
            )
        expect(
            guide.step(state) == states[step + 1],
            f"Step {step}: the guide's `step` is not the bot's move.",
        )
    seat = trial.awaited(state := states[len(states) * 4 // 5])[0]
    move = strong_move(game, state, seat, effort=1)
    expect(
        trial.refusal(state, seat, trial.read_back(move)) is None, "The search's move is illegal."
    )
    again = strong_move(game, game.disguise(state, seat, "another"), seat, effort=1)
    expect(again == move, "The search's move depends on a secret.")


def a_bots_mail_can_be_planned(trial: Trial) -> None:
    game, states = trial.game, list(trial.states())[:-1]
    for state in states[:: len(states) // 25 + 1]:
        view = game.view(state, seat := trial.awaited(state)[0])
        orders = trial.read_back(tuple(game.bot.draft(view)) if game.bot else game.default(view))
        if game.planner is None:
            expect(len(orders) == 1, "A game without a planner takes one order in a mail.")
            continue
        expect(
            moves := taking.plan(game.planner, view, orders, Ahead()).now, "A plan makes no move."
        )
        for move in moves:
            state = game.apply(state, seat, trial.read_back(move)).state


def the_help_has_examples_that_are_orders(trial: Trial) -> None:
    grammar = trial.game.grammar
    expect(grammar.help, "No form has an example, so players would get no help.")
    for example in (line for lines in grammar.help.values() for line in lines):
        expect(grammar.parse(example), f"The example '{example}' is not read as an order.")


def corrections_keep_the_invariants(trial: Trial) -> None:
    if (corrections := (game := trial.game).corrections) is None:
        return
    states = list(trial.states(lambda view: bot_move(game, view)))
    shuffled = corrections.reshuffle(state := states[len(states) // 3], "another")
    for seat in range(trial.players):
        expect(game.view(shuffled, seat) == game.view(state, seat), "A reshuffle can be seen.")
    for words in corrections.examples[:1]:
        state = corrections.adjust(shuffled, 0, words).state
        expect(game.view(state, None) != game.view(shuffled, None), f"'{words}' did nothing.")
    *_, end = trial.states(state=state)
    trial.audit(end)


CHECKS: list[Callable[[Trial], None]] = [
    random_games_end_and_repeat,
    views_and_scores_show_no_secret,
    offered_moves_are_legal_and_change_nothing_in_place,
    refusals_show_no_secret,
    defaults_and_bots_finish_a_game,
    the_search_knows_only_a_view,
    a_bots_mail_can_be_planned,
    the_help_has_examples_that_are_orders,
    corrections_keep_the_invariants,
]
