"""What a file holds, how it was read and what was left out of it, for a terminal."""

from kernelwatch.formats.spool import Spool
from kernelwatch.units import format_value
from kernelwatch.wire.imports import ImportReport, Reading
from kernelwatch.wire.mappings import MappedColumn, TableMapping
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.results import Result
from kernelwatch_cli.terminal_text import plural, printable

_ROWS_SHOWN = 40


def _row(result: Result) -> str:
    value = result.status if result.value is None else format_value(result.value, result.unit)
    metric = "" if result.metric in ("time", result.unit) else f"[{result.metric}]"
    words = (result.operation, printable(result.kernel, 90), describe_params(result.params), metric)
    return f"  {printable(value):>14}  {printable(' '.join(filter(None, words)), 200)}"


def print_contents(name: str, report: ImportReport) -> None:
    failed = f" ({report.failed_count} failed)" if report.failed_count else ""
    place = "" if report.needs_testbed else f" on {printable(', '.join(report.testbeds), 200)}"
    print(
        f"{printable(name)}: {report.format}{', by a saved mapping' * report.used_saved_mapping}, "
        f"{plural(report.result_count, 'result')}{failed} "
        f"in {plural(report.run_count, 'run')}{place}"
    )
    if report.mapping:
        print_mapping(report.mapping)


def _column(column: MappedColumn, mapping: TableMapping) -> str:
    if column.role != "value" or column.doubt:
        return column.heading
    direction = column.direction or (None if column.unit else mapping.direction)
    said = filter(None, (column.unit or mapping.unit, direction and f"{direction} is better"))
    return f"{column.heading} ({', '.join(said)})".removesuffix(" ()")


def print_mapping(mapping: TableMapping) -> None:
    """A line for each role, as `--column` spells it."""
    roles: dict[str, list[str]] = {}
    for column in mapping.columns:
        roles.setdefault("in doubt" if column.doubt else column.role, []).append(
            _column(column, mapping)
        )
    if facts := roles.pop("fact", None):
        roles["fact (not kept)"] = facts
    for role, columns in roles.items():
        print(f"  {role + ':':<16} {printable(', '.join(columns), 1000)}")


def print_values(runs: Spool) -> None:
    """Of a history, only the newest run."""
    last = len(runs) - 1
    is_history = last > 0 and runs.run(last).backfill
    for run in map(runs.run, [last] if is_history else range(min(len(runs), _ROWS_SHOWN))):
        when = f"{run.started_at:%Y-%m-%d %H:%M}" if run.started_at else ""
        words = (run.testbed, run.commit.sha[:10] if run.commit else "", when)
        heading = f" {'newest run: ' * is_history}{printable(' '.join(filter(None, words)))}"
        print(heading if last else "")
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
