"""Keep a manifest's schedule on the latest main-branch submission of that manifest."""

from datetime import UTC, datetime
from functools import cache

from sqlmodel import Session, col, select

from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Commit
from kernelwatch_app.jobs import JobRow, request_of
from kernelwatch_app.projects import ProjectRow, ensure_project
from kernelwatch_app.repositories import job_of_tip, repository_of_job
from kernelwatch_app.results import read_sources
from kernelwatch_app.schedules.tables import ScheduleRow
from kernelwatch_kernels.manifest.reading import read_manifest

SUBMITTER = "schedule"
_MAX_JOBS = 5000


def age_of_code(session: Session, request: JobRequest, submitted_at: datetime) -> datetime:
    """Code that is not on the main branch gives way to any that is."""
    commit = request.commit
    if commit is not None and not _on_main(commit, ensure_project(session, request.project)):
        return datetime.fromtimestamp(0, UTC)
    return _code_at(commit, submitted_at)


def current_request(session: Session, schedule: ScheduleRow) -> JobRequest:
    request = JobRequest.model_validate(schedule.request)
    if request.manifest is None or not schedule.follow:
        return request
    project = ensure_project(session, schedule.project)
    kernels = _kernels_of(request.manifest)
    newest = None

    @cache
    def kernels_in(manifest_hash: str) -> frozenset[tuple[str, str]]:
        return _kernels_of(read_sources(session, [manifest_hash])[manifest_hash])

    tip_jobs: dict[str, int | None] = {}
    for job in reversed(_submissions(session, schedule)):
        schedule.seen_job_id = job.id
        if job.request["manifest"] is None or job.request["backfill"]:
            continue
        commit = Commit(**job.request["commit"]) if job.request["commit"] else None
        # A kernel pasted into the dashboard must not replace a repository's.
        tracked = _on_main(commit, project) if commit else request.commit is None
        code_at = _code_at(commit, job.created_at)
        if job.submitted_by not in tip_jobs:
            followed = repository_of_job(session, job.id)
            tip_jobs[job.submitted_by] = job_of_tip(session, followed) if followed else None
        # Git's order outranks the clocks: a force-push may go back to an older commit. A job that
        # comes after the tip's is another try at a commit that the branch has left.
        tip_job = tip_jobs[job.submitted_by]
        is_behind = code_at < schedule.code_at or (tip_job is not None and job.id > tip_job)
        if not tracked or (is_behind and job.id != tip_job):
            continue
        # A manifest has no name. It is the same one while it keeps half of its kernels.
        theirs = kernels_in(job.request["manifest"])
        if 2 * len(kernels & theirs) >= len(kernels):
            newest, kernels, schedule.code_at = job.id, theirs, code_at
    if newest is not None:
        code = request_of(session, newest)
        request = request.model_copy(update={**code.code(), "commit": code.commit})
        schedule.request = request.model_dump(mode="json")
    return request


def _submissions(session: Session, schedule: ScheduleRow) -> list[JobRow]:
    """Newest first."""
    jobs = select(JobRow).where(
        JobRow.project == schedule.project,
        JobRow.purpose == "track",
        JobRow.id > schedule.seen_job_id,
        ~col(JobRow.submitted_by).startswith(f"{SUBMITTER} #"),
    )
    return list(session.exec(jobs.order_by(col(JobRow.id).desc()).limit(_MAX_JOBS)))


def _on_main(commit: Commit, project: ProjectRow) -> bool:
    return not commit.dirty and project.is_main(commit.branch)


def _code_at(commit: Commit | None, submitted_at: datetime) -> datetime:
    # A commit dated in the future would hold the schedule until then.
    return min(commit.time, submitted_at) if commit and commit.time else submitted_at


def _kernels_of(manifest: str) -> frozenset[tuple[str, str]]:
    tables = read_manifest(manifest)
    programs = [(each.name, "") for each in tables.program]
    return frozenset([*((each.operation, each.name) for each in tables.kernel), *programs])
