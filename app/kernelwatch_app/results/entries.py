"""A run's results on their way in: checked, and completed with what can be worked out."""

import math
from dataclasses import dataclass

from kernelwatch.errors import InvalidInputError
from kernelwatch.findings.rates import rates_of, ratio
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import Run
from kernelwatch_app.results.cases import Case, case_of
from kernelwatch_app.results.identity import Identity
from kernelwatch_kernels.library import BASELINES


@dataclass(slots=True)
class Entry:
    result: Result
    identity: Identity
    key: str
    counts: Counts | None
    baseline: "Entry | None" = None
    """The result that it names, or else the vendor library's, if the run has it on this case."""

    @property
    def vs_baseline(self) -> float | None:
        mine = self.result
        if mine.vs_baseline is not None or self.baseline is None:
            return mine.vs_baseline
        theirs = self.baseline.result
        return ratio(theirs.value, mine.value) if _is_timed(mine) and _is_timed(theirs) else None


def entries_of(run: Run, project_id: int, testbed_id: int) -> list[Entry]:
    entries, rivalries = [], []
    cases: dict[tuple[str | None, str], Case] = {}
    by_kernel: dict[tuple[str | None, ...], dict[str, Entry]] = {}
    for index, result in enumerate(run.results):
        _require_sound_numbers(result, index)
        operation, kernel, metric = result.operation, result.kernel, result.metric or result.unit
        if (case := cases.get(written := (operation, repr(result.params)))) is None:
            case = cases[written] = case_of(operation, result.params)
        identity = Identity(
            project_id, testbed_id, operation, kernel, result.builtin, case, metric, run.method
        )
        rivals = by_kernel.setdefault((operation, case.key, metric, result.variant), {})
        rivals[kernel] = Entry(result, identity, identity.key(), result.counts or case.counts)
        entries.append(rivals[kernel])
        rivalries.append(rivals)
    for entry, rivals in zip(entries, rivalries, strict=True):
        for name in (entry.result.baseline,) if entry.result.baseline else BASELINES.values():
            entry.baseline = entry.baseline or rivals.get(name)
    return entries


def add_rates(entries: list[Entry], ceilings: Ceilings) -> None:
    """For results that came without their bound and their share of it."""
    for entry in entries:
        result = entry.result
        if result.rates is None and entry.counts and result.value and _is_timed(result):
            result.rates = rates_of(entry.counts, result.value, ceilings)


def _is_timed(result: Result) -> bool:
    return result.unit == "s" and result.status in TRENDED


def _require_sound_numbers(result: Result, index: int) -> None:
    """A finite number of hours can be an infinite number of seconds."""
    if not math.isfinite(result.value or 0):
        raise InvalidInputError(f"results.{index}.value", "is too large")
    if not result.samples:
        return
    if not all(map(math.isfinite, result.samples)):
        raise InvalidInputError(f"results.{index}.samples", "has a number that is too large")
    # Zero may be what a coarse timer read.
    if result.unit == "s" and min(result.samples) < 0:
        raise InvalidInputError(f"results.{index}.samples", "has a time below zero")
