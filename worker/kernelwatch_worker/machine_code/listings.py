"""A function's SASS, from nvdisasm. Each is disassembled once, and kept by its hash."""

import hashlib
import re
import subprocess
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from kernelwatch.wire.evidence import MAX_FUNCTIONS, MachineCode
from kernelwatch_worker.cache_folder import cache_folder
from kernelwatch_worker.compiling.toolkit import cuda_tool
from kernelwatch_worker.machine_code.cubin import Function

_BUDGET_S = 20
_MAX_INSTRUCTIONS = 10_000
_THREADS = 4
_INSTRUCTION = re.compile(r"^\s+/\*[0-9a-f]{4,}\*/\s+(.*?)\s*;", re.MULTILINE)


class Listings:
    """Gathers the listings of one run, within a budget of time."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._spent_s = 0.0

    def prepare(self, functions: Iterable[Function]) -> None:
        """The first come first when time runs out. A later run goes on with the rest."""
        started = time.monotonic()
        deadline = started + _BUDGET_S - self._spent_s
        distinct = {function.code_hash: function for function in functions}
        with ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(lambda function: _disassemble(function, deadline), distinct.values()))
        self._spent_s += time.monotonic() - started

    def code_of(self, named: Iterable[tuple[str, Function]]) -> list[MachineCode]:
        distinct = {function.code_hash: (name, function) for name, function in named}
        return [self._code(*each) for each in list(distinct.values())[:MAX_FUNCTIONS]]

    def take_texts(self) -> list[str]:
        """The listings that were named since the last call."""
        texts, self._texts = self._texts, {}
        return list(texts.values())

    def _code(self, name: str, function: Function) -> MachineCode:
        file, listing = _file_of(function), None
        if file.exists():
            text = file.read_text()
            listing = hashlib.sha256(text.encode()).hexdigest()
            self._texts[listing] = text
        return MachineCode(
            name=name,
            hash=function.code_hash,
            registers=function.registers,
            local_bytes=function.local_bytes,
            listing=listing,
        )


@cache
def _nvdisasm() -> Path | None:
    return cuda_tool("nvdisasm")


def _file_of(function: Function) -> Path:
    return cache_folder() / "sass" / f"{function.code_hash}.txt"


def _disassemble(function: Function, deadline: float) -> None:
    file, left_s = _file_of(function), deadline - time.monotonic()
    if file.exists() or left_s <= 0 or (nvdisasm := _nvdisasm()) is None:
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        cubin, written = Path(folder, "code.cubin"), Path(folder, "listing")
        # CuPy takes NVRTC's cubin for a string, and drops its last byte.
        cubin.write_bytes(function.cubin + b"\0")
        command = [str(nvdisasm), "-c", "-ndf", "-fun", str(function.symbol_index), str(cubin)]
        try:
            done = subprocess.run(command, capture_output=True, timeout=left_s, check=True)
        except (OSError, subprocess.SubprocessError):
            return
        lines = _INSTRUCTION.findall(done.stdout.decode(errors="replace"))
        instructions = [" ".join(line.split()) for line in lines if line != "NOP"]
        if 0 < len(instructions) <= _MAX_INSTRUCTIONS:
            written.write_text("\n".join(instructions))
            written.replace(file)
