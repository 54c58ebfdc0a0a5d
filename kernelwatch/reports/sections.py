"""What a report says, whatever its format."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from kernelwatch.units import METERED_UNITS, format_value, three_figures
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.summaries import KernelList, ListedKernel, Summary

MAX_GROUPS = 15


class Row(NamedTuple):
    name: str
    about: str
    figure: str
    path: str
    """Its page in the dashboard."""


class Section(NamedTuple):
    title: str
    rows: list[Row]
    left_out: int = 0


def change_words(change: float | None, unit: str = "s") -> str:
    if change is None:
        return "nothing to compare"
    size = f"{abs(change):.1%}"
    worse, better = ("worse", "better") if unit in METERED_UNITS.values() else ("slower", "faster")
    return "no change" if size == "0.0%" else f"{size} {worse if change > 0 else better}"


def page_of(summary: Summary, path: str = "/", **query: str) -> str:
    return f"{path}?{urlencode({'project': summary.project, **query})}"


def opening(summary: Summary) -> list[str]:
    """The sentences under the headline. None of them holds a user's words."""
    lines = [f"Look at: {', '.join(summary.attention)}."] if summary.attention else []
    if summary.compared:
        lines.append(
            f"Of {summary.compared:,} series with a level then and now,"
            f" {summary.slower:,} got slower and {summary.faster:,} faster."
        )
    elif summary.newest_at:
        lines.append(f"The newest result is from {summary.newest_at:%Y-%m-%d}.")
    if against := summary.against_baseline:
        lines.append(
            f"Speed against the baseline: {three_figures(against.vs_baseline)}x, with"
            f" {against.ahead:,} series ahead, {against.level:,} level"
            f" and {against.behind:,} behind."
        )
    return lines


def sections(summary: Summary) -> list[Section]:
    def change(entry: ListedKernel) -> str:
        return change_words(entry.amount, entry.unit)

    regressions = [
        Row(each.title, "", each.state, f"/regressions/{each.id}") for each in summary.regressions
    ]
    indices = [
        Row(
            each.testbed,
            f"{each.compared:,} series",
            change_words(each.change),
            page_of(summary, testbed=each.testbed),
        )
        for each in summary.indices
    ]
    groups = [
        Row(
            each.name,
            f"{each.slower:,} slower, {each.faster:,} faster",
            change_words(each.change),
            page_of(summary, "/matrix", **{summary.group: each.name}),
        )
        for each in summary.groups
        if each.slower or each.faster
    ]
    found = [
        Section("Open regressions", regressions),
        _kernels("Failing", summary.failing, lambda entry: entry.status),
        _kernels("Gone quiet", summary.quiet, lambda entry: f"since {entry.measured_at:%Y-%m-%d}"),
        _kernels("Got slower", summary.slowed, change),
        _kernels("Slower in the newest point only", summary.unsettled, change),
        _kernels("Got faster", summary.sped_up, change),
        Section("By testbed", indices),
        Section(f"By {summary.group}", groups[:MAX_GROUPS], max(0, len(groups) - MAX_GROUPS)),
        _kernels("Most time left on the table", summary.headroom, _headroom, one_series=True),
    ]
    return list({section.title: section for section in found if section.rows}.values())


def _kernels(
    title: str, found: KernelList, figure: Callable[[ListedKernel], str], one_series: bool = False
) -> Section:
    rows = [
        Row(
            "/".join(filter(None, (entry.operation, entry.kernel))),
            f"{entry.count:,} of its {entry.total:,} series"
            if entry.count > 1 and not one_series
            else f"{describe_params(entry.params)} on {entry.testbed}".lstrip(),
            figure(entry),
            f"/series/{entry.series_id}",
        )
        for entry in found.top
    ]
    return Section(title, rows, 0 if one_series else found.kernels - len(rows))


def _headroom(entry: ListedKernel) -> str:
    amount = format_value(entry.amount or 0)
    if not entry.share or entry.share_caveat == "implausible":
        return f"{amount} to the baseline"
    return f"{'at most ' * (entry.share_caveat == 'lower_bound')}{amount} to the limit"
