"""The integer constants of a kernel's source, which its expressions can name."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kernelwatch_kernels.manifest.cpp_text import directives
from kernelwatch_kernels.manifest.expressions import ExpressionError, evaluate, names_in

_MAX_WORKED_OUT = 100
_INTEGER_SUFFIX = re.compile(r"\b(\d+|0[xX][\da-fA-F]+)[uUlL]+\b")
_CONSTANT = re.compile(
    r"(?:(?:static|inline)\s+)?(?:constexpr|const)\s+(?:static\s+)?"
    r"(?:(?:unsigned|int|long|auto|uint|(?:std::)?(?:size_t|u?int\d+_t))\s+)+(\w+\s*[={][^;]{1,200});"
    r"|enum\b[\w :]{0,80}\{([^{}]{1,400})\}"
)
_NAMESPACE = re.compile(r"\bnamespace\b[\w:\s]{0,200}\{")


@dataclass(frozen=True)
class Constant:
    text: str
    place: str
    fixed: bool
    """A `#define` that no `#ifndef` guards, so that `-D` cannot change it."""


FileConstants = Mapping[str, Sequence[Constant]]


def constants_in(path: str, code: str) -> FileConstants:
    by_name: dict[str, list[Constant]] = {}
    for name, constant in _definitions(path, code):
        by_name.setdefault(name, []).append(constant)
    return by_name


def _definitions(path: str, code: str) -> Iterator[tuple[str, Constant]]:
    """Object-like macros, and integer constants that start a line outside any function."""
    tested: set[str] = set()
    for directive in directives(code):
        if directive.name in ("ifndef", "ifdef", "if", "elif"):
            tested.update(re.findall(r"\w+", directive.rest))
        elif directive.name == "define" and (match := re.match(r"(\w+)\s+(.+)", directive.rest)):
            place = f"{path}:{directive.line}"
            yield match[1], Constant(match[2], place, fixed=match[1] not in tested)
    for number, line in _lines_from_the_margin(code):
        if match := _CONSTANT.match(line):
            for declarator in re.split(r",\s*(?=\w+\s*=(?!=))", match[1] or match[2]):
                name, _, text = re.sub(r"=?\s?\{", "=", declarator).partition("=")
                yield name.strip(), Constant(text.strip(" },"), f"{path}:{number}", fixed=False)


def _lines_from_the_margin(code: str) -> Iterator[tuple[int, str]]:
    """A line loses its indent where only namespaces enclose it."""
    depth, previous = 0, ""
    for number, line in enumerate(code.split("\n"), 1):
        if not (bare := line.strip()):
            continue
        yield number, line if depth else bare
        if opened := line.count("{"):
            opened -= len(_NAMESPACE.findall(previous + bare if bare == "{" else bare))
        depth, previous = max(depth + opened - line.count("}"), 0), "" if "{" in bare else bare


class Constants:
    """Those of several files, looked up on demand: a generated header can hold 100,000."""

    def __init__(self, files: Sequence[FileConstants]) -> None:
        self.files = files
        self._found: dict[str, dict[str, Constant]] = {}

    def definitions(self, name: str) -> dict[str, Constant]:
        """By text, with a fixed one before any other."""
        if name not in self._found:
            found = [constant for file in self.files for constant in file.get(name, ())]
            self._found[name] = {c.text: c for c in sorted(found, key=lambda c: c.fixed)}
        return self._found[name]


class ConstantValues(Mapping[str, int]):
    """The constants with one integer value. One that differs between `#if` branches has none."""

    def __init__(self, constants: Constants, defines: Mapping[str, int]) -> None:
        self._constants = constants
        self._values: dict[str, int | None] = dict(defines)
        self._allowance = _MAX_WORKED_OUT

    def __getitem__(self, name: str) -> int:
        if name not in self._values:
            self._values[name] = None  # Ends a circle of definitions.
            self._values[name] = self._work_out(name)
        if (value := self._values[name]) is None:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        names = itertools.chain(list(self._values), *self._constants.files)
        return (name for name in dict.fromkeys(names) if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _work_out(self, name: str) -> int | None:
        texts = self._constants.definitions(name)
        if len(texts) != 1 or self._allowance == 0:
            return None
        self._allowance -= 1
        expression = _INTEGER_SUFFIX.sub(r"\1", next(iter(texts))).replace("/", "//")
        try:
            known = all(used in self for used in names_in(expression))
            return evaluate(expression, self) if known else None
        except ExpressionError:
            return None
