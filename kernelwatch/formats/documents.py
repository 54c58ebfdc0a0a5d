"""JSON as benchmark tools and people write it: amid other output, with NaN, or cut short."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kernelwatch.errors import InvalidInputError

_START = re.compile(
    r"^[ \t]*(?:window\.BENCHMARK_DATA\s*=\s*)?(?=\{\s*+[\"/]|\[\s*+(?:\{|//|/\*))", re.M
)
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_LOOSE = re.compile(
    rf"{_STRING}|{_COMMENT}|,(?=\s*+[\]}}])|-?\b(?i:nan(?:\(ind\))?|inf(?:inity)?)(?!\w)"
)
_ESCAPE = re.compile(r'\\(["\\/bfnrt]|u[0-9a-fA-F]{4})?')
_BRACKET = re.compile(rf"{_STRING}|[\[\]{{}}]")
_DECODER = json.JSONDecoder(strict=False)


@dataclass(frozen=True)
class Document:
    content: Any
    cut_short: bool = False
    """The text stopped inside a list; `content` has the list's complete records."""


def _tightened(found: re.Match[str]) -> str:
    token = found[0]
    if token.startswith('"'):
        # Old Google Benchmark leaves the backslashes of a Windows path bare.
        return _ESCAPE.sub(lambda escape: escape[0] if escape[1] else "\\\\", token)
    return "\n" * token.count("\n") if token[0] in "/," else "NaN"


def _complete_records(text: str) -> str | None:
    """Closes an object that ends within one of its lists, after that list's last whole record."""
    opened: list[str] = []
    end = None
    for found in _BRACKET.finditer(text):
        if found[0] in ("{", "["):
            opened.append(found[0])
        elif found[0] in ("}", "]"):
            if len(opened) < 2:
                return None
            opened.pop()
        else:
            continue
        if opened == ["{", "["]:
            end = found.end()
    return None if end is None else text[:end] + "]}"


def _salvage(text: str, start: int, error: json.JSONDecodeError) -> Document:
    closed = _complete_records(text[start:])
    try:
        if closed:
            return Document(_DECODER.decode(closed), cut_short=True)
    except json.JSONDecodeError:
        pass
    ended = not text[error.pos :].strip()
    cause = "the file ends in the middle of its JSON" if ended else f"broken JSON: {error.msg}"
    raise InvalidInputError(f"line {error.lineno}", cause)


def documents(text: str) -> Iterator[Document]:
    position, tightened = 0, False
    while found := _START.search(text, position):
        start = found.end()
        try:
            try:
                content, position = _DECODER.raw_decode(text, start)
            except json.JSONDecodeError as error:
                if tightened:
                    yield _salvage(text, start, error)
                    return
                text, tightened = text[:start] + _LOOSE.sub(_tightened, text[start:]), True
                continue
        except RecursionError:
            raise InvalidInputError("", "the JSON is nested too deeply") from None
        except ValueError:
            raise InvalidInputError("", "the JSON holds a number of thousands of digits") from None
        yield Document(content)
