"""The integer constants of a kernel's source, which a manifest's expressions can name."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from time import thread_time

from kernelwatch_kernels.manifest.cpp.integers import evaluate
from kernelwatch_kernels.manifest.cpp.preprocessing import SET_BY_COMPILER, Files, Preprocessed
from kernelwatch_kernels.manifest.cpp.syntax import declarations, field, text
from kernelwatch_kernels.manifest.expressions import ExpressionError


class TranslationUnit:
    def __init__(self, path: str, files: Files, defines: Mapping[str, str]) -> None:
        start_s = thread_time()
        self.source = Preprocessed(path, files, defines, SET_BY_COMPILER)
        self.variables: dict[str, set[str]] = {}
        for name, code in _variables(self.source.code):
            self.variables.setdefault(name, set()).add(code)
        self.names = self.variables.keys() | self.source.definitions.keys()
        self.cpu_s = thread_time() - start_s

    def value(self, name: str, defines: Mapping[str, str]) -> int | None:
        @cache
        def lookup(name: str) -> int | None:
            codes = [defines[name]] if name in defines else self.variables.get(name, ())
            return _agreed({evaluate(code, lookup) for code in codes})

        with suppress(RecursionError):
            return evaluate(self.source.expand(name), lookup)
        return None


class Constants(Mapping[str, int]):
    """Those of a kernel's files, given its -D values. Nothing is read until a name is looked up."""

    def __init__(self, units: Iterator[TranslationUnit], defines: Mapping[str, str]) -> None:
        self._unread, self._defines = units, defines

    @cached_property
    def units(self) -> list[TranslationUnit]:
        return list(self._unread)

    def value(self, name: str) -> int | None:
        if name in self._defines:
            return evaluate(self._defines[name])
        return _agreed({u.value(name, self._defines) for u in self.units if name in u.names})

    def __getitem__(self, name: str) -> int:
        if (value := self.value(name)) is not None:
            return value
        if any(name in unit.names for unit in self.units):
            raise ExpressionError(
                f"unknown name {name!r}: the source has it, but not as one integer that is known "
                "before compiling"
            )
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({name for unit in self.units for name in unit.names}))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _variables(code: str) -> Iterator[tuple[str, str]]:
    """Each `const`, `constexpr` or `enum` name at namespace scope, with its expression."""
    for _, node in declarations(code):
        type_ = node.child_by_field_name("type") or node
        if type_.type == "enum_specifier" and (body := type_.child_by_field_name("body")):
            cast, key, named = "auto", "name", body.children
        elif node.type == "declaration" and {"const", "constexpr"} & {*map(text, node.children)}:
            cast, key, named = text(type_), "declarator", node.children
        else:
            continue
        for each in named:
            if value := field(each, "value").strip("{}"):
                yield field(each, key), value if cast == "auto" else f"({cast})({value})"


def _agreed(values: set[int | None]) -> int | None:
    return values.pop() if len(values) == 1 else None
