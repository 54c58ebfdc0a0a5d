from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Query

from kernelwatch.wire.posted import PostedRun
from kernelwatch.wire.stored import StoredResult, StoredRun
from kernelwatch_app import regressions, results
from kernelwatch_app.api.plumbing.parameters import Db, IdempotencyKey, Paging
from kernelwatch_app.api.plumbing.roles import Admin, Reader, Submitter
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.idempotency import created_before, remember_created
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.results import ResultRow, get_run, results_page

router = Router("runs")


@router.post("/runs", status_code=201)
def post_run(caller: Submitter, db: Db, key: IdempotencyKey, run: PostedRun) -> StoredRun:
    """Store results that were measured elsewhere: all of them, or none."""
    if caller.project is not None and "project" not in run.model_fields_set:
        run.project = caller.project
    caller.require_project(run.project)
    if run.purpose == "track":
        caller.require_tracking()
    with db.writing() as session:
        if run_id := created_before(session, key):
            return results.describe_run(session, run_id)
        row = results.ingest_run(session, run, purpose=run.purpose, any_project=not caller.project)
        remember_created(session, key, row.id)
        return results.stored_run(row, run.project, run.testbed, run.environment)


@router.get("/runs")
def list_runs(
    caller: Reader, db: Db, wanted: Annotated[results.RunFilter, Depends()], paging: Paging
) -> Page[StoredRun]:
    """The one that arrived last comes first."""
    wanted = replace(wanted, project=caller.project_filter(wanted.project))
    with db.reading() as session:
        return results.list_runs(session, wanted, paging)


@router.get("/runs/{run_id}", name="get_run")
def read_run(caller: Reader, db: Db, run_id: PathId) -> StoredRun:
    with db.reading() as session:
        return results.describe_run(session, get_run(session, caller, run_id).id)


@router.get("/runs/{run_id}/results")
def list_run_results(
    caller: Reader,
    db: Db,
    run_id: PathId,
    paging: Paging,
    samples: Annotated[bool, Query(description="Include each result's samples.")] = True,
) -> Page[StoredResult]:
    with db.reading() as session:
        run = get_run(session, caller, run_id)
        return results_page(session, paging, ResultRow.run_id == run.id, samples=samples)


@router.delete("/runs/{run_id}", status_code=204, tags=["regressions"])
def delete_run(caller: Admin, db: Db, run_id: PathId) -> None:
    """Delete a run and its results, for good."""
    with db.writing() as session:
        regressions.delete_runs(session, [get_run(session, caller, run_id)])
