"""Numbers with either decimal mark, with or without grouped thousands."""

import re
import unicodedata
from collections.abc import Iterable

from kernelwatch.wire.mappings import DecimalMark


def _spelling(mark: str, groups: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{groups}]\d{{2,3}})*[{groups}]\d{{3}}|\d+"
    # Chinese locales group by four. Without a fraction, 1,2345 is a decimal comma's.
    whole += rf"|[1-9]\d{{0,3}}(?:[{groups}]\d{{4}})+(?=[{mark}])"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?", re.A)


_SPELLINGS: dict[DecimalMark, re.Pattern[str]] = {
    "point": _spelling(".", ", '\u2019"),
    "comma": _spelling(",", ". '\u2019"),
}
_PLAIN = {
    "point": str.maketrans("", "", ", '\u2019"),
    "comma": str.maketrans(",", ".", ". '\u2019"),
}
_QUANTITY = re.compile(r"([-+]?[\d.,][\d.,' \u2019]*+(?:[eE][-+]?\d+)?) *([^\W\d_].*|%)?")
_ABSENT = re.compile(r"|-+|\u2013|\u2014|#?n/?a|null|none|[-+]?(nan(\(ind\))?|inf(inity)?)", re.I)
_SPREAD = re.compile(r" ?\(?\u00b1 ?[\d.,]+%?\)?")
_LONGEST = 100


def is_absent(text: str) -> bool:
    return _ABSENT.fullmatch(text) is not None


def split_unit(text: str) -> tuple[str, str | None]:
    """`1.5 ms` is ("1.5", "ms"). Other text comes back whole, less a spread after a plus-minus."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
        text = _SPREAD.sub("", text)
    found = _QUANTITY.fullmatch(text)
    return (found[1].rstrip(), found[2]) if found else (text, None)


def possible_values(text: str) -> dict[DecimalMark, float]:
    """The value under each decimal mark that fits: `1,234` has two, and `abc` none."""
    if len(text) > _LONGEST:
        return {}
    if text.isascii() and text.isdecimal():
        return dict.fromkeys(_SPELLINGS, float(text))
    return {
        mark: float(text.translate(_PLAIN[mark]))
        for mark, spelling in _SPELLINGS.items()
        if spelling.fullmatch(text)
    }


def decimal_marks_in(cells: Iterable[str]) -> set[DecimalMark]:
    """The decimal marks of those cells that can be read in one way only."""
    found = (possible_values(split_unit(cell)[0]) for cell in cells if "." in cell or "," in cell)
    return {mark for values in found if len(values) == 1 for mark in values}
