"""For a change in a traced program: where its GPU time went between the two runs."""

from sqlmodel import Session, col

from kernelwatch.comparison.breakdowns import shifts_between
from kernelwatch.wire.programs import GPU_TIME, KernelShift
from kernelwatch.wire.stored import StoredResult
from kernelwatch_app.results import ResultRow, SeriesRow, results_where

Pair = tuple[StoredResult, StoredResult]


def kernel_shifts(session: Session, sides: Pair) -> list[KernelShift]:
    """`sides` are of any of the program's series: its wall time, say, or one kernel."""
    totals = same_case(session, sides, GPU_TIME)
    before, after = (each.breakdown for each in totals) if totals else (None, None)
    return shifts_between(before, after) if before and after else []


def same_case(session: Session, sides: Pair, kernel: str) -> Pair | None:
    """Another series of that program and shape, in the same two runs."""
    before, after = sides
    found = results_where(
        session,
        col(ResultRow.run_id).in_([before.run_id, after.run_id]),
        SeriesRow.operation == after.operation,
        SeriesRow.kernel == kernel,
        samples=False,
    )
    # A program's own figures have further params.
    by_run = {each.run_id: each for each in found if each.params.items() <= after.params.items()}
    return (by_run[before.run_id], by_run[after.run_id]) if len(by_run) == 2 else None
