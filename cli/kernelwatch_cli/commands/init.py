"""`kernelwatch init`: draft a manifest from a source file."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.requests import MANIFEST_NAME
from kernelwatch_cli.terminal_text import plural
from kernelwatch_kernels.spelling import require_known

if TYPE_CHECKING:
    from kernelwatch_kernels.manifest.schema import KernelTable

_HEADER = """\
# Drafted from the kernels' signatures. Each line marked "check" is a guess.
# Then: kernelwatch check --compile, and kernelwatch run .
version = 1
"""


def init(
    source: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A .cu or .py file.")],
    kernels: Annotated[
        list[str] | None,
        typer.Option("--kernel", metavar="NAME", help="Only this function. Repeatable."),
    ] = None,
    output: Annotated[
        Path,
        typer.Option(dir_okay=False, metavar="FILE", help="The manifest to write, or to add to."),
    ] = Path(MANIFEST_NAME),
) -> None:
    """Draft a manifest from the kernels in a source file."""
    from kernelwatch_kernels.manifest.paths import check_path
    from kernelwatch_kernels.manifest.project import decode_source
    from kernelwatch_kernels.manifest.reading import read_manifest

    try:
        path = check_path(os.path.relpath(source, output.parent))
        text = decode_source(path, source.read_bytes())
        existing = decode_source(output.name, output.read_bytes()) if output.exists() else ""
    except (ValueError, OSError) as error:
        raise KernelwatchError(str(error)) from None
    manifest = read_manifest(existing) if existing.strip() else None
    tables, operations = (manifest.kernel, manifest.operations) if manifest else ([], {})
    taken = {*operations, *(table.name for table in tables)}
    drafter = _from_python if path.endswith(".py") else _from_cuda
    count, drafted = drafter(path, text, kernels or [], tables, taken)
    if not count:
        raise KernelwatchError(f"{output} has these kernels already")
    whole = f"{existing.rstrip() or _HEADER.rstrip()}\n\n{drafted}"
    # A draft that would spoil the manifest, as by passing one of its limits, is not written.
    read_manifest(whole)
    try:
        output.write_text(whole, "utf-8")
    except OSError as error:
        raise KernelwatchError(f"cannot write {output}: {error.strerror}") from None
    print(f'Drafted {plural(count, "kernel")} in {output}. Go over the lines marked "check".')


def _from_cuda(
    path: str, text: str, chosen: list[str], tables: "list[KernelTable]", taken: set[str]
) -> tuple[int, str]:
    from kernelwatch_kernels.manifest.cpp.signatures import kernels_in
    from kernelwatch_kernels.manifest.drafting import draft, entry_of

    found = [signature for signature in kernels_in(text) if signature.pointers]
    if not found:
        raise KernelwatchError(
            f"{path} defines no __global__ function that takes a pointer; "
            "for one that takes only structs, see docs/manifest.md"
        )
    require_known("--kernel", "kernel", chosen, [signature.name for signature in found])
    present = {_function(s.entry or "") for t in tables for s in t.launches if t.file_of(s) == path}
    wanted = [signature for signature in found if not chosen or signature.name in chosen]
    new = [signature for signature in wanted if _function(entry_of(signature)) not in present]
    return len(new), draft(new, path, taken)


def _from_python(
    path: str, text: str, chosen: list[str], tables: "list[KernelTable]", taken: set[str]
) -> tuple[int, str]:
    from kernelwatch_kernels.manifest.python import drafting

    functions, present = drafting.functions_in(path, text), {table.entry for table in tables}
    names = [function.name for function in functions]
    if {"get_inputs", "get_init_inputs"} <= set(names):
        return int(path not in present), drafting.draft_problem(path)
    require_known("--kernel", "kernel", chosen, names)
    wanted = [each for each in functions if each.name in chosen] or drafting.candidates(functions)
    if not wanted:
        raise KernelwatchError(
            f"{path} defines no function that takes arrays. A @triton.jit kernel needs one that "
            "launches it; see docs/pytorch.md"
        )
    new = [function for function in wanted if f"{path}:{function.name}" not in present]
    return len(new), drafting.draft(path, text, new, taken)


def _function(entry: str) -> str:
    """Without template arguments, which its user may have filled in otherwise."""
    return re.sub(r"<[^(]*>|\s", "", entry)
