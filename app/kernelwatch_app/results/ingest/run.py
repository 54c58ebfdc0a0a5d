"""The one function by which results enter, whether measured, posted or imported."""

from sqlmodel import Session, select

from kernelwatch.fitness import first_unfit
from kernelwatch.wire.runs import Purpose, Run
from kernelwatch_app.foundation.statements import insert_rows
from kernelwatch_app.results.branches import assign_branch
from kernelwatch_app.results.detection_queue import history_changed
from kernelwatch_app.results.evidence import store_evidence
from kernelwatch_app.results.ingest.commit_order import place_run
from kernelwatch_app.results.ingest.origin import lock_origin
from kernelwatch_app.results.ingest.preparation import prepare_results
from kernelwatch_app.results.ingest.program_failures import fail_lost_traces, spread_failures
from kernelwatch_app.results.ingest.rows import result_rows, run_row
from kernelwatch_app.results.ingest.series_matching import match_series
from kernelwatch_app.results.ingest.times import require_plausible_times
from kernelwatch_app.results.sources import store_builtin_sources, store_sources
from kernelwatch_app.results.tables import MAIN_KEY, ResultRow, RunRow
from kernelwatch_app.testbeds import note_fitness


def ingest_run(
    session: Session,
    run: Run,
    *,
    purpose: Purpose = "track",
    job_id: int | None = None,
    fingerprint: str | None = None,
    after: RunRow | None = None,
    any_project: bool = False,
) -> RunRow:
    """Store `run` in the caller's transaction, which must roll back if this raises.

    `after` is the run before this one in an imported history, whose order is kept.
    `any_project` says that the sender is not held to one project. Only then may the run replace the
    ceilings of a testbed that other projects use.
    """
    require_plausible_times(run, measured=job_id is not None)
    project, testbed, environment_hash = lock_origin(session, run)
    if purpose == "track":
        spread_failures(session, run, project.id, testbed.id)
        fail_lost_traces(session, run, project.id, testbed.id)
    incoming = prepare_results(run, project.id, testbed)

    row = run_row(run, project.id, testbed.id, environment_hash, purpose)
    row.job_id, row.fingerprint = job_id, fingerprint
    if purpose == "track":
        row.branch_key = assign_branch(session, project, run.commit)
        row.position = place_run(session, row, run.commit, after)
    # A posted run does not overrule what a worker measured of its own card.
    speaks_for_testbed = job_id is not None or (purpose == "track" and not testbed.backend)
    is_news = row.ceilings not in (None, testbed.ceilings) and not first_unfit(run.results)
    if is_news and speaks_for_testbed and (any_project or not _testbed_is_shared(session, row)):
        testbed.ceilings = row.ceilings
    note_fitness(session, testbed.id, run)
    session.add(row)
    session.flush()

    series = match_series(session, incoming, testbed.name, row.branch_key)
    results = result_rows(row, incoming, series)
    insert_rows(session, ResultRow, results)
    store_evidence(session, row.id, run.results)
    store_builtin_sources(session, project.id, run.results)
    store_sources(session, project.id, run.texts)

    on_main = [result["series_id"] for result in results if result["branch_key"] == MAIN_KEY]
    history_changed(session, on_main, row.id)
    return row


def _testbed_is_shared(session: Session, run: RunRow) -> bool:
    of_others = (RunRow.testbed_id == run.testbed_id, RunRow.project_id != run.project_id)
    return session.exec(select(RunRow.id).where(*of_others).limit(1)).first() is not None
