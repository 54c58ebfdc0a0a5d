"""Compiling with nvcc, for files with host code or headers that NVRTC cannot take."""

import re
import subprocess
from functools import cache
from pathlib import Path

from kernelwatch_kernels.invocations import Unit
from kernelwatch_worker.compiling.binary import Binary, CompilerError
from kernelwatch_worker.compiling.entry_names import address_of
from kernelwatch_worker.compiling.toolkit import find_nvcc, flags_for, header_folders, target_of

WRAPPER = "kernelwatch_entries.cu"
# Only what the entry reaches is kept, so a `main` that calls other libraries needs none of them.
_LIBRARY_FLAGS = (
    "-shared",
    "-O2",
    "-Xcompiler=-fPIC,-fvisibility=hidden,-ffunction-sections,-fdata-sections",
    "-Xlinker=--gc-sections",
)


@cache
def nvcc_version() -> tuple[int, ...] | None:
    nvcc = find_nvcc()
    if nvcc is None:
        return None
    banner = subprocess.run([nvcc, "--version"], capture_output=True, text=True).stdout
    found = re.search(r"release (\d+)\.(\d+)", banner)
    return tuple(map(int, found.groups())) if found else None


def compile_with_nvcc(unit: Unit, sm: int, folder: Path) -> Binary:
    """Device code only: the file's host code is parsed, and neither built nor run."""
    # Taking each entry's address instantiates a template, and leaves its symbol in the PTX.
    pointers = "".join(
        f"__device__ const void* kernelwatch_entry_{number} = (const void*){address_of(entry)};\n"
        for number, entry in enumerate(unit.entries)
    )
    binary = _run(unit, sm, folder, pointers, ("-cubin", "--keep"))
    ptx = (folder.parent / WRAPPER).with_suffix(".ptx").read_text(errors="replace")
    found = re.findall(r"kernelwatch_entry_(\d+)\s*=\s*(?:generic\()?([\w$]+)", ptx)
    return binary.described_by(ptx, {unit.entries[int(number)]: name for number, name in found})


def build_library(unit: Unit, sm: int, folder: Path, caller: str) -> Binary:
    """A shared library of the file, followed by the C++ in `caller`."""
    nvcc = find_nvcc()
    # NVIDIA's wheels keep the runtime in lib, where nvcc does not look.
    runtime = [f"-L{nvcc.resolve().parents[1] / 'lib'}"] if nvcc else []
    return _run(unit, sm, folder, caller, (*_LIBRARY_FLAGS, *runtime))


def _run(unit: Unit, sm: int, folder: Path, ending: str, mode: tuple[str, ...]) -> Binary:
    version, work = nvcc_version() or (), folder.parent
    target = target_of(sm, version)
    flags = [
        f"-gencode=arch=compute_{target},code=sm_{target}",
        *flags_for(version, unit.options.std, unit.options.flags),
        *(f"-D{name}={text}" for name, text in unit.defines.items()),
    ]
    (work / WRAPPER).write_text(f'#include "{folder.name}/{unit.sources.path}"\n{ending}', "utf-8")
    includes = [f"-I{folder.name}/{name}" for name in unit.options.include_dirs]
    # Searched after nvcc's own, so that they only add the headers of libraries such as cuBLAS.
    includes += [f"-Xcompiler=-idirafter{path}" for path in header_folders()]
    always = ("-lineinfo", "--expt-relaxed-constexpr", "-Wno-deprecated-gpu-targets")
    command = [str(find_nvcc()), *always, *mode, *flags, *includes, WRAPPER, "-o", "image"]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CompilerError(done.stderr + done.stdout)
    compiler = f"nvcc {'.'.join(map(str, version))}"
    return Binary(image=(work / "image").read_bytes(), compiler=compiler, flags=flags)
