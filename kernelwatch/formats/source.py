"""A file of text, with what its owner said about it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PureWindowsPath

from kernelwatch.wire.imports import ImportOptions

_LINES_BETWEEN_REPORTS = 4096


@dataclass
class Source:
    text: str
    options: ImportOptions
    on_progress: Callable[[float], None] | None = None
    """Told the share of the lines that has been read."""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def stem(self) -> str:
        # A Windows path splits at either kind of slash.
        return PureWindowsPath(self.options.filename).stem or "upload"

    def reached(self, line: int) -> None:
        if self.on_progress and line % _LINES_BETWEEN_REPORTS == 0:
            self.on_progress(line / len(self.lines))
