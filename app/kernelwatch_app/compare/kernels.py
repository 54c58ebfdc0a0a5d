"""A comparison as people read it: a kernel at a time, however many cases and testbeds it has."""

from collections import Counter

from kernelwatch.comparison.counting import VERDICTS, by_verdict, grouped_by_kernel
from kernelwatch.comparison.markdown import render_markdown
from kernelwatch.wire.comparisons import Comparison, ComparisonRow, Outcome, Verdict
from kernelwatch.wire.fields import WireModel
from kernelwatch_app.compare.references import Reference

MAX_KERNELS = 25
MAX_ROWS = 60


class ComparedKernel(WireModel):
    operation: str | None
    kernel: str
    counts: dict[Verdict, int]
    """Of its rows, the gravest verdict first."""
    rows: list[ComparisonRow]
    """The gravest first; at most 60. A large comparison gives fewer: ask for one `kernel`."""


class KernelComparison(WireModel):
    base: str
    head: str
    base_branch: str | None
    """The branch whose history holds that side, if it is one."""
    head_branch: str | None
    outcome: Outcome
    summary: str
    counts: dict[Verdict, int]
    """Of kernels, each under its gravest verdict."""
    doubts: list[str]
    warnings: list[str]
    kernels: list[ComparedKernel]
    total_kernels: int
    """Those that are the same throughout count only with `unchanged`."""
    next_offset: int | None
    markdown: str
    """Of this very comparison, as `/compare.md` writes it."""


def by_kernel(
    comparison: Comparison, base: Reference, head: Reference, offset: int, *, unchanged: bool
) -> KernelComparison:
    grouped = grouped_by_kernel(comparison.rows)
    listed = [rows for rows in grouped if unchanged or rows[0].verdict != "same"]
    gravest = Counter(rows[0].verdict for rows in grouped)
    end = offset + MAX_KERNELS
    return KernelComparison(
        **comparison.model_dump(
            include={"base", "head", "outcome", "summary", "doubts", "warnings"}
        ),
        base_branch=_branch_of(base),
        head_branch=_branch_of(head),
        counts={verdict: gravest[verdict] for verdict in VERDICTS if gravest[verdict]},
        kernels=[
            ComparedKernel(
                operation=rows[0].operation,
                kernel=rows[0].kernel,
                counts=by_verdict(rows),
                rows=rows[:MAX_ROWS],
            )
            for rows in listed[offset:end]
        ],
        total_kernels=len(listed),
        next_offset=end if end < len(listed) else None,
        markdown=render_markdown(comparison),
    )


def _branch_of(side: Reference) -> str | None:
    """None for the main branch, which is where a history opens anyway."""
    keys = {run.branch_key for run in side.runs}
    return (keys.pop() or None) if len(keys) == 1 else None
