"""The demo's players. They do nothing but read mail and press Reply."""

import asyncio
import sys
import threading
from collections.abc import Sequence
from email.message import EmailMessage

from adjudicator.demo.client import reply, text_of
from adjudicator.engine.game import bot_mail
from adjudicator.judge.service import Judge
from adjudicator.mail.transport.base import Outbox
from adjudicator.store import games
from adjudicator.store.tables import Stage

DOMAIN = "demo.test"
JUDGE = f"judge@{DOMAIN}"
TABLE = "demo"


class Player:
    """A bot. It takes its seat's view from the judge, where a person would read the report."""

    def __init__(self, nick: str, judge: Judge, outbox: Outbox) -> None:
        self.nick, self.judge, self.outbox = nick, judge, outbox
        self.address = f"{nick.lower()}@{DOMAIN}"
        self.sender = f"{nick} <{self.address}>"
        self.inbox: asyncio.Queue[EmailMessage] = asyncio.Queue()

    async def send(self, mail: EmailMessage) -> None:
        await self.outbox.send(self.address, mail["To"].addresses[0].addr_spec, mail.as_bytes())

    async def answer(self, mail: EmailMessage, lines: Sequence[str]) -> None:
        await self.send(reply(mail, self.sender, lines))

    def draft(self, mail: EmailMessage) -> Sequence[str]:
        """Return a yes to the invitation, or the bot's orders if the game is waiting for them."""
        with self.judge.transaction() as tx:
            table = tx.table_named(str(mail["X-Adjudicator-Game"] or TABLE))
            if (seat := table.seat_of(self.address)) is None:
                return ["yes"]
            if not table.awaited(seat):
                return []
            return bot_mail(table.game, table.position.view(seat.number))

    async def play(self) -> None:
        """Answer the latest mail that asks something, once there is no more to read."""
        asking: EmailMessage | None = None
        while True:
            mail = await self.inbox.get()
            invited = "List-Unsubscribe" in mail  # which only an invitation has
            if invited or mail["X-Adjudicator-Waiting"] == "yes":
                asking = mail
            elif asking and asking["X-Adjudicator-Game"] == mail["X-Adjudicator-Game"]:
                asking = None
            if asking and self.inbox.empty():
                if lines := self.draft(asking):
                    await self.answer(asking, lines)
                asking = None


class Person(Player):
    """Someone at the terminal, who may as well answer from a mail program."""

    async def play(self) -> None:
        """Let a person play until they quit."""
        typed: asyncio.Queue[str | None] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def read_keyboard() -> None:
            # Unbuffered, since a buffer's lock held by this thread would trouble the exit.
            with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
                for line in keyboard:
                    loop.call_soon_threadsafe(typed.put_nowait, line.decode(errors="replace"))
            loop.call_soon_threadsafe(typed.put_nowait, None)

        threading.Thread(target=read_keyboard, daemon=True).start()
        while True:
            mail = await self.catch_up()
            print("Type your reply, then an empty line to send it.")
            print("('bot' lets the bot answer for you, and 'quit' ends the demo.)", flush=True)
            lines = await self._reply_typed(typed)
            if lines is None:
                return
            if lines:
                await self.answer(
                    mail, self.draft(mail) or ["status"] if lines == ["bot"] else lines
                )

    async def catch_up(self) -> EmailMessage:
        """Print mail until one waits for an answer. Of the others, print only the news."""
        while True:
            mail = await self.inbox.get()
            others_move = self._is_anothers_move(mail)
            self.show(mail, briefly=others_move)
            if not others_move and self.inbox.empty():
                return mail

    def _is_anothers_move(self, mail: EmailMessage) -> bool:
        if mail["X-Adjudicator-Waiting"] == "yes" or mail["X-Adjudicator-Result"] == "refused":
            return False
        with self.judge.transaction() as tx:
            row = games.named(tx.session, TABLE)
            return row is not None and row.stage == Stage.RUNNING

    def show(self, mail: EmailMessage, briefly: bool = False) -> None:
        text = text_of(mail)
        if briefly:
            text = text.partition("\nPOSITION")[0].partition("\n\n")[2]
        title = mail["X-Adjudicator-Status"] or mail["Subject"]
        print(f"\n{'=' * 72}\n{title}\n\n{text}", flush=True)

    async def _reply_typed(self, typed: "asyncio.Queue[str | None]") -> list[str] | None:
        """Return the typed lines: none if new mail came first, and None if the person quits."""
        lines: list[str] = []
        while lines or self.inbox.empty():
            try:
                async with asyncio.timeout(0.2):
                    line = await typed.get()
            except TimeoutError:
                continue
            if line is None or (word := line.strip().lower()) == "quit":
                return None
            if word == "bot":
                return ["bot"]
            if word:
                lines.append(line.strip())
            elif lines:
                break
        return lines
