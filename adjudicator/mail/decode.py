"""Headers and parts as clean text, whatever they claim about their encoding.

Mail is parsed with the `compat32` policy, because the newer ones raise on some real headers.
"""

import re
import unicodedata
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.message import Message

_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ufffc\ud800-\udfff]"
)
_PLAINER = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2028\u2029", "''\"\"--\n\n")


def clean(text: str) -> str:
    """Text without what keyboards and pasting add unseen, and safe for any database."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").translate(_PLAINER)
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def to_text(data: bytes, charset: str | None) -> str:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        charset = "utf-16"
    for candidate in (charset or "utf-8", "utf-8"):
        try:
            return data.decode(candidate)
        except (LookupError, ValueError):
            continue
    return data.decode("cp1252", "replace")


def raw_header(message: Message, name: str) -> str:
    """Every header of that name, unfolded, with encoded words left as they are."""
    values = [
        to_text(b"".join(piece for piece, _ in decode_header(value)), None)
        if isinstance(value, Header)
        else value
        for value in message.get_all(name, [])
    ]
    return " ".join(clean(", ".join(values)).split())


def words(value: str) -> str:
    """A header's text with its encoded words decoded, on one line."""
    if "=?" in value:
        try:
            pieces = decode_header(value[:2000])
        except (HeaderParseError, ValueError):
            return value
        value = "".join(p if isinstance(p, str) else to_text(p, charset) for p, charset in pieces)
    return " ".join(clean(value).split())


def part_text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    text = to_text(payload if isinstance(payload, bytes) else b"", part.get_content_charset())
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format", "")).lower() == "flowed":
        text = _unflow(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _unflow(text: str, delete_space: bool) -> str:
    """Join the soft line breaks of RFC 3676."""
    lines: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            lines.append([">" * depth + " " * bool(depth)])
        soft = content.endswith(" ") and content != "-- "
        lines[-1].append(content[:-1] if soft and delete_space else content)
        open_depth = depth if soft else None
    return "\n".join("".join(pieces) for pieces in lines)
