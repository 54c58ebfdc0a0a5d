"""A program's GPU time over its newest points, split among its costliest kernels."""

from collections import Counter

from sqlmodel import Session, col, select

from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.programs import Breakdown
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.branches import shown_branch_key
from kernelwatch_app.results.evidence import read_evidence
from kernelwatch_app.results.history.recent import NEWEST_FIRST
from kernelwatch_app.results.tables import ResultRow, RunRow, SeriesRow

MAX_POINTS = 60
MAX_LAYERS = 8


class StackedPoint(WireModel):
    result_id: int
    commit: str | None
    subject: str | None
    gpu_s: float
    totals_s: list[float]
    """One for each of `kernels`. The rest of `gpu_s` is all others."""


class StackedHistory(WireModel):
    kernels: list[str]
    """Those that took the most time at any one point, so that one which came or went shows."""
    points: list[StackedPoint]
    """Oldest first. There are none for a series that is no program's GPU time."""


def stacked_history(session: Session, series: SeriesRow, branch: str | None) -> StackedHistory:
    key = shown_branch_key(series, session.get_one(ProjectRow, series.project_id), branch)
    newest = (
        select(ResultRow.id, RunRow.sha, RunRow.subject)
        .join_from(ResultRow, RunRow)
        .where(ResultRow.series_id == series.id, ResultRow.branch_key == key)
        .where(col(ResultRow.status).in_(TRENDED), col(ResultRow.excluded).is_(None))
    )
    rows = session.exec(newest.order_by(*NEWEST_FIRST).limit(MAX_POINTS)).all()[::-1]
    breakdowns = {
        result_id: Breakdown.model_validate(content["breakdown"])
        for result_id, content in read_evidence(session, [row[0] for row in rows]).items()
        if "breakdown" in content
    }
    totals = {i: {k.name: k.total_s for k in each.kernels} for i, each in breakdowns.items()}
    largest = Counter[str]()
    for each in totals.values():
        largest |= Counter(each)
    kernels = [name for name, _ in largest.most_common(MAX_LAYERS)]
    points = [
        StackedPoint(
            result_id=result_id,
            commit=sha,
            subject=subject,
            gpu_s=breakdowns[result_id].gpu_s,
            totals_s=[totals[result_id].get(name, 0.0) for name in kernels],
        )
        for result_id, sha, subject in rows
        if result_id in breakdowns
    ]
    return StackedHistory(kernels=kernels, points=points)
