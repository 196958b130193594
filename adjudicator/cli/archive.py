"""`adjudicator archive`."""

import typer

from adjudicator.cli.shared import progress
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted


def archive(context: typer.Context) -> None:
    """Make the archive's pages afresh from the database. The worker keeps them current."""
    from adjudicator.archive.update import Archive
    from adjudicator.settings import settings_file
    from adjudicator.store.games import last_id

    loaded = settings_file.load(context.obj)
    judge = loaded.judge()
    while judge.run_tally(judge.clock()):
        pass
    kept = Archive(loaded.archive, judge.database, loaded.renderer, loaded.archive_url)
    with judge.database.reading() as session:
        total = last_id(session)
    with progress("Games", total) as advance:
        games, changed, failures, _ = kept.update(afresh=True, advance=advance)
    print(f"The archive has {counted(games, 'game')}; {counted(changed, 'file')} changed.")
    print(f"Its front page is {kept.front_page}")
    for name, why in failures.items():
        others = f" ({len(failures)} games fail in all.)" if len(failures) > 1 else ""
        raise Refusal(f"The pages of {name} could not be made: {why}{others}")
