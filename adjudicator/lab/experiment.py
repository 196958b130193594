"""From questions to the tables that must be played, and from their games to figures."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.engine.game import AnyGame, Json, Refusal
from adjudicator.engine.study import Arm, Measure, Question
from adjudicator.engine.words import listed
from adjudicator.lab import intervals, measures
from adjudicator.lab.intervals import Estimate, Sample
from adjudicator.lab.play import Outcome, Table, play_all
from adjudicator.progress import Show, show_nothing


class Figure(NamedTuple):
    """`games` had something to count. `change` is from the first arm, on the same deals."""

    table: Table
    label: str
    part: str
    games: int
    estimate: Estimate
    change: Estimate | None


class Finding(NamedTuple):
    measure: Measure
    figures: list[Figure]


class Answer(NamedTuple):
    question: Question
    games: int
    findings: list[Finding]


def comparison(game: AnyGame, arms: Sequence[Arm], players: Sequence[int]) -> Question:
    """Return a question of the user's own, with every measure that makes sense for it."""
    mixed = any(arm.bot != arm.against for arm in arms)
    keys = [
        key for key, m in measures.measures_of(game).items() if mixed or m not in measures.TESTED
    ]
    first = arms[0]
    about = f"One '{first.bot}' plays against '{first.against}', taking each seat in turn."
    title = "Rule sets compared" if arms[1:] else "One rule set"
    return Question(title, about if mixed else f"Every seat is '{first.bot}'.", keys, arms, players)


def open_questions(game: AnyGame, players: Sequence[int]) -> list[Question]:
    """Return the game's own questions, for those numbers of players if any are given."""
    narrowed = (
        question._replace(players=[n for n in question.players if n in players or not players])
        for question in measures.study_of(game).questions
    )
    if questions := [question for question in narrowed if question.players]:
        return questions
    for_whom = f" for {listed(players, 'or')} players" if players else ""
    raise Refusal(f"{game.info.title} has no study{for_whom}.")


@dataclass(frozen=True)
class Experiment:
    """`options` lie under those of every arm."""

    game: AnyGame
    questions: Sequence[Question]
    options: Mapping[str, str]
    games: int
    seed: str

    def options_of(self, arm: Arm) -> Json:
        return (options := self.game.info.options).typed(arm.options, options.typed(self.options))

    def table(self, arm: Arm, players: int) -> Table:
        text = json.dumps(self.options_of(arm), sort_keys=True)
        return Table(self.game.info.name, players, text, arm.bot, arm.against)

    def tables(self) -> dict[Table, int]:
        """Return the games to play at each table. Questions share a table's games."""
        wanted: dict[Table, int] = {}
        for question in self.questions:
            for players in question.players:
                for arm in question.arms:
                    table = self.table(arm, players)
                    wanted[table] = max(wanted.get(table, 0), self.games * question.depth)
        return wanted

    def run(self, jobs: int | None = 1, show: Show = show_nothing) -> list[Answer]:
        outcomes = play_all(self.tables(), self.seed, jobs, show)
        known, answers = measures.measures_of(self.game), []
        for question in self.questions:
            findings = [
                Finding(known[key], figures)
                for key in question.measures
                if (figures := list(self._figures(question, known[key], outcomes)))
            ]
            answers.append(Answer(question, self.games * question.depth, findings))
        return answers

    def _figures(
        self, question: Question, measure: Measure, outcomes: Mapping[Table, list[Outcome]]
    ) -> Iterator[Figure]:
        games = self.games * question.depth
        for players in question.players:
            tables = [self.table(arm, players) for arm in question.arms]
            first = outcomes[tables[0]][:games]
            before = samples_of(measure, first)
            for at, (arm, table) in enumerate(zip(question.arms, tables, strict=True)):
                played = outcomes[table][:games]
                samples = samples_of(measure, played)
                if measure == measures.OTHER_WINNER and at:
                    pairs = zip(first, played, strict=True)
                    samples = {"": [(one.wins != other.wins, 1) for one, other in pairs]}
                for part, sample in samples.items():
                    change = None
                    if at and part in before:
                        change = intervals.change(before[part], sample).scaled(_scale(measure))
                    found = estimate(measure, sample)
                    yield Figure(table, arm.label, part, intervals.counting(sample), found, change)


def _scale(measure: Measure) -> int:
    return 1 if measure.kind == "number" else 100


def estimate(measure: Measure, sample: Sample) -> Estimate:
    method = intervals.share if measure.kind in ("share", "win") else intervals.mean
    return method(sample).scaled(_scale(measure))


def samples_of(measure: Measure, outcomes: Sequence[Outcome]) -> dict[str, Sample]:
    """Return each part of the measure that some game had a count for."""
    keys = dict.fromkeys(key for outcome in outcomes for key in outcome.tallies)
    samples = {
        key.partition("/")[2]: [outcome.tallies.get(key, (0, 0)) for outcome in outcomes]
        for key in keys
        if key.partition("/")[0] == measure.key
    }
    return {part: sample for part, sample in samples.items() if intervals.counting(sample)}
