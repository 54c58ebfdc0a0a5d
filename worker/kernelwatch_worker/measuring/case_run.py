"""One case from start to end: compile, check, time, check again."""

import statistics
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from kernelwatch.units import format_value, three_figures
from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Conditions
from kernelwatch.wire.results import Result
from kernelwatch_kernels.invocations import DEFAULT_TIMEOUT_S, Case, PythonInvocation
from kernelwatch_worker.devices.state import watch_from_now
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.checks import Checks
from kernelwatch_worker.measuring.clock_watch import conditions_after_load
from kernelwatch_worker.measuring.references import checking_bytes
from kernelwatch_worker.measuring.reporting import results_of
from kernelwatch_worker.measuring.sampling import time_interleaved, time_warm
from kernelwatch_worker.measuring.trial import Trial
from kernelwatch_worker.measuring.user_code import explain_exception
from kernelwatch_worker.measuring.workspace import Workspace

Announce = Callable[[int | None, str, float], None]
"""Tells the supervisor which contender is about to do what, and its timeout."""

_PREPARING_TIMEOUT_S = 600.0


class DeviceLostError(Exception):
    """This process can no longer use the device. The last announced step is the cause."""


class CaseRun:
    def __init__(self, case: Case, backend: Backend, announce: Announce) -> None:
        self._problem, self._backend, self._announce = case.problem, backend, announce
        self._trials = [Trial(number, c) for number, c in enumerate(case.contenders)]
        self._conditions: Conditions | None = None
        self._checks: Checks | None = None

    def run(
        self, device: Device, earlier_failures: Mapping[int | None, KernelError]
    ) -> list[Result]:
        """`earlier_failures` ended earlier children, by contender. Key None is the whole case."""
        for trial in self._active():
            trial.failure = earlier_failures.get(trial.number, earlier_failures.get(None))
        self._skip_unless_it_fits()
        for trial in self._active():
            with self._attempt(trial, "compiling", _PREPARING_TIMEOUT_S):
                trial.compiled = self._backend.compile(trial.contender)
        if self._active():
            self._announce(None, "preparing the case", _PREPARING_TIMEOUT_S)
            try:
                self._measure(device)
            except MemoryError as error:
                for trial in self._active():
                    trial.failure = KernelError("out_of_memory", f"out of memory: {error}")
        return results_of(self._trials, self._conditions, self._backend.timer.floor_s())

    def _measure(self, device: Device) -> None:
        self._checks = checks = Checks(
            Workspace(self._problem, self._backend.memory), self._backend
        )
        self._check_all(checks, checks.before_timing)
        if not self._active():
            return
        watch_from_now(device)
        time_interleaved(self._active(), self._backend.timer, self._attempt)
        self._announce(None, "reading the device's state", _PREPARING_TIMEOUT_S)
        self._conditions = conditions_after_load(device, self._backend.timer)
        for trial in self._active():
            with self._attempt(trial):
                time_warm(trial, self._backend.timer)
                self._reject_impossible_time(trial)
        self._check_all(checks, checks.after_timing)

    def _check_all(self, checks: Checks, check: Callable[[Trial], None]) -> None:
        self._announce(None, "preparing the case", _PREPARING_TIMEOUT_S)
        checks.new_data()
        references_first = sorted(
            self._active(), key=lambda t: t.contender.kernel != t.contender.reference
        )
        for trial in references_first:
            with self._attempt(trial, "computing the reference", _PREPARING_TIMEOUT_S):
                checks.compute_reference(trial)
            if trial.failure:
                trial.failure = KernelError(
                    trial.failure.fault, f"the reference failed: {trial.failure}"
                )
                continue
            contender = trial.contender
            # A Python kernel compiles and tunes itself in its first call.
            tunes = trial.loaded is None and isinstance(contender.invocation, PythonInvocation)
            patient = tunes and contender.timeout_s == DEFAULT_TIMEOUT_S
            with self._attempt(trial, timeout_s=_PREPARING_TIMEOUT_S if patient else None):
                check(trial)

    @contextmanager
    def _attempt(
        self, trial: Trial, doing: str = "running", timeout_s: float | None = None
    ) -> Iterator[None]:
        """Records any exception in the block as this trial's failure."""
        self._announce(trial.number, doing, timeout_s or trial.contender.timeout_s)
        try:
            yield
        except (Exception, SystemExit) as error:
            if fault := self._backend.fatal_fault():
                raise DeviceLostError(fault) from None
            trial.failure = _as_failure(error)
            if self._checks:
                self._checks.repair()

    def _active(self) -> list[Trial]:
        return [trial for trial in self._trials if trial.active]

    def _skip_unless_it_fits(self) -> None:
        taken, free = checking_bytes(self._problem), self._backend.memory.free_bytes()
        for trial in self._active():
            needed = taken + sum(spec.bytes for spec in trial.contender.scratch.values())
            if needed <= free:
                taken = needed
                continue
            sizes = [three_figures(size / 1e9) for size in (needed, free)]
            trial.skipped = (
                f"needs {sizes[0]} GB of memory with its checks, and {sizes[1]} GB is free"
            )

    def _reject_impossible_time(self, trial: Trial) -> None:
        problem = trial.contender.problem
        # Unless the operation declares its bytes, a correct kernel may read only part of its
        # inputs.
        counts = problem.counts.model_copy(
            update={} if problem.operation.bytes else {"bytes": None}
        )
        measured, least = statistics.median(trial.samples), self._backend.min_seconds(counts)
        if measured < least:
            raise KernelError(
                "impossible",
                f"took {format_value(measured)}, but this device needs {format_value(least)}"
                " for the operation's counts: the kernel skips work, or the counts are too high",
            )


def _as_failure(error: BaseException) -> KernelError:
    if isinstance(error, KernelError):
        return KernelError(error.fault, str(error), error.accuracy)
    # PyTorch's OutOfMemoryError is not a MemoryError.
    out_of_memory = isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError"
    return KernelError("out_of_memory" if out_of_memory else "exception", explain_exception(error))
