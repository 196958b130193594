"""Reviews a finished game: how the chances moved, which decisions mattered, and what was luck.

Each decision is judged from its player's view. A quick look at all of them picks out a few, and
those are measured again on fresh samples, so that a fluke of the first look is not reported.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from adjudicator.engine.game import AnyGame, Move, bot_move, spell
from adjudicator.engine.search.guide import AnyGuide, guide_of, wins
from adjudicator.engine.search.levels import ranked
from adjudicator.engine.search.playouts import NO_MOVE, Gap, Playouts

T = TypeVar("T")

# The work for a whole game, in units of the guide's `effort`: what is planned, and what is allowed.
FOR_CHART, FOR_SEARCH, FOR_FIRST_LOOK, FOR_SECOND_LOOK = 6, 40, 40, 250
MOST_FOR_CHART, MOST_FOR_FIRST_LOOKS, MOST_FOR_SECOND_LOOKS = 60, 240, 300
MISTAKES_TRIED, MISTAKES_TOLD, BEST_TRIED = 5, 3, 2  # for each player
LEAST_GAP = 0.03
LEAST_SAMPLES = 24
LOOKS = 4  # the second look goes in stages, and ends once the gap is plainly small or large
CLEAR = 3.0  # standard errors


@dataclass(frozen=True)
class Moment:
    """The chances after `step` steps, when `turn` had ended, as a watcher could judge them."""

    step: int
    turn: int
    chances: list[float]


@dataclass(frozen=True)
class Verdict:
    """The `order` of the log's `step`, counted from 1, beside an `other` that was open."""

    step: int
    turn: int
    seat: int
    order: str
    chance: float
    other: str
    other_chance: float
    error: float

    @property
    def loss(self) -> float:
        return self.other_chance - self.chance


@dataclass(frozen=True)
class Account:
    """What moved a seat's chance from the start to the end.

    Choices count by how far they did better than the usual bot's would have, and the rest is luck.
    """

    own_choices: float
    others_choices: float
    luck: float


@dataclass(frozen=True)
class Review:
    """It is stored as JSON, and names nobody. `mistakes` has the costliest first."""

    moments: list[Moment]
    mistakes: list[Verdict]
    best: list[Verdict]
    accounts: list[Account]


class Decision(NamedTuple):
    step: int
    state: Any
    seat: int
    move: Move


class _Look(NamedTuple):
    """How the move of a decision compared with an `other`, at first sight."""

    decision: Decision
    other: Move
    gain: Gap
    is_bots_own: bool


def review(
    game: AnyGame, states: Sequence[Any], log: Sequence[tuple[int, Move]], seed: str = "review"
) -> Generator[float, None, Review]:
    """Yield the part of the work that is done, again and again, and then return the review.

    `states` are the opening and the state after each step. A master's step has no move.
    """
    guide, seats = guide_of(game), range(len(game.scores(states[0])))
    moments = _moments(guide, states, seed)
    decisions = list(_decisions(game, states, log))
    looks, effects = list[_Look](), [[0.0 for _ in seats] for _ in seats]
    for done, decision in _within(MOST_FOR_FIRST_LOOKS, guide, decisions):
        yield done / 2
        effort = guide.effort / max(len(decisions), FOR_SEARCH)
        found, changes = _first_look(guide, decision, f"{seed} {decision.step}", effort)
        looks += found
        for seat, change in enumerate(changes):
            effects[decision.seat][seat] += change

    chosen = [one for seat in seats for one in _worth_a_second_look(looks, seat)]
    verdicts = []
    for done, look in _within(MOST_FOR_SECOND_LOOKS, guide, chosen):
        yield (1 + done) / 2
        effort = guide.effort * min(FOR_SECOND_LOOK / len(chosen), 20)
        verdicts.append((look, _second_look(guide, look, f"{seed} {look.decision.step}", effort)))

    mistakes, best, accounts = list[Verdict](), list[Verdict](), list[Account]()
    for seat in seats:
        own = [(look, one) for look, one in verdicts if one.seat == seat and _is_clear(one)]
        lost = [one for look, one in own if one.loss > 0 > look.gain.size]
        mistakes += sorted(lost, key=lambda one: -one.loss)[:MISTAKES_TOLD]
        gained = [(look.is_bots_own, one) for look, one in own if one.loss < 0 < look.gain.size]
        gained = [pair for pair in gained if all(pair[1].step != one.step for one in lost)]
        best += [one for _, one in sorted(gained, key=lambda pair: (pair[0], pair[1].loss))[:1]]
        by_choice = sum(effect[seat] for effect in effects)
        luck = moments[-1].chances[seat] - moments[0].chances[seat] - by_choice
        accounts.append(Account(effects[seat][seat], by_choice - effects[seat][seat], luck))
    return Review(moments, sorted(mistakes, key=lambda one: -one.loss), best, accounts)


def _within(most: int, guide: AnyGuide, items: Sequence[T]) -> Iterator[tuple[float, T]]:
    """Yield the items with the part that is done, but skip some if they take too much work."""
    before, allowed = guide.spent, most * guide.effort
    for at, item in enumerate(items):
        if guide.spent - before <= allowed * (0.3 + 0.7 * at / len(items)):
            yield at / len(items), item


def _moments(guide: AnyGuide, states: Sequence[Any], seed: str) -> list[Moment]:
    game, moments, last = guide.game, [], len(states) - 1
    turns = [game.turn(state) for state in states]
    starts = [step for step in range(last) if step == 0 or turns[step] > turns[step - 1]]
    for _, step in _within(MOST_FOR_CHART, guide, starts):
        chances = as_watched(guide, states[step], seed, guide.effort * FOR_CHART / len(starts))
        moments.append(Moment(step, turns[step] - 1 if step else 0, chances))
    return [*moments, Moment(last, turns[last], list(wins(game, states[last])))]


def as_watched(guide: AnyGuide, state: Any, seed: str, effort: float = 0) -> list[float]:
    """Return the chances at the start of a turn, from what a watcher knows."""
    playouts = Playouts(guide, state, None, f"{seed} chart", 0)
    playouts.spend([NO_MOVE], effort, LEAST_SAMPLES)
    return playouts.chances(NO_MOVE)


def _decisions(
    game: AnyGame, states: Sequence[Any], log: Sequence[tuple[int, Move]]
) -> Iterator[Decision]:
    """Yield the steps that answered an awaited prompt, but for answers that were replaced."""
    answers, replaced = [], set()
    for step, (seat, move) in enumerate(log, 1):
        own = [one for one in game.prompts(states[step - 1]) if one.seat == seat and move]
        if awaited := [one for one in own if one.awaited]:
            answers.append((Decision(step, states[step - 1], seat, move), awaited[0].id))
        else:
            replaced |= {(seat, one.id) for one in own}
    return (one for one, prompt in answers if (one.seat, prompt) not in replaced)


def _first_look(
    guide: AnyGuide, decision: Decision, seed: str, effort: float
) -> tuple[list[_Look], list[float]]:
    """Compare the move with its best rival and with the usual bot's.

    Also return what it did for each seat's chance, beside the usual bot's move.
    """
    _, state, seat, move = decision
    usual = bot_move(guide.game, guide.game.view(state, seat))
    rounds = min(guide.rounds or 0, 1)
    best = ranked(guide, state, seat, seed, effort * FOR_SEARCH, rounds)
    rivals = [one for one in best if one != move]
    others = [one for one in dict.fromkeys([*rivals[:1], usual]) if one != move]
    if not others:
        return [], []
    playouts = Playouts(guide, state, seat, f"{seed} first", rounds)
    playouts.spend([move, *others], effort * FOR_FIRST_LOOK)
    looks = [
        _Look(decision, other, playouts.gap(move, other), usual == move or usual != other)
        for other in others
    ]
    pairs = zip(playouts.chances(move), playouts.chances(usual), strict=True)
    return looks, [made - expected for made, expected in pairs]


def _worth_a_second_look(looks: Sequence[_Look], seat: int) -> list[_Look]:
    """Return the seat's decisions that seemed to lose most, and those that seemed to gain most."""
    own = [one for one in looks if one.decision.seat == seat]
    own.sort(key=lambda one: one.gain.size)
    losses = {one.decision.step: one for one in reversed(own) if one.gain.size < -LEAST_GAP / 2}
    gains = [one for one in reversed(own) if one.gain.size > LEAST_GAP / 2]
    return [
        *sorted(losses.values(), key=lambda one: one.gain.size)[:MISTAKES_TRIED],
        *[one for one in gains if not one.is_bots_own][:BEST_TRIED],
        *[one for one in gains if one.is_bots_own][:1],
    ]


def _second_look(guide: AnyGuide, look: _Look, seed: str, effort: float) -> Verdict:
    """Look further ahead than the search does, so that less rests on the guide's judgement."""
    step, state, seat, move = look.decision
    playouts = Playouts(guide, state, seat, f"{seed} second", 2 * (guide.rounds or 0) or 1)
    for _ in range(LOOKS):
        playouts.spend([move, look.other], effort / LOOKS, LEAST_SAMPLES)
        gap = playouts.gap(move, look.other)
        if abs(gap.size) + gap.error < LEAST_GAP or abs(gap.size) > 2 * CLEAR * gap.error:
            break
    return Verdict(
        step,
        guide.game.turn(state),
        seat,
        spell(move),
        playouts.chance(move),
        spell(look.other),
        playouts.chance(look.other),
        gap.error,
    )


def _is_clear(verdict: Verdict) -> bool:
    return abs(verdict.loss) >= max(LEAST_GAP + verdict.error, CLEAR * verdict.error)
