"""An earlier mail of ours, to be shown again inside a new one."""

import re
from email import message_from_bytes, policy
from typing import NamedTuple

from adjudicator.mail.keys import without_keys

# Whatever people wrote is escaped in our HTML, so only the layout's own tags can match.
_BODY = re.compile(r"<body[^>]*>(.*)</body>", re.DOTALL)
_BUTTONS = re.compile(r'<(div|p) class="reply".*?</\1>| href="mailto:[^"]*"', re.DOTALL)


class Copy(NamedTuple):
    subject: str
    text: str
    html: str
    images: dict[str, bytes]


def copy_of(raw: bytes) -> Copy:
    """Copy a mail without its key and buttons, so that it cannot be answered or lend a move."""
    message = message_from_bytes(raw, policy=policy.default)
    text, html = (
        without_keys(part.get_content()).replace("\r\n", "\n") if part else ""
        for part in (message.get_body(("plain",)), message.get_body(("html",)))
    )
    body = _BODY.search(html)
    images = {
        str(part["Content-ID"]).strip("<>"): part.get_content()
        for part in message.walk()
        if part["Content-ID"]
    }
    return Copy(str(message["Subject"]), text, _BUTTONS.sub("", body[1]) if body else "", images)
