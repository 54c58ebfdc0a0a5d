"""What a poll finds at the remote. It takes long, so it touches no database."""

from collections.abc import Set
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
    line: list[Commit] = field(default_factory=list)
    """The commits that are new, oldest first."""
    chosen: list[Chosen] = field(default_factory=list)
    rewritten: bool = False


def survey(mirror: Mirror, row: RepositoryRow, taken: Set[str]) -> Survey:
    """`taken` has commits that were chosen before: the newest, if there are many."""
    tips, default = mirror.branches()
    branch = _branch(row.following.branch or default, tips)
    tip = tips[branch]
    if tip == row.tip:
        return Survey(branch, branch == default, tip)
    mirror.fetch(tip)
    # A mirror that was made after a force-push lacks the old tip.
    old = row.tip if row.tip and mirror.has(row.tip) else None
    line, paths = mirror.line(tip, old), paths_that_matter(row)
    relevant = mirror.line(tip, old, paths) if paths else line
    commits = _choose(row.following, relevant, len(taken), is_start=old is None)
    chosen = [
        _prepare(mirror, row, commit, branch, is_past=old is None and commit is not commits[-1])
        for commit in commits
        if commit.sha not in taken
    ]
    rewritten = not mirror.is_ancestor(old, tip) if old else row.tip is not None
    return Survey(branch, branch == default, tip, line, chosen, rewritten)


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
