"""In the child process: measure the ceilings, and report throttling or other use of the GPU."""

from kernelwatch.errors import KernelwatchError
from kernelwatch.fitness import why_unfit
from kernelwatch.wire.devices import Device
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.evidence import Conditions
from kernelwatch_worker.cpu.ceilings import measure_cpu_ceilings
from kernelwatch_worker.devices.state import conditions_of
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.clock_watch import conditions_after_load, require_fit
from kernelwatch_worker.measuring.messages import CeilingsDone


def measure_ceilings(device: Device, backend: Backend) -> CeilingsDone:
    require_fit(device, backend.timer)
    before = conditions_of(device)
    ceilings = _measure(device, backend)
    after = conditions_after_load(device, backend.timer)
    if reason := why_unfit(after):
        raise KernelwatchError(reason)
    return CeilingsDone(ceilings=ceilings, disturbed=disturbance(before, after))


def disturbance(before: Conditions, after: Conditions) -> str | None:
    if before.other_processes or after.other_processes:
        return "another process was using the GPU"
    # A power cap that our own load hit is a real limit of the card, not a disturbance.
    reasons = {*(before.throttle_reasons or ()), *{*(after.throttle_reasons or ())} - {"power_cap"}}
    return f"the GPU was throttled ({', '.join(sorted(reasons))})" if reasons else None


def _measure(device: Device, backend: Backend) -> Ceilings:
    if device.backend == "cpu":
        return measure_cpu_ceilings(backend)
    from kernelwatch_worker.cuda.backend import CudaBackend
    from kernelwatch_worker.cuda.ceilings import measure_gpu_ceilings

    assert isinstance(backend, CudaBackend)
    return measure_gpu_ceilings(backend)
