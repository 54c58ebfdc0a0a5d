"""Finds and parses the JSON in a file, which may also hold a program's other output."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import length_hint
from typing import Any

import pyjson5

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.text import quoted

CUT_SHORT = "the file ends in the middle of its JSON"
WRITE_AGAIN = f"{CUT_SHORT}, so its writer was stopped or it was copied in part: write it again"

_START = re.compile(
    r"^[ \t]*(?:window\.BENCHMARK_DATA\s*=\s*)?(?=\{\s*+[\"/]|\[\s*+(?:\{|//|/\*))", re.M
)
# Old versions of Google Benchmark write two things that JSON5 does not allow: printf's spellings
# of NaN and infinity, and a Windows path with unescaped backslashes. The path is not needed.
_PRINTF_NAN = re.compile(r'": *+-?(?i:nan(?:\(ind\))?|inf(?:inity)?)(?=\s*+[,}])')
_EXECUTABLE = re.compile(r'"executable": *+"(?:[^"\\\n]|\\.)*+"')
_TO_LAST_RECORD = re.compile(r".*\}(?=\s*+[,\]]| *+$)", re.S | re.M)
_MAX_DEPTH = 200


@dataclass(frozen=True)
class Document:
    content: Any
    cut_short: bool = False
    """The file ended inside a list, and `content` has only the list's complete records."""


def _parse(characters: Iterator[str]) -> Any:
    """Consumes one value and no more. Raises StopIteration if the text ends inside it."""
    return pyjson5.decode_callback(characters.__next__, maxdepth=_MAX_DEPTH, some=True)


def _complete_records(text: str) -> Document | None:
    """Drops what follows the last complete record, then closes the list and the object."""
    records = _TO_LAST_RECORD.match(text)
    characters = iter(f"{records[0]}]}}" if records else "")
    try:
        content = _parse(characters)
    except (StopIteration, pyjson5.Json5Exception):
        return None
    return None if length_hint(characters) else Document(content, cut_short=True)


def _parse_error(text: str, position: int, error: Exception) -> InvalidInputError:
    if isinstance(error, pyjson5.Json5NestingTooDeep):
        return InvalidInputError("", "the JSON is nested too deeply")
    line = text.count("\n", 0, position - 1) + 1
    near = text[max(0, position - 30) : position].strip().rpartition("\n")[2].strip()
    ended = not text[position - 1 :].strip() or isinstance(error, StopIteration)
    return InvalidInputError(
        f"line {line}", WRITE_AGAIN if ended else f"broken JSON at {quoted(near)}"
    )


def documents(text: str) -> Iterator[Document]:
    text = _EXECUTABLE.sub('"executable": ""', _PRINTF_NAN.sub('": NaN', text))
    characters, position = iter(text), 0
    while found := _START.search(text, position):
        skipped = found.end() - position
        next(islice(characters, skipped, skipped), None)
        try:
            yield Document(_parse(characters))
        except (StopIteration, pyjson5.Json5Exception) as error:
            document = _complete_records(text[found.end() :])
            if document is None:
                raise _parse_error(text, len(text) - length_hint(characters), error) from None
            yield document
            return
        position = len(text) - length_hint(characters)
