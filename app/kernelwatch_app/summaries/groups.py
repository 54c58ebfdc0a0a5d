"""A project's figures for each operation, tag or testbed."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from kernelwatch.wire.summaries import Group, Grouping, Tally
from kernelwatch_app.alerts import matches
from kernelwatch_app.summaries.movement import Columns, Floats, Movement

MAX_GROUPS = 200
NO_OPERATION, _NO_TAG = "(no operation)", "(no tag)"

Places = NDArray[np.intp]
Tags = Mapping[str, list[str]]


def tally(movement: Movement, weights: Floats, places: Places) -> Tally:
    compared = places[movement.compared[places] & (weights[places] > 0)]
    mean = (
        np.average(movement.worsening[compared], weights=weights[compared])
        if len(compared)
        else None
    )
    return Tally(
        change=None if mean is None else np.expm1(mean),
        slower=int(movement.slower[places].sum()),
        faster=int(movement.faster[places].sum()),
        compared=int(movement.compared[places].sum()),
        series=len(places),
    )


def mean_speed(columns: Columns, weights: Floats, places: Places) -> float | None:
    known = places[columns.has_baseline[places] & (weights[places] > 0)]
    logs = np.log(columns["vs_baseline"][known])
    return float(np.exp(np.average(logs, weights=weights[known]))) if len(known) else None


def has_tag(operation: str | None, kernel: str, patterns: list[str]) -> bool:
    names = (kernel, f"{operation or ''}/{kernel}")
    return any(matches(name, pattern) for name in names for pattern in patterns)


def members(
    columns: Columns, by: Grouping, testbeds: dict[int, str], tags: Tags
) -> Iterator[tuple[str, Places]]:
    """A kernel may have several tags, and is then in each of their groups."""
    if by == "tag":
        kernel_of, kernels = columns.kernels
        untagged = np.ones(columns.size, dtype=bool)
        for tag, patterns in tags.items():
            tagged = np.array(
                [has_tag(each[0], each[1], patterns) for each in kernels], dtype=np.bool_
            )
            untagged &= ~tagged[kernel_of]
            yield tag, np.flatnonzero(tagged[kernel_of])
        yield _NO_TAG, np.flatnonzero(untagged)
        return
    group_of, keys = columns.numbered_by("operation" if by == "operation" else "testbed_id")
    in_order = np.argsort(group_of, kind="stable")
    for (key,), places in zip(
        keys, np.split(in_order, np.bincount(group_of).cumsum()), strict=False
    ):
        yield (testbeds[key] if by == "testbed" else key or NO_OPERATION), places


def list_groups(
    columns: Columns, movement: Movement, weights: Floats, found: Iterator[tuple[str, Places]]
) -> list[Group]:
    groups = [
        Group(
            **vars(tally(movement, weights, places)),
            name=name,
            vs_baseline=mean_speed(columns, weights, places),
        )
        for name, places in found
        if len(places)
    ]
    groups.sort(key=lambda group: (-abs(group.change or 0), group.name))
    return sorted(
        groups[:MAX_GROUPS], key=lambda group: (group.change is None, -(group.change or 0))
    )
