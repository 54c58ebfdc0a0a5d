"""A source file after preprocessing, as far as that can be done without a compiler.

An `#if` may depend on what only the compiler knows, such as `__CUDA_ARCH__`. Then all its branches
are read, and a macro that they define differently is left unexpanded.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from time import thread_time
from typing import Any

from pcpp import Preprocessor

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.manifest.cpp.integers import evaluate
from kernelwatch_kernels.manifest.cpp.syntax import check_time

# By path: a file's code without comments, and its local includes by their spelling.
Files = Callable[[str], tuple[str, Mapping[str, str]]]
# Reserved names other than include guards, and the versions and limits of system headers.
SET_BY_COMPILER = r"(?!.*_(H|CUH|HPP)_*$)_[_A-Z].*|(CU|THRUST|CCCL).*_VER.*|U?(INT|LONG|SIZE).*_MAX"
_MAX_EXPANSION_CHARACTERS = 1_000_000
# Attributes that the parser does not know.
_ATTRIBUTES = ("__launch_bounds__", "__cluster_dims__", "__maxnreg__", "__align__")


class Preprocessed(Preprocessor):  # type: ignore[misc]
    def __init__(self, path: str, files: Files, defines: Mapping[str, str], unknown: str) -> None:
        """`unknown` matches the names that may be defined somewhere outside `files`."""
        super().__init__()
        self._files, self._defines, self._unknown = files, defines, unknown
        self._start_s, self._chain = thread_time(), [path]
        self._unknown_ifs, self._uncertain = 0, set[str]()
        self.definitions: dict[str, dict[str, str]] = {}
        """For each macro, what follows its name in each `#define`, and where that stands."""
        self.tested: dict[str, str] = {}
        """The -D values that an `#if` used. The result holds for any value of the others."""
        self.rewrite_paths, self.auto_pragma_once_enabled = (), False
        attributes = (f"{name}(...) __attribute__(())" for name in _ATTRIBUTES)
        for macro in ("__CUDACC__ 1", *attributes, *(f"{name} {name}" for name in defines)):
            super().define(macro)
        try:
            lines = groupby(self._tokens(path), lambda token: (token.source, token.lineno))
            rows = [(place, _text(list(tokens))) for place, tokens in lines]
            for name in self.definitions:
                self._settle(name)
        except (IndexError, RecursionError):
            reason = "has a malformed directive, or macros that nest too deeply"
            raise InvalidInputError(f"sources.{self._chain[-1]}", reason) from None
        rows = [(place, code) for place, code in rows if code and code[0] != "#"]
        self.code = "\n".join(code for _, code in rows)
        self.places: list[tuple[str, int]] = [place for place, _ in rows]
        """The file and line that each line of `code` came from."""

    def expand(self, name: str) -> str:
        """As it may stand anywhere in the file, so a macro that is redefined stays as it is."""
        self._start_s = thread_time()
        return _text(self.expand_macros(self.tokenize(name)))

    def _settle(self, name: str) -> None:
        body, *others = self.definitions[name]
        super().define(f"{name} {name}" if others else name + body)

    def _tokens(self, path: str) -> Iterator[Any]:
        previous = ""
        for token in self._read(path):
            if previous == "#":  # pcpp passes on the directives that it could not decide.
                self._unknown_ifs += (token.value == "if") - (token.value == "endif")
            previous = token.value
            yield token

    def _read(self, path: str) -> Any:
        code = re.sub(r"[^\S\n]", " ", self._files(path)[0])
        # pcpp fails on these directives when they are empty, and `#ifdef` would bypass `evalexpr`.
        code = re.sub(r"(?m)^ *# *(?:(?:pragma|define|undef) *$)?", "#", code)
        code = re.sub(
            r"(?m)^(#(?:el)?if)(n?)def", lambda m: f"{m[1]} {'!' * len(m[2])}defined", code
        )
        return self.parsegen(code, path, path)

    def _is_known(self, name: str) -> bool:
        is_outside = name not in self.macros and re.fullmatch(self._unknown, name)
        return not is_outside and name not in self._uncertain

    def _value_in_if(self, name: str) -> int | None:
        if name in self._defines:
            return evaluate(self.tested.setdefault(name, self._defines[name]))
        return int(name == "true") if self._is_known(name) else None

    # The rest overrides pcpp's methods.

    def evalexpr(self, tokens: list[Any]) -> tuple[int | None, list[Any] | None]:
        def defined(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            return str(int(name in self.macros)) if self._is_known(name) else "__unknown"

        condition = re.sub(r"\bdefined\b *(?:\( *(\w+) *\)|(\w+))", defined, _text(tokens))
        expanded = self.expand_macros(self.tokenize(condition))
        is_known = all(self._uncertain.isdisjoint(token.expanded_from) for token in expanded)
        value = evaluate(_text(expanded), self._value_in_if) if is_known else None
        return value, tokens if value is None else None

    def define(self, tokens: Any) -> None:
        super().define(tokens)
        if not isinstance(tokens, str):  # Text is one of pcpp's own macros.
            name, place = tokens[0].value, f"{tokens[0].source}:{tokens[0].lineno}"
            self.definitions.setdefault(name, {})[_text(tokens).removeprefix(name)] = place
            if self._unknown_ifs:
                self._uncertain.add(name)
                self._settle(name)

    def undef(self, tokens: list[Any]) -> None:
        if self._unknown_ifs:
            self._uncertain.add(tokens[0].value)
        else:
            super().undef(tokens)

    def include(self, tokens: list[Any], line: object) -> Iterator[Any]:
        """Only from `files`, so that nothing is read from the disk."""
        path = self._files(self._chain[-1])[1].get(_text(tokens))
        if path and path not in self._chain and path not in self.include_once:
            self._chain.append(path)
            yield from self._read(path)
            self._chain.pop()

    def expand_macros(self, tokens: list[Any], *parents: list[str]) -> Any:
        check_time(thread_time() - self._start_s)
        return super().expand_macros(tokens, *parents)

    def macro_expand_args(self, macro: Any, args: list[list[Any]]) -> Any:
        tokens = super().macro_expand_args(macro, args)
        # Nested calls multiply their arguments in hardly any time.
        if sum(len(token.value) for token in tokens) > _MAX_EXPANSION_CHARACTERS:
            reason = f"expand {macro.name} to over {_MAX_EXPANSION_CHARACTERS:,} characters"
            raise InvalidInputError("sources", reason)
        return tokens

    def on_error(self, *_: object) -> bool:
        return True  # The compiler reports mistakes.

    on_directive_unknown = on_error


def _text(tokens: list[Any]) -> str:
    # With N defined as -1, `4-N` must not become `4--1`.
    pairs = zip(["", *(token.value for token in tokens)], (t.value for t in tokens), strict=False)
    return " ".join("".join(f" {b}" if a == b in "+-" else b for a, b in pairs).split())
