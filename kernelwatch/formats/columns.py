"""The headings of a table, found whatever the separator, spacing and letter case."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from kernelwatch.formats.unit_names import split_label

NOTES = ("note", "notes", "comment", "comments", "remark", "remarks", "description")

_SEPARATORS = ",;\t|"
_MAX_COLUMNS = 20_000


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    label: str
    """As the file wrote it."""
    name: str
    """The label without its unit."""
    key: str
    unit: str | None
    is_unnamed: bool = False
    """Its heading is blank, and `label` stands in."""

    @property
    def param_name(self) -> str:
        """One spelling for `Block Size` and `block_size`."""
        return "_".join(self.label.lower().split())

    @property
    def kernel_name(self) -> str:
        """In a table that has a column for each kernel. Triton leaves `()` for an empty label."""
        return self.name.removesuffix("()").strip() or self.label


def key_of(name: str) -> str:
    return re.sub(r"[\s_]+", "", name).casefold()


@lru_cache(maxsize=4096)
def _column(index: int, label: str) -> Column:
    name, unit = split_label(label)
    return Column(index, label.strip(), name, key_of(name), unit)


def unnamed(index: int) -> Column:
    """Under the name that pandas gives it."""
    return replace(_column(index, f"Unnamed: {index}"), is_unnamed=True)


def headings_of(columns: list[Column]) -> dict[Column, str]:
    """A name for each column that has a label. A label that is repeated gets its number."""
    seen = Counter[str]()
    headings = {}
    for column in columns:
        if label := column.label[:280]:
            seen[label] += 1
            headings[column] = label if seen[label] == 1 else f"{label} #{seen[label]}"
    return headings


def words_of(label: str) -> list[str]:
    """`maxAbsErr (%)` is max, abs, err and %."""
    return re.findall(r"[^\W_]+|%", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", label).lower())


def possible_headers(line: str) -> Iterator[tuple[str, list[Column]]]:
    """The line's columns under each separator that it holds, the most frequent first."""
    for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
        if not 0 < line.count(separator) < _MAX_COLUMNS:
            continue
        try:
            labels = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        yield separator, [_column(index, label) for index, label in enumerate(labels)]
