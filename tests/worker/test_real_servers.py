"""The worker against Dovecot and Postfix."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta
from itertools import groupby

import pytest
from aioimaplib import IMAP4ClientProtocol
from sqlmodel import select

from adjudicator.demo.client import new_mail, reply
from adjudicator.judge.service import wall_clock
from adjudicator.judge.tables import lobby
from adjudicator.mail.parse.limits import MOST_HEADER_BYTES
from adjudicator.mail.transport.smtp import SmtpOutbox
from adjudicator.record.format import Record
from adjudicator.record.position import replay
from adjudicator.settings import settings_file
from adjudicator.store import mails
from adjudicator.store.tables import InboundRow, OutboundRow
from adjudicator.worker.loop import Worker
from tests.games.playing import bot_record
from tests.outside import outside_records
from tests.rig.club import position, shell
from tests.rig.relay import Connection, Relay

ANN = "ann@rig.test"


@contextmanager
def running_worker(folder):
    with (folder / "worker.log").open("w") as log:
        worker = subprocess.Popen(
            [sys.executable, "-m", "adjudicator", "run"], cwd=folder, stderr=log
        )
    try:
        yield
    finally:
        worker.terminate()
        try:
            assert worker.wait(30) == 0, (folder / "worker.log").read_text()
        finally:
            worker.kill()


def once(rig):
    done = shell("run", "--once", cwd=rig.folder)
    assert done.returncode == 0, done.stderr


def to_judge(rig, text):
    waiting = len(rig.search(rig.judge, "ALL"))
    rig.send(new_mail(ANN, rig.judge, "", text))
    rig.until(lambda: len(rig.search(rig.judge, "ALL")) > waiting)


def play_by_replies(rig, record):
    """Each run of one player's orders in one turn is a reply to that player's prompt."""
    rig.write_settings(top='poll_seconds = 0.05\ndefaults.reports = "mine"')
    (rig.folder / "record.json").write_text(json.dumps(record))
    players = [f"--player={name} <{name.lower()}@rig.test>" for name in record["players"]]
    done = shell("game", "import", "real", "record.json", "--steps=0", *players, cwd=rig.folder)
    assert done.returncode == 0, done.stderr
    steps = replay(Record(**record)).steps
    latest = {}
    with running_worker(rig.folder):
        for (seat, _), run in groupby(steps, lambda step: (step.seat, step.turn)):
            address = f"{record['players'][seat].lower()}@rig.test"
            while not (address in latest and latest[address].waiting):
                latest[address] = rig.next_mail(address)
            rig.send(reply(latest[address].message, address, [step.order for step in run]))
            while not (answer := rig.next_mail(address)).result:
                pass
            assert answer.result == "accepted", answer
            latest[address] = answer
    assert "Game over" in answer.status
    return json.loads(shell("game", "show", "real", "--json", cwd=rig.folder).stdout)["scores"]


def test_a_whole_game_by_replies_over_tls(rig):
    record = bot_record("acquire", 3, seed="real")
    expected = replay(record).summary()["scores"]
    assert play_by_replies(rig, json.loads(record.dumps())) == expected


def test_another_engines_game_ends_in_its_scores(rig):
    record = next(r for r in outside_records("peer-games") if len(r["players"]) == 4)
    assert play_by_replies(rig, record) == record["expect"]["scores"]


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_mail_from_before_the_first_start_is_left_alone(rig, security):
    rig.write_settings(security)
    to_judge(rig, "rules acquire")
    once(rig)
    to_judge(rig, "hello")
    once(rig)
    assert rig.next_mail(ANN).status == "How to start a game"
    assert rig.search(ANN, "UNSEEN") == []
    assert rig.search(rig.judge, "UNSEEN") == ["1"]


def test_idle_wakes_the_worker_and_it_reconnects_after_an_outage(rig):
    rig.write_settings(top="poll_seconds = 3600")
    once(rig)
    with running_worker(rig.folder):
        for _ in range(2):
            rig.send(new_mail(ANN, rig.judge, "", "list"))
            assert rig.next_mail(ANN).status == "Games"
        rig.stop()
        rig.start()
        rig.send(new_mail(ANN, rig.judge, "", "hello"))
        assert rig.next_mail(ANN).status == "How to start a game"
    assert rig.facts["password"] not in (rig.folder / "worker.log").read_text()


@pytest.mark.parametrize(
    ("security", "change", "cause"),
    [
        ("tls", {"ca_file": None}, "certificate is not trusted"),
        ("starttls", {"ca_file": None}, "certificate is not trusted"),
        ("tls", {"host": "localhost"}, "certificate is not trusted"),
        ("tls", {"password": "wrong"}, "refused the login"),
    ],
)
def test_both_servers_are_checked_and_no_mail_is_lost(rig, security, change, cause):
    rig.write_settings(security, **change)
    done = shell("run", "--once", cwd=rig.folder)
    assert done.returncode == 1
    assert "IMAP" in done.stderr and cause in done.stderr and "Traceback" not in done.stderr

    path = rig.write_settings(security, **change)
    top, _, servers = path.read_text().partition("[imap]")
    path.write_text(top + "[smtp]" + servers.partition("[smtp]")[2])
    shell("deliver", cwd=rig.folder, stdin=new_mail(ANN, rig.judge, "", "hello").as_string())
    done = shell("run", "--once", cwd=rig.folder)
    assert done.returncode == 1
    assert "SMTP" in done.stderr and cause in done.stderr and "Traceback" not in done.stderr

    rig.write_settings(security)
    once(rig)
    assert rig.next_mail(ANN).status == "How to start a game"


def test_a_refused_or_deferred_recipient_holds_up_nobody_else(rig):
    loaded, now = settings_file.load(rig.write_settings()), [wall_clock()]
    judge = loaded.judge(lambda: now[0])
    people = [lobby.Person(name, f"{name}@rig.test") for name in ("reject", "defer", "ann")]
    with judge.transaction() as tx:
        lobby.create_game(tx, "real", "acquire", people, {})
    for pause in (timedelta(0), timedelta(0), timedelta(minutes=5)):
        now[0] += pause
        asyncio.run(Worker(judge, loaded).once())
    assert "Welcome to real".upper() in rig.next_mail(ANN)
    with judge.database.transaction() as session:
        rows = session.exec(select(OutboundRow)).all()
    found = {row.recipient.partition("@")[0]: (row.state, row.attempts) for row in rows}
    assert found == {"reject": ("failed", 1), "defer": ("waiting", 2), "ann": ("done", 0)}


def test_mails_of_every_length_are_stored_whole(rig):
    path = rig.write_settings()
    once(rig)
    head = b"From: ann@rig.test\r\n\r\nRFC822.SIZE 999999999\r\n"
    sizes = [MOST_HEADER_BYTES + more for more in (-200_000, -1, 0, 1, 500_000)]
    sent = [(head + b"lorem ipsum\r\n" * size)[: size - 3] + b"!\r\n" for size in sizes]
    for raw in sent:
        rig.put("INBOX", raw)
    once(rig)
    with settings_file.load(path).judge().database.transaction() as session:
        assert session.exec(select(InboundRow.raw).order_by(InboundRow.id)).all() == sent
    assert rig.search(rig.judge, "UNSEEN") == []


def test_a_renumbered_mailbox_loses_and_repeats_nothing(rig):
    path = rig.write_settings()
    once(rig)
    to_judge(rig, "hello")
    once(rig)
    to_judge(rig, "list")
    rig.renumber(7)
    once(rig)
    with settings_file.load(path).judge().database.transaction() as session:
        outcomes = session.exec(select(InboundRow.outcome).order_by(InboundRow.id)).all()
    assert outcomes == ["accepted", "ignored: it repeats mail 1", "accepted"]


def judged(path):
    with settings_file.load(path).judge().database.transaction() as session:
        return session.exec(select(InboundRow.outcome).order_by(InboundRow.id)).all()


def test_mail_that_is_numbered_from_one_again_is_read_once(rig):
    path = rig.write_settings()
    once(rig)
    with settings_file.load(path).judge().database.transaction() as session:
        name = f"imap:{rig.judge}"
        mails.move_cursor(session, name, mails.cursor(session, name) | {"uid": 5})
    to_judge(rig, "hello")
    once(rig)
    once(rig)
    assert judged(path) == ["accepted"]


def test_a_reply_that_waits_while_the_username_changes_is_read(rig):
    rig.write_settings()
    once(rig)
    to_judge(rig, "hello")
    once(rig)
    rig.put("INBOX", new_mail(ANN, rig.judge, "", "someone's own").as_bytes())
    rig.put("INBOX", reply(rig.next_mail(ANN).message, ANN, ["list"]).as_bytes())
    path = rig.write_settings(username="judge")
    once(rig)
    assert rig.next_mail(ANN).status == "Games" and len(judged(path)) == 2


@pytest.fixture
def relay(rig):
    """Between the worker and the IMAP server."""
    relay = Relay(rig.facts["imap_port"])
    path = rig.write_settings("none", 'masters = ["gm@rig.test"]\npoll_seconds = 0.1')
    own = f"port = {rig.facts['imap_port']}\n"
    path.write_text(path.read_text().replace(own, f"port = {relay.port}\n"))
    yield relay
    relay.close()


def test_no_deadline_passes_over_a_mail_that_the_server_withholds(rig, relay):
    loaded, now = settings_file.load(rig.folder / "adjudicator.toml"), [wall_clock()]
    judge, record = loaded.judge(lambda: now[0]), Record(**position("two-chains"))
    people = [lobby.Person(name, f"{name.lower()}@rig.test") for name in record.players]
    with judge.transaction() as tx:
        lobby.import_game(tx, "real", record, people, {})
    asyncio.run(Worker(judge, loaded).once())
    rig.put("INBOX", reply(rig.next_mail(ANN).message, ANN, ["play 7C", "buy none"]).as_bytes())
    for _ in range(3):
        relay.tricks.append((re.compile(rb"BODY\.PEEK"), b"TAG NO not now"))
        now[0] += timedelta(days=5)
        asyncio.run(Worker(judge, loaded).once())
    assert "lies unread" in shell("health", cwd=rig.folder).stderr
    assert "lies unread" in rig.next_mail("gm@rig.test")
    asyncio.run(Worker(judge, loaded).once())
    assert rig.next_mail(ANN).result == "accepted"
    assert "lies unread" not in shell("health", cwd=rig.folder).stderr


def test_a_server_that_ends_every_idle_is_polled_on_one_connection(rig, relay):
    relay.tricks += [(re.compile(b" IDLE"), Connection.drop)] * 20
    once(rig)
    with running_worker(rig.folder):
        rig.until(lambda: "only polled" in (rig.folder / "worker.log").read_text())
        rig.send(new_mail(ANN, rig.judge, "", "list"))
        assert rig.next_mail(ANN).status == "Games"
    assert len(relay.tricks) == 17


def test_a_mailbox_with_many_folders_is_read(rig):
    rig.write_settings()
    folders = [f"folder{number}" for number in range(1200)]
    conf = rig.root / "dovecot.conf"
    subprocess.run(
        ["doveadm", "-c", conf, "mailbox", "create", "-u", "judge", *folders], check=True
    )
    once(rig)
    to_judge(rig, "hello")
    once(rig)
    assert rig.next_mail(ANN).status == "How to start a game"


def said_at_login(rig, monkeypatch):
    """Run the worker, and return how it ended and the IMAP lines that it began."""
    said, send = [], IMAP4ClientProtocol.send

    def spy(protocol, line, **more):
        said.append(line.partition(" ")[2])
        send(protocol, line, **more)

    monkeypatch.setattr(IMAP4ClientProtocol, "send", spy)
    done = shell("run", "--once", cwd=rig.folder)
    return done, [line for line in said if line.startswith(("LOGIN", "AUTH"))]


def test_a_password_that_is_not_ascii_goes_as_a_literal(rig, monkeypatch):
    password = rig.facts["unicode_password"]
    rig.write_settings(username="unicode", password=password)
    shell("deliver", cwd=rig.folder, stdin=new_mail(ANN, rig.judge, "", "hello").as_string())
    done, said = said_at_login(rig, monkeypatch)
    assert done.returncode == 0, done.stderr
    assert said == [f'LOGIN "unicode" {{{len(password.encode())}}}']
    assert rig.next_mail(ANN).status == "How to start a game"


def disable_login(rig):
    conf = rig.root / "dovecot.conf"
    conf.write_text(conf.read_text() + "imap_capability = +LOGINDISABLED\n")
    subprocess.run(["doveadm", "-c", conf, "reload"], check=True)


def test_no_password_goes_in_clear_to_a_server_that_takes_none(rig, monkeypatch):
    disable_login(rig)
    rig.write_settings("none")
    done, said = said_at_login(rig, monkeypatch)
    assert "LOGINDISABLED" in done.stderr and said == []
    rig.write_settings("starttls")
    done, said = said_at_login(rig, monkeypatch)
    assert done.returncode == 0 and said == ["AUTHENTICATE PLAIN"]


def test_a_domain_with_accents_needs_no_smtputf8(rig):
    domains = f"virtual_mailbox_domains={rig.facts['domain']},xn--bcher-kva.test"
    rig.reconfigure(["smtputf8_enable=no", domains], "")
    outbox = SmtpOutbox(settings_file.load(rig.write_settings()).server("smtp"))

    async def send():
        await outbox.send(rig.judge, "jo@bücher.test", b"Subject: hello\r\n\r\n")
        await outbox.close()

    asyncio.run(send())
    rig.until(lambda: "jo@xn--bcher-kva.test" in (rig.root / "postfix.log").read_text())
