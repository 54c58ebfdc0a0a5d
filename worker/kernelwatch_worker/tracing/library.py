"""Builds the tracer against the CUPTI of this machine, once."""

import hashlib
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from kernelwatch_worker.cache_folder import cache_folder
from kernelwatch_worker.compiling.toolkit import cuda_roots, header_folders

_HERE = Path(__file__).parent
_SOURCES = ("activity.cpp", "ranges.cpp")
_COMPILE_S = 300
_GET_CUPTI = (
    "Install the CUDA toolkit's cuda-cupti and cuda-nvtx packages, "
    "or Kernelwatch's `cuda13` or `cuda12` extra."
)


class CannotTraceError(Exception):
    def __init__(self, reason: str, cure: str) -> None:
        super().__init__(reason)
        self.cure = cure


def tracer_library() -> Path:
    headers, cupti = _find_cupti()
    includes = [f"-I{folder}" for folder in dict.fromkeys([headers, *header_folders()])]
    command = [
        *shlex.split(os.environ.get("CXX") or "c++"),
        *("-std=c++14", "-O2", "-shared", "-fPIC", "-pthread", "-fvisibility=hidden", "-w"),
        # The program may bring an older C++ library, as Conda's do. It must never be unloaded.
        *("-static-libstdc++", "-Wl,--exclude-libs,ALL", "-Wl,-z,nodelete"),
        *includes,
        *(str(_HERE / name) for name in _SOURCES),
        *(str(cupti), "-ldl", f"-Wl,-rpath,{cupti.parent}"),
    ]
    texts = [(_HERE / name).read_text() for name in (*_SOURCES, "tracer.h")]
    key = hashlib.sha256(repr((command, texts, cupti.stat().st_size)).encode()).hexdigest()
    library = cache_folder() / "tracers" / f"{key[:24]}.so"
    if not library.exists():
        _compile(command, library)
    return library


def _find_cupti() -> tuple[Path, Path]:
    for root in (cuda / part for cuda in cuda_roots() for part in ("", "extras/CUPTI")):
        libraries = sorted(root.glob("lib*/libcupti.so*"))
        if libraries and (root / "include" / "cupti.h").is_file():
            return root / "include", libraries[0]
    raise CannotTraceError("CUPTI was not found", _GET_CUPTI)


def _compile(command: list[str], library: Path) -> None:
    library.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=library.parent) as folder:
        built = Path(folder, library.name)
        try:
            done = subprocess.run(
                [*command, "-o", str(built)], capture_output=True, timeout=_COMPILE_S
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            reason = f"the C++ compiler could not build the tracer ({error})"
            raise CannotTraceError(reason, "Install g++, or name a compiler in CXX.") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()[-500:]
            raise CannotTraceError(f"the tracer did not compile: {said}", _GET_CUPTI)
        built.replace(library)
