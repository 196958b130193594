"""Finds the text of a mail among its parts."""

import re
from dataclasses import dataclass, field

from adjudicator.mail.keys import OUR_PICTURE
from adjudicator.mail.parse import limits
from adjudicator.mail.parse.attachments import is_spreadsheet
from adjudicator.mail.parse.decode import clean, to_text, unflow
from adjudicator.mail.parse.html import read_html
from adjudicator.mail.parse.mime import Part

_SIGNED = re.compile(r"(?m)^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash:.*\n)*+")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "pgp-keys", "vcard")


@dataclass
class Body:
    """The lines of the plain and HTML versions, and of attached text files.

    A part that has no twin, such as a gateway's banner, is in both versions. `html` is empty if
    there is no HTML at all. `html_text` is all of its text, seen or not.
    """

    plain: list[str] = field(default_factory=list)
    html: list[str] = field(default_factory=list)
    html_text: str = ""
    attached: list[str] = field(default_factory=list)
    has_picture: bool = False
    has_document: bool = False
    has_spreadsheet: bool = False
    encrypted: bool = False


def read_body(top: Part) -> Body:
    """Return the mail's text. Raise `Unreadable` past a limit.

    Attached mails are left unread, since what they say is not the sender's order.
    """
    collector = _Collector()
    body = collector.body
    body.plain, html = collector.versions(top)
    body.html = (html or [""]) if body.html_text.strip() else []
    return body


class _Collector:
    def __init__(self) -> None:
        self.body = Body()
        self._bytes = self._characters = self._lines = 0

    def versions(self, part: Part) -> tuple[list[str], list[str]]:
        """Return the part as a reader of plain text sees it, and as a reader of HTML does."""
        sealed = part.parameter("smime-type").lower()
        if part.kind == "multipart/encrypted" or "enveloped-data" in sealed:
            self.body.encrypted = True
            return [], []
        if not part.children:
            lines = self._leaf(part)
            return lines, lines
        found = [(child, *self.versions(child)) for child in part.children]
        if part.kind != "multipart/alternative":
            return [x for _, one, _ in found for x in one], [x for _, _, one in found for x in one]
        # The last is the richest. An empty twin counts for nothing, but one all struck out does.
        texts = [one for one in found if any(one[1]) or self._is_html(one[0])]
        return (texts[0][1], texts[-1][2]) if texts else ([], [])

    def _is_html(self, part: Part) -> bool:
        return bool(self.body.html_text.strip()) and any(p.kind == "text/html" for p in part.walk())

    def _leaf(self, part: Part) -> list[str]:
        body, kind, name = self.body, part.kind, part.file_name
        is_file = part.head.get_content_disposition() == "attachment"
        is_text = kind == "text/plain" or kind.startswith("multipart/")
        if kind.startswith("image/"):
            body.has_picture |= not name.startswith(OUR_PICTURE)
        elif is_spreadsheet(part):
            body.has_document = body.has_spreadsheet = True
        elif kind == "text/html" and not is_file:
            page = read_html(self._text(part))
            self._count(len(page.all_text), len(page.lines))
            body.html_text += page.all_text
            return [" ".join(clean(line).split()) for line in page.lines]
        elif is_text and not (is_file or name):
            return self._plain(part)
        elif len(part.content) <= limits.MOST_FILE_BYTES and (
            is_text or name.lower().endswith(".txt")
        ):
            body.attached += [*self._plain(part), ""]
        elif not kind.endswith(_SIGNATURES):
            body.has_document = True
        return []

    def _text(self, part: Part) -> str:
        self._bytes += len(part.content)
        limits.at_most(limits.MOST_TEXT_BYTES, self._bytes, "of text and HTML")
        return to_text(part.decoded(), part.parameter("charset"))

    def _count(self, characters: int, lines: int) -> None:
        self._characters, self._lines = self._characters + characters, self._lines + lines
        limits.at_most(limits.MOST_CHARACTERS, self._characters, "characters of text")
        limits.at_most(limits.MOST_LINES, self._lines, "lines")

    def _plain(self, part: Part) -> list[str]:
        text = self._text(part)
        self._count(len(text), 0)
        text = text.replace("\r\n", "\n")
        self._count(0, sum(map(text.count, "\r\n\u2028\u2029")))
        if part.parameter("format").lower() == "flowed":
            text = unflow(text, part.parameter("delsp").lower() == "yes")
        text = _without_signature(clean(text))
        self.body.encrypted |= text.lstrip().startswith("-----BEGIN PGP MESSAGE-----")
        return text.split("\n")


def _without_signature(text: str) -> str:
    """Return the content of a clear-signed OpenPGP text, and what stands before it."""
    if not (start := _SIGNED.search(text)):
        return text
    content = text[start.end() :].partition("\n-----BEGIN PGP SIGNATURE-----")[0]
    return text[: start.start()] + re.sub(r"(?m)^- ", "", content)
