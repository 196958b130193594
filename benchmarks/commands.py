"""The CPU time of everything that a user waits for, in a new club and a large one, worst first.

A mail is timed in a running worker, from storing it to sending its answers to a Maildir, and is
then undone. A shell command is timed from a cold start.
"""

import argparse
import asyncio
import gc
import re
import resource
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sqlalchemy import event
from sqlmodel import Session, func, select

from adjudicator.demo.client import new_mail, opened, reply
from adjudicator.judge.commands.registry import COMMANDS
from adjudicator.store import mails
from adjudicator.store.database import Database
from adjudicator.store.tables import OutboundRow
from adjudicator.worker.loop import Worker
from benchmarks import clubs
from benchmarks.tables import next_order
from tests.rig.club import JUDGE

Times = dict[str, float]

MASTER, ORDER = "gm@example.org", "an order"
SENTENCES = (
    "I think I will just buy nothing this time, the kids are ill",
    "what does Tower cost?",
    "who is winning?",
    "what did I miss?",
    "I would like to play acquire against three bots please",
)
# What makes a command's example fit these clubs.
FITTED = {
    "create friday": "create monday",
    "host friday": "host monday",
    "watch friday": "watch running0",
    "league create spring": "league create autumn",
    "with di@": "with jo@",
    "invite bob@": "invite jo@",
    "2031-03-21": "tomorrow",
    "amend 12: buy 2 Luxor": "amend 12: buy none",
    "play 5C; buy 2 Tower": "default",
}
PLAYERS = " ".join(f"--player '{one.nick} <{one.address}>'" for one in clubs.PEOPLE)
# These need no club, or read every game: for the large club, multiply by its games.
ONLY_NEW = (
    "--help",
    "--config other.toml init",
    "replay record.json",
    "verify record.json",
    "review record.json",
    "playtest acquire --games 20",
    "playtest acquire --club --games 20",
    "demo acquire",
    "archive",
)
# Each runs on what those before it have left. Only `login` is missing, which waits for a person.
SHELL = (
    "run --once",
    "deliver",
    "health",
    "check",
    "game list",
    "game show friday",
    "game export past",
    "master friday status",
    "master all status",
    "master all ratings",
    "league list",
    "league show spring",
    "league export spring",
    "person list",
    "person export ann@example.org",
    "mail list",
    "mail show 1",
    "mail unread",
    f"game create monday acquire {PLAYERS}",
    "mail drop o{waiting}",
    "mail retry o{waiting}",
    f"game import sunday record.json --steps 100 {PLAYERS}",
    f"league create autumn acquire {PLAYERS}",
    "person erase di@example.org --yes",
    "person import people.csv --yes",
    "results import results.csv --yes",
    "results export",
    "backup backup.db",
    "restore backup.db",
)
TYPED = {
    "deliver": new_mail("jo@example.org", JUDGE, "", "hello").as_bytes(),
    "--config other.toml init": b"judge@gmail.com\nsecret\ngm@example.org\n",
}
LONGEST = 120  # seconds of one command


@contextmanager
def undone(database: Database) -> Iterator[None]:
    """Run all transactions of this block inside one that is rolled back."""

    @contextmanager
    def transaction() -> Iterator[Session]:
        with within(join_transaction_mode="create_savepoint") as session, session.begin():
            yield session

    with database.engine.connect() as connection:
        within = partial(Session, connection, expire_on_commit=False)
        connection.begin()
        with patch.multiple(database, transaction=transaction, reading=within):
            yield


def answer_time(worker: Worker, raw: bytes) -> float:
    async def work() -> float:
        start = time.process_time()
        worker.judge.receive(raw)
        await worker.judge_all()
        await worker.send_all()
        return time.process_time() - start

    return asyncio.run(work())


def send(worker: Worker, sender: str, text: str) -> tuple[float, str]:
    """Reply to the sender's latest mail. Return the seconds, and the answer's result."""
    with worker.database.reading() as session:
        latest = opened(mails.latest_to(session, sender, 1)[0].raw)
    seconds = answer_time(worker, reply(latest, sender, text.split("\n")).as_bytes())
    with worker.database.reading() as session:
        answer = opened(mails.latest_to(session, sender, 1)[0].raw)
    return seconds, str(answer["X-Adjudicator-Result"])


def by_mail(worker: Worker, words: list[str]) -> Iterator[tuple[str, float]]:
    """Time each command's first example, and the yes that it asks for, as the best of two."""
    answer_time(worker, new_mail(MASTER, JUDGE, "", "game friday\nstatus").as_bytes())
    player = str(next_order(worker.judge, "friday")["From"])
    texts = dict.fromkeys(SENTENCES, player)
    for command in COMMANDS:
        text = (*command.examples, command.usage)[0]
        for old, new in FITTED.items():
            text = text.replace(old, new)
        texts[text] = MASTER if command.who else player
    for text, sender in texts.items():
        if is_wanted(title := text.partition("\n")[0], words):
            tries = [conversation(worker, sender, text, title) for _ in range(2)]
            yield from ((name, min(one[name] for one in tries)) for name in tries[0])
    yield ORDER, orders(worker)


def conversation(worker: Worker, sender: str, text: str, title: str) -> Times:
    with undone(worker.database):
        seconds, result = send(worker, sender, text)
        times = {f"{title} (refused)" if result == "refused" else title: seconds}
        if result == "held":
            times[f"yes to {title}"] = send(worker, sender, "confirm")[0]
    return times


def orders(worker: Worker) -> float:
    """Return the median of some orders, and print how many SQL statements one takes."""
    times, counts, statements = [], [], list[str]()

    def note(*arguments: object) -> None:
        statements.append(str(arguments[2]))

    event.listen(worker.database.engine, "before_cursor_execute", note)
    with undone(worker.database):
        for _ in range(15):
            raw = next_order(worker.judge, "friday").as_bytes()
            statements.clear()
            times.append(answer_time(worker, raw))
            counts.append(sum("SAVEPOINT" not in one for one in statements))
    event.remove(worker.database.engine, "before_cursor_execute", note)
    print(f"An order takes {median(counts)} SQL statements, beside those of transactions.")
    return median(times)


def shell_time(folder: Path, line: str) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, command = used(), [sys.executable, "-m", "adjudicator", *shlex.split(line)]
    done = subprocess.run(
        command, cwd=folder, input=TYPED.get(line, b""), capture_output=True, timeout=LONGEST
    )
    assert done.returncode == 0, f"{line}: {done.stderr.decode()}"
    print(f"{folder.name}: {line[:40]} took {used() - before:.1f} s", file=sys.stderr)
    return used() - before


def in_the_shell(worker: Worker, folder: Path, words: list[str]) -> Iterator[tuple[str, float]]:
    is_new = folder.name == "new"
    shell_time(folder, "run --once")  # it takes up what the mails have left
    if is_wanted(title := "run --once, with an order", words):
        (folder / "in/new/order").write_bytes(next_order(worker.judge, "friday").as_bytes())
        yield title, shell_time(folder, "run --once")
    if is_new and is_wanted(title := "archive, from nothing", words):
        shutil.rmtree(folder / "archive")
        yield title, shell_time(folder, "archive")
    for line in (*ONLY_NEW, *SHELL) if is_new else SHELL:
        if is_wanted(title := re.sub(r" (--player.*|o\{waiting\})", "", line), words):
            with worker.database.reading() as session:
                newest = session.exec(select(func.max(OutboundRow.id))).one()
            yield title, shell_time(folder, line.format(waiting=newest))


def is_wanted(title: str, words: list[str]) -> bool:
    return not words or any(word in title for word in words)


def show(heading: str, new: Times, large: Times) -> None:
    print(f"\n| {heading} | new club | large club |\n|---|---|---|")
    for title in sorted(new | large, key=lambda one: -max(new.get(one, 0), large.get(one, 0))):
        cells = [f"{1000 * one[title]:,.0f} ms" if title in one else "" for one in (new, large)]
        print(f"| {title} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="time only what has one of these in its title")
    parser.add_argument("--only", choices=["mail", "shell"])
    parser.add_argument("--clubs", type=Path, help="keep the clubs in this folder for the next run")
    given, mail, shell = parser.parse_args(), list[Times](), list[Times]()
    gc.freeze()
    gc.set_threshold(10_000)
    with TemporaryDirectory() as scratch:
        for name in ("new", "large"):
            if not (made := (given.clubs or Path(scratch) / "made") / name).exists():
                clubs.make(made, is_large=name == "large")
            worker = clubs.worker_in(folder := shutil.copytree(made, Path(scratch) / name))
            if given.only != "shell":
                mail.append(dict(by_mail(worker, given.words)))
            if given.only != "mail":
                shell.append(dict(in_the_shell(worker, folder, given.words)))
    for heading, times in (("by mail", mail), ("in the shell", shell)):
        if times:
            show(heading, *times)


if __name__ == "__main__":
    main()
