"""CPU time and size of pictures and replay pages, on one four-player bot game of each kind."""

from collections.abc import Callable
from statistics import median
from time import process_time

from adjudicator.engine.game import AnyGame, Setup, bot_move
from adjudicator.engine.registry import all_games
from adjudicator.record.position import Position
from adjudicator.reports.course import Course
from adjudicator.reports.png import png
from adjudicator.reports.render import Renderer
from adjudicator.reports.replay import replay_page


def timed(make: Callable[[], bytes | str]) -> tuple[float, float]:
    """Milliseconds and kilobytes."""
    start = process_time()
    size = len(make())
    return 1000 * (process_time() - start), size / 1000


def row(game: AnyGame) -> str:
    setup = Setup(
        tuple("ABCD"),
        game.info.options.typed({}),
        "pages",
        None,
        game.info.rules_version,
        game.info.data(None),
    )
    positions, renderer = [now := Position.start(game, setup)], Renderer()
    while not now.over:
        positions.append(now := now.after(seat := now.awaited[0], bot_move(game, now.view(seat))))
    pages = [renderer.page("position.j2", steps=0, **one.facts(0)) for one in positions]
    drawings = [block.drawing for page in pages for block in page.blocks if block.drawing]
    pictures = [timed(lambda one=one: png(one).result()) for one in drawings]

    def replay(steps: int) -> tuple[float, float]:
        return timed(lambda: replay_page(renderer, "game", Course(positions[:steps])))

    replay(len(positions) - 4)
    figures = [map(median, zip(*pictures, strict=True)), replay(-1), replay(len(positions))]
    return " | ".join([game.info.title, *("{:,.0f} ms, {:.0f} KB".format(*one) for one in figures)])


if __name__ == "__main__":
    print("| game | a picture (median) | the replay, three steps on | the final replay |")
    print("|---|---|---|---|")
    for one in all_games().values():
        print(f"| {row(one)} |")
