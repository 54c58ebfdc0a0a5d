"""`run -- COMMAND`: the words after `--` become a manifest of one program."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.manifest.writing import toml_value

COMMAND = "kernelwatch.command"

_PANEL = "With -- COMMAND"
_SCRIPTS = (".py", ".sh", ".jl", ".js", ".R")
_MAX_ARGUMENTS_LENGTH = 2000


@dataclass(frozen=True)
class ProgramOptions:
    """Named as the keys of a `[[program]]` are."""

    name: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The program's name. By default its script's, with its arguments as a param.",
            rich_help_panel=_PANEL,
        ),
    ] = None
    results: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A file of figures that it writes, in any format that `import` reads.",
            rich_help_panel=_PANEL,
        ),
    ] = None
    range: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Count only the work inside NVTX ranges of this name.",
            rich_help_panel=_PANEL,
        ),
    ] = None
    repeats: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Run it this often, and not until its figures settle.",
            rich_help_panel=_PANEL,
        ),
    ] = None
    timeout_s: Annotated[
        float | None,
        typer.Option(
            "--timeout",
            metavar="SECONDS",
            help="Stop one process after this long; 600 by default.",
            rich_help_panel=_PANEL,
        ),
    ] = None


class TakesCommand(TyperCommand):
    """The parser drops `--`, and with it the difference between a target and a command."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--" in args:
            at = args.index("--")
            if not _is_target(words := args[at + 1 :]):
                args, ctx.meta[COMMAND] = args[:at], words
        return super().parse_args(ctx, args)


def _is_target(words: list[str]) -> bool:
    """`run -- TARGET` is older than commands."""
    from kernelwatch_kernels.builtin import OPERATIONS
    from kernelwatch_kernels.suites import SUITES

    if len(words) != 1 or len(words[0].encode(errors="replace")) > 255:
        return False
    word = words[0]
    return word in OPERATIONS or word in SUITES or word.endswith(".toml") or Path(word).is_dir()


def manifest_of_command(
    words: list[str], shapes: list[dict[str, ParamValue]], program: ProgramOptions
) -> str:
    """One word is a line for the shell. Several are a command and its arguments."""
    from kernelwatch_kernels.manifest.reading import read_manifest

    if not any(word.strip() for word in words):
        raise InvalidInputError("", "give a command after --, such as `python train.py`")
    is_line = len(words) == 1 and not Path(words[0][:255]).is_file()
    command = words[0] if is_line else shlex.join(words)
    name, shapes = program.name, shapes or [{}]
    if name is None:
        name, arguments = _name_and_arguments(command.split() if is_line else words)
        if len(arguments) > _MAX_ARGUMENTS_LENGTH:
            raise InvalidInputError("--name", "is needed for so long a command")
        shapes = [{**shape, "args": arguments} for shape in shapes] if arguments else shapes
    if program.range is not None:
        # One step's time is no point in the history of a whole process.
        shapes = [{**shape, "range": program.range} for shape in shapes]
    table = {**vars(program), "name": name, "command": command, "shapes": shapes}
    lines = [f"{key} = {toml_value(value)}" for key, value in table.items() if value is not None]
    text = "\n".join(["[[program]]", *lines, ""])
    try:
        read_manifest(text)
    except InvalidInputError as error:
        key = error.field.removeprefix("manifest.program[0].").partition("[")[0].removesuffix("_s")
        flag = {"shapes": "--shape", "command": "the command", "manifest": "the command"}
        raise InvalidInputError(flag.get(key, f"--{key}"), error.reason) from None
    return text


def _name_and_arguments(words: list[str]) -> tuple[str, str]:
    """`python -u train.py --steps 20` is `train`, with `--steps 20`."""
    at = 0
    if re.fullmatch(r"python[\d.]*|(ba|da|z)?sh|torchrun|julia|uv|env", Path(words[0]).name):
        scripts = (
            index
            for index in range(1, len(words))
            if words[index].endswith(_SCRIPTS) or words[index - 1] == "-m"
        )
        at = next(scripts, 0)
    name = Path(words[at]).name
    name = Path(name).stem if name.endswith(_SCRIPTS) else name
    return name[:200] or "program", " ".join(words[at + 1 :])
