"""What the heading of a column of times or rates says: its unit, subject and statistic."""

import re
from dataclasses import dataclass

from kernelwatch.formats import numbers
from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.cells import Cells
from kernelwatch.formats.mapping.uses import Doubt
from kernelwatch.formats.tables import Table
from kernelwatch.formats.unit_names import direction_of, normalise_unit, rate_unit_of
from kernelwatch.units import seconds_per

# Best first.
_STATISTICS = ("median", "med", "p50", "", "mean", "avg", "average")
_EXTREME = re.compile(r"min(imum)?|max(imum)?|total|p(?!50)\d\d?\d?|q[13]|q[27]5")
_SPREAD = re.compile(
    r"st(an)?d(ard)?(dev|err)?|stdev|sd|dev|iqr|mad|sem|ci\d*|var(iance)?|err(or)?|jitter"
)
_TIME_WORDS = {"time", "duration", "latency", "runtime", "elapsed", "value", "result"}
_OTHER_QUANTITIES = {"throughput", "bandwidth", "score"}
_QUALIFIERS = {"gpu", "cpu", "cuda", "kernel", "exec", "execution", "wall", "real", "host", "run"}
NOT_MEASURED = {
    *("start", "begin", "end", "timestamp", "timeout"),
    *("limit", "budget", "interval", "theoretical"),
}
_SAID_OF_TIMES = {"time", "latency", "elapsed", "first", "last", "one", "cold", "warm", "wall"}
_TIME_OR_RATE = re.compile(
    r"(.*[ _])?(step|iter|iteration|batch|epoch|sample|frame|image|query|call|row|op|throughput"
    r"|rate|speed|seq|hash|(?!cublas|rocblas|cutlass|bfs|dfs)[a-z]{2,}[^su_ ]s)[ _](s|sec)"
    r"|(.*[ _])?(elems|elements|bytes|ops|items|tokens)[ _][num]s",
    re.I,
)
_INNER_UNIT = re.compile(
    r"(?i)(?<![a-z])([num\u03bc]s|s|secs?|seconds|[gt]flops|[gt]b(ps|[/_]s))\b"
)


@dataclass(frozen=True)
class Quantity:
    unit: str | None
    subject: str
    """What tells it from other columns of values, as `gpu` in `gpu_time_ms`."""
    rank: int | None
    """Of its statistic, best first. None for an extreme or a spread."""
    is_spread: bool = False
    is_unit_inside: bool = False
    """As in `latency_ms_mean`. Such a column yields to those that end in their unit."""

    @property
    def is_time(self) -> bool:
        return bool(seconds_per(self.unit)) if self.unit else self.subject not in _OTHER_QUANTITIES


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=Time)", " ", name).lower())


def _quantity(words: list[str], unit: str | None, *, is_unit_inside: bool = False) -> Quantity:
    spread = any(map(_SPREAD.fullmatch, words))
    extreme = any(map(_EXTREME.fullmatch, words))
    rest = [
        word
        for word in words
        if word not in (*_TIME_WORDS, *_STATISTICS)
        and not (_SPREAD.fullmatch(word) or _EXTREME.fullmatch(word))
    ]
    statistic = next((word for word in words if word in _STATISTICS), "")
    rank = None if spread or extreme else _STATISTICS.index(statistic)
    return Quantity(unit, " ".join(rest), rank, spread, is_unit_inside)


def _with_unit_inside(column: Column) -> Quantity | None:
    """`latency_us_mean`, `ms_per_step`, `AverageNs`, `TimeMS`, and `tok_s_median`."""
    label = re.sub(r"(?<=[a-z]{3})(?=([NUM][sS]|Sec(ond)?s?|[GT]FLOPS)$)", "_", column.label)
    stem, _, last = label.replace(" ", "_").rpartition("_")
    last = last.lower()
    is_statistic = last in _STATISTICS or _SPREAD.fullmatch(last) or _EXTREME.fullmatch(last)
    if is_statistic and (rate := rate_unit_of(stem)):
        found = _quantity([last], rate, is_unit_inside=True)
        return Quantity(rate, normalise_unit(rate), found.rank, found.is_spread, True)
    spaced = re.sub(r"(?i)(?<![gt]b)_", " ", label)
    inner = _INNER_UNIT.search(spaced)
    if inner is None or re.search(r"(?i)(per |/)$", spaced[: inner.start()]):
        return None
    words = _words(spaced[: inner.start()] + " " + spaced[inner.end() :])
    timed = any(word in _TIME_WORDS for word in words) or "per" in words or "/" in spaced
    if not words or (inner[1].lower() == "s" and not timed):
        return None
    return _quantity(words, inner[1].replace("_", "/"), is_unit_inside=True)


def quantity_of(table: Table, column: Column) -> Quantity | None:
    """None unless the heading is that of a time or a rate."""
    unit = column.unit or table.units.get(column.index)
    if not unit and (rate := rate_unit_of(column.label)):
        words = _words(column.label)
        is_spread = any(map(_SPREAD.fullmatch, words))
        return Quantity(rate, normalise_unit(rate), None if is_spread else 0, is_spread)
    words = _words(column.name)
    if not unit and len(column.label) > 1 and column.key != "min" and seconds_per(column.label):
        unit, words = column.label, []
    found = _quantity(words, unit)
    rest = set(found.subject.split())
    named = len(rest) < len(words) or rest & _OTHER_QUANTITIES
    if unit or (named and rest <= _QUALIFIERS | _OTHER_QUANTITIES):
        return found
    return _with_unit_inside(column)


def as_quantity(table: Table, column: Column, unit: str | None) -> Quantity:
    """Of a column that is to be read as a value, whatever its heading."""
    found = quantity_of(table, column) or _quantity(_words(column.name), None)
    unit = unit or found.unit
    return Quantity(unit, found.subject, found.rank)


def unit_in_cells(cells: Cells) -> str | None:
    units = [numbers.split_unit(text)[1] for text in sorted(cells.texts)]
    return units[0] if units and all(unit and direction_of(unit) for unit in units) else None


def is_measured(column: Column, cells: Cells, *, beside_a_time: bool) -> bool:
    """Not a clock's reading or a limit, nor `flops` where it counts the work."""
    words = _words(column.name)
    if NOT_MEASURED.intersection(words) and words[:3] != ["end", "to", "end"]:
        return False
    last = _words(column.label)[-1:]
    counts = last in (["flops"], ["ops"]) and not cells.has_fractions
    return not (beside_a_time and (counts or re.fullmatch(r"[kmgtp]?flop", "".join(last))))


def unit_doubt(column: Column) -> Doubt | None:
    """`step_s` may be the seconds of a step, or steps in a second."""
    if not (column.unit and _TIME_OR_RATE.fullmatch(column.label)):
        return None
    if _SAID_OF_TIMES.intersection(_words(column.name)):
        return None
    rate = f"value:{_words(column.name)[-1]}/{column.unit}:higher"
    return Doubt("may be a time or a rate", (f"value:{column.unit}", rate))
