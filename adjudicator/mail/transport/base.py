"""What the worker asks of a way to fetch or send mail."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, Protocol

SPAM_FOLDER = r"(?i:(?:INBOX.)?(?:spam|junk|junk e-?mail|bulk|bulk mail))"

Cursor = dict[str, Any]
"""How far an inbox has been read. It is stored in one transaction with each mail."""


class TransportError(Exception):
    """The server or folder cannot be used just now. No mail is at fault."""


class Rejected(Exception):
    """The server will not take one mail, for now or for good."""

    def __init__(self, why: str, for_good: bool) -> None:
        super().__init__(why)
        self.for_good = for_good


class Blocked(TransportError):
    """The server refuses a mail for a reason that lies with our account or settings.

    If the reason `is_vague`, it may lie with the mail instead. `is_after_data` says that the whole
    mail had to be sent to learn of it.
    """

    is_vague = is_after_data = False


class Interrupted(TransportError):
    """The server broke off in the middle of a mail. If it always does, that mail may be why."""


class Unconfirmed(Interrupted):
    """The server may have the whole mail, so each new try may deliver a copy."""


@dataclass(frozen=True)
class Arrival:
    """`received` is when the mail server got it, where the transport knows.

    Spam, and mail that `is_older` than the judge's use of the mailbox, is wanted only with a key.
    """

    raw: bytes
    received: datetime | None = None
    is_spam: bool = False
    is_older: bool = False


Keep = Callable[[Arrival | None, Cursor], bool]
"""Stores the cursor, and the mail if it is wanted. Tells whether it was."""


class Tokens(Protocol):
    """A source of OAuth 2 access tokens."""

    def __call__(self) -> Awaitable[str]: ...

    def forget(self) -> None:
        """Drop the last token, which was refused."""


class Inbox(Protocol):
    name: str
    """Identifies the mailbox, so that another one gets a cursor of its own."""

    async def fetch(self, cursor: Cursor | None, keep: Keep) -> int:
        """Pass every new mail to `keep`, and only then mark it as read.

        Return how many mails are there, but cannot be read.
        """

    async def wait(self, poll_due: asyncio.Event) -> None:
        """Return when there may be new mail, or when the event is set."""

    async def close(self) -> None: ...


class Outbox(Protocol):
    async def send(self, sender: str, recipient: str, raw: bytes) -> None: ...

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Literal["tls", "starttls", "none"]
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    ca_file: Path | None = None
    timeout: float = 60
    tokens: Tokens | None = field(default=None, repr=False)

    def refused_login(self) -> str:
        """Return what to tell the operator, and have the next login get a new token."""
        if self.tokens is None:
            return "the login; check 'username' and 'password'"
        self.tokens.forget()
        return "the login; check 'username' and the scopes of the [oauth] token"

    def tls(self) -> ssl.SSLContext:
        """Return a context that checks the certificate's chain and name."""
        try:
            return ssl.create_default_context(cafile=self.ca_file)
        except ssl.SSLError:
            raise TransportError(f"ca_file {self.ca_file} has no certificate in PEM form") from None

    def failure(self, protocol: str, error: BaseException | str) -> TransportError:
        cause = error.__cause__ or error if isinstance(error, BaseException) else error
        if isinstance(cause, ssl.SSLCertVerificationError):
            why = f"its certificate is not trusted ({cause.verify_message})"
        elif isinstance(cause, ssl.SSLError):
            why = f"TLS failed ({cause.reason}); check 'port' and 'security'"
        elif isinstance(cause, TimeoutError) or isinstance(error, TimeoutError):
            why = f"no answer within {self.timeout:g} s; check 'port' and 'security'"
        elif isinstance(cause, ConnectionRefusedError):
            why = "the connection was refused"
        elif isinstance(cause, socket.gaierror):
            why = f"its name cannot be looked up ({cause.strerror}); check 'host'"
        elif "Malformed SMTP response" in str(error):
            why = "it does not speak SMTP; check 'port'"
        else:
            why = str(error) or type(error).__name__
        return TransportError(f"{protocol} server {self.host}:{self.port}: {why}")
