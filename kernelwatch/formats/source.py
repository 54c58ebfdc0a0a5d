"""A file of text, with what its owner said about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.imports import ImportOptions

MAX_LINES = 5_000_000
_LINES_BETWEEN_REPORTS = 4096


@dataclass
class Source:
    text: str
    options: ImportOptions
    title: str
    """Names what a table has no column for."""
    on_progress: Callable[[float], None] | None = None
    """Told the share of the lines that has been read."""

    @cached_property
    def lines(self) -> list[str]:
        if self.text.count("\n") > MAX_LINES:
            raise InvalidInputError("", f"the file has over {MAX_LINES:,} lines: split it")
        return self.text.split("\n")

    def mentions(self, word: str) -> bool:
        """One quick pass, which spares most formats a look at each line."""
        return re.search(re.escape(word), self.text, re.I | re.A) is not None

    def reached(self, line: int) -> None:
        if self.on_progress and line % _LINES_BETWEEN_REPORTS == 0:
            self.on_progress(line / len(self.lines))
