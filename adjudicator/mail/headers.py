"""Writes the headers of all that we send, so that nobody's words can be more than text in them."""

from collections.abc import Mapping
from email import policy
from email.header import Header
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage, MIMEPart
from email.utils import formataddr
from functools import cache
from typing import NamedTuple

from adjudicator.mail.addresses import normal

SENDER_NAME = "Adjudicator"
LONGEST_TEXT = 900  # characters, so that a header fits in the longest line of a mail
LINE = 76  # characters in a line of encoded words or of encoded content


class _Registry(HeaderRegistry):
    """Left to itself, the library makes a new class for each header of each part."""

    __getitem__ = cache(HeaderRegistry.__getitem__)


# The library's own folding would encode a long Message-ID, and so break the thread.
POLICY = policy.SMTP.clone(max_line_length=LINE, refold_source="none", header_factory=_Registry())


class Mailbox(NamedTuple):
    name: str
    address: str


Headers = Mapping[str, str | Mailbox]


def with_headers(headers: Headers, body: MIMEPart) -> bytes:
    """Return the whole message."""
    message = EmailMessage(POLICY)
    for name, value in {**headers, "MIME-Version": "1.0"}.items():
        written = _mailbox(name, value) if isinstance(value, Mailbox) else _text(name, value)
        # Only an address can still be other than ASCII, and that goes as UTF-8 (RFC 6532).
        message.set_raw(name, written.encode().decode("ascii", "surrogateescape"))
    return message.as_bytes().removesuffix(b"\r\n") + body.as_bytes()


def text_part(text: str, encoding: str = "quoted-printable") -> MIMEPart:
    """Return plain text as a part. It has that transfer encoding only if it is not ASCII."""
    part = MIMEPart(POLICY)
    part.set_content(text, cte="7bit" if text.isascii() else encoding)
    return part


def _text(header: str, text: str) -> str:
    """Return the text in one line, or in encoded words if it is not ASCII."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    # A reader would decode the like of =?utf-8?q?=0A?= into a line break.
    text = text.replace("=?", "= ?")[:LONGEST_TEXT]
    if text.isascii():
        return text
    return Header(text, "utf-8", LINE, header).encode()


def _mailbox(header: str, mailbox: Mailbox) -> str:
    name, address = _text(header, mailbox.name), normal(mailbox.address)
    if name.startswith("=?"):
        return f"{name}\n <{address}>"
    return formataddr((name, address)) if address.isascii() else f"<{address}>"
