"""A mail that we send, as bytes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, formataddr

from adjudicator.mail.addresses import with_tag

SENDER_NAME = "Adjudicator"

# Folding at 78 would turn a long Message-ID in References into an encoded word.
WIRE = policy.SMTP.clone(max_line_length=998)


@dataclass(frozen=True)
class Outgoing:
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
            message.add_alternative(self.html, subtype="html", cte="quoted-printable")
        return message.as_bytes(policy=WIRE.clone(utf8=not self.recipient.isascii()))
