"""What a poll finds at the remote. It takes long, so it touches no database."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch.git_mirror import Mirror
from kernelwatch.git_names import check_branch
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Commit
from kernelwatch_app.repositories.commit_jobs import paths_that_matter, request_at
from kernelwatch_app.repositories.requests import MAX_COMMITS_AT_ONCE, Following
from kernelwatch_app.repositories.tables import RepositoryRow
from kernelwatch_app.stats.newest import MIN_EARLIER_POINTS
from kernelwatch_kernels.planning import Requirements, requirements

_LISTED_BRANCHES = 10
_MAX_BRANCH_CHARACTERS = 200
_SHA = re.compile("[0-9a-f]{40}")


class NoBranchError(KernelwatchError):
    """The remote answered, and lacks the branch."""


@dataclass(frozen=True)
class Chosen:
    commit: Commit
    job: tuple[JobRequest, Requirements] | None
    refusal: str | None = None


@dataclass(frozen=True)
class Survey:
    branch: str
    is_default: bool
    tip: str
    before: str | None = None
    """Where the branch was when it was last seen, if it has been."""
    line: list[Commit] = field(default_factory=list)
    """The commits to place in history, oldest first."""
    arrived: list[Commit] = field(default_factory=list)
    """Those that the branch has come to since `before`. It may have had them once already."""
    chosen: list[Chosen] = field(default_factory=list)
    rewritten: bool = False


def survey(
    mirror: Mirror, row: RepositoryRow, taken: Set[str], measured: Mapping[str, str]
) -> Survey:
    """`taken` has commits that were chosen before: the newest, if there are many.

    `measured` has, by branch, the commit at which the project's history ends.
    """
    tips, default = mirror.branches()
    branch = _branch(row.following.branch or default, tips)
    tip = tips[branch]
    if tip == row.tip:
        return Survey(branch, branch == default, tip)
    mirror.fetch(tip)
    # The history outlives an `unfollow`. What landed since it ended is news, and not the past.
    last = row.tip or measured.get(branch)
    # A mirror made after a force-push lacks the old tip, and a posted run may name anything.
    old = last if last and _SHA.fullmatch(last) and mirror.has(last) else None
    rewritten = not mirror.is_ancestor(old, tip) if old else row.tip is not None
    start = old if row.tip else None
    line, paths = mirror.line(tip, start), paths_that_matter(row)
    relevant = mirror.line(tip, start, paths) if paths else line
    commits = _choose(row.following, relevant, len(taken), is_start=start is None)
    arrived = line if start else mirror.line(tip, old) if old else []
    if rewritten and _shas(arrived).isdisjoint(_shas(commits)):
        # Dropping commits changes the code too, even if no new one does.
        arrived = arrived or mirror.line(tip, None)[-1:]
        line = line or arrived
        commits = [each for each in commits if each.sha != tip] + arrived[-1:]
    news = _shas(arrived)
    chosen = [
        _prepare(mirror, row, each, branch, is_past=not (each.sha in news or each is commits[-1]))
        for each in commits
        if each.sha in news or each.sha not in taken
    ]
    return Survey(branch, branch == default, tip, old or row.tip, line, arrived, chosen, rewritten)


def _shas(commits: list[Commit]) -> set[str]:
    return {each.sha for each in commits}


def _branch(name: str | None, tips: dict[str, str]) -> str:
    if name is None or name not in tips:
        others = ", ".join(sorted(tips)[:_LISTED_BRANCHES])[:500] or "none"
        wanted = f"branch {name!r}" if name else "default branch"
        raise NoBranchError(f"the remote has no {wanted}; its branches: {others}")
    try:
        if len(name) > _MAX_BRANCH_CHARACTERS:
            raise ValueError(f"is over {_MAX_BRANCH_CHARACTERS} characters")
        return check_branch(name)
    except ValueError as error:
        raise NoBranchError(f"the name of the remote's default branch {error}") from None


def _choose(following: Following, new: list[Commit], taken: int, *, is_start: bool) -> list[Commit]:
    if is_start:
        return new[-following.history :] if following.history else []
    if following.commits == "every":
        return new[-MAX_COMMITS_AT_ONCE:]
    # A commit can look slow only beside a few earlier ones, which a young history still lacks.
    lacking = max(min(following.history, MIN_EARLIER_POINTS) - taken, 0)
    return new[:-1][:lacking] + new[-1:]


def _prepare(
    mirror: Mirror, row: RepositoryRow, commit: Commit, branch: str, *, is_past: bool
) -> Chosen:
    try:
        request = request_at(mirror, row, commit, branch)
        request.backfill = is_past
        return Chosen(commit, (request, requirements(request)))
    except InvalidInputError as error:
        return Chosen(commit, None, str(error))
