"""The end of a bisection: what it found, held against the history, and who is told."""

from sqlmodel import Session

from kernelwatch_app.access import Caller
from kernelwatch_app.bisections.tables import BisectionRow, State
from kernelwatch_app.jobs import cancel_job
from kernelwatch_app.regressions import (
    ChangeRow,
    RegressionRow,
    Split,
    announce_bisection,
    changes_elsewhere,
    split_regression,
)
from kernelwatch_app.results import RunRow, runs_of

_LISTED_SUSPECTS = 8


def stop(session: Session, row: BisectionRow, reason: str) -> None:
    _end(session, row, "stopped", f"Bisecting stopped: {reason}.")


def conclude(session: Session, row: BisectionRow) -> None:
    """Detection has judged the runs on either side, so the change lies where the history says."""
    change = session.get_one(ChangeRow, row.change_id)
    runs = runs_of(session, [change.before_result_id, change.after_result_id])
    good, bad = runs[change.before_result_id], runs[change.after_result_id]
    names = ", ".join(sha[:10] for sha in row.suspects[-_LISTED_SUSPECTS:])
    if bad.sha != row.suspects[-1] or (len(row.suspects) == 1 and not _adjoin(row, good.sha, bad)):
        stop(session, row, f"the search led to {names}, which later runs did not bear out")
        return
    if len(row.suspects) == 1:
        _end(session, row, "found", f"Bisected: {names} is the first bad commit.")
    else:
        untestable = {step["sha"] for step in row.steps if step["verdict"] == "untestable"}
        is_blocked = untestable.issuperset(row.suspects[:-1])
        why = "All but the last could not be tested" if is_blocked else "Its jobs are used up"
        found = f"the first bad commit is one of {len(row.suspects)}, ending with {names}"
        _end(session, row, "narrowed", f"Bisected: {found}. {why}.")
    if others := changes_elsewhere(session, change):
        regression = session.get_one(RegressionRow, change.regression_id)
        split_regression(
            session, Caller("bisection", "admin"), regression, Split(change_ids=others)
        )


def _adjoin(row: BisectionRow, good_sha: str | None, bad: RunRow) -> bool:
    """After a force-push, the run before the first new commit is the old tip's."""
    is_first = not any(step["verdict"] == "good" for step in row.steps)
    return good_sha == bad.parent or (is_first and good_sha == (row.quest or {}).get("good"))


def _end(session: Session, row: BisectionRow, state: State, summary: str) -> None:
    for job_id in row.job_ids:
        cancel_job(session, job_id)
    row.state, row.summary, row.job_ids = state, summary, []
    announce_bisection(session, row.regression_id, summary, narrowed=state != "stopped")
