"""Reads dates, scores and places as spreadsheets and people write them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

from adjudicator.times import MONTHS

_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([,.'\u2019])\d{3})(?:\2\d{3})*)(?:(?!\2)[,.]0+)?")
_PLAIN = re.compile(r"\d{1,12}(?:[.,]\d+)?(?:e\+?\d{1,2})?")
_SERIAL_DAYS = range(20_000, 80_000)  # as a spreadsheet counts them, from 1954 on


def dates(text: str) -> dict[str, date]:
    """Return what a date may be, by the order that it needs: 'day', 'month' first, or ''."""
    text = _WEEKDAY.sub("", _TIME.sub("", text).lower())
    if re.fullmatch(r"\d{5}(?:\.\d+)?", text) and int(text[:5]) in _SERIAL_DAYS:
        return {"": date(1899, 12, 30) + timedelta(days=int(text[:5]))}
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b| of\b", "", text))
    if len(parts) != 3:
        return {}
    first, second, third = parts
    orders = {"day": (third, second, first), "month": (third, first, second)}
    if len(first) == 4 and first.isdecimal():
        orders = {"": (first, second, third)}
    elif first.isalpha() or second.isalpha():
        orders = {"": orders["month" if first.isalpha() else "day"]}
    return {order: day for order, numbers in orders.items() if (day := _date(*numbers))}


def _date(year: str, month: str, day: str) -> date | None:
    named = [at for at, name in enumerate(MONTHS, 1) if len(month) > 2 and name.startswith(month)]
    with suppress(ValueError, OverflowError):
        century = (1900 if int(year) > 68 else 2000) if len(year) == 2 else 0
        found = date(century + int(year), named[0] if named else int(month), int(day))
        return found if 1900 <= found.year < 2200 else None
    return None


def score(text: str) -> int | None:
    """Return a whole number. So the mark in 41,200 or 41.200 can only part the thousands."""
    text = re.sub(r"[\s$€£¥]", "", text.lower()).replace("\u2212", "-")
    is_negative = text.startswith("-") or (text.startswith("(") and text.endswith(")"))
    text = text.strip("()").lstrip("+-")
    if grouped := _GROUPED.fullmatch(text):
        text = grouped[1].replace(grouped[2], "")
    number = Decimal(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
    if number is None or number > 10**12 or number % 1:
        return None
    return -int(number) if is_negative else int(number)


def place(text: str) -> int | None:
    """Read the like of 2, 2nd, 2. and =2."""
    found = re.fullmatch(r"[=t#]?([1-9]\d?)(?:st|nd|rd|th|[.,]0*)?=?", text.lower())
    return int(found[1]) if found else None
