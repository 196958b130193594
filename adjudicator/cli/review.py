"""`adjudicator review`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli.shared import AsJson, harmless
from adjudicator.engine.game import Refusal
from adjudicator.progress import progress
from adjudicator.record import format
from adjudicator.record.position import IllegalStep, replay


def review(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="The record of a finished game.")],
    as_json: AsJson = False,
    seed: Annotated[
        str, typer.Option(metavar="S", help="Any text. Another one gives a second opinion.")
    ] = "review",
) -> None:
    """Show how the chances moved in a game, and where it was lost. Needs no settings."""
    from adjudicator.record.review import for_programs, reviewing
    from adjudicator.reports.render import Renderer
    from adjudicator.reports.review import review_facts

    if not seed.isprintable():
        raise typer.BadParameter("--seed must be printable text.")
    record = format.only_one(file)
    try:
        work = reviewing(record, seed)
    except IllegalStep as fault:
        raise Refusal(f"step {fault.step}: {fault.why}") from None
    with progress("Reviewing") as show:
        try:
            while True:
                show(int(100 * next(work)), 100)
        except StopIteration as finished:
            made = finished.value
    if as_json:
        print(json.dumps(for_programs(made, record.setup.players)))
        return
    renderer = Renderer()
    facts = review_facts(made, replay(record), [entry.by for entry in record.log])
    page = renderer.page("review.j2", "text", **facts, reader=None, replay_url=None)
    print(harmless(renderer.text(page)), end="")
