"""Whole results, put together from their row, series, evidence and samples."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlmodel import Session, col, select

from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.stored import StoredResult
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.results.evidence import read_evidence, read_samples
from kernelwatch_app.results.history.rates import stored_rates
from kernelwatch_app.results.tables import ResultRow, RunRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

_RESULTS = (
    select(ResultRow, SeriesRow, TestbedRow.name)
    .join_from(ResultRow, SeriesRow)
    .join_from(ResultRow, RunRow)
    .join_from(RunRow, TestbedRow)
    .where(~col(SeriesRow.deleted))
)


def results_page(
    session: Session, paging: PageRequest, *conditions: Any, samples: bool = True
) -> Page[StoredResult]:
    """In the order in which they were stored. `conditions` are on ResultRow, SeriesRow, RunRow."""
    return page_of(
        session,
        _RESULTS.where(*conditions),
        paging,
        partial(_assemble, with_samples=samples),
        oldest_first=True,
    )


def results_where(session: Session, *conditions: Any, samples: bool = True) -> list[StoredResult]:
    rows = session.exec(_RESULTS.where(*conditions).order_by(col(ResultRow.id))).all()
    return _assemble(session, rows, samples)


def _assemble(
    session: Session, rows: Sequence[tuple[ResultRow, SeriesRow, str]], with_samples: bool
) -> list[StoredResult]:
    ids = [row.id for row, _, _ in rows]
    evidence = read_evidence(session, ids)
    samples = read_samples(session, ids) if with_samples else {}
    return [
        StoredResult(
            **{**_derived(row, series), **evidence.get(row.id, {})},
            id=row.id,
            series_id=series.id,
            run_id=row.run_id,
            testbed=testbed,
            excluded=row.excluded,
            operation=series.operation,
            kernel=series.kernel,
            builtin=series.builtin,
            params=series.params,
            metric=series.metric,
            unit=series.unit,
            direction=series.direction,
            variant=row.variant,
            status=row.status,
            value=row.value,
            vs_baseline=row.vs_baseline,
            share_caveat=row.share_caveat,
            samples=samples.get(row.id, []),
        )
        for row, series, testbed in rows
    ]


def _derived(row: ResultRow, series: SeriesRow) -> dict[str, Any]:
    """What the series knows of a result that came without it."""
    counted = series.flops is not None or series.bytes is not None
    counts = Counts(flops=series.flops, bytes=series.bytes, precision=series.precision)
    return {
        "baseline": None if row.vs_baseline is None else series.baseline,
        "counts": counts if counted else None,
        "rates": stored_rates(series, row.value, row.share) if row.status in TRENDED else None,
    }
