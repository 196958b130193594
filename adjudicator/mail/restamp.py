"""Brings a queued mail up to date just before it is sent."""

from datetime import datetime
from email import message_from_bytes, policy
from email.utils import format_datetime

# Folding at 78 would turn a long Message-ID in References into an encoded word.
WIRE = policy.SMTP.clone(max_line_length=998)


def restamp(raw: bytes, old: str, new: str, date: datetime) -> bytes:
    """The mail with a new date, and with `new` in place of the first `old` in each text part."""
    message = message_from_bytes(raw, policy=WIRE.clone(utf8=not raw.isascii()))
    message.replace_header("Date", format_datetime(date))
    for subtype in ("plain", "html"):
        if part := message.get_body((subtype,)):
            text, encoding = part.get_content(), str(part["Content-Transfer-Encoding"])
            part.set_content(text.replace(old, new, 1), subtype=subtype, cte=encoding)
    return message.as_bytes()
