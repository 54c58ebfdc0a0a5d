"""Choosing a compiler for a unit, and putting its errors in the user's terms."""

import contextlib
import json
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.invocations import Unit
from kernelwatch_kernels.manifest.cpp.signatures import kernels_in
from kernelwatch_kernels.spelling import unknown
from kernelwatch_worker.compiling.binary import Binary, CompilerError
from kernelwatch_worker.compiling.cache import cached
from kernelwatch_worker.compiling.entry_names import qualified_name
from kernelwatch_worker.compiling.nvcc import (
    WRAPPER,
    build_library,
    compile_with_nvcc,
    nvcc_version,
)
from kernelwatch_worker.compiling.nvrtc import compile_with_nvrtc, nvrtc_version
from kernelwatch_worker.compiling.toolkit import NVCC_CURE, find_nvcc
from kernelwatch_worker.compiling.unused_host_code import without_unused_host_code
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.source_files import write_sources

_SOURCES = "kernelwatch-src"
_NEEDS_NVCC = re.compile(r"open source file|considered a host (function|variable)")
_MISSING_HEADER = re.compile(r"error: (\S+): No such file")
_ERROR = re.compile(r"\b(error|fatal)\b", re.IGNORECASE)
_WARNING = re.compile(r"\(\d+\): (warning|remark)|^Remark:")
_MAX_LINES = 30
_RELEASE = version("kernelwatch")


def compile_unit(unit: Unit, sm: int) -> Binary:
    return _cached(unit, sm, partial(_choose_and_compile, unit, sm))


def compile_library(unit: Unit, sm: int, caller: str) -> Binary:
    def build() -> Binary:
        kept = without_unused_host_code(unit, runs=True)
        return _with_nvcc(kept, partial(build_library, kept, sm, caller=caller))

    return _cached(unit, (sm, caller), build)


def _cached(unit: Unit, how: object, make: Callable[[], Binary]) -> Binary:
    nvcc = find_nvcc()
    tools = (_RELEASE, nvrtc_version(), nvcc and (nvcc, nvcc.stat().st_mtime))
    sources = (unit.sources.path, sorted(unit.sources.hashes.items()))
    try:
        return cached((tools, how, sources, unit.entries, unit.defines, unit.options), make)
    except InvalidInputError as error:  # The sources are past a limit on reading C++.
        raise KernelError("compile", str(error)) from None


def _choose_and_compile(unit: Unit, sm: int) -> Binary:
    """NVRTC is many times quicker, so it goes first unless the manifest chooses."""
    unit, chosen = without_unused_host_code(unit), unit.options.compiler
    if chosen != "nvcc" and nvrtc_version():
        try:
            return _compile(unit, partial(compile_with_nvrtc, unit, sm))
        except KernelError as error:
            if chosen or not find_nvcc():
                raise _in_want_of_nvcc(error, chosen) from None
    elif chosen == "nvrtc":
        raise KernelError("compile", "NVRTC comes with CuPy: pip install '.[cuda13]'")
    try:
        return _with_nvcc(unit, partial(compile_with_nvcc, unit, sm))
    except KernelError:
        # Host code is never run, so it need not suit this toolkit: CUDA 13 dropped `clockRate`.
        with contextlib.suppress(KernelError, InvalidInputError):
            bare = without_unused_host_code(unit, always=True)
            return _with_nvcc(bare, partial(compile_with_nvcc, bare, sm))
        raise


def _in_want_of_nvcc(error: KernelError, chosen: str | None) -> KernelError:
    """Host code draws an error from NVRTC for each of its lines, and one says it all."""
    line = next(filter(_NEEDS_NVCC.search, str(error).splitlines()), None)
    if line is None:
        return error
    cure = 'drop compiler = "nvrtc"' if chosen else NVCC_CURE
    cause = re.sub(r"error: A .* host (function|variable).*", r"has a host \1", line)
    return KernelError("compile", f"{cause}\nNVRTC takes device code only. For this file, {cure}")


def _with_nvcc(unit: Unit, compiler: Callable[[Path], Binary]) -> Binary:
    if nvcc_version() is None:
        raise KernelError("compile", f"this needs nvcc: {NVCC_CURE}")
    return _compile(unit, compiler)


def _compile(unit: Unit, compiler: Callable[[Path], Binary]) -> Binary:
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work, _SOURCES)
        write_sources(unit.sources.texts, folder)
        began = time.perf_counter()
        try:
            binary = compiler(folder)
        except CompilerError as error:
            log = re.sub(rf"({re.escape(work)}/)?{_SOURCES}/(\./)?", "", str(error))
            raise KernelError("compile", _explain(unit, log)) from None
    binary.seconds = time.perf_counter() - began
    return binary


def _missing_header_cure(unit: Unit, header: str) -> str:
    skipped = json.dumps([*unit.options.skip_headers, header])
    return (
        "Under [build], name its folder in `include_dirs`; or, if only host code needs it, "
        f"set skip_headers = {skipped}"
    )


def _explain(unit: Unit, log: str) -> str:
    """The errors, without the warnings that would push them out of sight."""
    blocks = [
        block
        for block in re.split(r"\n\s*\n", log.strip())
        if not _WARNING.search(block.split("\n")[0])
    ]
    lines = "\n".join(blocks or [log]).splitlines()
    lines = [
        line for line in lines if not re.search(r"detected in the compilation|^In file incl", line)
    ]
    first = next((line for line in lines if _ERROR.search(line)), "")
    shown = "\n".join(lines[:_MAX_LINES])
    if header := _MISSING_HEADER.search(first):
        return f"{shown}\n{_missing_header_cure(unit, header[1])}"
    if not first.startswith((WRAPPER, "__nv_name_map")):
        return shown
    names = [kernel.name for text in unit.sources.texts.values() for kernel in kernels_in(text)]
    reason = first.partition("error: ")[2]
    for entry in unit.entries if "undefined" in reason or "no member" in reason else ():
        if (name := qualified_name(entry)) not in names and names:
            return f"{unit.sources.path}: {unknown('entry', name, names)}"
    for name in map(qualified_name, unit.entries) if "overloaded" in reason else ():
        if names.count(name) > 1:
            reason += f'. Choose one by the types of its parameters, as "{name}(const float*, int)"'
            break
    if re.search(r"is undefined|which instance of function template", reason):
        reason += '. Give template arguments, with the manifest\'s own names in braces: "k<{TILE}>"'
    return f"`entry` {' or '.join(unit.entries)} does not fit {unit.sources.path}: {reason}"
