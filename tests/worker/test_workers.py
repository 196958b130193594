"""Several workers on PostgreSQL."""

import json
import os
import random
import re
import subprocess
import sys
import time
from itertools import groupby

import pytest
from sqlmodel import select

from adjudicator.demo.client import new_mail
from adjudicator.record.format import Record
from adjudicator.record.position import replay
from adjudicator.store import claims, mails, upkeep
from adjudicator.store.tables import InboundRow, OutboundRow
from tests.games.playing import bot_record
from tests.rig.club import JUDGE, Club, Mail

PATIENCE = 120
TURNS = int(os.environ.get("CREW_TURNS", 12))


@pytest.fixture
def club(tmp_path, postgres):
    club = Club(tmp_path, f'database = "{postgres.new_database()}"\npoll_seconds = 0.1\n')
    yield club
    club.judge.database.close()


def test_workers_claim_games_and_a_mail_without_a_key_waits_its_turn(club):
    ann = club.begin("two-chains", name="one")[0]
    one = ann.last
    club.begin("two-chains", name="two")
    queue = [ann.draft("status", one), ann.draft("list", one), ann.draft("status")]
    for mail in (*queue, new_mail(ann.sender, JUDGE, "", "list"), ann.draft("list")):
        club.judge.receive(mail.as_bytes())
    transaction = club.judge.database.transaction
    with transaction() as first, transaction() as second, transaction() as third:
        claimed = [claims.next_inbound(session) for session in (first, second, third)]
        assert [row and row.id for row in claimed] == [1, 3, None]
    for _ in range(3):
        club.judge.judge_next()
    with transaction() as first, transaction() as second:
        assert claims.next_inbound(first).id == 4
        assert claims.next_inbound(second) is None


class Crew:
    def __init__(self, club, count):
        self.club = club
        self.workers = [self._start(number) for number in range(count)]

    def _start(self, number):
        with (self.club.folder / f"worker{number}.log").open("a") as log:
            command = [sys.executable, "-m", "adjudicator", "run"]
            return subprocess.Popen(command, cwd=self.club.folder, stderr=log)

    def said(self, number):
        return (self.club.folder / f"worker{number}.log").read_text()

    def kill_the_leader(self):
        lead = "fetches and sends"
        (number, *_) = until(lambda: [n for n in range(len(self.workers)) if lead in self.said(n)])
        self.workers[number].kill()
        self.workers[number].wait()
        (self.club.folder / f"worker{number}.log").unlink()
        self.workers[number] = self._start(number)

    def close(self):
        for worker in self.workers:
            worker.kill()
            worker.wait()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the workers never got there"
        time.sleep(0.05)
    return result


def settled(club):
    if any((club.folder / "in/new").iterdir()):
        return False
    with club.judge.database.transaction() as session:
        return not any(upkeep.queue(session, table).waiting for table in (InboundRow, OutboundRow))


def hand_in(club, name, mail):
    (club.folder / "in/tmp" / name).write_bytes(mail.as_bytes())
    (club.folder / "in/tmp" / name).rename(club.folder / "in/new" / name)


def test_three_workers_with_their_leader_killed_play_as_one_does(club):
    """Each order is a mail of its own, so they work only in their order of arrival.

    CREW_TURNS=200 plays the games to their end.
    """
    dice, scripts, expected = random.Random(1), {}, {}
    for name in ("a", "b", "c", "d"):
        record = Record(
            **json.loads(
                re.sub(r'"(Ann|Bob|Cy)"', rf'"\1{name}"', bot_record("acquire", 3, name).dumps())
            )
        )
        steps = [step for step in replay(record).steps if step.turn <= TURNS]
        expected[name] = replay(record, len(steps)).state
        players = club.begin(record.model_dump(), steps=0, name=name, deadline="none")
        runs = groupby(steps, lambda step: (step.seat, step.turn))
        scripts[name] = [(players[seat], [step.order for step in run]) for (seat, _), run in runs]
    crew = Crew(club, 3)
    try:
        for round_ in range(max(map(len, scripts.values()))):
            for name, script in scripts.items():
                for player, orders in script[round_ : round_ + 1]:
                    with club.judge.database.transaction() as session:
                        prompt = Mail(mails.latest_to(session, player.address, 1)[0].raw)
                    # A disposal closes its key, so a run with one goes as a single mail.
                    whole = any(order.startswith("dispose") for order in orders)
                    for at, text in enumerate(["\n".join(orders)] if whole else orders):
                        hand_in(club, f"{round_:03}{name}{at}", player.draft(text, prompt))
            if round_ % 3 == 1:
                time.sleep(dice.uniform(0.05, 0.4))
                crew.kill_the_leader()
            until(lambda: settled(club))
    finally:
        crew.close()
    assert {name: club.position(name).state for name in expected} == expected
    with club.judge.database.transaction() as session:
        outcomes = set(session.exec(select(InboundRow.outcome)))
        queued = set(session.exec(select(OutboundRow.key).where(OutboundRow.id > 12)))
    assert all(outcome == "accepted" or "repeats mail" in outcome for outcome in outcomes)
    sent = {
        Mail(file.read_bytes()).text.split()[-1] for file in (club.folder / "out/new").iterdir()
    }
    assert sent == queued


def test_a_worker_outlives_a_restart_of_the_database(club, postgres):
    crew = Crew(club, 1)
    try:
        until(lambda: "fetches and sends" in crew.said(0))
        postgres.stop()
        postgres.start()
        hand_in(club, "hello", new_mail("ann@example.org", JUDGE, "", "hello"))
        assert until(lambda: list((club.folder / "out/new").iterdir()))
    finally:
        crew.close()
