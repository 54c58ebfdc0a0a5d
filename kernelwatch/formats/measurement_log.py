"""Every measurement of a file, packed so that a million of them take tens of megabytes."""

import math
import pickle
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

import numpy as np

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.measurements import Measurement, Origin
from kernelwatch.wire.runs import MAX_RESULTS

MAX_RESULTS_IN_A_FILE = 500_000

_KIND_FIELDS = (
    *("name", "unit", "kernel", "operation", "params", "details"),
    *("metric", "direction", "status", "message", "builtin", "evidence"),
)
_kind_of = attrgetter(*_KIND_FIELDS)


def too_many_results(where: str) -> InvalidInputError:
    return InvalidInputError(
        where, f"the file holds over {MAX_RESULTS_IN_A_FILE:,} results: split it"
    )


def too_large_a_run(where: str) -> InvalidInputError:
    reason = f"one run holds over {MAX_RESULTS:,} results: split the file, or see whether a column "
    return InvalidInputError(where, f"{reason}that differs in every row is read as a param")


@dataclass(slots=True)
class Repeated:
    """Measurements of one origin that differ in their values alone."""

    first: Measurement
    values: list[float] = field(default_factory=list)
    samples: list[float] = field(default_factory=list)


class MeasurementLog:
    """A measurement is kept as an origin's number, a kind's number and a value."""

    def __init__(self) -> None:
        self._origins: dict[Origin, int] = {}
        self._kind_numbers: dict[bytes, int] = {}
        self._kinds: list[bytes] = []
        self._places: list[str] = []
        self._origin_column, self._kind_column = array("I"), array("I")
        self._values = array("d")
        self._samples: dict[int, array[float]] = {}

    @property
    def origins(self) -> list[Origin]:
        return list(self._origins)

    def add(self, item: Measurement) -> None:
        kind = pickle.dumps(_kind_of(item))
        number = self._kind_numbers.setdefault(kind, len(self._kinds))
        if number == len(self._kinds):
            self._kinds.append(kind)
            self._places.append(item.where)
        if item.samples:
            self._samples[len(self._values)] = array("d", item.samples)
        self._kind_column.append(number)
        self._origin_column.append(self._origins.setdefault(item.origin, len(self._origins)))
        self._values.append(math.nan if item.value is None else item.value)
        if max(len(self._kinds), len(self._origins)) > MAX_RESULTS_IN_A_FILE:
            raise too_many_results(item.where)

    def by_origin(self, origins: list[Origin]) -> Iterator[tuple[Origin, list[Repeated]]]:
        column = np.asarray(self._origin_column)
        rows = np.argsort(column, kind="stable")
        starts = np.searchsorted(column[rows], np.arange(len(self._origins) + 1))
        for origin in origins:
            number = self._origins[origin]
            yield (
                origin,
                self._repeated(origin, map(int, rows[starts[number] : starts[number + 1]])),
            )

    def _repeated(self, origin: Origin, rows: Iterator[int]) -> list[Repeated]:
        found: dict[int, Repeated] = {}
        for row in rows:
            number = self._kind_column[row]
            if number not in found:
                fields = dict(zip(_KIND_FIELDS, pickle.loads(self._kinds[number]), strict=True))
                first = Measurement(self._places[number], value=None, origin=origin, **fields)
                found[number] = Repeated(first)
                # Several kinds may be one result, as a case's failures and its values are.
                if len(found) > 2 * MAX_RESULTS:
                    raise too_large_a_run(first.where)
            found[number].values.append(self._values[row])
            found[number].samples += self._samples.get(row, ())
        return list(found.values())
