"""A mail that we send, as bytes."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.message import MIMEPart
from email.utils import format_datetime
from hashlib import sha256
from typing import NamedTuple

from adjudicator.mail.addresses import with_tag
from adjudicator.mail.headers import POLICY, SENDER_NAME, Mailbox, text_part, with_headers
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

    def _body(self) -> MIMEPart:
        body = text_part(self.text)
        if self.html:
            body.make_alternative(_boundary())
            body.attach(self._html_part(self.html))
        for name, kind, content in self.attachments:
            body.add_attachment(content, *kind.split("/"), filename=name)
        return body

    def _html_part(self, html: str) -> MIMEPart:
        part = MIMEPart(POLICY)
        part.set_content(html, "html", cte="quoted-printable")
        if images := self.images():
            part.make_related(_boundary())
            part.set_param("type", "text/html")
        for number, (name, image) in enumerate(images.items(), 1):
            file = f"{OUR_PICTURE}{number}.png"
            part.add_related(
                image, "image", "png", cid=f"<{name}>", disposition="inline", filename=file
            )
        return part


def _boundary() -> str:
    """Return one at random, which saves the library a search through the whole mail."""
    return f"=_{secrets.token_hex(12)}"


def list_id(name: str, sender: str) -> str:
    """Return a table's List-Id, as RFC 2919 has it."""
    label = re.sub(r"[^\w.-]", "-", f"{name}.{sender.replace('@', '.')}", flags=re.ASCII)
    return f"<{label}>"
