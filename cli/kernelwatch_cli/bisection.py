"""Bisecting on a GPU: each job times one commit in turns with the good end of the range."""

import sys
from dataclasses import dataclass, field

from pydantic import BaseModel

from kernelwatch.client import Client
from kernelwatch.comparison import cells
from kernelwatch.comparison.bisecting import CommitVerdict, Search, classify
from kernelwatch.errors import InvalidInputError, KernelwatchError, RefusedError
from kernelwatch.git_history import commits_between, find_commit
from kernelwatch.wire.comparisons import Comparison, ComparisonRow, Gate
from kernelwatch.wire.params import params_key
from kernelwatch.wire.requests import Selection
from kernelwatch.wire.runs import Commit
from kernelwatch_cli.gate import compare_variants
from kernelwatch_cli.job_progress import require_success, watch
from kernelwatch_cli.options import without_none
from kernelwatch_cli.past_variants import PastVariants
from kernelwatch_cli.terminal_text import describe_commit, plural, printable

_USUAL_JOB_S = 20


class TestedCommit(BaseModel):
    commit: Commit
    job_id: int | None
    verdict: CommitVerdict
    change: float | None
    """Against the good end."""


class BisectionReport(BaseModel):
    symptom: ComparisonRow | None = None
    """The worst row of the bad end against the good. Null when they do not differ."""
    suspects: list[Commit] = []
    """The first bad commit; several when those before it could not be tested."""
    steps: list[TestedCommit] = []


def _log(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def _figures(row: ComparisonRow) -> str:
    base, head, change, _ = cells.figures(row)
    return f"{base} to {head}" + (f" ({change})" if change else "")


def describe_row(row: ComparisonRow) -> str:
    return f"{row.kernel} {cells.case_words(row, with_testbed=False)}: {_figures(row)}"


def _case(row: ComparisonRow) -> tuple[str | None, str, str, str]:
    return row.operation, row.kernel, row.metric, params_key(row.params)


@dataclass
class Bisection:
    client: Client
    past: PastVariants
    good: Commit
    gate: Gate
    project: str | None
    testbeds: list[str]
    report: BisectionReport = field(default_factory=BisectionReport)

    def _against_good(self, commit: Commit) -> tuple[int, Comparison]:
        head, base = self.past.at(commit), self.past.at(self.good)
        shared = without_none(project=self.project, testbeds=self.testbeds, purpose="bisect")
        job = self.client.submit({**vars(head), "against": base, **shared})
        try:
            job = watch(self.client, job.id, silent_s=_USUAL_JOB_S)
        except KeyboardInterrupt:
            self.client.cancel(job.id)
            raise
        require_success(job)
        # Another GPU might not show the regression at all.
        self.testbeds = [task.testbed for task in job.tasks if task.testbed]
        return job.id, compare_variants(self.client, job.id, self.gate)

    def _record(
        self, commit: Commit, job_id: int | None, verdict: CommitVerdict, row: ComparisonRow | None
    ) -> None:
        change = row.change if row else None
        self.report.steps.append(
            TestedCommit(commit=commit, job_id=job_id, verdict=verdict, change=change)
        )
        figures = f", {_figures(row)}" if row else ""
        _log(f"{verdict:<10} {describe_commit(commit)}{figures}")

    def _symptom(self, bad: Commit) -> ComparisonRow | None:
        job_id, ends = self._against_good(bad)
        # A kernel that the good end lacks never worked there, so it has no first bad commit.
        failing = [row for row in ends.rows if row.fails and row.base]
        if not failing:
            own = [row for row in ends.rows if not row.is_baseline]
            if all(row.change is None for row in own) or "inconclusive" in {r.verdict for r in own}:
                raise KernelwatchError(
                    f"the ends of the range cannot be told apart ({ends.summary}); "
                    f"see `kernelwatch compare job:{job_id} job:{job_id}`"
                )
            self._record(bad, job_id, "good", next(iter(own), None))
            return None
        self._record(bad, job_id, "bad", failing[0])
        if len(failing) > 1:
            _log(f"Following the worst of {len(failing)} rows; --kernel and --shape pick another.")
        return failing[0]

    def _versions(self, shas: list[str]) -> list[tuple[Commit, bool]]:
        """Each commit that changes what is measured, and whether its files can be read."""
        versions = []
        previous: object = None
        for sha in [self.good.sha, *shas]:
            commit = find_commit(self.past.folder, sha)
            try:
                content: object = self.past.at(commit).code()
            except InvalidInputError:
                content = None
            if content is None or content != previous:
                versions.append((commit, content is not None))
            previous = content
        return versions[1:]

    def _test(self, commit: Commit, symptom: ComparisonRow) -> CommitVerdict:
        try:
            job_id, comparison = self._against_good(commit)
        except RefusedError as error:
            if error.status != 422:
                raise
            _log(str(error))
            self._record(commit, None, "untestable", None)
            return "untestable"
        row = next((row for row in comparison.rows if _case(row) == _case(symptom)), None)
        verdict = classify(row, symptom)
        self._record(commit, job_id, verdict, row)
        return verdict

    def run(self, bad: Commit) -> BisectionReport:
        shas = commits_between(self.past.folder, self.good, bad)
        versions = self._versions(shas)
        _log(f"{plural(len(shas), 'commit')}; the kernels' files change in {len(versions)}.")
        if not versions:
            raise KernelwatchError(
                "no commit in the range changes the manifest or its sources, "
                "so the cause lies elsewhere: the driver, the toolkit or the machine"
            )
        symptom = self.report.symptom = self._symptom(bad)
        if symptom is None:
            return self.report
        self.past.narrow_to(Selection.model_validate(symptom, from_attributes=True))
        unreadable = {place for place, (_, readable) in enumerate(versions) if not readable}
        search = Search(bad=len(versions) - 1, untestable=unreadable)
        while (place := search.next_place()) is not None:
            search.record(place, self._test(versions[place][0], symptom))
        self.report.suspects = [versions[place][0] for place in search.suspects]
        return self.report
