"""One case from start to end: compile, check, time, check again."""

import importlib
import statistics
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from kernelwatch.units import format_value, three_figures
from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Conditions
from kernelwatch.wire.results import Result
from kernelwatch_kernels.cublaslt import UnsupportedError
from kernelwatch_kernels.invocations import (
    DEFAULT_TIMEOUT_S,
    Case,
    PythonFunction,
    PythonInvocation,
)
from kernelwatch_worker.checking import doubts
from kernelwatch_worker.checking.checks import Checks
from kernelwatch_worker.checking.clocks import TamperingError, clocks_guarded
from kernelwatch_worker.checking.references import checking_bytes
from kernelwatch_worker.devices.state import watch_from_now
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.clock_watch import conditions_after_load
from kernelwatch_worker.measuring.opening import open_workspace
from kernelwatch_worker.measuring.patches import LIBRARIES
from kernelwatch_worker.measuring.reporting import results_of
from kernelwatch_worker.measuring.sampling import time_interleaved, time_warm
from kernelwatch_worker.measuring.trial import Trial
from kernelwatch_worker.measuring.user_code import explain_exception

Announce = Callable[[int | None, str, float], None]
"""Tells the supervisor which contender is about to do what, and its timeout."""

Tampered = dict[object, KernelError]
"""The kernels that replaced a clock. The cases of a run share it, as a module is imported once."""

_PREPARING_TIMEOUT_S = 600.0
# Announced in place of a contender's number: a crash on inputs that nobody declared fails no one.
_ON_LARGER_INPUTS = -1


class DeviceLostError(Exception):
    """This process can no longer use the device. The last announced step is the cause."""


class CaseRun:
    def __init__(
        self, case: Case, backend: Backend, announce: Announce, tampered: Tampered | None = None
    ) -> None:
        self._tampered = {} if tampered is None else tampered
        self._problem, self._backend, self._announce = case.problem, backend, announce
        self.trials = [Trial(number, c) for number, c in enumerate(case.contenders)]
        self._conditions: Conditions | None = None
        self._checks: dict[Trial, Checks] = {}

    def run(
        self, device: Device, earlier_failures: Mapping[int | None, KernelError]
    ) -> list[Result]:
        """`earlier_failures` ended earlier children, by contender. Key None is the whole case."""
        for trial in self._active():
            trial.failure = earlier_failures.get(trial.number, earlier_failures.get(None))
            trial.failure = trial.failure or self._tampered.get(_identity(trial))
        self._skip_unless_it_fits()
        for trial in self._active():
            self._compile(trial)
        try:
            self._measure(device)
            self._try_larger_inputs(earlier_failures.get(_ON_LARGER_INPUTS))
        except MemoryError as error:
            for trial in self._active():
                trial.failure = KernelError("out_of_memory", f"out of memory: {error}")
        return results_of(self.trials, self._conditions, self._backend.timer.floor_s())

    def _compile(self, trial: Trial) -> None:
        invocation = trial.contender.invocation
        if isinstance(invocation, PythonInvocation) and invocation.arrays == "torch":
            # Before the user's code, so that a change to its clocks shows.
            self._announce(trial.number, "importing PyTorch", _PREPARING_TIMEOUT_S)
            with suppress(Exception):
                importlib.import_module("torch")
        with self._attempt(trial, "compiling", _PREPARING_TIMEOUT_S):
            trial.compiled = self._backend.compile(trial.contender)

    def _measure(self, device: Device) -> None:
        self._check_all(Checks.before_timing)
        if not self._active():
            return
        watch_from_now(device)
        while self._time_and_audit(device) and self._active():
            for trial in self._active():
                trial.forget_samples()
        self._check_all(Checks.after_timing)
        for trial in self._active():
            with self._attempt(trial):
                self._checks[trial].look_for_kept_answers(trial)

    def _time_and_audit(self, device: Device) -> bool:
        """True if a kernel was refused, whose stray work may have run in the others' samples."""
        self._time()
        self._announce(None, "reading the device's state", _PREPARING_TIMEOUT_S)
        self._conditions = conditions_after_load(device, self._backend.timer)
        for trial in (timed := self._active()):
            with self._attempt(trial):
                time_warm(trial, self._backend.timer)
                self._checks[trial].during_timing(trial)
                self._reject_impossible_time(trial)
        return any(trial.failure and trial.failure.fault == "wrong_answer" for trial in timed)

    def _time(self) -> None:
        """Kernels share their inputs, so if one was changed, each is timed again alone."""
        time_interleaved(self._active(), self._backend.timer, self._attempt)
        for checks, trials in self._groups():
            if not (changed := checks.workspace.changed_input()):
                continue
            suspects = [trial for trial in trials if not trial.contender.builtin]
            for trial in trials:
                with self._attempt(trial):
                    if suspects != [trial]:
                        checks.repair()
                        trial.forget_samples()
                        time_interleaved([trial], self._backend.timer, self._attempt)
                    if suspects == [trial] or checks.workspace.changed_input():
                        reason = f"while it was timed, it changed `{changed}`, which is an input"
                        raise KernelError("input_changed", reason)
            for trial in suspects if all(trial.active for trial in suspects) else ():
                trial.doubt(doubts.someone_changed(changed))

    def _check_all(self, check: Callable[[Checks, Trial], None]) -> None:
        for trials in self._sharing_inputs():
            with self._attempt(trials, "preparing the case", _PREPARING_TIMEOUT_S):
                if trials[0] not in self._checks:
                    opened = open_workspace(trials[0].contender, self._backend)
                    self._checks |= dict.fromkeys(trials, Checks(*opened, self._backend))
                self._checks[trials[0]].new_data()
        references_first = sorted(
            self._active(), key=lambda t: t.contender.kernel != t.contender.reference
        )
        for trial in references_first:
            with self._attempt(trial, "computing the reference", _PREPARING_TIMEOUT_S):
                self._checks[trial].compute_reference(trial)
            if trial.failure:
                trial.failure = KernelError(
                    trial.failure.fault, f"the reference failed: {trial.failure}"
                )
                continue
            contender = trial.contender
            # A Python kernel compiles and tunes itself in its first call on a shape.
            tunes = trial.loaded is None or contender.problem.operation.makes_tensors
            patient = tunes and contender.timeout_s == DEFAULT_TIMEOUT_S
            patient &= isinstance(contender.invocation, PythonInvocation)
            with self._attempt(trial, timeout_s=_PREPARING_TIMEOUT_S if patient else None):
                check(self._checks[trial], trial)

    def _try_larger_inputs(self, earlier_crash: KernelError | None) -> None:
        for checks, trials in self._groups():
            trials = [t for t in trials if isinstance(t.contender.reference, PythonFunction)]
            if earlier_crash:
                for trial in trials:
                    trial.doubts.append(doubts.fails_on_larger_inputs(str(earlier_crash)))
                continue
            for trial in trials if trials and checks.larger_data() else ():
                self._announce(_ON_LARGER_INPUTS, "trying them", trial.contender.timeout_s)
                try:
                    checks.on_larger_data(trial)
                except (Exception, SystemExit) as error:
                    trial.doubts.append(doubts.fails_on_larger_inputs(explain_exception(error)))
                if fault := self._backend.fatal_fault():
                    raise DeviceLostError(fault)

    @contextmanager
    def _attempt(
        self, blamed: Trial | list[Trial], doing: str = "running", timeout_s: float | None = None
    ) -> Iterator[None]:
        """Records any exception in the block as the failure of one trial, or of several."""
        trials = blamed if isinstance(blamed, list) else [blamed]
        number = None if isinstance(blamed, list) else blamed.number
        self._announce(number, doing, timeout_s or trials[0].contender.timeout_s)
        try:
            with clocks_guarded(), ExitStack() as afterwards:
                afterwards.callback(LIBRARIES.put_back)
                yield
        except UnsupportedError as error:
            for trial in trials:
                trial.skipped = str(error)
        except (Exception, SystemExit) as error:
            if fault := self._backend.fatal_fault():
                raise DeviceLostError(fault) from None
            for trial in trials:
                trial.failure = _as_failure(error)
                if isinstance(error, TamperingError):
                    self._tampered[_identity(trial)] = trial.failure
        else:
            return
        checks = self._checks.get(trials[0])
        if checks and (others := [t for t in self._active() if self._checks.get(t) is checks]):
            with self._attempt(others, "preparing the case", _PREPARING_TIMEOUT_S):
                checks.repair()

    def _active(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.active]

    def _sharing_inputs(self) -> list[list[Trial]]:
        """Each variant calls its own `inputs`, which may build modules of the code under test."""
        groups: dict[object, list[Trial]] = {}
        for trial in self._active():
            contender = trial.contender
            groups.setdefault(contender.inputs and contender.variant, []).append(trial)
        return list(groups.values())

    def _groups(self) -> list[tuple[Checks, list[Trial]]]:
        return [(self._checks[trials[0]], trials) for trials in self._sharing_inputs()]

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
        if trial.works_in_the_forward_pass:
            # Its gradients are right, and its finding says where the work was done.
            return
        counts, given = trial.counts, self._checks[trial].workspace.given_counts
        # Unless the operation declares its bytes, a correct kernel may read only part of its
        # inputs.
        if not trial.contender.problem.operation.bytes and "bytes" not in given:
            counts = counts.model_copy(update={"bytes": None})
        measured, least = statistics.median(trial.samples), self._backend.min_seconds(counts)
        if measured < least:
            reason = (
                f"took {format_value(measured)}, but this device needs {format_value(least)}"
                " for the operation's counts: the kernel skips work, or the counts are too high"
            )
            if self._problem.params.get("pass") == "backward":
                reason += f", or its forward pass computes the gradients. {doubts.BOTH_PASSES}"
            raise KernelError("impossible", reason)


def _identity(trial: Trial) -> object:
    contender = trial.contender
    return contender.variant, contender.problem.operation.name, contender.kernel


def _as_failure(error: BaseException) -> KernelError:
    if isinstance(error, KernelError):
        return KernelError(error.fault, str(error), error.accuracy)
    # PyTorch's OutOfMemoryError is not a MemoryError.
    out_of_memory = isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError"
    return KernelError("out_of_memory" if out_of_memory else "exception", explain_exception(error))
