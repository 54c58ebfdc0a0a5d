"""A manifest together with the files that it names."""

import codecs
import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import MAX_SOURCE_CHARACTERS, MAX_SOURCE_FILES
from kernelwatch_kernels.manifest.cpp_text import Constant, constants_in, without_comments
from kernelwatch_kernels.manifest.imports import files_used_by
from kernelwatch_kernels.manifest.paths import check_path
from kernelwatch_kernels.manifest.reading import read_manifest
from kernelwatch_kernels.manifest.schema import Manifest
from kernelwatch_kernels.spelling import unknown

MAX_PROJECT_CHARACTERS = 8_000_000


@dataclass(frozen=True)
class SourceSet:
    """One file, with every local file that it uses."""

    path: str
    texts: Mapping[str, str]
    hashes: dict[str, str]
    constants: list[tuple[str, Constant]]


@dataclass(eq=False)
class Project:
    manifest: Manifest
    sources: Mapping[str, str]
    _sets: dict[tuple[str, ...], SourceSet] = field(default_factory=dict)

    def source_set(self, path: str, *also: str) -> SourceSet:
        if (key := (path, *also)) not in self._sets:
            texts = _gather(list(key), self.manifest.build.include_dirs, self.sources.get)
            self._sets[key] = SourceSet(
                path,
                texts,
                {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()},
                [
                    constant
                    for name, text in texts.items()
                    if not name.endswith(".py")
                    for constant in constants_in(name, without_comments(text))
                ],
            )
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
    return text, _gather([path for _, path in named], manifest.build.include_dirs, text_of)


def decode_source(path: str, content: bytes) -> str:
    """Text with plain line ends, so that one file has one hash on every system."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            # Only comments and strings can differ in an older encoding, so the code survives.
            text = content.decode("cp1252", "replace")
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise InvalidInputError(path, f"is over {MAX_SOURCE_CHARACTERS:,} characters")
    if "\0" in text:
        raise InvalidInputError(path, "is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def _gather(
    paths: list[str], include_dirs: Sequence[str], text_of: Callable[[str], str | None]
) -> dict[str, str]:
    texts: dict[str, str] = {}
    while paths:
        path = paths.pop()
        if path in texts:
            continue
        if len(texts) == MAX_SOURCE_FILES:
            raise InvalidInputError("sources", f"are more than {MAX_SOURCE_FILES} files")
        texts[path] = text = text_of(path) or ""
        paths += files_used_by(path, text, include_dirs, lambda file: text_of(file) is not None)
    return texts
