"""The verdicts of a comparison's plain rows, worked out as arrays.

A row is plain if its series has a history, and works on both sides, on its own testbed.
"""

from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Select, case, select
from sqlmodel import Session

from kernelwatch.comparison.counting import VERDICTS
from kernelwatch.comparison.margins import Table, narrowed_by_runs
from kernelwatch.comparison.rows import verdict_of
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.compare.noise import Integers, margins_around
from kernelwatch_app.compare.references import Reference
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results import ResultRow, SeriesRow

Mask = NDArray[np.bool_]

_RESULTS, _SERIES = table_of(ResultRow), table_of(SeriesRow)
_COUNTS = _RESULTS.c.status.in_(TRENDED) & _RESULTS.c.excluded.is_(None)
_POINTS = select(*_RESULTS.c["id", "series_id", "run_id"], case((_COUNTS, _RESULTS.c.value)))
_SUBJECTS = select(
    *_SERIES.c["deleted", "testbed_id", "direction", "operation", "kernel"],
    _SERIES.c.builtin & (_SERIES.c.baseline == _SERIES.c.kernel),
).order_by(_SERIES.c.id)


class SideArrays:
    """A place for each result. A value that does not count is NaN."""

    def __init__(self, session: Session, reference: Reference) -> None:
        chosen = _POINTS.where(reference.condition, _RESULTS.c.variant == "head")
        *ids, values = _columns(session, chosen)
        self.result_ids, self.series_ids, run_ids = np.array(ids, dtype=np.int64)
        self.values = np.array(values, dtype=float)
        self.lagging_series_ids = self.series_ids[np.isin(run_ids, [*reference.lagging_run_ids])]
        self._runs = sorted(reference.runs, key=lambda run: run.id)
        self._run_of = np.searchsorted([run.id for run in self._runs], run_ids)
        self.positions, self.testbed_ids = np.array(
            [(run.position, run.testbed_id) for run in self._runs]
        )[self._run_of].T

    def medians(self, owners: Integers, counts: Integers) -> Table:
        ordered = np.append(self.values[np.lexsort((self.values, owners))], np.nan)
        starts = counts.cumsum() - counts
        medians: Table = ordered[starts + (counts - 1) // 2] / 2 + ordered[starts + counts // 2] / 2
        return medians

    def by_environment(self, series_ids: Integers) -> list[Mask]:
        """For each testbed and environment, which of those series ran in it."""
        numbers: dict[tuple[int, str], int] = {}
        keys = [(run.testbed_id, run.environment_hash) for run in self._runs]
        number_of = np.array([numbers.setdefault(key, len(numbers)) for key in keys])[self._run_of]
        return [np.isin(series_ids, self.series_ids[number_of == at]) for at in numbers.values()]


class PlainRows:
    """A place for each row. `ranks` are places in `VERDICTS`, and `kernel_of` in `kernels`."""

    def __init__(
        self, session: Session, old: SideArrays, new: SideArrays, threshold: float
    ) -> None:
        sides, ids = (old, new), np.union1d(old.series_ids, new.series_ids)
        chosen = _SUBJECTS.where(among(session, _SERIES.c.id, ids.tolist()))
        deleted, testbed_ids, directions, *names = _columns(session, chosen)
        owners = [np.searchsorted(ids, side.series_ids) for side in sides]
        counts = np.array([np.bincount(own, minlength=len(ids)) for own in owners])
        before, after = map(SideArrays.medians, sides, owners, counts)

        plain = counts.all(axis=0) & (before > 0) & ~np.array(deleted, dtype=bool)
        positions = np.zeros_like(counts)
        for side, own, position in zip(sides, owners, positions, strict=True):
            position[own] = side.positions
            elsewhere = side.testbed_ids != np.array(testbed_ids)[own]
            plain[own[np.isnan(side.values) | elsewhere | (side.positions != position[own])]] = 0
        found = margins_around(session, np.tile(ids[plain], 2), positions[:, plain].ravel())
        noise = np.fmax(*found.reshape(2, -1))
        places, noise = np.flatnonzero(plain)[~np.isnan(noise)], noise[~np.isnan(noise)]

        self.series_ids: Integers = ids[places]
        self.changes: Table = (after[places] - before[places]) / before[places]
        margins = np.expm1(narrowed_by_runs(noise, *counts[:, places]))
        own_directions = map(directions.__getitem__, places.tolist())
        verdicts = map(
            verdict_of, self.changes.tolist(), margins.tolist(), own_directions, repeat(threshold)
        )
        self.ranks = np.fromiter(map(VERDICTS.index, verdicts), np.int64)
        lags = np.isin(self.series_ids, new.lagging_series_ids)
        self.ranks[lags & (self.ranks != VERDICTS.index("slower"))] = VERDICTS.index("missing")
        numbers: dict[tuple[Any, ...], int] = {}
        # The doubts ask whether a kernel has a metric with a direction, so those stay apart.
        keys = zip(*names, directions, strict=True)
        of_all = [numbers.setdefault(key, len(numbers)) for key in keys]
        self.kernel_of = np.array(of_all, np.int64)[places]
        self.kernels: list[str] = [kernel for _, kernel, *_ in numbers]


def _columns(session: Session, statement: Select[Any]) -> list[tuple[Any, ...]]:
    rows = session.connection().execute(statement).all()
    return list(zip(*rows, strict=True)) or [()] * len(statement.selected_columns)
