"""An experiment's answers as text, JSON, CSV and a page. None holds a time, so runs compare."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from adjudicator.engine.game import AnyGame, Json
from adjudicator.engine.game_facts import GameFacts
from adjudicator.engine.study import Arm, Measure
from adjudicator.lab import chart
from adjudicator.lab.experiment import Answer, Experiment, Figure
from adjudicator.lab.intervals import Estimate
from adjudicator.reports.render import Renderer

CAVEAT = "These are simulations by bots, not playtests by people."


def unit(measure: Measure) -> str:
    return "" if measure.kind == "number" else "%"


def _rows(answers: Sequence[Answer]) -> Iterator[Json]:
    for answer in answers:
        for measure, figures in answer.findings:
            for figure in figures:
                change = figure.change or (None, None, None)
                yield {
                    "question": answer.question.title,
                    "measure": measure.key,
                    "title": measure.title,
                    "part": figure.part,
                    "players": figure.table.players,
                    "set": figure.label,
                    "options": json.loads(figure.table.options),
                    "bot": figure.table.bot,
                    "against": figure.table.against,
                    "games": figure.games,
                    "unit": unit(measure),
                    **figure.estimate._asdict(),
                    **dict(zip(("change", "change_low", "change_high"), change, strict=True)),
                }


def as_json(experiment: Experiment, answers: Sequence[Answer]) -> str:
    content = {
        "game": experiment.game.info.name,
        "seed": experiment.seed,
        "games": experiment.games,
        "confidence": 0.95,
        "caveat": CAVEAT,
        "figures": list(_rows(answers)),
    }
    return json.dumps(content) + "\n"


def as_csv(answers: Sequence[Answer]) -> str:
    return rows_as_csv(_rows(answers))


def rows_as_csv(given: Iterable[Json]) -> str:
    rows = [row | {"options": json.dumps(row["options"])} for row in given]
    writer = csv.DictWriter(text := io.StringIO(), rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _cells(figure: Figure, measure: Measure) -> list[str]:
    """Return the value, its interval, the change and its interval. A * marks a clear change."""
    digits = 2 if measure.kind == "number" and abs(figure.estimate.value) < 10 else 1

    def written(estimate: Estimate, sign: str, unit: str) -> list[str]:
        value, low, high = ("" if x is None else f"{x:{sign}z,.{digits}f}" for x in estimate)
        return [value + unit, low and f"{low} to {high}"]

    cells = written(figure.estimate, "", unit(measure))
    if (change := figure.change) is None:
        return [*cells, "", ""]
    value, interval = written(change, "+", "")
    clear = change.low is not None and change.high is not None and change.low * change.high > 0
    return [*cells, value, f"{interval} *" if clear else interval]


def _name(figure: Figure, answer: Answer) -> str:
    """Return what tells a figure from the others of its measure."""
    question = answer.question
    words = (
        f"{figure.table.players} players" if question.players[1:] else "",
        figure.label if question.arms[1:] else "",
        figure.part,
    )
    return ", ".join(filter(None, words))


def _options(experiment: Experiment, arm: Arm) -> str:
    """Return all the options that an arm plays by, as a record would hold them."""
    options = experiment.options_of(arm)
    return " ".join(f"{key}={json.dumps(value)}" for key, value in options.items()) or "no options"


def _render(template: str, experiment: Experiment, answers: Sequence[Answer]) -> str:
    return (
        Renderer()
        .templates.get_template(template)
        .render(
            experiment=replace(experiment, game=cast(AnyGame, GameFacts(experiment.game))),
            answers=answers,
            played=sum(experiment.tables().values()),
            caveat=CAVEAT,
            cells=_cells,
            name=_name,
            options=_options,
            unit=unit,
            axis_for=chart.Axis.of,
        )
    )


def as_text(experiment: Experiment, answers: Sequence[Answer]) -> str:
    return _render("lab/report.txt.j2", experiment, answers)


def as_html(experiment: Experiment, answers: Sequence[Answer]) -> str:
    return _render("lab/report.html.j2", experiment, answers)
