"""Adds rates and findings to every result of a run, the most important finding first."""

from collections import defaultdict
from collections.abc import Callable

from kernelwatch.findings.rates import rates_of
from kernelwatch.findings.rules import (
    access,
    cache,
    conditions,
    hazards,
    limits,
    overhead,
    precision,
    resources,
    shape_cliff,
    tools,
)
from kernelwatch.findings.subject import Subject
from kernelwatch.fitness import why_discounted
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.params import params_key
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import Run

# These come from calls that only the worker's checks make, and a result keeps them.
_OF_THE_CHECKER = ("weak_inputs", "less_accurate", "overflows", "untimed_work", "input_changed")
# In order of importance: correctness, validity of the time, bottlenecks, distance from the limit.
RULES: tuple[Callable[[Subject], Finding | None], ...] = (
    hazards.out_of_bounds,
    hazards.race,
    precision.reduced_precision,
    limits.wrong_counts,
    conditions.shared_gpu,
    conditions.throttled,
    conditions.unlocked_clocks,
    overhead.host_bound,
    access.uncoalesced,
    access.bank_conflicts,
    overhead.launch_bound,
    shape_cliff.shape_cliff,
    resources.spills,
    resources.too_few_blocks,
    resources.low_occupancy,
    cache.excess_traffic,
    limits.over_limit,
    limits.near_limit,
    limits.bound,
    cache.cache_flattered,
    overhead.first_call,
    tools.library_kernel,
)
# Those that rest on no time.
_RULES_IF_UNFIT = (
    hazards.out_of_bounds,
    hazards.race,
    precision.reduced_precision,
    conditions.unfit,
)


def explain(run: Run) -> None:
    for result in run.results:
        if why_discounted(result):
            result.rates = result.vs_baseline = None
        elif result.counts and result.value and result.unit == "s" and result.status in TRENDED:
            result.rates = rates_of(result.counts, result.value, run.ceilings)
    for subject in _subjects(run):
        rules = _RULES_IF_UNFIT if why_discounted(subject.result) else RULES
        found = filter(None, (rule(subject) for rule in rules))
        doubts = (each for each in subject.result.findings if each.kind in _OF_THE_CHECKER)
        subject.result.findings = [*doubts, *found, *tools.not_checked(subject)]


def _subjects(run: Run) -> list[Subject]:
    cases: dict[object, dict[str, Result]] = defaultdict(dict)
    kernels: dict[object, list[Result]] = defaultdict(list)
    subjects = []
    for result in (each for each in run.results if each.metric not in ("energy", "memory")):
        same_case = cases[result.variant, result.operation, params_key(result.params)]
        shapes = kernels[result.variant, result.operation, result.kernel]
        same_case[result.kernel] = result
        if not why_discounted(result):
            shapes.append(result)
        subjects.append(Subject(result, run, same_case, shapes))
    return subjects
