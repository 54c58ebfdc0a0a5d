"""A manifest's sources, read from disk."""

import contextlib
import os
from pathlib import Path

from kernelwatch.errors import InvalidInputError
from kernelwatch.git import git_text
from kernelwatch_kernels.manifest.project import open_project, read_project
from kernelwatch_kernels.manifest.python.packages import USUAL_ROOTS, top_names


def read_from_disk(manifest: Path, text: str | None = None) -> tuple[str, dict[str, str]]:
    """`text` stands in for a manifest that is not on disk."""
    folder = manifest.parent

    def read(path: str) -> bytes | None:
        return text.encode() if text and path == manifest.name else _read(folder / path)

    whole, sources = read_project(manifest.name, read, lambda path: _names(folder / path))
    if text is None:
        _refuse_packages_above(folder, whole, sources)
    return whole, sources


def _refuse_packages_above(folder: Path, manifest: str, sources: dict[str, str]) -> None:
    """One that is not sent is imported as installed, and so is the same at every commit."""
    scripts = [path for path in sources if path.endswith(".py")]
    depth = (git_text(folder, "rev-parse", "--show-prefix") or "").count("/") if scripts else 0
    if not depth:
        return
    project = open_project(manifest, sources)
    packages = project.gatherer.packages
    for path in scripts:
        for name in top_names(project.file(path).modules):
            if packages.is_foreign(name) or packages.is_local(path, name):
                continue
            for above in folder.resolve().parents[:depth]:
                for found in (above / root / name / "__init__.py" for root in USUAL_ROOTS):
                    if found.is_file():
                        raise InvalidInputError(
                            path,
                            f"imports `{name}`, and {found.parent} is outside the manifest's "
                            "folder, so an installed copy would be measured in its place. Move "
                            f"the manifest to {above}, or list `{name}` under `[python] installed`",
                        )


def _read(file: Path) -> bytes | None:
    try:
        return file.read_bytes() if file.is_file() else None
    except OSError as error:
        raise InvalidInputError(str(file), error.strerror or "cannot be read") from None


def _names(folder: Path) -> list[str]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        # A link to a folder above would be walked for ever.
        kept = (
            e
            for e in entries
            if not (e.is_symlink() and folder.resolve().is_relative_to(os.path.realpath(e)))
        )
        return [entry.name + "/" * entry.is_dir() for entry in kept]
    return []
