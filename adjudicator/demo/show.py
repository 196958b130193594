"""Sets up the demo, plays it to the end and says how it went."""

import asyncio
import logging
import warnings
from collections.abc import Mapping
from contextlib import AsyncExitStack
from email.message import EmailMessage
from pathlib import Path

from adjudicator.demo.client import new_mail
from adjudicator.demo.players import DOMAIN, JUDGE, TABLE, Person, Player
from adjudicator.demo.saved_mail import ARCHIVE, SavedMail, new_folder
from adjudicator.demo.servers import HOST, PostOffice, post_office
from adjudicator.engine.game import AnyGame, Refusal
from adjudicator.judge.service import Judge
from adjudicator.mail.transport.base import Server
from adjudicator.mail.transport.smtp import SmtpOutbox
from adjudicator.progress import progress
from adjudicator.record.position import Position
from adjudicator.settings import settings_file
from adjudicator.worker.loop import Worker

NICKS = ("Ann", "Bob", "Cy", "Di")
GUEST = "Guest"
STALL_SECONDS = 30

SETTINGS = """\
address = "{judge}"
poll_seconds = 0.2  # the embedded IMAP server does not push mail that came just before IDLE

[imap]
host = "{host}"
port = {office.imap_port}
security = "none"
password = "{office.password}"

[smtp]
host = "{host}"
port = {office.smtp_port}
security = "none"
"""

CLIENT_HELP = """\
You play {title} against three bots, by mail. Answer here in the terminal,
or from a mail program with this account (no encryption):

    address and user name  {guest}
    password               {office.password}
    IMAP                   {host}, port {office.imap_port}
    SMTP                   {host}, port {office.smtp_port}
"""


class _WithoutReviews(Worker):
    async def review(self) -> None:
        """Leave them undone, since one takes longer than the whole game."""


class Demo:
    """One game. `page` is the one in the archive that is worth a look afterwards."""

    opening, more_settings, page = "Four bots play {title}", "", ARCHIVE

    def __init__(
        self, game: AnyGame, options: Mapping[str, str], folder: Path, play: bool, name: str = ""
    ) -> None:
        self.game, self.options, self.play = game, options, play
        self.nicks: tuple[str, ...] = (*NICKS[:-1], GUEST) if play else NICKS
        # Refuse bad options here, where the reason can be read.
        Position.start(game, game.info.setup(self.nicks, game.info.options.typed(options), ""))
        self.saved = SavedMail(new_folder(folder, name or game.info.name), self.page)
        self.players: dict[str, Player] = {}
        self.finished: set[str] = set()
        self.mail_came = asyncio.Event()
        self.subject = ""
        self._judge: Judge | None = None

    def is_last(self, judge: Judge, mail: EmailMessage) -> bool:
        return any(part.get_filename() == f"{TABLE}.json" for part in mail.walk())

    def on_mail(self, recipient: str, raw: bytes) -> None:
        mail = self.saved.keep(recipient, raw)
        if player := self.players.get(recipient):
            player.inbox.put_nowait(mail)
            self.subject = str(mail["X-Adjudicator-Status"] or mail["Subject"])
            if self._judge and self.is_last(self._judge, mail):
                self.finished.add(recipient)
            self.mail_came.set()

    async def run(self, office: PostOffice, stack: AsyncExitStack, with_reviews: bool) -> None:
        path = self.saved.folder / "adjudicator.toml"
        path.write_text(self.more_settings + SETTINGS.format(judge=JUDGE, host=HOST, office=office))
        loaded = settings_file.load(path)
        self._judge = judge = loaded.judge()
        worker = (Worker if with_reviews else _WithoutReviews)(judge, loaded)
        stack.callback(judge.database.close)
        for nick in self.nicks:
            outbox = SmtpOutbox(Server(HOST, office.smtp_port, "none"))
            stack.push_async_callback(outbox.close)
            player = (Person if nick == GUEST else Player)(nick, judge, outbox)
            self.players[player.address] = player
        await worker.fetch()
        host, *others = self.players.values()
        jobs = [worker.serve(), self.host(host, others)]
        tasks = [asyncio.create_task(job) for job in (*jobs, self._watch(judge))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
            with progress("Reviewing"):
                while with_reviews and worker.searches.has_reviews_to_make:
                    await asyncio.sleep(0.2)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            with progress("Making the archive"):
                await worker.archivist.update()

    async def host(self, host: Player, others: list[Player]) -> None:
        await host.send(new_mail(host.sender, JUDGE, "Hello", "Hello! How do I start a game?\n"))
        options = "".join(f" {key}={value}" for key, value in self.options.items())
        create = f"create {TABLE} {self.game.info.name} players {len(self.nicks)}{options}"
        invitations = [f"invite {other.address}" for other in others]
        await host.answer(await host.inbox.get(), [create, *invitations])
        await self.play_on([host, *others])

    async def play_on(self, players: list[Player]) -> None:
        """Return when one of them quits."""
        tasks = [asyncio.create_task(player.play()) for player in players]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()

    async def _watch(self, judge: Judge) -> None:
        """Show progress until everyone has the last mail."""
        told = 0
        while len(self.finished) < len(self.players):
            try:
                async with asyncio.timeout(None if self.play else STALL_SECONDS):
                    await self.mail_came.wait()
            except TimeoutError:
                raise Refusal(f"The demo stalled after the mail '{self.subject}'.") from None
            self.mail_came.clear()
            if not self.play and (count := len(self.saved.mails)) >= told:
                print(f"mail {count:>3}  {self.subject}", flush=True)
                told = count + (1 if count < 8 else 25)
        for player in self.players.values():
            while isinstance(player, Person) and not player.inbox.empty():
                player.show(player.inbox.get_nowait())
        self.sum_up(judge)

    def sum_up(self, judge: Judge) -> None:
        with judge.transaction() as tx:
            facts = tx.table_named(TABLE).position.facts(None)
        print(f"\nThe game is over after {facts['turn']} turns.")
        for place, name, score in facts["standings"]:
            print(f"  {place}. {name:<6}{score:>8,}")


async def run_demo(demo: Demo, with_reviews: bool) -> None:
    logging.getLogger("mail.log").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", module="aiosmtpd")
    game, play, guest = demo.game, demo.play, f"{GUEST.lower()}@{DOMAIN}"
    try:
        async with AsyncExitStack() as stack:
            accounts = [JUDGE, guest] if play else [JUDGE]
            office = await stack.enter_async_context(post_office(accounts, demo.on_mail))
            if play:
                print(
                    CLIENT_HELP.format(title=game.info.title, guest=guest, host=HOST, office=office)
                )
            else:
                opening = demo.opening.format(title=game.info.title)
                print(f"{opening} by mail, through IMAP and SMTP on {HOST}.\n")
            await demo.run(office, stack, with_reviews)
        if not with_reviews:
            print("\nWith --review, the demo also shows in the archive where a game was lost.")
    finally:
        index = demo.saved.write_index().resolve()
        print(f"\nAll {len(demo.saved.mails)} mails are in {index.parent / 'mail'}.")
        print(f"To read them, open {index.as_uri()}")
        if (page := index.parent / demo.page).exists():
            print(f"\nFor the reports and the replay, open {page.as_uri()}")
