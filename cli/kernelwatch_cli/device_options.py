"""The options of the commands that measure on this machine."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from kernelwatch.errors import InvalidInputError

_LONGEST_NAME = 200

Gpu = Annotated[
    int | None, typer.Option(metavar="N", help="Which visible GPU to use; 0 by default.")
]
Cpu = Annotated[bool, typer.Option("--cpu", help="Use the CPU, and no GPU.")]
Testbed = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Name the testbed, to share a history among like cards."),
]
Python = Annotated[
    str | None,
    typer.Option(metavar="CMD", help="The interpreter that measures, such as one with PyTorch."),
]
AllowHostCode = Annotated[
    bool,
    typer.Option(
        "--allow-host-code",
        envvar="KERNELWATCH_ALLOW_HOST_CODE",
        help="Also run the Python and C++ host code of jobs, with this account's rights.",
    ),
]


def plain_name(flag: str, text: str) -> str:
    name = text.strip()
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        raise InvalidInputError(flag, f"{text!r} must be 1 to {_LONGEST_NAME} plain characters")
    return name


def python_command(text: str) -> list[str]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise InvalidInputError("--python", str(error)) from None
    program = shutil.which(words[0]) if words else None
    if program is None:
        raise InvalidInputError("--python", f"{text!r} names no program that can be run")
    # Not resolved: a virtual environment's interpreter is a link, and must stay one.
    return [str(Path(program).absolute()), *words[1:]]
