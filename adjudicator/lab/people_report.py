"""A club's playtests as JSON, as CSV, and as a plain text that is fit to post."""

import json
from collections.abc import Iterator, Sequence

from adjudicator.engine.game import AnyGame, Json
from adjudicator.engine.study import Measure
from adjudicator.lab import intervals, measures
from adjudicator.lab.intervals import Estimate
from adjudicator.lab.people import Club, Figure, Group, figures
from adjudicator.lab.play import Table
from adjudicator.lab.report import rows_as_csv, unit
from adjudicator.reports.render import Renderer

IN_EVERY_REPORT = ("turns", "leader_wins", "recovery", "spread")
OF_BOTS = ("wins", "score", "other_winner", "tested_powers")


def table_for(game: AnyGame, group: Group) -> Table | None:
    """Return the same rules for bots, unless the club has played with other data."""
    setup, info = group.opening.setup, game.info
    options = dict(group.options)
    if "version" in info.options.names():
        options["version"] = setup.rules_version
    usual = info.setup(setup.players, options, "")
    if (setup.rules_version, setup.data) != (usual.rules_version, usual.data):
        return None
    return Table(info.name, group.players, json.dumps(options, sort_keys=True))


def _rows(game: AnyGame, club: Club, of_people: bool) -> Iterator[Json]:
    every = [one for key, one in measures.measures_of(game).items() if key not in OF_BOTS]
    for group in club.groups:
        found = list(figures(every, group.outcomes if of_people else group.simulated))
        if of_people and (mark := group.mark):
            games = sum(map(bool, group.marks))
            found.insert(
                0, Figure(Measure("mark", "The players' mark, out of 10"), "", games, mark)
            )
        for measure, part, games, estimate in found:
            yield {
                "played_by": "people" if of_people else "bots",
                "measure": measure.key,
                "title": measure.title,
                "part": part,
                "players": group.players,
                "options": group.options,
                "games": games,
                "unit": unit(measure),
                **estimate._asdict(),
            }


def as_json(game: AnyGame, club: Club, seed: str) -> str:
    content = {
        "game": game.info.name,
        "confidence": 0.95,
        "left_out": {"with_bots": club.with_bots, "unlisted": club.unlisted},
        "people": list(_rows(game, club, True)),
        "comments": [
            {"players": group.players, "options": group.options, "mark": mark, "comment": text}
            for group in club.groups
            for mark, text in group.comments
        ],
        "seed": seed,
        "simulations": list(_rows(game, club, False)),
    }
    return json.dumps(content) + "\n"


def as_csv(game: AnyGame, club: Club) -> str:
    return rows_as_csv([*_rows(game, club, True), *_rows(game, club, False)])


def _written(estimate: Estimate | None, sign: str = "") -> str:
    if estimate is None:
        return ""
    digits = 1 if abs(estimate.value) < 10 and not sign else 0
    value, low, high = (None if x is None else f"{x:z,.{digits}f}" for x in estimate)
    return f"{value}{sign}" + (f" ({low} to {high})" if low else "")


def _compared(chosen: Sequence[Measure], group: Group) -> list[tuple[str, str, str]]:
    """Return each measure's title, with the people's figure and the bots'."""
    of_bots = {(one.measure, one.part): one.estimate for one in figures(chosen, group.simulated)}
    return [
        (
            f"{measure.title}: {part}" if part else measure.title,
            _written(estimate, unit(measure)),
            _written(of_bots.get((measure, part)), unit(measure)),
        )
        for measure, part, _, estimate in figures(chosen, group.outcomes)
    ]


def as_text(game: AnyGame, club: Club, seed: str, renderer: Renderer) -> str:
    known = measures.measures_of(game)
    chosen = [known[key] for key in (*measures.study_of(game).reported, *IN_EVERY_REPORT)]
    page = renderer.page(
        "lab/people.j2",
        "text",
        title=game.info.title,
        name=game.info.name,
        club=club,
        seed=seed,
        compared=lambda group: _compared(chosen, group),
        written=_written,
        fewest=intervals.FEWEST_GAMES,
    )
    return renderer.text(page)
