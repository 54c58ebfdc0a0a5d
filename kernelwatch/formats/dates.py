"""Dates in their many spellings. One with no zone is taken as UTC."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from dateutil import parser

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.text import quoted
from kernelwatch.wire.mappings import DateOrder

_YEAR_LAST = re.compile(r"(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(?:\d{4}|\d{2})(?!\d)")
_PACKED = re.compile(r"\d{8}|\d{14}")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_YEARS = range(1970, 2200)


def infer_date_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that a set of dates gives away, as 25/03/2026 does."""
    pairs = [(int(at[1]), int(at[2])) for text in texts if (at := _YEAR_LAST.match(text))]
    day_first, month_first = (any(pair[place] > 12 for pair in pairs) for place in (0, 1))
    if day_first == month_first:
        return None
    return "day-first" if day_first else "month-first"


def _from_number(number: float) -> datetime:
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number < 1e8:
        raise ValueError
    return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC)


def _zone(name: str | None, offset_s: int | None) -> tzinfo:
    if name and offset_s is None:
        raise ValueError  # CST is three different zones
    return timezone(timedelta(seconds=offset_s or 0))


def _from_text(text: str, day_first: bool) -> datetime:
    # Before ISO, which would find 8 October 1773 in the milliseconds 1773100800000.
    if re.fullmatch(r"\d+([.,]\d+)?", text) and not _PACKED.fullmatch(text):
        return _from_number(float(text.replace(",", ".")))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # The parser fills gaps from a default; two defaults agree only on a complete date.
    first, second = (
        parser.parse(text, default=default, dayfirst=day_first, tzinfos=_zone)
        for default in (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))
    )
    if first != second:
        raise ValueError
    return first


def read_date(text: str, where: str, order: DateOrder | None = None) -> datetime:
    text = unicodedata.normalize("NFKC", text).strip()[:100]
    year_last = _YEAR_LAST.match(text)
    # Nobody who writes a date with dots puts the month first.
    dotted: DateOrder | None = "day-first" if year_last and "." in year_last[0] else None
    order = infer_date_order([text]) or order or dotted
    if year_last and order is None and int(year_last[1]) != int(year_last[2]):
        raise InvalidInputError(
            where,
            f"the date {quoted(text)} could have its day or its month first: "
            "give --date-order day-first or month-first",
        )
    with suppress(ValueError, ArithmeticError, OSError):
        moment = _from_text(text, day_first=bool(year_last) and order == "day-first")
        if moment.year in _YEARS:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise InvalidInputError(where, f"{quoted(text)} is not a date such as 2026-03-01T10:00:00Z")
