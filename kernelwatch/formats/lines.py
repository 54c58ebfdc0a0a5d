"""The lines of a text, cut out as they are needed. A list of them would take twice its size."""

import re
from array import array
from collections.abc import Iterator

from kernelwatch.errors import InvalidInputError

MAX_LINES = 5_000_000


class Lines:
    def __init__(self, text: str) -> None:
        if text.count("\n") > MAX_LINES:
            raise InvalidInputError("", f"the file has over {MAX_LINES:,} lines: split it")
        self._text = text
        self._starts = array("I", [0])
        self._starts.extend(found.end() for found in re.finditer("\n", text))
        self._starts.append(len(text) + 1)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return self._text[self._starts[index] : self._starts[index + 1] - 1]

    def __iter__(self) -> Iterator[str]:
        return self.between(0, len(self))

    def between(self, start: int, end: int) -> Iterator[str]:
        return map(self.__getitem__, range(max(0, start), end))
