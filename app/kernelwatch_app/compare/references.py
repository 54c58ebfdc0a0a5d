"""What a name given to `compare` stands for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from operator import attrgetter
from typing import Any, Self

from sqlalchemy import func, or_
from sqlmodel import Session, col, select

from kernelwatch.periods import moment_of
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import microseconds, now
from kernelwatch_app.foundation.errors import ProblemError
from kernelwatch_app.foundation.ids import LARGEST_ID
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import find_project
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow, key_of_branch, recent_points
from kernelwatch_app.testbeds import TestbedRow

_KINDS = ("commit", "branch", "run", "job", "testbed", "date")
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
# The runs of one night lie this close, and those of the night before do not.
_ONE_NIGHT = timedelta(hours=12)
_SHORTEST_HASH = 4
_USUAL_SHORT_HASH = 7
_START = attrgetter("started_at")


@dataclass(frozen=True)
class Reference:
    kind: str
    label: str
    condition: Any
    """Selects its results."""
    runs: Sequence[RunRow] = ()
    """Empty for a testbed, whose results lie at no one place in history."""
    lagging_run_ids: frozenset[int] = frozenset()
    """Of a branch, the runs that are of an earlier commit than its newest."""

    def of_kernel(self, kernel: str, operation: str | None) -> Self:
        named = select(SeriesRow.id).where(
            SeriesRow.id == ResultRow.series_id,
            SeriesRow.kernel == kernel,
            SeriesRow.operation == operation,
        )
        return replace(self, condition=self.condition & named.exists())


class Resolver:
    def __init__(self, session: Session, caller: Caller, project: str, testbed: str | None) -> None:
        self._session, self._name = session, project
        self._project = find_project(session, project)
        self._on_testbed: list[Any] = []
        if testbed is not None:
            named = select(TestbedRow.id).where(TestbedRow.name == testbed)
            self._on_testbed.append(col(RunRow.testbed_id).in_(named))
        project_id = self._project.id if self._project else -1
        in_project = col(RunRow.project_id) == project_id
        self._in_project = in_project
        self._tracked = [in_project, col(RunRow.branch_key).is_not(None), *self._on_testbed]
        # An id needs no project beside it, unless the token is held to one.
        self._visible = [*self._on_testbed, *([in_project] if caller.project else [])]

    def resolve(self, field: str, text: str) -> Reference:
        kind, colon, name = text.partition(":")
        if colon and kind in _KINDS:
            kinds = [kind]
        else:
            is_id = text.isdecimal() and len(text) < _USUAL_SHORT_HASH
            name, kinds = text, ["run"] * is_id + ["branch", "commit", "run", "testbed"]
            kinds += ["date"] * bool(_DAY.fullmatch(text))
        finders: dict[str, Callable[[str], Reference | None]] = {
            "commit": self._commit,
            "branch": self._branch,
            "run": self._run,
            "job": self._job,
            "testbed": self._testbed,
            "date": partial(self._date, field),
        }
        for kind in kinds:
            if reference := finders[kind](name):
                return reference
        what = kinds[0] if len(kinds) == 1 else "branch, commit, run or testbed"
        place = f"project {self._name!r}{' on that testbed' if self._on_testbed else ''}"
        raise ProblemError(
            404, f"{field}: {place} has no results of a {what} {name!r}", field=field
        )

    def _runs(self, *conditions: Any) -> list[RunRow]:
        return list(self._session.exec(select(RunRow).where(*conditions)))

    def _of_runs(self, kind: str, label: str, runs: list[RunRow]) -> Reference | None:
        chosen = among(self._session, ResultRow.run_id, [run.id for run in runs])
        return Reference(kind, label, chosen, runs) if runs else None

    def _by_id(self, kind: str, column: Any, name: str) -> Reference | None:
        if not re.fullmatch(r"[0-9]{1,16}", name) or int(name) > LARGEST_ID:
            return None
        return self._of_runs(
            kind, f"{kind} {name}", self._runs(column == int(name), *self._visible)
        )

    def _run(self, name: str) -> Reference | None:
        return self._by_id("run", RunRow.id, name)

    def _job(self, name: str) -> Reference | None:
        return self._by_id("job", RunRow.job_id, name)

    def _commit(self, name: str) -> Reference | None:
        """Either of the asked hash and the stored one may be the shorter."""
        sha = col(RunRow.sha)
        alike = sha == name
        if re.fullmatch(rf"[0-9a-fA-F]{{{_SHORTEST_HASH},64}}", name):
            asked = name.lower()
            shorter = [asked[:length] for length in range(_USUAL_SHORT_HASH, len(asked))]
            # The range is for the index, which a pattern cannot use.
            longer = sha.between(asked, f"{asked}z") & sha.startswith(asked)
            alike = or_(alike, longer, sha.in_(shorter))
        runs = self._runs(alike, *self._tracked)
        shas = sorted({run.sha or "" for run in runs}, key=len)
        if not all(shas[-1].startswith(other) for other in shas):
            raise ProblemError(422, f"{name!r} begins several commits: give more of the hash")
        return self._of_runs("commit", f"commit {name[:10]}", _preferred(runs))

    def _date(self, field: str, name: str) -> Reference | None:
        """The main branch as it stood then. A day stands for its end."""
        if self._project is None:
            return None
        until = now() if name == "now" else moment_of(field, name, now())
        if _DAY.fullmatch(name):
            until = until.replace(hour=23, minute=59, second=59)
        main = self._project.main_branches[0]
        tip = self._branch(main, col(RunRow.position) <= microseconds(until))
        if tip is None:
            return None
        label = f"{tip.label} on {until:%Y-%m-%d}"
        return self._of_runs("date", label, _nearest_night(tip.runs, until))

    def _branch(self, name: str, *conditions: Any) -> Reference | None:
        """Its newest commit on each testbed, since a slow board lags behind."""
        if self._project is None:
            return None
        anywhere = [col(RunRow.branch_key) == key_of_branch(self._project, name), *conditions]
        on_branch = [*anywhere, *self._tracked]
        kind: list[Any] = [
            RunRow.testbed_id,
            RunRow.method,
            RunRow.dirty,
            col(RunRow.sha).is_(None),
        ]
        newest = (
            select(func.max(RunRow.position)).add_columns(*kind).where(*on_branch).group_by(*kind)
        )
        tips = set(map(tuple, self._session.execute(newest)))
        at_tips = among(self._session, RunRow.position, {position for position, *_ in tips})
        runs = _preferred(
            [
                run
                for run in self._runs(at_tips, *on_branch)
                if (run.position, run.testbed_id, run.method, run.dirty, run.sha is None) in tips
            ]
        )
        shas = sorted({run.sha[:10] for run in runs if run.sha})
        found = self._of_runs("branch", f"{name} ({', '.join(shas)})" if shas else name, runs)
        return found and replace(found, lagging_run_ids=self._lagging(runs, anywhere))

    def _lagging(self, runs: list[RunRow], on_branch: list[Any]) -> frozenset[int]:
        """Any testbed's run tells of a newer commit, also one that the caller has left out."""
        commits = select(RunRow.sha).where(self._in_project, col(RunRow.sha).is_not(None))
        newest_first = commits.where(*on_branch).order_by(
            col(RunRow.position).desc(), col(RunRow.id).desc()
        )
        tip = self._session.exec(newest_first.limit(1)).first() or ""
        return frozenset(
            run.id
            for run in runs
            if run.sha and not (tip.startswith(run.sha) or run.sha.startswith(tip))
        )

    def _testbed(self, name: str) -> Reference | None:
        """The newest result of each of its series."""
        series = (
            select(SeriesRow.id)
            .join_from(SeriesRow, TestbedRow)
            .where(TestbedRow.name == name)
            .where(SeriesRow.project_id == (self._project.id if self._project else -1))
        )
        series_ids = self._session.exec(series).all()
        points = recent_points(self._session, series_ids, [ResultRow.id], limit=1, branch_key=None)
        ids = [result_id for (newest,) in points.values() for result_id in newest]
        chosen = among(self._session, ResultRow.id, ids)
        return Reference("testbed", f"testbed {name}", chosen) if ids else None


def _preferred(runs: list[RunRow]) -> list[RunRow]:
    """A dirty tree, and then a run with no commit, stands for one only where nothing else does."""

    def doubt(run: RunRow) -> tuple[bool, bool]:
        return run.sha is None, run.dirty

    least = {(run.testbed_id, run.method): doubt(run) for run in sorted(runs, key=doubt)[::-1]}
    return [run for run in runs if doubt(run) == least[run.testbed_id, run.method]]


def _nearest_night(runs: Sequence[RunRow], until: datetime) -> list[RunRow]:
    """Of one commit's runs, the last that had been made by then; or, of a backfill, all."""
    made = [run for run in runs if run.started_at <= until]
    newest = {(run.testbed_id, run.method): run.started_at for run in sorted(made, key=_START)}
    return [
        run
        for run in runs
        if (last := newest.get((run.testbed_id, run.method))) is None
        or timedelta(0) <= last - run.started_at <= _ONE_NIGHT
    ]
