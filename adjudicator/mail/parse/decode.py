"""Headers and parts as clean text, whatever they claim about their encoding.

Mail is parsed with the `compat32` policy, because the newer ones raise on some real headers.
"""

import re
import unicodedata
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.message import Message

import webencodings

_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ufffc\ud800-\udfff]"
)
_PLAINER = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2212", "-")
    | dict.fromkeys("\u2028\u2029", "\n")
    | dict.fromkeys("\u25aa\u25cf\u25e6\uf0a7\uf0b7", "\u2022")  # the last two are Word's
)
_STRETCH = re.compile(r".{1,200}")  # normalising a long run of accents takes quadratic time


def clean(text: str) -> str:
    """Remove what keyboards and pasting add unseen, and what a database could not store."""
    text = _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.isascii():
        return text
    text = text.translate(_PLAINER)
    return _STRETCH.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), text)


def to_text(data: bytes, charset: str | None) -> str:
    """Decode bytes as a browser would. Without a label that it knows, they are UTF-8."""
    encoding = webencodings.lookup(charset or "") or webencodings.UTF8
    return str(webencodings.decode(data, encoding)[0])


def raw_header(message: Message, name: str) -> str:
    """Return every header of that name, unfolded, with encoded words left as they are."""
    values = [
        to_text(b"".join(piece for piece, _ in decode_header(value)), None)
        if isinstance(value, Header)
        else value
        for value in message.get_all(name, [])
    ]
    return " ".join(clean(", ".join(values)).split())


def words(value: str) -> str:
    """Return a header's text with its encoded words decoded, on one line."""
    if "=?" in value:
        try:
            pieces = decode_header(value[:2000])
        except (HeaderParseError, ValueError):
            return value
        value = "".join(_piece(*piece) for piece in pieces)
    return " ".join(clean(value).split())


def _piece(piece: str | bytes, charset: str | None) -> str:
    if isinstance(piece, str):
        return piece
    # That is how `decode_header` returns the text between encoded words.
    return to_text(piece, charset) if charset else piece.decode("raw-unicode-escape", "replace")


def unflow(text: str, delete_space: bool) -> str:
    """Join the soft line breaks of RFC 3676."""
    lines: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            lines.append([">" * depth + (" " if depth else "")])
        soft = content.endswith(" ") and content != "-- "
        lines[-1].append(content[:-1] if soft and delete_space else content)
        open_depth = depth if soft else None
    return "\n".join("".join(pieces) for pieces in lines)
