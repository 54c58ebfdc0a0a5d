"""A force-push can take a branch back to a commit that it had before.

History is the order in which the branch had its commits, so such a commit has a second place there.
Its earlier runs stay where they are, and those that come from now on take the new place.
"""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from kernelwatch_app.projects import ProjectRow, plain_branch
from kernelwatch_app.results.tables import MAIN_KEY, CommitRow, RunRow


def place_arrivals(session: Session, project_id: int, shas: Sequence[str], after: str) -> None:
    """The branch went from `after` through these commits, which `place_line` has been given."""
    earlier = session.get(CommitRow, (project_id, after))
    for sha in shas:
        commit = session.get_one(CommitRow, (project_id, sha))
        if earlier:
            commit.position = max(commit.position, earlier.position + 1)
        earlier = commit


def end_of_history(session: Session, project: str) -> dict[str, str]:
    """The last commit of the main history, under the name of its branch. Empty if there is none."""
    runs = select(RunRow.branch, RunRow.sha).filter_by(branch_key=MAIN_KEY).join(ProjectRow)
    runs = runs.where(ProjectRow.name == project, col(RunRow.sha).is_not(None))
    last = session.exec(runs.order_by(col(RunRow.position).desc()).limit(1))
    return {plain_branch(branch): sha for branch, sha in last if branch and sha}
