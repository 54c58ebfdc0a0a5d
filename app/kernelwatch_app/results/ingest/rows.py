"""A run and its results as database rows."""

from collections import Counter
from datetime import UTC
from operator import attrgetter
from typing import Any

from kernelwatch.findings.shares import share_caveat
from kernelwatch.fitness import first_unfit, why_discounted
from kernelwatch.measures import RECORDED
from kernelwatch.wire.runs import Purpose, Run
from kernelwatch_app.foundation.columns import microseconds, now
from kernelwatch_app.results.ingest.preparation import IncomingResult
from kernelwatch_app.results.ingest.series_matching import MatchedSeries
from kernelwatch_app.results.tables import RunRow


def run_row(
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


def result_rows(
    run: RunRow, incoming: list[IncomingResult], series: MatchedSeries
) -> list[dict[str, Any]]:
    run_id, branch_key, position, dirty = run.id, run.branch_key, run.position, run.dirty
    started_us, results = microseconds(run.started_at), [each.result for each in incoming]
    rows = [
        {
            "series_id": series.ids[each.key],
            "alias": each.key if each.key in series.aliases else None,
            "run_id": run_id,
            "branch_key": branch_key if result.variant == "head" else None,
            "position": position,
            "started_us": started_us,
            "dirty": dirty,
            "variant": result.variant,
            "status": result.status,
            "value": result.value,
            "source_hash": result.build.source_hash if result.build else None,
        }
        for each, result in zip(incoming, results, strict=True)
    ]
    if first_unfit(results):
        for row, result in zip(rows, results, strict=True):
            row["excluded"] = why_discounted(result)
    # Most posted runs record few measures, and empty columns slow the insert.
    sources = {measure.source for measure in RECORDED.values()}
    present = {source for source in sources if any(map(attrgetter(source), results))}
    for name, measure in RECORDED.items():
        if measure.source in present:
            for row, result in zip(rows, results, strict=True):
                row[name] = measure.read(result)
    if "rates" in present:
        for row, each in zip(rows, incoming, strict=True):
            row["share_caveat"] = share_caveat(each.result, each.counts)
    return rows
