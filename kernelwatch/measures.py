"""The numbers that are recorded beside a result's value, and that a history can chart.

A row of `RECORDED` gives a measure its column in the database, its name in the API, and its place
in the chart's menu and the CSV.
"""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from kernelwatch.wire.evidence import Launch
from kernelwatch.wire.results import Direction, Result

# A posted result may hold integers that no float does.
_MAX_COUNT = 2**63


class Measure(NamedTuple):
    label: str
    unit: str
    direction: Direction | None
    source: str = "value"
    """The field of a result that holds it."""
    extract: Callable[[Any], float | None] = float
    """Takes it from that field, which is not empty."""

    def read(self, result: Result) -> float | None:
        field = getattr(result, self.source)
        return self.extract(field) if field or field == 0 else None


def _largest(count: Callable[[Launch], int]) -> Callable[[list[Launch]], int]:
    return lambda launches: min(max(0, *map(count, launches)), _MAX_COUNT)


def _of_launches(label: str, unit: str, count: Callable[[Launch], int]) -> Measure:
    return Measure(label, unit, None, "launches", _largest(count))


def _lowest_occupancy(launches: list[Launch]) -> float:
    return min(launch.occupancy for launch in launches)


RATES = {
    "gflops": Measure("compute rate", "GFLOP/s", "higher"),
    "gb_per_s": Measure("bandwidth", "GB/s", "higher"),
}
"""Not stored: they follow from the value and the series' counts."""

RECORDED = {
    "vs_baseline": Measure("speed against baseline", "ratio", "higher", "vs_baseline"),
    "share": Measure("share of limit", "share", "higher", "rates", attrgetter("share")),
    "uncertainty": Measure("uncertainty", "share", "lower", "timing", attrgetter("uncertainty")),
    "registers": _of_launches("registers", "registers", attrgetter("registers")),
    "occupancy": Measure("occupancy", "share", None, "launches", _lowest_occupancy),
    "shared_bytes": _of_launches("shared memory", "bytes", attrgetter("shared_bytes")),
    "local_bytes": Measure(
        "local memory", "bytes", "lower", "launches", _largest(attrgetter("local_bytes"))
    ),
    "launch_count": Measure("launches", "count", None, "launches", len),
    "block_threads": _of_launches("threads in a block", "count", lambda it: math.prod(it.block)),
    "grid_blocks": _of_launches("blocks in the grid", "count", lambda it: math.prod(it.grid)),
    "error": Measure("error", "relative", "lower", "accuracy", attrgetter("error")),
    "first_call_s": Measure("first call", "s", "lower", "timing", attrgetter("first_call_s")),
}
