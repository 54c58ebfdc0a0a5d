"""Results as a terminal shows them."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from kernelwatch.findings.shares import marked, share_caveat
from kernelwatch.findings.wording import bandwidth, flop_rate, percent, size
from kernelwatch.fitness import first_unfit, why_discounted
from kernelwatch.units import format_value, three_figures
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.programs import PROGRAM_METHODS
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run
from kernelwatch_cli.program_table import program_tables
from kernelwatch_cli.result_notes import Note, Notes
from kernelwatch_cli.terminal_text import printable

_ABOUT_RATES = "Rates come from the operation's counts of FLOPs and bytes, not from counters."
_METERED: dict[str, Callable[[float], str]] = {
    "energy": partial(format_value, unit="J"),
    "memory": size,
}
_STYLES = {
    "ok": "green",
    "unchecked": "yellow",
    "incorrect": "red",
    "error": "red",
    "unfit": "red",
    "skipped": "dim",
}


def print_run(run: Run) -> None:
    lines = [run.testbed + f", timed by {run.method}" * (run.method not in PROGRAM_METHODS)]
    if run.ceilings:
        lines.append(f"Measured limits: {_limits(run.ceilings)}")
    Console(highlight=False).print(Text("\n".join(map(printable, lines)) + "\n", style="dim"))
    print_results(run.results)


def print_results(results: Iterable[Result]) -> None:
    console, notes, results = Console(highlight=False), Notes(), list(results)
    if reason := first_unfit(results):
        warning = f"Do not trust the times marked unfit: {printable(reason)}.\n"
        console.print(Text(warning, style="bold red"))
    for heading, group in itertools.groupby(results, _heading):
        case = list(group)
        if case[0].method in PROGRAM_METHODS:
            console.print(*program_tables(case), sep="\n")
        else:
            console.print(Text(printable(heading), style="bold"))
            console.print(_table(case))
        _print_notes(console, notes.of_case(case, partial(_name, case=case)))
        console.print()
    if any(result.rates for result in results):
        console.print(Text(_ABOUT_RATES, style="dim"))
    _print_notes(console, notes.of_run(results))
    answers = [each for result in results for each in result.findings if each.question]
    for question, alike in itertools.groupby(answers, lambda each: each.question):
        console.print(Text(f"\n{printable(question or '')}", style="bold"))
        _print_notes(console, (Note("", each.message, each.next_step) for each in alike))


def _limits(ceilings: Ceilings) -> str:
    memory = {"read": ceilings.read_gb_per_s, "copy": ceilings.copy_gb_per_s}
    peaks = ceilings.peak_gflops | {
        f"tensor {name}": gflops for name, gflops in ceilings.tensor_peak_gflops.items()
    }
    parts = [f"{name} {bandwidth(rate)}" for name, rate in memory.items() if rate]
    parts += [f"{name} {flop_rate(gflops)}" for name, gflops in peaks.items()]
    if ceilings.launch_floor_s:
        parts.append(f"empty kernel {format_value(ceilings.launch_floor_s)}")
    return ", ".join(parts)


def _heading(result: Result) -> str:
    if result.method in PROGRAM_METHODS:
        # Its own figures each have params of their own. Its cases differ in their command.
        return f"{result.operation} {result.build and result.build.source_hash}"
    return f"{result.operation or ''} {describe_params(result.params)}".strip()


def _name(result: Result, case: Sequence[Result]) -> str:
    two_variants = any(other.variant == "base" for other in case)
    return f"{result.kernel} ({result.variant})" if two_variants else result.kernel


def _table(case: Sequence[Result]) -> Table:
    metered = [result for result in case if result.metric in _METERED]
    case = [result for result in case if result.metric not in _METERED] or case
    rows = [_figures(result, case[0].baseline) | _metered(result, metered) for result in case]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    if metered:
        # They would not all fit on a line.
        columns = [column for column in columns if column not in ("GFLOP/s", "1st call")]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("kernel", overflow="fold")
    table.add_column("status", no_wrap=True)
    for column in columns:
        table.add_column(Text(column), justify="right", no_wrap=True)
    for result, row in zip(case, rows, strict=True):
        word = "unfit" if why_discounted(result) else result.status
        status = Text(word, style=_STYLES[word])
        table.add_row(
            Text(printable(_name(result, case))), status, *(Text(row[column]) for column in columns)
        )
    return table


def _figures(result: Result, baseline: str | None) -> dict[str, str]:
    timing, rates = result.timing, result.rates
    return {
        "time": "" if result.value is None else format_value(result.value, result.unit),
        "±": f"{timing.uncertainty:.1%}" if timing and timing.uncertainty is not None else "",
        f"vs {baseline}": f"{three_figures(result.vs_baseline)}x" if result.vs_baseline else "",
        "GFLOP/s": three_figures(rates.gflops) if rates and rates.gflops else "",
        "GB/s": three_figures(rates.gb_per_s) if rates and rates.gb_per_s else "",
        "of limit": _share(result),
        "1st call": format_value(timing.first_call_s) if timing and timing.first_call_s else "",
    }


def _share(result: Result) -> str:
    share = result.rates and result.rates.share
    return marked(percent(share), share_caveat(result)) if share else ""


def _metered(timed: Result, metered: Sequence[Result]) -> dict[str, str]:
    own = {
        each.metric: each.value
        for each in metered
        if (each.kernel, each.variant) == (timed.kernel, timed.variant)
    }
    return {
        metric: write(value) if (value := own.get(metric)) else ""
        for metric, write in _METERED.items()
    }


def _print_notes(console: Console, notes: Iterable[Note]) -> None:
    for who, text, next_step in notes:
        line = Text.assemble(
            (f"{printable(who, 120)}: " if who else "- ", "cyan"),
            "\n".join(map(printable, text.splitlines())),
            (f" {printable(next_step)}" if next_step else "", "italic"),
        )
        for wrapped in line.wrap(console, max(console.width - 2, 20)):
            wrapped.rstrip()
            console.print(Text("  ") + wrapped, soft_wrap=True)
