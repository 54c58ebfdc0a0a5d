"""A file of text, with what its owner said about it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kernelwatch.formats.lines import Lines
from kernelwatch.wire.imports import ImportOptions, StoredSeries
from kernelwatch.wire.mappings import TableMapping

_LINES_BETWEEN_REPORTS = 4096


@dataclass
class Notes:
    """What readers have to say of a file, beside its measurements."""

    mapping: TableMapping | None = None
    used_saved_mapping: bool = False
    warnings: list[str] = field(default_factory=list)

    def warn(self, warning: str) -> None:
        if warning not in self.warnings and len(self.warnings) < 20:
            self.warnings.append(warning)


@dataclass
class Source:
    text: str
    options: ImportOptions
    title: str
    """Names what a table has no column for."""
    on_progress: Callable[[float], None] | None = None
    """Told the share of the lines that has been read."""
    saved: Mapping[str, TableMapping] = field(default_factory=dict)
    """By the key of their header."""
    notes: Notes = field(default_factory=Notes)
    stored: Sequence[StoredSeries] = ()
    unattended: bool = False
    """Nobody will read of the rows that were left out, so one with no figure is a failure."""

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    def forget_text(self) -> None:
        """Once it is read, to make room for the results."""
        self.text = ""
        vars(self).pop("lines", None)

    def mentions(self, word: str) -> bool:
        """One quick pass, which spares most formats a look at each line."""
        return re.search(re.escape(word), self.text, re.I | re.A) is not None

    def reached(self, line: int) -> None:
        if self.on_progress and line % _LINES_BETWEEN_REPORTS == 0:
            self.on_progress(line / len(self.lines))
