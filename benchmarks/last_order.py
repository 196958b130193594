"""How long another game waits behind an order that ends a game, and behind an ordinary one.

The game that ends is the slowest to write up: 1630 Something, `strict`, for six. A real worker gets
its order, and then orders of other games, until the last mails have gone out.
"""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from adjudicator.demo.client import opened, reply
from adjudicator.judge.tables import lobby
from adjudicator.settings import settings_file
from adjudicator.store import mails, upkeep
from adjudicator.store.tables import OutboundRow
from adjudicator.worker.loop import Worker
from benchmarks.tables import address, begin, next_order
from tests.games.playing import bot_record
from tests.rig.club import SETTINGS

ROUNDS = 5
GAP = 0.5  # seconds between the other game's orders


def last_order(worker: Worker, name: str, steps_left: int) -> tuple[str, str]:
    record = bot_record("1630", 6, name.partition("-")[0], strict="true")
    people = [lobby.Person(nick, address(name, seat)) for seat, nick in enumerate(record.players)]
    with worker.judge.transaction() as tx:
        lobby.import_game(tx, name, record, people, {}, len(record.log) - steps_left)
    entry = record.log[-steps_left]
    return address(name, record.players.index(entry.player)), entry.order


def is_busy(worker: Worker) -> bool:
    with worker.database.reading() as session:
        return bool(upkeep.queue(session, OutboundRow).waiting)


async def wait_behind(worker: Worker, other: str, first: tuple[str, str] | None) -> float:
    """Return the milliseconds from an order of `other` to its receipt, with `first` just before."""
    order, sent = next_order(worker.judge, other), asyncio.Event()
    assert order
    send, parent = worker.outbox.send, str(order["Message-ID"]).encode()

    async def watched(sender: str, recipient: str, raw: bytes) -> None:
        await send(sender, recipient, raw)
        if parent in raw[:2000]:
            sent.set()

    worker.outbox.send = watched
    if first:
        with worker.database.reading() as session:
            (prompt,) = mails.latest_to(session, first[0], 1)
            worker.judge.receive(reply(opened(prompt.raw), first[0], [first[1]]).as_bytes())
    worker.judge.receive(order.as_bytes())
    began = time.perf_counter()
    worker.wake("judge")
    await sent.wait()
    worker.outbox.send = send
    return 1000 * (time.perf_counter() - began)


async def measure(worker: Worker) -> None:
    serving = asyncio.create_task(worker.serve())
    waits: dict[str, list[float]] = {"ordinary": [], "last": [], "meanwhile": [], "all out": []}
    for seed in range(ROUNDS):
        begin(worker.judge, other := f"other{seed}", str(seed))
        for kind, steps_left in (("ordinary", 40), ("last", 1)):
            first = last_order(worker, f"s{seed}-{kind}", steps_left)
            await asyncio.sleep(3)
            while is_busy(worker):
                await asyncio.sleep(GAP)
            await worker.archivist.update()
            began = time.perf_counter()
            waits[kind].append(await wait_behind(worker, other, first))
        while True:
            await asyncio.sleep(GAP)
            if not is_busy(worker):
                break
            waits["meanwhile"].append(await wait_behind(worker, other, None))
        waits["all out"].append(1000 * (time.perf_counter() - began))
    serving.cancel()
    for kind, times in waits.items():
        print(
            f"{kind:<10} median {median(times):6.0f} ms, most {max(times):6.0f} ms ({len(times)})"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "adjudicator.toml").write_text(SETTINGS)
        loaded = settings_file.load(path)
        asyncio.run(measure(Worker(loaded.judge(), loaded)))
