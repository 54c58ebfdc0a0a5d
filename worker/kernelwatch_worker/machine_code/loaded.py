"""The machine code that a traced program loaded, matched to the kernels that it ran."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, ValidationError

from kernelwatch.traces.costs import costs_of
from kernelwatch.traces.trace import Activity, Trace
from kernelwatch.wire.evidence import Build
from kernelwatch.wire.fields import Name
from kernelwatch.wire.params import Params
from kernelwatch.wire.results import Result
from kernelwatch_worker.machine_code.cubin import Function, kernels_in
from kernelwatch_worker.machine_code.listings import Listings

_WARP = 32
# What CUPTI reports for a kernel that has fewer.
_MIN_REGISTERS = 16


class _PythonReport(BaseModel):
    """As `tracing/site/sitecustomize.py` writes it."""

    versions: dict[Name, str]
    triton: dict[str, Params]


@dataclass
class LoadedCode:
    functions: dict[str, list[Function]] = field(default_factory=lambda: defaultdict(list))
    """By symbol. Each configuration of a Triton kernel has the same one."""
    configurations: dict[str, Params] = field(default_factory=dict)
    """Of Triton's kernels, by the hash of their code."""
    versions: dict[str, str] = field(default_factory=dict)

    def describe(self, results: list[Result], trace: Trace, listings: Listings) -> None:
        costs = costs_of(trace)
        ran = [
            (result, [each for a in costs[result.kernel].activities for each in self._behind(a)])
            for result in results
            if result.traced and result.kernel in costs
        ]
        listings.prepare(functions[0] for _, functions in ran if functions)
        for result, functions in ran:
            if functions and result.traced:
                main = functions[0]
                code = listings.code_of((result.kernel, each) for each in functions)
                result.build = (result.build or Build()).model_copy(update={"code": code})
                result.traced.registers = main.registers or result.traced.registers
                result.traced.local_bytes = main.local_bytes
                if configuration := self.configurations.get(main.code_hash):
                    result.build.tuning = configuration
                    result.build.compiler = f"Triton {self.versions.get('triton', '')}".strip()

    def _behind(self, activity: Activity) -> list[Function]:
        """A trace names no module, so like functions are told apart by what the launch shows."""
        named = sorted(self.functions.get(activity.symbol, []), key=lambda each: each.code_hash)
        threads = activity.block[0] if activity.block else None
        fitting = [
            function
            for function in named
            if max(function.registers or 0, _MIN_REGISTERS) == activity.registers
            and self._threads(function) in (None, threads)
        ]
        return fitting or named

    def _threads(self, function: Function) -> int | None:
        warps = self.configurations.get(function.code_hash, {}).get("num_warps")
        return warps * _WARP if isinstance(warps, int) else None


def read_loaded_code(folder: Path, symbols: Collection[str]) -> LoadedCode:
    """`folder` is a trace's. Only the functions of `symbols` are kept."""
    code, by_cubin = LoadedCode(), dict[str, Params]()
    for file in sorted(folder.glob("*.json")):
        try:
            report = _PythonReport.model_validate_json(file.read_bytes())
        except ValidationError:
            continue  # The process was killed while it wrote.
        code.versions |= {name: version[:200] for name, version in report.versions.items()}
        by_cubin |= report.triton
    for file in folder.glob("*/*.cubin"):
        cubin = file.read_bytes()
        configuration = by_cubin.get(hashlib.sha256(cubin).hexdigest())
        for symbol, function in kernels_in(cubin).items():
            if symbol in symbols:
                code.functions[symbol].append(function)
                if configuration:
                    code.configurations[function.code_hash] = configuration
    return code
