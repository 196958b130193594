"""The worker's speed and memory, each beside its baseline. Needs root, Dovecot and Postfix."""

import argparse
import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from itertools import count
from pathlib import Path
from statistics import mean, median

from sqlmodel import select

from adjudicator import settings
from adjudicator.demo.client import opened, reply
from adjudicator.judge import lobby
from adjudicator.judge.door import Judge
from adjudicator.record.format import Record
from adjudicator.store import mails, upkeep
from adjudicator.store.tables import ClockRow, GameRow, OutboundRow, PersonRow, SeatRow
from adjudicator.worker import Worker
from benchmarks.bare_loop import READER, BareLoop
from tests.club import SETTINGS
from tests.rig.office import RealOffice

SEATS = 4


def address(game: str, seat: int) -> str:
    return f"{game}.{seat}@rig.test"


def begin(judge: Judge, name: str, seed: str = "bench", form: str = "html") -> None:
    people = [lobby.Person(f"P{seat}", address(name, seat)) for seat in range(SEATS)]
    options = lobby.find_game("acquire").options({})
    record = Record(game="acquire", options=options, players=[p.nick for p in people], seed=seed)
    with judge.desk() as desk:
        desk.session.add_all(PersonRow(address=person.address, format=form) for person in people)
        lobby.import_game(desk, name, record, people, {})


def next_order(judge: Judge, name: str) -> EmailMessage | None:
    """The awaited player's reply to their latest mail; None if the game is over."""
    with judge.desk() as desk:
        position = desk.table_named(name).position
        if position.over:
            return None
        sender = address(name, seat := position.awaited[0])
        (latest,) = mails.latest_to(desk.session, sender, 1)
        return reply(opened(latest.raw), sender, position.game.draft(position.view(seat)))


def sent_sizes(judge: Judge) -> list[int]:
    with judge.database.transaction() as session:
        return [len(raw) for raw in session.exec(select(OutboundRow.raw).order_by(OutboundRow.id))]


@contextmanager
def scratch() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="bench"))
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


@contextmanager
def real_servers() -> Iterator[tuple[RealOffice, Path, Worker]]:
    with scratch() as root, scratch() as folder:
        rig = RealOffice(root, folder)
        try:
            loaded = settings.load(path := rig.write_settings())
            yield rig, path, MailOnly(loaded.judge(), loaded)
        finally:
            rig.close()


@contextmanager
def process(*words: object, cwd: Path | None = None) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", *map(str, words)]
    with subprocess.Popen(command, cwd=cwd, stderr=subprocess.DEVNULL) as running:
        try:
            yield running
        finally:
            running.terminate()


class MailOnly(Worker):
    """Without the archive, which a running worker makes beside the mail, in a thread."""

    async def update_archive(self) -> None:
        return None


def throughput(games: int, form: str) -> None:
    """One order for each of many games waits in the mailbox, and each brings four answers."""
    with real_servers() as (rig, path, worker):
        names = [f"g{number}" for number in range(games)]
        for name in names:
            begin(worker.judge, name, name, form)
        asyncio.run(worker.once())
        orders = [next_order(worker.judge, name) for name in names]

        def timed(loop: Worker | BareLoop) -> float:
            for order in orders:
                rig.send(order)
            rig.until(lambda: len(rig.search(rig.judge, "UNSEEN")) == games)
            start = time.perf_counter()
            asyncio.run(loop.once())
            return games * (1 + SEATS) / (time.perf_counter() - start)

        ours, sizes = timed(worker), sent_sizes(worker.judge)[games * SEATS :]
        assert len(sizes) == games * SEATS
        bare = timed(BareLoop(path, SEATS, int(mean(sizes))))
        print(
            f"mails a second, {form} of {mean(sizes) / 1000:.0f} kB: {ours:.0f}, "
            f"bare loop {bare:.0f}, ratio {ours / bare:.2f}"
        )


def latency(rounds: int) -> None:
    """From handing in an order to its answer's being in the sender's mailbox."""
    with real_servers() as (rig, path, worker):
        begin(worker.judge, "lone")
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
        print(
            f"a lone order: {ours:.0f} ms, bare loop {bare:.0f} ms, later by {ours - bare:.0f} ms"
        )


def maildir_worker(folder: Path) -> Worker:
    (folder / "adjudicator.toml").write_text(SETTINGS)
    loaded = settings.load(folder / "adjudicator.toml")
    return MailOnly(loaded.judge(), loaded)


def add_copies(judge: Judge, name: str, copies: int) -> None:
    """Running games with their seats and clocks, written straight to the tables."""
    with judge.desk() as desk:
        table, session = desk.table_named(name), desk.session
        fresh = {"id": None}
        for number in range(copies):
            session.add(game := GameRow(**table.row.model_dump() | fresh | {"name": f"c{number}"}))
            session.flush()
            for seat in table.seats:
                own = fresh | {"game_id": game.id}
                moved = {"address": address(game.name, seat.position)}
                session.add(copy := SeatRow(**seat.model_dump() | own | moved))
                if clock := table.clocks.get(seat.id):
                    session.flush()
                    session.add(ClockRow(**clock.model_dump() | own | {"seat_id": copy.id}))


def costs_of_a_game(worker: Worker, name: str) -> list[float]:
    """Milliseconds of CPU for each order, from fetching it to sending its answers."""
    begin(worker.judge, name)
    asyncio.run(worker.once())
    costs = []
    while order := next_order(worker.judge, name):
        worker.judge.receive(order.as_bytes())
        start = time.process_time()
        asyncio.run(worker.once())
        costs.append(1000 * (time.process_time() - start))
    return costs


def scale(others: int) -> None:
    found = []
    for copies in (10, others):
        with scratch() as folder:
            worker = maildir_worker(folder)
            begin(worker.judge, "model")
            add_copies(worker.judge, "model", copies)
            found.append(costs_of_a_game(worker, "measured"))
    few, many = map(median, found)
    print(
        f"an order among 10 games: {few:.0f} ms, {others:,}: {many:.0f} ms, ratio {many / few:.2f}"
    )
    first, last = median(found[0][:10]), median(found[0][-11:-1])
    print(f"first ten orders: {first:.0f} ms, last ten: {last:.0f} ms, ratio {last / first:.2f}")
    print(f"the order that ends the game: {found[0][-1]:.0f} ms")


def memory(total: int) -> None:
    """Whole games through a worker process, until it has handled that many mails, in and out."""
    with scratch() as folder:
        judge = maildir_worker(folder).judge
        names, numbers, handled, sizes = list[str](), count(), 0, []

        def usage(pid: int) -> tuple[float, float]:
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            return int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6, seconds

        def busy() -> bool:
            with judge.database.transaction() as session:
                queues = (upkeep.queue(session, table) for table in (mails.InboundRow, OutboundRow))
                return any(queue.waiting for queue in queues)

        with process("adjudicator", "run", cwd=folder) as worker:
            while handled < total:
                while len(names) < 20:
                    begin(judge, name := f"g{next(numbers)}", name)
                    names.append(name)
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
                sizes.append(usage(worker.pid)[0])
            time.sleep(5)
            before = usage(worker.pid)[1]
            time.sleep(30)
            idle = (usage(worker.pid)[1] - before) / 30
    quarters = ", ".join(f"{sizes[len(sizes) * n // 4 - 1]:.0f}" for n in range(1, 5))
    print(f"MB after each quarter of {handled:,} mails: {quarters}; idle {idle:.1%} of a core")


def main() -> None:
    parts = {
        "throughput": lambda: [throughput(100, form) for form in ("text", "html")],
        "latency": lambda: latency(9),
        "scale": lambda: scale(10_000),
        "memory": lambda: memory(10_000),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    for part in parser.parse_args().parts or parts:
        parts[part]()


if __name__ == "__main__":
    main()
