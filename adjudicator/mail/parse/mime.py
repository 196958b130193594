"""Takes a mail apart, within the limits.

The standard parser keeps every line of every photo, and tries each against every open boundary.
So it gets only the headers, and parts are found by searching the bytes where they lie.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import Message
from email.parser import BytesHeaderParser
from itertools import islice

from adjudicator.mail.parse import limits

LONGEST_MIME_HEADER = 2000  # the standard library reads parameters in quadratic time

_BLANK_LINE = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"[!-9;-~]+:")
_OLD_FIELD = re.compile(rb"(?m)^([!-9;-~]{1,78})[ \t]{1,78}:")


@dataclass
class Part:
    """`content` is a view into the mail, still in its transfer encoding."""

    head: Message
    content: memoryview
    children: list["Part"] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.head.get_content_type()

    @property
    def file_name(self) -> str:
        return self.parameter("filename", "content-disposition") or self.parameter("name")

    def parameter(self, name: str, header: str = "content-type") -> str:
        try:
            value = self.head.get_param(name, "", header)
        except (TypeError, ValueError):  # RFC 2231 pieces that do not fit together
            return ""
        return value[2] if isinstance(value, tuple) else value

    def decoded(self) -> bytes:
        leaf = Message()
        encoding = self.head.get("Content-Transfer-Encoding", "")
        leaf["Content-Transfer-Encoding"] = encoding = str(encoding).strip().lower()
        if encoding not in ("base64", "quoted-printable"):
            return bytes(self.content)
        content = bytes(self.content)
        if encoding == "base64":
            content = content.translate(None, b"\r\n")
        leaf.set_payload(content.decode("ascii", "surrogateescape"))
        payload = leaf.get_payload(decode=True)
        return payload if isinstance(payload, bytes) else b""

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


def top_part(raw: bytes) -> Part:
    """Read a mail's headers. This never fails, so that any mail's sender can be told."""
    skipped = re.match(rb"(?:\xef\xbb\xbf)?[\r\n]*", raw)
    return _part(memoryview(raw)[skipped.end() if skipped else 0 :])


def _part(data: memoryview) -> Part:
    start = bytes(data[: limits.MOST_HEADER_BYTES])
    blank = _BLANK_LINE.search(start)
    head = _OLD_FIELD.sub(rb"\1:", start[: blank.end()] if blank else start)
    if not (_FIELD.match(head) or head.startswith(b"From ")):
        return Part(Message(), data)
    message = BytesHeaderParser().parsebytes(head)
    for name in ("Content-Type", "Content-Disposition"):
        if name in message:
            message.replace_header(name, str(message[name])[:LONGEST_MIME_HEADER])
    # Text that follows the headers with no blank line is the start of the content.
    stray = len(getattr(message, "_payload", "") or "")
    return Part(message, data[(blank.end() if blank else len(start)) - stray :])


def split(top: Part, size: int) -> None:
    """Find the parts of a mail of `size` bytes. Attached mails stay whole. Raises `Unreadable`."""
    is_cut = limits.CUT.partition(b":")[0].decode() in top.head
    limits.at_most(limits.MOST_BYTES, limits.MOST_BYTES + 1 if is_cut else size, "for a mail")
    count, header_bytes, waiting = 1, size - len(top.content), [(top, 0)]
    while waiting:
        part, depth = waiting.pop()
        limits.at_most(limits.MOST_HEADER_BYTES, header_bytes + 1, "of headers")
        limits.at_most(limits.DEEPEST_PART, depth, "levels of parts within parts")
        for piece in islice(_pieces(part), limits.MOST_PARTS):
            child = _part(piece)
            count, header_bytes = count + 1, header_bytes + len(piece) - len(child.content)
            limits.at_most(limits.MOST_PARTS, count, "parts")
            limits.at_most(limits.MOST_HEADER_BYTES, header_bytes + 1, "of headers")
            part.children.append(child)
            waiting.append((child, depth + 1))


def _pieces(part: Part) -> Iterator[memoryview]:
    boundary = part.parameter("boundary").rstrip()
    if not (part.kind.startswith("multipart/") and boundary):
        return
    mark = b"--" + re.escape(boundary.encode("ascii", "replace")) + rb"(--)?[ \t]*+(?=\r?\n|\Z)"
    content = part.content
    first = re.match(mark, content)
    start = first.end() if first else None
    for found in re.finditer(b"\n" + mark, content):
        if start is not None:
            yield _trimmed(content[start : found.start()])
        if found[1]:
            return
        start = found.end()
    if start is not None:  # the closing boundary is missing
        yield _trimmed(content[start:])


def _trimmed(piece: memoryview) -> memoryview:
    """Cut off the line ends that belong to the boundaries."""
    piece = piece[2:] if bytes(piece[:1]) == b"\r" else piece[1:]
    return piece[:-1] if bytes(piece[-1:]) == b"\r" else piece
