"""Writes the headers and parts of all that we send, in which nobody's words are more than text."""

import secrets
from base64 import encodebytes
from binascii import b2a_qp
from collections.abc import Callable, Mapping
from email import policy
from email.header import Header
from email.message import EmailMessage, Message
from email.utils import formataddr
from typing import NamedTuple

from adjudicator.mail.addresses import normal

SENDER_NAME = "Adjudicator"
LONGEST_TEXT = 900  # characters, so that a header fits in the longest line of a mail
LINE = 76  # characters in a line of encoded words or of encoded content


# The library's own folding would encode a long Message-ID, and so break the thread.
_POLICY = policy.SMTP.clone(max_line_length=LINE, refold_source="none")


# The newer policy would parse each part's headers, and encode in Python, at five times the cost.
_PARTS = policy.compat32.clone(linesep="\r\n", max_line_length=0, mangle_from_=False)
_ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    "7bit": bytes,
    "8bit": bytes,
    "base64": encodebytes,
    "quoted-printable": b2a_qp,
}


class Mailbox(NamedTuple):
    name: str
    address: str


Headers = Mapping[str, str | Mailbox]


def with_headers(headers: Headers, body: Message) -> bytes:
    """Return the whole message."""
    message = EmailMessage(_POLICY)
    for name, value in {**headers, "MIME-Version": "1.0"}.items():
        written = _mailbox(name, value) if isinstance(value, Mailbox) else _text(name, value)
        # Only an address can still be other than ASCII, and that goes as UTF-8 (RFC 6532).
        message.set_raw(name, written.encode().decode("ascii", "surrogateescape"))
    return message.as_bytes().removesuffix(b"\r\n") + body.as_bytes()


def part(kind: str, content: bytes, encoding: str) -> Message:
    """Return a part of that media type, in that transfer encoding."""
    made = Message(_PARTS)
    made["Content-Type"], made["Content-Transfer-Encoding"] = kind, encoding
    made.set_payload(_ENCODERS[encoding](content))
    return made


def text_part(text: str, encoding: str = "quoted-printable") -> Message:
    """Return plain text as a part. It has that transfer encoding only if it is not ASCII."""
    return part('text/plain; charset="utf-8"', lines(text), "7bit" if text.isascii() else encoding)


def lines(text: str) -> bytes:
    """Return the text as UTF-8, with each line ended as in a mail."""
    return b"\r\n".join(text.encode().splitlines()) + b"\r\n"


def multipart(kind: str, *parts: Message) -> Message:
    """Join parts. A random boundary saves the library a search through all of them."""
    made = Message(_PARTS)
    made["Content-Type"] = f'multipart/{kind};\n boundary="=_{secrets.token_hex(12)}"'
    for one in parts:
        made.attach(one)
    return made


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
