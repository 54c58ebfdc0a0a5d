"""Reading runs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import starmap
from typing import Annotated, Any

from fastapi import Query
from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from kernelwatch.wire.runs import Commit, Purpose
from kernelwatch.wire.stored import StoredRun
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.ids import QueryId
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.branches import key_in_each_project
from kernelwatch_app.results.tables import EnvironmentRow, ResultRow, RunRow
from kernelwatch_app.testbeds import TestbedRow

_RUNS = (
    select(RunRow, ProjectRow.name, TestbedRow.name, EnvironmentRow.content)
    .join_from(RunRow, ProjectRow)
    .join_from(RunRow, TestbedRow)
    .join_from(RunRow, EnvironmentRow)
)
_ONE_RUN = _RUNS.where(RunRow.id == bindparam("run_id"))


@dataclass
class RunFilter:
    project: str | None = None
    testbed: str | None = None
    branch: str | None = None
    commit: Annotated[str | None, Query(description="A commit's hash, or the start of it.")] = None
    purpose: Purpose | None = None
    job_id: QueryId = None


def list_runs(session: Session, wanted: RunFilter, paging: PageRequest) -> Page[StoredRun]:
    equal = (
        (ProjectRow.name, wanted.project),
        (TestbedRow.name, wanted.testbed),
        (RunRow.purpose, wanted.purpose),
        (RunRow.job_id, wanted.job_id),
    )
    runs = _RUNS.where(*(column == value for column, value in equal if value is not None))
    if wanted.branch:
        on_branch = col(RunRow.branch_key) == key_in_each_project(wanted.branch)
        runs = runs.where(on_branch | (col(RunRow.branch) == wanted.branch))
    if wanted.commit:
        runs = runs.where(col(RunRow.sha).startswith(wanted.commit, autoescape=True))
    return page_of(session, runs, paging, lambda _, rows: starmap(stored_run, rows))


def describe_run(session: Session, run_id: int) -> StoredRun:
    found = session.exec(_ONE_RUN, params={"run_id": run_id}).first()
    if found is None:
        raise NotFoundError("run", run_id)
    return stored_run(*found)


def runs_of(session: Session, result_ids: Collection[int]) -> dict[int, Any]:
    """For each result, the columns of its RunRow."""
    connection = session.connection()
    chosen = among(session, ResultRow.id, set(result_ids))
    run_ids = dict(connection.execute(select(ResultRow.id, ResultRow.run_id).where(chosen)).all())
    runs = table_of(RunRow).select().where(among(session, RunRow.id, set(run_ids.values())))
    by_id = {run.id: run for run in connection.execute(runs)}
    return {result_id: by_id[run_id] for result_id, run_id in run_ids.items()}


def _commit_of(run: RunRow) -> Commit | None:
    if run.sha is None:
        return None
    return Commit(
        sha=run.sha,
        branch=run.branch,
        time=run.commit_time,
        parent=run.parent,
        subject=run.subject,
        dirty=run.dirty,
    )


def stored_run(
    run: RunRow, project: str, testbed: str, environment: Mapping[str, Any]
) -> StoredRun:
    names = {"project": project, "testbed": testbed}
    return StoredRun(**vars(run), **names, environment=environment, commit=_commit_of(run))
