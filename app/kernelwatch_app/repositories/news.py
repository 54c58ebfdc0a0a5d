"""What people hear of a repository itself. Each thing is said once."""

from sqlmodel import Session

from kernelwatch_app.alerts import Alert, follow_up, raise_alert
from kernelwatch_app.repositories.tables import ProblemKind, RepositoryRow

_TITLES: dict[ProblemKind, str] = {
    "remote": "cannot be read",
    "branch": "lacks the branch that is followed",
    "measuring": "cannot be measured",
}
_MAX_TEXT_CHARACTERS = 800


def tell_problem(session: Session, row: RepositoryRow, kind: ProblemKind, text: str) -> None:
    if row.told != kind:
        row.told = kind
        _raise(session, row, "failed", _TITLES[kind], text)


def tell_recovery(session: Session, row: RepositoryRow) -> None:
    if row.told:
        row.told = None
        follow_up(session, _alert(row, "recovered", "is followed again", "It works again."))


def tell_force_push(session: Session, row: RepositoryRow, branch: str, old: str, tip: str) -> None:
    text = (
        f"{branch} moved from {old[:10]} to {tip[:10]}, which does not follow from it. What was"
        " measured stays in the history. The branch is measured as it is now, and comes after that."
    )
    _raise(session, row, "rewritten", "was force-pushed", text)


def tell_new_branch(session: Session, row: RepositoryRow, branch: str) -> None:
    text = f"{branch} is followed in place of {row.branch}. The history goes on."
    _raise(session, row, "branch_changed", "is followed on another branch", text)


def _raise(session: Session, row: RepositoryRow, event: str, title: str, text: str) -> None:
    raise_alert(session, _alert(row, event, title, text), project=row.project, sizes={})


def _alert(row: RepositoryRow, event: str, title: str, text: str) -> Alert:
    row.messages += 1
    return Alert(
        event=f"repository.{event}",
        subject=f"repository {row.id}",
        title=f"{row.url} {title}",
        text=text[:_MAX_TEXT_CHARACTERS],
        path="/settings/repositories",
        content={"repository": row.model_dump(include={"id", "url", "project"})},
        round=row.messages,
    )
