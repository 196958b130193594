"""A mail that we send, as bytes."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.message import Message
from email.utils import format_datetime
from hashlib import sha256
from typing import NamedTuple

from adjudicator.mail.addresses import with_tag
from adjudicator.mail.headers import (
    SENDER_NAME,
    Mailbox,
    lines,
    multipart,
    part,
    text_part,
    with_headers,
)
from adjudicator.mail.keys import OUR_PICTURE


class Attachment(NamedTuple):
    """`kind` is a media type, such as text/html."""

    name: str
    kind: str
    content: bytes


@dataclass(frozen=True)
class Outgoing:
    """Without `html`, a mail is plain text. `images` gives its PNGs, by their content ids.

    Mails with the same `thread` all refer to one root, which is never sent and holds no key.
    """

    sender: str
    recipient: str
    key: str
    subject: str
    text: str
    html: str | None
    date: datetime
    name: str = ""
    thread: str | None = None
    plus_address: bool = True
    in_reply_to: str | None = None
    is_answer: bool = False
    headers: Mapping[str, str] = field(default_factory=dict)
    images: Callable[[], Mapping[str, bytes]] = dict
    attachments: Sequence[Attachment] = ()

    def to_bytes(self) -> bytes:
        """Write the mail. Its Message-ID is fixed, so one that is sent twice is seen to be one."""
        headers: dict[str, str | Mailbox] = {
            "From": Mailbox(SENDER_NAME, self.sender),
            # Spam filters count a bare address against a mail.
            "To": Mailbox(self.name or self.recipient.partition("@")[0], self.recipient),
            "Subject": self.subject,
            "Date": format_datetime(self.date),
            "Message-ID": f"<{self.key}@{self.sender.rpartition('@')[2]}>",
            "Auto-Submitted": "auto-replied" if self.is_answer else "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
            **self.headers,
        }
        if self.plus_address:
            headers["Reply-To"] = Mailbox(SENDER_NAME, with_tag(self.sender, self.key))
        parents = [self._root(self.thread)] if self.thread else []
        answered = [self.in_reply_to] if self.in_reply_to and "=?" not in self.in_reply_to else []
        if parents or answered:
            headers["In-Reply-To"] = (answered or parents)[0]
        if not self.plus_address:  # some providers replace the Message-ID, but keep References
            parents.append(f"<ref.{self.key}@{self.sender.rpartition('@')[2]}>")
        if parents or answered:
            headers["References"] = " ".join(parents + answered)
        return with_headers(headers, self._body())

    def _root(self, thread: str) -> str:
        digest = sha256(f"{self.sender} {thread}".encode()).hexdigest()[:24]
        return f"<thread.{digest}@{self.sender.rpartition('@')[2]}>"

    def _body(self) -> Message:
        body = text_part(self.text)
        if self.html:
            body = multipart("alternative", body, self._html_part(self.html))
        files = [_file(one, "attachment") for one in self.attachments]
        return multipart("mixed", body, *files) if files else body

    def _html_part(self, html: str) -> Message:
        page = part('text/html; charset="utf-8"', lines(html), "quoted-printable")
        pictures = []
        for number, (name, image) in enumerate(self.images().items(), 1):
            picture = _file(Attachment(f"{OUR_PICTURE}{number}.png", "image/png", image), "inline")
            picture["Content-ID"] = f"<{name}>"
            pictures.append(picture)
        return multipart('related; type="text/html"', page, *pictures) if pictures else page


def _file(file: Attachment, disposition: str) -> Message:
    made = part(file.kind, file.content, "base64")
    made.add_header("Content-Disposition", disposition, filename=file.name)
    return made


def list_id(name: str, sender: str) -> str:
    """Return a table's List-Id, as RFC 2919 has it."""
    label = re.sub(r"[^\w.-]", "-", f"{name}.{sender.replace('@', '.')}", flags=re.ASCII)
    return f"<{label}>"
