"""Sends mail over SMTP connections, which are opened when they are needed."""

import asyncio
from contextlib import suppress

import aiosmtplib

from adjudicator.mail.addresses import normal
from adjudicator.mail.transport.base import (
    Interrupted,
    Rejected,
    Server,
    TransportError,
    Unconfirmed,
)
from adjudicator.mail.transport.refusals import refusal

# Times the timeout, for the answer to a whole mail. RFC 5321 asks for ten minutes there.
AFTER_THE_MAIL = 10
_BROKEN_OFF = (aiosmtplib.SMTPServerDisconnected, aiosmtplib.SMTPTimeoutError)


class SmtpOutbox:
    """It has one connection, and opens another only for a mail that comes while all are busy."""

    def __init__(self, server: Server) -> None:
        self.server, self._is_full = server, False
        self._all = [_Connection(server)]
        self._free: asyncio.Queue[_Connection] = asyncio.LifoQueue()
        self._free.put_nowait(self._all[0])

    async def send(self, sender: str, recipient: str, raw: bytes) -> None:
        connection = await self._one_more() or await self._free.get()
        try:
            await connection.send(sender, recipient, raw)
        except TransportError:
            if connection is not self._all[0]:  # it is opened anew by `_one_more`, if at all
                self._all.remove(connection)
                await connection.close()
            raise
        finally:
            if connection in self._all:
                self._free.put_nowait(connection)

    async def _one_more(self) -> "_Connection | None":
        if self._is_full or not self._free.empty():
            return None
        connection = _Connection(self.server)
        try:
            if (client := await connection.connect()).is_ehlo_or_helo_needed:
                await client.ehlo()
        except (TransportError, aiosmtplib.SMTPException, OSError):
            await connection.close()
            self._is_full = True  # the server may allow no more
            return None
        self._all.append(connection)
        return connection

    async def try_recipient(self, sender: str, recipient: str) -> None:
        """Raise `TransportError` unless the server would take a mail to that address."""
        await _Connection(self.server).try_recipient(sender, recipient)

    async def close(self) -> None:
        for connection in self._all:
            await connection.close()
        self._all, self._free, self._is_full = self._all[:1], asyncio.LifoQueue(), False
        self._free.put_nowait(self._all[0])


class _Connection:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._client: aiosmtplib.SMTP | None = None

    async def connect(self) -> aiosmtplib.SMTP:
        server = self.server
        self._client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            username=server.username if server.password or server.tokens else None,
            password=None if server.tokens else server.password,
            oauth_token_generator=server.tokens,
            # Left to itself, the library would send the password in clear if TLS is not offered.
            use_tls=server.security == "tls",
            start_tls=server.security == "starttls",
            tls_context=None if server.security == "none" else server.tls(),
            timeout=server.timeout,
        )
        try:
            async with asyncio.timeout(server.timeout):
                await self._client.connect()
        except aiosmtplib.SMTPAuthenticationError as error:
            self._drop()
            why = f"it refused {server.refused_login()} ({error.message})"
            raise server.failure("SMTP", why) from error
        except BaseException:
            self._drop()  # it may be connected, yet not logged in
            raise
        return self._client

    async def send(self, sender: str, recipient: str, raw: bytes) -> None:
        recipient = normal(recipient)
        options = [] if f"{sender}{recipient}".isascii() else ["SMTPUTF8"]
        try:
            await self._hand_over(await self._begin(sender, options), recipient, raw)
        except (aiosmtplib.SMTPException, OSError) as error:
            self._drop()
            raise self.server.failure("SMTP", error) from error

    async def _begin(self, sender: str, options: list[str]) -> aiosmtplib.SMTP:
        client = self._client
        if client and client.is_connected and not options:
            # The server may have hung up unnoticed while we had nothing to send.
            with suppress(aiosmtplib.SMTPServerDisconnected):
                await client.mail(sender)
                return client
        await self.close()
        client = await self.connect()
        if client.is_ehlo_or_helo_needed and options:
            await client.ehlo()
        if options and not client.supports_extension("smtputf8"):
            raise Rejected("The server takes no address with such letters.", for_good=True)
        await client.mail(sender, options=options, encoding="utf-8")
        return client

    async def _hand_over(self, client: aiosmtplib.SMTP, recipient: str, raw: bytes) -> None:
        broken: type[Interrupted] = Interrupted
        try:
            await client.rcpt(recipient, encoding="utf-8")
            broken = Unconfirmed
            await client.data(raw, timeout=AFTER_THE_MAIL * self.server.timeout)
        except _BROKEN_OFF as error:
            self._drop()
            raise broken(self.server.failure("SMTP", error)) from error
        except (aiosmtplib.SMTPRecipientRefused, aiosmtplib.SMTPDataError) as error:
            try:
                await client.rset()
            except (aiosmtplib.SMTPException, OSError):
                self._drop()
            raise refusal(self.server, error.code, error.message, broken is Unconfirmed) from error

    async def try_recipient(self, sender: str, recipient: str) -> None:
        try:
            client = await self.connect()
            await client.mail(sender)
            await client.rcpt(recipient)
        except (aiosmtplib.SMTPException, OSError) as error:
            raise self.server.failure("SMTP", error) from error
        finally:
            await self.close()

    def _drop(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    async def close(self) -> None:
        if self._client and self._client.is_connected:
            with suppress(aiosmtplib.SMTPException, OSError):
                await self._client.quit(timeout=2)
        self._drop()
