"""`adjudicator demo`."""

from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli.run import until_stopped
from adjudicator.cli.shared import Options
from adjudicator.engine.game import Refusal
from adjudicator.engine.options import read_pairs
from adjudicator.engine.registry import find_game


def demo(
    game: Annotated[
        str, typer.Argument(help="Which game to play; or league, for a season.")
    ] = "acquire",
    play: Annotated[bool, typer.Option("--play", help="Take a seat against bots.")] = False,
    folder: Annotated[
        Path, typer.Option(help="Where to leave the mails. Each run gets a folder inside it.")
    ] = Path("demo-mail"),
    options: Options = None,
    review: Annotated[
        bool, typer.Option("--review", help="Wait at the end until the archive has the reviews.")
    ] = False,
) -> None:
    """Play a whole game by mail, on mail servers that run inside this command."""
    import asyncio

    from adjudicator.demo.season import Season
    from adjudicator.demo.show import Demo, run_demo

    given = read_pairs(options or ())
    if game == "league" and play:
        raise Refusal("The league is played by bots alone. For a seat, try 'demo acquire --play'.")
    shown = (
        Season(given, folder) if game == "league" else Demo(find_game(game), given, folder, play)
    )
    asyncio.run(until_stopped(run_demo(shown, review)))
