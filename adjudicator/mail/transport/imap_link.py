"""One IMAP connection, on which no call can hang.

aioimaplib wakes nothing when a connection is lost, and some of its calls have no timeout, so each
call here races against both. After any failure the link is dead and a new one must be opened.
"""

import asyncio
import logging
import re
from base64 import b64encode
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from aioimaplib import AUTH, IMAP4, AioImapException, Command, quoted

from adjudicator.mail.transport.base import Server, TransportError

# At DEBUG the library logs whole mails, and some passwords.
logging.getLogger("aioimaplib").setLevel(logging.WARNING)

LONGEST_IDLE = 300  # some hosts silently drop a connection that has idled for ten minutes
_SOME_LINES = re.compile(rb"(?:[^\n]*+\n){1,200}|[^\n]+")


class Link:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._lost = asyncio.Event()
        self.client = IMAP4(
            server.host,
            server.port,
            timeout=server.timeout,
            conn_lost_cb=lambda _: self._lost.set(),
            ssl_context=server.tls() if server.security == "tls" else None,
        )
        self._why_lost = "the connection was lost"
        protocol = self.client.protocol
        self._welcome, protocol.welcome = protocol.welcome, self._greeted
        self._parse, protocol.data_received = protocol.data_received, self._received

    def _received(self, data: bytes) -> None:
        """Hand the library a few lines at a time, since it recurses once for each."""
        for lines in _SOME_LINES.findall(data):
            self._parse(lines)

    async def _greeted(self, line: bytes) -> None:
        """Wait for the greeting, which the library reads in a task whose failure nobody sees."""
        try:
            await self._welcome(line)
        except AioImapException:
            said = line[:100].decode(errors="replace")
            self._why_lost = f"it does not greet as an open IMAP server ({said!r}); check 'port'"
            self._lost.set()

    async def log_in(self) -> None:
        await self.guard(self.client.wait_hello_from_server())
        if self.server.security == "starttls":
            await self._start_tls()
        user, protocol = self.server.username or "", self.client.protocol
        if self.server.tokens:
            login, rest = protocol.xoauth2(user, await self.server.tokens()), []
        else:
            name, first, *rest = self._login(user, self.server.password or "")
            login = protocol.execute(Command(name, protocol.new_tag(), first, loop=protocol.loop))
        # The library cannot answer when the server asks for more. A refused token wants a blank.
        lines = iter(rest)
        protocol._continuation = lambda _: protocol.transport.write(
            f"{next(lines, '')}\r\n".encode()
        )
        response = await self.guard(login)
        del protocol._continuation
        if response.result != "OK":
            raise self._refusal(self.server.refused_login(), response)
        protocol.state = AUTH
        await self.guard(protocol.capability())

    def _login(self, user: str, password: str) -> list[str]:
        """Return a command's name, its arguments, and the lines that the server will ask for."""
        offered = {one.upper() for one in self.client.protocol.capabilities}
        if "LOGINDISABLED" not in offered:
            return ["LOGIN", *f"{_string(user)} {_string(password)}".split("\r\n")]
        if "AUTH=PLAIN" in offered and self.server.security != "none":
            return ["AUTHENTICATE", "PLAIN", b64encode(f"\0{user}\0{password}".encode()).decode()]
        advice = "check 'security'" if self.server.security == "none" else "it may need [oauth]"
        raise self.server.failure("IMAP", f"it takes no password (LOGINDISABLED); {advice}")

    async def _start_tls(self) -> None:
        protocol = self.client.protocol
        command = Command("STARTTLS", protocol.new_tag(), loop=protocol.loop)
        await self.call(protocol.execute(command), "STARTTLS")
        protocol.incomplete_line = b""  # nothing sent in clear may count as sent under TLS
        protocol.transport = await self.guard(
            protocol.loop.start_tls(
                protocol.transport, protocol, self.server.tls(), server_hostname=self.server.host
            )
        )
        await self.guard(protocol.capability())

    @property
    def alive(self) -> bool:
        return not self._lost.is_set()

    async def guard(self, call: Awaitable[Any], seconds: float | None = None) -> Any:
        """Return the call's result. Raise `TransportError` on a failure, a loss or a timeout."""
        task, lost = asyncio.ensure_future(call), asyncio.ensure_future(self._lost.wait())
        try:
            timeout = seconds or self.server.timeout
            await asyncio.wait((task, lost), timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            if not task.done() and not self.alive:
                # A failed handshake is reported just after the loss, and says more.
                await asyncio.wait((task,), timeout=0.05)
            if not task.done():
                raise TimeoutError if self.alive else ConnectionError(self._why_lost)
            return task.result()
        except (OSError, AioImapException) as error:
            raise self.server.failure("IMAP", error) from error
        finally:
            task.cancel()
            lost.cancel()

    async def call(self, command: Awaitable[Any], what: str) -> list[bytes]:
        """Return the lines of a command's answer, which must be OK."""
        response = await self.guard(command)
        if response.result != "OK":
            raise self._refusal(what, response)
        return list(response.lines)

    def _refusal(self, what: str, response: Any) -> TransportError:
        said = b" ".join(response.lines[-1:]).decode(errors="replace")
        return self.server.failure("IMAP", f"it refused {what} ({said})")

    async def idle(self, until: asyncio.Event) -> None:
        """Wait for the server to say anything: new mail is not always announced as EXISTS."""
        idling = await self.guard(self.client.idle_start())
        pushes = self.client.protocol.idle_queue
        ends = [asyncio.ensure_future(end) for end in (pushes.get(), until.wait())]
        try:
            first = asyncio.wait(ends, timeout=LONGEST_IDLE, return_when=asyncio.FIRST_COMPLETED)
            await self.guard(first, LONGEST_IDLE + self.server.timeout)
        finally:
            for end in ends:
                end.cancel()
        self.client.idle_done()
        await self.guard(idling)
        while not pushes.empty():
            pushes.get_nowait()

    async def close(self) -> None:
        if self.alive:
            with suppress(TransportError):
                await self.guard(self.client.logout(), 2)
        self.abort()

    def abort(self) -> None:
        self._lost.set()
        for task in (*self.client.tasks, *self.client.protocol.tasks):
            task.cancel()
        if self.client.protocol.transport:
            self.client.protocol.transport.abort()


def _string(text: str) -> str:
    """Return the text as IMAP writes it: in quotes if it is plain ASCII, or else as a literal."""
    if text.isascii() and text.isprintable():
        return str(quoted(text))
    return f"{{{len(text.encode())}}}\r\n{text}"
