"""What calls for a look, a phrase for each kind. No trouble is counted twice."""

from collections.abc import Sequence

import numpy as np
from sqlmodel import Session, col, select

from kernelwatch_app.regressions import ChangeRow
from kernelwatch_app.summaries.movement import DAY_S, Mask
from kernelwatch_app.summaries.scope import Scope


def attention(
    session: Session, scope: Scope, regression_ids: Sequence[int], *, more_regressions: bool
) -> list[str]:
    columns, movement, silence = scope.columns, scope.movement, scope.silence
    kernel_of, _ = columns.kernels
    phrases, quiet = [], silence.quiet
    if silence.stale_since_s is not None:
        days = int((scope.now_s - silence.stale_since_s) / DAY_S)
        phrases.append(f"no usable result for {days:,} days")
        quiet = quiet & (columns.usable_s < silence.stale_since_s - DAY_S)
    if regression_ids:
        count = len(regression_ids)
        phrases.append(f"{'over ' * more_regressions}{count} open regression{'s' * (count != 1)}")

    def say(what: str, series: Mask, told_as: str | None = None) -> None:
        kernels = np.unique(kernel_of[series])
        told = _changed(session, regression_ids, told_as) if told_as and len(kernels) else []
        count = len(np.setdiff1d(kernels, kernel_of[np.isin(columns["id"], told)]))
        if count:
            other = "other " * (count < len(kernels))
            phrases.append(f"{count:,} {other}kernel{'s' * (count != 1)} {what}")

    say("failing", scope.failing, told_as="failure")
    say("slower", movement.slower, told_as="level")
    say("gone quiet", quiet)
    say("with one slow point", movement.unsettled)
    return phrases + ["the newest results are still being counted"] * columns.behind


def _changed(session: Session, regression_ids: Sequence[int], kind: str) -> list[int]:
    found = select(ChangeRow.series_id).where(
        col(ChangeRow.regression_id).in_(regression_ids),
        ChangeRow.kind == kind,
        ChangeRow.state == "standing",
    )
    return [each for each in session.exec(found) if each is not None]
