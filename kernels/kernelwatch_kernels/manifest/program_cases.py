"""The programs that a request asks for, each bound to one shape."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.params import ParamValue, params_key
from kernelwatch.wire.requests import MAX_CASES, Variant
from kernelwatch_kernels.manifest.operations import operations_of
from kernelwatch_kernels.manifest.project import Project
from kernelwatch_kernels.manifest.schema import Manifest, ProgramTable
from kernelwatch_kernels.manifest.shapes import DEFAULT_SHAPE_SET
from kernelwatch_kernels.manifest.tree import check_tree, whole_tree
from kernelwatch_kernels.spelling import require_known, unknown

# `${name}` is the shell's.
_PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")

Shape = dict[str, ParamValue]


@dataclass(frozen=True)
class ProgramCase:
    table: ProgramTable
    params: Shape
    only: frozenset[str]
    """The names of the series that were asked for. With none, all."""

    @property
    def command(self) -> str:
        return self._filled(self.table.command, quoted=True)

    @property
    def build(self) -> str | None:
        return self.table.build and self._filled(self.table.build, quoted=True)

    @property
    def results(self) -> str | None:
        return self.table.results and self._filled(self.table.results)

    @property
    def env(self) -> dict[str, str]:
        return {name: self._filled(str(value)) for name, value in self.table.env.items()}

    def _filled(self, text: str, *, quoted: bool = False) -> str:
        def value_of(found: re.Match[str]) -> str:
            if found[1] not in self.params:
                return found[0]
            value = self.params[found[1]]
            word = str(value).lower() if isinstance(value, bool) else str(value)
            return shlex.quote(word) if quoted else word

        return _PLACEHOLDER.sub(value_of, text)


def program_cases(manifest: Manifest, variant: Variant) -> list[ProgramCase]:
    if manifest.program:
        check_tree(whole_tree(variant.sources, variant.tree))
    _check_names(manifest, variant)
    cases: dict[tuple[str, str], ProgramCase] = {}
    for number, table in enumerate(manifest.program):
        if variant.dtype or variant.tags or (variant.kernels and table.name not in variant.kernels):
            continue
        selections = [each for each in variant.only if each.operation == table.name]
        for shape in _shapes(table, variant, f"manifest.program[{number}].shapes"):
            # A result's params are the shape's and then those of the program's own file.
            only = frozenset(s.kernel for s in selections if s.params.items() >= shape.items())
            if only or not variant.only:
                cases[table.name, params_key(shape)] = ProgramCase(table, shape, only)
            if len(cases) > MAX_CASES:
                raise InvalidInputError("manifest", f"asks for more than {MAX_CASES:,} cases")
    return list(cases.values())


def without_programs(project: Project, variant: Variant) -> Variant | None:
    """What the request asks of the manifest's kernels, or None if it names only programs."""
    manifest = project.manifest
    if not manifest.program:
        return variant
    names = {table.name for table in manifest.program}
    kernels = [name for name in variant.kernels if name not in names]
    only = [each for each in variant.only if each.operation not in names]
    if not manifest.kernel or (variant.kernels and not kernels) or (variant.only and not only):
        return None
    known = operations_of(project)
    operations = [known[table.operation] for table in manifest.kernel]
    shapes = [
        shape
        for shape in variant.shapes
        if any(shape.keys() >= set(operation.dimensions) for operation in operations)
        or not any(_takes(table, shape) for table in manifest.program)
    ]
    if variant.shapes and not shapes:
        return None
    update: dict[str, object] = {"kernels": kernels, "only": only, "shapes": shapes}
    sets = {name for table in manifest.kernel for name in table.shapes}
    sets |= {name for operation in operations for name in operation.shapes}
    if variant.shape_set not in sets and variant.shape_set in _set_names(manifest):
        update["shape_set"] = None
    return variant.model_copy(update=update)


def _check_names(manifest: Manifest, variant: Variant) -> None:
    taken = {name for table in manifest.kernel for name in (table.name, table.operation)}
    for number, table in enumerate(manifest.program):
        if table.name in taken:
            reason = f"{table.name!r} is the name of another program, a kernel or an operation"
            raise InvalidInputError(f"manifest.program[{number}].name", reason)
        taken.add(table.name)
    if manifest.kernel:
        return
    require_known("kernels", "program", variant.kernels, taken)
    if variant.shape_set and variant.shape_set not in (sets := _set_names(manifest)):
        raise InvalidInputError("shape_set", unknown("set of shapes", variant.shape_set, sets))


def _set_names(manifest: Manifest) -> set[str]:
    return {name for table in manifest.program for name in table.shapes}


def _param_names(table: ProgramTable) -> set[str]:
    return {name for shapes in table.shapes.values() for shape in shapes for name in shape}


def _takes(table: ProgramTable, shape: Shape) -> bool:
    names = _param_names(table)
    return bool(names) and shape.keys() >= names


def _shapes(table: ProgramTable, variant: Variant, field: str) -> Iterator[Shape]:
    names = _param_names(table)
    # A result of a program with no shapes may still have params, from its own file.
    if variant.shapes and (names or not (variant.only or variant.kernels)):
        for shape in variant.shapes:
            if _takes(table, shape):
                yield {name: value for name, value in shape.items() if name in names}
        return
    wanted = (variant.shape_set, DEFAULT_SHAPE_SET, *table.shapes)
    shapes = next((table.shapes[name] for name in wanted if name and name in table.shapes), [])
    texts = (table.command, table.build, table.results, *map(str, table.env.values()))
    used = names & {name for text in texts for name in _PLACEHOLDER.findall(text or "")}
    for shape in shapes or [{}]:
        if lacking := used - shape.keys():
            raise InvalidInputError(field, f"one of them has no {min(lacking)!r}")
        yield shape
