"""Reviews a finished game: how the chances moved, which decisions mattered, and what was luck.

Each decision is judged from its player's view. A quick look at all of them picks out a few, and
those are measured again on fresh samples, so that a fluke of the first look is not reported.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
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
CHART_SAMPLES = 24  # at least
STAGES, STAGE_SAMPLES = 12, 8  # of the second look, with the least samples in each
CLEAR, BEYOND_DOUBT, STILL_POSSIBLE = 3.0, 6.0, 1.5  # standard errors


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
    """The move is the usual bot's, or is not compared with that. So a gain says little."""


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
    findings = [_Findings() for _ in seats]
    for done, look in _within(MOST_FOR_SECOND_LOOKS, guide, chosen):
        yield (1 + done) / 2
        effort = guide.effort * min(FOR_SECOND_LOOK / len(chosen), 20)
        findings[look.decision.seat].examine(guide, look, f"{seed} {look.decision.step}", effort)

    accounts = []
    for seat in seats:
        by_choice = sum(effect[seat] for effect in effects)
        luck = moments[-1].chances[seat] - moments[0].chances[seat] - by_choice
        accounts.append(Account(effects[seat][seat], by_choice - effects[seat][seat], luck))
    mistakes = _largest_first(one for own in findings for one in own.mistakes)
    return Review(moments, mistakes, [one for own in findings for one in own.best], accounts)


@dataclass
class _Findings:
    """What the review will tell of one seat, as far as the second looks have got."""

    mistakes: list[Verdict] = field(default_factory=list)
    best: list[Verdict] = field(default_factory=list)

    def examine(self, guide: AnyGuide, look: _Look, seed: str, effort: float) -> None:
        """Take a second look. A gain that the usual bot would have made too is a last resort."""
        if look.gain.size < 0:
            told, most = self.mistakes, MISTAKES_TOLD
        elif look.is_bots_own and self.best:
            return
        else:
            told, most = self.best, 1
        to_beat = abs(told[-1].loss) if len(told) == most else 0
        if verdict := _second_look(guide, look, seed, effort, to_beat):
            told[:] = _largest_first([*told, verdict])[:most]


def _largest_first(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda one: -abs(one.loss))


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
    playouts.spend([NO_MOVE], effort, CHART_SAMPLES)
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
    gains = [one for one in gains if one.decision.step not in losses]
    return [
        *sorted(losses.values(), key=lambda one: one.gain.size)[:MISTAKES_TRIED],
        *[one for one in gains if not one.is_bots_own][:BEST_TRIED],
        *[one for one in gains if one.is_bots_own][:1],
    ]


def _second_look(
    guide: AnyGuide, look: _Look, seed: str, effort: float, to_beat: float
) -> Verdict | None:
    """Return the verdict, if fresh samples bear the first look out by a gap above `to_beat`.

    It looks further ahead than the search does, so that less rests on the guide's judgement. It
    stops once the gap is beyond doubt, or once the stages that are left could hardly make it clear.
    """
    (step, state, seat, move), other = look.decision, look.other
    better, worse = (move, other) if look.gain.size > 0 else (other, move)
    playouts = Playouts(guide, state, seat, f"{seed} second", 2 * (guide.rounds or 0) or 1)
    playouts.run([move, other], STAGE_SAMPLES)
    for stage in range(2, STAGES + 1):
        playouts.spend([move, other], effort / STAGES, STAGE_SAMPLES)
        size, error = playouts.gap(better, worse)
        last_error = error * sqrt(stage / STAGES)
        at_best = size + STILL_POSSIBLE * error * sqrt(1 - stage / STAGES)
        if at_best < max(LEAST_GAP + last_error, CLEAR * last_error, to_beat):
            return None
        if size >= max(LEAST_GAP + 2 * error, BEYOND_DOUBT * error):
            break
    turn, chance = guide.game.turn(state), playouts.chance
    return Verdict(step, turn, seat, spell(move), chance(move), spell(other), chance(other), error)
