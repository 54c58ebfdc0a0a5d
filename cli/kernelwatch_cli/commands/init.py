"""`kernelwatch init`: draft a manifest from a source file."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch_cli.targets import MANIFEST_NAME
from kernelwatch_cli.terminal_text import plural

_HEADER = """\
# Drafted from the kernels' signatures. Each line marked "check" is a guess.
# Then: kernelwatch check --compile, and kernelwatch run .
version = 1
"""


def init(
    source: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A .cu file.")],
    kernels: Annotated[
        list[str] | None,
        typer.Option("--kernel", metavar="NAME", help="Only this __global__ function. Repeatable."),
    ] = None,
    output: Annotated[
        Path,
        typer.Option(dir_okay=False, metavar="FILE", help="The manifest to write, or to add to."),
    ] = Path(MANIFEST_NAME),
) -> None:
    """Draft a manifest from the kernels in a source file."""
    from kernelwatch_kernels.manifest.cpp.signatures import kernels_in
    from kernelwatch_kernels.manifest.drafting import draft, entry_of
    from kernelwatch_kernels.manifest.paths import check_path
    from kernelwatch_kernels.manifest.project import decode_source
    from kernelwatch_kernels.manifest.reading import read_manifest
    from kernelwatch_kernels.spelling import unknown

    try:
        path = check_path(os.path.relpath(source, output.parent))
        text = decode_source(path, source.read_bytes())
        existing = decode_source(output.name, output.read_bytes()) if output.exists() else ""
    except (ValueError, OSError) as error:
        raise KernelwatchError(str(error)) from None
    found = [signature for signature in kernels_in(text) if signature.pointers]
    if not found:
        raise KernelwatchError(
            f"{source} defines no __global__ function that takes a pointer; "
            "for one that takes only structs, see docs/manifest.md"
        )
    names = [signature.name for signature in found]
    for name in kernels or ():
        if name not in names:
            raise InvalidInputError("--kernel", unknown("kernel", name, names))
    manifest = read_manifest(existing) if existing.strip() else None
    tables, operations = (manifest.kernel, manifest.operations) if manifest else ([], {})
    present = {_function(s.entry or "") for t in tables for s in t.launches if t.file_of(s) == path}
    wanted = [signature for signature in found if signature.name in (kernels or names)]
    new = [signature for signature in wanted if _function(entry_of(signature)) not in present]
    if not new:
        raise KernelwatchError(f"{output} has these kernels already")
    taken = {*operations, *(table.name for table in tables)}
    whole = f"{existing.rstrip() or _HEADER.rstrip()}\n\n{draft(new, path, taken)}"
    # A draft that would spoil the manifest, as by passing one of its limits, is not written.
    read_manifest(whole)
    try:
        output.write_text(whole, "utf-8")
    except OSError as error:
        raise KernelwatchError(f"cannot write {output}: {error.strerror}") from None
    print(f'Drafted {plural(len(new), "kernel")} in {output}. Go over the lines marked "check".')


def _function(entry: str) -> str:
    """Without template arguments, which its user may have filled in otherwise."""
    return re.sub(r"<[^(]*>|\s", "", entry)
