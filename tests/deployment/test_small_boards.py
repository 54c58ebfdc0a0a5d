"""The built-in kernels and suites on the boards that today's CUDA has left behind."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import CudaInvocation, Skip
from kernelwatch_kernels.planning import plan
from kernelwatch_kernels.suites import SUITES
from kernelwatch_worker.checking.references import checking_bytes
from kernelwatch_worker.compiling.contenders import compile_contender
from tests.support.programs import missing

# As on JetPack 6. NVRTC 13 has dropped the older boards, and an older CuPy needs a driver.
CUDA_12 = ("cupy-cuda12x==14.2.*", "cuda-toolkit[cccl,cudart,nvcc,nvrtc]==12.6.*")


def board(sm, memory_gb=4):
    limits = {"sm": sm, "sm_count": 2, "shared_limit": 48 * 1024}
    return Hardware("cuda", memory_gb * 10**9, **limits, integrated=True)


@pytest.mark.parametrize("suite", SUITES)
@pytest.mark.parametrize(("sm", "memory_gb"), [(53, 4), (87, 8), (87, 16)])
def test_each_suite_fits_in_half_of_a_boards_memory(suite, sm, memory_gb):
    cases = plan(JobRequest(suite=suite), board(sm, memory_gb))

    assert any(not isinstance(c.invocation, Skip) for case in cases for c in case.contenders)
    for case in cases:
        scratch = sum(spec.bytes for c in case.contenders for spec in c.scratch.values())
        assert checking_bytes(case.problem) + scratch < memory_gb * 10**9 / 2, case.problem.params


def compile_for_old_boards():
    """Every kernel for a Nano, and the tuned ones for a TX2, a Xavier and an Orin."""
    from kernelwatch_worker.cuda.modules import compile_own

    binaries = [
        compile_own(name, (), 53) for name in ("memory.cu", "timer.cu", "ceilings.cu", "mark.cu")
    ]
    for name, operation in OPERATIONS.items():
        shapes = [dict.fromkeys(operation.dimensions, 512) | {"dtype": d} for d in operation.dtypes]
        for sm in (53, 62, 72, 87):
            request = JobRequest(operation=name, shapes=shapes, kernels=["tuned"] * (sm != 53))
            contenders = [c for case in plan(request, board(sm)) for c in case.contenders]
            ours = [c for c in contenders if isinstance(c.invocation, CudaInvocation)]
            assert "tuned" in {contender.kernel for contender in ours}, (name, sm)
            binaries += [b for c in ours for b in compile_contender(c, sm).values()]
    print(*{binary.compiler for binary in binaries})


@pytest.mark.timeout(600)
def test_the_kernels_compile_for_old_boards_with_nvrtc_12(tmp_path):
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        missing("NVRTC 12 for Linux on x86-64")
    old = tmp_path / "packages"
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    subprocess.run([*install, "--target", old, *CUDA_12], check=True)
    env = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(old), str(Path(__file__).parents[2])]),
        "LD_LIBRARY_PATH": str(old / "nvidia/cuda_nvrtc/lib"),
        # Or CuPy would find the newer one that is installed.
        "LD_PRELOAD": str(old / "nvidia/cuda_nvrtc/lib/libnvrtc.so.12"),
        "XDG_CACHE_HOME": str(tmp_path),
    }

    done = subprocess.run([sys.executable, __file__], env=env, capture_output=True, text=True)

    assert done.stdout.strip() == "nvrtc 12.6", done.stderr


if __name__ == "__main__":
    compile_for_old_boards()
