"""How long four-player games between bots take in the lab, with every measure counted."""

import argparse
import os
import time

from adjudicator.engine.registry import find_game
from adjudicator.engine.study import Arm
from adjudicator.lab.experiment import Experiment, comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="acquire")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    game = find_game(arguments.game)
    question = comparison(game, [Arm("default", {})], [4])
    began, cpu_before = time.perf_counter(), sum(os.times()[:4])
    Experiment(game, [question], {}, arguments.games, "speed").run(arguments.jobs)
    wall, cpu = time.perf_counter() - began, sum(os.times()[:4]) - cpu_before
    print(
        f"{arguments.game}: {arguments.games:,} games in {wall:.1f} s, {arguments.jobs} at a time; "
        f"{cpu:.1f} CPU-seconds, or {1000 * cpu / arguments.games:.0f} ms a game"
    )


if __name__ == "__main__":
    main()
