"""The cases that a user's manifest asks for."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.params import ParamValue, params_key
from kernelwatch.wire.requests import Variant
from kernelwatch_kernels.builtin import builtin_contenders, check_kernel_names
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import Case, Contender
from kernelwatch_kernels.library import BASELINES
from kernelwatch_kernels.manifest.binding import Declaration
from kernelwatch_kernels.manifest.choosing import choose, modes
from kernelwatch_kernels.manifest.functions import operation_functions
from kernelwatch_kernels.manifest.operations import operations_of
from kernelwatch_kernels.manifest.project import Project
from kernelwatch_kernels.manifest.shapes import DEFAULT_SHAPE_SET
from kernelwatch_kernels.operation import Operation
from kernelwatch_kernels.problem import Problem, make_problem
from kernelwatch_kernels.spelling import require_known, unknown

MAX_TIMINGS = 20_000
MAX_MANIFEST_CASES = 10_000
TOO_MANY_TIMINGS = f"kernels, shapes and sweeps come to over {MAX_TIMINGS:,} timings"
# A table's expressions are worked out once for each timing, and the server does so in the request.
_MAX_TABLE_CHARACTERS = 8_000_000
_CHOOSING_KEYS = {"name", "operation", "dtype", "math", "layout", "scalars", "shapes"}


def manifest_cases(project: Project, variant: Variant, hardware: Hardware) -> Iterator[Case]:
    operations = operations_of(project)
    declarations = [
        Declaration(project, table, project.manifest.key_of(number))
        for number, table in enumerate(project.manifest.kernel)
    ]
    _check_choices(declarations, operations, variant)
    _refuse_repeats(declarations)
    for problem, tables in _tables_by_case(declarations, operations, variant):
        names = dict.fromkeys(declaration.table.name for declaration in tables)
        groups = ([d for d in tables if d.table.name == name] for name in names)
        chosen = [contender for group in groups for contender in choose(group, problem, hardware)]
        yield Case(problem, _with_baseline_and_reference(chosen, project, problem, hardware))


def _tables_by_case(
    declarations: list[Declaration], operations: dict[str, Operation], variant: Variant
) -> list[tuple[Problem, list[Declaration]]]:
    """Refuses a job that is too large before any table is worked out."""
    cases: dict[tuple[str, str], tuple[Problem, list[Declaration]]] = {}
    timings = characters = 0

    def enter(declaration: Declaration, tables: list[Declaration]) -> None:
        nonlocal timings, characters
        points = math.prod(map(len, declaration.table.sweep.values()))
        timings += points
        characters += points * declaration.characters
        if timings > MAX_TIMINGS:
            raise InvalidInputError("manifest", TOO_MANY_TIMINGS)
        if characters > _MAX_TABLE_CHARACTERS:
            raise InvalidInputError("manifest", "has tables too long for so many timings")
        if declaration not in tables:
            tables.append(declaration)

    for declaration in declarations:
        table = declaration.table
        if variant.kernels and table.name not in variant.kernels:
            continue
        if variant.tags and not _tags(declaration) & set(variant.tags):
            continue
        for problem in _problems(declaration, operations[table.operation], variant):
            key = (table.operation, params_key(problem.params))
            enter(declaration, cases.setdefault(key, (problem, []))[1])
            if len(cases) > MAX_MANIFEST_CASES:
                raise InvalidInputError(
                    "manifest", f"asks for more than {MAX_MANIFEST_CASES:,} cases"
                )
    joining: dict[str, list[Declaration]] = {}
    for declaration in filter(_joins_every_case, declarations):
        joining.setdefault(declaration.table.operation, []).append(declaration)
    for problem, tables in cases.values():
        for declaration in joining.get(problem.operation.name, ()):
            if declaration not in tables:
                enter(declaration, tables)
    return list(cases.values())


def _tags(declaration: Declaration) -> set[str]:
    """An operation's name is a tag of all its kernels."""
    table, own = declaration.table, declaration.operation_table
    return {table.operation, *table.tags, *(own.tags if own else ())}


def _joins_every_case(declaration: Declaration) -> bool:
    own = declaration.operation_table
    return own is not None and declaration.table.name in (own.baseline, own.reference)


def _check_choices(
    declarations: list[Declaration], operations: dict[str, Operation], variant: Variant
) -> None:
    check_kernel_names(variant.kernels, [declaration.table.name for declaration in declarations])
    tags = sorted({tag for declaration in declarations for tag in _tags(declaration)})
    require_known("tags", "tag", variant.tags, tags)
    sets = [
        name
        for d in declarations
        for name in d.table.shapes or operations[d.table.operation].shapes
    ]
    if variant.shape_set and variant.shape_set not in sets:
        raise InvalidInputError("shape_set", unknown("set of shapes", variant.shape_set, sets))
    used = [operations[declaration.table.operation] for declaration in declarations]
    for number, shape in enumerate(variant.shapes):
        if not any(_fits(shape, operation) for operation in used):
            make_problem(used[0], shape, f"shapes.{number}")


def _refuse_repeats(declarations: list[Declaration]) -> None:
    """A table that was copied and not renamed would pass for measured, and never run."""
    unconditional: dict[str, Declaration] = {}
    for declaration in declarations:
        choice = declaration.table.model_dump_json(include=_CHOOSING_KEYS)
        if earlier := unconditional.get(choice):
            reason = f"is that of {earlier.key}, which takes all its cases; rename it"
            raise InvalidInputError(f"{declaration.key}.name", reason)
        table = declaration.table
        may_be_skipped = table.require or any(step.shared_bytes for step in table.launches)
        if table.kind != "python" and not may_be_skipped:
            unconditional[choice] = declaration


def _fits(shape: dict[str, ParamValue], operation: Operation) -> bool:
    """A shape in a request is for those of the manifest's operations that have its dimensions."""
    known = {*operation.dimensions, *operation.scalars, "dtype", "layout", "math"}
    return shape.keys() >= set(operation.dimensions) and (
        shape.keys() <= known or not operation.builtin
    )


def _problems(
    declaration: Declaration, operation: Operation, variant: Variant
) -> Iterator[Problem]:
    table = declaration.table
    require_known(f"{declaration.key}.scalars", "scalar", table.scalars, operation.scalars)
    for field, shape in _shapes(declaration, operation, variant):
        for mode in modes(declaration, operation):
            problem = make_problem(operation, {**mode, **table.scalars, **shape}, field)
            if variant.dtype in (None, problem.dtype.name):
                yield problem


def _shapes(
    declaration: Declaration, operation: Operation, variant: Variant
) -> list[tuple[str, dict[str, ParamValue]]]:
    table = declaration.table
    if variant.shapes:
        numbered = enumerate(variant.shapes)
        return [(f"shapes.{n}", shape) for n, shape in numbered if _fits(shape, operation)]
    sets = table.shapes or operation.shapes
    owner = declaration.key if table.shapes else f"manifest.operations.{operation.name}"
    if not sets:
        if _joins_every_case(declaration):
            return []
        raise InvalidInputError(f"{declaration.key}.shapes", "is missing")
    wanted = (variant.shape_set, DEFAULT_SHAPE_SET, next(iter(sets)))
    name = next(name for name in wanted if name is not None and name in sets)
    field = f"{owner}.shapes" if name == DEFAULT_SHAPE_SET else f"{owner}.shapes.{name}"
    return [(f"{field}[{number}]", shape) for number, shape in enumerate(sets[name])]


def _with_baseline_and_reference(
    contenders: list[Contender], project: Project, problem: Problem, hardware: Hardware
) -> list[Contender]:
    """Each also gets its operation's `inputs` and tolerance."""
    own = project.manifest.operations.get(problem.operation.name)
    if own is None:
        baseline = BASELINES[hardware.backend]
        with_baseline = [replace(contender, baseline=baseline) for contender in contenders]
        return [*with_baseline, *builtin_contenders(problem, [baseline], hardware)]
    inputs, reference = operation_functions(project, own)
    return [
        replace(
            contender,
            baseline=own.baseline,
            reference=reference,
            inputs=inputs,
            tolerance=own.tolerance if contender.tolerance is None else contender.tolerance,
        )
        for contender in contenders
    ]
