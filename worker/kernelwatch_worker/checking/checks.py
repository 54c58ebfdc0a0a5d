"""Checks each kernel of a case against the reference: before timing, in it, and after it."""

import statistics
from collections.abc import Callable
from functools import partial

from kernelwatch.wire.evidence import Accuracy
from kernelwatch_kernels.invocations import (
    Contender,
    HostInvocation,
    PythonFunction,
    PythonInvocation,
)
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.checking import doubts
from kernelwatch_worker.checking.expected import Expected, ExpectedOutput
from kernelwatch_worker.checking.misfits import misfits
from kernelwatch_worker.checking.references import compute_expected
from kernelwatch_worker.checking.timed_calls import TimedCalls
from kernelwatch_worker.checking.verification import matching_layout, verify
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.imports import refuse_foreign_modules
from kernelwatch_worker.measuring.loaded import Loaded
from kernelwatch_worker.measuring.patches import LIBRARIES
from kernelwatch_worker.measuring.sampling import take_sample
from kernelwatch_worker.measuring.trial import Trial
from kernelwatch_worker.measuring.workspace import Workspace, widen_whole

_REPEAT_BELOW_S = 0.2
# With more elements, a reference on larger inputs is computed only if an output is not finite.
_MAX_CHEAP_REFERENCE = 2**20


class Checks:
    """For the kernels that share one set of inputs."""

    def __init__(
        self, workspace: Workspace, load: Callable[[Contender], Loaded], backend: Backend
    ) -> None:
        self.workspace, self._load, self._backend = workspace, load, backend
        self._expected: dict[object, Expected] = {}
        self._earlier_samples: dict[object, dict[str, Array]] = {}

    def new_data(self) -> None:
        self._earlier_samples = {
            key: {name: answer.sample for name, answer in expected.items()}
            for key, expected in self._expected.items()
        }
        self._expected.clear()
        self.workspace.refill(self.workspace.seed + 1)

    def larger_data(self) -> bool:
        """False if no input can be made larger."""
        self._expected.clear()
        return self.workspace.enlarge(doubts.LARGER)

    def repair(self) -> None:
        """Restores inputs and guard bands after a kernel that may have written anywhere."""
        self.workspace.refill(self.workspace.seed)

    def compute_reference(self, trial: Trial) -> None:
        """Does nothing if the reference is a kernel: its outputs are saved when it is checked."""
        key = _reference_key(trial)
        if key not in self._expected and (
            expected := compute_expected(self.workspace, trial.contender)
        ):
            self._expected[key] = expected

    def before_timing(self, trial: Trial) -> None:
        trial.loaded = loaded = self._load(trial.contender)
        call_s = loaded.reset_and_run()
        trial.first_call_s = loaded.load_s + call_s
        trial.verified = loaded.checksums()
        refuse_foreign_modules()
        try:
            trial.accuracy = self._verify(trial, is_first=True)
        except KernelError as error:
            raise self._explained(error, loaded) from None
        trial.counts = loaded.counts()
        trial.output_elements = sum(output.spec.elements for output in loaded.outputs.values())
        trial.doubts += loaded.untimed_work()
        if call_s < _REPEAT_BELOW_S:
            loaded.reset_and_run()
            trial.accuracy.varies = loaded.outputs_differ_from(trial.verified)
            if trial.accuracy.varies:
                self._verify_again(trial, "was right once, but not when called again")

    def during_timing(self, trial: Trial) -> None:
        """Follows the kernel's last timed call, on the same data."""
        if trial.contender.builtin:
            return
        calls = self._timed_calls(trial)
        calls.audit()
        self.workspace.require_unchanged("while it was timed, it changed")
        is_host_code = isinstance(trial.contender.invocation, HostInvocation | PythonInvocation)
        if is_host_code and self._backend.hardware.backend == "cuda":
            calls.check_streams()
        if not trial.works_in_the_forward_pass and (doubt := calls.work_in_the_forward_pass()):
            trial.works_in_the_forward_pass = True
            trial.doubts.append(doubt)

    def after_timing(self, trial: Trial) -> None:
        """Checks on new data in the same buffers, which catches a cached result."""
        loaded = trial.loaded
        assert loaded is not None
        loaded.reset(finite=not trial.unchecked)
        trial.new_data_s = take_sample(trial, self._backend.timer, restored=True).seconds
        loaded.collect()
        self._verify_again(trial, "was right at first, but not on new data")
        refuse_foreign_modules()
        self._doubt_the_inputs(trial)
        if (
            not trial.unchecked
            and _checked_by_torch(trial)
            and (change := LIBRARIES.lasting_change())
        ):
            trial.unchecked = (
                f"its reference may not be PyTorch's own, since code of this run left {change} in "
                "force. Undo that before the kernel returns, as a `with` block does"
            )

    def look_for_kept_answers(self, trial: Trial) -> None:
        """This changes the inputs, and costs nothing unless the call on new data was slow."""
        calls = self._timed_calls(trial)
        was_slow = calls.is_slower(trial.new_data_s, statistics.median(trial.samples))
        if was_slow and not trial.contender.builtin:
            calls.compare_new_data_with_old()

    def on_larger_data(self, trial: Trial) -> None:
        loaded, memory = trial.loaded, self.workspace.memory
        assert loaded is not None
        inputs = self.workspace.inputs.values()
        if (
            sum(each.spec.elements for each in inputs) + trial.output_elements
            > _MAX_CHEAP_REFERENCE
        ):
            loaded.reset_and_run()
            floats = (each for each in loaded.outputs.values() if each.spec.dtype.floating)
            if all(map(memory.all_finite, floats)):
                return
        try:
            self.compute_reference(trial)
        except Exception:
            # The operation is not defined for such inputs.
            return
        # After the reference, which restores the inputs: an output may lie in one of them.
        loaded.reset_and_run()
        if doubt := doubts.overflows(memory, loaded.paired(self._expected[_reference_key(trial)])):
            trial.doubts.append(doubt)

    def _timed_calls(self, trial: Trial) -> TimedCalls:
        return TimedCalls(trial, self._backend, partial(self._verify_again, trial))

    def _doubt_the_inputs(self, trial: Trial) -> None:
        key = _reference_key(trial)
        if trial.unchecked or trial.contender.problem.operation.builtin:
            return
        tolerance = (trial.accuracy and trial.accuracy.tolerance) or 0.0
        found = [
            doubts.weak_inputs(name, first, now.sample, now.scale.masks_from, tolerance)
            for name, first in self._earlier_samples.get(key, {}).items()
            if (now := self._expected.get(key, {}).get(name))
        ]
        trial.doubts += list(filter(None, found))[: int(self.workspace.has_random_inputs)]

    def _verify(self, trial: Trial, *, is_first: bool = False) -> Accuracy:
        contender, key, loaded = trial.contender, _reference_key(trial), trial.loaded
        assert loaded is not None
        expected = self._expected.get(key)
        accuracy = verify(loaded, expected, advise=is_first, on_doubt=trial.doubt)
        if contender.reference == contender.kernel:
            memory = self.workspace.memory
            self._expected[key] = expected or {
                name: ExpectedOutput(
                    memory,
                    widen_whole(memory, output),
                    shape=output.spec.shape,
                    noise=output.spec.dtype.tolerance,
                )
                for name, output in loaded.outputs.items()
            }
            trial.unchecked = "is the reference for the other kernels"
        elif expected is None:
            lacking = f"its reference, {contender.reference}, gave no answer"
            trial.unchecked = lacking if contender.reference else "its operation has no `reference`"
        return accuracy

    def _verify_again(self, trial: Trial, context: str) -> None:
        try:
            self._verify(trial)
        except KernelError as error:
            if error.accuracy and trial.accuracy:
                error.accuracy.varies = trial.accuracy.varies
            raise KernelError(error.fault, f"{context}: {error}", error.accuracy) from None

    def _explained(self, error: KernelError, loaded: Loaded) -> KernelError:
        contender = loaded.contender
        if lead := next(misfits(contender), None):
            error = KernelError(error.fault, f"{error}. {lead}", error.accuracy)
        if error.fault != "wrong_answer" or error.accuracy is None:
            return error
        if contender.problem.operation.builtin and (hint := matching_layout(loaded)):
            return KernelError(error.fault, f"{hint}. As declared, {error}", error.accuracy)
        first = loaded.checksums()
        loaded.reset_and_run()
        error.accuracy.varies = loaded.outputs_differ_from(first)
        reason = str(error)
        if error.accuracy.varies:
            reason += ". It also differs from call to call, which suggests a race"
            # Only a declared buffer shows which of its elements were never written.
            if contender.problem.operation.makes_tensors:
                reason += ", or memory that it never wrote"
        return KernelError(error.fault, reason, error.accuracy)


def _checked_by_torch(trial: Trial) -> bool:
    contender = trial.contender
    if isinstance(contender.reference, str):
        return isinstance(contender.invocation, PythonInvocation)
    return contender.problem.operation.arrays == "torch"


def _reference_key(trial: Trial) -> object:
    reference = trial.contender.reference
    if isinstance(reference, PythonFunction):
        return reference.name, reference.sources.path, *sorted(reference.sources.hashes.items())
    return reference and (trial.contender.variant, reference)
