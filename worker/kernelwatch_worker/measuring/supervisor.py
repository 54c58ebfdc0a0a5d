"""Measures a request in a child process, and continues in a new one after a crash or hang."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from kernelwatch.findings.answers.suites import answer_suite
from kernelwatch.findings.explain import explain
from kernelwatch.fitness import first_unfit
from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Fault
from kernelwatch.wire.programs import PROCESS_METHOD
from kernelwatch.wire.requests import JobRequest, Part
from kernelwatch.wire.runs import Run
from kernelwatch.wire.workers import Progress
from kernelwatch_kernels.planning import plan_programs, requirements
from kernelwatch_kernels.suites import SUITES
from kernelwatch_worker.ceilings.cache import ceilings_of
from kernelwatch_worker.devices.state import environment_of
from kernelwatch_worker.diagnosing.passes import diagnose
from kernelwatch_worker.diagnosing.tool_runner import ToolRunner
from kernelwatch_worker.measuring.child_process import ChildProcess, start_child
from kernelwatch_worker.measuring.host import Host
from kernelwatch_worker.measuring.messages import (
    CaseDone,
    Checkpoint,
    EarlierFailure,
    Order,
    Ready,
    Stopped,
)
from kernelwatch_worker.measuring.program_clock import watching_clock
from kernelwatch_worker.programs.measure import measure_programs

# A cold start compiles the checking kernels, which takes long on a small board.
_START_TIMEOUT_S = 300.0


@dataclass(frozen=True)
class Outcome:
    run: Run
    error: str | None
    """Why measuring stopped early, if it did."""


def measure(
    request: JobRequest,
    device: Device,
    *,
    testbed: str,
    python: Sequence[str] | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_log: Callable[[str], None] = lambda line: None,
    cancelled: threading.Event | None = None,
    in_place: Path | None = None,
    part: Part | None = None,
) -> Outcome:
    """A kernel's fault becomes its result, and is never raised.

    Programs run in the folder `in_place` if it is given, and else among the request's files.
    """
    run = Run(
        testbed=testbed,
        project=request.project,
        method=PROCESS_METHOD,
        started_at=datetime.now(UTC),
        commit=request.commit,
        backfill=request.backfill,
        environment={"kernelwatch": version("kernelwatch"), **environment_of(device)},
    )
    order = Order(device=device, request=request, part=part)
    host = Host(device, python, on_log, cancelled or threading.Event(), in_place)
    programs = {} if part and part.index else plan_programs(request)
    has_kernels = not any(programs.values()) or requirements(request).has_kernels
    error = _Supervisor(order, run, host, on_progress).until_done() if has_kernels else None
    is_timed = any(result.value for result in run.results) and not first_unfit(run.results)
    if is_timed and not host.cancelled.is_set():
        run.ceilings = ceilings_of(host, run.environment)
    if request.diagnose:
        timed = [result for result in run.results if result.unit == "s"]
        diagnose(ToolRunner(request, device, python, on_log, host.cancelled), timed)
    explain(run)
    if suite := SUITES.get(request.suite or ""):
        answer_suite(suite.name, suite.question, [r for r in run.results if r.unit == "s"])
    if error is None:
        with watching_clock(device, run):
            measure_programs(request, programs, host, run, on_progress)
    return Outcome(run, "cancelled" if host.cancelled.is_set() else error)


def self_test(
    device: Device, *, python: Sequence[str] | None = None, check_clock: bool = False
) -> str | None:
    """Why this device cannot measure and how to fix it, or None if it works."""
    order = Order(device=device, request=None, check_clock=check_clock)
    return _Supervisor(order, Run(testbed="self-test"), Host(device, python)).until_done()


@dataclass
class _Supervisor:
    order: Order
    run: Run
    host: Host
    on_progress: Callable[[Progress], None] = lambda progress: None
    checkpoint: Checkpoint | None = None

    def until_done(self) -> str | None:
        while True:
            self.checkpoint = None
            try:
                with start_child(self.order, self.host.python, self.host.on_log) as child:
                    ending = self._follow(child)
            except OSError as error:
                return f"the measuring process could not start: {error}"
            if self.host.cancelled.is_set():
                return "cancelled"
            if ending is None:
                return None
            if not self._blame(*ending):
                return ending[1]

    def _follow(self, child: ChildProcess) -> tuple[Fault, str] | None:
        """None when every case is done, and otherwise what stopped the child."""
        cases: list[str] = []
        while True:
            timeout_s = self.checkpoint.timeout_s if self.checkpoint else _START_TIMEOUT_S
            doing = self.checkpoint.doing if self.checkpoint else "starting"
            try:
                message = child.receive(timeout_s, self.host.cancelled)
            except TimeoutError:
                cure = "; if it is slow and not stuck, raise `timeout_s`" * (doing == "running")
                return "timeout", f"was still {doing} after {timeout_s:g} s, and was stopped{cure}"
            match message:
                case None if self.host.cancelled.is_set():
                    return None
                case None:
                    return "crash", f"while {doing}, the measuring process {child.how_it_ended()}"
                case Stopped():
                    return "crash", message.reason
                case Checkpoint():
                    self.checkpoint = message
                    continue
                case Ready():
                    self.run.method, cases = message.method, message.cases
                case CaseDone():
                    self.run.results += message.results
                    self.run.add_texts(message.texts)
                    self.order.first_case += 1
                    self.checkpoint = None
                case _:
                    continue
            self.run.environment |= message.environment
            done = self.order.first_case
            current = cases[done][:2000] if done < len(cases) else ""
            self.on_progress(Progress(done=done, total=len(cases), current=current))
            if done == len(cases):
                return None
            self.host.on_log(f"case {done + 1} of {len(cases)}: {current}")

    def _blame(self, fault: Fault, message: str) -> bool:
        """Records the failure against the last checkpoint. False if a restart would not help."""
        if self.checkpoint is None:
            return False
        place = (self.checkpoint.case, self.checkpoint.contender)
        if any(
            (earlier.case, earlier.contender) == place for earlier in self.order.earlier_failures
        ):
            return False
        self.host.on_log(f"{message}; going on in a new process")
        self.order.earlier_failures.append(
            EarlierFailure(case=place[0], contender=place[1], fault=fault, message=message)
        )
        return True
