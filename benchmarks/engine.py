"""How many decisions a second the judge replays on one core, each order parsed and checked.

Every pass runs in a new process and reads each record once, so nothing is left over from the last.
"""

import argparse
import cProfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from adjudicator.record import fold, format


def replay_all(files: Sequence[Path]) -> int:
    """Read, parse and replay every record. Gives the number of decisions."""
    records = (format.parse(text) for file in files for text in format.texts(file))
    return sum(len(fold.replay(record).steps) for record in records)


def timed_pass(files: Sequence[Path]) -> tuple[int, float]:
    began = time.process_time()
    return replay_all(files), time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, nargs="+", help="files of legal records")
    parser.add_argument("--passes", type=int, default=7)
    parser.add_argument("--profile", action="store_true", help="show where the time goes")
    arguments = parser.parse_args()
    if arguments.profile:
        with cProfile.Profile() as profile:
            replay_all(arguments.records)
        return profile.print_stats("tottime")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        passes = list(pool.map(timed_pass, [arguments.records] * arguments.passes))
    rates = [decisions / seconds for decisions, seconds in passes]
    return print(
        f"{passes[0][0]:,} decisions; {median(rates):,.0f} a CPU-second in the median pass "
        f"(from {min(rates):,.0f} to {max(rates):,.0f})"
    )


if __name__ == "__main__":
    main()
