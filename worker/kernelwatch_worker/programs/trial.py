"""One variant of a program on one shape: its folder, its processes, and what they gave."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kernelwatch.wire.evidence import Build
from kernelwatch.wire.programs import PROCESS_METHOD, WALL_TIME, TreeFile
from kernelwatch.wire.results import Result, VariantName
from kernelwatch_kernels.manifest.program_cases import ProgramCase
from kernelwatch_worker.programs.figures import earlier_file_aside, pooled_figures, read_figures
from kernelwatch_worker.programs.folders import built_folder
from kernelwatch_worker.programs.host import Host
from kernelwatch_worker.programs.process import Finished, ProgramError, run_command


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass
class Trial:
    case: ProgramCase
    variant: VariantName
    tree: Mapping[str, TreeFile]
    host: Host
    folder: Path = Path()
    failure: ProgramError | None = None
    compile_s: float | None = None
    processes: list[list[Result]] = field(default_factory=list)
    """What each untraced process gave."""
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def index(self) -> str:
        """The hash of each file's text, by path."""
        return json.dumps({path: _hash(self.tree[path].content) for path in sorted(self.tree)})

    @cached_property
    def build_record(self) -> Build | None:
        if not self.tree:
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
        self.folder = built_folder(self.host.device, key, self.tree, self._build_in)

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

    def run_untraced(self) -> None:
        case = self.case
        if case.results is None:
            wall_s = float(f"{self.run(self.environment()).wall_s:.6g}")
            figures = [Result(kernel=WALL_TIME, params=case.params, value=wall_s, unit="s")]
        else:
            with earlier_file_aside(path := self.folder / case.results):
                output = self.run(self.environment()).output
                figures, self.warnings = read_figures(case, self.folder, path, output)
        self.processes.append(figures)

    def untraced_results(self) -> list[Result]:
        results = pooled_figures(self.processes)
        for result in results:
            result.method = PROCESS_METHOD
        return results
