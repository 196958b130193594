"""The baseline for `benchmarks.worker`: fetch a mail, commit it once, send some answers.

python -m benchmarks.bare_loop SETTINGS ANSWERS SIZE   waits under IDLE until it is stopped
"""

import asyncio
import sqlite3
import sys
from pathlib import Path

import aiosmtplib
from aioimaplib import IMAP4

from adjudicator.settings import settings_file

READER = "reader@rig.test"


class BareLoop:
    def __init__(self, path: Path, answers: int, size: int) -> None:
        self.settings, self.answers = settings_file.load(path), answers
        self.answer = b"Subject: an answer\r\n\r\n" + (b"x" * 76 + b"\r\n") * (size // 78)
        self.database = sqlite3.connect(path.with_name("bare.db"))
        self.database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;CREATE TABLE IF NOT EXISTS mail (raw)"
        )

    async def connect(self) -> None:
        imap, smtp = self.settings.server("imap"), self.settings.server("smtp")
        self.imap = IMAP4(imap.host, imap.port, ssl_context=imap.tls())
        await self.imap.wait_hello_from_server()
        await self.imap.login(imap.username, imap.password)
        await self.imap.select()
        self.smtp = aiosmtplib.SMTP(
            hostname=smtp.host, port=smtp.port, use_tls=True, tls_context=smtp.tls()
        )
        await self.smtp.connect()
        await self.smtp.login(smtp.username, smtp.password)

    async def drain(self) -> None:
        await self.imap.noop()
        for uid in (await self.imap.uid_search("UNSEEN")).lines[0].decode().split():
            raw = (await self.imap.uid("fetch", uid, "(RFC822)")).lines[1]
            with self.database:
                self.database.execute("INSERT INTO mail VALUES (?)", (bytes(raw),))
            for _ in range(self.answers):
                await self.smtp.sendmail(self.settings.address, [READER], self.answer)
                print("Sent", file=sys.stderr)

    async def serve(self) -> None:
        await self.connect()
        while True:
            await self.drain()
            idling = await self.imap.idle_start()
            await self.imap.wait_server_push()
            self.imap.idle_done()
            await idling


if __name__ == "__main__":
    asyncio.run(BareLoop(Path(sys.argv[1]), *map(int, sys.argv[2:])).serve())
