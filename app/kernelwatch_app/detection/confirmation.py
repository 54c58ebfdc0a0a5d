"""Measure suspect points again, with the last good source interleaved, and read the verdict."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import func
from sqlmodel import Session, col, select

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import JobRequest, Selection
from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.stored import StoredResult
from kernelwatch_app.detection.tables import ConfirmationRow
from kernelwatch_app.detection.verdict import Measured, Suspicion, verdict_of
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.jobs import JobRow, cancel_job, queue_job, variant_of_run
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import RunRow, SeriesRow, queue_for_detection, results_where, runs_of
from kernelwatch_app.testbeds import TestbedRow
from kernelwatch_app.workers import is_online

_MAX_SERIES = 200
_MAX_JOBS_AN_HOUR = 30
_LONGEST_QUEUE = timedelta(minutes=30)
_AWAY = "the testbed was away"

_WAITING = select(ConfirmationRow).where(ConfirmationRow.outcome == "waiting")
Confirmations = Sequence[ConfirmationRow]


def confirmations_need_attention(session: Session) -> bool:
    jobs = select(ConfirmationRow.job_id, ConfirmationRow.testbed_id).filter_by(outcome="waiting")
    return any(
        job_id is None or _why_over(session, job_id, testbed_id)
        for job_id, testbed_id in session.exec(jobs.distinct()).all()
    )


def request_confirmations(session: Session) -> None:
    """One job for all the suspects of a run."""
    rows = session.exec(_WAITING.where(col(ConfirmationRow.job_id).is_(None))).all()
    runs = runs_of(session, [each for row in rows for each in (row.result_id, row.base_result_id)])
    for suspects in _by_run_pair(rows, runs):
        head, base = runs[suspects[0].result_id], runs[suspects[0].base_result_id]
        _give_up(session, suspects[_MAX_SERIES:], f"one job takes {_MAX_SERIES} series at most")
        if obstacle := _queue(session, head, base, suspects[:_MAX_SERIES]):
            _give_up(session, suspects[:_MAX_SERIES], obstacle)


def settle_confirmations(session: Session) -> None:
    by_job: dict[int, list[ConfirmationRow]] = defaultdict(list)
    for row in session.exec(_WAITING):
        if row.job_id is not None:
            by_job[row.job_id].append(row)
    for job_id, rows in by_job.items():
        if reason := _why_over(session, job_id, rows[0].testbed_id):
            cancel_job(session, job_id)
            results = results_where(session, RunRow.job_id == job_id)
            timed = {
                (each.series_id, each.variant): each
                for each in results
                if each.status in TRENDED and each.excluded is None
            }
            for row in rows:
                base, head = (timed.get((row.series_id or 0, side)) for side in ("base", "head"))
                _decide(row, base, head, reason)
            _judge_again(session, rows)


def _by_run_pair(rows: Confirmations, runs: dict[int, RunRow]) -> list[list[ConfirmationRow]]:
    """In each list, the largest slowdown comes first."""
    groups: dict[tuple[int, int], list[ConfirmationRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: min(row.level / row.value, row.value / row.level)):
        groups[runs[row.result_id].id, runs[row.base_result_id].id].append(row)
    return list(groups.values())


def _queue(session: Session, head: RunRow, base: RunRow, rows: Confirmations) -> str | None:
    """None, or why there is no job."""
    if not is_online(session, head.testbed_id):
        return _AWAY
    lately = select(func.count(col(ConfirmationRow.job_id).distinct())).where(
        ConfirmationRow.testbed_id == head.testbed_id,
        ConfirmationRow.created_at > now() - timedelta(hours=1),
    )
    if session.exec(lately).one() >= _MAX_JOBS_AN_HOUR:
        return f"the testbed had measured again {_MAX_JOBS_AN_HOUR} times within an hour"
    series_ids = [row.series_id for row in rows]
    series = session.exec(select(SeriesRow).where(col(SeriesRow.id).in_(series_ids)))
    only = [
        Selection(operation=each.operation, kernel=each.kernel, params=each.params)
        for each in series
        if each.operation
    ]
    try:
        suspect, good = variant_of_run(session, head.id), variant_of_run(session, base.id)
        if suspect is None or good is None or not only:
            return "its source is not at hand"
        pair = JobRequest(
            **vars(suspect) | {"only": only},
            against=good.model_copy(update={"only": only}),
            project=session.get_one(ProjectRow, head.project_id).name,
            testbeds=[session.get_one(TestbedRow, head.testbed_id).name],
            priority="high",
        )
        job = queue_job(session, pair, submitted_by="confirmation", purpose="confirm")
    except (InvalidInputError, NotFoundError) as error:
        return f"the job was refused: {error}"
    for row in rows:
        row.job_id = job.id
    return None


def _why_over(session: Session, job_id: int, testbed_id: int) -> str | None:
    """None while the job is worth waiting for. Otherwise, the reason for any missing time."""
    job = session.get(JobRow, job_id)
    if job is None or job.status == "cancelled":
        return "the job was cancelled"
    if job.finished_at is not None:
        return job.error or "the job did not time both sources"
    if not is_online(session, testbed_id):
        return _AWAY
    overdue = job.status == "queued" and now() - job.created_at > _LONGEST_QUEUE
    return "the testbed stayed busy" if overdue else None


def _decide(
    row: ConfirmationRow, base: StoredResult | None, head: StoredResult | None, reason: str
) -> None:
    if not (base and base.value and head and head.value):
        row.outcome, row.reason = "inconclusive", reason
        return
    hashes = [each.build.source_hash if each.build else None for each in (base, head)]
    row.base_s, row.head_s = base.value, head.value
    row.outcome = verdict_of(
        Suspicion(row.level, row.value, row.noise, row.least_effect),
        Measured(base.value, base.samples),
        Measured(head.value, head.samples),
        same_source=head.builtin or (hashes[0] is not None and hashes[0] == hashes[1]),
    )


def _give_up(session: Session, rows: Confirmations, reason: str) -> None:
    for row in rows:
        row.outcome, row.reason = "inconclusive", reason
    _judge_again(session, rows)


def _judge_again(session: Session, rows: Confirmations) -> None:
    queue_for_detection(session, [row.series_id for row in rows if row.series_id])
