"""A run's results on their way in: checked, and completed with what can be worked out."""

import math
from dataclasses import dataclass

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import Params, canonical, params_key
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import Run
from kernelwatch_app.results.identity import Identity
from kernelwatch_app.results.measures import ratio
from kernelwatch_kernels.catalogue import counts_of, fill_defaults

_USUAL_BASELINES = ("cublas", "numpy")
_MOST_PARAMS = 64


@dataclass(slots=True)
class Entry:
    result: Result
    identity: Identity
    key: str
    counts: Counts | None
    rivals: dict[str, "Entry"]
    """The run's results on the same case, by kernel."""

    @property
    def baseline(self) -> "Entry | None":
        """The one that the result names, or else the vendor's library if the run has it."""
        names = (self.result.baseline,) if self.result.baseline else _USUAL_BASELINES
        return next((self.rivals[name] for name in names if name in self.rivals), None)

    @property
    def vs_baseline(self) -> float | None:
        if self.result.vs_baseline is not None or (baseline := self.baseline) is None:
            return self.result.vs_baseline
        mine, theirs = self.result, baseline.result
        timed = all(each.status in TRENDED and each.unit == "s" for each in (mine, theirs))
        return ratio(theirs.value, mine.value) if timed else None


def full_params(operation: str | None, params: Params, field: str) -> Params:
    filled = params if operation is None else canonical(fill_defaults(operation, params))
    if len(filled) > _MOST_PARAMS:
        raise InvalidInputError(field, f"has over {_MOST_PARAMS} keys once defaults are filled in")
    return filled


def entries_of(run: Run, project_id: int, testbed_id: int) -> list[Entry]:
    entries = []
    cases: dict[tuple[str | None, ...], dict[str, Entry]] = {}
    for index, result in enumerate(run.results):
        _require_finite(result, f"results.{index}")
        operation, metric = result.operation, result.metric or result.unit
        params = full_params(operation, result.params, f"results.{index}.params")
        identity = Identity(
            project_id,
            testbed_id,
            operation,
            result.kernel,
            result.builtin,
            params,
            metric,
            run.method,
        )
        counts = result.counts or (counts_of(operation, params) if operation else None)
        rivals = cases.setdefault((operation, params_key(params), metric, result.variant), {})
        rivals[result.kernel] = Entry(result, identity, identity.key(), counts, rivals)
        entries.append(rivals[result.kernel])
    return entries


def _require_finite(result: Result, field: str) -> None:
    """A finite number of hours can be an infinite number of seconds."""
    if not math.isfinite(result.value or 0):
        raise InvalidInputError(f"{field}.value", "is too large")
    if not all(map(math.isfinite, result.samples)):
        raise InvalidInputError(f"{field}.samples", "has a number that is too large")
