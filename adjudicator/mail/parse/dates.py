"""When a mail says that it was written."""

from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime

from adjudicator.mail.parse.limits import MOST_HEADER_BYTES


def date_of(raw: bytes) -> datetime | None:
    """Return the mail's date, if it has one that can be read. One without a zone is in UTC."""
    head = BytesHeaderParser().parsebytes(raw[:MOST_HEADER_BYTES])
    try:
        date = parsedate_to_datetime(str(head["Date"]))
    except (ValueError, OverflowError):
        return None
    return date.replace(tzinfo=date.tzinfo or UTC) if 1 < date.year < 9999 else None
