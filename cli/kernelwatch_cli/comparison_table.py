"""A comparison as a terminal shows it."""

import sys

from rich.console import Console
from rich.table import Table
from rich.text import Text

from kernelwatch.comparison import cells
from kernelwatch.wire.comparisons import Comparison
from kernelwatch_cli.terminal_text import printable


def print_comparison(comparison: Comparison) -> None:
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
    notes += [f"warning: {printable(text)}" for text in comparison.warnings]
    notes += [f"could not tell: {printable(text)}" for text in comparison.doubts]
    for line in notes:
        console.print(Text(line), soft_wrap=True)
    console.print(Text(comparison.summary), style="bold")
