from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Query

from kernelwatch.wire.posted import PostedRun
from kernelwatch.wire.stored import StoredResult, StoredRun
from kernelwatch_app.access.roles import Editor, Reader, Submitter
from kernelwatch_app.foundation.idempotency import IdempotencyKey, create_once
from kernelwatch_app.foundation.pages import Page, Paging
from kernelwatch_app.foundation.problems import NotFoundError
from kernelwatch_app.foundation.routing import Db, PathId, feature_router
from kernelwatch_app.results import removal, runs
from kernelwatch_app.results.edits import ExclusionRequest
from kernelwatch_app.results.ingest import ingest
from kernelwatch_app.results.lookup import get_result, get_run
from kernelwatch_app.results.neighbours import neighbours
from kernelwatch_app.results.reading import results_page, results_where
from kernelwatch_app.results.replies import ResultDetail, Source
from kernelwatch_app.results.sources import read_source
from kernelwatch_app.results.tables import ResultRow, RunRow

router = feature_router("runs")


@router.post("/runs", status_code=201)
def post_run(caller: Submitter, db: Db, key: IdempotencyKey, run: PostedRun) -> StoredRun:
    """Store results that were measured elsewhere: all of them, or none."""
    if caller.project is not None and "project" not in run.model_fields_set:
        run.project = caller.project
    caller.require_project(run.project)
    if run.purpose == "track":
        caller.require_tracking()
    with db.writing() as session:
        made: list[RunRow] = []

        def store() -> int:
            made.append(ingest(session, run, purpose=run.purpose))
            return made[0].id

        run_id = create_once(session, key, store)
        if made:
            return runs.stored_run(made[0], run.project, run.testbed, run.environment)
        return runs.describe_run(session, run_id)


@router.get("/runs")
def list_runs(
    caller: Reader, db: Db, wanted: Annotated[runs.RunFilter, Depends()], paging: Paging
) -> Page[StoredRun]:
    """The one that arrived last comes first."""
    wanted = replace(wanted, project=caller.project_filter(wanted.project))
    with db.reading() as session:
        return runs.list_runs(session, wanted, paging)


@router.get("/runs/{run_id}", name="get_run")
def read_run(caller: Reader, db: Db, run_id: PathId) -> StoredRun:
    with db.reading() as session:
        return runs.describe_run(session, get_run(session, caller, run_id).id)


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


@router.get("/results/{result_id}", name="get_result")
def read_result(caller: Reader, db: Db, result_id: PathId) -> ResultDetail:
    """A result with all its evidence. `build.files` has the hashes of its sources."""
    with db.reading() as session:
        row = get_result(session, caller, result_id)
        previous_id, next_id = neighbours(session, row.id)
        run = runs.describe_run(session, row.run_id)
        for result in results_where(session, ResultRow.id == row.id):
            return ResultDetail(**vars(result), run=run, previous_id=previous_id, next_id=next_id)
    raise NotFoundError("result", result_id)


@router.put("/results/{result_id}/exclusion", status_code=204)
def exclude_result(caller: Editor, db: Db, result_id: PathId, body: ExclusionRequest) -> None:
    """Leave a point out of its trend. It stays on the chart, marked."""
    with db.writing() as session:
        removal.set_excluded(session, get_result(session, caller, result_id), body.reason)


@router.delete("/results/{result_id}/exclusion", status_code=204)
def restore_result(caller: Editor, db: Db, result_id: PathId) -> None:
    with db.writing() as session:
        removal.set_excluded(session, get_result(session, caller, result_id), None)


@router.get("/sources/{source_hash}")
def get_source(caller: Reader, db: Db, source_hash: str) -> Source:
    with db.reading() as session:
        return Source(hash=source_hash, text=read_source(session, source_hash, caller.project))
