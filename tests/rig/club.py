"""A judge with people around it, so that a test reads as a conversation."""

import asyncio
import gc
import json
import logging
import subprocess
import sys
from contextlib import chdir
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.utils import parseaddr
from functools import cached_property
from io import BytesIO, TextIOWrapper
from unittest.mock import patch

from sqlmodel import select

from adjudicator import cli
from adjudicator.demo import client
from adjudicator.judge.tables import lobby
from adjudicator.record.format import Record
from adjudicator.settings import settings_file
from adjudicator.store.tables import InboundRow, OutboundRow, Progress
from adjudicator.worker.loop import Worker
from tests.outside import ROOT

JUDGE = "judge@example.org"
SETTINGS = f"""\
address = "{JUDGE}"
masters = ["gm@example.org"]

[maildir]
inbox = "in"
outbox = "out"
"""


def position(name):
    return json.loads((ROOT / "orders/positions" / f"{name}.json").read_text())


def shell(*words, cwd, stdin=None):
    """Run the command in this process, which saves a second of starting up."""
    streams = [TextIOWrapper(BytesIO(one), "utf-8") for one in ((stdin or "").encode(), b"", b"")]
    log, handler, status = logging.getLogger("adjudicator"), logging.StreamHandler(streams[2]), 0
    with (
        chdir(cwd),
        patch.multiple(sys, **dict(zip(("stdin", "stdout", "stderr"), streams, strict=True))),
        patch.object(sys, "argv", ["adjudicator", *map(str, words)]),
        patch.multiple(log, handlers=[handler], level=log.level),
        patch.multiple(gc, freeze=lambda: None, set_threshold=lambda _: None),
    ):
        try:
            cli.main()
        except SystemExit as ended:
            status = ended.code or 0
        if isinstance(status, str):
            status = print(status, file=sys.stderr) or 1
    log.setLevel(log.level)  # which makes the loggers forget the command's own level
    output = [stream.flush() or stream.buffer.getvalue().decode() for stream in streams[1:]]
    return subprocess.CompletedProcess(words, status, *output)


def problems(club):
    """Return what `health` says at the club's own time."""
    with patch.object(settings_file.Settings, "judge", lambda _: club.judge):
        return " ".join(json.loads(shell("health", "--json", cwd=club.folder).stdout)["problems"])


def real_shell(*words, cwd, stdin=None, env=None):
    """Run the command in a process of its own."""
    command = [sys.executable, "-m", "adjudicator", *map(str, words)]
    return subprocess.run(
        command, cwd=cwd, input=stdin, env=env, capture_output=True, text=True, timeout=300
    )


class Mail:
    """A mail of the judge's. `in` looks for words, however the lines are broken."""

    def __init__(self, raw):
        self.raw, self.head = raw, message_from_bytes(raw)
        assert not any(part.defects for part in self.head.walk())
        plain = next(part for part in self.head.walk() if part.get_content_type() == "text/plain")
        self.text = plain.get_payload(decode=True).decode().replace("\r\n", "\n")
        self.result = self.head["X-Adjudicator-Result"]
        self.proposal = self.head["X-Adjudicator-Proposal"]
        self.waiting = self.head["X-Adjudicator-Waiting"] == "yes"

    @cached_property
    def message(self):
        return client.opened(self.raw)

    @property
    def subject(self):
        return str(self.message["Subject"])

    @property
    def status(self):
        return str(self.message["X-Adjudicator-Status"] or self.subject)

    @property
    def html(self):
        return client.text_of(self.message, "html")

    @property
    def files(self):
        parts = (part for part in self.message.walk() if part.is_attachment())
        return {part.get_filename(): part.get_payload(decode=True) for part in parts}

    def __contains__(self, words):
        return " ".join(words.split()) in " ".join(self.text.split())

    def __repr__(self):
        return f"Subject: {self.subject}\n\n{self.text}"


class Person:
    def __init__(self, club, name):
        self.club, self.name = club, name
        self.address = f"{name.lower()}@example.org"
        self.sender = f"{name} <{self.address}>"
        self.mails, self.seen = [], 0

    @property
    def last(self):
        return self.mails[-1]

    def unread(self):
        """The mails that have come since this was last called."""
        new, self.seen = self.mails[self.seen :], len(self.mails)
        return new

    def send(self, mail):
        """Returns the judge's answer, if this person gets one."""
        before = len(self.mails)
        self.club.post(mail if isinstance(mail, bytes) else mail.as_bytes())
        return next((mail for mail in self.mails[before:] if mail.result), None)

    def write(self, text, subject=""):
        """A new mail, which has no key."""
        return self.send(client.new_mail(self.sender, JUDGE, subject, text))

    def draft(self, text, to=None):
        return client.reply((to or self.last).message, self.sender, text.split("\n"))

    def reply(self, text, to=None):
        return self.send(self.draft(text, to))


class Club:
    """The real worker on a real database and Maildirs, with a clock that the test moves."""

    def __init__(self, folder, more_settings="", has_archive=True, sections=""):
        self.folder, self.has_archive = folder, has_archive
        self.people, self.posted = {}, 0
        self.now = datetime(2031, 3, 14, 12, tzinfo=UTC)
        (folder / "adjudicator.toml").write_text(more_settings + SETTINGS + sections)
        self.settings = settings_file.load(folder / "adjudicator.toml")
        self.judge = self.settings.judge(lambda: self.now)
        self.worker = Worker(self.judge, self.settings)
        if not has_archive:
            self.worker.archivist.update = lambda: asyncio.sleep(0)
        self.expects_failures = False
        self.listeners = []
        """Each is called with every mail, and with whether it is the judge's."""

    def __getitem__(self, name):
        return self.people.setdefault(f"{name.lower()}@example.org", Person(self, name))

    def begin(self, record, steps=None, name="friday", **options):
        """Import a record, or a position of the manual, and return its players."""
        record = Record(**(position(record) if isinstance(record, str) else record))
        players = [self[nick] for nick in record.players]
        people = [lobby.Person(player.name, player.address) for player in players]
        with self.judge.transaction() as tx:
            lobby.import_game(tx, name, record, people, options, steps)
        self.run()
        for player in players:
            player.unread()
        return players

    def post(self, raw):
        self.posted += 1
        for listener in self.listeners:
            listener(raw, False)
        (self.folder / "in/new" / f"{self.posted:06}").write_bytes(raw)
        self.run()

    def run(self):
        asyncio.run(self.worker.once())
        for file in sorted((self.folder / "out/new").iterdir(), key=_order_of_delivery):
            mail = Mail(file.read_bytes())
            assert max(map(len, mail.text.splitlines())) <= 72, mail
            address = parseaddr(str(mail.head["To"]))[1]
            person = self.people.get(address) or self[address.partition("@")[0].title()]
            person.mails.append(mail)
            for listener in self.listeners:
                listener(mail.raw, True)
            file.unlink()
        if not self.expects_failures:
            with self.judge.database.transaction() as session:
                failed = select(InboundRow.outcome).where(InboundRow.state == Progress.FAILED)
                unwritten = select(OutboundRow.error).where(OutboundRow.state == Progress.UNWRITTEN)
                errors = [*session.exec(failed), *session.exec(unwritten)]
                assert not errors, errors[0]

    def wait(self, **span):
        self.now += timedelta(**span)
        self.run()

    def position(self, name="friday"):
        with self.judge.transaction() as tx:
            return tx.table_named(name).position

    def log(self, name="friday"):
        return [step.order for step in self.position(name).steps]


def _order_of_delivery(file):
    """The standard library's Maildir counts its deliveries after a Q in the name."""
    return int(file.name.partition("Q")[2].partition(".")[0])
