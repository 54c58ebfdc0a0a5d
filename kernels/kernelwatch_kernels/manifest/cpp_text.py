"""What can be read from C++ source without compiling it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from kernelwatch_kernels.manifest.expressions import ExpressionError, evaluate

# Literals are matched too, so that a comment marker inside one is left alone. Each branch also
# ends at the end of the text, which keeps the scan linear on unterminated input.
_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | /\*.*?(?:\*/|\Z)
    | \b(?:u8|[uUL])?R"(?P<mark>[^\s()\\]{0,16})\(.*?(?:\)(?P=mark)"|\Z)
    | "(?:[^"\\\n]|\\.)*"? | \b\d[\w.']* | '(?:[^'\\\n]|\\.)*'?""",
    re.DOTALL | re.VERBOSE,
)
TOKEN = re.compile(
    r""" "(?:[^"\\\n]|\\.)*"? | \w+(?:'\w\w+)* | '(?:[^'\\\n]|\\.)*'? | :: | \S""", re.VERBOSE
)
_DIRECTIVE = re.compile(r"[^\S\n]*(?:#|%:|\?\?=)[^\S\n]*(\w+)(.*)")
_CONSTANT = re.compile(
    r"(?:(?:static|inline)\s+)?(?:constexpr|const)\s+(?:static\s+)?"
    r"(?:(?:unsigned|int|long|auto|uint|(?:std::)?(?:size_t|u?int\d+_t))\s+)+(\w+\s*=[^;]{1,200});"
)


@dataclass(frozen=True)
class Directive:
    line: int
    name: str
    rest: str


def without_comments(text: str) -> str:
    """Continued lines are joined and comments dropped; each directive keeps its line number."""
    joined = _join(re.sub(r"\\[^\S\n]*\n", "\0", text.replace("\r\n", "\n").replace("\r", "\n")))

    def drop(match: re.Match[str]) -> str:
        return " " + "\0" * match[0].count("\n") if match[0].startswith("/") else match[0]

    return _join(_COMMENT_OR_LITERAL.sub(drop, joined))


def _join(text: str) -> str:
    """Move the line breaks that NULs stand for to the end of their line."""
    return "\n".join(line.replace("\0", "") + "\n" * line.count("\0") for line in text.split("\n"))


def directives(code: str) -> Iterator[Directive]:
    for number, line in enumerate(code.split("\n"), 1):
        if match := _DIRECTIVE.match(line):
            yield Directive(number, match[1], match[2].strip())


@dataclass(frozen=True)
class Constant:
    text: str
    place: str
    fixed: bool
    """A `#define` that no `#ifndef` guards, so that `-D` cannot change it."""


def constants_in(path: str, code: str) -> Iterator[tuple[str, Constant]]:
    """Object-like macros, and integer constants that start a line, as file-scope ones do."""
    tested: set[str] = set()
    for directive in directives(code):
        if directive.name in ("ifndef", "ifdef", "if", "elif"):
            tested.update(re.findall(r"\w+", directive.rest))
        elif directive.name == "define" and (match := re.match(r"(\w+)\s+(.+)", directive.rest)):
            place = f"{path}:{directive.line}"
            yield match[1], Constant(match[2], place, fixed=match[1] not in tested)
    for number, line in enumerate(code.split("\n"), 1):
        if match := _CONSTANT.match(line):
            for declarator in re.split(r",\s*(?=\w+\s*=(?!=))", match[1]):
                name, _, text = declarator.partition("=")
                yield name.strip(), Constant(text, f"{path}:{number}", fixed=False)


def constant_values(constants: list[tuple[str, Constant]], given: dict[str, int]) -> dict[str, int]:
    """Those with one integer value. One that differs between `#if` branches is left out."""
    texts: dict[str, set[str]] = defaultdict(set)
    for name, constant in constants:
        texts[name].add(constant.text.strip())
    values = dict(given)
    # Twice, since a file is read before the headers that it builds on.
    for name in [*texts, *texts]:
        if name not in values and len(texts[name]) == 1:
            (text,) = texts[name]
            plain = re.sub(r"\b(\d+|0[xX][\da-fA-F]+)[uUlL]+\b", r"\1", text).replace("/", "//")
            try:
                values[name] = evaluate(plain, values)
            except ExpressionError:
                continue
    return values
