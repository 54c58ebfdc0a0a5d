"""Measures each program of a request, and adds its results to the run."""

from collections.abc import Callable, Mapping

from kernelwatch.findings.rules import conditions
from kernelwatch.findings.subject import Subject
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.evidence import Timing
from kernelwatch.wire.params import describe_params, params_key
from kernelwatch.wire.programs import GPU_ENERGY, GPU_TIME, PEAK_MEMORY, PROCESS_METHOD, WALL_TIME
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.results import TRENDED, Result, VariantName
from kernelwatch.wire.runs import Run
from kernelwatch.wire.workers import Progress
from kernelwatch_kernels.manifest.program_cases import ProgramCase
from kernelwatch_kernels.manifest.tree import whole_tree
from kernelwatch_worker.devices.state import conditions_of
from kernelwatch_worker.machine_code.listings import Listings
from kernelwatch_worker.measuring.host import Host
from kernelwatch_worker.programs.checkouts import FetchedCommit
from kernelwatch_worker.programs.process import CancelledError, ProgramError
from kernelwatch_worker.programs.rounds import Goal, attempt, repeat, uncertainty_of
from kernelwatch_worker.programs.traced import TracedTrial, tracked_file
from kernelwatch_worker.programs.trial import Trial

_NOT_DIAGNOSED = Finding(
    kind="not_checked",
    message="A program is traced, but it is not run under the profiler or the sanitizer.",
    next_step="Declare the kernel that you suspect as a [[kernel]], and diagnose that.",
)
_SHARED_GPU = Finding(
    kind="shared_gpu",
    message="Another process had the GPU open, so times may include its work, and energy and "
    "memory, which are the whole card's, may be far off.",
    next_step="Find it with nvidia-smi, and measure again on an idle card.",
)
_RANGE_UNUSED = Finding(
    kind="not_traced",
    message="Nothing is traced on the CPU, so `range` was not looked for: this is of the whole "
    "process.",
    next_step="Measure it on a GPU.",
)
_UNTRACED = Goal(uncertainty=0.01, budget_s=10)
_TRACED = Goal(uncertainty=0.003, budget_s=20)


def measure_programs(
    request: JobRequest,
    planned: Mapping[VariantName, list[ProgramCase]],
    host: Host,
    run: Run,
    on_progress: Callable[[Progress], None],
) -> None:
    cases: dict[tuple[str, str], list[Trial]] = {}
    for name, programs in planned.items():
        variant = request.variants()[name]
        tree = whole_tree(variant.sources, variant.tree)
        fetched = FetchedCommit(variant.checkout) if variant.checkout and programs else None
        for case in programs:
            key = (case.table.name, params_key(case.params))
            cases.setdefault(key, []).append(trial := Trial(case, name, tree, host, fetched))
            run.add_texts([trial.index, *fetched.changed_texts] if fetched else [])
    listings = Listings()
    for done, trials in enumerate(cases.values()):
        label = f"{trials[0].case.table.name} {describe_params(trials[0].case.params)}"[:500]
        on_progress(Progress(done=done, total=len(cases), current=label))
        host.on_log(f"case {done + 1} of {len(cases)}: {label}")
        try:
            run.results += _measure_case(trials, run, listings)
        except CancelledError:
            return
        if request.diagnose and run.results:
            run.results[-1].findings.append(_NOT_DIAGNOSED)
        run.add_texts([*(trial.index for trial in trials if trial.tree), *listings.take_texts()])
        on_progress(Progress(done=done + 1, total=len(cases)))


def _measure_case(trials: list[Trial], run: Run, listings: Listings) -> list[Result]:
    device, repeats = trials[0].host.device, trials[0].case.table.repeats
    for trial in trials:
        attempt(trial, Trial.build)
    before = conditions_of(device, own_pids=())
    if repeats is None:
        # The first process compiles, tunes and fills caches.
        for trial in trials:
            attempt(trial, Trial.run_untraced)
            trial.processes.clear()
    repeat(trials, Trial.run_untraced, _UNTRACED, repeats)
    found = {trial.variant: trial.results() for trial in trials if not trial.failure}
    if device.backend == "cuda":
        wanting = [t for t in trials if not t.failure and _wants_trace(t, found[t.variant])]
        for traced in _traced(wanting):
            results = traced.results()
            if traced.traces:
                traced.code.describe(results, traced.traces[0], listings)
            found[traced.trial.variant] += results
            run.environment |= traced.code.versions
        _fail_lost_gpu_work(found)
    working = [result for results in found.values() for result in results]
    results = [
        _completed(result, trial)
        for trial in trials
        for result in _chosen(trial, found.get(trial.variant), working)
    ]
    valued = [each for each in results if each.value is not None]
    if before.other_processes or any(trial.shared_gpu for trial in trials):
        for each in valued:
            if each is valued[0] or each.kernel in (GPU_ENERGY, PEAK_MEMORY):
                each.findings = [*each.findings, _SHARED_GPU]
    for first in valued[:1]:
        subject = Subject(first.model_copy(update={"conditions": before}), run, {}, [])
        first.findings += filter(None, [conditions.unlocked_clocks(subject)])
        if device.backend == "cpu" and trials[0].case.table.range:
            first.findings.append(_RANGE_UNUSED)
    return results


def _fail_lost_gpu_work(found: dict[VariantName, list[Result]]) -> None:
    """A program that falls back on the CPU has broken, if its base used the GPU."""
    if any(each.kernel == GPU_TIME and each.value for each in found.get("base", [])):
        for at, each in enumerate(found.get("head", [])):
            if (each.kernel, each.status) == (GPU_TIME, "skipped"):
                found["head"][at] = each.as_failed("exception", f"{each.message}, unlike its base")


def _wants_trace(trial: Trial, untraced: list[Result]) -> bool:
    return not trial.case.only or bool(trial.case.only - {each.kernel for each in untraced})


def _traced(trials: list[Trial]) -> list[TracedTrial]:
    """Variants get series for the same kernels, and for those that had one the last time."""
    if not trials:
        return []
    case, file = trials[0].case, tracked_file(trials[0])
    earlier = file.read_text().splitlines() if file.exists() else []
    sides = [TracedTrial(trial, tracked=case.only.union(earlier)) for trial in trials]
    repeat(sides, TracedTrial.run, _TRACED, case.table.repeats)
    names = frozenset(result.kernel for side in sides for result in side.results())
    for side in sides:
        side.tracked |= names
    if len(sides) == 1 and len(names) > 1:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(sorted(names)))
    return sides


def _chosen(trial: Trial, own: list[Result] | None, of_all: list[Result]) -> list[Result]:
    """A variant that failed has each series of the other, so that a comparison finds it broken."""
    only, failure = trial.case.only, trial.failure
    results = of_all if own is None else own
    results = [each for each in results if not only or each.kernel in only]
    if not isinstance(failure, ProgramError):
        return results
    whole = Result(
        kernel=WALL_TIME, params=trial.case.params, method=PROCESS_METHOD, value=None, unit="s"
    )
    return [each.as_failed(failure.fault, str(failure)) for each in results or [whole]]


def _completed(result: Result, trial: Trial) -> Result:
    result.operation, result.variant = trial.case.table.name, trial.variant
    if record := trial.build_record:
        result.build = (result.build or record).model_copy(
            update={"source_hash": record.source_hash, "index": record.index}
        )
    if result.status in TRENDED:
        result.timing = Timing(uncertainty=uncertainty_of(result), compile_s=trial.compile_s)
        next_step = "Say what the file leaves unsaid with the program's `read` table."
        result.findings += [
            Finding(kind="results_file", message=f"{warning[:1900]}.", next_step=next_step)
            for warning in trial.warnings[:8]
        ]
        trial.warnings = []
    return result
