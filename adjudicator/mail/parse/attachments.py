"""Finds the spreadsheets that are attached to a mail."""

from adjudicator.mail.parse import mime
from adjudicator.mail.parse.decode import words

_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_KINDS = ("text/csv", "text/tab-separated-values", "spreadsheet", "ms-excel")


def is_spreadsheet(part: mime.Part) -> bool:
    has_ending = words(part.file_name).lower().endswith(_ENDINGS)
    return has_ending or any(one in part.kind for one in _KINDS)


def spreadsheets(raw: bytes) -> list[tuple[str, bytes]]:
    """Return the name and the content of each, in a mail that is known to be within the limits."""
    mime.split(top := mime.top_part(raw), len(raw))
    sheets = filter(is_spreadsheet, top.walk())
    return [(words(one.file_name) or "The file", one.decoded()) for one in sheets]
