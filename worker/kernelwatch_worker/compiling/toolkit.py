"""Where nvcc and CUDA's headers are: in an installed toolkit, or in NVIDIA's wheels."""

import os
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

NVCC_CURE = "install the CUDA toolkit, or Kernelwatch's `nvcc` extra: pip install '.[nvcc]'"


@cache
def find_nvcc() -> Path | None:
    return cuda_tool("nvcc")


def cuda_tool(name: str) -> Path | None:
    candidates = [root / "bin" / name for root in (*_chosen_roots(), *_wheel_roots())]
    candidates += map(Path, filter(None, [shutil.which(name), f"/usr/local/cuda/bin/{name}"]))
    return next((path for path in candidates if path.is_file()), None)


def cuda_roots() -> list[Path]:
    """Wheels come first, since that is where CuPy's NVRTC comes from when they are installed."""
    nvcc = find_nvcc()
    installed = [*([nvcc.resolve().parents[1]] if nvcc else []), Path("/usr/local/cuda")]
    return [*_wheel_roots(), *_chosen_roots(), *installed]


@cache
def header_folders() -> list[Path]:
    folders = [root / part for root in cuda_roots() for part in ("include", "include/cccl")]
    return [f for f in dict.fromkeys(folders) if f.is_dir() and f != Path("/usr/include")]


def target_of(sm: int, compiler_version: tuple[int, ...]) -> str:
    """From Hopper on, the `a` target adds instructions such as wgmma and takes none away."""
    return f"{sm}a" if sm >= 90 and compiler_version >= (12,) else str(sm)


def flags_for(
    compiler_version: tuple[int, ...], standard: str | None, flags: Iterable[str]
) -> list[str]:
    """What was asked for, as far as this compiler goes. A build records the flags that it had."""
    newest = "c++20" if compiler_version >= (12,) else "c++17"
    spelled = ("-lineinfo" if flag == "--generate-line-info" else flag for flag in flags)
    kept = list(dict.fromkeys(spelled))  # NVRTC refuses an option that is given twice.
    if compiler_version < (11,):
        newest = "c++14"
        kept = [flag for flag in kept if not flag.endswith("extra-device-vectorization")]
    return [f"-std={min(standard or 'c++17', newest)}", *kept]


def _chosen_roots() -> list[Path]:
    return [Path(os.environ[name]) for name in ("CUDA_HOME", "CUDA_PATH") if os.environ.get(name)]


def _wheel_roots() -> list[Path]:
    packages = (Path(folder, "nvidia") for folder in sys.path if folder)
    return [
        root for folder in packages for root in sorted([*folder.glob("cu*"), *folder.glob("nvtx")])
    ]
