"""One source file, read once however many kernels use it."""

import hashlib
import re
from collections.abc import Callable
from functools import cached_property

from kernelwatch_kernels.manifest.cpp.directives import without_comments
from kernelwatch_kernels.manifest.cpp.includes import included_files
from kernelwatch_kernels.manifest.python.imports import imported_modules
from kernelwatch_kernels.manifest.python.packages import Packages
from kernelwatch_kernels.manifest.schema import BuildTable

_NOT_CPP = (".py", ".json", ".jsonl", ".safetensors")


class SourceFile:
    def __init__(
        self, path: str, text_of: Callable[[str], str | None], build: BuildTable, packages: Packages
    ) -> None:
        self.path, self.text = path, text_of(path) or ""
        self.code = "" if path.endswith(_NOT_CPP) else without_comments(self.text)

        def exists(file: str) -> bool:
            return text_of(file) is not None

        self.includes = included_files(path, self.code, build, exists)
        self.uses = set(self.includes.values())
        self.modules, self.roots, self.packages = set[tuple[int, str]](), set[str](), set[str]()
        if path.endswith(".py"):
            self.modules = imported_modules(self.text)
            self.uses.update(filter(exists, packages.modules_used(path, self.modules)))
            self.roots = packages.roots_used(path, self.modules)
            self.packages = {*packages.declared, *packages.packages_used(path, self.modules)}

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @cached_property
    def macro_names(self) -> set[str]:
        """From every `#if` branch."""
        return set(re.findall(r"#\s*define\s+(\w+)", self.code))
