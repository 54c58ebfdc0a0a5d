"""A manifest together with the files that it names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from kernelwatch.decoding import decode_text
from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import MAX_SOURCE_CHARACTERS, MAX_SOURCE_FILES
from kernelwatch_kernels.manifest.cpp.constants import TranslationUnit
from kernelwatch_kernels.manifest.cpp.syntax import check_time
from kernelwatch_kernels.manifest.paths import check_path
from kernelwatch_kernels.manifest.reading import read_manifest
from kernelwatch_kernels.manifest.schema import Manifest
from kernelwatch_kernels.manifest.source_file import SourceFile
from kernelwatch_kernels.spelling import unknown

MAX_PROJECT_CHARACTERS = 8_000_000


@dataclass(frozen=True)
class SourceSet:
    """One file, with every local file that it uses."""

    path: str
    texts: Mapping[str, str]
    hashes: dict[str, str]


@dataclass(eq=False)
class Project:
    manifest: Manifest
    sources: Mapping[str, str]
    _units: dict[tuple[str, ...], list[TranslationUnit]] = field(default_factory=dict)
    _files: dict[str, SourceFile] = field(default_factory=dict)
    _sets: dict[tuple[str, ...], SourceSet] = field(default_factory=dict)

    def file(self, path: str) -> SourceFile:
        if path not in self._files:
            self._files[path] = SourceFile(path, self.sources.get, self.manifest.build)
        return self._files[path]

    def translation_unit(self, path: str, defines: Mapping[str, str]) -> TranslationUnit:
        """A file is preprocessed again only for other -D names, or values that an `#if` tests."""
        known = self._units.setdefault((path, *defines), [])
        for unit in known:
            if unit.source.tested.items() <= defines.items():
                return unit
        check_time(sum(unit.cpu_s for units in self._units.values() for unit in units))
        unit = TranslationUnit(path, lambda p: (self.file(p).code, self.file(p).includes), defines)
        known.append(unit)
        return unit

    def source_set(self, path: str, *also: str) -> SourceSet:
        if (key := (path, *also)) not in self._sets:
            files = _gather(list(key), self.file)
            texts, hashes = {f.path: f.text for f in files}, {f.path: f.sha256 for f in files}
            self._sets[key] = SourceSet(path, texts, hashes)
        return self._sets[key]


def open_project(manifest_text: str, sources: Mapping[str, str]) -> Project:
    """Check a submitted manifest and its sources."""
    manifest = read_manifest(manifest_text)
    if sum(map(len, sources.values())) > MAX_PROJECT_CHARACTERS:
        raise InvalidInputError("sources", f"are over {MAX_PROJECT_CHARACTERS:,} characters")
    texts = {_checked(path): text.removeprefix("\ufeff") for path, text in sources.items()}
    for path in texts:
        if any(path[:i] in texts for i, mark in enumerate(path) if mark == "/") or path == ".":
            raise InvalidInputError("sources", f"{path!r} uses one name for a file and a folder")
    for key, path in _named_files(manifest):
        if path not in texts:
            raise InvalidInputError(key, unknown("file", path, texts))
    return Project(manifest, texts)


def read_project(
    manifest_name: str, read: Callable[[str], bytes | None]
) -> tuple[str, dict[str, str]]:
    """A manifest's text and every source that it needs. `read` takes a path from its folder."""

    @cache
    def text_of(path: str) -> str | None:
        content = read(path)
        return None if content is None else decode_source(path, content)

    text = text_of(manifest_name)
    if text is None:
        raise InvalidInputError("manifest", f"there is no file {manifest_name!r}")
    manifest = read_manifest(text)
    named = list(_named_files(manifest))
    for key, path in named:
        if text_of(path) is None:
            raise InvalidInputError(key, f"there is no file {path!r} beside the manifest")
    files = _gather([path for _, path in named], lambda p: SourceFile(p, text_of, manifest.build))
    return text, {file.path: file.text for file in files}


def decode_source(path: str, content: bytes) -> str:
    """Text with plain line ends, so that one file has one hash on every system."""
    try:
        text = decode_text(content)
    except InvalidInputError as error:
        raise InvalidInputError(path, f"{error.field} {error.reason}") from None
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise InvalidInputError(path, f"is over {MAX_SOURCE_CHARACTERS:,} characters")
    return text


def _checked(path: str) -> str:
    try:
        return check_path(path)
    except ValueError as error:
        raise InvalidInputError("sources", str(error)) from None


def _named_files(manifest: Manifest) -> Iterator[tuple[str, str]]:
    for number, kernel in enumerate(manifest.kernel):
        key = "entry" if kernel.kind == "python" else "source"
        for step in kernel.launches:
            yield f"manifest.kernel[{number}].{key}", kernel.file_of(step)
        yield from ((f"manifest.kernel[{number}].files", path) for path in kernel.files)
    for name, operation in manifest.operations.items():
        if reference := operation.python_reference:
            yield f"manifest.operations.{name}.reference", reference[0]


def _gather(paths: list[str], file_at: Callable[[str], SourceFile]) -> list[SourceFile]:
    files: dict[str, SourceFile] = {}
    while paths:
        path = paths.pop()
        if path in files:
            continue
        if len(files) == MAX_SOURCE_FILES:
            raise InvalidInputError("sources", f"are more than {MAX_SOURCE_FILES} files")
        files[path] = file_at(path)
        paths += (used for used in files[path].uses if used not in files)
    return sorted(files.values(), key=lambda file: file.path)
