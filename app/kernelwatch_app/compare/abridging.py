"""Leaves out of a large comparison the rows that a page or a comment would only count.

Judging a row in full takes about 0.1 ms, and a project has thousands. Of the plain rows of each
kernel and verdict, the gravest is judged in full, and stands for those that are left out.
"""

from dataclasses import replace
from itertools import product

import numpy as np
from sqlmodel import Session

from kernelwatch.comparison.counting import VERDICTS
from kernelwatch.comparison.doubts import is_allowed
from kernelwatch.comparison.markdown import MAX_ROWS_SHOWN
from kernelwatch.wire.comparisons import Gate
from kernelwatch_app.compare.plain_rows import PlainRows, SideArrays
from kernelwatch_app.compare.references import Reference
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results import ResultRow


def abridge(
    session: Session, base: Reference, head: Reference, gate: Gate
) -> tuple[Reference, Reference, dict[int, int]]:
    """Both sides with fewer series, and by series, how many rows it stands for."""
    old, new = SideArrays(session, base), SideArrays(session, head)
    if len(new.series_ids) <= MAX_ROWS_SHOWN:
        return base, head, {}
    rows = PlainRows(session, old, new, gate.threshold)
    allowed = np.array([is_allowed(gate, kernel) for kernel in rows.kernels])[rows.kernel_of]
    failing = [VERDICTS.index(each) for each in gate.fail_on if each != "inconclusive"]
    fails = np.isin(rows.ranks, [VERDICTS.index("slower"), *failing]) & ~allowed
    order = np.lexsort((-np.abs(rows.changes), rows.ranks, ~fails))
    series_ids, ranks = rows.series_ids[order], rows.ranks[order]

    # The doubts need every row that is inconclusive, and the warnings one of each two environments.
    kept = ranks == VERDICTS.index("inconclusive")
    for in_old, in_new in product(old.by_environment(series_ids), new.by_environment(series_ids)):
        kept[np.flatnonzero(in_old & in_new)[:1]] = True
    kinds = rows.kernel_of[order] * len(VERDICTS) + ranks
    _, gravest, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    kept[gravest] = kept[:MAX_ROWS_SHOWN] = True

    def shortened(reference: Reference, side: SideArrays) -> Reference:
        result_ids = side.result_ids[~np.isin(side.series_ids, series_ids[~kept])]
        return replace(reference, condition=among(session, ResultRow.id, result_ids.tolist()))

    counts = 1 + np.bincount(kind_of[~kept], minlength=len(gravest))
    stands_for = dict(zip(series_ids[gravest].tolist(), counts.tolist(), strict=True))
    return shortened(base, old), shortened(head, new), stands_for
