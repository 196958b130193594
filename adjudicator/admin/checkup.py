"""Tries every part that the worker needs, down to a mail from the judge to itself."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

from adjudicator.admin import example_trial, template_trial
from adjudicator.engine.registry import all_games
from adjudicator.mail.addresses import with_tag
from adjudicator.mail.parse.incoming import read_mail
from adjudicator.mail.parse.robots import Weight
from adjudicator.mail.transport.base import Arrival, Cursor, Rejected, TransportError
from adjudicator.mail.transport.maildir import MaildirInbox
from adjudicator.mail.transport.providers import provider_of
from adjudicator.mail.transport.smtp import SmtpOutbox
from adjudicator.progress import progress
from adjudicator.settings.settings_file import Settings
from adjudicator.store import games, mails
from adjudicator.store.tables import Stage
from adjudicator.worker.loop import Worker

SUBJECT = "adjudicator check"
LOCAL_SECONDS = 10  # for a mail to come back to a Maildir or a pipe, which it may do only later
NO_PLUS = "Set plus_address = false; replies then carry their key in the thread and the text."


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: Literal["ok", "warning", "failed"]
    text: str


class _Lookout:
    """Watches the inbox without the worker's cursor, and marks nothing as read.

    It also sees what `deliver` or a running worker has stored.
    """

    def __init__(self, worker: Worker) -> None:
        self.inbox, self.database = worker.inbox, worker.database
        self.is_local = self.inbox is None or isinstance(self.inbox, MaildirInbox)
        if isinstance(self.inbox, MaildirInbox):
            self.inbox = MaildirInbox(self.inbox.path)  # one that notes no file as dealt with
        self.cursor: Cursor | None = None
        self.seen: list[Arrival] = []

    async def look(self) -> None:
        def keep(arrival: Arrival | None, cursor: Cursor) -> bool:
            self.cursor = cursor
            self.seen += [arrival] if arrival and SUBJECT.encode() in arrival.raw else []
            return False

        if self.inbox:
            await self.inbox.fetch(self.cursor, keep)
        if self.is_local:
            with self.database.reading() as session:
                self.seen += map(Arrival, mails.newest_arrivals(session, 5))

    async def find(self, token: str, seconds: float) -> Arrival | None:
        give_up = asyncio.get_running_loop().time() + seconds
        while True:
            await self.look()
            found = next((mail for mail in self.seen if token.encode() in mail.raw), None)
            if found or asyncio.get_running_loop().time() > give_up:
                return found
            await asyncio.sleep(0.5)


async def examine(worker: Worker, settings: Settings, seconds: float) -> AsyncIterator[Finding]:
    """Check each part of the judge. `seconds` is how long a test mail may take."""
    yield Finding("database", "ok", worker.database.name)
    hosted = list(all_games())  # which loads each of them
    for name, why in all_games().broken.items():
        yield Finding("games", "failed", f"{name} cannot be loaded. {why}")
    with worker.database.reading() as session:
        for row in games.in_stage(session, Stage.FORMING, Stage.RUNNING):
            if row.kind not in hosted:
                yield Finding("games", "warning", f"{row.name} needs '{row.kind}' to be installed")
    yield _writable("archive", settings.archive)
    if not settings.masters:
        yield Finding("masters", "warning", "none is named, so games can be put right only here")
    if worker.inbox is None:
        yield Finding("inbox", "warning", "none is set, so mail comes in only by 'deliver'")
    async for finding in _publishing(worker, settings):
        yield finding
    if folder := settings.templates:
        with progress("Trying the templates"):
            faults = await template_trial.faults(settings, folder)
        for file, fault in faults.items():
            yield Finding("templates", "failed", f"{file}, {fault}.")
        for fault in example_trial.faults(folder, settings.renderer):
            yield Finding("examples", "failed", f"{fault}.")
        for file in sorted({*template_trial.unused(folder)} - {*example_trial.files(folder)}):
            yield Finding(
                "templates", "warning", f"{file} replaces no template; is its name right?"
            )
        if not faults:
            yield Finding("templates", "ok", "sample games ran with them")
    lookout: _Lookout | None = _Lookout(worker)
    try:
        if lookout and settings.imap:
            try:
                await lookout.look()
                yield Finding("IMAP", "ok", "logged in")
            except TransportError as error:
                lookout = None
                yield Finding("IMAP", "failed", _with_advice(error, settings))
        if settings.maildir.inbox:
            yield _writable("inbox", settings.maildir.inbox / "cur")
        if settings.maildir.outbox:
            yield _writable("outbox", settings.maildir.outbox / "new")
            return
        yield (plain := await _round_trip(worker, settings, settings.address, lookout, seconds))
        if settings.plus_address and plain.verdict != "failed":
            tagged = with_tag(settings.address, "check")
            plus = await _round_trip(worker, settings, tagged, lookout, seconds)
            advice = f" {NO_PLUS}" if plus.verdict == "failed" else ""
            yield Finding("plus address", plus.verdict, plus.text + advice)
    finally:
        await worker.close()


async def _publishing(worker: Worker, settings: Settings) -> AsyncIterator[Finding]:
    """Check the public channels without posting anything, since the club would read it."""
    trials = []
    if (address := settings.publish.list) and isinstance(worker.list_outbox, SmtpOutbox):
        trial = partial(worker.list_outbox.try_recipient, settings.address, address)
        found = f"the server takes mail to {address}; the list must let {settings.address} post"
        trials.append(("list", trial, found))
    elif address:
        yield Finding("list", "ok", f"mail to {address} goes into the outbox")
    if group := settings.news_group:
        trials.append(("news", partial(group.check), f"{group.group} takes our posts"))
    for part, trial, found in trials:
        try:
            await trial()
            yield Finding(part, "ok", found)
        except TransportError as error:
            yield Finding(part, "failed", f"{error}.")


async def _round_trip(
    worker: Worker, settings: Settings, recipient: str, lookout: _Lookout | None, seconds: float
) -> Finding:
    token, mail = secrets.token_hex(8), EmailMessage(policy=SMTP)
    mail["From"], mail["To"], mail["Date"] = settings.address, recipient, formatdate()
    mail["Subject"] = f"{SUBJECT} {token}"  # it bears no sign of a robot, like a player's
    mail["Message-ID"] = make_msgid(domain=settings.address.rpartition("@")[2])
    mail.set_content("The judge sent this to itself as a test. It can be deleted.\n")
    try:
        await worker.outbox.send(settings.address, recipient, mail.as_bytes())
        seconds = min(seconds, LOCAL_SECONDS) if lookout and lookout.is_local else seconds
        with progress("Waiting for the test mail"):
            arrival = await lookout.find(token, seconds) if lookout else None
    except (TransportError, Rejected) as error:
        return Finding("SMTP", "failed", f"mail to {recipient}: {_with_advice(error, settings)}")
    if arrival is None and (lookout is None or lookout.is_local):
        return Finding("SMTP", "ok", f"a mail to {recipient} was taken; I cannot see it arrive")
    if arrival is None or b"report-type=" in arrival.raw:
        how = "bounced" if arrival else f"did not reach the IMAP inbox within {seconds:g} s"
        return Finding("SMTP", "failed", f"a mail to {recipient} was taken, but {how}.")
    if fault := _screened(arrival.raw, settings.address):
        return Finding("screening", "failed", f"a mail to {recipient} arrived, but {fault}")
    if arrival.is_spam:
        return Finding("SMTP", "warning", f"a mail to {recipient} was filed as spam")
    return Finding("SMTP", "ok", f"a mail to {recipient} arrived")


def _screened(raw: bytes, sender: str) -> str | None:
    """Return why a player's mail that came the same way would not count."""
    mail, unsent = read_mail(raw), read_mail(f"From: {sender}\n\n".encode())
    if mail.robot and mail.robot != unsent.robot:
        whose = "a player's" if mail.robot.weight in (Weight.SURE, Weight.WEAK) else "a newcomer's"
        return (
            f"{whose} could be ignored, since {mail.robot.why}. Something on its way adds that "
            "mark: look for a group, a forwarding rule or a filter."
        )
    if mail.sender != sender:
        return f"as from {mail.sender or 'nobody'}. Make 'address' the one that the account has."
    return None


def _with_advice(error: Exception, settings: Settings) -> str:
    text = f"{str(error).rstrip('.')}."
    provider = provider_of(settings.imap.host) if settings.imap else None
    if "login" in text and provider:
        return f"{text} {provider.advice}"
    if "certificate is not trusted" in text:
        return f"{text} 'host' must be a name on the certificate; for a private one, set 'ca_file'."
    return f"{text} Check 'host' and 'port'." if "connection was refused" in text else text


def _writable(part: str, folder: Path) -> Finding:
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    try:
        for one in (existing, *folder.glob("games/"), *folder.glob("games/*/")):
            TemporaryFile(dir=one).close()
    except OSError as error:
        return Finding(part, "failed", f"cannot write in {one}: {error.strerror}")
    return Finding(part, "ok", str(folder))
