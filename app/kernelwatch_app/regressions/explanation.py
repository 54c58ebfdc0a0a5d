"""Explain a regression by the two sides of one of its changes."""

from functools import partial

from sqlmodel import Session, col

from kernelwatch.comparison.differences import environment_differences, moved
from kernelwatch.comparison.machine_code import code_phrases
from kernelwatch.comparison.source_diffs import diffs_between
from kernelwatch.wire.comparisons import SourceDiff
from kernelwatch.wire.stored import StoredResult
from kernelwatch_app.detection import ConfirmationRow
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.program_changes import kernel_shifts, same_case
from kernelwatch_app.regressions.replies import Change, Confirmation, Explanation, Regression
from kernelwatch_app.results import (
    ResultRow,
    read_environments,
    read_sources,
    results_where,
    runs_of,
)


def explain(session: Session, regression: Regression) -> Explanation:
    change = _witness(regression)
    before, after = _sides(session, change)
    runs = runs_of(session, [before.id, after.id])
    old, new = runs[before.id].environment_hash, runs[after.id].environment_hash
    environments = read_environments(session, {old, new})
    environment = environment_differences(before, after, environments[old], environments[new])
    kernels = kernel_shifts(session, (before, after))
    # A total has no machine code of its own.
    slowed = [each.name for each in kernels if each.before_s and each.cost_s > 0]
    of_kernel = same_case(session, (before, after), slowed[0]) if slowed else None
    pair = of_kernel or (before, after)
    phrases = code_phrases(*pair, environments[old], environments[new])
    confirmation = session.get(ConfirmationRow, after.id)
    if before.id == after.id or before.excluded is not None:
        summary = wording.lost_side_sentence(change)
    else:
        summary = wording.cause_sentence(change, environment)
    return Explanation(
        summary=summary,
        moved=moved(before, after),
        machine_code=phrases,
        kernels=kernels,
        environment=environment,
        failure_message=after.message if change.kind == "failure" else None,
        confirmation=Confirmation(**vars(confirmation)) if confirmation else None,
    )


def source_diffs(session: Session, regression: Regression) -> list[SourceDiff]:
    before, after = _sides(session, _witness(regression))
    return diffs_between(before, after, partial(read_sources, session))


def _witness(regression: Regression) -> Change:
    """The gravest of the changes that gave the regression its cause."""
    changes = regression.changes
    return next((change for change in changes if change.cause == regression.cause), changes[0])


def _sides(session: Session, change: Change) -> tuple[StoredResult, StoredResult]:
    ids = [change.before_result_id, change.after_result_id]
    results = results_where(session, col(ResultRow.id).in_(ids), samples=False)
    by_id = {result.id: result for result in results}
    return by_id[change.before_result_id], by_id[change.after_result_id]
