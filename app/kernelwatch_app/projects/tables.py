from datetime import datetime

from sqlmodel import Field

from kernelwatch_app.foundation.columns import (
    NumberedRow,
    json_column,
    now,
)

USUAL_MAIN_BRANCHES = ("main", "master")
# How CI systems spell a branch. Other remotes are left alone: they may be somebody's fork.
BRANCH_PREFIXES = ("refs/heads/", "refs/remotes/origin/", "remotes/origin/", "origin/")


def plain_branch(branch: str) -> str:
    prefix = next((each for each in BRANCH_PREFIXES if branch.startswith(each)), "")
    return branch.removeprefix(prefix)


class ProjectRow(NumberedRow, table=True):
    __tablename__ = "projects"

    name: str = Field(unique=True)
    main_branch: str | None = None
    # Its name before a rename. It leads to the same history, until it has runs of its own.
    former_main_branch: str | None = None
    # A person set `main_branch`, so what runs say does not change it.
    main_branch_chosen: bool = False
    commit_url: str | None = None
    # For each tag, the patterns of the kernels that have it.
    tags: dict[str, list[str]] | None = json_column(default=None)
    created_at: datetime = Field(default_factory=now)

    @property
    def main_branches(self) -> tuple[str, ...]:
        """Until a project is told its main branch, both usual names count."""
        if self.main_branch is None:
            return USUAL_MAIN_BRANCHES
        return tuple(filter(None, (self.main_branch, self.former_main_branch)))

    def is_main(self, branch: str | None) -> bool:
        return plain_branch(branch or "") in map(plain_branch, self.main_branches)
