"""Measures each program of a request, and adds its results to the run."""

from collections.abc import Callable, Mapping

from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.evidence import Timing
from kernelwatch.wire.params import describe_params, params_key
from kernelwatch.wire.programs import PROCESS_METHOD, WALL_TIME
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.results import TRENDED, Result, VariantName
from kernelwatch.wire.runs import Run
from kernelwatch.wire.workers import Progress
from kernelwatch_kernels.manifest.program_cases import ProgramCase
from kernelwatch_kernels.manifest.tree import whole_tree
from kernelwatch_worker.programs.host import Host
from kernelwatch_worker.programs.process import CancelledError
from kernelwatch_worker.programs.rounds import Goal, attempt, repeat, uncertainty_of
from kernelwatch_worker.programs.trial import Trial

_UNTRACED = Goal(uncertainty=0.01, budget_s=10)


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
        for case in programs:
            key = (case.table.name, params_key(case.params))
            cases.setdefault(key, []).append(Trial(case, name, tree, host))
    for done, trials in enumerate(cases.values()):
        label = f"{trials[0].case.table.name} {describe_params(trials[0].case.params)}"[:500]
        on_progress(Progress(done=done, total=len(cases), current=label))
        host.on_log(f"case {done + 1} of {len(cases)}: {label}")
        try:
            results = _measure_case(trials)
        except CancelledError:
            return
        run.results += results
        run.add_texts(trial.index for trial in trials if trial.tree)
        on_progress(Progress(done=done + 1, total=len(cases)))


def _measure_case(trials: list[Trial]) -> list[Result]:
    for trial in trials:
        attempt(trial, Trial.build)
    if trials[0].case.table.repeats is None:
        # The first process compiles, tunes and fills caches.
        for trial in trials:
            attempt(trial, Trial.run_untraced)
            trial.processes.clear()
    repeat(trials, Trial.run_untraced, Trial.untraced_results, _UNTRACED)
    found = {trial.variant: trial.untraced_results() for trial in trials}
    working = [result for trial in trials if not trial.failure for result in found[trial.variant]]
    return [
        _completed(result, trial)
        for trial in trials
        for result in (_failed(trial, working) if trial.failure else found[trial.variant])
        if not trial.case.only or result.kernel in trial.case.only or trial.failure
    ]


def _failed(trial: Trial, of_other_variant: list[Result]) -> list[Result]:
    """Each series that the other variant has, so that a comparison finds them broken."""
    assert trial.failure is not None
    own = Result(
        kernel=WALL_TIME, params=trial.case.params, method=PROCESS_METHOD, value=None, unit="s"
    )
    only = trial.case.only
    series = [each for each in of_other_variant if not only or each.kernel in only] or [own]
    return [each.as_failed(trial.failure.fault, str(trial.failure)) for each in series]


def _completed(result: Result, trial: Trial) -> Result:
    result.operation, result.variant = trial.case.table.name, trial.variant
    result.build = trial.build_record
    if result.status in TRENDED:
        result.timing = Timing(uncertainty=uncertainty_of(result), compile_s=trial.compile_s)
        next_step = "Say what the file leaves unsaid with the program's `read` table."
        result.findings += [
            Finding(kind="results_file", message=warning[:1900], next_step=next_step)
            for warning in trial.warnings[:8]
        ]
        trial.warnings = []
    return result
