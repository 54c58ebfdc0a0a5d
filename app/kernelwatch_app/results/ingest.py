"""The one door by which results enter, whether measured, posted or imported."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlmodel import Session

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.runs import Commit, Purpose, Run
from kernelwatch_app.foundation.columns import microseconds, now
from kernelwatch_app.foundation.statements import insert_rows
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.entries import Entry, add_rates, entries_of
from kernelwatch_app.results.evidence import store_evidence
from kernelwatch_app.results.lines import line_of_commit, set_main_branch
from kernelwatch_app.results.marks import mark_changed
from kernelwatch_app.results.matching import match_series
from kernelwatch_app.results.measures import has_record, recorded
from kernelwatch_app.results.ordering import place_commit
from kernelwatch_app.results.origin import lock_origin
from kernelwatch_app.results.sources import store_builtin_sources
from kernelwatch_app.results.tables import MAIN_LINE, ResultRow, RunRow

_YEARS = range(1900, 3000)
_WORST_CLOCK = timedelta(days=1)


def ingest_run(
    session: Session,
    run: Run,
    *,
    purpose: Purpose = "track",
    job_id: int | None = None,
    fingerprint: str | None = None,
    after: RunRow | None = None,
) -> RunRow:
    """Store `run` in the caller's transaction, which must roll back if this raises.

    `after` is the run before this one in an imported history, whose order is kept.
    """
    require_plausible_time("started_at", run.started_at)
    require_plausible_time("commit.time", run.commit.time if run.commit else None)
    # Such a run would pass for the newest until that day came.
    if job_id is None and run.started_at and run.started_at > now() + _WORST_CLOCK:
        raise InvalidInputError("started_at", "is over a day ahead of the server's clock")
    project, testbed, environment_hash = lock_origin(session, run)
    entries = entries_of(run, project.id, testbed.id)

    row = _run_row(run, project.id, testbed.id, environment_hash, purpose)
    row.job_id, row.fingerprint = job_id, fingerprint
    if purpose == "track":
        _place(session, row, project, run.commit, after)
    # What a worker measured of its own card is not overruled by a posted run.
    if row.ceilings and (job_id is not None or (purpose == "track" and not testbed.backend)):
        testbed.ceilings = row.ceilings
    if ceilings := row.ceilings or testbed.ceilings:
        add_rates(entries, Ceilings.model_validate(ceilings))
    session.add(row)
    session.flush()

    series_ids = match_series(session, entries, testbed.name, row.line)
    results = _result_rows(row, entries, series_ids)
    insert_rows(session, ResultRow, results)
    store_evidence(session, row.id, run.results)
    builds = [result.build for result in run.results if result.build]
    store_builtin_sources(
        session, project.id, {h for build in builds for h in build.files.values()}
    )

    on_main = [result["series_id"] for result in results if result["line"] == MAIN_LINE]
    mark_changed(session, on_main, row.id)
    return row


def require_plausible_time(field: str, moment: datetime | None) -> None:
    if moment is not None and moment.year not in _YEARS:
        raise InvalidInputError(field, f"is in the year {moment.year}, which cannot be right")


def _run_row(
    run: Run, project_id: int, testbed_id: int, environment_hash: str, purpose: Purpose
) -> RunRow:
    commit, started_at = run.commit, (run.started_at or now()).astimezone(UTC)
    row = RunRow(
        project_id=project_id,
        testbed_id=testbed_id,
        method=run.method,
        purpose=purpose,
        backfill=run.backfill,
        started_at=started_at,
        position=microseconds(commit.time if commit and commit.time else started_at),
        environment_hash=environment_hash,
        ceilings=run.ceilings.model_dump() if run.ceilings else None,
        status_counts=dict(Counter(result.status for result in run.results)),
    )
    if commit is not None:
        row.sha, row.branch, row.parent = commit.sha, commit.branch, commit.parent
        row.subject, row.dirty = commit.subject, commit.dirty
        row.commit_time = commit.time and commit.time.astimezone(UTC)
    return row


def _place(
    session: Session, row: RunRow, project: ProjectRow, commit: Commit | None, after: RunRow | None
) -> None:
    """Gives a tracked run its line, and its position there."""
    not_before = None if after is None else after.position + 1
    if commit is not None:
        if commit.main_branch and project.main_branch is None:
            set_main_branch(session, project, commit.main_branch)
        row.position = place_commit(session, project.id, commit, row.started_at, not_before)
    if not_before is not None:
        row.position = max(row.position, not_before)
    row.line = line_of_commit(project, commit)


def _result_rows(
    run: RunRow, entries: list[Entry], series_ids: dict[str, int]
) -> list[dict[str, Any]]:
    run_id, line, position, dirty = run.id, run.line, run.position, run.dirty
    started_us = microseconds(run.started_at)
    # Most posted runs have none, and so are spared a dozen empty columns.
    has_records = any(has_record(entry.result) for entry in entries)
    return [
        {
            "series_id": series_ids[entry.key],
            "run_id": run_id,
            "line": line if result.variant == "head" else None,
            "position": position,
            "started_us": started_us,
            "dirty": dirty,
            "variant": result.variant,
            "status": result.status,
            "value": result.value,
            "source_hash": result.build.source_hash if result.build else None,
            "vs_baseline": entry.vs_baseline,
            **(recorded(result) if has_records else {}),
        }
        for entry in entries
        for result in (entry.result,)
    ]
