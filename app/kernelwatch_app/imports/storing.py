"""Stores a file's runs, each of them once however often it is uploaded."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import chain

from sqlmodel import Session, col, select

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow, ensure_project
from kernelwatch_app.regressions import delete_run
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow, ingest_run
from kernelwatch_app.testbeds import TestbedRow

_RunKey = tuple[str, str, str, datetime | None, str | None]


def _fingerprint(run: Run) -> str:
    """Of what was read, so a file saved again, or a history that has grown, is recognised."""
    content = run.model_dump(mode="json", exclude={"backfill", "commit"}, exclude_defaults=True)
    results = sorted(json.dumps(result, sort_keys=True) for result in content.pop("results", []))
    text = json.dumps([content, run.commit and run.commit.sha, results], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def _runs_of_those_times(session: Session, runs: list[Run]) -> dict[_RunKey, list[RunRow]]:
    found: dict[_RunKey, list[RunRow]] = defaultdict(list)
    if starts := [run.started_at for run in runs if run.started_at]:
        stored = (
            select(RunRow, ProjectRow.name, TestbedRow.name)
            .join_from(RunRow, ProjectRow)
            .join_from(RunRow, TestbedRow)
            .where(among(session, ProjectRow.name, {run.project for run in runs}))
            .where(col(RunRow.started_at).between(min(starts), max(starts)))
            .where(RunRow.purpose == "track")
        )
        for row, project, testbed in session.exec(stored):
            found[project, testbed, row.method, row.started_at, row.sha].append(row)
    return found


def _holds(session: Session, row: RunRow, run: Run) -> bool:
    """Whether `run` is an export of this stored one."""
    stored = select(SeriesRow.kernel, ResultRow.value).join_from(ResultRow, SeriesRow)
    values = set(map(tuple, session.exec(stored.where(ResultRow.run_id == row.id))))
    return all(
        (result.kernel, result.value) in values
        or (result.value is None and any(kernel == result.kernel for kernel, _ in values))
        for result in run.results
    )


def store_batches(database: Database, batches: Iterable[list[Run]]) -> list[int]:
    """The ids of the runs that are new. Each batch is a transaction, so others write in between.

    If a run is refused, those before it are taken out again. If the database goes away they stay,
    and the next upload adds the rest.
    """
    added: list[int] = []
    latest: dict[object, RunRow] = {}
    try:
        for runs in batches:
            with database.writing() as session:
                new = _store(session, runs, latest)
            added += new
    except InvalidInputError:
        for run_id in reversed(added):
            with database.writing() as session:
                if run := session.get(RunRow, run_id):
                    delete_run(session, run)
        raise
    return added


def _store(session: Session, runs: list[Run], latest: dict[object, RunRow]) -> list[int]:
    """`latest` is the newest run of each history in the file so far."""
    lock(session, "imports")
    fingerprints = [_fingerprint(run) for run in runs]
    seen = select(RunRow).where(among(session, RunRow.fingerprint, fingerprints))
    known: dict[str | None, list[RunRow]] = defaultdict(list)
    for stored in session.exec(seen):
        known[stored.fingerprint].append(stored)
    alike = _runs_of_those_times(session, runs)
    added = []
    for run, fingerprint in zip(runs, fingerprints, strict=True):
        commit = run.commit
        if run.backfill and commit and commit.branch is None:
            # A history names no branch because it has only one.
            commit.branch = ensure_project(session, run.project).main_branches[0]
        suite = next((result.operation for result in run.results), None)
        history = (run.project, run.testbed, commit and commit.branch, suite)
        sha = commit.sha if commit else None
        occasion = (run.project, run.testbed, run.method, run.started_at, sha)
        exported = (row for row in alike.get(occasion, ()) if _holds(session, row, run))
        # One that was stored with no branch is in no history, and must not keep this one out.
        needs_branch = bool(commit and commit.branch)
        same = chain(known[fingerprint], exported)
        row = next((row for row in same if row.branch or not needs_branch), None)
        if row is None:
            after = latest.get(history) if run.backfill else None
            row = ingest_run(session, run, fingerprint=fingerprint, after=after)
            known[fingerprint].append(row)
            added.append(row.id)
        latest[history] = row
    return added
