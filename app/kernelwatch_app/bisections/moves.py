"""A bisection's next jobs. Working them out reads git, and no database."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from kernelwatch.comparison.bisecting import Search
from kernelwatch.errors import InvalidInputError
from kernelwatch.git_mirror import Mirror
from kernelwatch.wire.comparisons import ComparisonRow
from kernelwatch.wire.requests import JobRequest, Selection, Variant
from kernelwatch.wire.runs import Commit
from kernelwatch_app.bisections.replies import BisectionStep
from kernelwatch_app.repositories import RepositoryRow, paths_that_matter, request_at
from kernelwatch_kernels.planning import requirements

_RECORDING_JOBS = 2


class Quest(BaseModel):
    good: str
    bad: str
    testbed: str
    symptom: ComparisonRow
    """The bad end against the good."""


@dataclass(frozen=True)
class Move:
    steps: list[BisectionStep]
    requests: list[JobRequest]
    suspects: list[str] = field(default_factory=list)
    """With none, the one request tests the last step. Otherwise the search is over."""


def next_move(
    mirror: Mirror, repository: RepositoryRow, quest: Quest, steps: list[BisectionStep]
) -> Move:
    def request(commit: Commit, **fields: object) -> JobRequest:
        placed = {"testbeds": [quest.testbed], "placement": "any", "priority": "low"}
        whole = request_at(mirror, repository, commit, repository.branch)
        return whole.model_copy(update=placed | fields)

    for sha in (quest.bad, quest.good):
        mirror.fetch(sha)
    line = mirror.line(quest.bad, quest.good)
    commits = mirror.line(quest.bad, quest.good, paths_that_matter(repository)) or line
    if not commits:
        raise InvalidInputError("", "its bad end is not a later commit than its good end")
    search, steps = _replayed(commits, steps), list(steps)
    jobs_left = repository.following.bisect_jobs - sum(bool(step.job_id) for step in steps)
    only = [Selection.model_validate(quest.symptom, from_attributes=True)]
    good = request(Commit(sha=quest.good), only=only)
    base = Variant(**{name: getattr(good, name) for name in Variant.model_fields})

    while (
        jobs_left > _RECORDING_JOBS and (place := _next_place(search, commits, steps)) is not None
    ):
        step = BisectionStep(sha=commits[place].sha, subject=commits[place].subject)
        steps.append(step)
        try:
            requirements(request(commits[place], only=only))
            return Move(steps, [request(commits[place], only=only, against=base, purpose="bisect")])
        except InvalidInputError:
            step.verdict = "untestable"
            search.record(place, "untestable")

    # A regression's range is read from the history, so the history needs both sides of the step.
    suspects = [commits[place] for place in search.suspects]
    sides = [each for each in line[:-1] if each.sha in (suspects[0].parent, suspects[-1].sha)]
    recordings = [request(commit, backfill=True) for commit in sides[: max(jobs_left, 0)]]
    return Move(steps, recordings, [commit.sha for commit in suspects])


def _next_place(search: Search, commits: list[Commit], steps: list[BisectionStep]) -> int | None:
    """In the end, a suspect that was only too noisy to judge gets a second job."""
    if (place := search.next_place()) is not None:
        return place
    for place in reversed(search.suspects[:-1]):
        tried = [step for step in steps if step.sha == commits[place].sha]
        if len(tried) == 1 and tried[0].change is not None:
            return place
    return None


def _replayed(commits: list[Commit], steps: list[BisectionStep]) -> Search:
    search = Search(bad=len(commits) - 1)
    places = {commit.sha: place for place, commit in enumerate(commits)}
    for step in steps:
        if step.verdict and step.sha in places:
            search.record(places[step.sha], step.verdict)
    return search
