"""Tells mail that nobody typed, which gets no answer and gives no orders."""

import re
from collections.abc import Callable
from email.message import Message

from adjudicator.mail.decode import raw_header, words

_DAEMON = re.compile(r"(?:^|[<\s\"])(mailer-daemon|postmaster|no-?reply|do-?not-?reply)\b", re.I)
_AWAY_SUBJECT = re.compile(
    r"\W*(auto(matic|mated)?[ -]?(reply|respons)|out of (the )?office|abwesenheit"
    r"|automatische antwort|réponse automatique|respuesta automática)",
    re.IGNORECASE,
)
_ROBOT_HEADERS = (
    "X-Autoreply",
    "X-Autorespond",
    "X-MS-Exchange-Inbox-Rules-Loop",
    "X-Apple-Action",
)


def _has_part(message: Message, prefix: str) -> bool:
    return any(part.get_content_type().startswith(prefix) for part in message.walk())


SIGNS: dict[str, Callable[[Message], object]] = {
    "it is a delivery or read report": lambda m: m.get_content_type() == "multipart/report",
    "it is marked as automatic": lambda m: (
        not re.match(r"no\b|$", raw_header(m, "Auto-Submitted").lower())
        or any(name in m for name in _ROBOT_HEADERS)
    ),
    "it has no return path": lambda m: raw_header(m, "Return-Path").startswith("<>"),
    "it is from a mail system": lambda m: _DAEMON.search(raw_header(m, "From")),
    "it is list or bulk mail": lambda m: (
        "List-Id" in m or raw_header(m, "Precedence").lower() in ("bulk", "junk", "list")
    ),
    "its subject is an automatic reply's": lambda m: _AWAY_SUBJECT.match(
        words(raw_header(m, "Subject"))
    ),
    "it is a reaction": lambda m: _has_part(m, "text/vnd.google.email-reaction"),
}


def why_robot(message: Message, first_line: str) -> str | None:
    """The first sign that the mail is a robot's, if there is one."""
    if first_line.endswith(" reacted to your message:"):
        return "it is a reaction"
    return next((sign for sign, shows in SIGNS.items() if shows(message)), None)
