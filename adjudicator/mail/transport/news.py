"""Posts to a newsgroup by NNTP. The library blocks, so each call runs in a thread."""

import asyncio
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from adjudicator.mail.transport.base import Rejected, Server

with warnings.catch_warnings():  # from Python 3.13 it comes from the package standard-nntplib
    warnings.simplefilter("ignore", DeprecationWarning)
    import nntplib


class NewsGroup:
    def __init__(self, server: Server, group: str) -> None:
        self.server, self.group = server, group

    async def post(self, message_id: str, raw: bytes) -> None:
        """Post an article. One that the server has already counts as posted."""

        def post(link: nntplib.NNTP) -> None:
            try:
                link.post(raw)
            except nntplib.NNTPTemporaryError as error:
                if not error.response.startswith("441"):
                    raise
                if not ("duplicate" in error.response.lower() or _has(link, message_id)):
                    raise Rejected(error.response, for_good=False) from None

        await self._run(post)

    async def check(self) -> None:
        """Raise `TransportError` unless we may post to the group. Nothing is posted."""

        def check(link: nntplib.NNTP) -> None:
            groups: list[Any] = link.list(self.group)[1]
            flags = [one.flag for one in groups if one.group == self.group]
            if not flags:
                raise self.server.failure("news", f"it has no group {self.group}")
            if flags[0] not in ("y", "m"):
                raise self.server.failure("news", f"{self.group} takes no posts")
            if (offered := link.getcapabilities()) and "POST" not in offered:
                why = "it lets us read, but not post; check 'username' and 'password'"
                raise self.server.failure("news", why)

        await self._run(check)

    async def _run(self, work: Callable[[nntplib.NNTP], None]) -> None:
        def run() -> None:
            with self._connected() as link:
                work(link)

        try:
            await asyncio.to_thread(run)
        except (nntplib.NNTPError, OSError, EOFError, ValueError) as error:
            raise self.server.failure("news", error) from error

    @contextmanager
    def _connected(self) -> Iterator[nntplib.NNTP]:
        server = self.server
        if server.security == "tls":
            link: nntplib.NNTP = nntplib.NNTP_SSL(
                server.host,
                server.port,
                ssl_context=server.tls(),
                readermode=True,
                timeout=server.timeout,
            )
        else:
            link = nntplib.NNTP(server.host, server.port, readermode=True, timeout=server.timeout)
        try:
            if server.security == "starttls":
                link.starttls(server.tls())
            if server.password:
                try:
                    link.login(server.username, server.password, usenetrc=False)
                except nntplib.NNTPError as error:
                    why = f"it refused {server.refused_login()} ({error})"
                    raise server.failure("news", why) from error
            yield link
        finally:
            with suppress(nntplib.NNTPError, OSError, EOFError):
                link.quit()


def _has(link: nntplib.NNTP, message_id: str) -> bool:
    try:
        link.stat(message_id)
    except nntplib.NNTPError:
        return False
    return True
