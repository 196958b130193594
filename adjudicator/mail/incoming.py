"""A mail that has come in."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from email import message_from_bytes
from hashlib import sha256

from adjudicator.mail import quotes
from adjudicator.mail.addresses import split_address
from adjudicator.mail.body import Body, read_body
from adjudicator.mail.decode import raw_header, words
from adjudicator.mail.echo import Echo
from adjudicator.mail.keys import find_keys
from adjudicator.mail.robots import why_robot

MOST_KEYS = 20

_ANSWER = re.compile(r"(\[[^]]*\] ?)*(re|aw|sv|vs|antw|odp|res?|r|fwd?|wg|tr)(\[\d+\])? ?:", re.I)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


@dataclass(frozen=True)
class Incoming:
    """`keys` are ours that it carries, likeliest first. `robot` says why it seems automatic."""

    sender: str | None
    name: str
    subject: str
    message_id: str | None
    is_reply: bool
    keys: list[str]
    robot: str | None
    fingerprint: str
    body: Body

    def typed(self, sent: Sequence[bytes], is_order: Callable[[str], bool]) -> list[str]:
        """The lines that the sender typed. `sent` are the mails of ours that it may quote.

        HTML comes first, since only there are the sender's line breaks sure to be the sender's.
        Attached text files count only if the mail itself has no order.
        """
        reader = quotes.Reader(Echo(sent), self.sender or "", is_order)
        lines = reader.typed(self.body.html)
        if not any(lines):
            lines = quotes.rejoin(reader.typed(self.body.plain), is_order)
        if self.body.attached and not any(map(is_order, lines)):
            lines += reader.typed(self.body.attached)
        return lines


def read_mail(raw: bytes) -> Incoming:
    message = message_from_bytes(raw.removeprefix(b"\xef\xbb\xbf"))
    body = read_body(message)
    name, sender = split_address(raw_header(message, "From")) or ("", None)
    subject = words(raw_header(message, "Subject"))
    message_id = _MESSAGE_ID.search(raw_header(message, "Message-ID"))
    parent = raw_header(message, "In-Reply-To")
    recipients = " ".join(raw_header(message, n) for n in ("To", "Cc", "Delivered-To"))
    text = "\n".join(body.plain + body.html + body.attached)
    keys = [
        *find_keys(f"{parent} {recipients}"),
        *reversed(find_keys(raw_header(message, "References"))),
        *find_keys(text),
    ]
    # A mail without a Message-ID is told from a second one like it by its date and its keys.
    identity = message_id[0] if message_id else f"{raw_header(message, 'Date')} {keys} {subject}"
    content = f"{sender}\n{identity}\n{text.strip()}"
    return Incoming(
        sender=sender,
        name=words(name),
        subject=subject,
        message_id=message_id[0] if message_id else None,
        is_reply=bool(parent or _ANSWER.match(subject)),
        keys=list(dict.fromkeys(keys))[:MOST_KEYS],
        robot=why_robot(message, next(filter(str.strip, body.plain or body.html), "").strip()),
        fingerprint=sha256(content.encode()).hexdigest(),
        body=body,
    )
