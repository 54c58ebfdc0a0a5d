"""Whether the calls that were timed did the whole job, by the time that the timer stopped."""

import statistics
import time
from collections.abc import Callable

from kernelwatch.units import format_value
from kernelwatch.wire.diagnosis import Finding
from kernelwatch_worker.checking import doubts
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.loaded import Loaded
from kernelwatch_worker.measuring.sampling import take_sample
from kernelwatch_worker.measuring.trial import Trial

Verify = Callable[[str], None]
"""Raises if the outputs are wrong, with this text before the reason."""

_MAX_SLOWDOWN = 1.6
# What cold caches and an untrained branch predictor can add to a short call on a CPU.
_MIN_HOST_SLACK_S, _MAX_HOST_SLACK_S = 1e-4, 3e-4
_ROUNDS = 7
_MIN_AUDITS_IF_QUICK, _QUICK_S = 2, 0.002
# Long enough for work on another stream, which the gate does not hold, to start.
_HOLD_S = 0.005
_MAX_STRAY_S = 2e-4
# A backward pass usually takes longer than its forward pass.
_MAX_FORWARD_TO_BACKWARD, _FORWARD_READINGS = 4, 2
_ESCAPES = (
    "puts work on another stream, where the timer would miss it. Put all work on the current "
    "stream, or make the other stream wait for it at the start, and it for the other at the end"
)
_WHY_NOT = "as if it skips work there, or leaves it to a thread or another stream"
_LATE = "its output was not ready when it returned: a thread or another stream wrote it later"


class TimedCalls:
    def __init__(self, trial: Trial, backend: Backend, verify: Verify) -> None:
        assert trial.loaded is not None
        self._trial, self._backend, self._verify = trial, backend, verify
        self._loaded: Loaded = trial.loaded
        self._reported_s = statistics.median(trial.samples)

    def audit(self) -> None:
        """Checks calls that look like the timed ones, until one is as quick as those were."""
        plain, audited = [], []
        least = _MIN_AUDITS_IF_QUICK if self._reported_s < _QUICK_S else 1
        for _ in range(_ROUNDS):
            self._loaded.spoil()
            audited.append(self._seconds())
            self._check_at_once(f"was right at first, but not in a timed call, {_WHY_NOT}")
            if len(audited) >= least and not self.is_slower(min(audited), self._reported_s):
                return
            plain.append(self._seconds())
        if self.is_slower(min(audited), statistics.median(plain)):
            raise KernelError(
                "wrong_answer",
                f"takes {format_value(statistics.median(plain))} while its last answer is still "
                f"in its output, and otherwise {format_value(min(audited))}: it skips work",
            )

    def check_streams(self) -> None:
        """Work on another stream shows: it starts before its inputs are ready, or ends late."""
        loaded, timer = self._loaded, self._backend.timer
        supply_inputs = loaded.workspace.withhold_inputs()
        with timer.closed_gate():
            supply_inputs()
            loaded.reset(finite=True)
            loaded.call()
            loaded.collect()
            in_stream_order = loaded.checksums()
            time.sleep(_HOLD_S)
        self._backend.synchronize()
        loaded.collect()
        if loaded.outputs_differ_from(in_stream_order):
            raise KernelError("wrong_answer", _ESCAPES)
        if not loaded.same(in_stream_order, self._trial.verified):
            self._verify(f"{_ESCAPES}. With the current stream held back")
        for _ in range(_ROUNDS):
            loaded.restore()
            if timer.stray_s(loaded.call) < _MAX_STRAY_S:
                return
        raise KernelError("wrong_answer", _ESCAPES)

    def compare_new_data_with_old(self) -> None:
        """Both kinds of call follow a rewrite of the inputs, so that they find caches alike."""
        new, old = list[float](), list[float]()
        for _ in range(_ROUNDS):
            for times, is_new in ((new, True), (old, False), (old, False)):
                self._loaded.workspace.vary(is_new)
                self._loaded.stage()
                times.append(self._seconds())
            if not self.is_slower(min(new), min(old)):
                return
        if self.is_slower(min(new), statistics.median(old)):
            raise KernelError(
                "wrong_answer",
                f"is far faster on data that it has seen: {format_value(statistics.median(old))}, "
                f"against {format_value(min(new))} on new data. It keeps results between calls. "
                "Work that real use does only once belongs in `setup`",
            )

    def work_in_the_forward_pass(self) -> Finding | None:
        """A fused loss computes its gradients there, and only scales them in the backward pass."""
        readings = []
        for _ in range(_FORWARD_READINGS):
            readings.append(self._loaded.untimed_forward_s() or 0)
            if readings[-1] <= _MAX_FORWARD_TO_BACKWARD * self._reported_s:
                return None
        return doubts.slow_forward_pass(min(readings), self._reported_s)

    def is_slower(self, seconds: float, than_s: float) -> bool:
        floor_s = self._backend.timer.floor_s()
        slack_s = min(max(8 * than_s, _MIN_HOST_SLACK_S), _MAX_HOST_SLACK_S)
        if floor_s and not self._trial.host_bound:
            slack_s = 2 * floor_s
        return seconds > _MAX_SLOWDOWN * than_s + slack_s

    def _seconds(self) -> float:
        return take_sample(self._trial, self._backend.timer).seconds

    def _check_at_once(self, context: str) -> None:
        loaded = self._loaded
        loaded.collect()
        at_once = loaded.checksums()
        if loaded.same(at_once, self._trial.verified):
            return
        self._verify(context)
        loaded.collect()
        if loaded.outputs_differ_from(at_once):
            raise KernelError("wrong_answer", _LATE)
