"""The preprocessor directives of a file, found in one linear scan.

pcpp's lexer is not used here: it knows neither raw strings nor `%:`, so an `#include` could hide.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# Literals are matched too, so that a comment marker inside one is left alone. Each branch also
# ends at the end of the text, which keeps the scan linear on unterminated input.
_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | /\*.*?(?:\*/|\Z)
    | \b(?:u8|[uUL])?R"(?P<mark>[^\s()\\]{0,16})\(.*?(?:\)(?P=mark)"|\Z)
    | "(?:[^"\\\n]|\\.)*"? | \b\d[\w.']* | '(?:[^'\\\n]|\\.)*'?""",
    re.DOTALL | re.VERBOSE,
)
WORD = re.compile(r"\b[A-Za-z_]\w*")
_DIRECTIVE = re.compile(r"[^\S\n]*(?:#|%:|\?\?=)[^\S\n]*(\w+)(.*)")


@dataclass(frozen=True)
class Directive:
    line: int
    name: str
    rest: str


def without_comments(text: str) -> str:
    """Join continued lines and drop comments. Each directive keeps its line number."""
    joined = _join(re.sub(r"\\[^\S\n]*\n", "\0", text.replace("\r\n", "\n").replace("\r", "\n")))

    def drop(match: re.Match[str]) -> str:
        return " " + "\0" * match[0].count("\n") if match[0].startswith("/") else match[0]

    return _join(_COMMENT_OR_LITERAL.sub(drop, joined))


def _join(text: str) -> str:
    """Move the line breaks that NULs stand for to the end of their line."""
    if "\0" not in text:
        return text
    return "\n".join(line.replace("\0", "") + "\n" * line.count("\0") for line in text.split("\n"))


def directives(code: str) -> Iterator[Directive]:
    for number, line in enumerate(code.split("\n"), 1):
        if match := _DIRECTIVE.match(line):
            yield Directive(number, match[1], match[2].strip())
