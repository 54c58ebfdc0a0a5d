"""The names that one kernel's expressions can use on one case."""

import re
from collections import ChainMap
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager

from kernelwatch.dtypes import BY_C_TYPE
from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.manifest.cpp.constants import Constants
from kernelwatch_kernels.manifest.expressions import Expression, ExpressionError, evaluate
from kernelwatch_kernels.manifest.schema import KernelTable
from kernelwatch_kernels.problem import Problem

_VECTOR_TYPES = re.compile(r"(u?(char|short|int)|float|double|half)[234]")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_CPP_NAME = re.compile(r"[A-Za-z_:][\w:<>, .+*-]*", re.ASCII)
_OVERLOAD = re.compile(rf"{_CPP_NAME.pattern}(\([\w:<>, *]*\))?", re.ASCII)


class Scope:
    def __init__(
        self,
        kernel: KernelTable,
        key: str,
        problem: Problem,
        hardware: Hardware,
        tuning: Mapping[str, int],
        constants: Callable[[Mapping[str, str]], Constants],
        macro_names: Container[str],
    ) -> None:
        """`constants` gives the source's constants for a set of -D values."""
        self.problem = problem
        self._key = key
        self._place = [f"in {kernel.name!r}"] + [
            f"{name}={value}"
            for name, value in {**problem.params, **tuning}.items()
            if name in problem.operation.dimensions or name in tuning
        ]
        device = {"sm": hardware.sm, "sm_count": hardware.sm_count}
        declared = {**problem.integers, **device, "shared_limit": hardware.shared_limit, **tuning}
        wanted = {name: value for name, value in kernel.defines.items() if value is not False}
        # Until its expression is evaluated, a define is set but has no value.
        self.defines = {
            n: "" if isinstance(v, str) else self._define(n, v) for n, v in wanted.items()
        }
        self.names = _layered(declared, constants(self.defines))
        for name, expression in kernel.let.items():
            declared[name] = self.value(f"let.{name}", expression)
        for name, value in wanted.items():
            self.names = _layered(declared, constants(self._without(name)))
            self.defines[name] = self._define(name, value)
        self.names = _layered(declared, constants(self.defines))
        ours = {name: ("let", str(declared[name])) for name in kernel.let}
        ours |= {name: ("sweep", str(value)) for name, value in tuning.items()}
        ours |= {name: ("defines", text) for name, text in self.defines.items()}
        for name, (table, text) in ours.items():
            units = constants({**self.defines, name: text}).units if name in macro_names else []
            found = (each for u in units for each in u.source.definitions.get(name, {}).items())
            for body, place in found:
                if not body.startswith(" "):  # It is empty, or has parameters.
                    continue
                if text not in (body.strip(), str(constants(self._without(name)).value(name))):
                    raise self.error(f"{table}.{name}", _clash(name, text, body, place))
                self.defines.pop(name, None)

    def _without(self, name: str) -> dict[str, str]:
        return {other: text for other, text in self.defines.items() if other != name}

    def error(self, key: str, reason: str) -> InvalidInputError:
        return InvalidInputError(f"{self._key}.{key}", f"{reason} ({', '.join(self._place)})")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except ExpressionError as error:
            raise self.error(key, str(error)) from None

    def value(self, key: str, expression: Expression) -> int:
        with self.blaming(key):
            return evaluate(expression, self.names)

    def cpp_name(self, key: str, template: str, *, overload: bool = False) -> str:
        """Fill in `{type}`, `{acc}` and `{expression}`. An overload ends in its parameters."""
        dtype = self.problem.dtype
        types = {"type": dtype.c_type, "acc": dtype.accumulator.c_type}
        name = _PLACEHOLDER.sub(lambda m: types.get(m[1]) or str(self.value(key, m[1])), template)
        if not (_OVERLOAD if overload else _CPP_NAME).fullmatch(name) and not _is_integer(name):
            raise self.error(key, f"{name!r} is not a C++ name")
        return name

    def _define(self, name: str, value: bool | float | str) -> str:
        if not isinstance(value, str):
            return str(int(value) if isinstance(value, bool) else value)
        if value in BY_C_TYPE or _VECTOR_TYPES.fullmatch(value):
            return value
        if re.fullmatch(r"-?\d{1,40}(\.\d{0,40}|(?=e))(e-?\d{1,3})?f?", value, re.ASCII):
            return value
        if value in ("{type}", "{acc}"):
            return self.cpp_name(f"defines.{name}", value)
        return str(self.value(f"defines.{name}", value.strip("{}")))


def _layered(declared: dict[str, int], in_files: Constants) -> Mapping[str, int]:
    return ChainMap(declared, in_files)  # type: ignore[arg-type]  # Only the first is written to.


def _clash(name: str, text: str, body: str, place: str) -> str:
    return (
        f"is {text} here, but {place} has `#define {name}{body}`, which wins. "
        f"Drop it here (expressions can use the file's {name}), or "
        f"put `#ifndef {name}` round that line and set it under `defines`"
    )


def _is_integer(text: str) -> bool:
    return text.removeprefix("-").isdecimal()
