"""Checks each kernel of a case against the reference, before and after timing."""

import time

from kernelwatch.wire.evidence import Accuracy
from kernelwatch_kernels.invocations import HostInvocation, PythonFunction, PythonInvocation
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.misfits import misfits
from kernelwatch_worker.measuring.references import (
    Expected,
    ExpectedOutput,
    run_builtin_reference,
    run_python_reference,
)
from kernelwatch_worker.measuring.trial import LoadedKernel, Trial
from kernelwatch_worker.measuring.verification import matching_layout, verify
from kernelwatch_worker.measuring.workspace import Workspace, widen_whole

_REPEAT_BELOW_S = 0.2
# Long enough for work on another stream, which the gate does not hold, to start.
_HOLD_S = 0.005
_STREAMS = (
    "Put all work on the current stream, or make the other stream wait for it at the start, "
    "and it for the other at the end"
)


class Checks:
    def __init__(self, workspace: Workspace, backend: Backend) -> None:
        self._workspace, self._backend = workspace, backend
        self._expected: dict[object, Expected] = {}

    def new_data(self) -> None:
        self._expected.clear()
        self._workspace.refill(self._workspace.seed + 1)

    def compute_reference(self, trial: Trial) -> None:
        """Does nothing if the reference is a kernel: its outputs are saved when it is checked."""
        workspace, contender = self._workspace, trial.contender
        if _reference_key(trial) in self._expected:
            return
        given = (contender.problem, workspace.inputs, workspace.outputs, workspace.memory)
        if contender.problem.operation.builtin:
            self._expected[_reference_key(trial)] = run_builtin_reference(*given)
        elif isinstance(contender.reference, PythonFunction):
            self._expected[_reference_key(trial)] = run_python_reference(
                contender.reference, *given
            )

    def before_timing(self, trial: Trial) -> None:
        trial.loaded = loaded = LoadedKernel(trial.contender, self._workspace, self._backend)
        call_s = loaded.reset_and_run()
        trial.first_call_s = loaded.load_s + call_s
        first = loaded.checksums()
        try:
            trial.accuracy = self._verify(trial, loaded)
        except KernelError as error:
            raise self._explained(error, trial, loaded) from None
        if call_s < _REPEAT_BELOW_S:
            loaded.reset_and_run()
            trial.accuracy.varies = loaded.outputs_differ_from(first)
            if trial.accuracy.varies:
                self._verify_again(trial, loaded, "was right once, but not when called again")

    def after_timing(self, trial: Trial) -> None:
        """Checks on new data in the same buffers, which catches a cached result."""
        loaded = trial.loaded
        assert loaded is not None
        loaded.reset_and_run()
        self._verify_again(trial, loaded, "was right at first, but not on new data")
        is_host_code = isinstance(trial.contender.invocation, HostInvocation | PythonInvocation)
        if is_host_code and self._backend.hardware.backend == "cuda":
            self._check_stream_order(trial, loaded)

    def repair(self) -> None:
        """Restores inputs and guard bands after a kernel that may have written anywhere."""
        self._workspace.refill(self._workspace.seed)

    def _check_stream_order(self, trial: Trial, loaded: LoadedKernel) -> None:
        """Work on another stream shows: it starts before its inputs are ready, or ends late."""
        seed = self._workspace.seed
        self._workspace.fill_inputs(seed - 1)
        with self._backend.timer.closed_gate():
            self._workspace.fill_inputs(seed)
            loaded.reset()
            loaded.call()
            loaded.runner.collect()
            in_stream_order = loaded.checksums()
            time.sleep(_HOLD_S)
        self._backend.synchronize()
        loaded.runner.collect()
        escapes = f"puts work on another stream, where the timer would miss it. {_STREAMS}"
        if loaded.outputs_differ_from(in_stream_order):
            raise KernelError("wrong_answer", escapes)
        self._verify_again(trial, loaded, f"{escapes}. With the current stream held back")

    def _verify(self, trial: Trial, loaded: LoadedKernel) -> Accuracy:
        contender, key = trial.contender, _reference_key(trial)
        is_reference = contender.reference == contender.kernel
        expected = None if is_reference else self._expected.get(key)
        accuracy = verify(self._workspace, contender, loaded.buffers, expected)
        if is_reference:
            outputs, memory = self._workspace.outputs, self._workspace.memory
            self._expected[key] = {
                n: ExpectedOutput(widen_whole(memory, b)) for n, b in outputs.items()
            }
            trial.unchecked = "is the reference for the other kernels"
        elif expected is None:
            lacking = f"its reference, {contender.reference}, gave no answer"
            trial.unchecked = lacking if contender.reference else "its operation has no `reference`"
        return accuracy

    def _verify_again(self, trial: Trial, loaded: LoadedKernel, context: str) -> None:
        try:
            self._verify(trial, loaded)
        except KernelError as error:
            if error.accuracy and trial.accuracy:
                error.accuracy.varies = trial.accuracy.varies
            raise KernelError(error.fault, f"{context}: {error}", error.accuracy) from None

    def _explained(self, error: KernelError, trial: Trial, loaded: LoadedKernel) -> KernelError:
        contender = trial.contender
        if lead := next(misfits(contender), None):
            error = KernelError(error.fault, f"{error}. {lead}", error.accuracy)
        if error.fault != "wrong_answer" or error.accuracy is None:
            return error
        if contender.problem.operation.builtin and (
            hint := matching_layout(self._workspace, contender)
        ):
            return KernelError(error.fault, f"{hint}. As declared, {error}", error.accuracy)
        first = loaded.checksums()
        loaded.reset_and_run()
        error.accuracy.varies = loaded.outputs_differ_from(first)
        race = ". It also differs from call to call, which suggests a race" * error.accuracy.varies
        return KernelError(error.fault, f"{error}{race}", error.accuracy)


def _reference_key(trial: Trial) -> object:
    reference = trial.contender.reference
    if isinstance(reference, PythonFunction):
        return reference.name, *sorted(reference.sources.hashes.items())
    return reference and (trial.contender.variant, reference)
