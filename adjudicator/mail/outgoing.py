"""A mail that we send, as bytes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, formataddr
from typing import NamedTuple

from adjudicator.mail.addresses import with_tag

SENDER_NAME = "Adjudicator"
OUR_PICTURE = "adjudicator-"  # begins its file name, by which it is known in a quote

# Folding at 78 would turn a long Message-ID in References into an encoded word.
WIRE = policy.SMTP.clone(max_line_length=998)


class Attachment(NamedTuple):
    """`kind` is a media type, such as text/html."""

    name: str
    kind: str
    content: bytes


@dataclass(frozen=True)
class Outgoing:
    """Without `html`, a mail is plain text. `images` are its PNGs, by their content ids."""

    sender: str
    recipient: str
    key: str
    subject: str
    text: str
    html: str | None
    date: datetime
    plus_address: bool = True
    in_reply_to: str | None = None
    is_answer: bool = False
    headers: Mapping[str, str] = field(default_factory=dict)
    images: Mapping[str, bytes] = field(default_factory=dict)
    attachments: Sequence[Attachment] = ()

    def to_bytes(self) -> bytes:
        """The Message-ID is fixed here, so a mail that is sent twice can be seen to be one."""
        message = EmailMessage()
        message["From"] = formataddr((SENDER_NAME, self.sender))
        message["To"] = self.recipient
        if self.plus_address:
            message["Reply-To"] = formataddr((SENDER_NAME, with_tag(self.sender, self.key)))
        # The library would decode a name like =?utf-8?q?=0A?= into a line break of the header.
        message["Subject"] = self.subject.replace("=?", "= ?")
        message["Date"] = format_datetime(self.date)
        message["Message-ID"] = f"<{self.key}@{self.sender.rpartition('@')[2]}>"
        if self.in_reply_to and "=?" not in self.in_reply_to:
            message["In-Reply-To"] = message["References"] = self.in_reply_to
        message["Auto-Submitted"] = "auto-replied" if self.is_answer else "auto-generated"
        message["X-Auto-Response-Suppress"] = "OOF, AutoReply, RN, NRN"
        for name, value in self.headers.items():
            message[name] = value
        message.set_content(self.text, cte="7bit" if self.text.isascii() else "quoted-printable")
        if self.html:
            self._add_html(message)
        for name, kind, content in self.attachments:
            message.add_attachment(content, *kind.split("/"), filename=name)
        return message.as_bytes(policy=WIRE.clone(utf8=not self.recipient.isascii()))

    def _add_html(self, message: EmailMessage) -> None:
        message.add_alternative(self.html, subtype="html", cte="quoted-printable")
        *_, part = message.iter_parts()
        for number, (name, image) in enumerate(self.images.items(), 1):
            file = f"{OUR_PICTURE}{number}.png"
            part.add_related(
                image, "image", "png", cid=f"<{name}>", disposition="inline", filename=file
            )
        if self.images:
            part.set_param("type", "text/html")
