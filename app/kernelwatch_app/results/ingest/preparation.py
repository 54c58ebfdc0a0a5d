"""A run's results on their way in: checked, and completed with what can be worked out."""

import math
from dataclasses import dataclass

from kernelwatch.errors import InvalidInputError
from kernelwatch.findings.rates import rates_of, ratio
from kernelwatch.fitness import why_unfit
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.programs import PROGRAM_METHODS
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import Run
from kernelwatch_app.results.identity import NormalizedCase, SeriesIdentity, case_of
from kernelwatch_app.testbeds import TestbedRow
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.library import BASELINES


@dataclass(slots=True)
class IncomingResult:
    result: Result
    identity: SeriesIdentity
    key: str
    counts: Counts | None
    baseline: "IncomingResult | None" = None
    """The result that it names, or else the vendor library's, if the run has it on this case."""


def prepare_results(run: Run, project_id: int, testbed: TestbedRow) -> list[IncomingResult]:
    """Fills in `rates` and `vs_baseline` where a result came without them."""
    ceilings = run.ceilings or (testbed.ceilings and Ceilings.model_validate(testbed.ceilings))
    incoming, same_case = [], []
    cases: dict[tuple[str | None, str], NormalizedCase] = {}
    by_case: dict[tuple[str | None, ...], dict[str, IncomingResult]] = {}
    testbed_id = testbed.id
    for index, result in enumerate(run.results):
        _require_sound_numbers(result, index)
        operation, kernel, metric = result.operation, result.kernel, result.metric or result.unit
        method = result.method or run.method
        # A program may be named as a built-in operation is, and has nothing else of it.
        is_builtin = operation in OPERATIONS and method not in PROGRAM_METHODS
        defined_by = operation if is_builtin else None
        if (case := cases.get(written := (defined_by, repr(result.params)))) is None:
            case = cases[written] = case_of(defined_by, result.params)
        identity = SeriesIdentity(
            project_id, testbed_id, operation, kernel, result.builtin, case, metric, method
        )
        counts = result.counts or case.counts
        if ceilings and counts and result.rates is None and result.value and _is_timed(result):
            result.rates = rates_of(counts, result.value, ceilings)
        by_kernel = by_case.setdefault((operation, case.key, metric, result.variant), {})
        by_kernel[kernel] = IncomingResult(result, identity, identity.key(), counts)
        incoming.append(by_kernel[kernel])
        same_case.append(by_kernel)
    for each, by_kernel in zip(incoming, same_case, strict=True):
        _add_baseline(each, by_kernel)
    return incoming


def _add_baseline(incoming: IncomingResult, by_kernel: dict[str, IncomingResult]) -> None:
    mine = incoming.result
    for name in (mine.baseline,) if mine.baseline else BASELINES.values():
        incoming.baseline = incoming.baseline or by_kernel.get(name)
    if mine.vs_baseline is None and incoming.baseline:
        theirs = incoming.baseline.result
        if _is_timed(mine) and _is_timed(theirs):
            # Pydantic's own assignment costs as much as storing the result.
            vars(mine)["vs_baseline"] = ratio(theirs.value, mine.value)


def _is_timed(result: Result) -> bool:
    return result.unit == "s" and result.status in TRENDED and not why_unfit(result.conditions)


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
