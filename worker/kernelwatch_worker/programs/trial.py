"""One variant of a program on one shape: its folder, its processes, and what they gave."""

import contextlib
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kernelwatch.wire.evidence import Build
from kernelwatch.wire.programs import GPU_ENERGY, PEAK_MEMORY, PROCESS_METHOD, WALL_TIME, TreeFile
from kernelwatch.wire.results import Result, VariantName
from kernelwatch_kernels.manifest.program_cases import ProgramCase
from kernelwatch_worker.devices.meters import Meter, metered_result
from kernelwatch_worker.devices.state import conditions_of
from kernelwatch_worker.measuring.host import Host
from kernelwatch_worker.programs.checkouts import FetchedCommit
from kernelwatch_worker.programs.figures import earlier_file_aside, pooled_figures, read_figures
from kernelwatch_worker.programs.folders import built_folder
from kernelwatch_worker.programs.process import Finished, ProgramError, run_command


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass
class Trial:
    case: ProgramCase
    variant: VariantName
    tree: Mapping[str, TreeFile]
    host: Host
    fetched: FetchedCommit | None = None
    """The commit over which `tree` is laid."""
    folder: Path = Path()
    failure: Exception | None = None
    compile_s: float | None = None
    processes: list[list[Result]] = field(default_factory=list)
    """What each untraced process gave."""
    warnings: list[str] = field(default_factory=list)
    shared_gpu: bool = False
    """Another process had the GPU open when one of its own had ended."""

    @cached_property
    def index(self) -> str:
        """The hash of each file's text, by path."""
        own = {path: _hash(self.tree[path].content) for path in sorted(self.tree)}
        return json.dumps(self.fetched.hashes | own if self.fetched else own)

    @cached_property
    def build_record(self) -> Build | None:
        if not (self.tree or self.fetched):
            return None
        case, index_hash = self.case, _hash(self.index)
        digest = _hash(json.dumps([index_hash, case.build, case.command, case.env]))
        return Build(source_hash=digest, index=index_hash)

    def build(self) -> None:
        if self.host.in_place:
            self.folder = self.host.in_place
            self._build_in(self.folder)
            return
        modes = [self.tree[path].mode for path in sorted(self.tree)]
        key = _hash(json.dumps([self.index, modes, self.case.build, self.case.env]))
        self.folder = built_folder(self.host.device, key, self.tree, self._build_in, self.fetched)

    def _build_in(self, folder: Path) -> None:
        if command := self.case.build:
            self.host.on_log(f"building {self.case.table.name}: {command}"[:500])
            env, limit_s = self.host.environment() | self.case.env, self.case.table.build_timeout_s
            try:
                done = run_command(
                    command, folder, env, limit_s, self.host.cancelled, what="the build"
                )
            except ProgramError as error:
                error.fault = "compile"
                raise
            self.compile_s = done.wall_s

    def environment(self) -> dict[str, str]:
        return self.host.environment() | self.case.env

    def run(self, env: Mapping[str, str]) -> Finished:
        case = self.case
        return run_command(
            case.command, self.folder, env, case.table.timeout_s, self.host.cancelled
        )

    def look_for_others(self) -> None:
        """Between processes, since only then are all that have the GPU open somebody else's."""
        self.shared_gpu |= bool(conditions_of(self.host.device, own_pids=()).other_processes)

    @property
    def results_file(self) -> Path | None:
        return self.folder / self.case.results if self.case.results else None

    def run_untraced(self) -> None:
        case, device, file = self.case, self.host.device, self.results_file
        meter = Meter(device) if device.backend == "cuda" else None
        with earlier_file_aside(file):
            with meter or contextlib.nullcontext():
                finished = self.run(self.environment())
            if file is None:
                wall_s = float(f"{finished.wall_s:.6g}")
                figures = [Result(kernel=WALL_TIME, params=case.params, value=wall_s, unit="s")]
            else:
                figures, warnings = read_figures(case, self.folder, file, finished.output)
                self.warnings = list(dict.fromkeys(self.warnings + warnings))
        self.look_for_others()
        # A process that held no memory there never opened the GPU.
        if meter and meter.peak_bytes:
            metered = (
                (GPU_ENERGY, "energy", meter.energy_j),
                (PEAK_MEMORY, "memory", meter.peak_bytes),
            )
            figures += [
                metered_result(name, case.params, metric, value)
                for name, metric, value in metered
                if value
            ]
        self.processes.append(figures)

    def results(self) -> list[Result]:
        results = pooled_figures(self.processes)
        for result in results:
            result.method = PROCESS_METHOD
        return results
