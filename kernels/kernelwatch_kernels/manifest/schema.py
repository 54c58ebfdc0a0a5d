"""The keys of a manifest."""

import math
import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    PrivateAttr,
    model_validator,
)

from kernelwatch.dtypes import CASE_DTYPES, DTYPES, PRECISIONS
from kernelwatch.wire.devices import Backend
from kernelwatch.wire.fields import Line, Name, Text
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.params import Params
from kernelwatch_kernels.manifest import expressions
from kernelwatch_kernels.manifest.flags import check_flag
from kernelwatch_kernels.manifest.paths import check_path, check_pattern, inside_folder
from kernelwatch_kernels.manifest.shapes import named_sets
from kernelwatch_kernels.spelling import unknown

Layout = Literal["row", "col"]
Role = Literal["in", "out", "inout", "scratch"]
Pass = Literal["forward", "backward", "both"]
REFERENCE, COMPILED = "reference", "torch.compile"
"""The names of the baselines that an operation's reference provides."""
MAX_KERNELS = 2000
MAX_SWEEP_POINTS = 128


def _expression(value: object) -> int | str:
    if not isinstance(value, int | str) or (isinstance(value, int) and value.bit_length() > 64):
        raise ValueError("must be an integer of up to 64 bits, or an expression in quotes")
    expressions.parse(value)
    return value


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w{0,79}", name, re.ASCII):
        raise ValueError(f"{name!r} must be a name of letters, digits and underscores")
    return name


def _one_of(what: str, choices: tuple[str, ...]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in choices:
            raise ValueError(unknown(what, name, choices))
        return name

    return AfterValidator(check)


def _few_points(sweep: dict[str, list[int]]) -> dict[str, list[int]]:
    if math.prod(map(len, sweep.values())) > MAX_SWEEP_POINTS:
        raise ValueError(f"has over {MAX_SWEEP_POINTS} points")
    return sweep


def _define(value: object) -> bool | int | float | str:
    if isinstance(value, float) and math.isfinite(value):
        return value
    return value if isinstance(value, str) else _expression(value)


def _function(entry: str) -> str:
    python_function(entry)
    return entry


def _problem_file(path: str) -> str:
    if not path.endswith((".py", ".json")):
        raise ValueError("must be a KernelBench problem's .py file, or a definition's .json file")
    return path


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text


def _inside(pattern: str) -> str:
    if not pattern or (normal := inside_folder(pattern)) is None:
        raise ValueError(
            f"{pattern!r} is outside the manifest's folder; move the manifest above it"
        )
    return normal


def _import_options(options: dict[str, Any]) -> dict[str, Any]:
    of_the_run = {"filename", "project", "testbed", "commit", "branch", "date"}
    known = [name for name in ImportOptions.model_fields if name not in of_the_run]
    for key in options.keys() - set(known):
        raise ValueError(unknown("key", key, known))
    ImportOptions.model_validate(options)
    return options


_OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Expression = Annotated[int | str, PlainValidator(_expression)]
Identifier = Annotated[str, AfterValidator(_identifier)]
Path = Annotated[str, AfterValidator(check_path)]
Pattern = Annotated[Line, AfterValidator(_inside)]
FilePattern = Annotated[str, AfterValidator(check_pattern)]
Function = Annotated[Line, AfterValidator(_function)]
Names = Annotated[list[Name], Field(max_length=32), _OneOrMore]
Extent = Annotated[list[Expression], Field(min_length=1, max_length=3), _OneOrMore]
ShapeSets = Annotated[dict[Name, list[Params]], BeforeValidator(named_sets)]
CaseDTypes = Annotated[
    list[Annotated[str, _one_of("dtype", CASE_DTYPES)]], Field(max_length=8), _OneOrMore
]
SweepValues = Annotated[list[Annotated[int, Field(ge=-(2**63), lt=2**63)]], Field(min_length=1)]
Sweep = Annotated[dict[Identifier, SweepValues], AfterValidator(_few_points)]
Define = Annotated[bool | int | float | str, PlainValidator(_define)]
Tolerance = Annotated[float, Field(ge=0, lt=1)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", key, cls.model_fields))
        return table


class BuildTable(Table):
    compiler: Literal["nvrtc", "nvcc"] | None = None
    std: Literal["c++11", "c++14", "c++17", "c++20"] | None = None
    flags: list[Annotated[str, AfterValidator(check_flag)]] = Field(default=[], max_length=32)
    include_dirs: list[Path] = Field(default=[], max_length=32)
    skip_headers: list[Line] = Field(default=[], max_length=32)


class PythonTable(Table):
    path: Annotated[list[Path], Field(max_length=32), _OneOrMore] = []
    installed: Names = []


class ScratchTable(Table):
    dtype: Annotated[str, _one_of("dtype", (*DTYPES, "type", "acc"))] = "type"
    shape: Annotated[list[Expression], Field(max_length=8), _OneOrMore]


class BufferTable(ScratchTable):
    role: Role = "in"
    layout: Layout = "row"
    init: Literal["normal", "uniform", "sorted", "unit", "zeros", "ones"] | None = None
    range: tuple[float | str, float | str] | None = None
    """From the first up to, but not including, the second."""
    tolerance: Tolerance | None = None


class TensorMapTable(Table):
    buffer: Identifier
    box: list[Expression] = Field(min_length=1, max_length=5)
    swizzle: Literal[0, 32, 64, 128] = 0
    round_to_tf32: bool = False


class StepTable(Table):
    source: Path | None = None
    entry: Line | None = None
    args: list[Line] = Field(default=[], max_length=64)
    block: Extent | None = None
    grid: Extent | None = None
    shared_bytes: Expression = 0
    cooperative: bool = False
    dependent_launch: bool = False


class KernelTable(StepTable):
    name: Name
    summary: Line = ""
    kind: Literal["cuda", "host", "python"] = "cuda"
    operation: Name
    dtype: CaseDTypes = []
    math: Annotated[list[Literal["ieee", "tf32"]], Field(max_length=2), _OneOrMore] = []
    layout: dict[Identifier, Layout] = {}
    scalars: dict[Identifier, float] = {}
    shapes: ShapeSets = {}
    sweep: Sweep = Field(default={}, max_length=8)
    let: dict[Identifier, Expression] = Field(default={}, max_length=64)
    require: Annotated[list[Expression], Field(max_length=32), _OneOrMore] = []
    defines: dict[Identifier, Define] = Field(default={}, max_length=64)
    constants: dict[Line, Line] = Field(default={}, max_length=16)
    scratch: dict[Identifier, ScratchTable] = Field(default={}, max_length=16)
    zeroed: Annotated[list[Identifier], Field(max_length=32), _OneOrMore] = []
    tensor_maps: dict[Identifier, TensorMapTable] = Field(default={}, max_length=16)
    steps: list[StepTable] = Field(default=[], max_length=64)
    files: Annotated[list[FilePattern], Field(max_length=100), _OneOrMore] = []
    arrays: Literal["torch", "cupy", "numpy"] | None = None
    setup: Function | None = None
    clobbers: Names = []
    compile: bool = False
    cuda_graph: bool = False
    tags: Names = []
    tolerance: Tolerance | None = None
    timeout_s: float | None = Field(default=None, gt=0, le=3600)

    @property
    def launches(self) -> list[StepTable]:
        return self.steps or [self]

    def file_of(self, step: StepTable) -> str:
        return step.source or self.source or check_path((self.entry or "").partition(":")[0])

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind == "python":
            if self.source:
                raise ValueError('a Python kernel has no `source`; write entry = "file.py:name"')
            # A problem's solution is named by its file alone.
            if not (self.entry or "").endswith((".py", ".json")):
                python_function(self.entry)
            self.file_of(self)
        elif self.setup or self.compile or self.cuda_graph:
            raise ValueError("`setup`, `compile` and `cuda_graph` are for Python kernels")
        elif not self.source and not all(step.source for step in self.launches):
            raise ValueError("`source` is missing")
        if self.steps and (self.entry or self.kind != "cuda"):
            raise ValueError("`steps` lists a CUDA kernel's launches, in place of `entry`")
        needed = ("entry", "block", "grid") if self.kind == "cuda" else ("entry",)
        for number, step in enumerate(self.launches):
            for key in needed:
                if not getattr(step, key):
                    place = f" in steps[{number}]" if self.steps else ""
                    raise ValueError(f"`{key}` is missing{place}")
        return self


class OperationTable(Table):
    summary: Line = ""
    buffers: dict[Identifier, BufferTable] = Field(default={}, max_length=32)
    inputs: Function | None = None
    problem: Annotated[Path, AfterValidator(_problem_file)] | None = None
    passes: Annotated[list[Pass], Field(max_length=3), _OneOrMore] = []
    arrays: Literal["torch", "numpy"] | None = None
    precision: Annotated[str, _one_of("precision", tuple(PRECISIONS))] | None = None
    kernels: dict[Name, Any] = {}
    """A short form of `[[kernel]]` tables, which reading has already added to the manifest's."""
    tags: Names = []
    dtype: CaseDTypes = []
    scalars: dict[Identifier, float] = Field(default={}, max_length=16)
    shapes: ShapeSets = {}
    flops: Expression | None = None
    bytes: Expression | None = None
    tolerance: Tolerance | None = None
    reference: Line | None = None
    baseline: Name | None = None

    @property
    def python_reference(self) -> tuple[str, str] | None:
        names_a_file = re.search(r"\.py(:|$)", self.reference or "")
        return python_function(self.reference) if names_a_file else None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.problem and (self.buffers or self.inputs or self.reference or self.passes):
            raise ValueError(
                "a `problem` has its own inputs and reference, and only a forward pass"
            )
        if not (self.buffers or self.inputs or self.problem):
            raise ValueError("needs `buffers`, an `inputs` function or a `problem`")
        if self.buffers and self.passes:
            raise ValueError("`passes` needs `inputs` to make tensors, in place of `buffers`")
        if self.buffers and not any(b.role in ("out", "inout") for b in self.buffers.values()):
            raise ValueError('one of the buffers needs role = "out" or "inout"')
        if not self.buffers and self.arrays == "numpy":
            raise ValueError("with no `buffers`, its functions take PyTorch tensors")
        _ = self.python_reference
        return self


class ProgramTable(Table):
    name: Name
    summary: Line = ""
    command: Annotated[Text, AfterValidator(_not_blank)]
    build: Text | None = None
    shapes: ShapeSets = {}
    results: Annotated[Line, AfterValidator(_not_blank)] | None = None
    mapping: Path | None = None
    read: Annotated[dict[str, Any], AfterValidator(_import_options)] = {}
    range: Name | None = None
    env: dict[Identifier, Line | int] = Field(default={}, max_length=64)
    files: Annotated[list[Pattern], Field(max_length=200), _OneOrMore] = []
    backend: Backend | None = None
    repeats: int | None = Field(default=None, ge=1, le=100)
    timeout_s: float = Field(default=600, gt=0, le=86400)
    build_timeout_s: float = Field(default=3600, gt=0, le=86400)


class Manifest(Table):
    version: Literal[1] = 1
    build: BuildTable = BuildTable()
    python: PythonTable = PythonTable()
    defaults: dict[str, Any] = {}
    kernel: list[KernelTable] = Field(default=[], max_length=MAX_KERNELS)
    program: list[ProgramTable] = Field(default=[], max_length=200)
    operations: dict[Name, OperationTable] = Field(default={}, max_length=MAX_KERNELS // 2)
    _places: list[str] = PrivateAttr(default_factory=list)

    def key_of(self, number: int) -> str:
        """Where a kernel was written."""
        return self._places[number]

    @property
    def has_host_code(self) -> bool:
        return (
            bool(self.program)
            or any(kernel.kind != "cuda" for kernel in self.kernel)
            or any(each.python_reference or each.inputs for each in self.operations.values())
        )


def python_function(entry: str | None) -> tuple[str, str]:
    path, _, function = (entry or "").partition(":")
    if not path.endswith(".py") or not all(part.isidentifier() for part in function.split(".")):
        raise ValueError(f'{entry!r} must name a Python function, as "file.py:name"')
    return check_path(path), function
