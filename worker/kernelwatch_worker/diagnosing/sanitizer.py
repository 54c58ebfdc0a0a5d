"""Finds each result's invalid accesses and races with compute-sanitizer."""

import re
import subprocess
from functools import cache
from typing import Literal

from kernelwatch.wire.diagnosis import Check
from kernelwatch.wire.results import Result
from kernelwatch_worker.compiling.entry_names import qualified_name
from kernelwatch_worker.devices.permissions import cure_for_sanitizer
from kernelwatch_worker.diagnosing import sanitizer_log
from kernelwatch_worker.diagnosing.tool_runner import (
    FIRST_BLOCKS,
    SMALLER,
    ToolOutput,
    ToolRunner,
    declared_launches,
    find_tool,
    missing,
    out_of_time,
    tool_call_of,
)

Tool = Literal["memcheck", "racecheck"]

# memcheck slows a kernel down about a hundredfold.
_SLOWEST_S = 0.05
# racecheck takes about a second for this many FLOPs and bytes.
_MAX_RACE_WORK = 5e6
_MAX_RACE_S = 20
# These fill the buffers. Instrumenting them would cost more than the kernel under test.
_OUR_KERNELS = ("poison", "randomize")
_BROKEN = "See that `compute-sanitizer` supports this GPU and driver."


def sanitize(tools: ToolRunner, tool: Tool, results: list[Result], deadline: float) -> None:
    program, wanted = find_tool("compute-sanitizer"), []
    for result in results:
        check = (
            _verdict_without_running(tool, result)
            if program
            else missing("compute-sanitizer", "sanitizer")
        )
        if check:
            _record(tool, [result], check)
        else:
            wanted.append(result)
    # A fault ends the process, so each kernel known to fault gets its own.
    queue = [[each] for each in wanted if each.fault] + [[e for e in wanted if not e.fault]]
    while queue and program:
        if not (batch := queue.pop(0)):
            continue
        if late := out_of_time(tools.cancelled, deadline):
            _record(tool, batch, late)
            continue
        tools.on_log(f"compute-sanitizer: {tool} on {len(batch)} of the results")
        tool_calls = [
            tool_call_of(each, first_blocks=_runs_first_blocks_only(tool, each)) for each in batch
        ]
        queue += _attribute_reports(
            tool, batch, tools.run(_command(program, tool, batch), tool_calls, deadline)
        )


def _verdict_without_running(tool: Tool, result: Result) -> Check | None:
    """The verdict, if there is one without running the tool."""
    if (result.value or 0) > _SLOWEST_S and not _runs_first_blocks_only(tool, result):
        note = f"a call of over {_SLOWEST_S * 1e3:g} ms is too slow for the sanitizer"
        return Check(ran=False, note=note, cure=SMALLER)
    if tool == "memcheck":
        return None
    if declared_launches(result) and not any(
        launch.shared_bytes for launch in declared_launches(result)
    ):
        # racecheck sees shared memory only.
        return Check(ran=True)
    if result.builtin and not declared_launches(result) and _is_large(result):
        return Check(ran=False, note="a library call of this size is too slow", cure=SMALLER)
    if not declared_launches(result) and _is_large(result, _MAX_RACE_S):
        return Check(ran=False, note="a call of this size is too slow for racecheck", cure=SMALLER)
    return None


def _is_large(result: Result, seconds: float = 1) -> bool:
    counts = result.counts
    return (
        counts is not None and (counts.flops or 0) + (counts.bytes or 0) > _MAX_RACE_WORK * seconds
    )


def _runs_first_blocks_only(tool: Tool, result: Result) -> bool:
    """A shared-memory race is within one block, so a few blocks are enough for a large grid."""
    return tool == "racecheck" and bool(declared_launches(result)) and _is_large(result)


def _attribute_reports(tool: Tool, batch: list[Result], output: ToolOutput) -> list[list[Result]]:
    """Records the verdicts that the log supports. Returns the batches that must run again."""
    reports, done = sanitizer_log.reports_in(output.log), output.finished
    if reports and (begun := batch[: len(output.buffers)]):
        suspects = [each for each in begun if _may_have_caused(each, reports[0])] or begun
        if tool == "memcheck" and done < len(begun) and suspects[-1] is begun[-1]:
            # The first bad access ends the process.
            suspects = begun[-1:]
        if len(suspects) > 1:
            named = [each for each in suspects if declared_launches(each)] or suspects
            return [named[::2], named[1::2], _without(batch, named)]
        index = next(i for i, each in enumerate(batch) if each is suspects[0])
        own = [report for report in reports if _may_have_caused(suspects[0], report)]
        hazards = sanitizer_log.hazards_of(
            own if own and len(begun) > 1 else reports, output.buffers[index]
        )
        _record(tool, suspects, Check(ran=True, hazards=hazards))
        return [_without(batch, suspects)]
    failure = sanitizer_log.failure_in(output.log)
    if failure or not output.buffers:
        note = f"compute-sanitizer said: {failure}" if failure else output.ending
        _record(tool, batch, Check(ran=False, note=note, cure=cure_for_sanitizer() or _BROKEN))
        return []
    _record(tool, batch[done : done + 1], Check(ran=False, note=output.ending, cure=SMALLER))
    if sanitizer_log.is_complete(output.log):
        for result in batch[:done]:
            note = f"only the first {FIRST_BLOCKS} blocks of each launch were run"
            _record(
                tool,
                [result],
                Check(ran=True, note=note * _runs_first_blocks_only(tool, result) or None),
            )
    elif done < len(batch):
        return [batch[:done], batch[done + 1 :]]
    else:
        _record(tool, batch, Check(ran=False, note="the tool gave no summary", cure=SMALLER))
    return [batch[done + 1 :]]


def _without(batch: list[Result], some: list[Result]) -> list[Result]:
    return [each for each in batch if not any(each is other for other in some)]


def _may_have_caused(result: Result, report: str) -> bool:
    """Matches by kernel name. A library or launcher always matches: its kernels are unknown."""
    names = [
        qualified_name(launch.entry).rpartition(":")[2] for launch in declared_launches(result)
    ]
    return not names or any(re.search(rf"\b{re.escape(name)}\b", report) for name in names)


def _command(program: str, tool: Tool, batch: list[Result]) -> list[str]:
    entries = {launch.entry for result in batch for launch in declared_launches(result)}
    exclude = _exclude_option(program)
    unwatched = [name for name in _OUR_KERNELS if exclude and name not in entries]
    return [
        *(program, "--tool", tool, "--show-backtrace", "device", "--print-limit", "64"),
        *(part for name in unwatched for part in (exclude, f"kne={name}")),
        # Without padding, an overrun may land in the next allocation.
        *(("--padding", "4096", "--report-api-errors", "no") if tool == "memcheck" else ()),
    ]


@cache
def _exclude_option(program: str) -> str:
    """The option that excludes kernels, which CUDA 12 renamed."""
    try:
        usage = subprocess.run([program, "--help"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    names = ("--kernel-name-exclude", "--kernel-regex-exclude")
    return next((name for name in names if name.encode() in usage), "")


def _record(tool: Tool, results: list[Result], check: Check) -> None:
    for result in results:
        setattr(result.diagnosis, tool, check)
