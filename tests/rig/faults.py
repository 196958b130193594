"""Plays games on Dovecot and Postfix while everything that can go wrong does.

    python -m tests.rig.faults KILLS [SEED] [--postgres] [--games N]

The same games are played twice, once undisturbed, and must leave the same logs and reports.
"""

import argparse
import json
import multiprocessing
import os
import random
import re
import resource
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, nullcontext, suppress
from copy import deepcopy
from functools import partial
from itertools import groupby
from pathlib import Path

from sqlmodel import select

from adjudicator import cli
from adjudicator.demo.client import reply
from adjudicator.judge.tables import lobby
from adjudicator.mail.keys import find_keys
from adjudicator.record.position import replay
from adjudicator.settings import settings_file
from adjudicator.store import changes, mails
from adjudicator.store.tables import InboundRow, OutboundRow, Progress
from tests.games.playing import bot_record
from tests.rig.office import RealOffice
from tests.rig.postgres import Postgres, find_programs
from tests.rig.relay import Connection, Relay, stall

PATIENCE = 120  # seconds without progress, after which a mail counts as lost
END_OF_MAIL = rb"^\.\r\n"

# What the worker says, and what then happens.
SMTP_TRICKS = {
    "SMTP 450 to a recipient": (rb"^RCPT", b"450 4.2.0 try later"),
    "SMTP 451 to a mail": (rb"^DATA", b"451 4.3.0 try later"),
    "SMTP 421": (rb"^MAIL", b"421 4.3.2 shutting down"),
    "SMTP 550, quota spent": (rb"^DATA", b"550 5.4.5 daily limit exceeded"),
    "SMTP 553 to the sender": (rb"^MAIL", b"553 5.7.1 not now"),
    "SMTP dropped before the mail": (rb"^DATA", Connection.drop),
    "SMTP dropped after the mail": (END_OF_MAIL, Connection.drop),
    "SMTP stalled after the mail": (END_OF_MAIL, stall),
}
IMAP_TRICKS = {
    "IMAP NO to a fetch": (rb"BODY\.PEEK", b"TAG NO not now"),
    "IMAP dropped in a fetch": (rb"BODY\.PEEK", Connection.drop),
    "IMAP stalled in a fetch": (rb"BODY\.PEEK", stall),
    "IMAP dropped in marking": (rb" STORE ", Connection.drop),
}


def _run(folder, log, *flags):
    os.chdir(folder)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), sys.stderr.fileno())
    sys.argv = ["adjudicator", "run", *flags]
    cli.main()


class Workers:
    """The real command, forked from a process that has done its imports, to start quickly."""

    def __init__(self, folder):
        self.folder, self.log = folder, folder / "worker.log"
        self.context = multiprocessing.get_context("forkserver")
        self.context.set_forkserver_preload(["adjudicator.worker.loop", "adjudicator.cli"])
        self.current = self.start()

    def start(self, *flags):
        process = self.context.Process(target=_run, args=[self.folder, self.log, *flags])
        process.start()
        return process

    def kill(self):
        assert self.current.is_alive(), "the worker has died by itself"
        self.current.kill()
        self.current.join()

    def second_process(self):
        """Return the id of the worker's own child that does the long work, if it has one now."""
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(FileNotFoundError, ProcessLookupError):
                parent = int((folder / "stat").read_text().rpartition(")")[2].split()[1])
                if (
                    parent == self.current.pid
                    and b"spawn_main" in (folder / "cmdline").read_bytes()
                ):
                    return int(folder.name)
        return None


class Party:
    """The players of one game, who send a record's orders as they are asked for them."""

    def __init__(self, office, name, record, mails):
        self.office, self.name, self.record = office, name, record
        self.addresses = [f"{name}-{player.lower()}@rig.test" for player in record.players]
        runs = groupby(replay(record).steps, lambda step: (step.seat, step.turn))
        self.runs = [list(run) for _, run in runs][:mails]
        self.received = {address: {} for address in self.addresses}
        self.sent, self.late, self.copies = [], [], 0

    def collect(self, address):
        """A player's mails by Message-ID, so that one that came twice counts once."""
        while self.office.search(address, "UNSEEN"):
            mail = self.office.next_mail(address)
            self.copies += mail.message["Message-ID"] in self.received[address]
            self.received[address].setdefault(mail.message["Message-ID"], mail)
        return self.received[address].values()

    def answers(self, mail, address):
        wanted = mail["Message-ID"]
        return [one for one in self.collect(address) if one.message["In-Reply-To"] == wanted]

    def play(self):
        """Yields True after each mail that it sends, and False while it waits."""
        used = []
        for run in self.runs:
            address = self.addresses[run[0].seat]
            while not (prompts := self._prompts(address, used)):
                yield False
            used += prompts
            mail = reply(prompts[-1].message, address, [step.order for step in run])
            self.office.send(mail)
            self.sent.append((run[0].turn, address, mail))
            yield True
            while not (answers := self.answers(mail, address)):
                yield False
            assert answers[0].result == "accepted", answers[0]

    def _prompts(self, address, used):
        mails = self.collect(address)
        return [m for m in mails if m.waiting and m.result != "refused" and m not in used]


class Trial:
    def __init__(self, office, games, mails=None, seed=0, database="sqlite:///judge.db"):
        self.office, self.chance, self.done = office, random.Random(seed), Counter()
        office.patience = PATIENCE
        self.imap = Relay(office.facts["imap_port"])
        self.smtp = Relay(office.facts["submission_port"])
        top = f'poll_seconds = 0.5\ndatabase = "{database}"'
        path = office.write_settings("none", top, timeout_seconds=1.5)
        text = path.read_text()
        for relay, port in ((self.imap, "imap_port"), (self.smtp, "submission_port")):
            text = text.replace(f"port = {office.facts[port]}\n", f"port = {relay.port}\n")
        path.write_text(text)
        self.judge, self.parties = settings_file.load(path).judge(), []
        for number in range(games):
            record = bot_record("acquire", 3 + number % 3, seed=f"faults {seed} {number}")
            self.parties.append(party := Party(office, f"g{number}", record, mails))
            people = list(map(lobby.Person, record.players, party.addresses))
            with self.judge.transaction() as tx:
                lobby.import_game(tx, party.name, record, people, {}, 0)
        self.workers, self.strikes = Workers(office.folder), Counter()

    def close(self):
        self.workers.current.kill()
        self.workers.current.join()
        self.imap.close()
        self.smtp.close()
        self.judge.database.close()

    # Faults

    def kill(self):
        """At a random moment of the work on a mail, or of the recovery from the last kill."""
        size = self.workers.log.stat().st_size
        deadline = time.monotonic() + self.chance.uniform(0, 1)
        while time.monotonic() < deadline and self.workers.log.stat().st_size == size:
            time.sleep(0.002)
        time.sleep(self.chance.choice([0, 0.02, 0.1]) * self.chance.random())
        self.workers.kill()
        self.done["kills with work in hand"] += bool(self._count(Progress.WAITING))
        self.workers.current = self.workers.start()
        self.office.until(lambda: self.imap.connections)

    def kill_the_second_process(self):
        """While it starts, works or waits. The worker lives on."""
        pid = self.office.until(self._wanted_second_process)
        time.sleep(self.chance.uniform(0, 2))
        if self.workers.second_process() == pid:
            os.kill(pid, signal.SIGKILL)
            self.office.until(lambda: self.workers.second_process() != pid)

    def _wanted_second_process(self):
        if not (pid := self.workers.second_process()):
            with self.judge.database.transaction() as session:
                changes.archive_again(session)
            time.sleep(0.2)
        return pid

    def _strike_at_a_games_end(self):
        """Kill the second process twice while it has a game's last mails to write."""
        with self.judge.database.reading() as session:
            slow = mails.next_slow(session)
        if slow and self.strikes[slow.game_id] < 2:
            self.strikes[slow.game_id] += 1
            self.inflict("kill_the_second_process")

    def _idle_connection(self):
        return self.office.until(lambda: [c for c in self.imap.connections if c.idling])[-1]

    def drop_during_idle(self):
        self._idle_connection().drop()

    def stall_during_idle(self):
        stall(self._idle_connection())

    def renumber(self):
        self.office.renumber(self.chance.randrange(1, 2**32))

    def deliver_twice(self):
        party = self.chance.choice([party for party in self.parties if party.sent])
        for _, _, mail in (party.sent[-1], self.chance.choice(party.sent)):
            self.office.send(mail)

    def deliver_out_of_order(self):
        """An order that the player sent again, and that arrives after those of later turns."""
        party = max(self.parties, key=lambda party: len(party.sent))
        old = [one for one in party.sent if one[0] < party.sent[-1][0]]
        _, address, mail = self.chance.choice(old)
        again = deepcopy(mail)
        again.replace_header("Message-ID", f"<late{len(party.late)}@client.test>")
        self.office.send(again)
        party.late.append((address, again))

    def fill_the_disk(self):
        """No file of the worker's can be written to, as the kernel's limit on their size is 0."""
        pid, unlimited = self.workers.current.pid, resource.RLIM_INFINITY
        self.office.until(lambda: self.imap.connections)
        time.sleep(self.chance.uniform(0, 0.5))
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
        self.deliver_twice()
        time.sleep(1.5)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))

    def start_a_second_worker(self):
        self._idle_connection()
        second = self.workers.start("--once")
        second.join()
        if self.judge.database.path:
            assert second.exitcode == 1
            assert "Another worker is already running" in self.workers.log.read_text()
        else:
            assert second.exitcode == 0

    def faults(self, kills, others):
        """The names of the faults to come, with `others` of each kind that is no kill.

        A quarter of the kills are of the second process.
        """
        named = (self.drop_during_idle, self.stall_during_idle, self.renumber, self.fill_the_disk)
        named += (self.deliver_twice, self.deliver_out_of_order, self.start_a_second_worker)
        kinds = [*SMTP_TRICKS, *IMAP_TRICKS, *(fault.__name__ for fault in named)]
        names = ["kill" if n % 4 else "kill_the_second_process" for n in range(kills)]
        names += kinds * others
        self.chance.shuffle(names)
        return names

    def inflict(self, name):
        for tricks, relay in ((SMTP_TRICKS, self.smtp), (IMAP_TRICKS, self.imap)):
            if name in tricks:
                relay.tricks.append((re.compile(tricks[name][0]), tricks[name][1]))
                break
        else:
            getattr(self, name)()
        self.done[name] += 1

    # The games

    def play(self, faults):
        """The faults are spread over the mails, but for a few at either end."""
        playing = [party.play() for party in self.parties]
        calm = 3 * len(playing)
        count, inflicted = 0, 0
        span = sum(len(party.runs) for party in self.parties) - calm - 3
        deadline = time.monotonic() + PATIENCE
        while playing:
            game = self.chance.choice(playing)
            if (has_sent := next(game, None)) is None:
                playing.remove(game)
            elif has_sent:
                count += 1
                while inflicted < min(len(faults), len(faults) * (count - calm) / span):
                    self.inflict(faults[inflicted])
                    inflicted += 1
                deadline = time.monotonic() + PATIENCE
            else:
                assert time.monotonic() < deadline, "a mail never came"
                if faults:
                    self._strike_at_a_games_end()
                time.sleep(0.02)
        assert inflicted == len(faults)

    def _count(self, state):
        with self.judge.database.transaction() as session:
            queries = [select(q.id).where(q.state == state) for q in (InboundRow, OutboundRow)]
            return sum(len(session.exec(query).all()) for query in queries)

    def outcome(self):
        """Each game's log and each player's reports, once nothing is seen to be lost or doubled."""
        until, outcome = self.office.until, {}
        for party in self.parties:
            for address, mail in party.late:
                assert until(partial(party.answers, mail, address))[0].result == "refused"
        until(lambda: not self._count(Progress.WAITING))
        assert not self._count(Progress.FAILED) and not self._count(Progress.UNWRITTEN)
        assert self.workers.current.is_alive()
        log = self.workers.log.read_text()
        secrets = [self.office.facts["password"], *(party.record.seed for party in self.parties)]
        assert not (find_keys(log) or any(secret in log for secret in secrets))
        assert not (self.smtp.tricks or self.imap.tricks)
        for party in self.parties:
            with self.judge.transaction() as tx:
                log = [step.order for step in tx.table_named(party.name).position.steps]
                queued = Counter(tx.session.exec(select(OutboundRow.recipient)).all())
            assert log == [step.order for run in party.runs for step in run]
            for address in party.addresses:
                until(lambda p=party, a=address, n=queued[address]: len(p.collect(a)) == n)
                told = (one for one in party.collect(address) if one.result != "refused")
                outcome[address] = sorted((one.status, *one.files) for one in told)
            assert all(len(party.answers(mail, address)) == 1 for _, address, mail in party.sent)
            outcome[party.name] = log
        until(self._is_archived)
        pages = self.office.folder / "archive/games"
        outcome["pages"] = sorted(str(one.relative_to(pages)) for one in pages.glob("*/[!.]*"))
        return outcome

    def _is_archived(self):
        with self.judge.database.reading() as session:
            return not changes.waiting(session, "to_archive")


def trial(games, mails, kills, others, seed, *database):
    """On servers of its own. Returns the outcome, and the figures."""
    with (
        tempfile.TemporaryDirectory(prefix="rig") as root,
        tempfile.TemporaryDirectory() as folder,
        closing(RealOffice(Path(root), Path(folder))) as office,
        closing(Trial(office, games, mails, seed, *database)) as one,
    ):
        try:
            one.play(one.faults(kills, others))
            outcome = one.outcome()
        except AssertionError as error:
            error.add_note(f"After {dict(one.done)}:\n{one.workers.log.read_text()[-3000:]}")
            raise
        return outcome, one.done + Counter(
            {
                "mails with orders": sum(len(party.sent) for party in one.parties),
                "mails received": sum(len(r) for p in one.parties for r in p.received.values()),
                "mails received twice": sum(party.copies for party in one.parties),
            }
        )


def compare(games, mails, kills, others, seed=0, *database):
    undisturbed, _ = trial(games, mails, 0, 0, seed)
    disturbed, figures = trial(games, mails, kills, others, seed, *database)
    assert disturbed == undisturbed
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    parser.add_argument("seed", nargs="?", default=0)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--games", type=int, default=2)
    given = parser.parse_args()
    with closing(Postgres(find_programs())) if given.postgres else nullcontext() as server:
        database = [server.new_database()] if server else []
        figures = compare(given.games, None, given.kills, 2, given.seed, *database)
    print(json.dumps(figures, indent=1, sort_keys=True))
    print("The games ended as undisturbed ones do.")
