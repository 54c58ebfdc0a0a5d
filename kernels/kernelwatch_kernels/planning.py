"""Expands a request into the cases that a device must run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.devices import Backend
from kernelwatch.wire.params import params_key
from kernelwatch.wire.requests import MAX_CASES, JobRequest, Part, Variant
from kernelwatch.wire.results import VariantName
from kernelwatch_kernels.builtin_cases import builtin_cases
from kernelwatch_kernels.hardware import TYPICAL, Hardware
from kernelwatch_kernels.invocations import Case, Skip
from kernelwatch_kernels.manifest.cases import MAX_TIMINGS, TOO_MANY_TIMINGS, manifest_cases
from kernelwatch_kernels.manifest.program_cases import ProgramCase, program_cases, without_programs
from kernelwatch_kernels.manifest.project import Project, open_project

# Every worker can run a job of this size whole, also one that knows nothing of parts.
_MAX_TIMINGS_IN_ONE_TASK = 5000
_TIMINGS_IN_A_PART = 500

_Opener = Callable[[VariantName], Project | None]


@dataclass(frozen=True)
class Requirements:
    backends: frozenset[Backend]
    host_code: bool
    has_kernels: bool = True
    """False when it asks only for programs."""
    parts: int = 1
    """How many tasks the job is split into."""


def requirements(request: JobRequest) -> Requirements:
    """Validates a request without a device, and returns what a worker needs to run it."""
    project_of = _opener(request)
    planned = {
        backend: _plan(request, replace(hardware, validating=True), project_of)
        for backend, hardware in TYPICAL.items()
    }
    programs = [case for cases in _programs(request, project_of).values() for case in cases]
    if not any(planned.values()) and not programs:
        raise InvalidInputError(_narrowed_by(request), "leaves nothing to measure")
    manifests = [project.manifest for project in map(project_of, request.variants()) if project]
    runnable = {backend: _runnable(cases) for backend, cases in planned.items()}
    # A back end qualifies if it can run every kernel that was named. A manifest names all of its
    # own.
    needed = set().union(*runnable.values())
    if not manifests:
        needed &= {*request.kernels, *(selection.kernel for selection in request.only)}
    serving = {backend for backend, kernels in runnable.items() if kernels and kernels >= needed}
    host_code = any(manifest.has_host_code for manifest in manifests)
    has_kernels = any(planned.values())
    backends: set[Backend] = (serving or {"cuda"}) if has_kernels else set(TYPICAL)
    for table in (case.table for case in programs):
        if table.backend and not (backends := backends & {table.backend}):
            reason = f"the program {table.name!r} needs another back end than the rest"
            raise InvalidInputError("manifest", f"{reason}; choose one part with --kernel")
    return Requirements(frozenset(backends), host_code, has_kernels, _parts(planned["cuda"]))


def part_of(cases: list[Case], part: Part | None) -> list[Case]:
    """A request has the same cases, in the same order, on every device."""
    if part is None:
        return cases
    start, stop = (len(cases) * number // part.count for number in (part.index, part.index + 1))
    return cases[start:stop]


def _parts(cases: list[Case]) -> int:
    timings = sum(len(case.contenders) for case in cases)
    if len(cases) <= MAX_CASES and timings <= _MAX_TIMINGS_IN_ONE_TASK:
        return 1
    return min(len(cases), -(-timings // _TIMINGS_IN_A_PART))


def plan(request: JobRequest, hardware: Hardware) -> list[Case]:
    """Variants share a case where their buffers match, so that they are timed interleaved."""
    return _plan(request, hardware, _opener(request))


def plan_programs(request: JobRequest) -> dict[VariantName, list[ProgramCase]]:
    return _programs(request, _opener(request))


def _programs(request: JobRequest, project_of: _Opener) -> dict[VariantName, list[ProgramCase]]:
    return {
        name: program_cases(project.manifest, variant)
        for name, variant in request.variants().items()
        if (project := project_of(name))
    }


def _opener(request: JobRequest) -> _Opener:
    """Reads a variant's manifest and sources once, however many devices it is planned for."""

    @cache
    def project_of(name: VariantName) -> Project | None:
        variant = request.variants()[name]
        return None if variant.manifest is None else open_project(variant.manifest, variant.sources)

    return project_of


def _plan(request: JobRequest, hardware: Hardware, project_of: _Opener) -> list[Case]:
    cases: dict[tuple[object, ...], Case] = {}
    count = 0
    for name, variant in request.variants().items():
        try:
            for case in _selected(variant, project_of(name), hardware):
                problem = case.problem
                key = (
                    problem.operation.name,
                    params_key(problem.params),
                    *problem.buffers.values(),
                )
                shared = cases.setdefault(key, Case(problem, [])).contenders
                present = {(c.kernel, c.variant) for c in shared}
                shared += [
                    replace(contender, variant=name)
                    for contender in case.contenders
                    if (contender.kernel, name) not in present
                ]
                if (count := count + len(case.contenders)) > MAX_TIMINGS:
                    field = "manifest" if variant.manifest else "shapes"
                    raise InvalidInputError(field, TOO_MANY_TIMINGS)
        except InvalidInputError as error:
            if variant is request:
                raise
            raise InvalidInputError(f"against.{error.field}", error.reason) from None
    return list(cases.values())


def _selected(variant: Variant, project: Project | None, hardware: Hardware) -> Iterator[Case]:
    if project is None:
        if variant.tags:
            raise InvalidInputError("tags", "choose among the kernels of a manifest")
        cases = builtin_cases(variant, hardware)
    elif of_kernels := without_programs(project, variant):
        cases = manifest_cases(project, of_kernels, hardware)
    else:
        return
    wanted = {(s.operation, params_key(s.params), s.kernel) for s in variant.only}
    for case in cases:
        if not wanted:
            yield case
            continue
        where = (case.problem.operation.name, params_key(case.problem.params))
        chosen = [c for c in case.contenders if (*where, c.kernel) in wanted]
        names = [name for c in chosen for name in (c.kernel, c.baseline, c.reference)]
        if chosen:
            yield Case(case.problem, [c for c in case.contenders if c.kernel in names])


def _runnable(cases: list[Case]) -> set[str]:
    """The kernels that are not skipped, ignoring a built-in baseline added to a manifest's."""
    contenders = [contender for case in cases for contender in case.contenders]
    own = [contender for contender in contenders if not contender.builtin]
    return {c.kernel for c in own or contenders if not isinstance(c.invocation, Skip)}


def _narrowed_by(request: JobRequest) -> str:
    fields = ("only", "tags", "dtype", "kernels", "shapes")
    return next((field for field in fields if getattr(request, field)), "manifest")
