"""Turn a `[[kernel]]` table into contenders for one case."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from kernelwatch.wire.devices import Backend
from kernelwatch.wire.evidence import MAX_BUILD_FILES, Build
from kernelwatch_kernels.hardware import TYPICAL, Hardware
from kernelwatch_kernels.invocations import (
    DEFAULT_TIMEOUT_S,
    Argument,
    BufferArgument,
    Contender,
    CudaInvocation,
    HostInvocation,
    Invocation,
    NumberArgument,
    PythonInvocation,
    Skip,
    StructArgument,
    TensorMapArgument,
    Unit,
)
from kernelwatch_kernels.manifest.arguments import bind_argument, bind_constant
from kernelwatch_kernels.manifest.cpp.constants import Constants
from kernelwatch_kernels.manifest.functions import kernel_functions
from kernelwatch_kernels.manifest.launches import bind_step
from kernelwatch_kernels.manifest.project import Project, SourceSet
from kernelwatch_kernels.manifest.python.packages import top_names
from kernelwatch_kernels.manifest.schema import KernelTable, OperationTable, python_function
from kernelwatch_kernels.manifest.scope import Scope
from kernelwatch_kernels.manifest.source_file import SourceFile
from kernelwatch_kernels.operation import BufferSpec
from kernelwatch_kernels.problem import Problem, size_buffer
from kernelwatch_kernels.spelling import unknown

_ARRAYS_OF = {"torch": "torch", "triton": "torch", "cupy": "cupy"}
# They choose cases or judge results, and leave the code that runs as it is.
_NOT_CODE = {
    "name",
    "summary",
    "shapes",
    "dtype",
    "math",
    "require",
    "tolerance",
    "timeout_s",
    "tags",
    "clobbers",
}
_MAX_FILES_LISTED_WHOLE = 50


@dataclass(frozen=True, eq=False)
class Declaration:
    """A `[[kernel]]` table, and where it stands."""

    project: Project
    table: KernelTable
    key: str

    @cached_property
    def sources(self) -> dict[str, SourceSet]:
        paths = map(self.table.file_of, self.table.launches)
        return {path: self.project.source_set(path, *self._further_files) for path in paths}

    @cached_property
    def _further_files(self) -> list[str]:
        table, owner = self.table, self.operation_table
        paths = self.project.gatherer.further_files(table)
        paths += [python_function(table.setup)[0]] if table.setup else []
        return (
            [*paths, *self.project.problem_files(owner.problem)]
            if owner and owner.problem
            else paths
        )

    @property
    def operation_table(self) -> OperationTable | None:
        """None for a built-in operation."""
        return self.project.manifest.operations.get(self.table.operation)

    @cached_property
    def _files(self) -> list[SourceFile]:
        """Those that its includes and imports name, without the rest of their packages."""
        return self.project.gatherer.gather([*self.sources, *self._further_files], whole=False)

    @cached_property
    def _macro_names(self) -> set[str]:
        return {name for file in self._files for name in file.macro_names}

    def _constants(self, defines: Mapping[str, str]) -> Constants:
        flags = {"NDEBUG": "1"} if "-DNDEBUG" in self.project.manifest.build.flags else {}
        given, paths = {**flags, **defines}, [*self.sources, *self._further_files]
        return Constants((self.project.translation_unit(path, given) for path in paths), given)

    @cached_property
    def arrays(self) -> str | None:
        """The kind of array that a Python kernel takes, going by its imports unless it says."""
        if self.operation_table and not self.operation_table.buffers:
            return "torch"
        implied = (kind for package, kind in _ARRAYS_OF.items() if package in self._imported)
        return self.table.arrays or next(implied, None)

    @cached_property
    def _imported(self) -> set[str]:
        return {name for file in self._files for name in top_names(file.modules)}

    @cached_property
    def characters(self) -> int:
        """How much there is to work out for one case and one point of its sweep."""
        return len(self.table.model_dump_json(exclude={"shapes", "sweep"}, exclude_defaults=True))

    def runs_on(self, backend: Backend) -> bool:
        if self.table.kind != "python":
            return backend == "cuda"
        owner = self.operation_table
        if self.arrays == "torch" and owner and (owner.inputs or owner.problem or owner.arrays):
            needs_gpu = self._imported & {"triton", "cupy"} and not self.table.arrays
            return backend == "cuda" or not needs_gpu
        return self.arrays is None or (self.arrays == "numpy") == (backend == "cpu")

    @cached_property
    def build(self) -> Build:
        files = {p: digest for found in self.sources.values() for p, digest in found.hashes.items()}
        options = self.project.manifest.build
        # Defaults are left out, so that a key added in a later release changes no hash.
        code = self.table.model_dump_json(exclude=_NOT_CODE, exclude_defaults=True)
        whole = f"{sorted(files.items())}{code}{options.model_dump_json(exclude_defaults=True)}"
        digest = hashlib.sha256(whole.encode()).hexdigest()
        # Every result carries this list, so a large package is only named in part.
        reached = [file.path for file in self._files]
        listed = files if len(files) <= _MAX_FILES_LISTED_WHOLE else [*self.sources, *reached]
        files = {path: files[path] for path in itertools.islice(listed, MAX_BUILD_FILES)}
        return Build(source=next(iter(self.sources)), files=files, source_hash=digest)

    def contenders(self, problem: Problem, hardware: Hardware) -> Iterator[Contender]:
        sweep = self.table.sweep
        for point in itertools.product(*sweep.values()):
            yield self._bind(problem, hardware, dict(zip(sweep, point, strict=True)))

    def _bind(self, problem: Problem, hardware: Hardware, tuning: dict[str, int]) -> Contender:
        table = self.table
        build = self.build.model_copy(update={"tuning": tuning})

        def skipped(reason: str) -> Contender:
            return Contender(table.name, problem, Skip(reason), build=build)

        if not self.runs_on(hardware.backend):
            return skipped(f"does not run on a {hardware.backend.upper()} testbed")
        scope = Scope(
            table, self.key, problem, hardware, tuning, self._constants, self._macro_names
        )
        for number, requirement in enumerate(table.require):
            if not scope.value(f"require[{number}]", requirement):
                return skipped(f"requires {requirement}")
        scratch = self._scratch(scope)
        buffers = {**problem.buffers, **scratch}
        invocation, arguments = self._invocation(scope, buffers)
        arguments += [m for a in arguments if isinstance(a, StructArgument) for m in a.members]
        if isinstance(invocation, CudaInvocation):
            shared, limit = (
                max(step.shared_bytes for step in invocation.steps),
                hardware.shared_limit,
            )
            if shared > limit:
                reason = f"needs {shared:,} bytes of shared memory, and a block can have {limit:,}"
                if shared > TYPICAL["cuda"].shared_limit and not tuning:
                    raise scope.error("shared_bytes", reason)
                return skipped(reason)
        numbers = [a.text for a in arguments if isinstance(a, NumberArgument)]
        numbers += [text for text in table.constants.values() if ":" in text]
        return Contender(
            table.name,
            problem,
            invocation,
            buffers=self._buffers_used(arguments, buffers, scope),
            takes_beta=any("beta" in text for text in numbers),
            scratch=scratch,
            zeroed=tuple(table.zeroed),
            clobbers=self._clobbers(scope),
            tolerance=table.tolerance,
            timeout_s=table.timeout_s or DEFAULT_TIMEOUT_S,
            build=build,
        )

    def _scratch(self, scope: Scope) -> dict[str, BufferSpec]:
        scratch = {}
        for name, table in self.table.scratch.items():
            if name in scope.problem.buffers:
                raise scope.error(
                    f"scratch.{name}", "has the name of one of the operation's buffers"
                )
            with scope.blaming(f"scratch.{name}"):
                scratch[name] = size_buffer(name, table, scope.problem.dtype, scope.names)
        return scratch

    def _invocation(
        self, scope: Scope, buffers: Mapping[str, BufferSpec]
    ) -> tuple[Invocation, list[Argument]]:
        table, options = self.table, self.project.manifest.build
        if table.kind != "python" and scope.problem.operation.makes_tensors:
            raise scope.error("operation", "needs `buffers`, since this is no Python kernel")
        if table.kind == "cuda":
            steps = [bind_step(table, n, buffers, scope) for n in range(len(table.launches))]
            units = {}
            for path, sources in self.sources.items():
                entries = dict.fromkeys(step.entry for step in steps if step.source == path)
                units[path] = Unit(sources, tuple(entries), scope.defines, options)
            arguments = [argument for step in steps for argument in step.arguments]
            constants = {n: bind_constant(n, table, buffers, scope) for n in table.constants}
            arguments += [c for c in constants.values() if isinstance(c, StructArgument)]
            return CudaInvocation(units, steps, constants), arguments
        (sources,) = self.sources.values()
        arguments = [
            bind_argument(text, f"args[{number}]", table, buffers, scope)
            for number, text in enumerate(table.args)
        ]
        if table.kind == "host":
            entry = scope.cpp_name("entry", table.entry or "")
            return HostInvocation(
                Unit(sources, (entry,), scope.defines, options), arguments
            ), arguments
        for key in ("compile", "cuda_graph"):
            if getattr(table, key) and self.arrays != "torch":
                raise scope.error(key, 'is for kernels with arrays = "torch"')
        with scope.blaming("entry"):
            function, setup = kernel_functions(self.project, table, sources)
        how = (setup, table.compile, table.cuda_graph)
        return PythonInvocation(function, arguments, self.arrays, *how), arguments

    def _clobbers(self, scope: Scope) -> tuple[str, ...]:
        inputs = [name for name, spec in scope.problem.buffers.items() if spec.role == "in"]
        for name in self.table.clobbers:
            if name not in inputs and not scope.problem.operation.makes_tensors:
                raise scope.error("clobbers", unknown("input", name, inputs))
        return tuple(self.table.clobbers)

    def _buffers_used(
        self, arguments: list[Argument], buffers: Mapping[str, BufferSpec], scope: Scope
    ) -> frozenset[str]:
        for name in self.table.zeroed:
            if name not in buffers:
                raise scope.error("zeroed", unknown("buffer", name, buffers))
        used = {a.name for a in arguments if isinstance(a, BufferArgument)}
        used |= {a.buffer for a in arguments if isinstance(a, TensorMapArgument)}
        output, stand_in = scope.problem.operation.scaled_by_beta or ("", "")
        written = used | {output} if stand_in in used else used
        for name, spec in buffers.items():
            if spec.is_output and name not in written and self.table.kind != "python":
                raise scope.error("args", f"must pass the output, {name!r}")
            if (
                spec.role == "in"
                and name in self.table.zeroed
                and (name != stand_in or output in used)
            ):
                raise scope.error("zeroed", f"{name!r} is an input")
        return frozenset(used)
