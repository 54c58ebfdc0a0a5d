"""What a command measures, and the flags that narrow it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from kernelwatch.dtypes import CASE_DTYPES
from kernelwatch.errors import InvalidInputError
from kernelwatch.git import current_commit
from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.programs import TreeFile
from kernelwatch.wire.requests import MANIFEST_NAME, Variant
from kernelwatch_cli.command_target import ProgramOptions, manifest_of_command
from kernelwatch_cli.options import flag_errors
from kernelwatch_kernels.spelling import unknown

_DTYPE_CHOICES = "|".join(dict.fromkeys(["f32", *CASE_DTYPES]))

Target = Annotated[
    str,
    typer.Argument(
        help="An operation, a suite, a problem, or a manifest or the folder that holds it."
    ),
]
Manifest = Annotated[str, typer.Argument(help="A manifest, or the folder that holds it.")]


@dataclass(frozen=True)
class Choice:
    """Which of a target's cases and kernels to measure."""

    shapes: Annotated[
        list[str] | None,
        typer.Option(
            "--shape",
            metavar="m=8,n=8",
            help="A case to measure; may also set dtype, layout, math and scalars. Repeatable.",
        ),
    ] = None
    shape_set: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of the manifest's named sets of shapes.")
    ] = None
    dtype: Annotated[
        str | None,
        typer.Option(
            metavar=_DTYPE_CHOICES, help="Only cases of this type. A --shape may name its own."
        ),
    ] = None
    kernels: Annotated[
        list[str] | None,
        typer.Option(
            "--kernel", metavar="NAME", help="Only this kernel, beside its baseline. Repeatable."
        ),
    ] = None
    tags: Annotated[
        list[str] | None,
        typer.Option(
            "--tag", metavar="NAME", help="Only kernels of this tag or operation. Repeatable."
        ),
    ] = None
    solutions: Annotated[
        list[Path] | None,
        typer.Option(
            "--solution",
            exists=True,
            dir_okay=False,
            metavar="FILE",
            help="A solution to a KernelBench, SOL-ExecBench or FlashInfer-Bench problem. "
            "Repeatable.",
        ),
    ] = None
    tolerance: Annotated[
        float | None,
        typer.Option(
            min=0, max=0.99, metavar="ERROR", help="The relative error allowed in a solution."
        ),
    ] = None


_EVERYTHING = Choice()


def manifest_file(target: str) -> Path | None:
    """None for a built-in operation or suite, which takes precedence over a folder of that name."""
    from kernelwatch_kernels.builtin import OPERATIONS
    from kernelwatch_kernels.suites import SUITES

    if target in OPERATIONS or target in SUITES:
        return None
    path = Path(target)
    file = path / MANIFEST_NAME if path.is_dir() else path
    if file.suffix in (".cu", ".cuh"):
        raise InvalidInputError("", f"{target} needs a manifest: run `kernelwatch init {target}`")
    if file.is_file():
        return file
    if path.is_dir():
        raise InvalidInputError(
            "",
            f"there is no file {file}: draft one with `kernelwatch init FILE.cu`, "
            "name an operation or suite from `kernelwatch catalogue`, "
            "or measure a program with `kernelwatch run -- COMMAND`",
        )
    if file.suffix or len(file.parts) > 1:
        raise InvalidInputError("", f"there is no file {file}")
    raise InvalidInputError("", unknown("operation or suite", target, [*OPERATIONS, *SUITES]))


def variant_of(target: str, choice: Choice = _EVERYTHING, *, in_place: bool = False) -> Variant:
    """`in_place` says that programs will run where they are, and so may be too large to send."""
    from kernelwatch_cli.problem_target import manifest_path, manifest_text, problem_file
    from kernelwatch_cli.project_files import read_from_disk
    from kernelwatch_kernels.suites import SUITES

    fields: dict[str, object] = {"suite" if target in SUITES else "operation": target}
    problem, text, dtype, solutions = (
        problem_file(target),
        None,
        choice.dtype,
        choice.solutions or [],
    )
    file = manifest_path(problem, solutions) if problem else manifest_file(target)
    if problem:
        text, dtype = manifest_text(problem, solutions, dtype, choice.tolerance), None
    elif solutions or choice.tolerance is not None:
        raise InvalidInputError(
            "", f"--solution and --tolerance need a problem, and {target} is none"
        )
    if file:
        manifest, sources = read_from_disk(file, text)
        fields = {"manifest": manifest, "sources": sources, "commit": current_commit(file.parent)}
        fields["tree"] = _tree(file.parent, manifest, in_place)
    fields |= {"shapes": list(map(_shape, choice.shapes or [])), "shape_set": choice.shape_set}
    fields |= {"dtype": dtype, "kernels": choice.kernels or [], "tags": choice.tags or []}
    with flag_errors():
        return Variant.model_validate(fields)


def variant_of_command(words: list[str], choice: Choice, program: ProgramOptions) -> Variant:
    manifest = manifest_of_command(words, list(map(_shape, choice.shapes or [])), program)
    commit = current_commit(Path())
    # Outside git, the folder may be a whole home.
    tree = _tree(Path(), manifest, in_place=True) if commit else {}
    return Variant(manifest=manifest, tree=tree, commit=commit)


def _tree(folder: Path, manifest: str, in_place: bool) -> dict[str, TreeFile]:
    from kernelwatch_cli.program_files import working_tree
    from kernelwatch_kernels.manifest.reading import read_manifest

    try:
        return working_tree(folder, read_manifest(manifest))
    except InvalidInputError as error:
        if in_place and not error.field.startswith("manifest"):
            return {}
        raise


def _shape(text: str) -> dict[str, ParamValue]:
    pairs = [part.partition("=") for part in text.split(",") if part.strip()]
    if not pairs or not all(name.strip() and value.strip() for name, _, value in pairs):
        raise InvalidInputError(
            "--shape", f"write {text!r} as name=value pairs, such as m=512,n=512"
        )
    return {name.strip(): _value(value.strip()) for name, _, value in pairs}


def _value(text: str) -> ParamValue:
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return {"true": True, "false": False}.get(text.lower(), text)
