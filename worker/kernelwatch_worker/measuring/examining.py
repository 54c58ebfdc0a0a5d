"""After a case is timed: each kernel's machine code, and its energy and memory if asked for."""

import traceback
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from kernelwatch.wire.devices import Device
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch_worker.devices.meters import metered_result
from kernelwatch_worker.machine_code.listings import Listings
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.loaded import Loaded
from kernelwatch_worker.measuring.metering import allocated_by_a_call, energy_of_a_call
from kernelwatch_worker.measuring.trial import Trial

_TIMEOUT_S = 600.0
_TIMED_SEED = 1
_UNMETERED = {
    "energy": "this device has no meter for energy",
    "memory": "PyTorch does not count its memory on a CPU",
}


@dataclass
class Examiner:
    device: Device
    backend: Backend
    metrics: Collection[str]
    listings: Listings = field(default_factory=Listings)

    def examine(
        self,
        trials: list[Trial],
        results: list[Result],
        announce: Callable[[int, str, float], None],
    ) -> list[Result]:
        """Completes `results`, and returns those of the other metrics."""
        further: list[Result] = []
        for result in results:
            if result.status in TRENDED:
                trial = next(each for each in trials if _gave(each, result))
                announce(trial.number, "being examined", _TIMEOUT_S)
                self._add_machine_code(trial, result)
                further += self._metered(trial, result)
        return further

    def _add_machine_code(self, trial: Trial, result: Result) -> None:
        if result.build is None or (loaded := trial.loaded) is None:
            return
        try:
            found = self.backend.inspect(trial.contender, loaded)
        except Exception:
            # It leans on Triton's insides, and the time is sound without it.
            traceback.print_exc()
            return
        if not result.builtin:
            self.listings.prepare(function for _, function in found.functions)
        result.launches = result.launches or found.launches
        result.build.code = self.listings.code_of(found.functions)
        result.build.tuning = {**found.tuning, **result.build.tuning}
        result.build.compiler = result.build.compiler or found.compiler

    def _metered(self, trial: Trial, timed: Result) -> Iterator[Result]:
        loaded = trial.loaded
        assert loaded is not None
        # The checks leave other inputs behind, which may be far larger than those that were timed.
        if self.metrics and loaded.workspace.seed != _TIMED_SEED:
            loaded.workspace.refill(_TIMED_SEED)
        for metric in self.metrics:
            value = self._energy(loaded, timed) if metric == "energy" else self._memory(loaded)
            result = metered_result(timed.kernel, timed.params, metric, value or 1.0)
            if value is None:
                result.status, result.value = "skipped", None
                result.message = _UNMETERED[metric]
            else:
                result.status = timed.status
            own = ("operation", "builtin", "variant", "build", "conditions")
            yield result.model_copy(update={name: getattr(timed, name) for name in own})

    def _energy(self, loaded: Loaded, timed: Result) -> float | None:
        def call() -> None:
            loaded.restore()
            loaded.call()

        return energy_of_a_call(self.device, call, self.backend.synchronize, timed.value or 1.0)

    def _memory(self, loaded: Loaded) -> float | None:
        invocation = loaded.contender.invocation
        if self.device.backend == "cpu" and getattr(invocation, "arrays", None) == "torch":
            return None
        loaded.restore()
        given = {**loaded.workspace.inputs, **loaded.buffers}.values()
        return sum(each.spec.bytes for each in given) + allocated_by_a_call(
            self.device, loaded.call
        )


def _gave(trial: Trial, result: Result) -> bool:
    contender = trial.contender
    tunings = [each.build.tuning if each.build else {} for each in (contender, result)]
    names = (contender.kernel, contender.variant) == (result.kernel, result.variant)
    return trial.active and names and tunings[0] == tunings[1]
