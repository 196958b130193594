"""Finds the text of a mail among its parts."""

import re
from dataclasses import dataclass, field
from email.message import Message

from adjudicator.mail.decode import clean, part_text
from adjudicator.mail.markup import html_lines

_SIGNED = re.compile(r"\A\s*-----BEGIN PGP SIGNED MESSAGE-----\n(?:.+\n)*\n")


@dataclass
class Body:
    """The lines of the plain and HTML versions, and of attached text files."""

    plain: list[str] = field(default_factory=list)
    html: list[str] = field(default_factory=list)
    attached: list[str] = field(default_factory=list)
    has_picture: bool = False
    encrypted: bool = False


def read_body(message: Message) -> Body:
    """Attached mails are left unread: what they say is not the sender's order."""
    body, parts = Body(), [message]
    while parts:
        part = parts.pop()
        kind = part.get_content_type()
        is_file = part.get_content_disposition() == "attachment"
        if kind == "multipart/encrypted" or "enveloped-data" in str(part.get_param("smime-type")):
            body.encrypted = True
        elif kind.startswith("multipart/") and isinstance(children := part.get_payload(), list):
            parts += [child for child in reversed(children) if isinstance(child, Message)]
        elif kind.startswith("image/"):
            body.has_picture = True
        elif kind == "text/html" and not is_file:
            body.html += [clean(line) for line in html_lines(part_text(part))]
        elif kind == "text/plain":
            text = _without_signature(clean(part_text(part)))
            body.encrypted |= text.lstrip().startswith("-----BEGIN PGP MESSAGE-----")
            (body.attached if is_file else body.plain).extend(text.split("\n"))
    return body


def _without_signature(text: str) -> str:
    """The content of a clear-signed OpenPGP text."""
    if not (start := _SIGNED.match(text)):
        return text
    content = text[start.end() :].partition("\n-----BEGIN PGP SIGNATURE-----")[0]
    return re.sub(r"(?m)^- ", "", content)
