"""A program's results as a terminal shows them."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from kernelwatch.findings.wording import percent, size
from kernelwatch.units import format_value
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.programs import Breakdown
from kernelwatch.wire.results import Result
from kernelwatch_cli.terminal_text import plural, printable

_MAX_KERNEL_ROWS = 25
_DIRECTIONS = {"to_device": "to the GPU", "to_host": "to the host"}


def program_tables(results: Sequence[Result]) -> Iterator[Table | Text]:
    """Of one program: its totals and its own figures, and then its kernels."""
    shared = {
        name: value
        for name, value in results[0].params.items()
        if all(result.params.get(name) == value for result in results)
    }
    yield Text(printable(f"{results[0].operation} {describe_params(shared)}".strip()), "bold")
    totals = _table("", "value", "±")
    for result in results:
        own = {name: value for name, value in result.params.items() if name not in shared}
        if result.traced is None:
            name = f"{result.kernel} {describe_params(own)}".strip()
            totals.add_row(*_cells(_of_variant(name, result), _value(result), _spread(result)))
    yield totals
    for result in results:
        if result.breakdown:
            yield Text(printable(f"  {_summary(result.breakdown)}"), "dim")
    if kernels := [result for result in results if result.traced]:
        yield _kernel_table(kernels[:_MAX_KERNEL_ROWS])
        if rest := kernels[_MAX_KERNEL_ROWS:]:
            yield Text(f"  {plural(len(rest), 'smaller kernel')} more: see --json.", "dim")


def _kernel_table(kernels: Sequence[Result]) -> Table:
    table = _table("kernel", "share", "count", "median", "±", "regs", "grid", "block")
    for result in kernels:
        assert result.traced is not None
        traced = result.traced
        launch = ["x".join(map(str, each or ())) for each in (traced.grid, traced.block)]
        table.add_row(
            *_cells(
                _of_variant(result.kernel, result),
                percent(traced.share),
                f"{traced.count:,.6g}" if traced.count % 1 else f"{traced.count:,.0f}",
                format_value(traced.median_s),
                _spread(result),
                str(traced.registers or ""),
                *(each.removesuffix("x1").removesuffix("x1") for each in launch),
            )
        )
    return table


def _summary(breakdown: Breakdown) -> str:
    parts = [
        f"GPU time is for one `{breakdown.range}`, from {breakdown.steps:,} in each process"
        if breakdown.steps
        else "GPU time is for the whole process"
    ]
    if breakdown.idle_share is not None:
        idle = percent(breakdown.idle_share)
        parts.append(f"while traced, the GPU was idle {idle} of the time from first work to last")
    parts += [f"{size(c.bytes)} went {_DIRECTIONS[c.direction]}" for c in breakdown.copies]
    return "; ".join(parts) + "."


def _table(first: str, *columns: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    return table


def _of_variant(name: str, result: Result) -> str:
    return name if result.variant == "head" else f"{name} (base)"


def _value(result: Result) -> str:
    if result.value is None:
        return result.status
    return size(result.value) if result.unit == "bytes" else format_value(result.value, result.unit)


def _spread(result: Result) -> str:
    uncertainty = result.timing.uncertainty if result.timing else None
    return "" if uncertainty is None else f"{uncertainty:.1%}"


def _cells(*texts: str) -> list[Text]:
    return [Text(printable(text)) for text in texts]
