"""The job that measures one commit of a repository."""

import posixpath
import re

from sqlmodel import Session, col, select

from kernelwatch.git_mirror import Mirror
from kernelwatch.wire.checkouts import Checkout
from kernelwatch.wire.requests import MANIFEST_NAME, JobRequest
from kernelwatch.wire.runs import Commit
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.jobs import JobRow, queue_job
from kernelwatch_app.repositories.commit_files import CommitFiles
from kernelwatch_app.repositories.requests import MAX_COMMITS_AT_ONCE
from kernelwatch_app.repositories.tables import ChosenCommitRow, RepositoryRow
from kernelwatch_kernels.manifest.folders import listing_of
from kernelwatch_kernels.manifest.project import read_project
from kernelwatch_kernels.manifest.reading import read_manifest
from kernelwatch_kernels.planning import Requirements

# So that a job that no worker may run fails, and is reported, instead of waiting for ever.
_QUEUE_S = 3600.0


def mirror_of(settings: Settings, row: RepositoryRow) -> Mirror:
    return Mirror(settings.data / "mirrors", row.url)


def paths_that_matter(row: RepositoryRow) -> list[str]:
    """With none, all do."""
    following = row.following
    manifest = posixpath.normpath(f"{following.folder}/{MANIFEST_NAME}")
    return [*following.paths, manifest] if following.paths else []


def request_at(
    mirror: Mirror, row: RepositoryRow, commit: Commit, branch: str | None
) -> JobRequest:
    """A kernel's sources go with the job, as the server checks them. Programs are checked out."""
    following, files = row.following, CommitFiles(mirror, commit.sha)
    stored = following.sources | ({MANIFEST_NAME: following.manifest} if following.manifest else {})

    def read(path: str) -> bytes | None:
        if path in stored:
            return stored[path].encode()
        return files.read(f"{following.folder}/{path}")

    def names_in(folder: str) -> set[str]:
        return {*files.names_in(f"{following.folder}/{folder}"), *listing_of(stored)(folder)}

    manifest, sources = read_project(MANIFEST_NAME, read, names_in)
    checkout = Checkout(url=row.url, sha=commit.sha, folder=following.folder)
    return JobRequest(
        manifest=manifest,
        sources=following.sources | sources,
        checkout=checkout if read_manifest(manifest).program else None,
        commit=commit.model_copy(update={"branch": branch}),
        project=row.project,
        testbeds=following.testbeds,
        placement=following.placement,
        queue_s=_QUEUE_S,
    )


def queue_for(
    session: Session, repository_id: int, request: JobRequest, needs: Requirements | None = None
) -> int:
    return queue_job(session, request, submitted_by=f"repository #{repository_id}", needs=needs).id


def repository_of_job(session: Session, job_id: int | None) -> RepositoryRow | None:
    job = session.get(JobRow, job_id) if job_id else None
    if job is None or not (named := re.fullmatch(r"repository #([0-9]{1,15})", job.submitted_by)):
        return None
    row = session.get(RepositoryRow, int(named[1]))
    return row if row and row.project == job.project else None


def job_of_tip(session: Session, row: RepositoryRow) -> int | None:
    """The job of the commit that the branch last came to, whatever that commit's date."""
    jobs = select(JobRow).join(ChosenCommitRow).where(ChosenCommitRow.repository_id == row.id)
    # A longer `history` adds older commits after it, but no more than one poll can choose.
    recent = jobs.order_by(col(ChosenCommitRow.id).desc()).limit(MAX_COMMITS_AT_ONCE + 1)
    return next((job.id for job in session.exec(recent) if not job.request["backfill"]), None)
