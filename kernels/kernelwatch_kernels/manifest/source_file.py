"""One source file, read once however many kernels use it."""

import hashlib
from collections.abc import Callable
from functools import cached_property

from kernelwatch_kernels.manifest.constants import FileConstants, constants_in
from kernelwatch_kernels.manifest.cpp_text import without_comments
from kernelwatch_kernels.manifest.includes import included_files
from kernelwatch_kernels.manifest.python_imports import imported_modules, module_files
from kernelwatch_kernels.manifest.schema import BuildTable


class SourceFile:
    def __init__(self, path: str, text_of: Callable[[str], str | None], build: BuildTable) -> None:
        self.path, self.text = path, text_of(path) or ""
        is_python = path.endswith(".py")
        self._code = "" if is_python else without_comments(self.text)
        self.modules = imported_modules(self.text) if is_python else set()

        def exists(file: str) -> bool:
            return text_of(file) is not None

        self.uses: set[str] = (
            set(filter(exists, module_files(path, self.modules)))
            if is_python
            else included_files(path, self._code, build, exists)
        )

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @cached_property
    def constants(self) -> FileConstants:
        return constants_in(self.path, self._code)
