"""A mail that has come in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256

from adjudicator.mail.addresses import normal, split_address, without_tag
from adjudicator.mail.keys import find_keys, without_keys
from adjudicator.mail.parse import limits, mime
from adjudicator.mail.parse.body import Body, read_body
from adjudicator.mail.parse.decode import clean, raw_header, words
from adjudicator.mail.parse.robots import MARKED, Sign, robot_sign
from adjudicator.mail.posts import find_post_ids
from adjudicator.mail.quotes import misplaced
from adjudicator.mail.quotes.echo import Echo, words_of
from adjudicator.mail.quotes.headings import ADDRESS
from adjudicator.mail.quotes.reader import Reader, Syntax, rejoin

MOST_KEYS = 20
LONGEST_SUBJECT = 1000

_RECIPIENTS = ("To", "Cc", "Delivered-To", "X-Original-To")
_ANSWER = re.compile(r"(\[[^]]*\] ?)*(re|aw|sv|vs|antw|odp|res?|r|fwd?|wg|tr)(\[\d+\])? ?:", re.I)
_UNSUBSCRIBE = re.compile(r"unsubscribe(?: key-\.\.\.)?", re.IGNORECASE)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


@dataclass(frozen=True)
class Incoming:
    """`keys` are ours that it carries, and the `parent_keys` among them are in the headers
    that name the very mail that it answers. `robot` says why it seems automatic.

    `too_large` tells the sender which limit it is past; then only its headers have been read.
    One that `answers_post` stands in the thread of a public report.
    """

    sender: str | None
    name: str
    subject: str
    message_id: str | None
    is_reply: bool
    keys: list[str]
    robot: Sign | None
    fingerprint: str
    body: Body
    too_large: str | None
    raw: bytes = field(repr=False)
    parent_keys: Sequence[str] = ()
    recipients: str = ""
    written_to: Sequence[str] = ()
    """The addresses in To and Cc, each also without its tag."""
    answers_post: bool = False

    def typed(self, sent: Sequence[bytes], syntax: Syntax) -> list[str]:
        """Return the lines that the sender typed. `sent` are the mails of ours that it may quote.

        HTML comes first, since only there are the sender's line breaks sure to be the sender's.
        Attached text files count only if the mail itself has no order. Raises `Unreadable`.
        """
        if self.too_large:
            raise limits.Unreadable(self.too_large)
        body, syntax = self.body, syntax._replace(is_order=cache(syntax.is_order))
        reader = Reader(Echo(sent), self.sender or "", syntax)
        if body.html:
            lines = _few(reader.typed(body.html))
            if body.plain != body.html:
                _check_twin(reader, body)
        else:
            lines = rejoin(_few(reader.typed(body.plain)), syntax)
        if body.attached and not any(map(syntax.is_order, lines)):
            lines += _few(reader.typed(body.attached))
        return lines

    def misplaced(self, sent: Sequence[bytes], syntax: Syntax) -> tuple[list[str], list[str]]:
        """Return the typed lines with the signature's, and an example edited in the quote."""
        echo, lines = Echo(sent), self.body.html or self.body.plain
        unsigned = misplaced.under_signature(lines)
        below = Reader(echo, self.sender or "", syntax).typed(unsigned) if unsigned != lines else []
        return below[: limits.MOST_TYPED_LINES], misplaced.in_quote(lines, echo, syntax.is_order)


def _few(lines: list[str]) -> list[str]:
    count = sum(1 for line in lines for part in line.split("\n") if part)
    limits.at_most(limits.MOST_TYPED_LINES, count, "lines of your own")
    return lines


def _check_twin(reader: Reader, body: Body) -> None:
    """Refuse a plain version that gives an order which the HTML version lacks."""
    in_html = "".join(words_of(clean(body.html_text) + "\n".join(body.html)))
    for line in _few(reader.typed(body.plain)):
        # The plain version numbers lists, and spells out links and pictures.
        start = words_of(re.split(r"[\[<]", line.lstrip("0123456789"))[0])[:8]
        if "".join(start) not in in_html and reader.syntax.is_order(line):
            raise limits.Unreadable(
                f"Your mail has a plain and an HTML version, and they differ: only the plain one "
                f"says '{line[:100]}'. Type your orders again in a new reply."
            )


def _both_ends(keys: list[str]) -> list[str]:
    """Keep the first and last keys, since the newest mail of a quoted thread is at one end."""
    half = MOST_KEYS // 2
    return keys if len(keys) <= MOST_KEYS else keys[:half] + keys[-half:]


def read_mail(raw: bytes) -> Incoming:
    top = mime.top_part(raw)
    message, too_large = top.head, None
    try:
        mime.split(top, len(raw))
        body = read_body(top)
    except limits.Unreadable as why:
        body, too_large = Body(), str(why)
    name, sender = split_address(raw_header(message, "From")) or ("", None)
    subject = words(raw_header(message, "Subject")[:LONGEST_SUBJECT])
    message_id = _MESSAGE_ID.search(raw_header(message, "Message-ID"))
    parent = raw_header(message, "In-Reply-To")
    addressees = f"{raw_header(message, 'To')} {raw_header(message, 'Cc')}"
    named = [normal(one) for one in ADDRESS.findall(addressees)]
    recipients = " ".join(raw_header(message, n) for n in _RECIPIENTS)
    text = "\n".join(body.plain + body.html + body.attached)
    keys = [
        *(parent_keys := find_keys(f"{parent} {recipients}")),
        *reversed(find_keys(raw_header(message, "References"))),
        *find_keys(f"{subject}\n{text}"),
    ]
    # A mail without a Message-ID is told from a second one like it by its date and its keys.
    identity = message_id[0] if message_id else f"{raw_header(message, 'Date')} {keys} {subject}"
    content = f"{sender}\n{identity}\n{text.strip()}"
    mail = Incoming(
        sender=sender,
        name=words(name),
        subject=without_keys(subject),
        message_id=message_id[0] if message_id else None,
        is_reply=bool(parent or _ANSWER.match(subject)),
        keys=_both_ends(list(dict.fromkeys(keys))),
        parent_keys=parent_keys,
        robot=robot_sign(top, next(filter(str.strip, body.plain or body.html), "").strip()),
        fingerprint=sha256(content.encode()).hexdigest(),
        body=body,
        too_large=too_large,
        raw=raw,
        recipients=recipients.lower(),
        written_to=[*named, *map(without_tag, named)],
        answers_post=bool(find_post_ids(parent + raw_header(message, "References"))),
    )
    return _as_button(mail, "X-Apple-Unsubscribe" in message)


def _as_button(mail: Incoming, is_from_apple: bool) -> Incoming:
    """Return the mail of an Unsubscribe button as that one command, and any other mail as it is.

    A person pressed the button, although their program may mark the mail as automatic and add a
    sentence of its own.
    """
    if not (is_from_apple or _UNSUBSCRIBE.fullmatch(mail.subject)):
        return mail
    mail = replace(mail, subject="unsubscribe")
    if is_from_apple or (mail.keys and mail.robot == MARKED):
        return replace(mail, robot=None, body=Body(), is_reply=False)
    return mail


def envelope(raw: bytes) -> tuple[str | None, str]:
    """Return the sender and subject, even of a mail whose reading fails."""
    try:
        mail = read_mail(limits.cut(raw))
    except Exception:
        return None, ""
    return mail.sender, mail.subject[:200]
