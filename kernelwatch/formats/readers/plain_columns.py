"""What each heading of a CSV of one's own stands for."""

import re
from dataclasses import dataclass

from kernelwatch.formats.columns import NOTES, Column
from kernelwatch.formats.readers.plain_tables import chosen_columns
from kernelwatch.formats.tables import Table
from kernelwatch.formats.unit_names import normalise_unit, rate_unit_of
from kernelwatch.units import seconds_per

_ROLES = {
    "kernel": "kernel kernelname name benchmark benchmarkname implementation impl provider "
    "function algorithm test library backend",
    "operation": "operation op",
    "date": "startedat date datetime timestamp",
    "commit": "commit sha commitsha commithash commitid gitsha gitcommit revision",
    "testbed": "testbed gpuname devicename gpu device",
    "unit": "unit units timeunit",
    "committime": "committime committedat commitdate",
    **{name: name for name in ("project", "method", "metric", "direction", "status", "params")},
    **{name: name for name in ("branch", "subject", "dirty", "builtin", "excluded", "message")},
}
_COUNTERS = re.compile(
    r"|#|(run|result|series|job)?id|index|unnamed:\d+|(run|rep|repeat|repetition|trial|sample)s?"
)
# Best first.
_STATISTICS = ("median", "med", "p50", "", "mean", "avg", "average")
_SPREADS = re.compile(r"min(imum)?|max(imum)?|st(an)?d(ard)?(dev)?|stdev|sd|dev|p9\d|iqr|total")
_TIME_WORDS = {"time", "duration", "latency", "runtime", "elapsed", "value", "result"}
_OTHER_QUANTITIES = {"throughput", "bandwidth", "score"}
_QUALIFIERS = {"gpu", "cpu", "cuda", "kernel", "exec", "execution", "wall", "real", "host", "run"}


@dataclass(frozen=True)
class ValueColumn:
    column: Column
    unit: str | None
    subject: str
    """What tells it from other columns of values, as `gpu` in `gpu_time_ms`."""
    rank: int | None
    """None for a spread, as a minimum is."""

    @property
    def is_time(self) -> bool:
        return bool(seconds_per(self.unit)) if self.unit else self.subject not in _OTHER_QUANTITIES


@dataclass
class Layout:
    roles: dict[str, Column]
    values: list[ValueColumn]
    others: list[Column]
    """Params, or further measurements."""
    unused: list[Column]


def _as_value(table: Table, column: Column) -> ValueColumn | None:
    unit = column.unit or table.units.get(column.index)
    if not unit and (rate := rate_unit_of(column.label)):
        return ValueColumn(column, rate, normalise_unit(rate), rank=0)
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=Time)", " ", column.name).lower())
    if not unit and len(column.label) > 1 and column.key != "min" and seconds_per(column.label):
        unit, words = column.label, []
    spread = any(_SPREADS.fullmatch(word) for word in words)
    rest = [w for w in words if w not in (*_TIME_WORDS, *_STATISTICS) and not _SPREADS.fullmatch(w)]
    named = len(rest) < len(words) or _OTHER_QUANTITIES.intersection(rest)
    if not unit and not (named and set(rest) <= _QUALIFIERS | _OTHER_QUANTITIES):
        return None
    statistic = next((word for word in words if word in _STATISTICS), "")
    rank = None if spread else _STATISTICS.index(statistic)
    return ValueColumn(column, unit, " ".join(rest), rank)


def _first_cell_matches(table: Table, column: Column, pattern: str) -> bool:
    first = next(table.rows(), None)
    return bool(first and re.match(pattern, first.text(column)))


def layout_of(table: Table) -> Layout:
    chosen = chosen_columns(table)
    found = {role: table.find(*names.split()) for role, names in _ROLES.items()}
    if (time := table.find("time")) and not (found["date"] or time.unit):
        found["date"] = time if _first_cell_matches(table, time, r"\d+[-/.]\d+[-/.]\d\d") else None
    card = found["testbed"]
    if card and card.key != "testbed" and _first_cell_matches(table, card, r"(\d\d?|\d*[.,]\d+)$"):
        found["testbed"] = None  # an index, or the GPU's time beside the CPU's
    roles = {role: c for role, c in found.items() if c and c not in chosen and not c.unit}
    # An export has rates and other times beside each value, none of them a series of its own.
    exported = table.find("value") if {"params", "metric", "unit"} <= roles.keys() else None
    best: dict[tuple[str, bool], ValueColumn] = {}
    others, unused = [], []
    for column in table.columns:
        if column in roles.values():
            continue
        value = (
            None if column in chosen or exported not in (None, column) else _as_value(table, column)
        )
        if value and value.rank is not None:
            rival = best.setdefault((value.subject, value.is_time), value)
            if rival is not value:
                kept, lost = sorted((rival, value), key=lambda each: each.rank or 0)
                best[value.subject, value.is_time] = kept
                unused.append(lost.column)
        elif column in chosen:
            others.append(column)
        elif value or chosen or "params" in roles or column.key in NOTES:
            unused.append(column)
        elif not _COUNTERS.fullmatch(column.key):
            others.append(column)
    return Layout(roles, list(best.values()), others, unused)
