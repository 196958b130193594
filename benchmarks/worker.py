"""The worker's speed and memory, each beside its baseline. Needs root, Dovecot and Postfix."""

import argparse
import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import mean, median

from sqlmodel import func, select

from adjudicator.judge.service import Judge
from adjudicator.settings import settings_file
from adjudicator.store import upkeep
from adjudicator.store.tables import InboundRow, OutboundRow
from adjudicator.worker.loop import Worker
from benchmarks.bare_loop import READER
from benchmarks.tables import SEATS, begin, next_order
from tests.rig.club import SETTINGS
from tests.rig.office import RealOffice

Process = subprocess.Popen[bytes]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="bench") as folder:
        yield Path(folder)


def worker_of(path: Path) -> Worker:
    loaded = settings_file.load(path)
    return Worker(loaded.judge(), loaded)


@contextmanager
def real_servers() -> Iterator[tuple[RealOffice, Path, Worker]]:
    with scratch() as root, scratch() as folder, closing(RealOffice(root, folder)) as rig:
        yield rig, (path := rig.write_settings()), worker_of(path)


@contextmanager
def maildirs() -> Iterator[tuple[Path, Worker]]:
    with scratch() as folder:
        (path := folder / "adjudicator.toml").write_text(SETTINGS)
        yield folder, worker_of(path)


@contextmanager
def process(*words: object, cwd: Path | None = None, log: bool = False) -> Iterator[Process]:
    command = [sys.executable, "-m", *map(str, words)]
    stderr = subprocess.PIPE if log else subprocess.DEVNULL
    with subprocess.Popen(command, cwd=cwd, stderr=stderr) as running:
        try:
            yield running
        finally:
            running.kill()


def usage(running: Process) -> tuple[float, float]:
    """Megabytes of memory, and seconds of CPU so far."""
    fields = Path(f"/proc/{running.pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6, seconds


def until_idle(running: Process, seconds: float) -> None:
    before = -1.0
    while (used := usage(running)[1]) - before > seconds / 20:
        before = used
        time.sleep(seconds)


def sent_sizes(judge: Judge) -> list[int]:
    with judge.database.reading() as session:
        return list(session.exec(select(func.length(OutboundRow.raw)).order_by(OutboundRow.id)))


def read_log(running: Process, *wanted: tuple[bytes, int]) -> list[int]:
    """Until each text has come that often. Returns how many of each are still wanted."""
    left, line = [times for _, times in wanted], b""
    while left[0] > 0:
        last, line = line, running.stderr.readline()
        assert line, f"the process has ended, with {last!r}"
        left = [times - (text in line) for (text, _), times in zip(wanted, left, strict=True)]
    return left


def throughput(games: int, form: str, rounds: int) -> None:
    """One order for each of many games, at all stages, is waiting when the process wakes.

    In each round the bare loop and then `adjudicator run` get the same mails.
    """
    with real_servers() as (rig, path, worker):
        judge, names = worker.judge, [f"g{number}" for number in range(games)]
        for number, name in enumerate(names):
            begin(judge, name, name, form, 0.75 * number / games)
        asyncio.run(worker.once())
        for name in names:  # a first mail is longer than the rest, so it is answered untimed
            judge.receive(next_order(judge, name).as_bytes())
        asyncio.run(worker.once())
        size = int(mean(sent_sizes(judge)[games * SEATS :]))
        rates: list[tuple[float, float]] = []
        with process("adjudicator", "run", cwd=rig.folder, log=True) as ours:
            for _ in range(rounds):
                until_idle(ours, 6)
                before = len(sent_sizes(judge))
                with process("benchmarks.bare_loop", path, SEATS, size, log=True) as bare:
                    until_idle(bare, 1)
                    for running in (ours, bare):
                        running.send_signal(signal.SIGSTOP)
                    for name in names:
                        rig.send(next_order(judge, name))
                    rig.until(lambda: len(rig.search(rig.judge, "UNSEEN")) == games)
                    start = wake(bare)
                    read_log(bare, (b"Sent", games * SEATS))
                    bare_rate = games * (1 + SEATS) / (time.perf_counter() - start)
                start = wake(ours)
                _, early = read_log(ours, (b" from ", games), (b" Sent ", 0))
                answers = len(sent_sizes(judge)) - before
                read_log(ours, (b" Sent ", answers + early))
                rates.append(((games + answers) / (time.perf_counter() - start), bare_rate))
    ratios = sorted(own / bare for own, bare in rates)
    own, bare_rate = map(median, zip(*rates, strict=True))
    print(
        f"mails a second, {form} of {size / 1000:.0f} kB: {own:.0f}, bare loop {bare_rate:.0f}, "
        f"ratio {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


def wake(running: Process) -> float:
    time.sleep(3)  # until the servers have delivered what came before
    running.send_signal(signal.SIGCONT)
    return time.perf_counter()


def latency(rounds: int) -> None:
    """From handing in an order to its answer's being in the sender's mailbox."""
    with real_servers() as (rig, path, worker):
        begin(worker.judge, "lone", "lone", share=0.4)
        asyncio.run(worker.once())

        def timed(reader: str | None) -> float:
            times = []
            for _ in range(rounds + 1):
                time.sleep(1.5)  # until the loop is idle again
                order = next_order(worker.judge, "lone")
                inbox = reader or str(order["From"])
                before = len(rig.search(inbox, "ALL"))
                rig.send(order)
                start = time.perf_counter()
                rig.until(lambda: len(rig.search(inbox, "ALL")) > before)  # noqa: B023
                times.append(time.perf_counter() - start)
            return 1000 * median(times[1:])

        with process("adjudicator", "run", cwd=rig.folder):
            ours = timed(None)
        with process("benchmarks.bare_loop", path, SEATS, sent_sizes(worker.judge)[-1]):
            bare = timed(READER)
    print(f"a lone order: {ours:.0f} ms, bare loop {bare:.0f} ms, later by {ours - bare:.0f} ms")


def cost(worker: Worker, name: str) -> float | None:
    """Milliseconds of CPU to store the game's next order, judge it and send its answers."""

    async def work(raw: bytes) -> float:
        start = time.process_time()
        worker.judge.receive(raw)
        await worker.judge_all()
        worker.judge.run_due(worker.judge.clock())
        await worker.send_all()
        return 1000 * (time.process_time() - start)

    order = next_order(worker.judge, name)
    return asyncio.run(work(order.as_bytes())) if order else None


def start(worker: Worker, name: str, seed: str, share: float = 0) -> None:
    """The first reply quotes a long mail, and is not timed."""
    begin(worker.judge, name, seed, share=share)
    asyncio.run(worker.fetch())
    asyncio.run(worker.send_all())
    cost(worker, name)


def late_turns(games: int) -> None:
    """Each game is played twice, by turns: from its start, and from near its end."""
    early, late, last = [], [], []
    with maildirs() as (_, worker):
        for seed in map(str, range(games)):
            start(worker, f"early{seed}", seed)
            start(worker, f"late{seed}", seed, 0.85)
            while own := cost(worker, f"late{seed}"):
                late.append(own)
                early.append(cost(worker, f"early{seed}"))
            last.append(late.pop())
    first, second = median(early), median(late)
    print(f"an early order: {first:.0f} ms, a late one {second:.0f} ms, ratio {second / first:.2f}")
    print(f"the order that ends a game: {median(last):.0f} ms")


def memory(total: int) -> None:
    """Whole games through a worker process, until it has handled that many mails, in and out."""
    with maildirs() as (folder, worker):
        judge, names, numbers, handled, sizes = worker.judge, list[str](), count(), 0, []

        def busy() -> bool:
            with judge.database.reading() as session:
                return any(upkeep.queue(session, one).waiting for one in (InboundRow, OutboundRow))

        with process("adjudicator", "run", cwd=folder) as running:
            while handled < total:
                while len(names) < 20:
                    name = f"g{(number := next(numbers))}"
                    begin(judge, name, name, share=number / 21 if number < 20 else 0)
                    names.append(name)
                while busy():
                    time.sleep(0.2)
                for name in list(names):
                    if order := next_order(judge, name):
                        judge.receive(order.as_bytes())
                        handled += 1
                    else:
                        names.remove(name)
                while busy():
                    time.sleep(0.2)
                for file in (folder / "out/new").iterdir():
                    file.unlink()
                    handled += 1
                sizes.append(usage(running)[0])
            until_idle(running, 6)
            before = usage(running)[1]
            time.sleep(30)
            idle = (usage(running)[1] - before) / 30
    tenths = ", ".join(f"{sizes[len(sizes) * n // 10 - 1]:.0f}" for n in range(1, 11))
    print(f"MB after each tenth of {handled:,} mails: {tenths}; idle {idle:.1%} of a core")


def main() -> None:
    parts = {
        "throughput": lambda: [throughput(100, form, 3) for form in ("text", "html")],
        "latency": lambda: latency(15),
        "turns": lambda: late_turns(10),
        "memory": lambda: memory(6_000),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    sys.stdout.reconfigure(line_buffering=True)
    for part in parser.parse_args().parts or parts:
        parts[part]()


if __name__ == "__main__":
    main()
