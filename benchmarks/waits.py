"""How often a four-player game between bots waits for a mail, and what it costs to wait less.

Waits are counted with all four seats writing in one style. The cost is the change in the win rate
of one seat that writes so among three that answer everything when asked, over deals played both
ways.
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

from adjudicator.engine.registry import all_games
from adjudicator.lab.intervals import Z
from benchmarks.post import acquire, sixteen30
from benchmarks.post.plot import Point, plot
from benchmarks.post.rounds import Outcome, Writer, play

SEATS = 4


class Style(NamedTuple):
    """Only a style with a `label`, for the plot, has its cost measured."""

    name: str
    writer: Writer
    label: str = ""
    options: tuple[tuple[str, str], ...] = ()


def _ahead(kind: acquire.Ahead, care: int = 0) -> Writer:
    return acquire.Habits(standing=True, ahead=kind, care=care)


USUAL: dict[str, Writer] = {"acquire": acquire.Habits(), "1630": sixteen30.Habits()}
STYLES = {
    "acquire": [
        Style("one mail per decision", acquire.Habits(whole_turns=False)),
        Style("whole turns", USUAL["acquire"], "whole turns"),
        Style("... and standing orders", acquire.Habits(standing=True), "standing"),
        Style("... and plans with own tripwires", _ahead("plan", care=70), "plans"),
        Style("... and the ready plan", _ahead("ready"), "ready plan"),
        Style("... and plain turns ahead", _ahead("plain"), "plain"),
        Style("... and turns 'whatever happens'", _ahead("blind"), "blind"),
        Style("the postal pace", _ahead("plan"), options=(("pace", "postal"),)),
    ],
    "1630": [
        Style("strict", sixteen30.Habits(whole_turns=False), options=(("strict", "true"),)),
        Style("whole turns", USUAL["1630"], "whole turns"),
        Style("... and the ready stances", sixteen30.Habits(stances=True), "stances"),
        Style("... and market lists", sixteen30.Habits(stances=True, lists=True), "lists"),
        Style("... and turns ahead", sixteen30.Habits(True, True, True, True), "turns"),
    ],
}


def all_alike(game: str, style: Style, seed: int) -> Outcome:
    return play(all_games()[game], dict(style.options), [style.writer] * SEATS, seed)


def lone_win(game: str, writer: Writer, seed: int) -> float:
    """The seat under test moves on by one with each deal."""
    writers = [writer if seat == seed % SEATS else USUAL[game] for seat in range(SEATS)]
    return play(all_games()[game], {}, writers, seed).wins[seed % SEATS]


def estimate(values: list[float]) -> tuple[float, float]:
    """Return the mean, and half its 95% interval."""
    return mean(values), Z * stdev(values) / len(values) ** 0.5


def measure(pool: Executor, game: str, games: int, deals: int) -> list[Point]:
    def wins(writer: Writer) -> list[float]:
        return list(pool.map(partial(lone_win, game, writer), range(deals), chunksize=10))

    print(f"\n{all_games()[game].info.title}: means with 95% intervals")
    print(f"  {'':<34}{'waits':>12}{'mails':>7}{'defaults':>9}{'points of wins':>16}")
    usual, points = wins(USUAL[game]) if deals else [], []
    for style in STYLES[game]:
        outcomes = list(pool.map(partial(all_alike, game, style), range(games), chunksize=5))
        waits, doubt = estimate([one.waits for one in outcomes])
        row = f"  {style.name:<34}{waits:6.1f} ± {doubt:3.1f}"
        row += f"{mean(o.mails for o in outcomes):7.0f}{mean(o.defaults for o in outcomes):9.1f}"
        if style.label and deals:
            own = usual if style.writer == USUAL[game] else wins(style.writer)
            change, margin = estimate([100 * (a - b) for a, b in zip(own, usual, strict=True)])
            points.append(Point(game, style.label, waits, change, margin))
            row += f"{change:+10.1f} ± {margin:3.1f}"
        print(row, flush=True)
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="in which the waits are counted")
    parser.add_argument("--win-games", type=int, default=2000, help="deals for each cost")
    parser.add_argument("--only", choices=STYLES)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--plot", type=Path, help="an SVG file to write")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        games = [arguments.only] if arguments.only else STYLES
        points = [p for g in games for p in measure(pool, g, arguments.games, arguments.win_games)]
    if arguments.plot:
        arguments.plot.write_text(plot(points))


if __name__ == "__main__":
    main()
