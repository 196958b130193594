"""Writes mail the way a mail program does."""

from base64 import b64encode
from collections.abc import Sequence
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid


def opened(raw: bytes) -> EmailMessage:
    return message_from_bytes(raw, policy=policy.default)


def text_of(mail: EmailMessage, subtype: str = "plain") -> str:
    part = mail.get_body((subtype,))
    return str(part.get_content()).replace("\r\n", "\n") if part else ""


def with_pictures(html: str, mail: EmailMessage) -> str:
    """Put a mail's pictures into its HTML, so that it can be a page of its own."""
    for part in mail.walk():
        if name := part["Content-ID"]:
            picture = f"data:image/png;base64,{b64encode(part.get_content()).decode()}"
            html = html.replace(f"cid:{name.strip('<>')}", picture)
    return html


def new_mail(sender: str, to: str, subject: str, text: str) -> EmailMessage:
    mail = EmailMessage(policy=policy.SMTP)
    mail["From"], mail["To"], mail["Subject"] = sender, to, subject
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="client.test")
    mail.set_content(text, cte="8bit")
    return mail


def reply(original: EmailMessage, sender: str, lines: Sequence[str]) -> EmailMessage:
    """Return what pressing Reply and typing `lines` sends."""
    quoted = "".join(f"> {line}\n" for line in text_of(original).splitlines())
    text = "\n".join([*lines, "", f"On {original['Date']}, the judge wrote:", quoted])
    to = str(original["Reply-To"] or original["From"])
    mail = new_mail(sender, to, f"Re: {original['Subject']}", text)
    mail["In-Reply-To"] = mail["References"] = original["Message-ID"]
    return mail
