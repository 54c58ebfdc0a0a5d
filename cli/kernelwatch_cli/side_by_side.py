"""Two results side by side in a terminal."""

import hashlib
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from kernelwatch.comparison.breakdowns import describe_shift
from kernelwatch.comparison.side_by_side import side_by_side
from kernelwatch.errors import InvalidInputError
from kernelwatch.findings.rates import ratio
from kernelwatch.findings.shares import marked
from kernelwatch.findings.wording import percent, size, times
from kernelwatch.units import format_value
from kernelwatch.wire.comparisons import SideBySide
from kernelwatch.wire.diagnosis import Figure, ShareCaveat
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run
from kernelwatch_cli.result_files import import_options, read_result_file
from kernelwatch_cli.terminal_text import printable
from kernelwatch_kernels.catalogue import builtin_sources

_WRITERS = {
    "share": percent,
    "bytes": size,
    "ratio": times,
    "count": "{:,.0f}".format,
    "relative": "{:.1e}".format,
}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}
_MAX_LISTED = 8
_SAME_SASS = "The machine code is the same."
_NO_SASS = (
    "There is no SASS to compare. It is kept for your own CUDA, C++, Triton and traced kernels of "
    "up to 10,000 instructions, where nvdisasm is installed."
)


def from_files(before: str, after: str) -> SideBySide:
    """A file holds no sources, so only those of built-in kernels can be compared."""
    (old, was), (new, now) = _choose(before), _choose(after)
    known = [*builtin_sources().values(), *old.texts, *new.texts]
    texts = {hashlib.sha256(text.encode()).hexdigest(): text for text in known}
    return side_by_side(was, now, old.environment, new.environment, lambda _: texts)


def print_side_by_side(sides: SideBySide, with_sass: bool) -> None:
    console = Console(highlight=False)
    for label, result in (("before", sides.before), ("after", sides.after)):
        console.print(Text(printable(f"{label}: {_describe(result)} ({result.status})"), "bold"))
    table = Table("", "before", "after", "after/before", box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns[1:]:
        column.justify, column.overflow = "right", "fold"
    for each in [*sides.figures, *(_instructions(sides) if with_sass else ())]:
        both = ((each.before, each.before_caveat), (each.after, each.after_caveat))
        values = (_written(value, each.unit, caveat) for value, caveat in both)
        factor = None if each.before_caveat or each.after_caveat else ratio(each.after, each.before)
        table.add_row(*_cells(each.name, *values, times(factor) if factor and factor != 1 else ""))
    for differences in (sides.launch, sides.environment):
        table.add_section()
        for name, before, after in ((d.name, d.before, d.after) for d in differences):
            table.add_row(*_cells(name, before, after, ""))
    console.print(table)
    for line in [*sides.machine_code, *map(describe_shift, sides.kernels)]:
        console.print(Text(printable(line)), soft_wrap=True)
    if with_sass and not sides.sass:
        console.print(_SAME_SASS if sides.instructions else _NO_SASS, soft_wrap=True)
    diffs = [*sides.sources, *(sides.sass if with_sass else ())]
    for line in (line for source in diffs for line in source.diff.splitlines()):
        style = _DIFF_STYLES.get(line[:1], "")
        console.print(Text(printable(line.expandtabs(4)), style), soft_wrap=True)


def _instructions(sides: SideBySide) -> list[Figure]:
    return [each.model_copy(update={"name": f"SASS: {each.name}"}) for each in sides.instructions]


def _choose(reference: str) -> tuple[Run, Result]:
    path, kernel, params = [*reference.split(":", 2), "", ""][:3]
    wanted = set(filter(None, params.lower().split(",")))
    runs = read_result_file(Path(path), import_options()).runs
    everything = [(run, result) for run in runs for result in run.results]
    chosen = [
        (run, result)
        for run, result in everything
        if kernel
        in ("", result.kernel, f"{result.operation}/{result.kernel}", f"{result.operation}/")
        and wanted <= set(describe_params(result.params).lower().split())
    ]
    if len(chosen) == 1:
        return chosen[0]
    listed = "; ".join(_describe(result) for _, result in (chosen or everything)[:_MAX_LISTED])
    reason = f"matches {len(chosen)} results. Write FILE:OPERATION/KERNEL:NAME=VALUE to choose"
    raise InvalidInputError(reference, printable(f"{reason} among: {listed}"))


def _describe(result: Result) -> str:
    return " ".join(filter(None, (result.operation, result.kernel, describe_params(result.params))))


def _written(value: float | None, unit: str, caveat: ShareCaveat | None) -> str | None:
    if value is None:
        return None
    return marked(_WRITERS[unit](value) if unit in _WRITERS else format_value(value, unit), caveat)


def _cells(*values: object) -> list[Text]:
    return [Text("-" if value is None else printable(str(value), 200)) for value in values]
