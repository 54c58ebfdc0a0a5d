"""The traced processes of one trial, and the results that they give."""

import hashlib
import json
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from kernelwatch.traces.results import traced_results
from kernelwatch.traces.trace import Trace
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.params import params_key
from kernelwatch.wire.programs import GPU_TIME, TRACE_METHOD
from kernelwatch.wire.results import Result
from kernelwatch_worker import tracing
from kernelwatch_worker.machine_code.loaded import LoadedCode, read_loaded_code
from kernelwatch_worker.programs.figures import earlier_file_aside
from kernelwatch_worker.programs.folders import device_folder
from kernelwatch_worker.programs.process import ProgramError
from kernelwatch_worker.programs.refused_launches import (
    never_launched,
    refusal_findings,
    refusals_in,
)
from kernelwatch_worker.programs.trace_findings import findings_of, require_whole_trace
from kernelwatch_worker.programs.trial import Trial
from kernelwatch_worker.tracing.library import CannotTraceError, tracer_library
from kernelwatch_worker.tracing.reading import events_of, read_trace


@dataclass
class TracedTrial:
    trial: Trial
    failure: Exception | None = None
    traces: list[Trace] = field(default_factory=list)
    events: set[str] = field(default_factory=set)
    code: LoadedCode = field(default_factory=LoadedCode)
    flush_on_wait: bool = False
    tracked: frozenset[str] = frozenset()
    """The kernels that should keep their series."""

    def run(self) -> None:
        try:
            self._run()
            if "cut short" in self.events and not self.flush_on_wait:
                # Slower, but it loses nothing that the program waited for.
                self.flush_on_wait, self.traces, self.events = True, [], set()
                self._run()
        except CannotTraceError as error:
            self.failure = error

    def _run(self) -> None:
        trial = self.trial
        # Beside the builds, since /tmp may be memory.
        (parent := device_folder(trial.host.device)).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="trace-", dir=parent) as name:
            folder = Path(name)
            with earlier_file_aside(trial.results_file):
                finished = trial.run(self._environment(folder))
            trial.look_for_others()
            processes = [events_of(process) for process in folder.glob("*/")]
            events = set[str]().union(*processes)
            require_whole_trace(events)
            if any("started" in each and "ended" not in each for each in processes):
                events.add("cut short")
            self.events |= events | ({"own profiler"} if finished.wanted_cupti else set())
            trace = read_trace(folder, in_ranges=trial.case.table.range is not None)
            if trace.steps == 0:
                reason = f"the command closed no NVTX range named {trial.case.table.range!r}"
                raise ProgramError("exception", reason)
            if not self.traces:
                self.code = read_loaded_code(folder, {each.symbol for each in trace.activities})
        self.traces.append(trace)

    def _environment(self, folder: Path) -> dict[str, str]:
        env, library = self.trial.environment(), str(tracer_library())
        site = str(Path(tracing.__file__).with_name("site"))
        env |= {
            "CUDA_INJECTION64_PATH": library,
            "KW_TRACE_FOLDER": str(folder),
            "PYTHONPATH": os.pathsep.join(filter(None, [site, env.get("PYTHONPATH")])),
        }
        if name := self.trial.case.table.range:
            env |= {"NVTX_INJECTION64_PATH": library, "KW_TRACE_RANGE": name}
        flags = {"KW_TRACE_CUBINS": not self.traces, "KW_TRACE_FLUSH_ON_WAIT": self.flush_on_wait}
        return env | {name: "1" for name, wanted in flags.items() if wanted}

    def results(self) -> list[Result]:
        case = self.trial.case
        found = (
            []
            if self.failure
            else traced_results(self.traces, tracked=self.tracked, range_name=case.table.range)
        )
        results = found or [self._without_times()]
        results[0].findings += findings_of(self.traces, self.events)
        if not self.failure:
            refusals = refusals_in(self.events)
            results[0].findings += refusal_findings(refusals)
            results += never_launched(refusals, self.traces)
        for result in results:
            result.params, result.method = case.params, TRACE_METHOD
        return results

    def _without_times(self) -> Result:
        result = Result(kernel=GPU_TIME, status="skipped", value=None, unit="s")
        if isinstance(self.failure, ProgramError):
            return result.as_failed(self.failure.fault, f"while it was traced, {self.failure}")
        if not isinstance(self.failure, CannotTraceError):
            inside = f" inside `{self.trial.case.table.range}`" * bool(self.trial.case.table.range)
            result.message = f"it launched nothing on the GPU{inside}"
            return result
        result.message = f"its kernels were not traced: {self.failure}"
        sentence = f"This program ran, but {result.message}."
        result.findings = [
            Finding(kind="not_traced", message=sentence, next_step=self.failure.cure)
        ]
        return result


def tracked_file(trial: Trial) -> Path:
    """Holds the names that had a series when this case last ran here."""
    case = json.dumps([trial.case.table.name, params_key(trial.case.params)])
    name = hashlib.sha256(case.encode()).hexdigest()[:32]
    return device_folder(trial.host.device) / "tracked" / name
