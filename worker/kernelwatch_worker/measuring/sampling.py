"""Times a case's kernels interleaved, so that clock and thermal drift affect them equally."""

import statistics
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from kernelwatch_worker.measuring.backend import Sample, Timer
from kernelwatch_worker.measuring.stopping import has_converged, is_over_budget
from kernelwatch_worker.measuring.trial import Trial

Attempt = Callable[[Trial], AbstractContextManager[None]]

# Clocks rise from idle with time under load, not with the number of calls.
_WARM_UP_S = 0.1
_CASE_BUDGET_S = 0.8
_MIN_BUDGET_S, _MAX_BUDGET_S = 0.06, 0.3
_BATCH_S = 0.002
_WARM_SAMPLES = 9
# For a slower kernel the initial cache state makes no difference, so no warm time is taken.
_SLOW_S = 0.02


def time_interleaved(trials: list[Trial], timer: Timer, attempt: Attempt) -> None:
    _warm_up(trials, timer, attempt)
    budget_s = min(_MAX_BUDGET_S, max(_MIN_BUDGET_S, _CASE_BUDGET_S / len(trials)))
    order = list(trials)
    while True:
        order = [
            t for t in order if t.active and not is_over_budget(t.samples, t.spent_s, budget_s)
        ]
        if all(has_converged(trial.samples, trial.spent_s) for trial in order):
            return
        for trial in order:
            with attempt(trial):
                _sample_batch(trial, timer)
        # Rotate the order for the next round.
        order = [*order[1:], order[0]]


def time_warm(trial: Trial, timer: Timer) -> None:
    if statistics.median(trial.samples) < _SLOW_S:
        samples = [take_sample(trial, timer, cold=False).seconds for _ in range(1 + _WARM_SAMPLES)]
        trial.warm_s = statistics.median(samples[1:])


def _warm_up(trials: list[Trial], timer: Timer, attempt: Attempt) -> None:
    """No gate here: a first call may load code, which synchronises and would block on the gate."""
    share_s = _WARM_UP_S / len(trials)
    for trial in trials:
        with attempt(trial):
            until = time.perf_counter() + share_s
            while time.perf_counter() < until:
                take_sample(trial, timer, gated=False)


def _sample_batch(trial: Trial, timer: Timer) -> None:
    began = time.perf_counter()
    while True:
        sample = take_sample(trial, timer)
        if not sample.gate_held and not trial.host_bound:
            # One miss may be the host's scheduler. Two in a row mean that the call synchronises.
            sample = take_sample(trial, timer)
            trial.host_bound = not sample.gate_held
            if trial.host_bound:
                trial.samples.clear()
                return
        trial.samples.append(sample.seconds)
        trial.host_samples.append(sample.host_s)
        if (elapsed := time.perf_counter() - began) >= _BATCH_S:
            trial.spent_s += elapsed
            return


def take_sample(
    trial: Trial, timer: Timer, *, cold: bool = True, gated: bool = True, restored: bool = False
) -> Sample:
    assert trial.loaded is not None
    if not restored:
        trial.loaded.restore()
    return timer.sample(trial.loaded.call, cold=cold, gated=gated and not trial.host_bound)
