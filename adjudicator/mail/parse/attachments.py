"""Finds the spreadsheets that are attached to a mail."""

from adjudicator.mail.parse import mime
from adjudicator.mail.parse.decode import words

_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_KINDS = ("text/csv", "text/tab-separated-values", "spreadsheet", "ms-excel")


def _name(part: mime.Part) -> str:
    return words(part.parameter("filename", "content-disposition") or part.parameter("name"))


def is_spreadsheet(part: mime.Part) -> bool:
    return _name(part).lower().endswith(_ENDINGS) or any(one in part.kind for one in _KINDS)


def spreadsheets(raw: bytes) -> list[tuple[str, bytes]]:
    """Return the name and the content of each, in a mail that is known to be within the limits."""
    mime.split(top := mime.top_part(raw), len(raw))
    return [(_name(one) or "The file", one.decoded()) for one in top.walk() if is_spreadsheet(one)]
