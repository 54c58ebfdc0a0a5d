"""A manifest together with the files that it names."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from kernelwatch.decoding import decode_text
from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import MAX_SOURCE_CHARACTERS
from kernelwatch_kernels.manifest.cpp.constants import TranslationUnit
from kernelwatch_kernels.manifest.cpp.syntax import check_time
from kernelwatch_kernels.manifest.folders import ListFolder, listing_of
from kernelwatch_kernels.manifest.gathering import Gatherer
from kernelwatch_kernels.manifest.paths import check_path
from kernelwatch_kernels.manifest.problems.files import BLOB_SUFFIX
from kernelwatch_kernels.manifest.python.tree import ImportPath, hash_of
from kernelwatch_kernels.manifest.reading import read_manifest
from kernelwatch_kernels.manifest.schema import Manifest
from kernelwatch_kernels.spelling import require_known

MAX_PROJECT_CHARACTERS = 24_000_000


@dataclass(frozen=True)
class SourceSet:
    """One file, with every local file that it uses, and the rest of the packages of those."""

    path: str
    texts: Mapping[str, str]
    hashes: dict[str, str]
    import_path: ImportPath | None = None


class Project:
    def __init__(self, manifest: Manifest, sources: Mapping[str, str]) -> None:
        self.manifest, self.sources = manifest, sources
        self.gatherer = Gatherer(manifest, sources.get, listing_of(sources))
        self.file, self.problem_files = self.gatherer.file, self.gatherer.problem_files
        self._units: dict[tuple[str, ...], list[TranslationUnit]] = {}
        self._sets: dict[tuple[str, ...], SourceSet] = {}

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
            files = self.gatherer.gather(key, whole=True)
            texts, hashes = {f.path: f.text for f in files}, {f.path: f.sha256 for f in files}
            found = None
            if path.endswith((".py", ".json")):
                installed = self.manifest.python.installed
                found = ImportPath.of(self.sources, path, self._roots, self._hash, installed)
            self._sets[key] = SourceSet(path, texts, hashes, found)
        return self._sets[key]

    @cached_property
    def _roots(self) -> list[str]:
        gatherer = self.gatherer
        files = gatherer.gather((path for _, path in gatherer.named_files()), whole=True)
        return [*gatherer.packages.declared, *sorted({r for file in files for r in file.roots})]

    @cached_property
    def _hash(self) -> str:
        return hash_of(self.sources)


def open_project(manifest_text: str, sources: Mapping[str, str]) -> Project:
    """Check a submitted manifest and its sources."""
    manifest = read_manifest(manifest_text)
    if sum(map(len, sources.values())) > MAX_PROJECT_CHARACTERS:
        raise InvalidInputError("sources", f"are over {MAX_PROJECT_CHARACTERS:,} characters")
    texts = {_checked(path): text.removeprefix("\ufeff") for path, text in sources.items()}
    for path in texts:
        if any(path[:i] in texts for i, mark in enumerate(path) if mark == "/") or path == ".":
            raise InvalidInputError("sources", f"{path!r} uses one name for a file and a folder")
    project = Project(manifest, texts)
    for key, path in project.gatherer.named_files():
        require_known(key, "file", [path], texts)
    return project


def read_project(
    manifest_name: str, read: Callable[[str], bytes | None], list_folder: ListFolder
) -> tuple[str, dict[str, str]]:
    """A manifest's text and every source that it needs. Paths start at its folder."""

    @cache
    def text_of(path: str) -> str | None:
        content = read(path)
        if content is not None and path.endswith(BLOB_SUFFIX):
            fits = len(content) <= MAX_SOURCE_CHARACTERS // 4 * 3
            return base64.b64encode(content).decode() if fits else None
        return None if content is None else decode_source(path, content)

    text = text_of(manifest_name)
    if text is None:
        raise InvalidInputError("manifest", f"there is no file {manifest_name!r}")
    manifest = read_manifest(text)
    for folder in (each for each in manifest.python.path if each != "."):
        if not list(list_folder(folder)):
            reason = f"there is no folder {folder!r} beside the manifest"
            raise InvalidInputError("manifest.python.path", reason)
    gatherer, named = Gatherer(manifest, text_of, list_folder), []
    for key, path in gatherer.named_files():
        named.append(path)
        if text_of(path) is None:
            raise InvalidInputError(key, f"there is no file {path!r} beside the manifest")
    return text, {file.path: file.text for file in gatherer.gather(named, whole=True)}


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
