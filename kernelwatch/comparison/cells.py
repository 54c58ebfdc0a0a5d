"""A row's words, the same in a terminal and in Markdown."""

from kernelwatch.units import format_value
from kernelwatch.wire.comparisons import Comparison, ComparisonRow, RowSide
from kernelwatch.wire.params import describe_params

FIGURE_HEADINGS = ("base", "head", "change", "noise")


def _value(side: RowSide | None, unit: str) -> str:
    if side is None:
        return "-"
    return side.status if side.value is None else format_value(side.value, unit)


def figures(row: ComparisonRow) -> tuple[str, str, str, str]:
    change = "" if row.change is None else f"{row.change:+.1%}"
    if row.change is None and row.margin is not None:
        change = "from 0"
    noise = "" if row.margin is None else f"\u00b1{row.margin:.1%}"
    noise += "?" if row.noise_source == "assumed" else ""
    return _value(row.base, row.unit), _value(row.head, row.unit), change, noise


def verdict_words(row: ComparisonRow) -> str:
    return f"{row.verdict} (allowed)" if row.allowed else row.verdict


def spans_testbeds(comparison: Comparison) -> bool:
    return len({row.testbed for row in comparison.rows}) > 1


def case_words(row: ComparisonRow, with_testbed: bool) -> str:
    metric = "" if row.metric == "time" else f"[{row.metric}]"
    testbed = f"on {row.testbed}" if with_testbed else ""
    return " ".join(filter(None, (row.operation, describe_params(row.params), metric, testbed)))
