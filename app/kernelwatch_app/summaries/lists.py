"""Lists of kernels. A kernel that moved at twenty shapes is one entry, not twenty."""

from typing import Literal

import numpy as np
from sqlmodel import Session, select

from kernelwatch.wire.summaries import KernelList, ListedKernel
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results import SeriesRow
from kernelwatch_app.summaries.movement import Columns, Floats, Mask, moment

MAX_LISTED_KERNELS = 6


def list_kernels(
    session: Session,
    columns: Columns,
    testbeds: dict[int, str],
    chosen: Mask,
    sizes: Floats,
    amount: Literal["change", "largest"] | None = None,
) -> KernelList:
    """Greatest `sizes` first. For a `change` they are logarithms, all of one sign."""
    kernel_of, kernels = columns.kernels
    places = np.flatnonzero(chosen)
    places = places[np.argsort(-np.abs(sizes[places]), kind="stable")]
    found, firsts, counts = np.unique(kernel_of[places], return_index=True, return_counts=True)
    examples, totals = places[firsts], np.bincount(kernel_of, minlength=len(kernels))
    amounts = sizes[examples]
    if amount == "change":
        amounts = np.bincount(kernel_of[places], sizes[places], len(kernels))[found] / counts
    top = np.argsort(-np.abs(amounts), kind="stable")[:MAX_LISTED_KERNELS]
    amounts = np.expm1(amounts) if amount == "change" else amounts

    raw = columns.raw
    measured_s = np.where(np.isnan(columns.usable_s), columns["time_s"], columns.usable_s)
    ids = [raw["id"][examples[each]] for each in top]
    with_params = select(SeriesRow.id, SeriesRow.params).where(among(session, SeriesRow.id, ids))
    params = dict(session.exec(with_params).all()) if ids else {}
    entries = [
        ListedKernel(
            **{name: raw[name][place] for name in raw.keys() & ListedKernel.model_fields},
            count=counts[each],
            total=totals[found[each]],
            amount=amounts[each] if amount else None,
            series_id=raw["id"][place],
            params=params[raw["id"][place]],
            testbed=testbeds[raw["testbed_id"][place]],
            measured_at=moment(measured_s[place]),
        )
        for each, place in zip(top, examples[top], strict=True)
    ]
    return KernelList(series=len(places), kernels=len(found), top=entries)
