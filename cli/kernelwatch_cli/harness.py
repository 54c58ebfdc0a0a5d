"""A manifest and its wrappers from one commit, to measure commits that lack them."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kernelwatch.errors import InvalidInputError
from kernelwatch.git_history import files_at, find_commit, folders_at
from kernelwatch.wire.programs import TreeFile
from kernelwatch_cli.program_files import tree_at
from kernelwatch_kernels.manifest.folders import listing_of
from kernelwatch_kernels.manifest.gathering import Gatherer
from kernelwatch_kernels.manifest.project import read_project
from kernelwatch_kernels.manifest.reading import read_manifest


@dataclass(frozen=True)
class Harness:
    """Only files that the manifest itself names. What they include or import is measured."""

    manifest: Path
    text: str
    sources: dict[str, bytes]
    tree: dict[str, TreeFile]

    def code_at(self, sha: str) -> dict[str, object]:
        """A file that the commit has is always the commit's own."""
        folder = self.manifest.parent
        own, own_names = cache(files_at(folder, sha)), folders_at(folder, sha)
        lent = {path: content for path, content in self.sources.items() if own(path) is None}
        files, lent_names = lent | {self.manifest.name: self.text.encode()}, listing_of(lent)
        text, sources = read_project(
            self.manifest.name,
            lambda path: files.get(path, own(path)),
            lambda path: {*own_names(path), *lent_names(path)},
        )
        tables = read_manifest(text)
        gatherer = Gatherer(tables, sources.get, listing_of(sources))
        for kernel in tables.kernel:
            starts = [*map(kernel.file_of, kernel.launches), *gatherer.further_files(kernel)]
            # Or the harness's own kernel would be timed, and pass for this commit's.
            if all(file.path in lent for file in gatherer.gather(starts, whole=True)):
                raise InvalidInputError("", f"the commit has no file of the kernel {kernel.name!r}")
        tree = self.tree | tree_at(folder, sha, tables)
        return {"manifest": text, "sources": sources, "tree": tree}


def harness_at(manifest: Path, revision: str | None) -> Harness | None:
    if revision is None:
        return None
    folder = manifest.parent
    sha = find_commit(folder, revision).sha
    read = cache(files_at(folder, sha))
    try:
        text, sources = read_project(manifest.name, read, folders_at(folder, sha))
    except InvalidInputError as error:
        raise InvalidInputError("--harness-from", f"at {sha[:10]}: {error}") from None
    tables = read_manifest(text)
    named = {path for _, path in Gatherer(tables, sources.get, listing_of(sources)).named_files()}
    # A folder or a pattern under `files` stands for the code, and not for a wrapper.
    named = {path for path in named if posixpath.basename(path) in text}
    words = {
        posixpath.normpath(word)
        for table in tables.program
        for line in (table.command, table.build, table.mapping)
        for word in re.findall(r"[\w./+-]+", line or "")
    }.union(*(table.files for table in tables.program))
    tree = {path: file for path, file in tree_at(folder, sha, tables).items() if path in words}
    return Harness(manifest, text, {path: read(path) or b"" for path in named}, tree)
