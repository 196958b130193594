"""CPU time and memory for judging mail that is built to be slow or large.

python -m benchmarks.hostile
"""

import resource
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from adjudicator.judge.config import Config
from adjudicator.judge.service import Judge
from adjudicator.reports.render import BUILT_IN, Renderer
from adjudicator.store.database import Database
from adjudicator.store.tables import InboundRow, Progress
from tests.mail import hostile

SIZES = (50_000, 200_000)
MEMORY_CAP = 512 * 2**20

_senders = count()


def seconds(judge: Judge, raw: bytes) -> float:
    """Each mail has a sender of its own, so that none is a repeat or meets a cap."""
    number = next(_senders) + 1
    judge.receive(raw.replace(b"ann@", b"ann%d@" % number, 1))
    del raw
    start = time.process_time()
    judge.judge_next()
    spent = time.process_time() - start
    with judge.database.transaction() as session:
        row = session.get_one(InboundRow, number)
        if row.state != Progress.DONE:
            sys.exit(row.outcome)
    return spent


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    with tempfile.TemporaryDirectory() as folder:
        judge = Judge(
            Database(f"sqlite:///{Path(folder) / 'judge.db'}"),
            Config("j@example.org", Renderer().tell, (BUILT_IN,)),
        )
        seconds(judge, hostile.text("help"))
        print(f"Within the limits: CPU seconds at {SIZES[0]:,} and {SIZES[1]:,} characters")
        for name, build in hostile.SLOW.items():
            small, large = (seconds(judge, build(size)) for size in SIZES)
            print(f"  {name:26}{small:6.2f}{large:6.2f}")
        print(f"  {'40 MB of photos':26}{seconds(judge, hostile.with_photos(40)):12.2f}")
        print("Past a limit: CPU seconds to refuse")
        for name, build_large in hostile.TOO_LARGE.items():
            print(f"  {name:26}{seconds(judge, build_large()):6.2f}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"Peak memory, with the building of the mails: {peak} MB, under a cap of 512 MB")


if __name__ == "__main__":
    main()
