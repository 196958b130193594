"""How much mail is read. Each limit lies far above what people send."""

from typing import BinaryIO

MB = 1024 * 1024

MOST_BYTES = 50 * MB
MOST_HEADER_BYTES = MB // 4
MOST_PARTS = 500
DEEPEST_PART = 20
MOST_TEXT_BYTES = 16 * MB  # as sent, since HTML may have pictures written into it
MOST_FILE_BYTES = MB // 4  # a longer attached text is left unread
MOST_TAGS = 200_000
DEEPEST_TAG = 2_000
MOST_CHARACTERS = 1_000_000
MOST_LINES = 20_000
MOST_TYPED_LINES = 1_000

# Stands before what is kept of a mail that is too large to store.
CUT = b"X-Adjudicator-Cut: too large\r\n"


class Unreadable(Exception):
    """A mail cannot be read with certainty. The message is written for its sender."""


def at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        amount = f"{limit / MB:g} MB" if limit % (MB // 4) == 0 else f"{limit:,}"
        raise Unreadable(
            f"Your mail is too large for me: the limit is {amount} {what}. "
            "Send your orders again in a short mail."
        )


def cut(start: bytes) -> bytes:
    """Return enough of a mail that is too large to tell its sender so."""
    return CUT + start[:MOST_HEADER_BYTES]


def take(stream: BinaryIO) -> bytes:
    """Read a mail from a file or pipe. One that is too large is never held in memory whole."""
    raw = stream.read(MOST_BYTES + 1)
    if len(raw) <= MOST_BYTES:
        return raw
    while not stream.seekable() and stream.read(MB):
        pass  # a mail server takes a pipe that is closed early for a failure
    return cut(raw)
