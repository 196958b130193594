"""`adjudicator archive`."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from adjudicator.cli.shared import tallied
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted
from adjudicator.progress import progress

if TYPE_CHECKING:
    from adjudicator.archive.update import Archive, Look, Outcome

GAMES_OF_A_PROCESS = 5  # at least, since it takes a second to start one


def archive(context: typer.Context) -> None:
    """Check every page of the archive, and make what is missing, spoilt or out of date."""
    kept = open_archive(context.obj)
    games, changed, failures, _ = update(kept, context.obj, afresh=True)
    print(f"The archive has {counted(games, 'game')}; {counted(changed, 'file')} changed.")
    print(f"Its front page is {kept.front_page}")
    for name, why in failures.items():
        others = f" ({len(failures)} games fail in all.)" if len(failures) > 1 else ""
        raise Refusal(f"The pages of {name} could not be made: {why}{others}")


def open_archive(config: Path) -> "Archive":
    from adjudicator.archive.update import Archive
    from adjudicator.settings import settings_file

    loaded = settings_file.load(config)
    judge = tallied(loaded.judge())
    return Archive(loaded.archive, judge.database, loaded.renderer, loaded.archive_url)


def update(kept: "Archive", config: Path, afresh: bool = False) -> "Outcome":
    """Update the archive on all cores, and show how far that has got."""
    from adjudicator.parallel import cores, in_parallel

    def look_at_all(linked: Sequence[int], game_ids: Sequence[int]) -> "Iterator[Look]":
        jobs = min(cores(), len(game_ids) // GAMES_OF_A_PROCESS)
        look_at = partial(_look_at_apart, config) if jobs > 1 else kept.look_at
        for done, look in enumerate(in_parallel(partial(look_at, linked), game_ids, jobs), 1):
            show(done, len(game_ids))
            yield look

    with progress("Making the archive") as show:
        return kept.update(afresh, look_at_all=look_at_all)


_opened_once = cache(open_archive)


def _look_at_apart(config: Path, linked: Sequence[int], game_id: int) -> "Look":
    return _opened_once(config).look_at(linked, game_id)
