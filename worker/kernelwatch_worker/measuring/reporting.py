"""Turns a case's trials into results."""

import statistics
from collections import defaultdict

from kernelwatch.wire.evidence import Build, Conditions, Timing, Tuning
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.results import Result, Status
from kernelwatch_worker.measuring.stopping import uncertainty
from kernelwatch_worker.measuring.trial import Trial

_SWEEP_MESSAGE_LENGTH = 300


def results_of(
    trials: list[Trial], conditions: Conditions | None, floor_s: float | None
) -> list[Result]:
    sweeps: dict[tuple[str, str], list[Trial]] = defaultdict(list)
    for trial in trials:
        sweeps[trial.contender.variant, trial.contender.kernel].append(trial)
    results = {key: _result(sweep, conditions, floor_s) for key, sweep in sweeps.items()}
    for result in results.values():
        baseline = results.get((result.variant, result.baseline or ""))
        if baseline and baseline.value and result.value:
            result.vs_baseline = baseline.value / result.value
    return list(results.values())


def _result(sweep: list[Trial], conditions: Conditions | None, floor_s: float | None) -> Result:
    """A sweep is reported as its fastest correct point, or else as the first that failed."""
    trial = min(sweep, key=lambda t: (not t.active, t.failure is None, _median(t) or 0))
    contender, failure, value = trial.contender, trial.failure, _median(trial)
    return Result(
        operation=contender.problem.operation.name,
        kernel=contender.kernel,
        params=contender.problem.params,
        status=_status(trial),
        value=value,
        unit="s",
        samples=[float(f"{sample:.6g}") for sample in trial.samples] if value else [],
        message=_message(trial, sweep),
        fault=failure.fault if failure else None,
        builtin=contender.builtin,
        variant=contender.variant,
        baseline=contender.baseline,
        counts=trial.counts,
        timing=_timing(trial, floor_s) if value else None,
        accuracy=failure.accuracy if failure else trial.accuracy,
        launches=trial.loaded.runner.launches if trial.loaded else [],
        build=_build(trial, sweep),
        conditions=conditions if value else None,
        findings=trial.doubts if value else [],
    )


def _median(trial: Trial) -> float | None:
    return float(f"{statistics.median(trial.samples):.6g}") if trial.active else None


def _status(trial: Trial) -> Status:
    if trial.failure:
        return trial.failure.status
    return "skipped" if trial.skipped else "unchecked" if trial.unchecked else "ok"


def _message(trial: Trial, sweep: list[Trial]) -> str | None:
    failed = [point for point in sweep if point.failure]
    if not trial.active or not failed:
        return str(trial.failure) if trial.failure else trial.skipped or trial.unchecked
    first = failed[0].contender.build
    where = describe_params(first.tuning if first else {})
    return f"{len(failed)} of {len(sweep)} points of the sweep failed; {where}: {failed[0].failure}"


def _timing(trial: Trial, floor_s: float | None) -> Timing:
    return Timing(
        uncertainty=uncertainty(trial.samples),
        warm_s=trial.warm_s,
        host_s=statistics.median(trial.host_samples),
        first_call_s=trial.first_call_s,
        compile_s=trial.compiled.seconds,
        floor_s=floor_s,
        host_bound=trial.host_bound,
    )


def _build(trial: Trial, sweep: list[Trial]) -> Build | None:
    build = trial.contender.build
    if build is None:
        return None
    points = [
        Tuning(
            values=point.contender.build.tuning,
            value_s=_median(point),
            message=str(point.failure or point.skipped or "")[:_SWEEP_MESSAGE_LENGTH] or None,
        )
        for point in sweep
        if point.contender.build and build.tuning
    ]
    compiled = trial.compiled
    return build.model_copy(
        update={"compiler": compiled.compiler, "flags": compiled.flags, "sweep": points}
    )
