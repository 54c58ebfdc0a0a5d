"""The gate's options and its exit status, for every command that compares."""

import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from kernelwatch.comparison.markdown import render_markdown
from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch.wire.comparisons import DEFAULT_THRESHOLD, Comparison, Gate
from kernelwatch_cli.options import flag_errors
from kernelwatch_cli.terminal_text import printable

if TYPE_CHECKING:
    from kernelwatch.client import Client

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


@dataclass(frozen=True)
class GateOptions:
    threshold: Threshold = None
    allow: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KERNEL",
            help="A kernel that may be slower or broken; * matches anything. Repeatable.",
            rich_help_panel=_PANEL,
        ),
    ] = None
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="missing,inconclusive", help="Fail on these rows too.", rich_help_panel=_PANEL
        ),
    ] = None
    markdown: Annotated[
        bool,
        typer.Option(
            "--markdown", help="Print a comment for a pull request.", rich_help_panel=_PANEL
        ),
    ] = False
    comment: Annotated[
        bool,
        typer.Option(
            "--comment", help="In CI, post the verdict on the pull request.", rich_help_panel=_PANEL
        ),
    ] = False

    def gate(self) -> Gate:
        words = {word.strip() for text in self.fail_on or [] for word in text.split(",")}
        threshold = DEFAULT_THRESHOLD if self.threshold is None else _share(self.threshold)
        with flag_errors():
            return Gate.model_validate(
                {"threshold": threshold, "allow": self.allow or [], "fail_on": sorted(words)}
            )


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


def fetch_comparison(
    client: "Client", base: str, head: str, gate: Gate, **scope: str | None
) -> Comparison:
    from kernelwatch.replies import read_reply

    params = {"base": base, "head": head, **gate.model_dump(), **scope}
    return read_reply(Comparison, client.request("GET", "/compare", params=params))


def compare_variants(client: "Client", job_id: int, gate: Gate) -> Comparison:
    return fetch_comparison(client, f"job:{job_id}", f"job:{job_id}", gate)


def _comment(comparison: Comparison, topic: object) -> None:
    """A failure changes no exit status."""
    from kernelwatch.pull_requests import post_comment

    try:
        said = (
            f"The comment was {post_comment(os.environ, render_markdown(comparison), repr(topic))}"
        )
    except KernelwatchError as error:
        said = f"The comment was not posted: {error}"
    print(printable(f"{said}."), file=sys.stderr)


def report_and_exit(
    comparison: Comparison, options: GateOptions, as_json: bool, *topic: object
) -> NoReturn:
    """`topic` tells this gate's comment from the others of its CI job."""
    from kernelwatch_cli.comparison_table import print_comparison

    if options.comment:
        _comment(comparison, topic)
    if as_json:
        sys.stdout.buffer.write(f"{comparison.model_dump_json()}\n".encode())
    elif options.markdown:
        sys.stdout.buffer.write(render_markdown(comparison).encode())
    else:
        print_comparison(comparison)
    raise typer.Exit(_EXIT_STATUS[comparison.outcome])
