"""A result's ratio to its baseline, which holds only while the baseline's result counts."""

from sqlmodel import Session, col, select

from kernelwatch.findings.rates import ratio
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.results.detection_queue import history_changed
from kernelwatch_app.results.tables import ResultRow, SeriesKeyRow, SeriesRow


def update_ratios_to(session: Session, baseline: ResultRow) -> None:
    """Call it when a result is excluded or taken back. It may be no result's baseline."""
    timed_with_it = (
        ResultRow.run_id == baseline.run_id,
        ResultRow.variant == baseline.variant,
        col(ResultRow.status).in_(TRENDED),
    )
    repeats = select(ResultRow.value).filter_by(series_id=baseline.series_id, excluded=None)
    value = session.exec(repeats.where(*timed_with_it).order_by(col(ResultRow.id).desc())).first()
    keys = select(SeriesKeyRow.key).filter_by(series_id=baseline.series_id)
    held_against_it = (
        select(ResultRow)
        .join(SeriesRow)
        .where(*timed_with_it, col(SeriesRow.baseline_key).in_(keys), SeriesRow.unit == "s")
    )
    results = session.exec(held_against_it).all()
    for result in results:
        result.vs_baseline = ratio(value, result.value)
    history_changed(session, [result.series_id for result in results])
