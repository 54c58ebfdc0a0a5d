"""Results as a terminal shows them."""

import itertools
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kernelwatch.units import format_value, three_figures
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run
from kernelwatch_cli.terminal_text import printable

_STYLES = {
    "ok": "green",
    "unchecked": "yellow",
    "incorrect": "red",
    "error": "red",
    "skipped": "dim",
}


def print_run(run: Run) -> None:
    Console(highlight=False).print(Text(f"{run.testbed}, timed by {run.method}\n", style="dim"))
    print_results(run.results)


def print_results(results: Iterable[Result]) -> None:
    console = Console(highlight=False)
    for heading, group in itertools.groupby(results, _heading):
        case = list(group)
        console.print(Text(printable(heading), style="bold"))
        console.print(_table(case))
        for result in case:
            _print_notes(console, result, case)
        console.print()


def _heading(result: Result) -> str:
    return f"{result.operation or ''} {describe_params(result.params)}".strip()


def _name(result: Result, case: Sequence[Result]) -> str:
    two_variants = any(other.variant == "base" for other in case)
    return f"{result.kernel} ({result.variant})" if two_variants else result.kernel


def _table(case: Sequence[Result]) -> Table:
    rows = [_figures(result, case[0].baseline) for result in case]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("kernel", overflow="fold")
    table.add_column("status", no_wrap=True)
    for column in columns:
        table.add_column(Text(column), justify="right", no_wrap=True)
    for result, row in zip(case, rows, strict=True):
        status = Text(result.status, style=_STYLES[result.status])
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
        "of limit": f"{rates.share:.0%}" if rates and rates.share else "",
        "1st call": format_value(timing.first_call_s) if timing and timing.first_call_s else "",
    }


def _print_notes(console: Console, result: Result, case: Sequence[Result]) -> None:
    notes = [result.message] if result.message else []
    if result.build and result.build.tuning and result.value:
        notes.append(f"fastest at {describe_params(result.build.tuning)}")
    notes += [f"{finding.message} {finding.next_step}" for finding in result.findings]
    for note in notes:
        name = printable(_name(result, case), 60)
        lines = "\n".join(map(printable, note.splitlines()))
        line = Text.assemble((f"{name}: ", _STYLES[result.status]), lines)
        console.print(Padding(line, (0, 0, 0, 2), expand=False))
