"""When a mail says that it was written."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from adjudicator.mail.parse.mime import top_part


def date_of(raw: bytes) -> datetime | None:
    """Return the mail's date, if it has one that can be read. One without a zone is in UTC."""
    try:
        date = parsedate_to_datetime(str(top_part(raw).head["Date"]))
    except (ValueError, OverflowError):
        return None
    return date.replace(tzinfo=date.tzinfo or UTC) if 1 < date.year < 9999 else None
