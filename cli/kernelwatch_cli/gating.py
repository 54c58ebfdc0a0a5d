"""The gate's options, its report and its exit status, for every command that compares."""

import sys
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.terminal_text import printable

if TYPE_CHECKING:
    from kernelwatch.client import Client
    from kernelwatch.wire.comparisons import Comparison, Gate

_EXIT_STATUS = {"pass": 0, "fail": 1, "nothing_compared": 2}
_PANEL = "Gate"

Threshold = Annotated[
    str | None,
    typer.Option(
        metavar="PERCENT",
        help="The least change that counts, as 5%. By default 2%.",
        rich_help_panel=_PANEL,
    ),
]
Allow = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KERNEL",
        help="A kernel that may be slower or broken; * matches anything. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
FailOn = Annotated[
    list[str] | None,
    typer.Option(
        metavar="missing,inconclusive", help="Fail on these rows too.", rich_help_panel=_PANEL
    ),
]
Markdown = Annotated[
    bool,
    typer.Option("--markdown", help="Print a comment for a pull request.", rich_help_panel=_PANEL),
]


def _share(threshold: str) -> float:
    try:
        percent = float(threshold.strip().removesuffix("%"))
    except ValueError:
        percent = -1
    if not 0 <= percent <= 100_000:
        raise InvalidInputError("--threshold", f"{threshold!r} is not a percentage, such as 5%")
    if 0 < percent < 1 and "%" not in threshold:
        choices = f"{percent:g}% or {percent * 100:g}%"
        raise InvalidInputError("--threshold", f"{threshold} could be {choices}: write the % sign")
    return percent / 100


def gate_of(threshold: str | None, allow: list[str] | None, fail_on: list[str] | None) -> "Gate":
    from pydantic import ValidationError

    from kernelwatch.wire.comparisons import DEFAULT_THRESHOLD, Gate

    fields = {
        "threshold": DEFAULT_THRESHOLD if threshold is None else _share(threshold),
        "allow": allow or [],
        "fail_on": sorted({word.strip() for text in fail_on or [] for word in text.split(",")}),
    }
    try:
        return Gate.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidInputError(f"--{first['loc'][0]}".replace("_", "-"), first["msg"]) from None


def fetch_comparison(
    client: "Client", base: str, head: str, gate: "Gate", **scope: str | None
) -> "Comparison":
    from kernelwatch.wire.comparisons import Comparison

    params = {"base": base, "head": head, **gate.model_dump(), **scope}
    return Comparison.model_validate_json(client.request("GET", "/compare", params=params).content)


def compare_variants(client: "Client", job_id: int, gate: "Gate") -> "Comparison":
    return fetch_comparison(client, f"job:{job_id}", f"job:{job_id}", gate)


def _print_table(comparison: "Comparison") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from kernelwatch.comparison import cells

    # A CI's log has no width, and should not be folded to 80 columns.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 240)
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("verdict", no_wrap=True)
    table.add_column("kernel", overflow="fold")
    table.add_column("case", overflow="fold")
    for heading in cells.FIGURE_HEADINGS:
        table.add_column(heading, justify="right", no_wrap=True)
    with_testbed = cells.spans_testbeds(comparison)
    notes = []
    for row in comparison.rows:
        style = "bold red" if row.fails else {"faster": "green", "same": "dim"}.get(row.verdict, "")
        kernel, case = printable(row.kernel, 120), cells.case_words(row, with_testbed)
        words = (cells.verdict_words(row), kernel, case, *cells.figures(row))
        table.add_row(*(Text(printable(word)) for word in words), style=style)
        if row.note:
            notes.append(f"{kernel} {printable(case)}: {printable(row.note, 600)}")
    console.print(Text(printable(f"{comparison.head} against {comparison.base}")))
    if comparison.rows:
        console.print(table)
    for line in (*notes, *(f"warning: {printable(text)}" for text in comparison.warnings)):
        console.print(Text(line), soft_wrap=True)
    console.print(Text(comparison.summary), style="bold")


def conclude(comparison: "Comparison", *, as_json: bool, markdown: bool) -> NoReturn:
    from kernelwatch.comparison.markdown import render_markdown

    if as_json:
        sys.stdout.buffer.write(f"{comparison.model_dump_json()}\n".encode())
    elif markdown:
        sys.stdout.buffer.write(render_markdown(comparison).encode())
    else:
        _print_table(comparison)
    raise typer.Exit(_EXIT_STATUS[comparison.outcome])
