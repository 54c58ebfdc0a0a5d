"""The options that several commands share, so that each has one name and one meaning."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

import typer
from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError

Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        envvar="KERNELWATCH_SERVER",
        metavar="URL",
        help="The server's address. By default, the one that you run on this machine.",
        rich_help_panel="Server",
    ),
]
Token = Annotated[
    str | None,
    typer.Option(
        "--token",
        envvar="KERNELWATCH_TOKEN",
        metavar="TOKEN",
        help="An access token. Your own server on this machine needs none.",
        rich_help_panel="Server",
    ),
]
Project = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="By default the token's project, or else `default`."),
]
Testbeds = Annotated[
    list[str] | None,
    typer.Option(
        "--testbed", metavar="NAME", help="A name, or a label such as arch=sm_87. Repeatable."
    ),
]
Each = Annotated[
    bool, typer.Option("--each", help="Run on every matching testbed, not on any one of them.")
]


@dataclass(frozen=True)
class Extras:
    """What to measure besides the time."""

    metrics: Annotated[
        list[str] | None,
        typer.Option("--metric", metavar="energy|memory", help="Measure this too. Repeatable."),
    ] = None
    diagnose: Annotated[
        bool, typer.Option("--diagnose", help="Add a pass under Nsight Compute and the sanitizer.")
    ] = False
    no_sanitizer: Annotated[
        bool, typer.Option("--no-sanitizer", help="Diagnose with Nsight Compute alone.")
    ] = False
    diagnose_budget: Annotated[
        float | None,
        typer.Option(
            min=1,
            max=86400,
            metavar="SECONDS",
            help="Diagnose for this long at most; 180 by default.",
        ),
    ] = None

    def of_request(self) -> dict[str, object]:
        """Each option of the diagnose pass asks for that pass too."""
        return without_none(
            metrics=self.metrics,
            diagnose=self.diagnose or self.no_sanitizer or self.diagnose_budget is not None,
            sanitizer=not self.no_sanitizer,
            diagnose_s=self.diagnose_budget,
        )


HarnessFrom = Annotated[
    str | None,
    typer.Option(
        metavar="REF",
        help="Use this commit's manifest, and its wrappers where a commit lacks them.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_FORM_OF_FLAG = {"--param": "must be NAME=VALUE", "--column": "must be HEADING=ROLE"}
_FLAG_OF_LIST = {
    "shapes": "shape",
    "kernels": "kernel",
    "testbeds": "testbed",
    "tags": "tag",
    "metrics": "metric",
}


def without_none(**options: object) -> dict[str, object]:
    """Without those that were left out, so that the server's own defaults apply."""
    return {name: value for name, value in options.items() if value is not None}


@contextmanager
def flag_errors() -> Iterator[None]:
    """A model's fields are named as the flags are, so its complaint can name the flag."""
    try:
        yield
    except ValidationError as errors:
        error = errors.errors()[0]
        field = str(error["loc"][0])
        flag = f"--{_FLAG_OF_LIST.get(field, field)}".replace("_", "-")
        reason = _FORM_OF_FLAG.get(flag, error["msg"])
        raise InvalidInputError(flag, reason.removeprefix("Value error, ")) from None
