"""What a manifest would run, and what does not build."""

from collections import Counter
from dataclasses import replace

from kernelwatch.wire.params import params_key
from kernelwatch.wire.requests import JobRequest, Variant
from kernelwatch_cli.terminal_text import plural, printable
from kernelwatch_kernels.hardware import TYPICAL
from kernelwatch_kernels.invocations import Contender, PythonFunction, PythonInvocation, Skip
from kernelwatch_kernels.manifest.python.names import why_missing
from kernelwatch_kernels.manifest.reading import read_manifest
from kernelwatch_kernels.planning import plan, plan_programs, requirements
from kernelwatch_worker.compiling.contenders import compile_contender
from kernelwatch_worker.faults import KernelError


def report_on(variant: Variant, sm: int, compile_too: bool) -> bool:
    """Raises for a mistake in the manifest, and returns whether its sources are sound."""
    manifest = read_manifest(variant.manifest or "")
    owned = [(k.shapes, manifest.operations.get(k.operation)) for k in manifest.kernel]
    shape_sets = [
        name for own, shared in owned for name in own or (shared.shapes if shared else ())
    ]
    shape_sets += [name for program in manifest.program for name in program.shapes]
    by_kernel: dict[tuple[str, str], list[Contender]] = {}
    for shape_set in dict.fromkeys([None, *shape_sets]):
        request = JobRequest(**{**dict(variant), "shape_set": shape_set})
        on_gpu = "cuda" in requirements(request).backends
        for case in plan(request, replace(TYPICAL["cuda"], sm=sm) if on_gpu else TYPICAL["cpu"]):
            for contender in (c for c in case.contenders if not c.builtin):
                key = (case.problem.operation.name, contender.kernel)
                by_kernel.setdefault(key, []).append(contender)
    programs = Counter(
        case.table.name for case in plan_programs(JobRequest(**dict(variant)))["head"]
    )
    for program, count in programs.items():
        sent = plural(len(variant.tree), "file")
        print(printable(f"{program}: {plural(count, 'case')}; {sent} to send; not built or run"))
    sound = True
    for (operation, kernel), contenders in by_kernel.items():
        failure = _missing_function(contenders)
        if compile_too and not failure:
            failure = _compile_failure(contenders, sm)
        name = kernel if kernel == operation else f"{operation}/{kernel}"
        print(printable(f"{name}: {_summary(contenders)}"))
        for line in (failure or "").splitlines():
            print(f"  {printable(line)}")
        sound = sound and failure is None
    if not sound:
        print("The manifest is valid, but its sources have the errors above.")
    elif compile_too:
        print(f"The manifest is valid, and compiles for sm_{sm}.")
    else:
        print("The manifest is valid.")
    return sound


def _summary(contenders: list[Contender]) -> str:
    cases = {params_key(contender.problem.params) for contender in contenders}
    skips = {
        (c.invocation.reason, params_key(c.problem.params))
        for c in contenders
        if isinstance(c.invocation, Skip)
    }
    reasons = Counter(reason for reason, _ in skips)
    skipped = "".join(f"; {count} skipped ({reason})" for reason, count in sorted(reasons.items()))
    return plural(len(cases), "case") + skipped


def _missing_function(contenders: list[Contender]) -> str | None:
    named = [
        c.invocation.function for c in contenders if isinstance(c.invocation, PythonInvocation)
    ]
    named += [c.reference for c in contenders if isinstance(c.reference, PythonFunction)]
    named += [c.inputs for c in contenders if c.inputs]
    setups = (c.invocation.setup for c in contenders if isinstance(c.invocation, PythonInvocation))
    named += filter(None, setups)
    distinct = {(function.sources.path, function.name): function for function in named}
    return next(filter(None, map(why_missing, distinct.values())), None)


def _compile_failure(contenders: list[Contender], sm: int) -> str | None:
    try:
        for contender in contenders:
            compile_contender(contender, sm)
    except KernelError as error:
        return str(error)
    return None
