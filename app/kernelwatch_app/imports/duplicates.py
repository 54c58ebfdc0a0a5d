"""Finds the stored runs that an imported run repeats, and what of it they no longer hold."""

import hashlib
import json
from collections import defaultdict
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, or_, select

from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow, series_ids_of
from kernelwatch_app.testbeds import TestbedRow

_Occasion = tuple[str, str, str, datetime | None, str | None]


def fingerprint_of(run: Run) -> str:
    """Of what was read, so a file saved again, or a history that has grown, is recognised.

    It is stored, so the way in which it is made can never change.
    """
    # A plain CSV's runs had no environment when the first fingerprints were stored.
    left_out = {"backfill", "commit", "results", *["environment"] * (run.method == "csv")}
    content = run.model_dump(mode="json", exclude=left_out, exclude_defaults=True)
    dumped = (result.model_dump(mode="json", exclude_defaults=True) for result in run.results)
    results = sorted(json.dumps(result, sort_keys=True) for result in dumped)
    text = json.dumps([content, run.commit and run.commit.sha, results], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


class StoredCopies:
    """For one batch of runs."""

    def __init__(self, session: Session, runs: list[Run], fingerprints: list[str]) -> None:
        self._session = session
        self._by_fingerprint: dict[str | None, list[RunRow]] = defaultdict(list)
        for row in session.exec(
            select(RunRow).where(among(session, RunRow.fingerprint, fingerprints))
        ):
            self.add(row)
        self._by_occasion: dict[_Occasion, list[RunRow]] = defaultdict(list)
        if starts := [run.started_at for run in runs if run.started_at]:
            shas = {run.commit.sha for run in runs if run.commit}
            stored = (
                select(RunRow, ProjectRow.name, TestbedRow.name)
                .join_from(RunRow, ProjectRow)
                .join_from(RunRow, TestbedRow)
                .where(among(session, ProjectRow.name, {run.project for run in runs}))
                .where(col(RunRow.started_at).between(min(starts), max(starts)))
                .where(or_(col(RunRow.sha).is_(None), among(session, RunRow.sha, shas)))
                .where(RunRow.purpose == "track")
            )
            for row, project, testbed in session.exec(stored):
                self._by_occasion[project, testbed, row.method, row.started_at, row.sha].append(row)

    def add(self, row: RunRow) -> None:
        self._by_fingerprint[row.fingerprint].append(row)

    def of(self, run: Run, fingerprint: str, *, names_branch: bool) -> list[RunRow]:
        """One on another branch, or on none, must not keep this run out of its own history."""
        branch = run.commit and run.commit.branch

        def in_its_history(rows: list[RunRow]) -> list[RunRow]:
            if names_branch:
                return [row for row in rows if row.branch == branch]
            return [row for row in rows if row.branch or not branch]

        sha = run.commit.sha if run.commit else None
        occasion = (run.project, run.testbed, run.method, run.started_at, sha)
        return in_its_history(self._by_fingerprint[fingerprint]) or [
            row for row in in_its_history(self._by_occasion[occasion]) if self._exported(row, run)
        ]

    def _exported(self, row: RunRow, run: Run) -> bool:
        """Whether `run` is an export of this stored one."""
        stored = select(SeriesRow.kernel, ResultRow.value).join_from(ResultRow, SeriesRow)
        values = set(map(tuple, self._session.exec(stored.where(ResultRow.run_id == row.id))))
        kernels = {kernel for kernel, _ in values}
        return all(
            (result.kernel, result.value) in values
            or (result.value is None and result.kernel in kernels)
            for result in run.results
        )

    def missing(self, run: Run, copies: list[RunRow]) -> list[Result]:
        """Those of its results whose series were deleted since."""
        session = self._session
        live = (
            among(session, ResultRow.run_id, [row.id for row in copies]),
            ~col(SeriesRow.deleted),
        )
        counted = select(func.count()).select_from(ResultRow).join(SeriesRow).where(*live)
        if session.exec(counted).one() >= len(run.results):
            return []
        held = set(session.exec(select(ResultRow.series_id).join(SeriesRow).where(*live)))
        found = zip(run.results, series_ids_of(session, run), strict=True)
        return [result for result, series_id in found if series_id not in held]
