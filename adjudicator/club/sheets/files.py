"""Finds the lists of members and of results in a CSV file or a workbook."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed
from adjudicator.mail.parse.decode import to_text
from adjudicator.mail.parse.limits import MB

MOST_BYTES, MOST_UNPACKED, MOST_ROWS, MOST_COLUMNS = 10 * MB, 50 * MB, 50_000, 50
LONGEST_CELL, WORDS_IN_A_NAME = 254, 4
ABOVE_HEADER = 30  # rows

_HEADINGS = {
    "game": "game|table|match|label|event",
    "date": "date|played|dateplayed|playedon|day|when",
    "kind": "kind|type|gametype|gamekind",
    "player": "player|name|member|playername|membername|fullname|firstname|forename|givenname"
    "|nickname|nick",
    "surname": "surname|lastname|familyname",
    "score": "score|finalscore|cash|money|total|points|pts|vp",
    "place": "place|rank|position|pos|finish|placing",
    "league": "league|season",
    "address": "email|emailaddress|mail|mailaddress|address",
}
"""The words that head each column. Where a sheet has two of them, the earlier one counts."""
# As in 'Game no.', and in an address book's 'E-mail 1 - Value' or 'Primary Email'.
_QUALIFIER = re.compile(r"(?<=game)(?:id|no|number|name)$|(?<=mail)1?(?:value)?$|^primary(?=e)")
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u2010\u2013\u2014", "''---")
_SUMMARY = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|sum|average|mean)(?::|$)|#(?!\w)|```")


class File(NamedTuple):
    name: str
    content: bytes


class Line(NamedTuple):
    """A row's cells by their column. `where` names it for the person who has to find it."""

    where: str
    cells: dict[str, str]

    def fault(self, why: str) -> Refusal:
        return Refusal(f"{self.where}: {why} Nothing is imported.")


@dataclass
class Sheet:
    """`remarks` say what was left out of it."""

    name: str
    holds: Literal["members", "results"]
    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read(file: File) -> list[Sheet]:
    """Return the file's lists, or raise `Refusal` if it has none."""
    name = _text(file.name)[:60]
    if len(file.content) > MOST_BYTES:
        raise Refusal(f"{name} is too large: the limit is {MOST_BYTES // MB} MB.")
    if file.content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        grids = _workbook(name, file.content)
    else:
        grids = {name: _csv(name, file.content)}
    sheets = {title: _sheet(title, rows) for title, rows in grids.items()}
    if not (found := [sheet for sheet in sheets.values() if sheet]):
        raise Refusal(
            f"I found no row of headings in {name}. Results need the columns game, date, kind, "
            "player, and score or place, with a row for each player in each game. Members need "
            "name and address."
        )
    filled = (title for title, rows in grids.items() if any(map(any, rows)))
    if others := [title for title in filled if not sheets[title]]:
        found[0].remarks.append(f"I left out {listed(others)}, for lack of such headings.")
    return found


def _text(value: Any) -> str:
    text = "" if value is None else str(value)[:LONGEST_CELL]
    if not (text.isascii() and text.isprintable()):
        shown = (one for one in text if one.isprintable() or one.isspace())
        text = unicodedata.normalize("NFKC", "".join(shown)).translate(_PLAIN_MARKS)
    text = " ".join(text.split())
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def _grid(name: str, rows: Iterable[Sequence[Any]], room: int = MOST_ROWS) -> list[list[str]]:
    grid, count = list[list[str]](), 0
    for row in islice(rows, 20 * MOST_ROWS):
        grid.append([_text(cell) for cell in row[:MOST_COLUMNS]] if any(row) else [])
        if (count := count + any(grid[-1])) > room + ABOVE_HEADER:
            raise Refusal(f"{name} is too long: the limit is {MOST_ROWS:,} rows.")
    return grid


def _csv(name: str, content: bytes) -> list[list[str]]:
    """Split it at whichever of the usual separators gives a row of headings."""
    if "\ufffd" in (text := to_text(content, None)):
        raise Refusal(f"{name} is not UTF-8 text. Save it as 'CSV UTF-8', or as an .xlsx workbook.")
    try:
        for separator in ",;\t|":
            stream = io.StringIO(text, newline="")
            rows = csv.reader(stream, delimiter=separator, skipinitialspace=True)
            top = _grid(name, islice(rows, ABOVE_HEADER))
            if any(map(_columns, top)):
                return top + _grid(name, rows, MOST_ROWS - len(top))
    except csv.Error:
        raise Refusal(f"{name} cannot be read as CSV. Is a quotation mark left open?") from None
    return []


def _workbook(name: str, content: bytes) -> dict[str, list[list[str]]]:
    import openpyxl  # it would slow the start of every command

    grids, room = dict[str, list[list[str]]](), MOST_ROWS
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).filelist
        if sum(one.file_size for one in parts) > MOST_UNPACKED:
            raise Refusal(f"{name} is too large: the limit is {MOST_UNPACKED // MB} MB, unpacked.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not needed
            book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in (one for one in book.worksheets if one.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs state them wrongly
                title = f"{name} ({_text(sheet.title)})" if len(book.worksheets) > 1 else name
                grids[title] = _grid(name, sheet.iter_rows(values_only=True), room)
                room -= sum(map(any, grids[title]))
    except Refusal:
        raise
    except Exception:  # openpyxl passes on whatever a damaged file causes
        raise Refusal(
            f"{name} is not an .xlsx workbook that I can open. Save it as .xlsx without a "
            "password, or as CSV."
        ) from None
    return grids


def _columns(row: Sequence[str]) -> dict[str, int]:
    """Return where each column is, if the row is one of headings."""
    words = [re.sub(r"\(.*\)|[\W_]", "", cell.lower()) for cell in row]
    words = [_QUALIFIER.sub("", word) for word in words]
    columns = {
        column: words.index(found[0])
        for column, headings in _HEADINGS.items()
        if (found := [word for word in headings.split("|") if word in words])
    }
    return columns if _holds(columns) else {}


def _holds(columns: dict[str, int]) -> Literal["members", "results", None]:
    has_result = "score" in columns or "place" in columns
    if "player" in columns and ("game" in columns or ("date" in columns and has_result)):
        return "results"
    return "members" if "address" in columns and "game" not in columns else None


def _sheet(name: str, rows: Sequence[list[str]]) -> Sheet | None:
    at, columns = max(
        enumerate(map(_columns, rows[:ABOVE_HEADER])), key=lambda one: len(one[1]), default=(0, {})
    )
    if not (holds := _holds(columns)):
        return None
    sheet, header, notes = Sheet(name, holds), rows[at], list[int]()
    for number, row in enumerate(rows[at + 1 :], at + 2):
        if not (filled := [cell for cell in row if cell]):
            continue
        cells = {
            key: row[place] for key, place in columns.items() if place < len(row) and row[place]
        }
        is_person = "@" in filled[0] or 0 < len(cells.get("player", "").split()) <= WORDS_IN_A_NAME
        is_remark = len(filled) == 1 and not is_person
        if is_remark or (_SUMMARY.match(filled[0]) and "date" not in cells) or row == header:
            notes.append(number)
            continue
        line = Line(f"{name}, row {number}", cells)
        if any(row[len(header) :]):
            raise line.fault(
                "It has more cells than there are headings. A value with a comma needs quotes."
            )
        sheet.lines.append(line)
    if unused := [one for place, one in enumerate(header) if one and place not in columns.values()]:
        sheet.remarks.append(f"Of {name}, I do not use the columns {listed(unused)}.")
    if notes:
        which = listed([*notes[:10], *(["more"] if notes[10:] else [])])
        sheet.remarks.append(f"Of {name}, I left out these rows as totals or remarks: {which}.")
    return sheet
