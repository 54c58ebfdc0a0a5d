"""`kernelwatch bisect`"""

from typing import TYPE_CHECKING, Annotated, Any

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch.git_history import find_commit, split_range
from kernelwatch.wire.requests import Selection
from kernelwatch_cli.gate import GateOptions, Threshold
from kernelwatch_cli.options import AsJson, HarnessFrom, Project, Server, Token
from kernelwatch_cli.targets import Choice, Manifest
from kernelwatch_cli.terminal_text import describe_commit, plural, printable

if TYPE_CHECKING:
    from kernelwatch_cli.bisection import BisectionReport


def _range_of(regression: dict[str, Any]) -> str:
    good, bad = (regression["range"][end]["sha"] for end in ("good", "bad"))
    if not (good and bad) or good == bad:
        raise KernelwatchError(
            f"regression {regression['id']} does not lie between two commits: give a range A..B"
        )
    return f"{good}..{bad}"


def _worst_series(regression: dict[str, Any], kernels: list[str] | None) -> dict[str, Any]:
    for change in regression["changes"]:
        series: dict[str, Any] = change["series"]
        if series["operation"] and (not kernels or series["kernel"] in kernels):
            return series
    raise KernelwatchError(f"regression {regression['id']} has no such kernel to measure again")


def _print_report(report: "BisectionReport") -> None:
    from kernelwatch_cli.bisection import describe_row

    jobs = plural(sum(step.job_id is not None for step in report.steps), "job")
    if report.symptom is None:
        print("No regression: the two ends of the range measure the same, or the newer is faster.")
        return
    print(printable(describe_row(report.symptom)))
    if len(report.suspects) == 1:
        print(f"The first bad commit, found in {jobs}:")
    else:
        print(
            f"After {jobs}, the first bad commit is one of these; all but the last are untestable:"
        )
    for commit in report.suspects:
        print(f"  {printable(describe_commit(commit))}")


def bisect(
    start: Annotated[
        str,
        typer.Argument(metavar="ID|GOOD..BAD", help="A regression's id, or a range of commits."),
    ],
    manifest: Manifest = ".",
    *,
    choice: Choice,
    testbed: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A name or label. By default the regression's, or any."),
    ] = None,
    project: Project = None,
    harness_from: HarnessFrom = None,
    threshold: Threshold = None,
    as_json: AsJson = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Find the commit that made a kernel slower or broke it.

    Exits 1 when it is found, 0 if the range holds no regression, and 2 if it cannot tell.
    """
    from kernelwatch_cli.bisection import Bisection
    from kernelwatch_cli.past_variants import PastVariants

    gate, past = GateOptions(threshold).gate(), PastVariants(manifest, choice, harness_from)
    with kernelwatch.Client(server, token) as client:
        if start.isascii() and start.isdecimal():
            regression = client.request("GET", f"/regressions/{start}").json()
            series = _worst_series(regression, choice.kernels)
            start, project = _range_of(regression), regression["project"]
            testbed = testbed or series["testbed"]
            if series["metric"] in ("energy", "memory"):
                past.current.metrics = [series["metric"]]
            if not (choice.shapes or choice.shape_set):
                past.narrow_to(Selection.model_validate(series, extra="ignore"))
        good, bad = (find_commit(past.folder, end) for end in split_range(start))
        testbeds = [testbed] if testbed else []
        report = Bisection(client, past, good, gate, project, testbeds).run(bad)
    if as_json:
        print(report.model_dump_json())
    else:
        _print_report(report)
    raise typer.Exit(min(len(report.suspects), 2))
