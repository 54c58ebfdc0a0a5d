"""Turns a param's text into a value, without merging cases such as versions 1.1 and 1.10.

Text that spells a number becomes that number, because stored series are keyed by it: `0.50` has to
continue the series of 0.5. It stays text only where the file has the same case under another
spelling of that number.
"""

import re
from collections.abc import Hashable, Mapping
from typing import Self

from kernelwatch.formats.text import quoted
from kernelwatch.wire.params import ParamValue

_LEADING_ZERO_OR_PAIRS = re.compile(r"^[-+]?0\d|,\d\d,")  # 007, or 1,16,128 read as 116128
_TRAILING_ZERO = re.compile(r"[.,]\d*0$")
_PRINTF_PADDING = re.compile(r"[.,]\d{4,}$")
_MAX_WARNINGS = 10


class AmbiguousNumber(float):
    """A number whose text may mean more than its value does, such as `1.10` or `007`."""

    text: str

    def __new__(cls, value: float, text: str) -> Self:
        number = super().__new__(cls, value)
        number.text = text
        return number

    def __getnewargs__(self) -> tuple[float, str]:  # type: ignore[override]
        return float(self), self.text


def number_param(value: float, text: str) -> float:
    ambiguous = _LEADING_ZERO_OR_PAIRS.search(text) or (value % 1 and _TRAILING_ZERO.search(text))
    return AmbiguousNumber(value, text) if ambiguous and float(value) == value else value


def param_value(text: str) -> ParamValue:
    """The number or boolean that `text` spells, or else the text."""
    if re.fullmatch(r"-?\d{1,18}", text, re.A):
        return number_param(int(text), text)
    if re.fullmatch(r"-?\d{1,18}(\.\d+([eE][-+]?\d\d?)?|[eE][-+]\d\d)", text, re.A):
        return number_param(float(text), text)
    return {"true": True, "false": False}.get(text.lower(), text)


def has_ambiguous_number(params: Mapping[str, ParamValue]) -> bool:
    return any(isinstance(value, AmbiguousNumber) for value in params.values())


def as_written(value: ParamValue | None) -> ParamValue | None:
    return value.text if isinstance(value, AmbiguousNumber) else value


def written_key(params: Mapping[str, ParamValue]) -> Hashable:
    """Equal for params that are certainly the same: 1 and 1.0 are, 1.1 and 1.10 are not."""
    return tuple(part for name in sorted(params) for part in (name, as_written(params[name])))


class Spellings:
    """How one file spells its numbers. `add` every case, then `resolve` each."""

    def __init__(self) -> None:
        self._shortest: dict[Hashable, dict[str, tuple[int, str]]] = {}
        self._warnings: dict[tuple[str, bool], str] = {}

    def add(self, series: Hashable, params: Mapping[str, ParamValue]) -> None:
        """`series` is everything but the params that identifies the case's series."""
        ranks = {name: _rank(value) for name, value in params.items()}
        shortest = self._shortest.setdefault((series, frozenset(params.items())), ranks)
        for name, rank in ranks.items():
            shortest[name] = min(shortest[name], rank)

    def resolve(self, series: Hashable, params: Mapping[str, ParamValue]) -> dict[str, ParamValue]:
        """The shortest spelling of a number keeps the number, and so its stored series."""
        resolved = dict(params)
        for name, value in params.items():
            if isinstance(value, AmbiguousNumber):
                shortest = self._shortest.get((series, frozenset(params.items())))
                as_text = shortest is not None and shortest[name] != _rank(value)
                number = int(value) if value.is_integer() else float(value)
                resolved[name] = value.text if as_text else number
                self._warn(name, value, as_text)
        return resolved

    @property
    def warnings(self) -> list[str]:
        return list(self._warnings.values())[:_MAX_WARNINGS]

    def _warn(self, name: str, value: AmbiguousNumber, as_text: bool) -> None:
        written, number = quoted(f"{name}={value.text}"), f"{value:.15g}"
        if as_text:
            warning = f"{written} is kept as text, because the file also has this case at {number}"
        elif _PRINTF_PADDING.search(value.text):
            return
        else:
            warning = (
                f"{written} is read as the number {number}, and shares that number's series: "
                f"if it is a version or a label, write it with a letter, as v{value.text}"
            )
        self._warnings.setdefault((name, as_text), warning)


def _rank(value: ParamValue) -> tuple[int, str]:
    return (len(value.text), value.text) if isinstance(value, AmbiguousNumber) else (0, "")
