"""How far each series has moved over a period: arithmetic on a project's trends."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import eq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernelwatch.wire.comparisons import DEFAULT_THRESHOLD
from kernelwatch.wire.programs import is_part_of_program
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.foundation.columns import moment_at
from kernelwatch_app.results import PAST_LEVEL, Trends

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

DAY_S = 86_400
_PAST = np.dtype([("end_s", "<f8"), ("level", "<f4")])
_SIGNS = {"lower": 1.0, "higher": -1.0}


class Columns:
    """Trends as arrays, each made when it is first asked for. What is unknown is NaN."""

    def __init__(self, trends: Trends) -> None:
        self.raw, self.size = trends.columns, len(trends.columns["id"])
        self.behind = trends.behind
        self._floats: dict[str, Floats] = {}
        self._numbered: dict[tuple[str, ...], tuple[NDArray[np.intp], list[Any]]] = {}

    def __getitem__(self, name: str) -> Floats:
        if name not in self._floats:
            self._floats[name] = np.array(self.raw[name], dtype=float)
        return self._floats[name]

    def only(self, series_ids: Sequence[int]) -> "Columns":
        places = np.flatnonzero(np.isin(self["id"], series_ids)).tolist()
        chosen = {name: [column[at] for at in places] for name, column in self.raw.items()}
        return Columns(Trends(chosen, self.behind))

    def numbered_by(self, *names: str) -> tuple[NDArray[np.intp], list[Any]]:
        """The number of each series' group, and each group's values of those columns."""
        if names not in self._numbered:
            numbers: dict[Any, int] = {}
            keys = zip(*(self.raw[name] for name in names), strict=True)
            places = [numbers.setdefault(key, len(numbers)) for key in keys]
            self._numbered[names] = np.array(places, dtype=np.intp), list(numbers)
        return self._numbered[names]

    @cached_property
    def works(self) -> Mask:
        return np.array([status in TRENDED for status in self.raw["status"]], dtype=bool)

    @cached_property
    def has_implausible_share(self) -> Mask:
        return np.array([each == "implausible" for each in self.raw["share_caveat"]], dtype=bool)

    @cached_property
    def usable_s(self) -> Floats:
        """The time of the newest result that counts: a failure, or a value of a clean tree."""
        # Failures and values with no logarithm are in no level.
        in_levels = self.works & (self["value"] > 0)
        return np.where(in_levels, np.fmax(self["settled_s"], self["odd_s"]), self["time_s"])

    @cached_property
    def sign(self) -> Floats:
        """Times a difference of levels, it is positive for worse."""
        return np.array([_SIGNS.get(each, np.nan) for each in self.raw["direction"]], dtype=float)

    @cached_property
    def is_baseline(self) -> Mask:
        return np.array(list(map(eq, self.raw["kernel"], self.raw["baseline"])), dtype=bool)

    @cached_property
    def in_program(self) -> Mask:
        found = map(is_part_of_program, self.raw["method"], self.raw["kernel"])
        return np.array(list(found), dtype=bool)

    @cached_property
    def has_baseline(self) -> Mask:
        """A baseline stands at 1 against itself, which says nothing."""
        known: Mask = ~self.is_baseline & self.works & (self["vs_baseline"] > 0)
        return known

    @cached_property
    def kernels(self) -> tuple[NDArray[np.intp], list[Any]]:
        """The number of each series' kernel, and each kernel's operation, name and origin."""
        return self.numbered_by("operation", "kernel", "builtin")


def moment(unix_s: float) -> datetime:
    return moment_at(int(unix_s * 1e6))


@dataclass(frozen=True)
class Period:
    since_s: float
    until_s: float
    from_first: bool = False
    """A series that began within the period is compared with its own first level."""


class Movement:
    def __init__(self, columns: Columns, period: Period) -> None:
        self.period, since_s = period, period.since_s
        first_s, settled_s, odd = columns["first_s"], columns["settled_s"], columns["odd"]
        # A lone point counts when it is all that the period has.
        alone = (settled_s <= since_s) & (columns["odd_s"] > since_s)
        had_level = first_s < settled_s if period.from_first else first_s <= since_s
        self.compared: Mask = (
            had_level & ((settled_s > since_s) | alone) & columns.works & ~np.isnan(columns.sign)
        )
        owners, times_s, sizes = _steps(columns, since_s)
        owners = np.concatenate([owners, np.flatnonzero(alone)])
        self._times_s = np.concatenate([times_s, columns["odd_s"][alone]])
        sizes = np.concatenate([sizes, (odd - columns["level"])[alone]])
        self._owners = owners
        self._sizes = np.where(self.compared[owners], sizes * columns.sign[owners], 0.0)
        self.worsening: Floats = np.bincount(owners, self._sizes, columns.size).astype(float)
        """The logarithm of the level now over the level then, signed so that positive is worse."""
        margin = np.maximum(columns["margin"], np.log1p(DEFAULT_THRESHOLD))
        self.slower: Mask = self.worsening > margin
        self.faster: Mask = self.worsening < -margin
        self.odd_worsening: Floats = (odd - columns["level"]) * columns.sign
        self.unsettled: Mask = (self.odd_worsening > margin) & self.compared & ~alone

    def index(self, weights: Floats, times_s: Floats) -> Floats:
        """The weighted geometric mean of the levels at each time, over those at the start."""
        # A commit that is dated in the future counts at the end.
        slots = np.minimum(np.searchsorted(times_s, self._times_s), len(times_s) - 1)
        moved = np.bincount(slots, self._sizes * weights[self._owners], len(times_s))
        index: Floats = np.exp(moved.cumsum() / weights[self.compared].sum())
        return index


def _steps(columns: Columns, since_s: float) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The series, time and size of every step between levels after `since_s`."""
    blobs = columns.raw["past"]
    past = np.frombuffer(b"".join(blobs), _PAST)
    ends = np.cumsum(np.fromiter(map(len, blobs), np.intp, len(blobs))) // PAST_LEVEL.size
    places = np.flatnonzero(past["end_s"] > since_s)
    owners = np.searchsorted(ends, places, side="right")
    is_last = places + 1 == ends[owners]
    following = past["level"][np.where(is_last, places, places + 1)]
    # Rounded as the past ones are, so that a level which stayed has moved by exactly nothing.
    following = np.where(is_last, columns["level"][owners].astype(np.float32), following)
    return owners, past["end_s"][places], following.astype(float) - past["level"][places]


def movement_over(columns: Columns, now_s: float, days: float, *, fit: bool) -> Movement:
    """With `fit`, a period that has nothing to compare gives way to the nearest that has."""
    asked = Movement(columns, Period(now_s - days * DAY_S, now_s))
    if not fit or asked.compared.any() or not columns.size:
        return asked
    until_s = float(np.fmin(now_s, np.fmax.reduce(columns.usable_s)))
    since_s = until_s - days * DAY_S
    born_s = float(np.fmin.reduce(columns["first_s"], initial=until_s))
    for period in (Period(since_s, until_s), Period(max(since_s, born_s), until_s, True)):
        if (fitted := Movement(columns, period)).compared.any():
            return fitted
    return asked
