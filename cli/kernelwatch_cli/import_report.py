"""What a file holds and what was left out of it, for a terminal."""

from kernelwatch.units import format_value
from kernelwatch.wire.imports import Reading
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch_cli.terminal_text import plural, printable

_ROWS_SHOWN = 40


def _row(result: Result) -> str:
    value = result.status if result.value is None else format_value(result.value, result.unit)
    metric = "" if result.metric in ("time", result.unit) else f"[{result.metric}]"
    words = (result.operation, printable(result.kernel, 90), describe_params(result.params), metric)
    return f"  {printable(value):>14}  {printable(' '.join(filter(None, words)), 200)}"


def print_contents(name: str, reading: Reading) -> None:
    results = [result for run in reading.runs for result in run.results]
    failed = sum(result.status not in TRENDED for result in results)
    testbeds = ", ".join(dict.fromkeys(run.testbed for run in reading.runs))
    place = "" if reading.needs_testbed else f" on {printable(testbeds, 200)}"
    print(
        f"{printable(name)}: {reading.format}, {plural(len(results), 'result')}"
        f"{f' ({failed} failed)' if failed else ''} in {plural(len(reading.runs), 'run')}{place}"
    )


def print_values(reading: Reading) -> None:
    """Of a history, only the newest run."""
    runs = reading.runs[-1:] if reading.runs[-1].backfill else reading.runs
    for run in runs[:_ROWS_SHOWN]:
        if len(reading.runs) > 1:
            when = f"{run.started_at:%Y-%m-%d %H:%M}" if run.started_at else ""
            words = (run.testbed, run.commit.sha[:10] if run.commit else "", when)
            print(f" {'newest run: ' * run.backfill}{printable(' '.join(filter(None, words)))}")
        for result in sorted(run.results, key=lambda each: each.value is None)[:_ROWS_SHOWN]:
            print(_row(result))
        if len(run.results) > _ROWS_SHOWN:
            print(f"  and {len(run.results) - _ROWS_SHOWN} more; --json prints them all")


def remarks(reading: Reading) -> list[str]:
    left_out = [
        f"left out {entry.count}: {entry.reason} "
        f"({', '.join(printable(name, 50) for name in entry.examples[:3])})"
        for entry in reading.left_out
    ]
    return left_out + [f"warning: {printable(warning)}" for warning in reading.warnings]
