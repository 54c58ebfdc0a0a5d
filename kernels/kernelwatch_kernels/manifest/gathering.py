"""Which files a kernel or a function needs. The sender and the worker work it out alike."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import MAX_SOURCE_FILES
from kernelwatch_kernels.manifest.folders import Folders, ListFolder
from kernelwatch_kernels.manifest.problems.functions import problem_files, solution_files
from kernelwatch_kernels.manifest.python.packages import Packages
from kernelwatch_kernels.manifest.schema import KernelTable, Manifest, python_function
from kernelwatch_kernels.manifest.source_file import SourceFile

# What a package may compile or open. Data that is larger, or of another kind, goes under `files`.
_CODE = (".py", ".cu", ".cuh", ".h", ".hpp", ".inl", ".c", ".cc", ".cpp", ".ptx", ".jinja", ".j2")
_DATA = (".json", ".yaml", ".yml", ".toml", ".txt", ".csv", ".cfg", ".ini")
_MAX_DATA_CHARACTERS = 64_000


class Gatherer:
    def __init__(
        self, manifest: Manifest, text_of: Callable[[str], str | None], list_folder: ListFolder
    ) -> None:
        self._manifest, self._text_of, self._folders = manifest, text_of, Folders(list_folder)
        self.packages = Packages(self._folders, manifest.python)
        self.file = cache(lambda path: SourceFile(path, text_of, manifest.build, self.packages))
        self.problem_files = cache(lambda path: problem_files(path, text_of))
        self._contents = cache(lambda folder: list(self._package_files(folder)))

    def named_files(self) -> Iterator[tuple[str, str]]:
        """Each file that the manifest names, with the key that does."""
        manifest = self._manifest
        for name, operation in manifest.operations.items():
            key = f"manifest.operations.{name}"
            if reference := operation.python_reference:
                yield f"{key}.reference", reference[0]
            if operation.inputs:
                yield f"{key}.inputs", python_function(operation.inputs)[0]
            if operation.problem:
                yield f"{key}.problem", operation.problem
                yield from ((f"{key}.problem", p) for p in self.problem_files(operation.problem))
        for number, kernel in enumerate(manifest.kernel):
            key = manifest.key_of(number)
            for step in kernel.launches:
                yield (
                    f"{key}.{'entry' if kernel.kind == 'python' else 'source'}",
                    kernel.file_of(step),
                )
            if kernel.setup:
                yield f"{key}.setup", python_function(kernel.setup)[0]
            yield from ((f"{key}.files", path) for path in self.further_files(kernel))

    def further_files(self, kernel: KernelTable) -> list[str]:
        """Its `files`, with folders and patterns expanded. One that matches nothing is kept."""
        paths = []
        for pattern in kernel.files:
            is_glob = "*" in pattern or "?" in pattern
            folders = self._folders
            found = folders.matching(pattern) if is_glob else folders.files_under(_top(pattern))
            paths += [path for path in found if self._readable(path) is not None] or [pattern]
        owner = self._manifest.operations.get(kernel.operation)
        if owner and owner.problem and kernel.entry != owner.problem:
            paths += solution_files(kernel.file_of(kernel), self._text_of)
        return paths

    def gather(self, paths: Iterable[str], *, whole: bool) -> list[SourceFile]:
        """These files and all that they use. With `whole`, also the rest of their packages."""
        waiting, files, packages = list(paths), dict[str, SourceFile](), set[str]()
        while waiting:
            if (path := waiting.pop()) in files:
                continue
            if len(files) == MAX_SOURCE_FILES:
                raise InvalidInputError("sources", f"are more than {MAX_SOURCE_FILES:,} files")
            file = files[path] = self.file(path)
            waiting += file.uses - files.keys()
            for folder in file.packages - packages if whole else ():
                packages.add(folder)
                waiting += self._contents(folder)
        return sorted(files.values(), key=lambda file: file.path)

    def _package_files(self, folder: str) -> Iterator[str]:
        for path in self._folders.files_under(folder):
            text = self._readable(path) if path.endswith(_CODE + _DATA) else None
            if text is not None and (path.endswith(_CODE) or len(text) <= _MAX_DATA_CHARACTERS):
                with suppress(InvalidInputError):
                    # A header that no kernel includes need not follow the rules for those that do.
                    yield path if path.endswith(".py") else self.file(path).path

    def _readable(self, path: str) -> str | None:
        with suppress(InvalidInputError):
            return self._text_of(path)
        return None


def _top(folder: str) -> str:
    return "" if folder == "." else folder
