"""The devices, tools and folders of this machine."""

import os
import platform
import shutil
from collections.abc import Iterator
from importlib.metadata import distributions, requires
from importlib.resources import files
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from kernelwatch.errors import KernelwatchError
from kernelwatch.local_server import data_folder
from kernelwatch.wire.devices import Device
from kernelwatch_cli.doctor.board import check_board
from kernelwatch_cli.doctor.check import Check
from kernelwatch_worker import gpu_lock
from kernelwatch_worker.compiling.toolkit import NVCC_CURE, cuda_tool, find_nvcc
from kernelwatch_worker.devices import cupy_wheel, discovery, permissions, state
from kernelwatch_worker.diagnosing.tool_runner import find_tool
from kernelwatch_worker.measuring.supervisor import self_test
from kernelwatch_worker.tracing.library import CannotTraceError, tracer_library

_GPU_TOOLS = {
    "ncu": "--diagnose reads no hardware counters; it comes with the CUDA toolkit",
    "compute-sanitizer": "--diagnose looks for no races; it comes with the CUDA toolkit",
}


def check_machine(cpu: bool) -> Iterator[Check]:
    yield Check("ok", "Python", f"{platform.python_version()} on {platform.machine()}")
    try:
        yield from _devices(cpu)
    except KernelwatchError as error:
        yield Check("BROKEN", "Device", str(error))
        if cure := permissions.cure_for_cuda(integrated=False):
            yield Check("BROKEN", "Device files", cure)
    yield _tool("git", find_tool("git"), "results carry no commit; install git")
    if (files("kernelwatch_app") / "dashboard/static/index.html").is_file():
        yield Check("ok", "Dashboard", "built")
    else:
        cure = "run `make ui` in a checkout, or install without KERNELWATCH_SKIP_UI"
        yield Check("absent", "Dashboard", f"only a server needs it; {cure}")
    yield _data_folder()


def _devices(cpu: bool) -> Iterator[Check]:
    gpus = [] if cpu else discovery.find_gpus()
    if not gpus:
        if not cpu:
            yield Check("absent", "GPU", "no NVIDIA GPU was found, so jobs run on the CPU")
        yield _device("CPU", discovery.cpu_device())
        return
    for number, gpu in enumerate(gpus):
        tested = _device(f"GPU {number}", gpu)
        yield tested
        cure = permissions.cure_for_cuda(integrated=gpu.integrated)
        if cure and tested.verdict == "BROKEN":
            yield Check("BROKEN", "Device files", cure)
        if gpu.integrated:
            yield from check_board(gpu)
    yield _cupy()
    yield _tool("nvcc", find_nvcc(), f"for sources that NVRTC cannot compile, {NVCC_CURE}")
    yield from (_tool(name, find_tool(name), lack) for name, lack in _GPU_TOOLS.items())
    yield _tracer()
    yield _tool(
        "nvdisasm", cuda_tool("nvdisasm"), "no SASS is kept; it comes with the CUDA toolkit"
    )


def _tracer() -> Check:
    try:
        return Check("ok", "Tracer", str(tracer_library()))
    except CannotTraceError as error:
        return Check("absent", "Tracer", f"programs' kernels are not traced: {error}. {error.cure}")


def _device(subject: str, device: Device) -> Check:
    facts = state.environment_of(device)
    described = [device.model, *([f"sm_{device.sm}"] if device.sm else [])]
    described += [f"{name} {facts[name]}" for name in ("driver", "jetpack") if name in facts]
    found = f"{', '.join(described)}; testbed {discovery.default_testbed(device)}"
    with gpu_lock.hold_if_free(device) as is_free:
        if not is_free:
            return Check("ok", subject, f"{found}; not tested, as it is measuring now")
        problem = self_test(device)
    return (
        Check("BROKEN", subject, f"{found}\n{problem}") if problem else Check("ok", subject, found)
    )


def _cupy() -> Check:
    builds = sorted({f"{d.name} {d.version}" for d in distributions() if _is_cupy(d.name)})
    install = cupy_wheel.install_command()
    if not builds:
        return Check("BROKEN", "CuPy", f"not installed; run {install}")
    if len(builds) > 1:
        clash = f"{' and '.join(builds)} overwrite each other"
        return Check("BROKEN", "CuPy", f"{clash}; uninstall them all, then run {install}")
    if not _is_asked_for(*builds[0].split()):
        return Check(
            "absent",
            "CuPy",
            f"{builds[0]} is an untried version; run {install}",
        )
    return Check("ok", "CuPy", builds[0])


def _is_asked_for(name: str, version: str) -> bool:
    """Whether one of Kernelwatch's extras would install this build."""
    needs = map(Requirement, requires("kernelwatch") or ())
    return any(need.name == canonicalize_name(name) and version in need.specifier for need in needs)


def _is_cupy(distribution: str | None) -> bool:
    return distribution == "cupy" or (distribution or "").replace("_", "-").startswith("cupy-cuda")


def _tool(name: str, path: Path | str | None, consequence: str) -> Check:
    return Check("ok", name, str(path)) if path else Check("absent", name, consequence)


def _data_folder() -> Check:
    folder = data_folder().absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return Check("BROKEN", "Data", f"{folder} cannot be written; set KERNELWATCH_DATA")
    return Check("ok", "Data", f"{folder}, {shutil.disk_usage(nearest).free / 1e9:.1f} GB free")
